// What the node MapcMap draws from. The underscore keeps these out of Godot's help.
#include <string.h>

#include "../draw/country_labels.h"
#include "../draw/fill.h"
#include "../draw/hillshade.h"
#include "../draw/strokes.h"
#include "methods.h"

// The first argument is a Vector3i: a column, a row, and the power of two of a texel's pixels.
static bool take_tile(const MethodCall *call, int32_t least_power, TexelSquare *tile) {
    const int32_t *at = call->arguments[0];
    MapcInfo info = mapc_info(call->pack);
    double step = pow(2, at[2]);
    *tile = (TexelSquare){at[0] * step * TILE_SIZE, at[1] * step * TILE_SIZE, step, TILE_SIZE};
    bool is_on_map = tile->y >= 0 && tile->y < info.height &&
                     (info.wrap || (tile->x >= 0 && tile->x < info.width));
    return (at[2] >= least_power && step <= info.width && is_on_map) ||
           call_fail(call, "the map has no tile (%d, %d, %d)", at[0], at[1], at[2]);
}

enum { LEAST_POWER = -10 };

static void make_fill(MethodCall *call) {
    TexelSquare tile;
    uint32_t *texels = take_tile(call, LEAST_POWER, &tile)
                           ? give_array(call, sizeof *texels * FILL_SIZE * FILL_SIZE)
                           : NULL;
    if (texels && !fill_tile(&call->object->borders, tile, call_items(call, 1), texels)) {
        call_fail_memory(call);
        give_array(call, 0);
    }
}

static void make_relief(MethodCall *call) {
    TexelSquare tile;
    float *light = take_tile(call, 0, &tile)
                       ? give_array(call, sizeof *light * HILLSHADE_SIZE * HILLSHADE_SIZE)
                       : NULL;
    if (light && !hillshade_tile(call->pack, tile, light)) {
        call_fail_memory(call);
        give_array(call, 0);
    }
}

// The vertices, and then their offsets.
static void give_strip(MethodCall *call, StrokeStrip *strip, bool is_whole) {
    size_t count = strip->vertices.count;
    MapcVertex *both = is_whole ? give_array(call, 2 * (int64_t)count) : NULL;
    if (both) {
        memcpy(both, strip->vertices.items, count * sizeof *both);
        memcpy(both + count, strip->offsets.items, count * sizeof *both);
    } else if (!is_whole) {
        call_fail_memory(call);
    }
    stroke_free(strip);
}

static void make_borders(MethodCall *call) {
    TexelSquare tile;
    StrokeStrip strip = {0};
    if (take_tile(call, LEAST_POWER, &tile)) {
        give_strip(call, &strip,
                   stroke_borders(&strip, &call->object->borders, tile, call_items(call, 1),
                                  call_int(call, 2)));
    }
}

static void make_rivers(MethodCall *call) {
    TexelSquare tile;
    StrokeStrip strip = {0};
    if (take_tile(call, LEAST_POWER, &tile)) {
        const MapcPoint *sizes = call->arguments[1];
        give_strip(call, &strip,
                   stroke_rivers(&strip, &call->object->rivers, tile, sizes->x, sizes->y));
    }
}

// Three vectors for each country.
static void make_country_labels(MethodCall *call) {
    int64_t count = call_size(call, 1);
    CountryLabel *labels = give_array(call, 3 * count);
    if (labels && !country_labels(call->pack, call_items(call, 0), (int32_t)count, labels)) {
        call_fail_memory(call);
    }
}

static uint32_t index_above(const MethodCall *call, uint32_t location) {
    MapcPlace place = mapc_place(call->pack, MAPC_LOCATION, location);
    return mapc_index(call->pack, mapc_ancestor(call->pack, place, call->level));
}

static bool is_by_place(const MethodCall *call, int nth) {
    return !call_size(call, nth) || call_has_size(call, nth, mapc_count(call->pack, call->level),
                                                  mapc_level_name(call->level));
}

// Gives each location the number of its place on the level. All that is negative or absent is -1.
static void spread(MethodCall *call) {
    const int32_t *numbers = call_items(call, 0);
    uint32_t count = mapc_count(call->pack, MAPC_LOCATION);
    int32_t *spread_out = is_by_place(call, 0) ? give_array(call, count) : NULL;
    for (uint32_t i = 0; spread_out && i < count; i++) {
        uint32_t above = numbers ? index_above(call, i) : MAPC_NO_INDEX;
        spread_out[i] = above == MAPC_NO_INDEX || numbers[above] < 0 ? -1 : numbers[above];
    }
}

// The locations at which two arrays differ.
static void compare(MethodCall *call) {
    const int32_t *a = call_items(call, 0);
    const int32_t *b = call_items(call, 1);
    int32_t count = (int32_t)call_size(call, 0);
    int32_t differences = 0;
    for (int32_t i = 0; i < count; i++) {
        differences += a[i] != b[i];
    }
    int32_t *locations = give_array(call, differences);
    for (int32_t i = 0; locations && i < count; i++) {
        if (a[i] != b[i]) {
            *locations++ = i;
        }
    }
}

static float clamped(float part) {
    return part > 1 ? 1 : part > 0 ? part : 0;
}

// Four bytes for each location: its color over that of its kind, and what fill.gdshader is to do at
// its edges.
static void make_palette(MethodCall *call) {
    enum { AS_WATER = 0, AS_UNOWNED = 128, AS_OWNED = 255 };
    const float *colors = call_items(call, 0);
    const float *kind_colors = call_items(call, 1);
    const int32_t *countries = call_items(call, 2);
    const int32_t *highlighted = call_items(call, 3);
    uint32_t count = mapc_count(call->pack, MAPC_LOCATION);
    bool is_sound = is_by_place(call, 0) && call_has_size(call, 1, MAPC_KIND_COUNT, "kind");
    uint8_t *bytes = is_sound ? give_array(call, 4 * (int64_t)count) : NULL;
    for (uint32_t i = 0; bytes && i < count; i++) {
        MapcKind kind = mapc_kind(call->pack, mapc_place(call->pack, MAPC_LOCATION, i));
        uint32_t above = colors ? index_above(call, i) : MAPC_NO_INDEX;
        const float *under = kind_colors + 4 * kind;
        const float *over = above == MAPC_NO_INDEX ? under : colors + 4 * (size_t)above;
        float alpha = clamped(over[3]);
        for (int channel = 0; channel < 3; channel++) {
            float part = clamped(over[channel]) * alpha + clamped(under[channel]) * (1 - alpha);
            part += highlighted[i] < 0 ? 0 : (1 - part) * 0.3F;
            *bytes++ = (uint8_t)lroundf(part * 255);
        }
        *bytes++ = kind_is_water(kind) ? AS_WATER : countries[i] < 0 ? AS_UNOWNED : AS_OWNED;
    }
}

// clang-format off
#define PRIVATE(function, type, ...) {"_" #function, function, GODOT_TYPE(type), {__VA_ARGS__}, false}
// clang-format on
#define TILE ARGUMENT("tile", VECTOR3I)

const PackMethod DRAW_METHODS[] = {
    PRIVATE(make_fill, PACKED_BYTE_ARRAY, TILE, BY_LOCATION("countries")),
    PRIVATE(make_relief, PACKED_BYTE_ARRAY, TILE),
    PRIVATE(make_borders, PACKED_VECTOR2_ARRAY, TILE, BY_LOCATION("groups"),
            ARGUMENT("between", INT)),
    PRIVATE(make_rivers, PACKED_VECTOR2_ARRAY, TILE, ARGUMENT("sizes", VECTOR2I)),
    PRIVATE(make_country_labels, PACKED_VECTOR2_ARRAY, BY_LOCATION("countries"),
            ARGUMENT("names", PACKED_STRING_ARRAY)),
    PRIVATE(make_palette, PACKED_BYTE_ARRAY, ARGUMENT("colors", PACKED_COLOR_ARRAY),
            ARGUMENT("kind_colors", PACKED_COLOR_ARRAY), BY_LOCATION("countries"),
            BY_LOCATION("highlighted"), LEVEL),
    PRIVATE(spread, PACKED_INT32_ARRAY, ARGUMENT("numbers", PACKED_INT32_ARRAY), LEVEL),
    PRIVATE(compare, PACKED_INT32_ARRAY, BY_LOCATION("a"), BY_LOCATION("b")),
    {0},
};
