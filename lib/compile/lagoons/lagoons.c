#include "compile/lagoons/lagoons.h"

#include <string.h>

// What the ledger has in one sealed sea.
typedef struct {
    int64_t pixels, owned[KIND_COUNT];
    bool has_center[KIND_COUNT];
    bool has_large_sea; // as sea, it would not be all slivers
    uint32_t any_sea;
} SealedPast;

// An edit may have given it another kind, which holds only while the sources stay as they were.
static Kind kind_in_sources(const Record *location) {
    const Facts *facts = &location->facts;
    if (!facts->held.count || kind_is_ground(facts->kind)) {
        return facts->kind;
    }
    const char *lake = KIND_NAMES[KIND_LAKE];
    return strncmp(facts->held.items[0].source, lake, strlen(lake)) == 0 ? KIND_LAKE : KIND_SEA;
}

static void tally_ledger(Arena *arena, const CompileInput *input, SealedPast *pasts) {
    const RunMap *bodies = &input->surface->sealed.bodies;
    FOR_RECORDS (record, input->ledger) {
        uint32_t body =
            record_is_live_location(record) ? runmap_at(bodies, record->facts.center) : NONE;
        if (body != NONE) {
            pasts[body].has_center[kind_in_sources(record)] = true;
        }
    }
    ValuePairs pairs =
        input->former ? runmap_pairs(arena, bodies, &input->former->owners, NULL) : (ValuePairs){0};
    FOR_EACH (pair, pairs) {
        pasts[pair->a].pixels += pair->pixels;
        if (pair->b != NONE) {
            Kind kind = kind_in_sources(ledger_record(input->ledger, pair->b));
            pasts[pair->a].owned[kind] += pair->pixels;
        }
    }
}

static void measure_seas(Arena *arena, const CompileInput *input, SealedPast *pasts) {
    const SealedSeas *sealed = &input->surface->sealed;
    const uint32_t *parts = runmap_parts(arena, &sealed->seas);
    int64_t *sizes = NEW(arena, int64_t, sealed->seas.runs.count);
    for (int32_t y = 0; y < sealed->seas.bottom; y++) {
        FOR_OVERLAPS(at, &sealed->seas, &sealed->bodies, y) {
            int64_t *size = &sizes[parts[at.a - sealed->seas.runs.items]];
            *size += at.x1 - at.x0;
            pasts[at.b->value].has_large_sea |= *size >= input->map->min_pixels;
            pasts[at.b->value].any_sea = at.a->value;
        }
    }
}

// Where a sea and a lake have become one, it is sea: a lake's keys can follow it there.
static Kind past_kind(const SealedPast *past) {
    if (past->has_center[KIND_SEA] || 2 * past->owned[KIND_SEA] > past->pixels) {
        return KIND_SEA;
    }
    bool was_lake = past->has_center[KIND_LAKE] || 2 * past->owned[KIND_LAKE] > past->pixels;
    return was_lake ? KIND_LAKE : KIND_COUNT;
}

const CompileInput *lagoons_keep(Arena *arena, const CompileInput *input) {
    const SealedSeas *sealed = &input->surface->sealed;
    if (!sealed->lakes.count || !ledger_record_count(input->ledger)) {
        return input;
    }
    SealedPast *pasts = NEW(arena, SealedPast, sealed->lakes.count);
    tally_ledger(arena, input, pasts);
    measure_seas(arena, input, pasts);
    RunMap stamp = runmap_begin_like(arena, &sealed->seas, sealed->seas.runs.count);
    for (int32_t y = 0; y < sealed->seas.bottom; y++, runmap_end_row(&stamp)) {
        FOR_OVERLAPS(at, &sealed->seas, &sealed->bodies, y) {
            const SealedPast *past = &pasts[at.b->value];
            Kind kind = past_kind(past);
            if (kind == paint_kind(runmap_at(&input->surface->paint, (Point){at.x0, y}))) {
                continue;
            }
            if (kind == KIND_LAKE) {
                runmap_add(arena, &stamp, at.x0, at.x1, sealed->lakes.items[at.b->value]);
            } else if (kind == KIND_SEA) {
                runmap_add(arena, &stamp, at.x0, at.x1,
                           past->has_large_sea ? at.a->value : past->any_sea);
            }
        }
    }
    if (!stamp.runs.count) {
        return input;
    }
    Surface *surface = arena_copy(arena, input->surface, 1, sizeof *surface);
    surface->paint = runmap_stamp(arena, &surface->paint, &stamp);
    CompileInput *kept = arena_copy(arena, input, 1, sizeof *input);
    kept->surface = surface;
    return kept;
}

Kind lagoon_kind(const CompileInput *input, const Record *location) {
    const Surface *surface = input->surface;
    if (location->facts.kind != KIND_LAKE || !surface->sealed.were_sought) {
        return location->facts.kind;
    }
    const Record *area = record_ancestor(input->ledger, location, LEVEL_AREA);
    uint32_t paint = runmap_at(&surface->paint, location->facts.center);
    bool is_opened =
        area && area->facts.match != MATCH_STEM && paint != NONE && paint_kind(paint) == KIND_SEA;
    return is_opened ? KIND_SEA : KIND_LAKE;
}
