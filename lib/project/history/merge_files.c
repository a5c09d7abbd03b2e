#include "project/history/merge_files.h"

#include "os/file.h"
#include "project/files/file_ref.h"

static const char *shown(Arena *arena, const MergeOptions *options, const char *side,
                         const char *name) {
    return options->name ? string_format(arena, "%s (%s)", options->name, side) : name;
}

static bool read_text(Arena *arena, const char *name, Slice *text, Diagnostics *diags) {
    FileRef ref;
    return file_ref_find(arena, name, &ref, diags) && file_ref_read(arena, &ref, text, diags);
}

// Each ledger knows its own past, so the base only shows what both sides have dropped.
static bool check_base(Arena *arena, const MergeOptions *options, const History *ours,
                       const History *theirs, Diagnostics *diags) {
    const char *name = shown(arena, options, "base", options->base);
    Slice text;
    History base = history_empty(arena, name);
    // Git gives an empty one where both branches added the file.
    if (!read_text(arena, options->base, &text, diags) ||
        (text.size && !merge_read(arena, name, text, &base, diags))) {
        return false;
    }
    uint32_t dropped = 0;
    FOR_EACH (revision, base.revisions) {
        uint64_t id = revision->id;
        dropped += history_find(ours, id) == NONE && history_find(theirs, id) == NONE;
    }
    if (dropped) {
        diag_warning(diags, DIAG_HISTORY_LOST, (Where){.file = name},
                     "both sides lack %u of its revisions, and so will their merge", dropped);
        diag_hint(diags, "check the paths; mapc diff from the base to a side lists what was lost");
    }
    return true;
}

static bool read_theirs(Arena *arena, const MergeOptions *options, History *theirs,
                        Diagnostics *diags) {
    Slice text;
    return read_text(arena, options->theirs, &text, diags) &&
           merge_read(arena, shown(arena, options, "theirs", options->theirs), text, theirs, diags);
}

static void check_picks(const Merged *merged, Picks picks, Diagnostics *diags) {
    FOR_EACH (pick, picks) {
        const Record *record = record_find(merged->ledger, pick->level, pick->key);
        if (pick->key && !(record && record->born_twice)) {
            diag_warning(diags, DIAG_IDLE_PICK, (Where){0},
                         "there is nothing to pick: the two sides did not both issue the %s %s",
                         LEVEL_NAMES[pick->level], pick->key);
        }
    }
}

static void merge_locked(Arena *arena, const MergeOptions *options, Transaction *transaction,
                         MergeResult *result, Diagnostics *diags) {
    Slice text;
    History ours;
    History theirs;
    if (!read_text(arena, options->ours, &text, diags) ||
        !merge_read(arena, options->name ? options->name : options->ours, text, &ours, diags) ||
        (options->theirs && (!read_theirs(arena, options, &theirs, diags) ||
                             !check_base(arena, options, &ours, &theirs, diags)))) {
        return;
    }
    Merged *merged = &result->merged;
    bool joined = merge_histories(arena, &ours, options->theirs ? &theirs : &ours, options->picks,
                                  merged, diags);
    bool disputed = merged->rulings[RULING_DISPUTED].count > 0;
    bool in_place = file_is_same(options->out, options->ours);
    result->has_report = joined || disputed;
    if (joined) {
        check_picks(merged, options->picks, diags);
    }
    bool wanted = joined || (disputed && in_place && options->theirs);
    if (wanted && !options->dry_run && !(in_place && slice_equal(merged->text, text))) {
        result->written = transaction_stage(transaction, options->out, &merged->text, 1) &&
                          transaction_commit(transaction);
        result->has_report = result->written;
    }
}

MergeResult merge_files(Arena *arena, const MergeOptions *options, Diagnostics *diags) {
    MergeResult result = {0};
    Arena *locks = arena_child(arena);
    Transaction *transaction = transaction_begin(locks, options->rollback, diags);
    if (options->dry_run || transaction_lock(transaction, options->out)) {
        merge_locked(arena, options, transaction, &result, diags);
    }
    arena_destroy(locks);
    return result;
}
