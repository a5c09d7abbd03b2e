#include "os/git.h"

#include "os/file.h"

// What `git rev-parse --local-env-vars` lists, but for the user's settings.
static const char *const LOCAL_VARIABLES[] = {"GIT_ALTERNATE_OBJECT_DIRECTORIES",
                                              "GIT_COMMON_DIR",
                                              "GIT_DIR",
                                              "GIT_GRAFT_FILE",
                                              "GIT_IMPLICIT_WORK_TREE",
                                              "GIT_INDEX_FILE",
                                              "GIT_OBJECT_DIRECTORY",
                                              "GIT_PREFIX",
                                              "GIT_QUARANTINE_PATH",
                                              "GIT_SHALLOW_FILE",
                                              "GIT_WORK_TREE",
                                              NULL};

static const char *first_line(Arena *arena, Slice text) {
    Slice line = {"", 0};
    slice_next_line(&text, &line);
    return slice_copy(arena, line);
}

// Warnings and advice may come before it.
static const char *complaint_in(Arena *arena, const ProcessResult *result) {
    const char *fatal = strstr(result->err.bytes, "fatal: ");
    return result->err.size ? first_line(arena, fatal ? slice_of(fatal) : result->err)
                            : string_format(arena, "status %d", result->status);
}

// Git's own search, from `folder`. `result` has what it said of the store.
static bool discover(Arena *arena, const char *folder, bool is_own, Repository *repository,
                     ProcessResult *result, Diagnostics *diags) {
    const char *const *unset = is_own ? NULL : LOCAL_VARIABLES;
    ProcessResult top;
    if (!process_run(arena, GIT_WORDS("git", "-C", folder, "rev-parse", "--absolute-git-dir"),
                     unset, result, diags) ||
        result->status != 0 ||
        !process_run(arena, GIT_WORDS("git", "-C", folder, "rev-parse", "--show-toplevel"), unset,
                     &top, diags)) {
        return false;
    }
    *repository =
        (Repository){path_real(arena, first_line(arena, result->out)),
                     top.status ? NULL : path_real(arena, first_line(arena, top.out)), is_own};
    return repository->store != NULL;
}

static bool discover_checkout(Arena *arena, const char *folder, Repository *repository) {
    Diagnostics ignored = {.arena = arena};
    ProcessResult result;
    return discover(arena, folder, false, repository, &result, &ignored) && repository->top;
}

bool git_find_own(Arena *arena, Repository *repository, const char **complaint,
                  Diagnostics *diags) {
    uint32_t failures = diags->failures;
    ProcessResult result;
    if (!discover(arena, ".", true, repository, &result, diags)) {
        *complaint = diags->failures == failures ? complaint_in(arena, &result) : NULL;
        return false;
    }
    // With GIT_DIR set, git takes the working folder for the top, wherever a hook has gone since.
    Repository nearest;
    if (!discover_checkout(arena, ".", &nearest)) {
        return true;
    }
    Repository outer = nearest;
    while (!string_equal(outer.store, repository->store)) {
        const char *inner = outer.top;
        if (!discover_checkout(arena, path_folder(arena, inner), &outer) ||
            !path_below(outer.top, inner)) {
            return true;
        }
    }
    nearest.is_own = string_equal(nearest.store, repository->store);
    *repository = nearest;
    return true;
}

bool git_find_around(Arena *arena, const char *folder, Repository *repository) {
    Diagnostics ignored = {.arena = arena};
    Repository own;
    const char *complaint = NULL;
    const char *real = path_real(arena, folder);
    bool found = real && discover_checkout(arena, real, repository);
    if (real && git_find_own(arena, &own, &complaint, &ignored) && own.top &&
        (found ? string_equal(own.store, repository->store)
               : string_equal(own.top, real) || path_below(own.top, real))) {
        *repository = own;
        return true;
    }
    return found;
}

bool git_run(Arena *arena, const Repository *repository, const char *const *words,
             ProcessResult *result, Diagnostics *diags) {
    const char *top = repository->top ? repository->top : repository->store;
    const char *const start[] = {"git",
                                 "-C",
                                 top,
                                 "--git-dir",
                                 repository->store,
                                 "--work-tree",
                                 top,
                                 "--literal-pathspecs"};
    Strings all = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++) {
        PUSH(arena, all, start[i]);
    }
    do {
        PUSH(arena, all, *words);
    } while (*words++);
    return process_run(arena, all.items, repository->is_own ? NULL : LOCAL_VARIABLES, result,
                       diags);
}

const char *git_ask(Arena *arena, const Repository *repository, const char *const *words,
                    Diagnostics *diags) {
    ProcessResult result;
    return git_run(arena, repository, words, &result, diags) && result.status == 0
               ? first_line(arena, result.out)
               : NULL;
}

bool git_read(Arena *arena, const Repository *repository, const char *const *words,
              const char *name, Slice *out, Diagnostics *diags) {
    ProcessResult result;
    if (!git_run(arena, repository, words, &result, diags)) {
        return false;
    }
    *out = result.out;
    if (result.status == 0) {
        return true;
    }
    diag_system(diags, DIAG_READ_FAILED, (Where){.file = name}, "git cannot read it: %s",
                complaint_in(arena, &result));
    bool is_partial = git_ask(
        arena, repository,
        GIT_WORDS("config", "--get-regexp", "^remote\\..*\\.promisor$|partialclone"), diags);
    diag_hint(diags, is_partial ? "this clone is partial: let it reach its remote, or clone "
                                  "without --filter"
                                : "check the repository with `git fsck`, and that the filters in "
                                  ".gitattributes are installed");
    return false;
}

bool git_next_entry(Slice *rest, const char **entry) {
    if (!rest->size) {
        return false;
    }
    *entry = rest->bytes;
    *rest = slice_from(*rest, MIN(strlen(*entry) + 1, rest->size));
    return true;
}

const char *git_commit_of(Arena *arena, const Repository *repository, const char *revision,
                          Diagnostics *diags) {
    const char *peeled = string_format(arena, "%s^{commit}", revision);
    return revision[0] == '-'
               ? NULL
               : git_ask(arena, repository, GIT_WORDS("rev-parse", "--verify", "--quiet", peeled),
                         diags);
}

bool git_has_at_a_tip(Arena *arena, const char *path) {
    Diagnostics ignored = {.arena = arena};
    const char *real = path_real(arena, path);
    Repository repository;
    if (!real || !git_find_around(arena, path_folder(arena, real), &repository)) {
        return false;
    }
    const char *inside = path_below(repository.top, real);
    const char *blob =
        inside ? git_ask(arena, &repository, GIT_WORDS("hash-object", "--", inside), &ignored)
               : NULL;
    Slice refs;
    if (!blob ||
        !git_read(arena, &repository,
                  GIT_WORDS("for-each-ref", "--sort=-committerdate", "--format=%(objectname)"),
                  path, &refs, &ignored)) {
        return false;
    }
    Slice tips = slice_of(string_format(arena, ":0\nHEAD\n%s", refs.bytes));
    for (Slice tip; slice_next_line(&tips, &tip);) {
        const char *name = string_format(arena, "%s:%s", slice_copy(arena, tip), inside);
        if (string_equal(blob, git_ask(arena, &repository,
                                       GIT_WORDS("rev-parse", "--verify", "-q", name), &ignored))) {
            return true;
        }
    }
    return false;
}
