#include "ledger/changes.h"

#include "ledger/outline_map.h"
#include "ledger/state.h"

#include <stdlib.h>

const char *const CHANGE_NAMES[CHANGE_TYPE_COUNT] = {
    "new",     "retired",    "dormant",  "woken",     "moved",    "strayed",
    "renamed", "reparented", "reissued", "transient", "reshaped",
};

static void compare(Arena *arena, Changes *changes, Change change) {
    const Record *before = change.before;
    const Record *after = change.after;
    bool was_live = before && record_is_live(before);
    bool is_live = record_is_live(after);
    bool retired = record_is_retired(after);
    FactSet differing = before ? facts_differing(&before->facts, &after->facts) : 0;
    bool moved = is_live && differing & FACT(CENTER);
    const bool happened[CHANGE_TYPE_COUNT] = {
        [CHANGE_NEW] = !before && is_live,
        [CHANGE_RETIRED] = before && !record_is_retired(before) && retired,
        [CHANGE_DORMANT] = (was_live || !before) && !is_live && !retired,
        [CHANGE_WOKEN] = before && !was_live && is_live,
        [CHANGE_MOVED] = moved,
        [CHANGE_STRAYED] = moved && record_has_strayed(after, changes->ledger->frame.canvas),
        [CHANGE_RENAMED] =
            is_live && before &&
            !string_equal(facts_any_name(&before->facts), facts_any_name(&after->facts)),
        [CHANGE_REPARENTED] = is_live && differing & FACT(PARENT),
        [CHANGE_REISSUED] = (differing & (FACT(ID) | FACT(COLOR))) != 0,
        [CHANGE_TRANSIENT] = !before && retired,
        [CHANGE_RESHAPED] = change.lost || change.gained,
    };
    Tally *tally = &changes->levels[after->level];
    tally->live += is_live;
    tally->kept += before && is_live;
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        if (happened[type]) {
            tally->counts[type]++;
            PUSH(arena, changes->lists[type], change);
        }
    }
}

static int by_level_and_key(const void *first, const void *second) {
    const Record *a = ((const Change *)first)->after;
    const Record *b = ((const Change *)second)->after;
    return a->level != b->level ? COMPARE(a->level, b->level) : strcmp(a->key, b->key);
}

// `ground` is by record of `after`, or NULL.
static Changes list_changes(Arena *arena, const Ledger *before, const Ledger *after,
                            const GroundChange *ground) {
    Changes changes = {.ledger = after, .knows_shapes = ground != NULL};
    FOR_EACH (record, after->records) {
        const Record *old = record_twin(before, record);
        GroundChange own = ground ? ground[record->index] : (GroundChange){0};
        compare(arena, &changes, (Change){old, record, own.shares, own.lost, own.gained});
    }
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        if (changes.lists[type].count) {
            qsort(changes.lists[type].items, changes.lists[type].count, sizeof(Change),
                  by_level_and_key);
        }
    }
    return changes;
}

// Of the locations that both have with different outlines. False if there are none.
static bool draw_changed_outlines(Arena *arena, const Ledger *before, const Ledger *after,
                                  MapPair *maps) {
    bool *was = NEW(arena, bool, before->records.count);
    bool *now = NEW(arena, bool, after->records.count);
    bool any = false;
    FOR_EACH (old, before->records) {
        const Record *record = record_is_live_location(old) ? record_twin(after, old) : NULL;
        if (record && !outline_equal(old->facts.outline, record->facts.outline)) {
            any = was[old->index] = now[record->index] = true;
        }
    }
    if (any) {
        // Only whole maps show where one canvas reaches past the other.
        bool reframed = !frame_equal(&before->last_frame, &after->last_frame);
        *maps = (MapPair){outlines_of_records(arena, before, &after->frame, reframed ? NULL : was),
                          outlines_of_records(arena, after, &after->frame, reframed ? NULL : now),
                          reframed};
    }
    return any;
}

Changes changes_between(Arena *arena, const Ledger *before, const Ledger *after) {
    if (!after->has_outlines) {
        return list_changes(arena, before, after, NULL);
    }
    if (before == after) {
        Changes changes = list_changes(arena, before, after, NULL);
        changes.knows_shapes = true;
        return changes;
    }
    Arena *scratch = arena_child(arena);
    MapPair maps;
    GroundChange *ground =
        before->has_outlines && draw_changed_outlines(scratch, before, after, &maps)
            ? overlay_maps(scratch, before, after, &maps)
            : NEW(scratch, GroundChange, after->records.count);
    FOR_EACH (record, after->records) {
        ground[record->index].shares =
            record_is_retired(record) ? record->facts.to : record->facts.from;
    }
    Changes changes = list_changes(arena, before, after, ground);
    arena_destroy(scratch);
    return changes;
}

Changes changes_between_maps(Arena *arena, const Ledger *before, const Ledger *after,
                             const MapPair *maps) {
    return list_changes(arena, before, after,
                        maps ? overlay_maps(arena, before, after, maps) : NULL);
}
