// Guesses how a GeoJSON file makes a map: its frame, and the properties that hold its names.
#include "project/init/guess.h"

#include "ledger/slug.h"
#include "source/text/names.h"
#include "source/vectors/antimeridian.h"

enum {
    NEARLY_ROUND = 340,        // degrees of longitude
    LEAST_SIDE = 2048,         // of the canvas: a screenful
    MOST_SIDE = 8192,          // a texture that any graphics card takes
    PIXELS_PER_FEATURE = 4000, // room for a few locations in each
    MOST_TITLES = 10,
};

// What such properties are commonly called, the likeliest first, in lower case.
static const char *const TITLES[LEVEL_COUNT][MOST_TITLES] = {
    [LEVEL_AREA] = {"area", "name", "name_en", "name_2", "name_1", "shapename", "province", "state",
                    "title"},
    [LEVEL_REGION] = {"region", "country", "admin", "name_1", "name_0", "state", "nation"},
    [LEVEL_SUBCONTINENT] = {"subcontinent", "subregion"},
    [LEVEL_CONTINENT] = {"continent"},
};

// Bhaskara's approximation, since the C library's cosine differs between machines.
static double cosine_of_degrees(double angle) {
    return (32400 - 4 * angle * angle) / (32400 + angle * angle);
}

// Moves a side outward, by one to two steps, to a round number.
static double round_out(double side, double step, int direction) {
    double steps = side / step;
    int64_t whole = (int64_t)steps;
    whole += direction * (steps * direction > (double)whole * direction);
    return (double)(whole + direction) * step;
}

// A margin of a few hundredths leaves room for the sea.
static Bounds with_margin(Bounds box) {
    double span = MAX(box.east - box.west, box.north - box.south);
    double step = 1e-6;
    while (step * 300 < span) {
        step *= 10;
    }
    return (Bounds){round_out(box.west, step, -1), round_out(box.south, step, -1),
                    round_out(box.east, step, 1), round_out(box.north, step, 1)};
}

static void choose_frame(GeoJsonGuess *guess) {
    Bounds box = guess->facts.bounds;
    Bounds turned = guess->facts.turned_bounds;
    // Real files overshoot the antimeridian by a little.
    bool degrees = antimeridian_applies((Bounds){0}, box) && box.east - box.west <= FULL_TURN + 2;
    if (degrees && box.east - box.west >= NEARLY_ROUND &&
        turned.east - turned.west < NEARLY_ROUND) {
        box = turned;
    }
    guess->canvas.wrap = degrees && box.east - box.west >= NEARLY_ROUND;
    double west = box.west > -10 ? 0 : -180;
    box = guess->canvas.wrap ? (Bounds){west, -90, west + FULL_TURN, 90} : with_margin(box);
    if (degrees) {
        box = (Bounds){box.west, MAX(box.south, -90), box.east, MIN(box.north, 90)};
    }
    double width =
        (box.east - box.west) * (degrees ? cosine_of_degrees((box.south + box.north) / 2) : 1);
    double height = box.north - box.south;
    double ratio = MIN(width, height) / MAX(width, height);
    int32_t side = LEAST_SIDE;
    while (side < MOST_SIDE &&
           ratio * side * side < (double)PIXELS_PER_FEATURE * guess->facts.features) {
        side *= 2;
    }
    int32_t other = MAX((int32_t)(ratio * side) + 1, 16) / 2 * 2;
    guess->canvas.width = width >= height ? side : other;
    guess->canvas.height = width >= height ? other : side;
    guess->bounds = box;
}

// How well its title fits the level: 0 for not at all.
static size_t title_rank(Arena *arena, const PropertyFacts *property, Level level) {
    const char *title = name_lower(arena, slice_of(property->name));
    for (size_t i = 0; i < MOST_TITLES && TITLES[level][i]; i++) {
        if (string_equal(title, TITLES[level][i])) {
            return 2 + MOST_TITLES - i;
        }
    }
    return level != LEVEL_AREA ? 0 : strstr(title, "name") ? 2 : 1;
}

// A value whose slug another has too, or NULL.
static const char *clashing_value(Arena *arena, const PropertyFacts *property) {
    Table slugs = {.arena = arena};
    for (uint32_t i = 0; i < property->distinct; i++) {
        if (table_add(&slugs, slice_of(slug_of(arena, property->values[i])), i) != i) {
            return property->values[i];
        }
    }
    return NULL;
}

// Whether features with one value of `child` always agree on `parent`.
static bool decides(Arena *arena, const GeoJsonFacts *facts, const PropertyFacts *child,
                    const PropertyFacts *parent) {
    uint32_t *first = arena_nones(arena, child->distinct);
    for (uint32_t i = 0; i < facts->features; i++) {
        uint32_t value = child->of_each[i];
        if (value != NONE && first[value] == NONE) {
            first[value] = i;
        } else if (value != NONE && parent->of_each[first[value]] != parent->of_each[i]) {
            return false;
        }
    }
    return true;
}

static bool fits_level(Arena *arena, const GeoJsonGuess *guess, const PropertyFacts *property,
                       Level level) {
    if (level == LEVEL_AREA) {
        // A title such as "state" may also be a grouping, or a status.
        return 2 * property->distinct >= guess->facts.features ||
               string_equal(property->name, LEVEL_NAMES[level]);
    }
    for (Level below = LEVEL_AREA; below < level; below++) {
        const PropertyFacts *child = guess->names[below];
        if (child && (child == property || !decides(arena, &guess->facts, child, property))) {
            return false;
        }
    }
    return true;
}

static void choose_name(Arena *arena, GeoJsonGuess *guess, Level level, const char *path,
                        Diagnostics *diags) {
    uint64_t best = 0;
    uint64_t best_refused = 0;
    const PropertyFacts *refused = NULL;
    for (uint32_t i = 0; i < guess->facts.property_count; i++) {
        const PropertyFacts *property = &guess->facts.properties[i];
        uint64_t rank = title_rank(arena, property, level);
        uint64_t score = rank << 32 | property->distinct;
        if (!rank || score <= best || !*property->name ||
            !fits_level(arena, guess, property, level)) {
            continue;
        }
        if (!clashing_value(arena, property)) {
            guess->names[level] = property;
            best = score;
        } else if (score > best_refused) {
            refused = property;
            best_refused = score;
        }
    }
    if (refused && best_refused > best) {
        const char *value = clashing_value(arena, refused);
        diag_warning(diags, DIAG_NAMES_CLASH, (Where){.file = path},
                     "the property \"%s\" was passed over, since \"%s\" and another of its values "
                     "would both get the key %s",
                     refused->name, value, slug_of(arena, value));
        diag_hint(diags, "to use it, set \"%s\" in the layer, and give such features a \"%s\"",
                  LEVEL_NAMES[level], KEY_FIELDS[level]);
    }
}

// Whether the level's key field holds keys, and exactly one for each name.
static bool key_field_is_sound(Arena *arena, const GeoJsonGuess *guess, Level level) {
    const GeoJsonFacts *facts = &guess->facts;
    const PropertyFacts *names = guess->names[level];
    const PropertyFacts *keys = NULL;
    for (uint32_t i = 0; i < facts->property_count; i++) {
        keys = string_equal(facts->properties[i].name, KEY_FIELDS[level]) ? &facts->properties[i]
                                                                          : keys;
    }
    if (!keys || !names || !decides(arena, facts, names, keys)) {
        return false;
    }
    Table owners = {.arena = arena};
    for (uint32_t i = 0; i < facts->features; i++) {
        uint32_t name = names->of_each[i];
        const char *key = keys->of_each[i] == NONE ? NULL : keys->values[keys->of_each[i]];
        if (key && (name == NONE || !key_is_valid(slice_of(key)))) {
            return false;
        }
        if (name != NONE &&
            table_add(&owners, slice_of(key ? key : slug_of(arena, names->values[name])), name) !=
                name) {
            return false;
        }
    }
    return true;
}

bool guess_geojson(Arena *arena, const char *path, GeoJsonGuess *guess, Diagnostics *diags) {
    *guess = (GeoJsonGuess){0};
    if (!inspect_geojson(arena, path, &guess->facts, diags)) {
        return false;
    }
    if (!guess->facts.has_bounds) {
        diag_error(diags, DIAG_NO_POLYGONS, (Where){.file = path}, "this file has no polygons%s",
                   guess->facts.points_or_lines ? ", only points or lines" : "");
        diag_hint(diags, "start from a file with the outlines of the land, as polygons");
        return false;
    }
    choose_frame(guess);
    Arena *scratch = arena_child(arena);
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        choose_name(scratch, guess, level, path, diags);
        guess->ignores_key_field[level] =
            guess->facts.has_key_field[level] && !key_field_is_sound(scratch, guess, level);
    }
    arena_destroy(scratch);
    return true;
}
