// The part of diff.h that compares the maps which two ledgers' outlines make.
#include "project/history/diff.h"

#include "ledger/outline_map.h"
#include "model/adjacency.h"
#include "os/parallel.h"

typedef struct {
    const Ledger *ledger;
    RunMap owners; // of records, on the ledger's own canvas
    StoredMap map; // only the keys, ids, colors and neighbors of the locations that have outlines
} DrawnLedger;

static Atlas atlas_of_outlines(Arena *arena, const Ledger *ledger, const RunMap *owners) {
    Indexes live = ledger_by_key(arena, ledger, LEVEL_LOCATION, true);
    uint32_t *location_of = NEW(arena, uint32_t, ledger_record_count(ledger));
    VEC(AtlasPlace) locations = {0};
    FOR_VALUES (index, live) {
        const Record *record = ledger_record(ledger, index);
        if (record->facts.outline.text.size) {
            location_of[index] = locations.count;
            PUSH(arena, locations,
                 (AtlasPlace){record->key, .id = record->facts.id, .color = record->facts.color});
        }
    }
    uint32_t count = locations.count;
    Atlas atlas = {.places = {locations.items}, .counts = {count}};
    // The gaps that a merge left stand in as one more location, which is then left out.
    Arena *scratch = arena_child(arena);
    RunMap drawn = runmap_copy(scratch, owners);
    FOR_EACH (run, drawn.runs) {
        run->value = run->value == NONE ? count : location_of[run->value];
    }
    atlas.neighbors = adjacency_within(arena, adjacency_of_map(scratch, &drawn, count + 1),
                                       NEW(scratch, uint32_t, count), count);
    arena_destroy(scratch);
    return atlas;
}

static void draw_ledger(void *context, Task task) {
    DrawnLedger *side = (DrawnLedger *)context + task.index;
    side->owners =
        outlines_of_records(task.keep, side->ledger, ledger_last_frame(side->ledger), NULL);
    side->map.atlas = atlas_of_outlines(task.keep, side->ledger, &side->owners);
}

// An upgrade records the map of the revision before it, so it can stand in for that one.
static const Ledger *as_upgraded(Arena *arena, const Ledger *older, const Ledger *newer,
                                 uint32_t last) {
    const History *history = ledger_history(newer);
    for (uint32_t i = last + 1; i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[i];
        if (revision->parent_count == 1 && revision->parents[0] == last) {
            Diagnostics ignored = {.arena = arena};
            const Ledger *next = ledger_replay(
                arena, history, (Replay){&i, 1, .frame = ledger_frame(newer)}, &ignored);
            if (next && ledger_has_outlines(next)) {
                return next;
            }
        }
    }
    return older;
}

// `older` holds the revisions that both have.
static const Ledger *with_outlines(Arena *arena, const Ledger *older, const Ledger *newer) {
    Indexes shared = history_shared(arena, ledger_history(newer), ledger_history(older));
    return ledger_has_outlines(older) || !ledger_has_outlines(newer) || !shared.count
               ? older
               : as_upgraded(arena, older, newer, shared.items[shared.count - 1]);
}

static void warn_of_no_outlines(const Ledger *newer, const Diff *diff, Diagnostics *diags) {
    bool upgraded = ledger_has_outlines(newer);
    diag_warning(diags, DIAG_SHAPES_UNKNOWN,
                 (Where){.file = upgraded ? diff->older.name : diff->newer.name},
                 "it has no outlines, so shares, reshaped locations and neighbors are not known");
    diag_hint(diags, upgraded ? "compare with a revision from mapc upgrade on, or compare two "
                                "output folders"
                              : "add them with mapc upgrade, or compare two output folders");
}

void diff_outlines(Arena *arena, const Ledger *older, const Ledger *newer, int threads, Diff *diff,
                   Diagnostics *diags) {
    older = with_outlines(arena, older, newer);
    if (!ledger_has_outlines(newer) ||
        (!ledger_has_outlines(older) && ledger_record_count(older))) {
        diff->changes = changes_between_maps(arena, older, newer, NULL);
        warn_of_no_outlines(newer, diff, diags);
        return;
    }
    if (!ledger_record_count(older)) {
        Canvas canvas = ledger_frame(newer)->canvas;
        RunMap nothing = runmap_of_box(arena, canvas, canvas_box(canvas), NONE);
        diff->changes =
            changes_between_maps(arena, older, newer, &(MapPair){nothing, nothing, false});
        diff->connections.known[CONNECTION_NEIGHBORS] = true;
        connections_add_hand_links(arena, older, newer, &diff->connections);
        return;
    }
    DrawnLedger sides[] = {{.ledger = older}, {.ledger = newer}};
    parallel_for(arena, threads, COUNT_OF(sides), draw_ledger, sides);
    MapPair maps = {sides[0].owners, sides[1].owners,
                    !frame_equal(ledger_last_frame(older), ledger_last_frame(newer))};
    if (maps.reframed) {
        maps.before = outlines_of_records(arena, older, ledger_last_frame(newer), NULL);
    }
    diff->changes = changes_between_maps(arena, older, newer, &maps);
    diff->connections = connections_compare(arena, &sides[0].map, &sides[1].map);
    connections_add_hand_links(arena, older, newer, &diff->connections);
}
