#include "compile/held/held_ground.h"

#include "base/shapes.h"
#include "compile/held/source_words.h"

// What has become of one location's outline.
typedef struct {
    int64_t held, held_alike; // the latter without the slivers of water in ground, or the reverse
    int64_t changed, rival;   // the latter could carry the key on by itself
} HeldTally;

typedef struct {
    Arena *arena;
    const CompileInput *input;
    const Pieces *pieces;
    HeldGround held;
    bool has_held;              // the ledger has some, whether or not it still holds
    VEC(const Record *) owners; // by part
    const char **main_sources;  // by record: that of its largest part
    Strings sources;            // by part
    const char **of_piece;      // each found when it is first needed
    HeldTally *tallies;         // by record
} HeldSearch;

// The parts within their own outlines. After a merge, those may have lost ground to others.
static RunMap within_outlines(const HeldSearch *search, const RunMap *parts) {
    RunMap drawn = runmap_begin_like(search->arena, parts, 0);
    RunMap within = runmap_begin_like(search->arena, parts, 0);
    for (int32_t y = 0; y < parts->bottom; y++, runmap_end_row(&within)) {
        FOR_RUNS (run, parts, y) {
            if (run->value != NONE) {
                runmap_add(search->arena, &drawn, run->x0, run->x1, run->value);
            }
        }
        runmap_end_row(&drawn);
        FOR_OVERLAPS(at, &drawn, &search->input->former->owners, y) {
            if (search->owners.items[at.a->value]->index == at.b->value) {
                runmap_add(search->arena, &within, at.x0, at.x1, at.a->value);
            }
        }
    }
    return within;
}

// The parts as the ledger has them, on this canvas.
static RunMap draw_parts(HeldSearch *search, const Overrides *overrides) {
    Arena *arena = search->arena;
    const CompileInput *input = search->input;
    const Frame *frame = ledger_frame(input->ledger);
    VEC(Slice) outlines = {0};
    FOR_RECORDS (record, input->ledger) {
        const Facts *facts = &record->facts;
        if (!facts->held.count || !record_is_live(record) || input_redraws(input, record) ||
            overrides->joined_to[record->index]) {
            continue;
        }
        search->held.holds[record->index] = search->has_held = true;
        HeldParts parts = held_convert(arena, facts->held, facts->outline.frame, frame);
        search->main_sources[record->index] = facts->held.items[0].source;
        FOR_EACH (part, parts) {
            PUSH(arena, outlines, part->outline);
            PUSH(arena, search->sources, part->source);
            PUSH(arena, search->owners, record);
        }
    }
    if (!outlines.count) {
        return (RunMap){0};
    }
    uint32_t *covered_by = arena_nones(arena, outlines.count);
    RunMap all = outlines_draw(arena, frame->canvas, outlines.items, outlines.count, covered_by);
    // After a merge, a part may lie under another's that has lost that ground.
    for (uint32_t i = 0; i < outlines.count; i++) {
        if (covered_by[i] != NONE) {
            RunMap one =
                outlines_draw(arena, frame->canvas, &outlines.items[i], 1, &(uint32_t){NONE});
            FOR_EACH (run, one.runs) {
                run->value = run->value == NONE ? NONE : i;
            }
            one = within_outlines(search, &one);
            all = runmap_stamp(arena, &all, &one);
        }
    }
    return within_outlines(search, &all);
}

// The sources may also have come to agree with the edit.
static bool is_unchanged(const HeldSearch *search, uint32_t part, const Piece *piece) {
    const char **source = &search->of_piece[piece->index];
    *source = *source ? *source : source_of_ground(search->arena, search->input, piece);
    return string_equal(*source, search->sources.items[part]) ||
           string_equal(*source, search->main_sources[search->owners.items[part]->index]);
}

static void tally_parts(const HeldSearch *search, const RunMap *parts) {
    ValuePairs pairs = runmap_pairs(search->arena, parts, &search->pieces->map, NULL);
    FOR_EACH (pair, pairs) {
        const Record *record = search->owners.items[pair->a];
        const Piece *piece = &search->pieces->items[pair->b];
        HeldTally *tally = &search->tallies[record->index];
        bool is_alike = kinds_alike(piece->kind, record->facts.kind);
        if (is_unchanged(search, pair->a, piece)) {
            tally->held += pair->pixels;
            tally->held_alike += is_alike ? pair->pixels : 0;
        } else {
            bool could_carry = piece->painted ? is_alike : piece->kind == record->facts.kind;
            tally->changed += pair->pixels;
            tally->rival += could_carry ? pair->pixels : 0;
        }
    }
}

// A pin takes its key along wherever it is moved. It may lie a little off the coast.
static void follow_pins(const HeldSearch *search) {
    const CompileInput *input = search->input;
    FOR_EACH (entry, input->surface->gazetteer) {
        const Record *record = input_place(input, LEVEL_LOCATION, entry->key);
        if (record && record->facts.match == MATCH_NAME &&
            input_former_at(input, entry->point) != record &&
            canvas_distance2(search->pieces->map.canvas, entry->point, record->facts.center) >
                SNAP_PIXELS * SNAP_PIXELS) {
            search->tallies[record->index] = (HeldTally){0};
        }
    }
}

static void let_go_of_changed(const HeldSearch *search, const uint32_t *covered_by,
                              Diagnostics *diags) {
    const CompileInput *input = search->input;
    Diagnostics found = {.arena = search->arena};
    FOR_RECORDS (record, input->ledger) {
        const HeldTally *tally = &search->tallies[record->index];
        int64_t left = tally->changed ? tally->held_alike : tally->held;
        bool is_speck = left < input->map->min_pixels && 2 * left < record->facts.size;
        if (!search->held.holds[record->index]) {
            continue;
        }
        search->held.holds[record->index] = left && !is_speck && tally->rival <= left;
        const Record *other = record_or_null(input->ledger, covered_by[record->index]);
        if (other && other->facts.held.count) {
            diag_warning(
                &found, DIAG_STALE_EDIT, (Where){0},
                "the edits of two branches overlap, so %s has some of the ground of %s at %d,%d",
                other->key, record->key, record->facts.center.x, record->facts.center.y);
            diag_at(&found, record->facts.center);
            diag_hint(&found, "look at their border, and move it again if it is wrong");
        } else if (!search->held.holds[record->index]) {
            diag_warning(&found, DIAG_STALE_EDIT, (Where){0},
                         "the sources have changed under %s at %d,%d, so the ground and the kind "
                         "that it was given by hand no longer hold",
                         record->key, record->facts.center.x, record->facts.center.y);
            diag_at(&found, record->facts.center);
            diag_hint(&found, "look at it, and edit it again if that is still wanted");
        }
    }
    diag_append_capped(&found, input->map->edits, "edits that no longer hold", diags);
}

static RunMap keep_unchanged(const HeldSearch *search, const RunMap *parts) {
    RunMap map = runmap_begin_like(search->arena, parts, parts->runs.count);
    for (int32_t y = 0; y < parts->bottom; y++, runmap_end_row(&map)) {
        FOR_OVERLAPS(at, parts, &search->pieces->map, y) {
            const Record *record = search->owners.items[at.a->value];
            const Piece *piece = &search->pieces->items[at.b->value];
            // A pond may have lost the ground around it.
            bool may_be_adrift = search->tallies[record->index].changed &&
                                 !kinds_alike(piece->kind, record->facts.kind);
            if (search->held.holds[record->index] && !may_be_adrift &&
                is_unchanged(search, at.a->value, piece)) {
                runmap_add(search->arena, &map, at.x0, at.x1, record->index);
            }
        }
    }
    return map;
}

// Where the sources have cut a location, the largest part stays held. Its islands were apart
// before.
static RunMap without_cut_off(const HeldSearch *search, const RunMap *parts,
                              const RunMap *unchanged) {
    Arena *arena = search->arena;
    RunMap owned = runmap_copy(arena, parts);
    FOR_EACH (run, owned.runs) {
        run->value = search->owners.items[run->value]->index;
    }
    MapParts before = map_parts(arena, &owned);
    MapParts now = map_parts(arena, unchanged);
    const bool *is_cut_off = map_parts_cut_off(arena, &before, &now);
    RunMap map = runmap_begin_like(arena, unchanged, unchanged->runs.count);
    for (int32_t y = 0; y < unchanged->bottom; y++, runmap_end_row(&map)) {
        FOR_OVERLAPS(at, &now.map, &search->pieces->map, y) {
            uint32_t record = now.values.items[at.a->value];
            // A painted location may have any number of parts.
            if (!is_cut_off[at.a->value] || search->pieces->items[at.b->value].painted) {
                runmap_add(arena, &map, at.x0, at.x1, record);
                search->held.in_piece[at.b->value] = true;
            }
        }
    }
    return map;
}

HeldGround held_ground_find(Arena *arena, const CompileInput *input, const Pieces *pieces,
                            const Overrides *overrides, Diagnostics *diags) {
    uint32_t records = ledger_record_count(input->ledger);
    HeldSearch search = {arena, input, pieces,
                         .held = {runmap_begin(arena, pieces->map.canvas, 0, 0, 0),
                                  .holds = NEW(arena, bool, records),
                                  .in_piece = NEW(arena, bool, pieces->count)}};
    search.main_sources = NEW(arena, const char *, records);
    RunMap parts = input->former ? draw_parts(&search, overrides) : (RunMap){0};
    if (!search.has_held) {
        return search.held;
    }
    search.tallies = NEW(arena, HeldTally, records);
    if (parts.runs.count) {
        search.of_piece = NEW(arena, const char *, pieces->count);
        tally_parts(&search, &parts);
        follow_pins(&search);
    }
    let_go_of_changed(&search, input->former->covered_by, diags);
    if (parts.runs.count) {
        RunMap unchanged = keep_unchanged(&search, &parts);
        search.held.map = without_cut_off(&search, &parts, &unchanged);
    }
    return search.held;
}
