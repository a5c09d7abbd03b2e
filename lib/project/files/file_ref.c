#include "project/files/file_ref.h"

#include "os/file.h"
#include "os/system.h"

// In messages: few enough digits to read, and enough to name one commit in a large repository.
enum { SHORT_COMMIT = 12 };

#define WORDS(...) ((const char *const[]){"git", __VA_ARGS__, NULL})

static const char DEEPEN[] = "run `git fetch --unshallow`; on GitHub, give actions/checkout "
                             "`fetch-depth: 0`";

static const char *first_line(Arena *arena, Slice text) {
    Slice line = {"", 0};
    slice_next_line(&text, &line);
    return slice_copy(arena, line);
}

// The first line that git prints, or NULL if it says no.
static const char *ask_git(Arena *arena, const char *const *words, Diagnostics *diags) {
    ProcessResult result;
    return process_run(arena, words, &result, diags) && result.status == 0
               ? first_line(arena, result.out)
               : NULL;
}

static const char *commit_of(Arena *arena, const char *revision, Diagnostics *diags) {
    const char *peeled = string_format(arena, "%s^{commit}", revision);
    return revision[0] == '-'
               ? NULL
               : ask_git(arena, WORDS("rev-parse", "--verify", "--quiet", peeled), diags);
}

static bool is_shallow(Arena *arena, Diagnostics *diags) {
    return string_equal(ask_git(arena, WORDS("rev-parse", "--is-shallow-repository"), diags),
                        "true");
}

static const char *object_of(Arena *arena, const FileRef *ref) {
    return string_format(arena, "%s:%s", ref->commit ? ref->commit : ref->revision, ref->path);
}

static bool look_up(Arena *arena, FileRef *ref, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    if (ref->revision) {
        const char *type = ask_git(arena, WORDS("cat-file", "-t", object_of(arena, ref)), diags);
        ref->exists = type != NULL;
        ref->is_folder = string_equal(type, "tree");
    } else {
        ref->exists = file_exists(ref->path);
        ref->is_folder = file_is_folder(ref->path);
    }
    return diags->failures == failures;
}

// The colon before the path, or NULL. One may come earlier, as in main@{10:30} and :2:keys.jsonl.
static const char *find_divider(const char *name) {
    if (name[0] == ':' && name[1] >= '0' && name[1] <= '3' && name[2] == ':') {
        return name + 2;
    }
    int depth = 0;
    for (const char *at = name; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (*at == ':' && depth == 0) {
            return at;
        }
    }
    return NULL;
}

static bool check_repository(Arena *arena, const char *name, Diagnostics *diags) {
    ProcessResult result;
    if (!process_run(arena, WORDS("rev-parse", "--git-dir"), &result, diags)) {
        return false;
    }
    if (result.status != 0) {
        diag_error(diags, DIAG_NO_REPOSITORY, (Where){.file = name},
                   "there is no such file, and git says: %s", first_line(arena, result.err));
        diag_hint(diags, "check the path; for REV:PATH, run mapc inside the git repository");
    }
    return result.status == 0;
}

static void refuse_revision(Arena *arena, const FileRef *ref, Diagnostics *diags) {
    Where where = {.file = ref->name};
    const char *remote = string_format(arena, "origin/%s", ref->revision);
    bool has_remote = commit_of(arena, remote, diags) != NULL;
    if (!has_remote && is_shallow(arena, diags)) {
        diag_error(diags, DIAG_SHALLOW_CLONE, where,
                   "this clone is shallow, and has no revision %s", ref->revision);
        diag_hint(diags,
                  "%s; a clone of one branch needs `git remote set-branches origin '*'` first",
                  DEEPEN);
        return;
    }
    diag_error(diags, DIAG_UNKNOWN_REVISION, where, "git knows no revision %s", ref->revision);
    diag_suggest(diags, has_remote ? string_format(arena, "%s:%s", remote, ref->path) : NULL,
                 "check its spelling, or run `git fetch`");
}

bool file_ref_find(Arena *arena, const char *name, FileRef *ref, Diagnostics *diags) {
    *ref = (FileRef){.name = name, .path = name};
    const char *divider = file_exists(name) ? NULL : find_divider(name);
    if (!divider) {
        return look_up(arena, ref, diags);
    }
    ref->revision = slice_copy(arena, (Slice){name, (size_t)(divider - name)});
    ref->path = divider + 1;
    if (!check_repository(arena, name, diags)) {
        return false;
    }
    if (name[0] != ':') {
        ref->commit = commit_of(arena, ref->revision, diags);
        if (!ref->commit) {
            refuse_revision(arena, ref, diags);
            return false;
        }
    }
    FileRef from_here = *ref;
    from_here.path = string_format(arena, "./%s", ref->path);
    if (!look_up(arena, ref, diags) || (!ref->exists && !look_up(arena, &from_here, diags))) {
        return false;
    }
    *ref = from_here.exists ? from_here : *ref;
    return true;
}

bool file_ref_inside(Arena *arena, const FileRef *folder, const char *name, FileRef *file,
                     Diagnostics *diags) {
    *file = *folder;
    file->name = path_join(arena, folder->name, name);
    file->path = path_join(arena, folder->path, name);
    return look_up(arena, file, diags);
}

bool file_ref_read(Arena *arena, const FileRef *ref, Slice *contents, Diagnostics *diags) {
    if (!ref->revision) {
        return file_read(arena, ref->path, (Where){0}, contents, diags);
    }
    Where where = {.file = ref->name};
    if (!ref->exists || ref->is_folder) {
        diag_error(diags, DIAG_MISSING_FILE, where, "git has no file %s in %s", ref->path,
                   ref->commit ? ref->revision : "the index");
        diag_hint(diags, "check the path, which starts from the top of the repository");
        return false;
    }
    ProcessResult result;
    if (!process_run(arena, WORDS("cat-file", "--filters", object_of(arena, ref)), &result,
                     diags)) {
        return false;
    }
    if (result.status != 0) {
        diag_system(diags, DIAG_READ_FAILED, where, "git cannot read it: %s",
                    first_line(arena, result.err));
    }
    *contents = result.out;
    return result.status == 0;
}

// NULL where there is no checkout.
static const char *top_folder(Arena *arena) {
    Diagnostics ignored = {.arena = arena};
    const char *top = ask_git(arena, WORDS("rev-parse", "--show-toplevel"), &ignored);
    return top ? path_real(arena, top) : NULL;
}

bool file_ref_is_checkout(Arena *arena, const FileRef *in_git, const FileRef *on_disk) {
    const char *top = in_git->revision && !on_disk->revision ? top_folder(arena) : NULL;
    return top && (file_is_same(in_git->path, on_disk->path) ||
                   file_is_same(path_join(arena, top, in_git->path), on_disk->path));
}

// The commits that it follows: two for the checkout in the middle of a merge.
static Strings tips_of(Arena *arena, const FileRef *ref, Diagnostics *diags) {
    static const char *const HEADS[] = {"HEAD", "MERGE_HEAD"};
    Strings tips = {0};
    if (ref->commit) {
        PUSH(arena, tips, ref->commit);
        return tips;
    }
    const char *top = top_folder(arena);
    const char *path = path_real(arena, ref->path);
    bool checked_out = ref->revision || (top && path && path_below(top, path));
    for (size_t i = 0; checked_out && i < COUNT_OF(HEADS); i++) {
        const char *commit = commit_of(arena, HEADS[i], diags);
        if (commit) {
            PUSH(arena, tips, commit);
        }
    }
    return tips;
}

bool file_ref_at_fork(Arena *arena, const FileRef *older, const FileRef *newer, FileRef *fork,
                      Diagnostics *diags) {
    *fork = *older;
    uint32_t failures = diags->failures;
    Strings tips = older->commit ? tips_of(arena, newer, diags) : (Strings){0};
    if (tips.count == 0) {
        return diags->failures == failures;
    }
    const char *commit = ask_git(
        arena, WORDS("merge-base", older->commit, tips.items[0], tips.items[tips.count - 1]),
        diags);
    if (!commit && is_shallow(arena, diags)) {
        diag_error(diags, DIAG_SHALLOW_CLONE, (Where){.file = newer->name},
                   "it lacks revisions of %s, and this clone is too shallow to tell whether they "
                   "were lost or the branch is only behind",
                   older->name);
        diag_hint(diags, "%s", DEEPEN);
    } else if (commit && !string_equal(commit, older->commit)) {
        fork->commit = commit;
        fork->revision = string_format(arena, "%.*s", SHORT_COMMIT, commit);
        fork->name = string_format(arena, "%s:%s", fork->revision, fork->path);
        look_up(arena, fork, diags);
    }
    return diags->failures == failures;
}

bool git_has_at_a_tip(Arena *arena, const char *path) {
    Diagnostics ignored = {.arena = arena};
    const char *real = path_real(arena, path);
    const char *folder = real ? path_folder(arena, real) : NULL;
    const char *blob =
        real ? ask_git(arena, WORDS("-C", folder, "hash-object", real), &ignored) : NULL;
    ProcessResult refs;
    if (!blob ||
        !process_run(
            arena,
            WORDS("-C", folder, "for-each-ref", "--sort=-committerdate", "--format=%(objectname)"),
            &refs, &ignored) ||
        refs.status != 0) {
        return false;
    }
    Slice tips = slice_of(string_format(arena, ":0\nHEAD\n%s", refs.out.bytes));
    for (Slice tip; slice_next_line(&tips, &tip);) {
        const char *name = string_format(arena, "%s:./%s", slice_copy(arena, tip), path_name(real));
        if (string_equal(blob,
                         ask_git(arena, WORDS("-C", folder, "rev-parse", "--verify", "-q", name),
                                 &ignored))) {
            return true;
        }
    }
    return false;
}
