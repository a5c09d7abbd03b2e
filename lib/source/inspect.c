#include "source/inspect.h"

#include "base/sort.h"
#include "source/pictures/picture.h"
#include "source/text/names.h"
#include "source/vectors/antimeridian.h"
#include "source/vectors/geojson.h"

typedef struct {
    Arena *arena, *scratch;
    ColorCounts counts;
    RunMap map;     // of colors, and PIXEL_CLEAR
    Table ranks;    // from a color to its index
    Table contacts; // that are listed
    uint32_t *patches;
    ColorShape *shapes;
    PictureFacts facts;
} ColorTally;

static void count_colors(void *context, int32_t y, const Run *runs, uint32_t count) {
    ColorTally *tally = context;
    for (uint32_t i = 0; i < count; i++) {
        Run run = runs[i];
        if (run.value & PIXEL_CLEAR) {
            tally->facts.clear_pixels += (uint32_t)(run.x1 - run.x0);
            run.value = PIXEL_CLEAR;
        } else {
            color_counts_add(&tally->counts, run, y);
        }
        if (tally->counts.colors.count <= MOST_SHAPED_COLORS) {
            runmap_add(tally->scratch, &tally->map, run.x0, run.x1, run.value);
        }
    }
    runmap_end_row(&tally->map);
}

static void add_contact(ColorTally *tally, ColorContact contact) {
    if (table_claim_number(&tally->contacts, (uint64_t)contact.one << 32 | contact.other)) {
        PUSH(tally->arena, tally->facts.contacts, contact);
    }
}

static void note_contact(void *context, uint32_t a, uint32_t b, int32_t sides) {
    ColorTally *tally = context;
    uint32_t one = table_get_number(&tally->ranks, tally->map.runs.items[a].value);
    uint32_t other = table_get_number(&tally->ranks, tally->map.runs.items[b].value);
    if (one == other) {
        sets_join(tally->patches, a, b);
        return;
    }
    ColorContact contact = {MIN(one, other), MAX(one, other)};
    tally->shapes[contact.one].perimeter += (uint32_t)sides;
    if (contact.other == NONE) {
        tally->shapes[contact.one].meets_clear = true;
        return;
    }
    tally->shapes[contact.other].perimeter += (uint32_t)sides;
    add_contact(tally, contact);
}

static bool is_between(uint32_t color, uint32_t one, uint32_t other) {
    bool between = one <= PIXEL_RGB && other <= PIXEL_RGB && one != color && other != color;
    for (int shift = 0; between && shift < 24; shift += 8) {
        uint32_t channel = color >> shift & 0xff;
        between =
            COMPARE(channel, one >> shift & 0xff) * COMPARE(channel, other >> shift & 0xff) <= 0;
    }
    return between;
}

// Looks east from the run `index`, across a few pixels that are all shades on the way to another.
static void note_blended_contact(ColorTally *tally, uint32_t index, uint32_t row_end) {
    enum { WIDEST_BLEND = 4 };
    const Run *runs = tally->map.runs.items;
    uint32_t far = index + 1;
    while (far + 1 < row_end && runs[far].x1 - runs[index].x1 <= WIDEST_BLEND &&
           is_between(runs[far].value, runs[index].value, runs[far + 1].value)) {
        far++;
    }
    if (far > index + 1) {
        uint32_t one = table_get_number(&tally->ranks, runs[index].value);
        uint32_t other = table_get_number(&tally->ranks, runs[far].value);
        add_contact(tally, (ColorContact){MIN(one, other), MAX(one, other)});
    }
}

static void count_islands(ColorTally *tally, const uint32_t *patch_sizes) {
    enum { LEAST_ISLAND = 6 }; // fewer pixels may be left over from a soft edge
    const RunMap *map = &tally->map;
    bool *on_edge = NEW(tally->scratch, bool, map->runs.count);
    FOR_ALL_RUNS (run, y, map) {
        on_edge[sets_find(tally->patches, (uint32_t)(run - map->runs.items))] |=
            run->x0 == 0 || run->x1 == map->canvas.width || y == 0 || y == map->canvas.height - 1;
    }
    for (uint32_t i = 0; i < map->runs.count; i++) {
        if (patch_sizes[i] >= LEAST_ISLAND && !on_edge[i]) {
            tally->shapes[table_get_number(&tally->ranks, map->runs.items[i].value)].islands++;
        }
    }
}

static void measure_run(ColorTally *tally, uint32_t index, int32_t y, uint32_t *patch_sizes) {
    const RunMap *map = &tally->map;
    Run run = map->runs.items[index];
    if (run.value == PIXEL_CLEAR) {
        return;
    }
    ColorShape *shape = &tally->shapes[table_get_number(&tally->ranks, run.value)];
    uint32_t length = (uint32_t)(run.x1 - run.x0);
    uint32_t *patch = &patch_sizes[sets_find(tally->patches, index)];
    *patch += length;
    shape->largest = MAX(shape->largest, *patch);
    shape->edge += (uint32_t)((run.x0 == 0) + (run.x1 == map->canvas.width)) +
                   length * (uint32_t)((y == 0) + (y == map->canvas.height - 1));
    int32_t middle = (run.x0 + run.x1) / 2;
    if (is_between(run.value, runmap_at(map, (Point){run.x0 - 1, y}),
                   runmap_at(map, (Point){run.x1, y})) ||
        is_between(run.value, runmap_at(map, (Point){middle, y - 1}),
                   runmap_at(map, (Point){middle, y + 1}))) {
        shape->between += length;
    }
}

static void measure_shapes(ColorTally *tally) {
    const RunMap *map = &tally->map;
    PictureFacts *facts = &tally->facts;
    facts->shapes = tally->shapes = NEW(tally->arena, ColorShape, facts->color_count);
    for (uint32_t i = 0; i < facts->color_count; i++) {
        table_add_number(&tally->ranks, facts->colors[i].color, i);
    }
    tally->patches = sets_create(tally->scratch, map->runs.count);
    runmap_touches(map, note_contact, tally);
    uint32_t *patch_sizes = NEW(tally->scratch, uint32_t, map->runs.count);
    uint32_t seam_color = NONE;
    for (int32_t y = 0; y < facts->height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            measure_run(tally, i, y, patch_sizes);
            note_blended_contact(tally, i, runmap_row(map, y + 1));
        }
        uint32_t west = runmap_at(map, (Point){0, y});
        if (west == runmap_at(map, (Point){facts->width - 1, y})) {
            facts->seam_changes += facts->seam_rows++ && west != seam_color;
            seam_color = west;
        }
    }
    count_islands(tally, patch_sizes);
}

bool inspect_picture(Arena *arena, const char *path, PictureFacts *facts, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    Picture picture;
    ColorTally tally = {arena, scratch, .counts = {.index = {.arena = scratch}},
                        .ranks = {.arena = scratch}, .contacts = {.arena = scratch}};
    bool sound = picture_open(scratch, path, (Where){0}, &picture, diags);
    if (sound) {
        Canvas canvas = {picture.width, picture.height, false};
        tally.map = runmap_begin(scratch, canvas, 0, canvas.height, 64 * (uint32_t)canvas.height);
        sound = picture_decode(scratch, &picture, count_colors, &tally, diags);
    }
    if (sound) {
        tally.facts.width = picture.width;
        tally.facts.height = picture.height;
        tally.facts.colors = color_counts_ranked(arena, &tally.counts);
        tally.facts.color_count = tally.counts.colors.count;
    }
    if (sound && tally.facts.color_count <= MOST_SHAPED_COLORS) {
        measure_shapes(&tally);
    }
    *facts = tally.facts;
    arena_destroy(scratch);
    return sound;
}

typedef struct {
    GreyFacts *facts;
    Box box; // which may go on past the east edge
    uint64_t colored;
} GreyTally;

static void count_greys(void *context, int32_t y, const Run *runs, uint32_t count) {
    GreyTally *tally = context;
    Box box = tally->box;
    for (const Run *run = runs; run < runs + count; run++) {
        uint32_t green = run->value >> 8 & 0xff;
        tally->colored +=
            (run->value & PIXEL_RGB) == green * 0x010101 ? 0 : (uint32_t)(run->x1 - run->x0);
        for (int32_t turn = -1; y >= box.y0 && y < box.y1 && turn <= 1; turn++) {
            int32_t shift = turn * tally->facts->width;
            tally->facts->counts[green] +=
                (uint32_t)MAX(MIN(run->x1 + shift, box.x1) - MAX(run->x0 + shift, box.x0), 0);
        }
    }
}

bool inspect_greys(Arena *arena, const char *path, Bounds window, GreyFacts *facts,
                   Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    Picture picture;
    *facts = (GreyFacts){0};
    bool sound = picture_open(scratch, path, (Where){0}, &picture, diags);
    if (sound) {
        *facts = (GreyFacts){
            .width = picture.width, .height = picture.height, .is_deep = picture.is_deep};
        Box box = {(int32_t)((window.west + 180) / 360 * picture.width),
                   (int32_t)((90 - window.north) / 180 * picture.height),
                   (int32_t)((window.east + 180) / 360 * picture.width),
                   (int32_t)((90 - window.south) / 180 * picture.height)};
        GreyTally tally = {
            facts, .box = {box.x0, box.y0, MAX(box.x1, box.x0 + 1), MAX(box.y1, box.y0 + 1)}};
        sound = picture_decode(scratch, &picture, count_greys, &tally, diags);
        facts->is_grey = 100 * tally.colored <= (uint64_t)picture.width * (uint64_t)picture.height;
    }
    arena_destroy(scratch);
    return sound;
}

// Each has room for every feature, and where features have names of their own, none is of use.
enum { MOST_PROPERTIES = 1000 };

typedef struct {
    Slice name;
    uint32_t features;
    bool has_text, has_truth, has_nesting;
    Table index;
    Strings values;
    Indexes of_each; // up to the last feature that has it
} PropertyTally;

typedef struct {
    Arena *arena, *scratch;
    GeoJsonFacts facts;
    VEC(PropertyTally) properties;
    VEC(FeatureSize) sizes;
    Table index;
} FeatureTally;

static void count_property(FeatureTally *tally, const Property *property) {
    Arena *scratch = tally->scratch;
    uint32_t at = table_add(&tally->index, property->name, tally->properties.count);
    if (at == MOST_PROPERTIES) {
        return;
    }
    if (at == tally->properties.count) {
        PUSH(scratch, tally->properties,
             (PropertyTally){.name = property->name, .index = {.arena = scratch}});
    }
    PropertyTally *one = &tally->properties.items[at];
    one->has_truth |= property->type == JSON_BOOL;
    one->has_nesting |= property->type >= JSON_ARRAY;
    const char *value = name_clean(tally->arena, property->text);
    // Of a property that is written twice, a layer reads the first.
    if (one->of_each.count > tally->facts.features) {
        return;
    }
    while (one->of_each.count <= tally->facts.features) {
        PUSH(scratch, one->of_each, NONE);
    }
    if (value) {
        one->features++;
        one->has_text |= property->type == JSON_STRING;
        uint32_t index = table_add(&one->index, slice_of(value), one->values.count);
        one->of_each.items[one->of_each.count - 1] = index;
        if (index == one->values.count) {
            PUSH(tally->arena, one->values, value);
        }
    }
}

static Bounds extent_with_turned_ring(Bounds extent, Ring ring) {
    Bounds own = extent_with_ring(NO_EXTENT, ring);
    double shift = own.west < 0 ? FULL_TURN : 0;
    Position corners[] = {{own.west + shift, own.south}, {own.east + shift, own.north}};
    return extent_with_ring(extent, (Ring){corners, ring.count ? COUNT_OF(corners) : 0, false});
}

static double ring_area(Ring ring) {
    double twice = 0;
    const Position *at = ring.positions;
    for (uint32_t i = 1; i + 1 < ring.count; i++) {
        twice += (at[i].x - at[0].x) * (at[i + 1].y - at[0].y) -
                 (at[i + 1].x - at[0].x) * (at[i].y - at[0].y);
    }
    return MAX(twice, -twice) / (ring.is_hole ? -2 : 2);
}

// `context` is a tally for each geometry.
static void count_feature(void *context, const Feature *feature) {
    GeometryType type = !feature_is_points_or_lines(feature) ? GEOMETRY_POLYGONS
                        : feature->lines.count               ? GEOMETRY_LINES
                                                             : GEOMETRY_POINTS;
    FeatureTally *tally = (FeatureTally *)context + type;
    GeoJsonFacts *facts = &tally->facts;
    const Shape shapes[GEOMETRY_COUNT] = {feature->shape, feature->lines, {&feature->points, 1}};
    FeatureSize size = {NO_EXTENT, 0};
    for (uint32_t i = 0; i < shapes[type].count; i++) {
        Ring ring = shapes[type].rings[i];
        size.extent = extent_with_ring(size.extent, ring);
        size.area += type == GEOMETRY_POLYGONS ? ring_area(ring) : 0;
        facts->bounds = extent_with_ring(facts->bounds, ring);
        facts->turned_bounds = extent_with_turned_ring(facts->turned_bounds, ring);
    }
    PUSH(tally->arena, tally->sizes, size);
    for (uint32_t i = 0; i < feature->property_count; i++) {
        count_property(tally, &feature->properties[i]);
    }
    facts->features++;
}

static void list_properties(FeatureTally *tally) {
    GeoJsonFacts *facts = &tally->facts;
    PropertyFacts *properties = NEW(tally->arena, PropertyFacts, tally->properties.count);
    FOR_EACH (one, tally->properties) {
        if (one->has_nesting || !one->features || (one->has_text && one->has_truth)) {
            continue;
        }
        uint32_t *of_each = arena_nones(tally->arena, facts->features);
        memcpy(of_each, one->of_each.items, one->of_each.count * sizeof *of_each);
        PropertyFacts found = {slice_copy(tally->arena, one->name),
                               one->features,
                               one->values.count,
                               one->values.items,
                               of_each,
                               !one->has_text && !one->has_truth};
        if (one->has_text) {
            properties[facts->property_count++] = found;
        } else {
            PUSH(tally->arena, facts->scalars, found);
        }
    }
    facts->properties = properties;
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        facts->has_key_field[level] = table_get(&tally->index, slice_of(KEY_FIELDS[level])) != NONE;
    }
}

bool inspect_geojson(Arena *arena, Strings paths, GeoJsonFacts *facts, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    FeatureTally tallies[GEOMETRY_COUNT];
    for (GeometryType type = 0; type < GEOMETRY_COUNT; type++) {
        tallies[type] = (FeatureTally){
            arena, scratch, .facts = {type, .bounds = NO_EXTENT, .turned_bounds = NO_EXTENT},
            .index = {.arena = scratch}};
    }
    bool sound = true;
    FOR_VALUES (path, paths) {
        sound &= geojson_read(scratch, path, (Where){0}, count_feature, tallies, diags);
    }
    Bounds bounds = tallies[GEOMETRY_POLYGONS].facts.bounds;
    bool has_bounds = bounds.west < bounds.east && bounds.south < bounds.north;
    uint32_t lines = tallies[GEOMETRY_LINES].facts.features;
    uint32_t points = tallies[GEOMETRY_POINTS].facts.features;
    FeatureTally *tally = &tallies[has_bounds || !(lines + points) ? GEOMETRY_POLYGONS
                                   : lines >= points               ? GEOMETRY_LINES
                                                                   : GEOMETRY_POINTS];
    list_properties(tally);
    *facts = tally->facts;
    facts->sizes = tally->sizes.items;
    facts->points_or_lines = lines + points;
    facts->has_bounds = has_bounds;
    facts->bounds = has_bounds || lines + points ? facts->bounds : (Bounds){0};
    arena_destroy(scratch);
    return sound;
}
