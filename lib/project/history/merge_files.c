#include "project/history/merge_files.h"

#include "os/file.h"
#include "project/history/merge_sources.h"

typedef struct {
    FileRef file;
    Slice text;
    History history;
} Version;

// To fix one ledger, `theirs` is `ours`, and `base` is empty.
typedef struct {
    Version base, ours, theirs;
    Checkout checkout;
} MergeInput;

static const char *shown(Arena *arena, const MergeOptions *options, const char *side,
                         const char *name) {
    return options->name ? string_format(arena, "%s (%s)", options->name, side) : name;
}

// Git gives an empty base where both branches added the file.
static bool read_version(Arena *arena, const char *shown_as, bool is_base, Version *version,
                         Diagnostics *diags) {
    version->history = history_empty(arena, shown_as);
    return file_ref_read(arena, &version->file, &version->text, diags) &&
           ((is_base && !version->text.size) ||
            merge_read(arena, shown_as, version->text, &version->history, diags));
}

static bool read_named(Arena *arena, const char *name, const char *shown_as, bool is_base,
                       Version *version, Diagnostics *diags) {
    return file_ref_find(arena, name, &version->file, diags) &&
           read_version(arena, shown_as, is_base, version, diags);
}

static bool find_checkout(Arena *arena, const MergeOptions *options, MergeInput *input,
                          Diagnostics *diags) {
    const char *own = options->name ? options->name : options->out;
    const FileRef refs[] = {{own, own, .exists = file_exists(own) && !file_is_folder(own)},
                            input->ours.file,
                            input->theirs.file};
    return checkout_find(arena, refs, COUNT_OF(refs), &input->ours.history, &input->checkout,
                         diags);
}

static bool read_input(Arena *arena, const MergeOptions *options, MergeInput *input,
                       Diagnostics *diags) {
    const char *name = options->name ? options->name : options->ours;
    input->base.history = history_empty(arena, name);
    if (!read_named(arena, options->ours, name, false, &input->ours, diags)) {
        return false;
    }
    input->theirs = input->ours;
    return (!options->theirs ||
            (read_named(arena, options->theirs, shown(arena, options, "theirs", options->theirs),
                        false, &input->theirs, diags) &&
             read_named(arena, options->base, shown(arena, options, "base", options->base), true,
                        &input->base, diags))) &&
           find_checkout(arena, options, input, diags);
}

// How many builds before a cherry-picked commit ours lacks, or 0 if this is no cherry-pick. Merges
// do not count, since git makes up a base by merging where there are several.
static uint32_t count_left_behind(Arena *arena, const MergeInput *input) {
    const History *base = &input->base.history;
    const History *ours = &input->ours.history;
    const History *theirs = &input->theirs.history;
    uint32_t count = 0;
    FOR_EACH (revision, base->revisions) {
        count += revision->parent_count == 1 && history_find(ours, revision->id) == NONE &&
                 history_find(theirs, revision->id) != NONE;
    }
    // A branch that once had them has lost them, and gets them back.
    return count && history_find(ours, base->revisions.items[0].id) != NONE &&
                   ours->heads.count == 1 && theirs->heads.count == 1 &&
                   !checkout_once_had(arena, &input->checkout, &input->base.file)
               ? count
               : 0;
}

// A conflict does not show its base, but git's index has it. Unless the file has been fixed since,
// a cherry-pick goes by the index.
static void use_stages_of_pick(Arena *arena, MergeInput *input) {
    Diagnostics ignored = {.arena = arena};
    MergeInput staged = *input;
    Version *const stages[] = {&staged.base, &staged.ours, &staged.theirs};
    const History *file = &input->ours.history;
    for (int i = 0; i < (int)COUNT_OF(stages); i++) {
        if (!file_is_same(input->checkout.ledger, input->ours.file.path) ||
            !checkout_stage(arena, &input->checkout, i + 1, &stages[i]->file) ||
            !read_version(arena, file->path, i == 0, stages[i], &ignored)) {
            return;
        }
    }
    FOR_EACH (revision, file->revisions) {
        if (history_find(&staged.ours.history, revision->id) == NONE &&
            history_find(&staged.theirs.history, revision->id) == NONE) {
            return;
        }
    }
    if (count_left_behind(arena, &staged)) {
        *input = staged;
    }
}

// Each ledger knows its own past, so the base only shows what one side or both have left out.
static void check_base(Arena *arena, const MergeInput *input, MergeTerms *terms,
                       Diagnostics *diags) {
    const History *base = &input->base.history;
    uint32_t left_behind = count_left_behind(arena, input);
    uint32_t dropped = 0;
    FOR_EACH (revision, base->revisions) {
        dropped += revision->parent_count < MAX_PARENTS &&
                   history_find(&input->ours.history, revision->id) == NONE &&
                   history_find(&input->theirs.history, revision->id) == NONE;
    }
    if (left_behind) {
        terms->since = base;
        diag_warning(diags, DIAG_CHERRY_PICK, (Where){.file = input->ours.history.path},
                     "ours lacks %u of the base's revisions, as in a cherry-pick, so it takes only "
                     "what theirs did after them",
                     left_behind);
        diag_hint(diags, "build, and commit the ledger; to take all of theirs instead, run mapc "
                         "merge with an empty BASE");
    } else if (dropped) {
        diag_warning(diags, DIAG_HISTORY_LOST, (Where){.file = base->path},
                     "both sides lack %u of its revisions, and so will their merge", dropped);
        diag_hint(diags, "check the paths; mapc diff from the base to a side lists what was lost");
    }
}

// `top` has no commit if there is no trunk.
static bool read_trunk(Arena *arena, const MergeOptions *options, const MergeInput *input,
                       FileRef *top, MergeTerms *terms, Diagnostics *diags) {
    const Checkout *checkout = &input->checkout;
    if (!checkout->head.repository.store) {
        if (options->trunk) {
            trunk_refuse_outside_git(options->trunk, diags);
        }
        return !options->trunk;
    }
    Strings paths = {0};
    if (checkout->path) {
        PUSH(arena, paths, checkout->path);
    }
    return trunk_find(arena, &checkout->head.repository, options->trunk, top, diags) &&
           trunk_read(arena, top, paths, &input->ours.history, &terms->trunk, diags);
}

static bool read_sources(Arena *arena, const MergeOptions *options, const MergeInput *input,
                         MergeTerms *terms, Diagnostics *diags) {
    SourceSearch search = {options->map, &input->checkout,
                           checkout_commits(arena, &input->checkout, &input->ours.file,
                                            options->theirs ? &input->theirs.file : NULL),
                           .makes_keys = options->picks.count > 0};
    return merge_sources_read(arena, search, &terms->reserved, diags);
}

static void check_picks(const Merged *merged, Picks picks, Diagnostics *diags) {
    FOR_EACH (pick, picks) {
        const Record *record = record_find(merged->ledger, pick->level, pick->key);
        bool is_used = record && record->born_twice;
        FOR_EACH (ruling, merged->rulings[RULING_REKEYED]) {
            is_used |= ruling->level == pick->level && string_equal(ruling->key, pick->key);
        }
        if (pick->key && !is_used) {
            diag_warning(diags, DIAG_IDLE_PICK, (Where){0},
                         "there is nothing to pick: the two sides did not both issue the %s %s",
                         LEVEL_NAMES[pick->level], pick->key);
        }
    }
}

static void warn_of_no_trunk(const MergeInput *input, Diagnostics *diags) {
    diag_warning(diags, DIAG_NO_TRUNK, (Where){.file = input->ours.history.path},
                 "the repository has no origin/HEAD, main or master, so ours kept its ids");
    diag_hint(diags, "if those of theirs are published, run `mapc merge %s --trunk REV`",
              input->ours.history.path);
}

static void merge_locked(Arena *arena, const MergeOptions *options, Transaction *transaction,
                         MergeResult *result, Diagnostics *diags) {
    MergeInput input = {0};
    if (!read_input(arena, options, &input, diags)) {
        return;
    }
    Slice before = input.ours.text;
    if (!options->theirs) {
        use_stages_of_pick(arena, &input);
    }
    MergeTerms terms = {.picks = options->picks};
    FileRef trunk = {0};
    check_base(arena, &input, &terms, diags);
    if (!read_trunk(arena, options, &input, &trunk, &terms, diags) ||
        !read_sources(arena, options, &input, &terms, diags)) {
        return;
    }
    Merged *merged = &result->merged;
    const History *ours = &input.ours.history;
    const History *theirs = options->theirs || terms.since ? &input.theirs.history : ours;
    bool joined = merge_histories(arena, ours, theirs, &terms, merged, diags);
    bool disputed = merged->rulings[RULING_DISPUTED].count > 0;
    bool in_place = file_is_same(options->out, options->ours);
    result->trunk = terms.trunk ? trunk.name : NULL;
    result->has_report = joined || disputed;
    if (joined) {
        check_picks(merged, options->picks, diags);
    }
    if (joined && input.checkout.head.commit && !trunk.commit &&
        merged->rulings[RULING_REISSUED].count) {
        warn_of_no_trunk(&input, diags);
    }
    bool wanted = joined || (disputed && in_place && options->theirs);
    if (wanted && !options->dry_run && !(in_place && slice_equal(merged->text, before))) {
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
