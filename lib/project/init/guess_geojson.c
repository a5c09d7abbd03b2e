// Guesses which properties of a layer of polygons hold its features' kinds and names.
#include "project/init/guess.h"

#include "ledger/slug.h"
#include "project/init/words.h"
#include "source/text/names.h"

enum {
    MOST_CLASSES = 24,     // values of a property that sorts features, and does not name them
    LEAST_CELLS = 16,      // fewer nameless features were drawn one by one, as areas
    LEAST_PROVINCES = 200, // fewer are a country's provinces, which are larger than a game's
    MOST_TITLES = 10,
};

// What such properties are commonly called, the likeliest first, in lower case.
static const char *const TITLES[LEVEL_COUNT][MOST_TITLES] = {
    [LEVEL_LOCATION] = {"location", "location_name"},
    [LEVEL_PROVINCE] = {"province", "province_name"},
    [LEVEL_AREA] = {"area", "name", "name_en", "name_2", "name_1", "shapename", "province", "state",
                    "title"},
    [LEVEL_REGION] = {"region", "country", "admin", "name_1", "name_0", "state", "nation"},
    [LEVEL_SUBCONTINENT] = {"subcontinent", "subregion"},
    [LEVEL_CONTINENT] = {"continent"},
};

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

static bool fits_level(Arena *arena, const LayerGuess *guess, const PropertyFacts *property,
                       Level level) {
    bool is_lowest = true;
    for (Level below = 0; below < level; below++) {
        const PropertyFacts *child = guess->names[below];
        if (child && (child == property || !decides(arena, &guess->facts, child, property))) {
            return false;
        }
        is_lowest &= !child;
    }
    if (property == guess->classes || level > LEVEL_AREA) {
        return property != guess->classes;
    }
    bool is_stated = string_equal(property->name, LEVEL_NAMES[level]);
    bool groups = is_word(property->name, "province state");
    if (!is_lowest) {
        return is_stated || groups;
    }
    uint32_t ground = 0;
    for (uint32_t i = 0; i < guess->facts.features; i++) {
        ground += kind_is_ground(layer_kind_of(guess, i));
    }
    // A title such as "state" may also be a grouping, or a status.
    bool names_each = 2 * property->distinct >= ground;
    if (level == LEVEL_PROVINCE) {
        const PropertyFacts *areas = property_titled(&guess->facts, "area");
        return areas ? areas->distinct < property->distinct : property->distinct >= LEAST_PROVINCES;
    }
    // Among cells of land and sea, a property that only tells them apart is a serial number.
    return level == LEVEL_LOCATION ? 2 * property->distinct > property->features && names_each
           : guess->has_sea        ? groups || title_rank(arena, property, level) > 1
                                   : names_each || is_stated;
}

static void choose_name(Arena *arena, LayerGuess *guess, Level level, const char *path,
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
        // Waters that share a slug are told apart by a suffix.
        if (!kind_is_ground(guess->kind) || !clashing_value(arena, property)) {
            guess->names[level] = property;
            best = score;
        } else if (score > best_refused) {
            refused = property;
            best_refused = score;
        }
    }
    if (refused && best_refused > best && level >= LEVEL_AREA) {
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
static bool key_field_is_sound(Arena *arena, const LayerGuess *guess, Level level) {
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

// KIND_COUNT for what is drawn on a map but is no ground of it.
static Kind kind_of_value(const char *value) {
    return has_word(value, "lake lagoon reservoir freshwater") ? KIND_LAKE
           : has_word(value, "sea ocean water marine")         ? KIND_SEA
           : has_word(value, "impassable wasteland")           ? KIND_IMPASSABLE
           : has_word(value, "road route label graticule")     ? KIND_COUNT
                                                               : KIND_LAND;
}

// The same for a property such as "is_water", whose values are true and false, or 1 and 0.
static Kind kind_of_flag(const char *title, const char *value) {
    bool holds = !string_equal(value, "false") && !string_equal(value, "0");
    if (has_word(title, "land")) {
        return holds ? KIND_LAND : KIND_SEA;
    }
    return holds ? kind_of_value(title) : KIND_LAND;
}

// Takes the property for the kinds if it leaves some land, and finds more that is not than any yet.
static void try_classes(Arena *arena, LayerGuess *guess, const PropertyFacts *property,
                        bool is_flag, uint32_t *most) {
    Kind *kinds = NEW(arena, Kind, property->distinct);
    for (uint32_t i = 0; i < property->distinct; i++) {
        const char *value = property->values[i];
        if (is_flag && !has_word(value, "true false") && !string_equal(value, "0") &&
            !string_equal(value, "1")) {
            return;
        }
        kinds[i] = is_flag ? kind_of_flag(property->name, value) : kind_of_value(value);
    }
    uint32_t counts[KIND_COUNT + 1] = {0};
    for (uint32_t i = 0; i < guess->facts.features; i++) {
        counts[property->of_each[i] == NONE ? KIND_LAND : kinds[property->of_each[i]]]++;
    }
    uint32_t others = guess->facts.features - counts[KIND_LAND];
    if (counts[KIND_LAND] && others > *most) {
        *most = others;
        guess->classes = property;
        guess->kinds = kinds;
        guess->has_sea = counts[KIND_SEA] > 0;
        guess->filters = counts[KIND_COUNT] || guess->facts.points_or_lines;
    }
}

static void choose_classes(Arena *arena, LayerGuess *guess) {
    const GeoJsonFacts *facts = &guess->facts;
    uint32_t most = 0;
    for (const PropertyFacts *one = facts->properties;
         one < facts->properties + facts->property_count; one++) {
        // "Red Sea" may be the name of a province, and "Lakes" that of a region.
        if (one->distinct <= MOST_CLASSES &&
            has_word(one->name, "type kind class category featurecla terrain biome surface "
                                "landcover cover natural layer group feature")) {
            try_classes(arena, guess, one, false, &most);
        }
    }
    FOR_EACH (one, facts->scalars) {
        if (is_word(one->name, "water is_water iswater ocean is_ocean isocean sea is_sea lake "
                               "is_lake land is_land")) {
            try_classes(arena, guess, one, true, &most);
        }
    }
}

void guess_layer(Arena *arena, LayerGuess *guess, Diagnostics *diags) {
    if (guess->kind == KIND_LAND) {
        choose_classes(arena, guess);
    }
    Arena *scratch = arena_child(arena);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        // Mountains lie in the land's areas, and waters get parents that are made up.
        if (guess->kind == KIND_LAND || (level == LEVEL_AREA && !kind_is_ground(guess->kind))) {
            choose_name(scratch, guess, level, guess->paths.items[0], diags);
        }
        guess->ignores_key_field[level] =
            guess->facts.has_key_field[level] && !key_field_is_sound(scratch, guess, level);
    }
    arena_destroy(scratch);
    const PropertyFacts *names = layer_lowest_names(guess);
    uint32_t nameless = guess->facts.features - (names ? names->features : 0);
    guess->dissolves =
        nameless >= LEAST_CELLS && (guess->has_sea || 2 * nameless > guess->facts.features);
}
