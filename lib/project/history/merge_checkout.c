#include "project/history/merge_checkout.h"

#include "os/file.h"

// Many branches may have grown from one commit without touching the ledger.
#define NEWEST_TIPS "--count=4"

static bool find_repository(Arena *arena, const FileRef *refs, size_t count, Repository *found) {
    for (size_t i = 0; i < count; i++) {
        if (refs[i].revision) {
            *found = refs[i].repository;
            return true;
        }
        if (refs[i].exists && git_find_around(arena, path_folder(arena, refs[i].path), found)) {
            return true;
        }
    }
    Diagnostics ignored = {.arena = arena};
    const char *complaint = NULL;
    return git_find_own(arena, found, &complaint, &ignored);
}

bool checkout_find(Arena *arena, const FileRef *refs, size_t count, const History *ours,
                   Checkout *checkout, Diagnostics *diags) {
    *checkout = (Checkout){.ledger = refs[0].path};
    Repository repository;
    if (!find_repository(arena, refs, count, &repository)) {
        return true;
    }
    checkout->head = (FileRef){"HEAD", "", "HEAD", git_commit_of(arena, &repository, "HEAD", diags),
                               .repository = repository};
    Strings paths = {0};
    for (size_t i = 0; i < count; i++) {
        const char *path = refs[i].exists ? file_ref_path_in(arena, &repository, &refs[i]) : NULL;
        if (path) {
            PUSH(arena, paths, path);
        }
    }
    FileRef file;
    Slice text;
    if (!commit_find_ledger(arena, &checkout->head, paths, ours, &file, &text, diags)) {
        return false;
    }
    checkout->path = file.exists ? file.path : paths.count ? paths.items[0] : NULL;
    if (checkout->path && repository.top) {
        checkout->ledger = path_join(arena, repository.top, checkout->path);
    }
    return true;
}

bool checkout_stage(Arena *arena, const Checkout *checkout, int stage, FileRef *file) {
    Diagnostics ignored = {.arena = arena};
    FileRef index = {.revision = string_format(arena, ":%d", stage),
                     .repository = checkout->head.repository};
    return checkout->path && file_ref_beside(arena, &index, checkout->path, file, &ignored) &&
           file->exists;
}

// The commits that put the file at the ledger's path, or replaced it there. The newest first.
static Slice commits_with(Arena *arena, const Checkout *checkout, const FileRef *file,
                          bool on_other_branches, const char **blob) {
    Diagnostics ignored = {.arena = arena};
    const Repository *repository = &checkout->head.repository;
    const char *real = file->revision ? NULL : path_real(arena, file->path);
    *blob = file->entry.blob;
    if (real && checkout->path) {
        const char *as = string_format(arena, "--path=%s", checkout->path);
        *blob = git_ask(arena, repository, GIT_WORDS("hash-object", as, "--", real), &ignored);
    }
    if (!*blob || !checkout->path) {
        return slice_of("");
    }
    const char *find = string_format(arena, "--find-object=%s", *blob);
#define LOG "log", "--format=%H", "--no-patch", "--no-show-signature", "--full-history", "-m", find
    const char *const *words = on_other_branches
                                   ? GIT_WORDS(LOG, "--all", "--ignore-missing", "FETCH_HEAD",
                                               "--not", "HEAD", "--", checkout->path)
                                   : GIT_WORDS(LOG, "-1", "HEAD", "--", checkout->path);
#undef LOG
    Slice commits;
    return git_read(arena, repository, words, file->name, &commits, &ignored) ? commits
                                                                              : slice_of("");
}

bool checkout_once_had(Arena *arena, const Checkout *checkout, const FileRef *file) {
    const char *blob = NULL;
    return commits_with(arena, checkout, file, false, &blob).size > 0;
}

// Adds it unless it is listed, or has another ledger than `blob`. That may be NULL for any.
static bool add_commit(Arena *arena, const Checkout *checkout, const char *revision,
                       const char *blob, Commits *commits) {
    Diagnostics ignored = {.arena = arena};
    FileRef top = checkout->head;
    FileRef ledger;
    top.name = top.revision = revision;
    top.commit = git_commit_of(arena, &top.repository, revision, &ignored);
    FOR_EACH (listed, *commits) {
        top.commit = string_equal(listed->commit, top.commit) ? NULL : top.commit;
    }
    if (!top.commit || (blob && !(file_ref_beside(arena, &top, checkout->path, &ledger, &ignored) &&
                                  string_equal(ledger.entry.blob, blob)))) {
        return false;
    }
    PUSH(arena, *commits, top);
    return true;
}

// Git tells a driver nothing of the commit that it merges, but that has the ledger of theirs. The
// tips come first, since a later commit may have changed only a table.
static void add_commits_with(Arena *arena, const Checkout *checkout, const FileRef *theirs,
                             Commits *commits) {
    Diagnostics ignored = {.arena = arena};
    const char *blob = NULL;
    Commits first = {0};
    Slice rest = commits_with(arena, checkout, theirs, true, &blob);
    for (Slice line; !first.count && slice_next_line(&rest, &line);) {
        add_commit(arena, checkout, slice_copy(arena, line), blob, &first);
    }
    if (!first.count) {
        return;
    }
    Slice tips = slice_of("");
    git_read(arena, &checkout->head.repository,
             GIT_WORDS("for-each-ref", "--sort=-committerdate", NEWEST_TIPS,
                       "--format=%(refname:short)", "--contains", first.items[0].commit),
             theirs->name, &tips, &ignored);
    for (Slice tip; slice_next_line(&tips, &tip);) {
        add_commit(arena, checkout, slice_copy(arena, tip), blob, commits);
    }
    add_commit(arena, checkout, "FETCH_HEAD", blob, commits);
    add_commit(arena, checkout, first.items[0].commit, NULL, commits);
}

Commits checkout_commits(Arena *arena, const Checkout *checkout, const FileRef *ours,
                         const FileRef *theirs) {
    static const char *const IN_CONFLICT[] = {"MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"};
    Commits commits = {0};
    if (!checkout->path) {
        return commits;
    }
    add_commit(arena, checkout, ours->commit ? ours->revision : "HEAD", NULL, &commits);
    if (theirs && theirs->commit) {
        add_commit(arena, checkout, theirs->revision, NULL, &commits);
    } else if (theirs) {
        add_commits_with(arena, checkout, theirs, &commits);
    }
    for (size_t i = 0; !theirs && i < COUNT_OF(IN_CONFLICT); i++) {
        add_commit(arena, checkout, IN_CONFLICT[i], NULL, &commits);
    }
    return commits;
}
