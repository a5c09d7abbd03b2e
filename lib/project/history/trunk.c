#include "project/history/trunk.h"

#include "ledger/merge.h"

static bool is_ancestor(Arena *arena, const Repository *repository, const char *older,
                        const char *newer) {
    Diagnostics ignored = {.arena = arena};
    return git_ask(arena, repository, GIT_WORDS("merge-base", "--is-ancestor", older, newer),
                   &ignored) != NULL;
}

static bool try_ref(Arena *arena, const char *prefix, const char *name, FileRef *top,
                    Diagnostics *diags) {
    top->name = top->revision = name;
    top->commit =
        git_commit_of(arena, &top->repository, string_format(arena, "%s%s", prefix, name), diags);
    return top->commit != NULL;
}

// A repository that was pushed and not cloned has no origin/HEAD. What others have published on the
// branch then still counts before what is only here.
static bool try_branch(Arena *arena, const char *name, FileRef *top, Diagnostics *diags) {
    FileRef remote = *top;
    try_ref(arena, "refs/heads/", name, top, diags);
    if (try_ref(arena, "refs/remotes/", string_format(arena, "origin/%s", name), &remote, diags) &&
        !(top->commit && is_ancestor(arena, &top->repository, remote.commit, top->commit))) {
        *top = remote;
    }
    return top->commit != NULL;
}

bool trunk_find(Arena *arena, const Repository *repository, const char *name, FileRef *top,
                Diagnostics *diags) {
    uint32_t failures = diags->failures;
    *top = (FileRef){.path = "", .repository = *repository};
    if (name && !try_ref(arena, "", name, top, diags)) {
        diag_error(diags, DIAG_UNKNOWN_REVISION, (Where){0},
                   "git knows no revision %s to take for the trunk", name);
        diag_hint(diags, "check --trunk, or run `git fetch`; on GitHub, give actions/checkout "
                         "`fetch-depth: 0`");
    }
    if (!name && !try_ref(arena, "refs/remotes/", "origin/HEAD", top, diags) &&
        !try_branch(arena, "main", top, diags)) {
        try_branch(arena, "master", top, diags);
    }
    return diags->failures == failures;
}

void trunk_refuse_outside_git(const char *name, Diagnostics *diags) {
    diag_error(diags, DIAG_NO_REPOSITORY, (Where){0},
               "--trunk %s names a revision, but git finds no repository here", name);
    diag_hint(diags, "run mapc inside the git repository, or leave out --trunk");
}

// Stops at the first of `paths` that looks like a ledger and has `mark`, a revision's id.
static bool try_paths(Arena *arena, const FileRef *top, Strings paths, const char *mark,
                      FileRef *file, Slice *text, Diagnostics *diags) {
    FOR_VALUES (path, paths) {
        if (!file_ref_beside(arena, top, path, file, diags)) {
            return false;
        }
        if (file->exists && !file->is_folder) {
            if (!file_ref_read(arena, file, text, diags)) {
                return false;
            }
            if (strstr(text->bytes, mark) && strstr(text->bytes, "\"ledger\"")) {
                return true;
            }
        }
    }
    file->exists = false;
    return true;
}

// The files that the merge driver is set for, which may lie in Git LFS, and those that show `mark`.
static bool search(Arena *arena, const FileRef *top, const char *mark, Strings *paths,
                   Diagnostics *diags) {
    ProcessResult driven;
    ProcessResult marked;
    if (!git_run(arena, &top->repository,
                 GIT_WORDS("--no-literal-pathspecs", "ls-files", "-z", "--", ":(attr:merge=mapc)"),
                 &driven, diags) ||
        !git_run(arena, &top->repository,
                 GIT_WORDS("--no-literal-pathspecs", "grep", "-lzF", "--no-color", "-e", mark,
                           top->commit, "--", "*.jsonl"),
                 &marked, diags)) {
        return false;
    }
    // Status 1 is for no match. A file that git cannot read shows only in what it says.
    if (marked.status > 1 || strstr(marked.err.bytes, "unable to read")) {
        diag_system(diags, DIAG_READ_FAILED, (Where){.file = top->name},
                    "git cannot read the files among which this revision's ledger may be");
        diag_hint(diags, "a partial clone must reach its remote; else check it with `git fsck`");
        return false;
    }
    for (const char *entry; git_next_entry(&marked.out, &entry);) {
        PUSH(arena, *paths, entry + strlen(top->commit) + 1);
    }
    for (const char *entry; git_next_entry(&driven.out, &entry);) {
        PUSH(arena, *paths, entry);
    }
    return true;
}

bool commit_find_ledger(Arena *arena, const FileRef *top, Strings paths, const History *history,
                        FileRef *file, Slice *text, Diagnostics *diags) {
    *file = (FileRef){0};
    if (!top->commit || !history->revisions.count) {
        return true;
    }
    const char *mark = history_id_text(arena, history, 0);
    Strings found = {0};
    return try_paths(arena, top, paths, mark, file, text, diags) &&
           (file->exists || (search(arena, top, mark, &found, diags) &&
                             try_paths(arena, top, found, mark, file, text, diags)));
}

bool trunk_read(Arena *arena, const FileRef *top, Strings paths, const History *history,
                const Ledger **ledger, Diagnostics *diags) {
    FileRef file;
    Slice text;
    History published;
    *ledger = NULL;
    if (!commit_find_ledger(arena, top, paths, history, &file, &text, diags)) {
        return false;
    }
    if (!file.exists) {
        return true;
    }
    // Where a conflict was committed, the side that stands first was there before.
    if (merge_read(arena, file.name, text, &published, diags)) {
        Replay first = {.heads = published.heads.items, .head_count = 1};
        *ledger = ledger_replay(arena, &published, first, diags);
    }
    if (!*ledger) {
        diag_hint(diags, "name the last revision that has a sound ledger with --trunk REV");
    }
    return *ledger != NULL;
}

// The lines that git prints, each followed by a line feed. Empty if it fails.
static Slice listing(Arena *arena, const FileRef *top, const char *const *words) {
    Diagnostics ignored = {.arena = arena};
    Slice out;
    return git_read(arena, &top->repository, words, top->name, &out, &ignored) ? out : slice_of("");
}

static Table set_of_lines(Arena *arena, Slice text) {
    Table lines = {.arena = arena};
    for (Slice line; slice_next_line(&text, &line);) {
        table_claim(&lines, line);
    }
    return lines;
}

// Where git's log of the trunk last saw it before it had gone past `commit`, or NULL.
static const char *last_stop_before(Arena *arena, const FileRef *top, const char *commit) {
    const char *range = string_format(arena, "%s..%s", commit, top->commit);
    Table later =
        set_of_lines(arena, listing(arena, top, GIT_WORDS("rev-list", "--ancestry-path", range)));
    Slice ref = listing(arena, top, GIT_WORDS("rev-parse", "--symbolic-full-name", top->revision));
    Slice stop;
    if (!slice_next_line(&ref, &stop)) {
        return NULL;
    }
    Slice stops =
        listing(arena, top, GIT_WORDS("rev-list", "--walk-reflogs", slice_copy(arena, stop), "--"));
    while (slice_next_line(&stops, &stop)) {
        if (table_get(&later, stop) == NONE) {
            return slice_copy(arena, stop);
        }
    }
    return NULL;
}

// A branch that was merged is among the trunk's ancestors too, and a pull that is pushed makes the
// old trunk a second parent. So the graph alone cannot tell.
bool trunk_was_at(Arena *arena, const FileRef *top, const char *commit) {
    const Repository *repository = &top->repository;
    if (!top->commit || string_equal(commit, top->commit)) {
        return true;
    }
    if (!is_ancestor(arena, repository, commit, top->commit)) {
        // In a shallow clone the two may only seem to have nothing in common.
        return !listing(arena, top, GIT_WORDS("merge-base", commit, top->commit)).size;
    }
    const char *stop = last_stop_before(arena, top, commit);
    if (stop && (string_equal(stop, commit) || !is_ancestor(arena, repository, stop, commit))) {
        return string_equal(stop, commit);
    }
    Table line = set_of_lines(
        arena, listing(arena, top, GIT_WORDS("rev-list", "--first-parent", top->commit)));
    return table_get(&line, slice_of(commit)) != NONE ||
           !listing(arena, top,
                    GIT_WORDS("for-each-ref", "--points-at", commit, "refs/heads", "refs/remotes"))
                .size;
}
