#include "compile/catalog.h"

#include "base/sort.h"
#include "model/adjacency.h"
#include "os/parallel.h"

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

typedef struct {
    const Survey *survey;
    Adjacency neighbors;
    const uint32_t *ranks[LEVEL_COUNT];
    int64_t *pixels; // of each location
    Atlas atlas;
} Catalog;

static void rank_level(void *context, Task task) {
    Catalog *catalog = context;
    const Survey *survey = catalog->survey;
    catalog->ranks[task.index] =
        rank_by_key(task.keep, survey->places[task.index].items, survey->places[task.index].count);
}

static void copy_owners(Arena *arena, Catalog *catalog) {
    RunMap owners = runmap_copy(arena, &catalog->survey->owners);
    catalog->pixels = NEW(arena, int64_t, catalog->survey->places[LEVEL_LOCATION].count);
    for (Run *run = owners.runs.items; run < owners.runs.items + owners.runs.count; run++) {
        run->value = catalog->ranks[LEVEL_LOCATION][run->value];
        catalog->pixels[run->value] += run->x1 - run->x0;
    }
    catalog->atlas.owners = owners;
}

static void list_places(Arena *arena, Catalog *catalog, Level level) {
    const Survey *survey = catalog->survey;
    uint32_t count = catalog->atlas.counts[level] = survey->places[level].count;
    AtlasPlace *places = catalog->atlas.places[level] = NEW(arena, AtlasPlace, count);
    for (uint32_t i = 0; i < count; i++) {
        const Place *place = &survey->places[level].items[i];
        bool has_parent = level + 1 < LEVEL_COUNT && place->parent != NONE;
        places[catalog->ranks[level][i]] = (AtlasPlace){
            .key = place->key,
            .name = name_of(survey, level, place),
            .id = place->facts.id,
            .kind = place->facts.kind,
            .parent = has_parent ? catalog->ranks[level + 1][place->parent] : NONE,
            .color = facts_shown_color(&place->facts),
            .center = place->facts.center,
        };
    }
}

static void fill_part(void *context, Task task) {
    Catalog *catalog = context;
    uint32_t locations = catalog->survey->places[LEVEL_LOCATION].count;
    if (task.index == 0) {
        copy_owners(task.keep, catalog);
    } else if (task.index == 1) {
        catalog->atlas.neighbors = adjacency_contract(
            task.keep, catalog->neighbors, catalog->ranks[LEVEL_LOCATION], locations, locations);
    } else {
        list_places(task.keep, catalog, task.index - 2);
    }
}

Atlas catalog_survey(Arena *arena, const Survey *survey, Adjacency neighbors, int threads) {
    Catalog catalog = {.survey = survey, .neighbors = neighbors};
    parallel_for(arena, threads, LEVEL_COUNT, rank_level, &catalog);
    parallel_for(arena, threads, 2 + LEVEL_COUNT, fill_part, &catalog);
    const Atlas *atlas = &catalog.atlas;
    for (uint32_t location = 0; location < atlas->counts[LEVEL_LOCATION]; location++) {
        for (uint32_t level = 0, at = location; at != NONE;
             at = atlas->places[level++][at].parent) {
            atlas->places[level][at].pixels += catalog.pixels[location];
        }
    }
    return catalog.atlas;
}
