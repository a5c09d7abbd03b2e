#include "project/files/file_ref.h"

#include "os/file.h"

// In messages: few enough digits to read, and enough to name one commit in a large repository.
enum { SHORT_COMMIT = 12 };

static const char DEEPEN[] = "run `git fetch --unshallow`; on GitHub, give actions/checkout "
                             "`fetch-depth: 0`";

static bool is_shallow(Arena *arena, const Repository *repository, Diagnostics *diags) {
    return string_equal(
        git_ask(arena, repository, GIT_WORDS("rev-parse", "--is-shallow-repository"), diags),
        "true");
}

static bool look_up(Arena *arena, FileRef *ref, Diagnostics *diags) {
    if (!ref->revision) {
        ref->exists = file_exists(ref->path);
        ref->is_folder = file_is_folder(ref->path);
        return true;
    }
    const char *revision = ref->commit ? ref->commit : *ref->revision ? ref->revision : ":0";
    if (!git_path_follow(arena, &ref->repository, revision, ref->path, ref->name, &ref->entry,
                         diags)) {
        return false;
    }
    ref->exists = ref->entry.exists;
    ref->is_folder = ref->exists && !ref->entry.blob;
    return true;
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

static bool find_repository(Arena *arena, FileRef *ref, Diagnostics *diags) {
    const char *complaint = NULL;
    bool found = git_find_own(arena, &ref->repository, &complaint, diags);
    if (complaint) {
        diag_error(diags, DIAG_NO_REPOSITORY, (Where){.file = ref->name},
                   "there is no such file, and git says: %s", complaint);
        diag_hint(diags, "check the path; for REV:PATH, run mapc inside the git repository");
    }
    return found;
}

// A path from the working folder, as one from the top.
static const char *from_here(Arena *arena, const Repository *repository, const char *path) {
    const char *here = path_real(arena, ".");
    const char *below = here && repository->top ? path_below(repository->top, here) : NULL;
    return below ? path_join(arena, below, path) : path;
}

static void refuse_revision(Arena *arena, const FileRef *ref, Diagnostics *diags) {
    Where where = {.file = ref->name};
    const char *remote = string_format(arena, "origin/%s", ref->revision);
    bool has_remote = git_commit_of(arena, &ref->repository, remote, diags) != NULL;
    if (!has_remote && is_shallow(arena, &ref->repository, diags)) {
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

bool file_ref_is_in_git(const char *name) {
    return find_divider(name) &&
           (path_root_size(name) ? !path_is_absolute(name) : !file_exists(name));
}

bool file_ref_find(Arena *arena, const char *name, FileRef *ref, Diagnostics *diags) {
    *ref = (FileRef){.name = name, .path = name};
    const char *divider = file_ref_is_in_git(name) ? find_divider(name) : NULL;
    if (!divider) {
        return look_up(arena, ref, diags);
    }
    ref->revision = slice_copy(arena, (Slice){name, (size_t)(divider - name)});
    ref->path = divider + 1;
    if (!find_repository(arena, ref, diags)) {
        return false;
    }
    if (name[0] != ':') {
        ref->commit = git_commit_of(arena, &ref->repository, ref->revision, diags);
        if (!ref->commit) {
            refuse_revision(arena, ref, diags);
            return false;
        }
    }
    FileRef nearby = *ref;
    nearby.path = from_here(arena, &ref->repository, ref->path);
    Slice first = {ref->path, strcspn(ref->path, "/")};
    if (slice_is(first, ".") || slice_is(first, "..") || string_equal(nearby.path, ref->path)) {
        *ref = nearby;
        return look_up(arena, ref, diags);
    }
    if (!look_up(arena, ref, diags) || (!ref->exists && !look_up(arena, &nearby, diags))) {
        return false;
    }
    if (nearby.exists || (!ref->exists && file_exists(ref->path))) {
        *ref = nearby;
    }
    return true;
}

bool file_ref_inside(Arena *arena, const FileRef *folder, const char *name, FileRef *file,
                     Diagnostics *diags) {
    *file = *folder;
    file->name = path_join(arena, folder->name, name);
    file->path = path_join(arena, folder->path, name);
    return look_up(arena, file, diags);
}

bool file_ref_beside(Arena *arena, const FileRef *other, const char *path, FileRef *file,
                     Diagnostics *diags) {
    *file = *other;
    file->name = string_format(arena, "%s:%s", other->revision, path);
    file->path = path;
    return look_up(arena, file, diags);
}

const char *file_ref_path_in(Arena *arena, const Repository *repository, const FileRef *ref) {
    if (ref->revision) {
        return ref->path;
    }
    const char *real = path_real(arena, ref->path);
    return real && repository->top ? path_below(repository->top, real) : NULL;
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
    const GitEntry *entry = &ref->entry;
    const char *path = string_format(arena, "--path=%s", entry->path);
    if (!git_read(arena, &entry->repository, GIT_WORDS("cat-file", "--filters", path, entry->blob),
                  ref->name, contents, diags)) {
        return false;
    }
    if (git_is_lfs_pointer(*contents)) {
        diag_error(diags, DIAG_MISSING_FILE, where, "git has only a Git LFS pointer to this file");
        diag_hint(diags,
                  "run `git lfs install` and `git lfs fetch --all`, and see that "
                  ".gitattributes lists %s",
                  entry->path);
        return false;
    }
    return true;
}

// Whether a file of the checkout could be committed, there or in a submodule.
static bool could_be_added(Arena *arena, const Repository *repository, const char *path) {
    Diagnostics ignored = {.arena = arena};
    Repository holder;
    const char *real = path_join(arena, repository->top, path);
    if (!git_find_around(arena, path_folder(arena, real), &holder)) {
        return false;
    }
    const char *inside = path_below(holder.top, real);
    const char *listed = inside ? git_ask(arena, &holder,
                                          GIT_WORDS("ls-files", "--cached", "--others",
                                                    "--exclude-standard", "--", inside),
                                          &ignored)
                                : NULL;
    while (listed && *listed && !string_equal(holder.top, repository->top)) {
        const char *inner = holder.top;
        inside = git_find_around(arena, path_folder(arena, inner), &holder)
                     ? path_below(holder.top, inner)
                     : NULL;
        listed =
            inside ? git_ask(arena, &holder, GIT_WORDS("ls-files", "--", inside), &ignored) : NULL;
    }
    return listed && *listed;
}

bool file_ref_is_checkout(Arena *arena, const FileRef *in_git, const FileRef *on_disk) {
    const Repository *repository = &in_git->repository;
    const char *path = on_disk->revision ? NULL : file_ref_path_in(arena, repository, on_disk);
    return path && file_is_same(path_join(arena, repository->top, in_git->path), on_disk->path) &&
           could_be_added(arena, repository, path);
}

// The commits that it follows: two for the checkout in the middle of a merge.
static Strings tips_of(Arena *arena, const Repository *repository, const FileRef *ref,
                       Diagnostics *diags) {
    static const char *const HEADS[] = {"HEAD", "MERGE_HEAD"};
    Strings tips = {0};
    if (ref->commit) {
        PUSH(arena, tips, ref->commit);
        return tips;
    }
    bool checked_out = file_ref_path_in(arena, repository, ref) != NULL;
    for (size_t i = 0; checked_out && i < COUNT_OF(HEADS); i++) {
        const char *commit = git_commit_of(arena, repository, HEADS[i], diags);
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
    const Repository *repository = &older->repository;
    Strings tips = older->commit ? tips_of(arena, repository, newer, diags) : (Strings){0};
    if (tips.count == 0) {
        return diags->failures == failures;
    }
    const char *commit = git_ask(
        arena, repository,
        GIT_WORDS("merge-base", older->commit, tips.items[0], tips.items[tips.count - 1]), diags);
    if (!commit && is_shallow(arena, repository, diags)) {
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
