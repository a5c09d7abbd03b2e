#include "compile/locations/held_facts.h"

#include "base/sort.h"
#include "compile/cells/barriers.h"
#include "compile/held/source_words.h"

// The pixels of one location that the sources paint alike.
typedef struct {
    uint32_t location;
    const char *source;
    int64_t pixels;
} Holding;

typedef VEC(Holding) Holdings;

static RunMap pick_by_hand(Arena *arena, const RunMap *owners, const Place *places,
                           uint32_t count) {
    bool *is_wanted = NEW_RAW(arena, bool, count);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        any |= is_wanted[i] = places[i].by_hand;
    }
    return any ? runmap_pick(arena, owners, is_wanted, count) : (RunMap){0};
}

static void measure(Arena *arena, const CompileInput *input, const Pieces *pieces,
                    const RunMap *picked, Place *places, uint32_t count) {
    const uint32_t *barriers = barriers_hash(arena, &pieces->style->barriers, picked, count);
    const Weights weights = weights_of_density(arena, input->surface->density, picked->canvas);
    for (uint32_t i = 0; i < count; i++) {
        Facts *facts = &places[i].facts;
        if (places[i].by_hand) {
            facts->size = facts->mass = 0;
            facts->weight =
                facts->kind == KIND_LAND ? density_at(&weights.density, facts->center) : 0;
            facts->barriers = kind_is_ground(facts->kind) ? barriers[i] : 0;
            facts->held = (HeldParts){0};
        }
    }
    FOR_ALL_RUNS (run, y, picked) {
        Facts *facts = &places[run->value].facts;
        facts->size += run->x1 - run->x0;
        facts->mass += facts->kind == KIND_LAND ? run_mass(&weights, *run, y) : 0;
    }
}

// A map of indexes of `holdings`.
static RunMap cut_by_sources(Arena *arena, const CompileInput *input, const Pieces *pieces,
                             const RunMap *picked, Holdings *holdings) {
    const char **sources = NEW(arena, const char *, pieces->count);
    uint32_t *first_alike = NEW_RAW(arena, uint32_t, pieces->count);
    Table by_source = {.arena = arena};
    Table indexes = {.arena = arena};
    RunMap map = runmap_begin_like(arena, picked, picked->runs.count);
    for (int32_t y = 0; y < picked->bottom; y++, runmap_end_row(&map)) {
        FOR_OVERLAPS(at, picked, &pieces->map, y) {
            uint32_t piece = at.b->value;
            if (!sources[piece]) {
                sources[piece] = source_of_ground(arena, input, &pieces->items[piece]);
                first_alike[piece] = table_add(&by_source, slice_of(sources[piece]), piece);
            }
            uint64_t pair = (uint64_t)at.a->value << 32 | first_alike[piece];
            uint32_t index = table_add_number(&indexes, pair, holdings->count);
            if (index >= holdings->count) {
                PUSH(arena, *holdings, (Holding){at.a->value, sources[piece], 0});
            }
            holdings->items[index].pixels += at.x1 - at.x0;
            runmap_add(arena, &map, at.x0, at.x1, index);
        }
    }
    return map;
}

void held_facts_add(Arena *arena, const CompileInput *input, const Pieces *pieces,
                    const RunMap *owners, Place *places, uint32_t count) {
    RunMap picked = pick_by_hand(arena, owners, places, count);
    if (!picked.runs.count) {
        return;
    }
    measure(arena, input, pieces, &picked, places, count);
    Holdings holdings = {0};
    RunMap map = cut_by_sources(arena, input, pieces, &picked, &holdings);
    bool *all = NEW_RAW(arena, bool, holdings.count);
    uint64_t *smallness = NEW_RAW(arena, uint64_t, holdings.count);
    for (uint32_t i = 0; i < holdings.count; i++) {
        all[i] = true;
        smallness[i] = ~(uint64_t)holdings.items[i].pixels;
    }
    const Slice *outlines = outlines_trace(arena, &map, holdings.count, all);
    const uint32_t *order = sort_by_key(arena, smallness, holdings.count);
    VEC(HeldPart) *lists = arena_alloc(arena, count, sizeof *lists);
    for (uint32_t i = 0; i < holdings.count; i++) {
        Holding holding = holdings.items[order[i]];
        PUSH(arena, lists[holding.location], (HeldPart){holding.source, outlines[order[i]]});
        places[holding.location].facts.held =
            (HeldParts){lists[holding.location].items, lists[holding.location].count};
    }
}
