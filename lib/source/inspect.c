#include "source/inspect.h"

#include "source/geojson.h"
#include "source/names.h"
#include "source/picture.h"

typedef struct {
    Census census;
    uint32_t clear_pixels;
} ColorTally;

static void count_colors(void *context, int32_t y, const Run *runs, uint32_t count) {
    ColorTally *tally = context;
    for (uint32_t i = 0; i < count; i++) {
        if (runs[i].value & PIXEL_CLEAR) {
            tally->clear_pixels += (uint32_t)(runs[i].x1 - runs[i].x0);
        } else {
            census_add(&tally->census, runs[i], y);
        }
    }
}

bool inspect_picture(Arena *arena, const char *path, PictureFacts *facts, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    Picture picture;
    ColorTally tally = {.census = {.index = {.arena = scratch}}};
    bool sound = picture_open(scratch, path, (Where){0}, &picture, diags) &&
                 picture_decode(scratch, &picture, count_colors, &tally, diags);
    *facts = (PictureFacts){0};
    if (sound) {
        *facts = (PictureFacts){picture.width, picture.height, census_ranking(arena, &tally.census),
                                tally.census.colors.count, tally.clear_pixels};
    }
    arena_destroy(scratch);
    return sound;
}

typedef struct {
    Slice name;
    uint32_t features;
    bool has_text;
    Table values;
} PropertyTally;

typedef struct {
    Arena *arena;
    GeoJsonFacts facts;
    VEC(PropertyTally) properties;
    Table index;
} FeatureTally;

static void count_property(FeatureTally *tally, const Property *property) {
    uint32_t at = table_add(&tally->index, property->name, tally->properties.count);
    if (at == tally->properties.count) {
        PUSH(tally->arena, tally->properties,
             (PropertyTally){.name = property->name, .values = {.arena = tally->arena}});
    }
    PropertyTally *one = &tally->properties.items[at];
    const char *value = name_clean(tally->arena, property->text);
    if (value) {
        one->features++;
        one->has_text = one->has_text || property->type == JSON_STRING;
        table_add(&one->values, slice_of(value), 0);
    }
}

static void count_feature(void *context, const Feature *feature) {
    FeatureTally *tally = context;
    if (feature_is_points_or_lines(feature)) {
        tally->facts.points_or_lines++;
        return;
    }
    tally->facts.features++;
    for (uint32_t i = 0; i < feature->shape.count; i++) {
        tally->facts.bounds = extent_with_ring(tally->facts.bounds, feature->shape.rings[i]);
    }
    for (uint32_t i = 0; i < feature->property_count; i++) {
        count_property(tally, &feature->properties[i]);
    }
}

bool inspect_geojson(Arena *arena, const char *path, GeoJsonFacts *facts, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    FeatureTally tally = {
        .arena = scratch, .facts = {.bounds = NO_EXTENT}, .index = {.arena = scratch}};
    bool sound = geojson_read(scratch, path, (Where){0}, count_feature, &tally, diags);
    *facts = tally.facts;
    Bounds bounds = facts->bounds;
    facts->has_bounds = bounds.west < bounds.east && bounds.south < bounds.north;
    facts->bounds = facts->has_bounds ? bounds : (Bounds){0};
    PropertyFacts *properties = NEW(arena, PropertyFacts, tally.properties.count);
    for (uint32_t i = 0; i < tally.properties.count; i++) {
        const PropertyTally *one = &tally.properties.items[i];
        if (one->has_text) {
            properties[facts->property_count++] =
                (PropertyFacts){slice_copy(arena, one->name), one->features, one->values.count};
        }
    }
    facts->properties = properties;
    arena_destroy(scratch);
    return sound;
}
