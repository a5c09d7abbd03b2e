#include "output/sketch.h"

#include "support/support.h"

static void add_places(Atlas *atlas, const Plot *plots, uint32_t count, Level levels) {
    for (Level level = 0; level < levels; level++) {
        atlas->places[level] = NEW(test_arena(), AtlasPlace, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        Level highest = i ? MIN(plots[i].parted_at, levels - 1) : levels - 1;
        for (Level level = highest + 1; level-- > 0;) {
            uint32_t index = atlas->counts[level]++;
            atlas->places[level][index] = (AtlasPlace){
                .key = string_format(test_arena(), "%s_%03u", LEVEL_NAMES[level], index),
                .name = string_format(test_arena(), "Place %u", index),
                .id = index + 1,
                .kind = plots[i].kind,
                .parent = level + 1 < levels ? atlas->counts[level + 1] - 1 : NONE,
                .color = level == LEVEL_LOCATION ? (index + 1) * 0x3779b1 & 0xffffff : 0,
            };
        }
    }
}

static void add_pixel(Atlas *atlas, uint32_t index, Point point) {
    for (Level level = 0; index != NONE; level++) {
        AtlasPlace *place = &atlas->places[level][index];
        place->center = place->pixels++ ? place->center : point;
        index = place->parent;
    }
}

typedef struct {
    const Atlas *atlas;
    uint32_t *sides; // a square table of locations
} Touches;

static void count_sides(void *context, uint32_t run_a, uint32_t run_b, int32_t sides) {
    const Touches *touches = context;
    uint32_t count = touches->atlas->counts[LEVEL_LOCATION];
    uint32_t a = touches->atlas->owners.runs.items[run_a].value;
    uint32_t b = touches->atlas->owners.runs.items[run_b].value;
    touches->sides[a * count + b] += (uint32_t)sides;
    touches->sides[b * count + a] += (uint32_t)sides;
}

static Adjacency find_neighbors(const Atlas *atlas) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Touches touches = {atlas, NEW(test_arena(), uint32_t, (size_t)count * count)};
    runmap_touches(&atlas->owners, count_sides, &touches);
    Adjacency neighbors = {NEW(test_arena(), uint32_t, count + 1),
                           NEW(test_arena(), Link, (size_t)count * count)};
    for (uint32_t a = 0, links = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++) {
            if (a != b && touches.sides[a * count + b]) {
                neighbors.links[links++] = (Link){b, touches.sides[a * count + b]};
            }
        }
        neighbors.first[a + 1] = links;
    }
    return neighbors;
}

Atlas *sketch_atlas(Canvas canvas, const uint32_t *owners, const Plot *plots, uint32_t count,
                    Level levels) {
    Atlas *atlas = NEW(test_arena(), Atlas, 1);
    add_places(atlas, plots, count, levels);
    atlas->owners = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    for (int32_t y = 0; y < canvas.height; y++) {
        for (int32_t x = 0; x < canvas.width; x++) {
            runmap_add(test_arena(), &atlas->owners, x, x + 1, owners[y * canvas.width + x]);
            add_pixel(atlas, owners[y * canvas.width + x], (Point){x, y});
        }
        runmap_end_row(&atlas->owners);
    }
    atlas->neighbors = find_neighbors(atlas);
    return atlas;
}

uint32_t *sketch_stripes(Canvas canvas, uint32_t count) {
    uint32_t width = (uint32_t)canvas.width;
    uint32_t size = width * (uint32_t)canvas.height;
    uint32_t *owners = NEW(test_arena(), uint32_t, size);
    for (uint32_t i = 0; i < size; i++) {
        owners[i] = i % width * count / width;
    }
    return owners;
}

uint32_t *sketch_cells(Canvas canvas, uint32_t count, uint64_t seed) {
    Point *points = NEW(test_arena(), Point, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = (int32_t)test_random(&seed, (uint32_t)canvas.width);
        points[i].y = (int32_t)test_random(&seed, (uint32_t)canvas.height);
    }
    uint32_t *owners = NEW(test_arena(), uint32_t, (size_t)canvas.width * (size_t)canvas.height);
    for (int32_t at = 0; at < canvas.width * canvas.height; at++) {
        Point pixel = {at % canvas.width, at / canvas.width};
        int64_t nearest = INT64_MAX;
        for (uint32_t i = 0; i < count; i++) {
            int64_t distance2 = canvas_distance2(canvas, pixel, points[i]);
            owners[at] = distance2 < nearest ? i : owners[at];
            nearest = MIN(nearest, distance2);
        }
    }
    return owners;
}

Plot *sketch_plots(uint32_t count, uint64_t seed) {
    Plot *plots = NEW(test_arena(), Plot, count);
    for (uint32_t i = 0; i < count; i++) {
        Level parted_at = test_random(&seed, LEVEL_COUNT);
        bool new_area = i == 0 || parted_at >= LEVEL_AREA;
        plots[i] = (Plot){new_area ? test_random(&seed, KIND_COUNT) : plots[i - 1].kind, parted_at};
    }
    return plots;
}
