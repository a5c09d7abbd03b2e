#include "model/adjacency.h"

#include "os/parallel.h"

// Each place's links to higher ones, as a list that keeps the latest in front: a border runs on
// from row to row, so the search is short.
typedef struct {
    Link link;
    uint32_t next;
} LinkNode;

typedef struct {
    Arena *arena;
    const Run *runs;
    uint32_t first_run; // of a band
    uint32_t *first;
    VEC(LinkNode) entries;
} Borders;

static inline void add_border(Borders *borders, uint32_t a, uint32_t b, uint32_t sides) {
    if (a == b) {
        return;
    }
    uint32_t *first = &borders->first[MIN(a, b)];
    uint32_t to = MAX(a, b);
    for (uint32_t *slot = first; *slot != NONE; slot = &borders->entries.items[*slot].next) {
        uint32_t index = *slot;
        LinkNode *entry = &borders->entries.items[index];
        if (entry->link.to == to) {
            entry->link.sides += sides;
            *slot = entry->next;
            entry->next = *first;
            *first = index;
            return;
        }
    }
    PUSH(borders->arena, borders->entries, (LinkNode){{to, sides}, *first});
    *first = borders->entries.count - 1;
}

static Adjacency finish(Arena *arena, const Borders *borders, uint32_t count) {
    const LinkNode *entries = borders->entries.items;
    Adjacency adjacency = {NEW(arena, uint32_t, (size_t)count + 1),
                           NEW_RAW(arena, Link, 2 * (size_t)borders->entries.count)};
    for (uint32_t place = 0; place < count; place++) {
        for (uint32_t i = borders->first[place]; i != NONE; i = entries[i].next) {
            adjacency.first[place + 1]++;
            adjacency.first[entries[i].link.to + 1]++;
        }
    }
    for (uint32_t place = 0; place < count; place++) {
        adjacency.first[place + 1] += adjacency.first[place];
    }
    // Writing each link from its far end, in the order of those ends, leaves every list sorted.
    uint32_t *end = arena_copy(borders->arena, adjacency.first, count, sizeof *end);
    for (uint32_t place = 0; place < count; place++) {
        for (uint32_t i = borders->first[place]; i != NONE; i = entries[i].next) {
            adjacency.links[end[entries[i].link.to]++] = (Link){place, entries[i].link.sides};
        }
    }
    for (uint32_t place = 0; place < count; place++) {
        for (uint32_t i = adjacency.first[place]; i < end[place]; i++) {
            Link down = adjacency.links[i];
            adjacency.links[end[down.to]++] = (Link){place, down.sides};
        }
    }
    arena_destroy(borders->arena);
    return adjacency;
}

static Borders start(Arena *arena, uint32_t count) {
    Arena *scratch = arena_child(arena);
    return (Borders){.arena = scratch,
                     .first = arena_nones(scratch, count),
                     .entries = {NEW_RAW(scratch, LinkNode, 4 * (size_t)count), 0, 4 * count}};
}

static inline void add_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    Borders *borders = context;
    add_border(borders, borders->runs[a].value, borders->runs[b].value, (uint32_t)sides);
}

Adjacency adjacency_of_map(Arena *arena, const RunMap *map, uint32_t count) {
    Borders borders = start(arena, count);
    borders.runs = map->runs.items;
    runmap_touches(map, add_touch, &borders);
    return finish(arena, &borders, count);
}

typedef struct {
    const RunMap *map;
    uint32_t count;
    int32_t rows; // in each band
    Borders *bands;
} Banding;

// A band starts with the last row of the one before, whose own sides are not counted twice.
static inline void add_touch_in_band(void *context, uint32_t a, uint32_t b, int32_t sides) {
    Borders *borders = context;
    if (b >= borders->first_run) {
        add_touch(borders, a, b, sides);
    }
}

static RunMap rows_between(const RunMap *map, int32_t top, int32_t bottom) {
    RunMap band = *map;
    band.top = MAX(top, map->top);
    band.bottom = MIN(bottom, map->bottom);
    band.row_start += band.top - map->top;
    return band;
}

static void walk_band(void *context, Task task) {
    const Banding *banding = context;
    const RunMap *map = banding->map;
    int32_t top = MIN(map->top + (int32_t)task.index * banding->rows, map->bottom);
    RunMap band = rows_between(map, top - 1, top + banding->rows);
    Borders borders = start(task.keep, banding->count);
    borders.runs = map->runs.items;
    borders.first_run = runmap_row(map, top);
    runmap_touches(&band, add_touch_in_band, &borders);
    banding->bands[task.index] = borders;
}

Adjacency adjacency_on_threads(Arena *arena, const RunMap *map, uint32_t count, int threads) {
    enum { MOST_BANDS = 8 };
    Borders all = start(arena, count);
    int32_t bands = MIN(threads, MOST_BANDS);
    Banding banding = {map, count, (map->bottom - map->top + bands - 1) / bands,
                       NEW(all.arena, Borders, MOST_BANDS)};
    parallel_for(all.arena, threads, (uint32_t)bands, walk_band, &banding);
    for (const Borders *band = banding.bands; band < banding.bands + bands; band++) {
        for (uint32_t place = 0; place < count; place++) {
            for (uint32_t i = band->first[place]; i != NONE; i = band->entries.items[i].next) {
                add_border(&all, place, band->entries.items[i].link.to,
                           band->entries.items[i].link.sides);
            }
        }
    }
    return finish(arena, &all, count);
}

typedef struct {
    Borders borders;
    const uint32_t *index_of;
} OldBorders;

// A link that has no side left leaves its list, at whose front add_border() has put it.
static inline void take_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    OldBorders *old = context;
    Borders *borders = &old->borders;
    a = old->index_of[borders->runs[a].value];
    b = old->index_of[borders->runs[b].value];
    if (a != b && MAX(a, b) != NONE) {
        add_border(borders, a, b, 0U - (uint32_t)sides);
        const LinkNode *front = &borders->entries.items[borders->first[MIN(a, b)]];
        borders->first[MIN(a, b)] = front->link.sides ? borders->first[MIN(a, b)] : front->next;
    }
}

// With the row above and the one below each stretch of changed rows.
static inline void touch_changed_rows(const RunMap *map, const bool *is_changed,
                                      void (*visit)(void *, uint32_t, uint32_t, int32_t),
                                      void *context) {
    for (int32_t top = 0, bottom; top < map->bottom; top = bottom + 1) {
        for (bottom = top; bottom < map->bottom && is_changed[bottom];) {
            bottom++;
        }
        if (bottom > top) {
            RunMap band = rows_between(map, top - 1, bottom + 1);
            runmap_touches(&band, visit, context);
        }
    }
}

static void add_links(Borders *borders, Adjacency places, const uint32_t *index_of,
                      uint32_t count) {
    for (uint32_t place = 0; place < count; place++) {
        FOR_LINKS (link, places, place) {
            if (link->to > place && MAX(index_of[place], index_of[link->to]) != NONE) {
                add_border(borders, index_of[place], index_of[link->to], link->sides);
            }
        }
    }
}

Adjacency adjacency_revise(Arena *arena, Adjacency known, const MapRevision *revision) {
    OldBorders old = {start(arena, revision->count), revision->index_of};
    add_links(&old.borders, known, revision->index_of, revision->old_count);
    old.borders.runs = revision->after->runs.items;
    touch_changed_rows(revision->after, revision->is_changed, add_touch, &old.borders);
    old.borders.runs = revision->before->runs.items;
    touch_changed_rows(revision->before, revision->is_changed, take_touch, &old);
    return finish(arena, &old.borders, revision->count);
}

Adjacency adjacency_contract(Arena *arena, Adjacency places, const uint32_t *group_of,
                             uint32_t count, uint32_t group_count) {
    Borders borders = start(arena, group_count);
    add_links(&borders, places, group_of, count);
    return finish(arena, &borders, group_count);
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
