#include "output/preview/preview_palette.h"

#include "base/hash.h"
#include "base/sort.h"

// The water's wide washes need the most colors, and the marks of straits the fewest.
enum { GROUND_STEPS = 26, MARK_STEPS = 8 };
enum { WATER_STEPS = PALETTE_SIZE - RAMP_WATER * GROUND_STEPS - MARK_STEPS };
// The darkest shade of an area stays far below the full color, so that borders still show on it.
enum { FULL_TONE = 80, SHADES = 4, TONES_PER_SHADE = 7 };
_Static_assert(TONES_PER_SHADE > FULL_TONE / (2 * GROUND_STEPS / 3),
               "each shade has its own color");

typedef struct {
    uint32_t pale, full, dark;
} Ramp;

static const Ramp RAMPS[RAMP_COUNT] = {
    {0xfbf1c9, 0xe2c065, 0x40332a}, // straw
    {0xe2eecb, 0x9fbf7c, 0x30382a}, // sage
    {0xfadfd9, 0xdd978f, 0x462c2e}, // rose
    {0xe9e0f0, 0xb29dcb, 0x382e42}, // lilac
    {0xfde4c6, 0xe8a76c, 0x46302a}, // apricot
    {0xd8eedd, 0x86bda0, 0x283832}, // mint
    {0xf0e7d6, 0xc2a883, 0x3e322a}, // sand
    [RAMP_STONE] = {0xd6d1ca, 0x9c948b, 0x353030},
    [RAMP_WATER] = {0xd6ecf2, 0x84b3d1, 0x2f6390},
    [RAMP_MARK] = {0xe6dfe0, 0xcfa9ae, 0xb3262e},
};

static uint32_t blend(uint32_t from, uint32_t to, uint32_t part, uint32_t whole) {
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (from >> shift & 0xff) * (whole - part) + (to >> shift & 0xff) * part;
        color |= (sum + whole / 2) / whole << shift;
    }
    return color;
}

static uint32_t ramp_color(Ramp ramp, uint32_t tone) {
    return tone <= FULL_TONE ? blend(ramp.pale, ramp.full, tone, FULL_TONE)
                             : blend(ramp.full, ramp.dark, tone - FULL_TONE, TONES - 1 - FULL_TONE);
}

// Two thirds of the steps go to the pale end, where wide washes would show their bands.
static uint32_t step_tone(uint32_t step, uint32_t steps) {
    uint32_t pale = steps == MARK_STEPS ? steps / 4 : 2 * steps / 3;
    return step <= pale ? step * FULL_TONE / pale
                        : FULL_TONE + (step - pale) * (TONES - 1 - FULL_TONE) / (steps - 1 - pale);
}

const Palette *preview_palette(Arena *arena) {
    Palette *palette = NEW(arena, Palette, 1);
    for (uint32_t ramp = 0, first = 0, steps; ramp < RAMP_COUNT; ramp++, first += steps) {
        steps = ramp == RAMP_WATER ? WATER_STEPS : ramp == RAMP_MARK ? MARK_STEPS : GROUND_STEPS;
        for (uint32_t step = 0, tone = 0; step < steps; step++) {
            palette->colors[first + step] = ramp_color(RAMPS[ramp], step_tone(step, steps));
            palette->tints[first + step] = (Tint){(uint8_t)ramp, (uint8_t)step_tone(step, steps)};
            uint32_t halfway = (step_tone(step, steps) + step_tone(step + 1, steps)) / 2;
            for (; tone <= MIN(halfway, TONES - 1); tone++) {
                palette->index[ramp][tone] = (uint8_t)(first + step);
            }
        }
    }
    return palette;
}

Ancestors ancestors_of(const Atlas *atlas, uint32_t location) {
    Ancestors ancestors = {{location}};
    for (Level level = 0; level + 1 < LEVEL_COUNT; level++) {
        uint32_t place = ancestors.at[level];
        ancestors.at[level + 1] = place == NONE ? NONE : atlas->places[level][place].parent;
    }
    return ancestors;
}

// Gives each place of `level` one of up to HUES choices: that which its neighbors so far wear along
// the least of its border. Large places go first, since they have the most neighbors. Ties go by
// the key, so that an edit leaves distant places as they looked.
static uint32_t *choose_apart(Arena *arena, const Atlas *atlas, Level level,
                              const uint32_t *place_of, uint32_t choices) {
    const AtlasPlace *places = atlas->places[level];
    uint32_t count = atlas->counts[level];
    Buckets members = sort_into_buckets(arena, place_of, atlas->counts[LEVEL_LOCATION], count);
    uint64_t *smallness = NEW_RAW(arena, uint64_t, count);
    for (uint32_t place = 0; place < count; place++) {
        smallness[place] = UINT64_MAX - (uint64_t)places[place].pixels;
    }
    const uint32_t *order = sort_by_key(arena, smallness, count);
    const Adjacency *neighbors = &atlas->neighbors;
    uint32_t *chosen = arena_nones(arena, count);
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t place = order[turn];
        uint64_t worn[HUES] = {0};
        for (uint32_t i = members.first[place]; i < members.first[place + 1]; i++) {
            uint32_t location = members.items[i];
            for (uint32_t j = neighbors->first[location]; j < neighbors->first[location + 1]; j++) {
                uint32_t other = place_of[neighbors->links[j].to];
                if (other != NONE && chosen[other] != NONE) {
                    worn[chosen[other]] += neighbors->links[j].sides;
                }
            }
        }
        uint32_t favorite = (uint32_t)(hash_slice(slice_of(places[place].key), 0) % choices);
        chosen[place] = favorite;
        for (uint32_t i = 1; i < choices; i++) {
            uint32_t choice = (favorite + i) % choices;
            chosen[place] = worn[choice] < worn[chosen[place]] ? choice : chosen[place];
        }
    }
    return chosen;
}

const Tint *preview_tints(Arena *arena, const Atlas *atlas) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *region_of = arena_nones(arena, count);
    uint32_t *area_of = arena_nones(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        if (kind_is_ground(locations[i].kind)) {
            Ancestors ancestors = ancestors_of(atlas, i);
            region_of[i] = ancestors.at[LEVEL_REGION];
            area_of[i] = ancestors.at[LEVEL_AREA];
        }
    }
    const uint32_t *hues = choose_apart(arena, atlas, LEVEL_REGION, region_of, HUES);
    const uint32_t *shades = choose_apart(arena, atlas, LEVEL_AREA, area_of, SHADES);
    Tint *tints = NEW(arena, Tint, count);
    for (uint32_t i = 0; i < count; i++) {
        if (locations[i].kind == KIND_LAND) {
            tints[i].ramp = (uint8_t)hues[region_of[i]];
            tints[i].tone = (uint8_t)(shades[area_of[i]] * TONES_PER_SHADE);
        } else {
            tints[i].ramp = locations[i].kind == KIND_IMPASSABLE ? RAMP_STONE : RAMP_WATER;
        }
    }
    return tints;
}
