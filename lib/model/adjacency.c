#include "model/adjacency.h"

#include "os/parallel.h"

// A part of the border between two places. One border may be listed in many.
typedef struct {
    uint32_t low, high;
    uint32_t sides; // they add up modulo 2^32, so a part can be taken away
} BorderPart;

typedef VEC(BorderPart) BorderParts;

// One part for each border that has any sides, by rising `low`.
static BorderParts add_up(Arena *arena, const BorderParts *lists, size_t list_count,
                          uint32_t count) {
    uint32_t *end = NEW(arena, uint32_t, (size_t)count + 1);
    for (size_t i = 0; i < list_count; i++) {
        FOR_EACH (part, lists[i]) {
            end[part->low + 1]++;
        }
    }
    for (uint32_t place = 0; place < count; place++) {
        end[place + 1] += end[place];
    }
    BorderPart *sorted = NEW_RAW(arena, BorderPart, end[count]);
    for (size_t i = 0; i < list_count; i++) {
        FOR_EACH (part, lists[i]) {
            sorted[end[part->low]++] = *part;
        }
    }
    uint32_t *latest = arena_nones(arena, count); // by `high`: its last border so far
    uint32_t borders = 0;
    for (uint32_t i = 0; i < end[count]; i++) {
        uint32_t *known = &latest[sorted[i].high];
        if (*known != NONE && sorted[*known].low == sorted[i].low) {
            sorted[*known].sides += sorted[i].sides;
        } else {
            sorted[ *known = borders++] = sorted[i];
        }
    }
    BorderParts kept = {sorted, 0, borders};
    for (uint32_t i = 0; i < borders; i++) {
        sorted[kept.count] = sorted[i];
        kept.count += sorted[i].sides != 0;
    }
    return kept;
}

// Destroys `scratch`.
static Adjacency link_up(Arena *arena, Arena *scratch, const BorderParts *lists, size_t list_count,
                         uint32_t count) {
    BorderParts borders = add_up(scratch, lists, list_count, count);
    Adjacency adjacency = {NEW(arena, uint32_t, (size_t)count + 1),
                           NEW_RAW(arena, Link, 2 * (size_t)borders.count)};
    FOR_EACH (border, borders) {
        adjacency.first[border->low + 1]++;
        adjacency.first[border->high + 1]++;
    }
    for (uint32_t place = 0; place < count; place++) {
        adjacency.first[place + 1] += adjacency.first[place];
    }
    // Writing each link from its far end, in the order of those ends, leaves every list sorted.
    uint32_t *end = arena_copy(scratch, adjacency.first, count, sizeof *end);
    FOR_EACH (border, borders) {
        adjacency.links[end[border->high]++] = (Link){border->low, border->sides};
    }
    for (uint32_t place = 0; place < count; place++) {
        for (uint32_t i = adjacency.first[place]; i < end[place]; i++) {
            Link down = adjacency.links[i];
            adjacency.links[end[down.to]++] = (Link){place, down.sides};
        }
    }
    arena_destroy(scratch);
    return adjacency;
}

static inline void add_part(Arena *arena, BorderParts *parts, uint32_t a, uint32_t b,
                            uint32_t sides) {
    if (a != b && MAX(a, b) != NONE) {
        PUSH(arena, *parts, (BorderPart){MIN(a, b), MAX(a, b), sides});
    }
}

// A border runs on from row to row, so its sides are summed in a small cache, and listed only when
// another border wants the slot. A place's touches with itself take the same way, to spare a
// branch.
typedef struct {
    Arena *arena;
    const Run *runs;
    uint32_t first_run; // touches among the runs before it are not counted
    BorderPart *slots;
    uint32_t mask;
    BorderParts parts;
} BorderWalk;

static inline void add_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    BorderWalk *walk = context;
    uint32_t low = MIN(walk->runs[a].value, walk->runs[b].value);
    uint32_t high = MAX(walk->runs[a].value, walk->runs[b].value);
    BorderPart *slot = &walk->slots[(low * 0x9e3779b1U + high * 0x85ebca6bU) >> 16 & walk->mask];
    if ((slot->low ^ low) | (slot->high ^ high)) {
        add_part(walk->arena, &walk->parts, slot->low, slot->high, slot->sides);
        *slot = (BorderPart){low, high, 0};
    }
    slot->sides += b >= walk->first_run ? (uint32_t)sides : 0;
}

// The borders within the rows `top` to `bottom` - 1, and those with the row above.
static BorderParts walk_rows(Arena *arena, const RunMap *map, int32_t top, int32_t bottom) {
    enum { MOST_SLOTS = 1 << 13, RUNS_PER_SLOT = 4 };
    RunMap band = *map;
    band.top = MAX(top - 1, map->top);
    band.bottom = bottom;
    band.row_start += band.top - map->top;
    uint32_t slots = 1;
    while (slots <
           MIN((runmap_row(map, bottom) - runmap_row(map, top)) / RUNS_PER_SLOT, MOST_SLOTS)) {
        slots *= 2;
    }
    BorderWalk walk = {arena, map->runs.items, runmap_row(map, top), NEW(arena, BorderPart, slots),
                       .mask = slots - 1};
    runmap_touches(&band, add_touch, &walk);
    for (const BorderPart *slot = walk.slots; slot < walk.slots + slots; slot++) {
        add_part(arena, &walk.parts, slot->low, slot->high, slot->sides);
    }
    return walk.parts;
}

Adjacency adjacency_of_map(Arena *arena, const RunMap *map, uint32_t count) {
    Arena *scratch = arena_child(arena);
    BorderParts parts = walk_rows(scratch, map, map->top, map->bottom);
    return link_up(arena, scratch, &parts, 1, count);
}

enum { BANDS = 16 };

typedef struct {
    const RunMap *map;
    BorderParts bands[BANDS];
} Banding;

static void walk_band(void *context, Task task) {
    Banding *banding = context;
    const RunMap *map = banding->map;
    int32_t rows = map->bottom - map->top;
    int32_t band = (int32_t)task.index;
    BorderParts found = walk_rows(task.scratch, map, map->top + rows * band / BANDS,
                                  map->top + rows * (band + 1) / BANDS);
    found.items = arena_copy(task.keep, found.items, found.count, sizeof(BorderPart));
    banding->bands[band] = found;
}

Adjacency adjacency_on_threads(Arena *arena, const RunMap *map, uint32_t count, int threads) {
    Arena *scratch = arena_child(arena);
    Banding banding = {.map = map};
    parallel_for(scratch, threads, BANDS, walk_band, &banding);
    return link_up(arena, scratch, banding.bands, BANDS, count);
}

static BorderParts renumber_links(Arena *arena, Adjacency places, const uint32_t *index_of,
                                  uint32_t count) {
    uint32_t borders = places.first[count] / 2;
    BorderParts parts = {NEW_RAW(arena, BorderPart, borders), 0, borders};
    for (uint32_t place = 0; place < count; place++) {
        FOR_LINKS (link, places, place) {
            if (link->to > place) {
                add_part(arena, &parts, index_of[place], index_of[link->to], link->sides);
            }
        }
    }
    return parts;
}

Adjacency adjacency_revise(Arena *arena, Adjacency known, const MapRevision *revision) {
    Arena *scratch = arena_child(arena);
    const uint32_t *index_of = revision->index_of;
    BorderParts lists[2] = {renumber_links(scratch, known, index_of, revision->old_count)};
    int32_t height = revision->after->bottom;
    for (int32_t top = 0, bottom; top < height; top = bottom + 1) {
        for (bottom = top; bottom < height && revision->is_changed[bottom];) {
            bottom++;
        }
        if (bottom == top) {
            continue;
        }
        BorderParts now = walk_rows(scratch, revision->after, top, MIN(bottom + 1, height));
        BorderParts old = walk_rows(scratch, revision->before, top, MIN(bottom + 1, height));
        FOR_VALUES (part, now) {
            PUSH(scratch, lists[1], part);
        }
        FOR_VALUES (part, old) {
            add_part(scratch, &lists[1], index_of[part.low], index_of[part.high], 0U - part.sides);
        }
    }
    return link_up(arena, scratch, lists, COUNT_OF(lists), revision->count);
}

Adjacency adjacency_contract(Arena *arena, Adjacency places, const uint32_t *group_of,
                             uint32_t count, uint32_t group_count) {
    Arena *scratch = arena_child(arena);
    BorderParts parts = renumber_links(scratch, places, group_of, count);
    return link_up(arena, scratch, &parts, 1, group_count);
}

Adjacency adjacency_within(Arena *arena, Adjacency places, const uint32_t *label, uint32_t count) {
    Adjacency within = {NEW(arena, uint32_t, (size_t)count + 1),
                        NEW_RAW(arena, Link, places.first[count])};
    uint32_t kept = 0;
    for (uint32_t place = 0; place < count; place++) {
        FOR_LINKS (link, places, place) {
            if (link->to < count && label[link->to] == label[place]) {
                within.links[kept++] = *link;
            }
        }
        within.first[place + 1] = kept;
    }
    return within;
}

uint32_t adjacency_find(Adjacency neighbors, uint32_t from, uint32_t to) {
    uint32_t low = neighbors.first[from];
    for (uint32_t high = neighbors.first[from + 1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (neighbors.links[middle].to < to) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < neighbors.first[from + 1] && neighbors.links[low].to == to ? low : NONE;
}
