#include "compile/atlas/atlas_build.h"

#include "base/sort.h"
#include "model/adjacency.h"
#include "os/parallel.h"

// How many of the places in `order` come before `key`.
static uint32_t count_before(const KeyedPlace *places, Indexes order, const char *key) {
    uint32_t low = 0;
    for (uint32_t high = order.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(places[order.items[middle]].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// For each place, where it comes by key.
static uint32_t *rank_by_key(Task task, const KeyedMap *keyed, Level level, Indexes records) {
    const KeyedPlace *places = keyed->places[level];
    uint32_t count = keyed->map.counts[level];
    uint32_t *rank = arena_nones(task.keep, count);
    Indexes known = {NEW_RAW(task.scratch, uint32_t, records.count), 0, records.count};
    FOR_VALUES (record, records) {
        uint32_t place = keyed->map.place_of[record];
        if (place != NONE) {
            rank[place] = known.count;
            known.items[known.count++] = place;
        }
    }
    uint32_t *others = NEW_RAW(task.scratch, uint32_t, count - known.count);
    const char **keys = NEW_RAW(task.scratch, const char *, count - known.count);
    uint32_t other_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (rank[i] == NONE) {
            others[other_count] = i;
            keys[other_count++] = places[i].key;
        }
    }
    const uint32_t *order = sort_by_string(task.scratch, keys, other_count);
    for (uint32_t i = 0, at = 0; i <= other_count; i++) {
        uint32_t end = i < other_count ? count_before(places, known, keys[order[i]]) : known.count;
        for (; at < end; at++) {
            rank[known.items[at]] += i;
        }
        if (i < other_count) {
            rank[others[order[i]]] = at + i;
        }
    }
    return rank;
}

typedef struct {
    const KeyedMap *keyed;
    Adjacency neighbors;
    const Indexes *sorted;
    const uint32_t *ranks[LEVEL_COUNT];
    int64_t *pixels; // of each location
    Atlas atlas;
} AtlasJob;

static void rank_level(void *context, Task task) {
    AtlasJob *job = context;
    job->ranks[task.index] = rank_by_key(task, job->keyed, task.index,
                                         job->sorted ? job->sorted[task.index] : (Indexes){0});
}

static void copy_owners(Arena *arena, AtlasJob *job) {
    RunMap owners = runmap_copy(arena, &job->keyed->map.owners);
    job->pixels = NEW(arena, int64_t, job->keyed->map.counts[LEVEL_LOCATION]);
    FOR_EACH (run, owners.runs) {
        run->value = job->ranks[LEVEL_LOCATION][run->value];
        job->pixels[run->value] += run->x1 - run->x0;
    }
    job->atlas.owners = owners;
}

static void list_places(Arena *arena, AtlasJob *job, Level level) {
    const MatchedMap *map = &job->keyed->map;
    uint32_t count = job->atlas.counts[level] = map->counts[level];
    AtlasPlace *places = job->atlas.places[level] = NEW(arena, AtlasPlace, count);
    for (uint32_t i = 0; i < count; i++) {
        const KeyedPlace *place = &job->keyed->places[level][i];
        uint32_t parent = matched_parent(map, level, i);
        places[job->ranks[level][i]] = (AtlasPlace){
            .key = place->key,
            .name = place->name,
            .id = place->facts.id,
            .kind = place->facts.kind,
            .parent = parent == NONE ? NONE : job->ranks[level + 1][parent],
            .color = facts_shown_color(&place->facts),
            .center = place->facts.center,
            .invented = place->facts.invented != NULL,
        };
    }
}

static void fill_part(void *context, Task task) {
    AtlasJob *job = context;
    uint32_t locations = job->keyed->map.counts[LEVEL_LOCATION];
    if (task.index == 0) {
        copy_owners(task.keep, job);
    } else if (task.index == 1) {
        job->atlas.neighbors = adjacency_contract(task.keep, job->neighbors,
                                                  job->ranks[LEVEL_LOCATION], locations, locations);
    } else {
        list_places(task.keep, job, task.index - 2);
    }
}

Atlas atlas_build(Arena *arena, const KeyedMap *keyed, Adjacency neighbors, const Indexes *sorted,
                  int threads) {
    AtlasJob job = {.keyed = keyed, .neighbors = neighbors, .sorted = sorted};
    parallel_for(arena, threads, LEVEL_COUNT, rank_level, &job);
    parallel_for(arena, threads, 2 + LEVEL_COUNT, fill_part, &job);
    const Atlas *atlas = &job.atlas;
    for (uint32_t location = 0; location < atlas->counts[LEVEL_LOCATION]; location++) {
        for (uint32_t level = 0, at = location; at != NONE;
             at = atlas->places[level++][at].parent) {
            atlas->places[level][at].pixels += job.pixels[location];
        }
    }
    return job.atlas;
}
