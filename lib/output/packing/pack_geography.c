#include "output/packing/columns.h"

#include "base/sort.h"

_Static_assert(LONGEST_LINE_STEP <= INT8_MAX, "a step of a line is two bytes");
_Static_assert((int)RIVER_UNIT == (int)PACK_RIVER_UNITS, "a river's points go in as they are");

static uint16_t *put_point(uint16_t *numbers, Point point) {
    numbers[0] = (uint16_t)point.x;
    numbers[1] = (uint16_t)point.y;
    return numbers + 2;
}

static void pack_facts(Arena *arena, const Atlas *atlas, const Geography *geography,
                       PackColumns *columns) {
    size_t count = columns->groups.items[LEVEL_COUNT];
    uint16_t *labels = NEW_COLUMN(arena, columns->label, uint16_t, 2 * count);
    uint8_t *coastal = NEW_COLUMN(arena, columns->coastal, uint8_t, count);
    uint32_t *terrains = NEW_COLUMN(arena, columns->terrain, uint32_t, count);
    int32_t *heights = NEW_COLUMN(arena, columns->height, int32_t, count);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const PlaceFacts *facts = &geography->facts[level][i];
            labels = put_point(labels, facts->label);
            *coastal++ = facts->coastal;
            *terrains++ = facts->terrain;
            *heights++ = facts->elevation;
        }
    }
    columns->terrain.count = geography->terrain_names.count ? count : 0;
    columns->height.count = geography->has_elevation ? count : 0;
}

void pack_terrain_names(Arena *arena, Strings names, Text *text, PackColumns *columns) {
    uint32_t *offsets = NEW_COLUMN(arena, columns->terrains, uint32_t, names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        offsets[i] = pack_new_string(text, slice_of(names.items[i]));
    }
}

static void pack_ports(Arena *arena, const Atlas *atlas, const Geography *geography,
                       PackColumns *columns) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *seas = NEW_COLUMN(arena, columns->port_sea, uint32_t, count);
    uint16_t *points = NEW_COLUMN(arena, columns->port_xy, uint16_t, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        seas[i] = geography->ports[i].sea;
        points = put_point(points, geography->ports[i].point);
    }
}

// Each strait is listed from both of its ends.
static void pack_straits(Arena *arena, const Atlas *atlas, const Geography *geography,
                         PackColumns *columns) {
    const Strait *straits = geography->straits.items;
    uint32_t count = 2 * geography->straits.count;
    uint32_t *starts = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        starts[i] = i % 2 ? straits[i / 2].to : straits[i / 2].from;
    }
    Buckets by_start = sort_into_buckets(arena, starts, count, atlas->counts[LEVEL_LOCATION]);
    columns->cross_at.items = by_start.first;
    columns->cross_at.count = count ? (size_t)atlas->counts[LEVEL_LOCATION] + 1 : 0;
    uint32_t *targets = NEW_COLUMN(arena, columns->cross_to, uint32_t, count);
    uint32_t *waters = NEW_COLUMN(arena, columns->cross_by, uint32_t, count);
    uint32_t *distances = NEW_COLUMN(arena, columns->cross_px, uint32_t, count);
    uint16_t *ends = NEW_COLUMN(arena, columns->cross_xy, uint16_t, 4 * (size_t)count);
    uint8_t *types = NEW_COLUMN(arena, columns->cross_is, uint8_t, count);
    bool only_straits = true;
    for (uint32_t i = 0; i < count; i++) {
        Strait strait = straits[by_start.items[i] / 2];
        bool back = by_start.items[i] % 2;
        targets[i] = back ? strait.from : strait.to;
        waters[i] = strait.through;
        distances[i] = pack_distance(atlas->owners.canvas, columns, strait.from, strait.to);
        ends = put_point(ends, back ? strait.end : strait.start);
        ends = put_point(ends, back ? strait.start : strait.end);
        types[i] = pack_link_type(strait.type);
        only_straits &= strait.type == LINK_STRAIT;
    }
    columns->cross_is.count = only_straits ? 0 : count;
}

// Lines, each as its first point and the steps from there.
typedef struct {
    uint32_t *starts, *at;
    int8_t *steps;
} LineColumns;

static void put_line(LineColumns lines, size_t index, const Point *points, uint32_t count) {
    lines.starts[2 * index] = (uint32_t)points->x;
    lines.starts[2 * index + 1] = (uint32_t)points->y;
    lines.at[index + 1] = lines.at[index] + count - 1;
    int8_t *steps = lines.steps + 2 * (size_t)lines.at[index];
    for (uint32_t p = 1; p < count; p++) {
        *steps++ = (int8_t)(points[p].x - points[p - 1].x);
        *steps++ = (int8_t)(points[p].y - points[p - 1].y);
    }
}

static void pack_lines(Arena *arena, BorderLines borders, PackColumns *columns) {
    size_t step_count = 0;
    for (uint32_t i = 0; i < borders.count; i++) {
        step_count += borders.lines[i].count - 1;
    }
    uint32_t *sides = NEW_COLUMN(arena, columns->line_of, uint32_t, 2 * (size_t)borders.count);
    uint32_t *starts = NEW_COLUMN(arena, columns->line_xy, uint32_t, 2 * (size_t)borders.count);
    uint32_t *at = NEW_COLUMN(arena, columns->step_at, uint32_t, borders.count + !!borders.count);
    int8_t *steps = NEW_COLUMN(arena, columns->step, int8_t, 2 * step_count);
    for (uint32_t i = 0; i < borders.count; i++) {
        BorderLine line = borders.lines[i];
        const Point *points = border_points(borders, i);
        *sides++ = line.left;
        *sides++ = line.right;
        put_line((LineColumns){starts, at, steps}, i, points, line.count);
    }
}

void pack_rivers(Arena *arena, RiverLines rivers, Text *text, PackColumns *columns) {
    size_t step_count = 0;
    FOR_EACH (river, rivers) {
        step_count += river->points.count - 1;
    }
    uint32_t *names = NEW_COLUMN(arena, columns->riv_name, uint32_t, rivers.count);
    uint8_t *sizes = NEW_COLUMN(arena, columns->riv_size, uint8_t, rivers.count);
    uint8_t *widths = NEW_COLUMN(arena, columns->riv_wide, uint8_t, rivers.count);
    LineColumns lines = {
        NEW_COLUMN(arena, columns->riv_xy, uint32_t, 2 * (size_t)rivers.count),
        NEW_COLUMN(arena, columns->riv_at, uint32_t, rivers.count + !!rivers.count),
        NEW_COLUMN(arena, columns->riv_step, int8_t, 2 * step_count)};
    Table offsets = {.arena = arena};
    for (uint32_t i = 0; i < rivers.count; i++) {
        const RiverLine *river = &rivers.items[i];
        names[i] = pack_string(text, &offsets, river->name);
        sizes[i] = river->size;
        widths[i] = river->width;
        put_line(lines, i, river->points.items, river->points.count);
    }
}

void pack_geography(Arena *arena, const Atlas *atlas, const Geography *geography,
                    PackColumns *columns) {
    pack_facts(arena, atlas, geography, columns);
    pack_ports(arena, atlas, geography, columns);
    pack_straits(arena, atlas, geography, columns);
    pack_lines(arena, geography->borders, columns);
}
