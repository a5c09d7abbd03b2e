#include "compile/catalog.h"

#include "base/sort.h"
#include "compile/adjacency.h"

static const char *const KIND_TITLES[KIND_COUNT] = {"Land", "Impassable", "Sea", "Lake"};

// A made-up province is called after its best landmark. Any other made-up place is called after the
// first name above its center or, where the sources name nothing, after the first landmark.
static const char *name_of(const Survey *survey, Level own_level, const Place *place) {
    if (place->facts.name || (own_level == LEVEL_PROVINCE && place->landmark)) {
        return place->facts.name ? place->facts.name : place->landmark;
    }
    const char *landmark = place->landmark;
    Level lowest = own_level == LEVEL_LOCATION ? LEVEL_PROVINCE : LEVEL_AREA;
    uint32_t at = survey_ancestor(survey, runmap_at(&survey->owners, place->facts.center), lowest);
    for (Level level = lowest; at != NONE; level++) {
        const Place *around = &survey->places[level].items[at];
        if (around->facts.name) {
            return around->facts.name;
        }
        landmark = landmark ? landmark : around->landmark;
        at = around->parent;
    }
    return landmark ? landmark : KIND_TITLES[place->facts.kind];
}

// For each place, where it comes by key.
static uint32_t *rank_by_key(Arena *arena, const Place *places, uint32_t count) {
    const char **keys = NEW_RAW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = places[i].key;
    }
    const uint32_t *order = sort_by_string(arena, keys, count);
    uint32_t *rank = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        rank[order[i]] = i;
    }
    return rank;
}

static void copy_owners(Arena *arena, const RunMap *owners, const uint32_t *rank, Atlas *atlas) {
    atlas->owners = runmap_copy(arena, owners);
    for (uint32_t i = 0; i < owners->runs.count; i++) {
        Run *run = &atlas->owners.runs.items[i];
        run->value = rank[run->value];
        atlas->places[LEVEL_LOCATION][run->value].pixels += run->x1 - run->x0;
    }
    for (Level level = 0; level + 1 < LEVEL_COUNT && atlas->counts[level + 1]; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
            atlas->places[level + 1][place->parent].pixels += place->pixels;
        }
    }
}

Atlas catalog_survey(Arena *arena, const Survey *survey, Adjacency neighbors) {
    Atlas atlas = {0};
    const uint32_t *rank = NULL;
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        const Place *places = survey->places[level].items;
        const uint32_t *rank_above = rank;
        uint32_t count = atlas.counts[level] = survey->places[level].count;
        rank = rank_by_key(arena, places, count);
        atlas.places[level] = NEW(arena, AtlasPlace, count);
        for (uint32_t i = 0; i < count; i++) {
            const Place *place = &places[i];
            atlas.places[level][rank[i]] = (AtlasPlace){
                .key = place->key,
                .name = name_of(survey, level, place),
                .id = place->facts.id,
                .kind = place->facts.kind,
                .parent = rank_above && place->parent != NONE ? rank_above[place->parent] : NONE,
                .color = facts_shown_color(&place->facts),
                .center = place->facts.center,
            };
        }
    }
    copy_owners(arena, &survey->owners, rank, &atlas);
    uint32_t locations = atlas.counts[LEVEL_LOCATION];
    atlas.neighbors = adjacency_contract(arena, neighbors, rank, locations, locations);
    return atlas;
}
