#include "ledger/merge.h"

#include "ledger/join.h"

const char *const SIDE_NAMES[SIDE_COUNT] = {"ours", "theirs"};

const char *const RULING_NAMES[RULING_TYPE_COUNT] = {"reissued", "shared", "rekeyed", "new_heirs",
                                                     "disputed"};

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

bool merge_histories(Arena *arena, const History *ours, const History *theirs, Picks picks,
                     Merged *merged, Diagnostics *diags) {
    *merged = (Merged){.text = history_union(arena, ours, theirs)};
    History history;
    if (!is_sound(arena, ours, diags) || (theirs != ours && !is_sound(arena, theirs, diags)) ||
        !history_read(arena, ours->path, merged->text, &history, diags)) {
        return false;
    }
    merged->taken = history.revisions.count - ours->revisions.count;
    // Ours stands first in the file, and then whatever it has been joined with.
    for (uint32_t head = history.heads.count ? history.heads.items[0] : NONE;
         history.heads.count > 1; head = history.revisions.count - 1) {
        const uint32_t heads[SIDE_COUNT] = {head, history.heads.items[merged->joins == 0]};
        Slice events;
        if (!join_heads(arena, &history, heads, picks, merged, &events, diags) ||
            !history_read(arena, ours->path,
                          history_append(arena, &history, heads, SIDE_COUNT, events), &history,
                          diags)) {
            return false;
        }
        merged->joins++;
    }
    // Reading it back proves that the result is sound before it is written.
    merged->ledger = ledger_replay(arena, &history, (Replay){0}, diags);
    if (!merged->ledger) {
        return false;
    }
    merged->text = history.text;
    return true;
}
