#include "ledger/outline_map.h"

#include "ledger/state.h"

// Takes the outlines that were recorded in one frame out of `waiting`, and draws them. They are
// converted as one map, so that they still fit together.
static RunMap draw_frame(Arena *arena, const Ledger *ledger, const Frame *frame, const Frame *to,
                         bool *waiting, uint32_t *covered_by, int threads) {
    uint32_t count = ledger->records.count;
    Slice *texts = NEW(arena, Slice, count);
    for (uint32_t i = 0; i < count; i++) {
        const Outline *outline = &ledger->records.items[i].facts.outline;
        if (waiting[i] && (outline->frame == frame || frame_equal(outline->frame, frame))) {
            texts[i] = outline->text;
            waiting[i] = false;
        }
    }
    RunMap map = outlines_draw_on_threads(arena, frame->canvas, texts, count, covered_by, threads);
    return frame_equal(frame, to) ? map : frame_convert_map(arena, frame, to, &map);
}

static RunMap overlay(Arena *arena, const RunMap *one, const RunMap *other, uint32_t *covered_by) {
    RunMap both = runmap_begin_like(arena, one, one->runs.count);
    for (int32_t y = 0; y < one->bottom; y++, runmap_end_row(&both)) {
        FOR_OVERLAPS(overlap, one, other, y) {
            uint32_t older = MIN(overlap.a->value, overlap.b->value);
            uint32_t younger = MAX(overlap.a->value, overlap.b->value);
            if (younger != NONE) {
                covered_by[older] = younger;
            }
            runmap_add(arena, &both, overlap.x0, overlap.x1, younger == NONE ? older : younger);
        }
    }
    return both;
}

static int64_t *count_pixels(Arena *arena, const Ledger *ledger, const RunMap *owners) {
    int64_t *pixels = NEW(arena, int64_t, ledger->records.count);
    FOR_EACH (run, owners->runs) {
        if (run->value != NONE) {
            pixels[run->value] += run->x1 - run->x0;
        }
    }
    FOR_EACH (record, ledger->records) {
        for (uint32_t above = record->level == LEVEL_LOCATION ? record->parent : NONE;
             above != NONE; above = ledger->records.items[above].parent) {
            pixels[above] += pixels[record->index];
        }
    }
    return pixels;
}

static RunMap draw(Arena *arena, const Ledger *ledger, const Frame *frame, const bool *wanted,
                   uint32_t *covered_by, int threads) {
    bool *waiting = NEW_RAW(arena, bool, ledger->records.count);
    FOR_EACH (record, ledger->records) {
        waiting[record->index] = record_is_live_location(record) &&
                                 record->facts.outline.text.size &&
                                 (!wanted || wanted[record->index]);
    }
    RunMap owners = {0};
    FOR_EACH (record, ledger->records) {
        if (waiting[record->index]) {
            RunMap drawn = draw_frame(arena, ledger, record->facts.outline.frame, frame, waiting,
                                      covered_by, threads);
            owners = owners.runs.count ? overlay(arena, &owners, &drawn, covered_by) : drawn;
        }
    }
    return owners.runs.count ? owners
                             : runmap_of_box(arena, frame->canvas, canvas_box(frame->canvas), NONE);
}

// Where a merge has left two outlines on a pixel, the one that was set by hand has it. But ground
// and water meet so only where the sources have changed, and those decide.
static void settle_held_overlaps(Arena *arena, const Ledger *ledger, OutlineMap *map) {
    uint32_t count = ledger->records.count;
    bool *is_held = NEW_RAW(arena, bool, count);
    bool *is_free = NEW_RAW(arena, bool, count);
    bool overlaps = false;
    FOR_EACH (record, ledger->records) {
        is_held[record->index] = record->facts.held.count;
        is_free[record->index] = !record->facts.held.count;
        uint32_t over = map->covered_by[record->index];
        overlaps |= over != NONE &&
                    (record->facts.held.count || ledger->records.items[over].facts.held.count);
    }
    if (!overlaps) {
        return;
    }
    RunMap held = outlines_of_records(arena, ledger, &ledger->frame, is_held);
    RunMap free = outlines_of_records(arena, ledger, &ledger->frame, is_free);
    map->owners = runmap_begin_like(arena, &free, free.runs.count);
    for (int32_t y = 0; y < free.bottom; y++, runmap_end_row(&map->owners)) {
        FOR_OVERLAPS(at, &held, &free, y) {
            const Record *one = record_or_null(ledger, at.a->value);
            const Record *other = record_or_null(ledger, at.b->value);
            bool holds = one && (!other || kinds_alike(one->facts.kind, other->facts.kind));
            uint32_t owner = holds ? at.a->value : at.b->value;
            if (one && other) {
                map->covered_by[(holds ? other : one)->index] = owner;
            }
            runmap_add(arena, &map->owners, at.x0, at.x1, owner);
        }
    }
}

const OutlineMap *outline_map(Arena *arena, const Ledger *ledger, int threads) {
    OutlineMap *map = NEW(arena, OutlineMap, 1);
    map->covered_by = arena_nones(arena, ledger->records.count);
    map->owners = draw(arena, ledger, &ledger->frame, NULL, map->covered_by, threads);
    settle_held_overlaps(arena, ledger, map);
    map->pixels = count_pixels(arena, ledger, &map->owners);
    return map;
}

RunMap outlines_of_records(Arena *arena, const Ledger *ledger, const Frame *frame,
                           const bool *wanted) {
    return draw(arena, ledger, frame, wanted, arena_nones(arena, ledger->records.count), 1);
}
