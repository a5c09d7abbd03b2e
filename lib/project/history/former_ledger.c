#include "project/history/former_ledger.h"

#include "ledger/history.h"
#include "os/file.h"

// Of the first line of every ledger.
static const char MARK[] = "\"ledger\": \"mapc\"";

// Few enough for any system's command line.
enum { PATHS_AT_ONCE = 100 };

typedef VEC(FileRef) FileRefs;

// A commit of the repository, or of one of its submodules, and what that has come to since.
typedef struct {
    GitEntry then;
    const char *now;    // a commit, or NULL for the checkout
    const char *prefix; // of its paths, as seen from the outermost repository
} TreeChange;

static bool is_named_like_a_ledger(const char *path) {
    return string_equal(strrchr(path_name(path), '.'), ".jsonl");
}

// Adds those of `paths` that have the mark. One call for each would take long where much was
// removed.
static bool add_marked(Arena *arena, const TreeChange *change, Strings paths, const char *name,
                       Strings *marked, Diagnostics *diags) {
    const char *const start[] = {"grep", "-lzFI", "--no-color", "-e", MARK, change->then.revision,
                                 "--"};
    for (uint32_t first = 0; first < paths.count; first += PATHS_AT_ONCE) {
        const char *words[COUNT_OF(start) + PATHS_AT_ONCE + 1] = {0};
        memcpy((void *)words, (const void *)start, sizeof start);
        for (uint32_t i = first; i < MIN(paths.count, first + PATHS_AT_ONCE); i++) {
            words[COUNT_OF(start) + i - first] = paths.items[i];
        }
        ProcessResult result;
        if (!git_run(arena, &change->then.repository, words, &result, diags)) {
            return false;
        }
        // Status 1 is for no match. A file that git cannot read shows only in what it says.
        if (result.status > 1 || strstr(result.err.bytes, "unable to read")) {
            diag_system(diags, DIAG_READ_FAILED, (Where){.file = name},
                        "there is no such file, and git cannot read those that it may have been");
            diag_hint(diags, "name the ledger's old path; a partial clone must reach its remote");
            return false;
        }
        for (const char *entry; git_next_entry(&result.out, &entry);) {
            PUSH(arena, *marked, path_join(arena, change->prefix, entry + strcspn(entry, ":") + 1));
        }
    }
    return true;
}

static bool list_removed(Arena *arena, const FileRef *missing, const FileRef *newer,
                         const TreeChange *change, Strings *found, Diagnostics *diags);

// One that is gone counts as empty now, if this clone ever had it.
static bool list_in_submodule(Arena *arena, const FileRef *missing, const FileRef *newer,
                              const char *path, Strings *found, Diagnostics *diags) {
    Diagnostics ignored = {.arena = arena};
    TreeChange change = {.prefix = path};
    GitEntry now = {0};
    if (!git_path_follow(arena, &missing->repository, missing->commit, path, path, &change.then,
                         &ignored) ||
        (newer->commit && !git_path_follow(arena, &missing->repository, newer->commit, path, path,
                                           &now, &ignored))) {
        return true;
    }
    bool remains = newer->commit ? now.exists && !*now.path : change.then.repository.top != NULL;
    change.now = remains ? now.revision
                         : git_ask(arena, &change.then.repository,
                                   GIT_WORDS("hash-object", "-t", "tree", "--stdin"), diags);
    return list_removed(arena, missing, newer, &change, found, diags);
}

// The paths of the files that were removed and may be ledgers. One that went through a filter, such
// as that of Git LFS, is known only by its name.
static bool list_removed(Arena *arena, const FileRef *missing, const FileRef *newer,
                         const TreeChange *change, Strings *found, Diagnostics *diags) {
    Slice listing;
    if (!git_read(arena, &change->then.repository,
                  GIT_WORDS(change->now ? "diff-tree" : "diff-index", "-r", "-z", "--no-renames",
                            "--ignore-submodules=none", change->then.revision,
                            change->now ? change->now : "--"),
                  missing->name, &listing, diags)) {
        return false;
    }
    Strings others = {0};
    // Each is ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and then the path.
    for (const char *line, *path;
         git_next_entry(&listing, &line) && git_next_entry(&listing, &path);) {
        const char *whole = path_join(arena, change->prefix, path);
        if (slice_starts_with(slice_of(line), ":16")) {
            if (!list_in_submodule(arena, missing, newer, whole, found, diags)) {
                return false;
            }
        } else if (slice_starts_with(slice_of(line), ":10") && strpbrk(line, "DT")) {
            if (is_named_like_a_ledger(path)) {
                PUSH(arena, *found, whole);
            } else {
                PUSH(arena, others, path);
            }
        }
    }
    return add_marked(arena, change, others, missing->name, found, diags);
}

static Slice line_at(Slice text, uint32_t wanted) {
    Slice line = {"", 0};
    uint32_t number = 0;
    for (uint32_t i = 0; i <= wanted; i++) {
        line = history_next_line(&text, &line, &number) ? line : slice_of("");
    }
    return line;
}

// The removed ledgers; but only the one with the first revision of `newer`, if there is one.
static bool find_removed(Arena *arena, const FileRef *missing, const FileRef *newer,
                         FileRefs *ledgers, Diagnostics *diags) {
    TreeChange change = {{missing->repository, .revision = missing->commit}, newer->commit, ""};
    Strings paths = {0};
    Slice today;
    if (!list_removed(arena, missing, newer, &change, &paths, diags) ||
        (paths.count && !file_ref_read(arena, newer, &today, diags))) {
        return false;
    }
    FOR_VALUES (path, paths) {
        FileRef file;
        Slice text;
        if (!file_ref_beside(arena, missing, path, &file, diags) ||
            !file_ref_read(arena, &file, &text, diags)) {
            return false;
        }
        if (!strstr(slice_copy(arena, line_at(text, 0)), MARK)) {
            continue;
        }
        if (slice_equal(line_at(text, 1), line_at(today, 1))) {
            ledgers->count = 0;
            PUSH(arena, *ledgers, file);
            break;
        }
        PUSH(arena, *ledgers, file);
    }
    return true;
}

bool former_ledger_find(Arena *arena, const FileRef *missing, const FileRef *newer, FileRef *former,
                        Diagnostics *diags) {
    const char *path = file_ref_path_in(arena, &missing->repository, newer);
    *former = *missing;
    if (path && !file_ref_beside(arena, missing, path, former, diags)) {
        return false;
    }
    if (former->exists || !missing->commit) {
        return true;
    }
    FileRefs ledgers = {0};
    if (!find_removed(arena, missing, newer, &ledgers, diags)) {
        return false;
    }
    if (ledgers.count > 1) {
        diag_error(diags, DIAG_MISSING_FILE, (Where){.file = missing->name},
                   "there is no such file, and both %s and %s are ledgers that have gone since",
                   ledgers.items[0].name, ledgers.items[1].name);
        diag_hint(diags, "name the one that %s replaces", newer->name);
        return false;
    }
    *former = ledgers.count ? ledgers.items[0] : *missing;
    return true;
}

bool former_ledger_substitute(Arena *arena, FileRef *older, const FileRef *newer, bool *is_first,
                              Diagnostics *diags) {
    *is_first = false;
    if (older->exists || !file_ref_is_checkout(arena, older, newer)) {
        return true;
    }
    // A clone that is too shallow to show the fork has the revision itself to go by.
    Diagnostics of_fork = {.arena = arena};
    FileRef former;
    if (!file_ref_at_fork(arena, older, newer, &former, &of_fork) &&
        !diag_find(&of_fork, DIAG_SHALLOW_CLONE)) {
        diag_append(diags, &of_fork);
        return false;
    }
    FileRef fork = former;
    if (!fork.exists && !former_ledger_find(arena, &fork, newer, &former, diags)) {
        return false;
    }
    Where where = {.file = older->name};
    *is_first = !former.exists;
    if (former.exists) {
        diag_warning(diags, DIAG_MOVED_LEDGER, where,
                     "that revision has no such file, so the older ledger is %s", former.name);
        *older = former;
    } else {
        diag_warning(diags, DIAG_FIRST_LEDGER, where,
                     "that revision has no such file, so every key counts as new");
        diag_hint(diags, "if the ledger was copied from another, name that one");
    }
    return true;
}
