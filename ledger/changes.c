#include "ledger/changes.h"

#include "ledger/state.h"

#include <stdlib.h>

const char *const CHANGE_NAMES[CHANGE_TYPE_COUNT] = {
    "new",     "retired", "dormant",    "woken",    "moved",
    "strayed", "renamed", "reparented", "reissued", "transient",
};

static void compare(Arena *arena, Changes *changes, const Record *before, const Record *after) {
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
        [CHANGE_RENAMED] = is_live && differing & FACT(NAME),
        [CHANGE_REPARENTED] = is_live && differing & FACT(PARENT),
        [CHANGE_REISSUED] = (differing & (FACT(ID) | FACT(COLOR))) != 0,
        [CHANGE_TRANSIENT] = !before && retired,
    };
    Tally *tally = &changes->levels[after->level];
    tally->live += is_live;
    tally->kept += before && is_live;
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        if (happened[type]) {
            tally->counts[type]++;
            PUSH(arena, changes->lists[type], (Change){before, after});
        }
    }
}

static int by_level_and_key(const void *first, const void *second) {
    const Record *a = ((const Change *)first)->after;
    const Record *b = ((const Change *)second)->after;
    return a->level != b->level ? COMPARE(a->level, b->level) : strcmp(a->key, b->key);
}

Changes changes_between(Arena *arena, const Ledger *before, const Ledger *after) {
    Changes changes = {.ledger = after};
    for (uint32_t i = 0; i < after->records.count; i++) {
        const Record *record = &after->records.items[i];
        uint32_t old = before == after ? i : ledger_find(before, record->level, record->key);
        compare(arena, &changes, old == NONE ? NULL : &before->records.items[old], record);
    }
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        if (changes.lists[type].count) {
            qsort(changes.lists[type].items, changes.lists[type].count, sizeof(Change),
                  by_level_and_key);
        }
    }
    return changes;
}
