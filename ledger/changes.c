#include "ledger/changes.h"

#include "base/sort.h"
#include "ledger/outline_map.h"
#include "ledger/state.h"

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
    const Facts *now = &after->facts;
    const Facts *old = before ? &before->facts : now;
    bool moved = is_live && !point_equal(old->center, now->center);
    const bool happened[CHANGE_TYPE_COUNT] = {
        [CHANGE_NEW] = !before && is_live,
        [CHANGE_RETIRED] = before && !record_is_retired(before) && retired,
        [CHANGE_DORMANT] = (was_live || !before) && !is_live && !retired,
        [CHANGE_WOKEN] = before && !was_live && is_live,
        [CHANGE_MOVED] = moved,
        [CHANGE_STRAYED] = moved && record_has_strayed(after, changes->ledger->frame.canvas),
        [CHANGE_RENAMED] = is_live && !string_equal(facts_any_name(old), facts_any_name(now)),
        [CHANGE_REPARENTED] = is_live && !string_equal(old->parent, now->parent),
        [CHANGE_REISSUED] = old->id != now->id || old->color != now->color,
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

static void sort_by_level_and_key(Arena *arena, Change *changes, uint32_t count) {
    Arena *scratch = arena_child(arena);
    const Change *unsorted = arena_copy(scratch, changes, count, sizeof *changes);
    const char **keys = NEW_RAW(scratch, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = changes[i].after->key;
    }
    const uint32_t *by_key = sort_by_string(scratch, keys, count);
    uint32_t *levels = NEW_RAW(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        levels[i] = changes[by_key[i]].after->level;
    }
    const uint32_t *by_level = sort_into_buckets(scratch, levels, count, LEVEL_COUNT).items;
    for (uint32_t i = 0; i < count; i++) {
        changes[i] = unsorted[by_key[by_level[i]]];
    }
    arena_destroy(scratch);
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
        sort_by_level_and_key(arena, changes.lists[type].items, changes.lists[type].count);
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
