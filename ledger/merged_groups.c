#include "ledger/merged_groups.h"

typedef struct {
    const Ledger *ledger;
    bool *is_common;      // by revision
    bool *merged;         // by record
    uint32_t *changed_in; // by record: the last revision that did so, or NONE
} GroupSearch;

// Those that every build has behind it which the last revision reaches through merges alone.
static bool *find_common(Arena *arena, const History *history) {
    uint32_t count = history->revisions.count;
    bool *reached = NEW(arena, bool, count);
    bool *is_common = memset(NEW_RAW(arena, bool, count), true, count);
    Arena *scratch = arena_child(arena);
    reached[history->heads.items[0]] = true;
    for (uint32_t i = count; i-- > 0;) {
        const Revision *revision = &history->revisions.items[i];
        if (reached[i] && revision->parent_count > 1) {
            reached[revision->parents[0]] = reached[revision->parents[1]] = true;
        } else if (reached[i]) {
            const bool *behind = history_ancestors(scratch, history, &i, 1);
            for (uint32_t j = 0; j < count; j++) {
                is_common[j] &= behind[j];
            }
            arena_reset(scratch);
        }
    }
    arena_destroy(scratch);
    return is_common;
}

static void note_parents(void *context, const Effect *effect) {
    const GroupSearch *search = context;
    const Record *const states[] = {effect->before, effect->after};
    for (size_t i = 0; !search->is_common[effect->revision] && i < COUNT_OF(states); i++) {
        const Record *parent =
            states[i] ? record_find(search->ledger, states[i]->level + 1, states[i]->facts.parent)
                      : NULL;
        if (parent) {
            uint32_t *last = &search->changed_in[parent->index];
            search->merged[parent->index] |= *last != NONE && *last != effect->revision;
            *last = effect->revision;
        }
    }
}

const bool *ledger_merged_groups(Arena *arena, const Ledger *ledger) {
    const History *history = ledger_history(ledger);
    if (!history->heads.count ||
        history->revisions.items[history->heads.items[0]].parent_count < MAX_PARENTS) {
        return NULL;
    }
    GroupSearch search = {ledger, .merged = NEW(arena, bool, ledger_record_count(ledger))};
    Arena *scratch = arena_child(arena);
    search.is_common = find_common(scratch, history);
    search.changed_in = arena_nones(scratch, ledger_record_count(ledger));
    ledger_observe(scratch, ledger, note_parents, &search);
    arena_destroy(scratch);
    return search.merged;
}
