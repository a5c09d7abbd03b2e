#include "project/history/diff.h"

#include "os/parallel.h"
#include "project/history/former_ledger.h"

typedef struct {
    const FileRef *ref;
    Slice text;
    const Ledger *ledger;
    Diagnostics diags;
} LedgerRead;

static void read_side(void *context, Task task) {
    LedgerRead *side = (LedgerRead *)context + task.index;
    side->diags.arena = task.keep;
    side->ledger = ledger_read(task.keep, side->ref->name, side->text, &side->diags);
}

static bool read_older_text(Arena *arena, Diff *diff, Slice *text, Diagnostics *diags) {
    bool is_first;
    if (!former_ledger_substitute(arena, &diff->older, &diff->newer, &is_first, diags)) {
        return false;
    }
    if (!is_first) {
        return file_ref_read(arena, &diff->older, text, diags);
    }
    *text = history_empty(arena, diff->older.name).text;
    return true;
}

// What the newer ledger has to hold: `older`, or what that was when the newer one's branch left it.
static const Ledger *ledger_at_fork(Arena *arena, const Diff *diff, const Ledger *older,
                                    Diagnostics *diags) {
    FileRef fork;
    Slice text;
    if (!file_ref_at_fork(arena, &diff->older, &diff->newer, &fork, diags)) {
        return NULL;
    }
    if (string_equal(fork.commit, diff->older.commit)) {
        return older;
    }
    FileRef missing = fork;
    if (!fork.exists && !former_ledger_find(arena, &missing, &diff->newer, &fork, diags)) {
        return NULL;
    }
    if (!fork.exists) {
        return ledger_empty(arena, fork.name);
    }
    return file_ref_read(arena, &fork, &text, diags) ? ledger_read(arena, fork.name, text, diags)
                                                     : NULL;
}

static void hint_at_restoring(const Diff *diff, const Ledger *older, Diagnostics *diags) {
    diag_hint(diags, "restore the ledger from %s, and build again%s", ledger_path(older),
              diff->older.commit ? ""
                                 : "; if the two are of different branches, join them with mapc "
                                   "merge, or name the old one as REV:PATH");
}

static bool begins_with_lines(Slice text, Slice start) {
    uint32_t number = 0;
    text = slice_without_bom(text);
    start = slice_without_bom(start);
    for (Slice expected, line; history_next_line(&start, &expected, &number);) {
        if (!history_next_line(&text, &line, &number) || !slice_equal(line, expected)) {
            return false;
        }
    }
    return true;
}

// Damage to what the older ledger recorded is a finding. Any other is bad input.
static bool audit_damage(Arena *arena, const Ledger *older, const LedgerRead *newer, Diff *diff,
                         Diagnostics *diags) {
    const Diagnostic *fault = &newer->diags.list.items[0];
    if (fault->id != DIAG_DAMAGED_LEDGER && newer->text.size > 0) {
        diag_append(diags, &newer->diags);
        return false;
    }
    if (!begins_with_lines(newer->text, ledger_history(older)->text)) {
        older = ledger_at_fork(arena, diff, older, diags);
    }
    if (!older) {
        return false;
    }
    diff->breaches = audit_text(arena, older, newer->text);
    if (diff->breaches.count == 0 && begins_with_lines(newer->text, ledger_history(older)->text)) {
        diag_append(diags, &newer->diags);
        return false;
    }
    diag_gate(diags, DIAG_HISTORY_LOST, fault->where, "it no longer holds what %s recorded: %s",
              ledger_path(older), fault->message);
    diag_hint(diags, "restore the ledger from %s, and build again; only mapc should write to it",
              ledger_path(older));
    return true;
}

static const Ledger *measured_like(Arena *arena, const Ledger *ledger, const Ledger *model,
                                   Diagnostics *diags) {
    Replay replay = {.frame = ledger_frame(model)};
    return !ledger || frame_aligned(ledger_frame(ledger), replay.frame) ||
                   !ledger_first_frame(model)
               ? ledger
               : ledger_replay(arena, ledger_history(ledger), replay, diags);
}

static bool audit_losses(Arena *arena, const Ledger *older, const Ledger *newer, Diff *diff,
                         Diagnostics *diags) {
    const Ledger *owed =
        measured_like(arena, ledger_at_fork(arena, diff, older, diags), newer, diags);
    if (!owed) {
        return false;
    }
    Indexes lost = history_unshared(arena, ledger_history(owed), ledger_history(newer));
    for (uint32_t i = 0; i < ledger_history(older)->revisions.count; i++) {
        uint64_t id = ledger_history(older)->revisions.items[i].id;
        diff->behind += history_find(ledger_history(newer), id) == NONE &&
                        history_find(ledger_history(owed), id) == NONE;
    }
    if (lost.count) {
        diff->breaches = audit_ledger(arena, owed, newer);
        diag_gate(diags, DIAG_HISTORY_LOST, (Where){.file = diff->newer.name},
                  "it lacks %u of the revisions of %s, from revision %u (%s) on", lost.count,
                  ledger_path(owed), lost.items[0] + 1,
                  revision_id_text(arena, ledger_history(owed)->revisions.items[lost.items[0]].id));
        hint_at_restoring(diff, owed, diags);
    } else if (diff->behind == ledger_history(older)->revisions.count &&
               ledger_record_count(newer)) {
        diag_warning(diags, DIAG_UNRELATED_LEDGERS, (Where){.file = diff->newer.name},
                     "it has no revision in common with %s, so the two cannot be merged",
                     diff->older.name);
        diag_hint(diags, "keep the one whose keys are in use, and build");
    }
    return true;
}

static const Ledger *shared_past(Arena *arena, const Ledger *older, const Ledger *newer,
                                 Diagnostics *diags) {
    Indexes shared = history_shared(arena, ledger_history(older), ledger_history(newer));
    Replay replay = {shared.items, shared.count, .frame = ledger_frame(newer)};
    return shared.count ? ledger_replay(arena, ledger_history(older), replay, diags)
                        : ledger_empty(arena, ledger_path(older));
}

static bool diff_ledgers(Arena *arena, const char *trunk, int threads, Diff *diff,
                         Diagnostics *diags) {
    LedgerRead *sides = NEW(arena, LedgerRead, 2);
    sides[0].ref = &diff->older;
    sides[1].ref = &diff->newer;
    if (!read_older_text(arena, diff, &sides[0].text, diags) ||
        !file_ref_read(arena, &diff->newer, &sides[1].text, diags)) {
        return false;
    }
    parallel_for(arena, threads, 2, read_side, sides);
    const Ledger *older = sides[0].ledger;
    const Ledger *newer = sides[1].ledger;
    diag_append(diags, &sides[0].diags);
    if (!older || !newer) {
        return older && audit_damage(arena, older, &sides[1], diff, diags);
    }
    if (history_unshared(arena, ledger_history(older), ledger_history(newer)).count == 0) {
        older = measured_like(arena, older, newer, diags);
    } else {
        older = audit_losses(arena, older, newer, diff, diags)
                    ? shared_past(arena, older, newer, diags)
                    : NULL;
    }
    diff->compared = older != NULL;
    if (diff->compared) {
        diff_outlines(arena, older, newer, threads, diff, diags);
    }
    return diff->compared && diff_published_ids(arena, sides[0].ledger, trunk, diff, diags);
}

bool diff_run(Arena *arena, const char *older, const char *newer, const char *ledger,
              const char *trunk, int threads, Diff *diff, Diagnostics *diags) {
    *diff = (Diff){0};
    if (!file_ref_find(arena, older, &diff->older, diags) ||
        !file_ref_find(arena, newer, &diff->newer, diags)) {
        return false;
    }
    if (diff->older.exists && diff->newer.exists &&
        diff->older.is_folder != diff->newer.is_folder) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){0}, "%s is a folder, and %s is a file",
                   diff->older.is_folder ? older : newer, diff->older.is_folder ? newer : older);
        diag_hint(diags, "compare two ledgers, or two output folders");
        return false;
    }
    if (diff->older.is_folder || diff->newer.is_folder) {
        return diff_folders(arena, ledger, diff, diags) &&
               diff_published_ids(arena, NULL, trunk, diff, diags);
    }
    if (ledger) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){0}, "--ledger goes with two output folders");
        diag_hint(diags, "leave it out to compare two ledgers");
        return false;
    }
    return diff_ledgers(arena, trunk, threads, diff, diags);
}
