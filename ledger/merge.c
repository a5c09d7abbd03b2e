#include "ledger/merge.h"

#include "ledger/audit.h"
#include "ledger/join.h"

const char *const SIDE_NAMES[SIDE_COUNT] = {"ours", "theirs"};

const char *const RULING_NAMES[RULING_TYPE_COUNT] = {"reissued",  "shared",  "rekeyed",
                                                     "new_heirs", "doubled", "disputed"};

bool merge_read(Arena *arena, const char *path, Slice text, History *history, Diagnostics *diags) {
    Diagnostics faults = {.arena = arena};
    if (history_read(arena, path, history_regroup(arena, text), history, &faults)) {
        return true;
    }
    const Diagnostic *unmerged = diag_find(&faults, DIAG_UNMERGED_LEDGER);
    if (!unmerged) {
        diag_append(diags, &faults);
        return false;
    }
    // Its usual hint is to run this very merge.
    diag_error(diags, DIAG_DAMAGED_LEDGER, unmerged->where,
               "the ledger is damaged: it holds a conflict, and lines of that were changed or "
               "removed");
    diag_hint(diags, "have git write the conflict again, with `git checkout --merge -- %s`", path);
    return false;
}

// Found before the union, so that a fault is reported in the file and line that hold it.
static bool is_sound(Arena *arena, const History *history, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    bool sound = ledger_replay(scratch, history, (Replay){0}, diags) != NULL;
    arena_destroy(scratch);
    return sound;
}

static bool append(Arena *arena, History *history, const uint32_t *parents, uint32_t count,
                   Slice events, Diagnostics *diags) {
    Slice text = history_append(arena, history, parents, count, events);
    return history_read(arena, history->path, text, history, diags);
}

static bool join_all(Arena *arena, History *history, const MergeTerms *terms, Merged *merged,
                     Diagnostics *diags) {
    // Ours stands first in the file, and then whatever it has been joined with.
    for (uint32_t head = history->heads.count ? history->heads.items[0] : NONE;
         history->heads.count > 1; head = history->revisions.count - 1) {
        JoinRequest request = {{head, history->heads.items[merged->joins == 0]}, terms, NULL};
        Slice events;
        if (!join_heads(arena, history, &request, merged, &events, diags) ||
            !append(arena, history, request.heads, SIDE_COUNT, events, diags)) {
            return false;
        }
        merged->joins++;
    }
    return true;
}

// Changes the one head as only a merge may, by merging it with its own parent. A first revision
// has none, so an empty one comes between. `picked` may be NULL.
static bool amend(Arena *arena, History *history, const History *picked, const MergeTerms *terms,
                  Merged *merged, Diagnostics *diags) {
    uint32_t head = history->heads.items[0];
    Slice events;
    if (!join_heads(arena, history, &(JoinRequest){{head, head}, terms, picked}, merged, &events,
                    diags)) {
        return false;
    }
    if (!events.size) {
        return true;
    }
    if (head == 0 && !append(arena, history, &head, 1, slice_of(""), diags)) {
        return false;
    }
    head = history->heads.items[0];
    const uint32_t parents[] = {head, history->revisions.items[head].parents[0]};
    merged->joins++;
    return append(arena, history, parents, COUNT_OF(parents), events, diags);
}

bool merge_histories(Arena *arena, const History *ours, const History *theirs,
                     const MergeTerms *terms, Merged *merged, Diagnostics *diags) {
    *merged = (Merged){.text = history_union(arena, ours, theirs)};
    History history;
    if (!is_sound(arena, ours, diags) || (theirs != ours && !is_sound(arena, theirs, diags)) ||
        !history_read(arena, ours->path, terms->since ? ours->text : merged->text, &history,
                      diags)) {
        return false;
    }
    merged->taken = history.revisions.count - ours->revisions.count;
    if (!join_all(arena, &history, terms, merged, diags) ||
        (terms->since && !amend(arena, &history, theirs, terms, merged, diags))) {
        return false;
    }
    // Reading it back proves that the result is sound before it is written.
    const Ledger *ledger = ledger_replay(arena, &history, (Replay){0}, diags);
    if (ledger && terms->trunk && audit_ids(arena, terms->trunk, ledger).count) {
        ledger = amend(arena, &history, NULL, terms, merged, diags)
                     ? ledger_replay(arena, &history, (Replay){0}, diags)
                     : NULL;
    }
    merged->ledger = ledger;
    merged->text = ledger ? history.text : merged->text;
    return ledger != NULL;
}
