#include "compile/locations/held_facts.h"

#include "compile/cells/barriers.h"
#include "compile/held/source_words.h"

// The pixels that one location has of one piece.
typedef struct {
    uint32_t location;
    const Piece *piece;
} Holding;

typedef VEC(Holding) Holdings;

static RunMap pick_by_hand(Arena *arena, const RunMap *owners, const Place *places,
                           uint32_t count) {
    bool *is_wanted = NEW_RAW(arena, bool, count);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        any |= is_wanted[i] = places[i].by_hand;
    }
    RunMap picked = runmap_begin_like(arena, owners, 0);
    for (int32_t y = 0; any && y < owners->bottom; y++, runmap_end_row(&picked)) {
        FOR_RUNS (run, owners, y) {
            if (is_wanted[run->value]) {
                runmap_add(arena, &picked, run->x0, run->x1, run->value);
            }
        }
    }
    return picked;
}

static void measure(Arena *arena, const CompileInput *input, const Pieces *pieces,
                    const RunMap *picked, Place *places, uint32_t count) {
    const uint32_t *barriers = barriers_hash(arena, &pieces->style->barriers, picked, count);
    const Weights weights = {input->surface->density, 0};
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

// A map of indexes of `parts`, each of which is joined by its sides.
static RunMap cut_by_pieces(Arena *arena, const Pieces *pieces, const RunMap *picked,
                            Holdings *parts) {
    Table indexes = {.arena = arena};
    Holdings holdings = {0};
    RunMap map = runmap_begin_like(arena, picked, picked->runs.count);
    for (int32_t y = 0; y < picked->bottom; y++, runmap_end_row(&map)) {
        FOR_OVERLAPS(at, picked, &pieces->map, y) {
            uint64_t pair = (uint64_t)at.a->value << 32 | at.b->value;
            uint32_t index = table_add_number(&indexes, pair, holdings.count);
            if (index == holdings.count) {
                PUSH(arena, holdings, (Holding){at.a->value, &pieces->items[at.b->value]});
            }
            runmap_add(arena, &map, at.x0, at.x1, index);
        }
    }
    const uint32_t *first_runs = runmap_parts(arena, &map);
    for (uint32_t i = 0; i < map.runs.count; i++) {
        Run *run = &map.runs.items[i];
        if (first_runs[i] == i) {
            PUSH(arena, *parts, holdings.items[run->value]);
        }
        run->value = first_runs[i] == i ? parts->count - 1 : map.runs.items[first_runs[i]].value;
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
    Holdings parts = {0};
    RunMap map = cut_by_pieces(arena, pieces, &picked, &parts);
    bool *all = memset(NEW_RAW(arena, bool, parts.count), true, parts.count);
    const Slice *outlines = outlines_trace(arena, &map, parts.count, all);
    VEC(HeldPart) *lists = arena_alloc(arena, count, sizeof *lists);
    for (uint32_t i = 0; i < parts.count; i++) {
        uint32_t location = parts.items[i].location;
        PUSH(arena, lists[location],
             (HeldPart){source_of_ground(arena, input, parts.items[i].piece), outlines[i]});
        places[location].facts.held = (HeldParts){lists[location].items, lists[location].count};
    }
}
