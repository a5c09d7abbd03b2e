#include "project/files/git_path.h"

#include "os/file.h"

// As many as Linux follows.
enum { MAX_LINKS = 40 };

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_SUBMODULE } TreeEntryType;

typedef struct {
    TreeEntryType type;
    const char *object;
} TreeEntry;

typedef struct {
    Arena *arena;
    const char *name;
    VEC(GitEntry) steps; // from the top to where the walk stands, for ".." to go back along
    Diagnostics *diags;
} PathWalk;

// Both of git's listings start with the mode. `field` is which word the object's id is.
static TreeEntry entry_of(Arena *arena, const char *line, int field) {
    TreeEntryType type = strncmp(line, "04", 2) == 0   ? ENTRY_FOLDER
                         : strncmp(line, "12", 2) == 0 ? ENTRY_LINK
                         : strncmp(line, "16", 2) == 0 ? ENTRY_SUBMODULE
                                                       : ENTRY_FILE;
    for (int i = 0; i < field; i++) {
        line += strcspn(line, " ");
        line += *line == ' ';
    }
    return (TreeEntry){type, slice_copy(arena, (Slice){line, strcspn(line, " \t")})};
}

static bool find_in_commit(const PathWalk *walk, const GitEntry *at, TreeEntry *found) {
    Slice listing;
    if (!git_read(walk->arena, &at->repository,
                  GIT_WORDS("ls-tree", "-z", at->revision, "--", at->path), walk->name, &listing,
                  walk->diags)) {
        return false;
    }
    *found = listing.size ? entry_of(walk->arena, listing.bytes, 2) : (TreeEntry){0};
    return true;
}

// The index lists files only, each as "MODE OBJECT STAGE\tPATH".
static bool find_in_index(const PathWalk *walk, const GitEntry *at, TreeEntry *found) {
    Slice listing;
    if (!git_read(walk->arena, &at->repository, GIT_WORDS("ls-files", "-sz", "--", at->path),
                  walk->name, &listing, walk->diags)) {
        return false;
    }
    *found = (TreeEntry){0};
    bool is_unmerged = false;
    for (const char *line; !found->type && git_next_entry(&listing, &line);) {
        const char *tab = strchr(line, '\t');
        if (!tab || tab == line || !string_equal(tab + 1, at->path)) {
            found->type = ENTRY_FOLDER;
            continue;
        }
        TreeEntry entry = entry_of(walk->arena, line, 1);
        // Only the file at the end of the way has to be in conflict.
        if (tab[-1] == at->revision[1] || (tab[-1] == '0' && entry.type != ENTRY_FILE)) {
            *found = entry;
        }
        is_unmerged = tab[-1] != '0';
    }
    if (!found->type && is_unmerged && at->revision[1] == '0') {
        diag_error(walk->diags, DIAG_MISSING_FILE, (Where){.file = walk->name},
                   "%s is in conflict, so the index has no one version of it", at->path);
        diag_hint(walk->diags, "name ours as :2:PATH, or theirs as :3:PATH");
        return false;
    }
    return true;
}

// What .gitmodules calls the submodule in that revision, or else its path.
static const char *submodule_name(const PathWalk *walk, const GitEntry *at) {
    static const char START[] = "submodule.";
    Arena *arena = walk->arena;
    const char *modules = string_format(arena, "%s:.gitmodules", at->revision);
    const char *end = string_format(arena, ".path\n%s", at->path);
    ProcessResult result;
    git_run(arena, &at->repository,
            GIT_WORDS("config", "-z", "--blob", modules, "--get-regexp", "^submodule\\..*\\.path$"),
            &result, walk->diags);
    for (const char *entry; git_next_entry(&result.out, &entry);) {
        const char *found = strstr(entry, end);
        // Git too refuses a name that would lead out of its folder.
        if (found && string_equal(found, end) && found > entry + strlen(START) &&
            !strstr(entry, "..")) {
            entry += strlen(START);
            return slice_copy(arena, (Slice){entry, (size_t)(found - entry)});
        }
    }
    return at->path;
}

// A submodule that was moved or is not checked out may still be kept in the store, or for a linked
// worktree in the main one's.
static bool enter_submodule(const PathWalk *walk, GitEntry *at, const char *commit) {
    Arena *arena = walk->arena;
    const Repository *outer = &at->repository;
    Repository places[3] = {0};
    const char *folder = outer->top ? path_join(arena, outer->top, at->path) : NULL;
    if (folder && file_exists(path_join(arena, folder, ".git")) &&
        !git_find_around(arena, folder, &places[0])) {
        places[0] = (Repository){0};
    }
    const char *module = string_format(arena, "modules/%s", submodule_name(walk, at));
    const char *common =
        git_ask(arena, outer, GIT_WORDS("rev-parse", "--git-common-dir"), walk->diags);
    places[1].store = path_real(arena, path_join(arena, outer->store, module));
    places[2].store = common ? path_real(arena, path_join(arena, common, module)) : NULL;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (places[i].store && git_commit_of(arena, &places[i], commit, walk->diags)) {
            *at = (GitEntry){places[i], commit, "", .exists = true};
            return true;
        }
    }
    diag_error(walk->diags, DIAG_MISSING_SUBMODULE, (Where){.file = walk->name},
               "it lies in the submodule %s, whose commit %.12s this clone does not have", at->path,
               commit);
    diag_hint(
        walk->diags,
        "run `git submodule update --init --recursive`, and `git fetch` in the submodule, with "
        "--unshallow if it is shallow; on GitHub, give actions/checkout `submodules: "
        "recursive` and `fetch-depth: 0`");
    return false;
}

static bool refuse_outside(const PathWalk *walk) {
    diag_error(walk->diags, DIAG_MISSING_FILE, (Where){.file = walk->name},
               "this path, or a link on it, leads out of the repository");
    diag_hint(walk->diags, "run mapc in the repository that holds the file");
    return false;
}

// What follows the top of the checkout in an absolute path, which may get there through links.
static const char *from_the_top(const PathWalk *walk, const char *path) {
    const char *top = walk->steps.items[0].repository.top;
    for (const char *end = path + path_root_size(path) - 1; top && *end;) {
        end += 1 + strcspn(end + 1, "/");
        if (file_is_same(top, slice_copy(walk->arena, (Slice){path, (size_t)(end - path)}))) {
            return end + strspn(end, "/");
        }
    }
    return NULL;
}

// Goes on to the entry of that name. For a link, it stays and sets `target`.
static bool step_to(PathWalk *walk, Slice name, const char **target) {
    Arena *arena = walk->arena;
    GitEntry *last = &walk->steps.items[walk->steps.count - 1];
    GitEntry at = *last;
    at.path = path_join(arena, at.path, slice_copy(arena, name));
    TreeEntry found = {0};
    if (!at.blob && !(at.revision[0] == ':' ? find_in_index : find_in_commit)(walk, &at, &found)) {
        return false;
    }
    if (found.type == ENTRY_MISSING) {
        last->exists = false;
        return true;
    }
    if (found.type == ENTRY_LINK) {
        Slice text = {0};
        bool read = git_read(arena, &at.repository, GIT_WORDS("cat-file", "blob", found.object),
                             walk->name, &text, walk->diags);
        *target = text.bytes;
        return read;
    }
    if (found.type == ENTRY_SUBMODULE && !enter_submodule(walk, &at, found.object)) {
        return false;
    }
    at.blob = found.type == ENTRY_FILE ? found.object : NULL;
    PUSH(arena, walk->steps, at);
    return true;
}

bool git_path_follow(Arena *arena, const Repository *repository, const char *revision,
                     const char *path, const char *name, GitEntry *entry, Diagnostics *diags) {
    PathWalk walk = {arena, name, .diags = diags};
    PUSH(arena, walk.steps, (GitEntry){*repository, revision, "", .exists = true});
    for (int links = 0; *path && walk.steps.items[walk.steps.count - 1].exists;) {
        if (path_is_absolute(path)) {
            walk.steps.count = 1;
            path = from_the_top(&walk, path);
            if (!path) {
                return refuse_outside(&walk);
            }
            continue;
        }
        Slice next = {path, strcspn(path, "/")};
        path += next.size + strspn(path + next.size, "/");
        const char *target = NULL;
        if (slice_is(next, "..")) {
            if (--walk.steps.count == 0) {
                return refuse_outside(&walk);
            }
        } else if (!slice_is(next, ".") && !step_to(&walk, next, &target)) {
            return false;
        }
        if (target && ++links > MAX_LINKS) {
            diag_error(diags, DIAG_MISSING_FILE, (Where){.file = name},
                       "the links on this path go round in a circle");
            diag_hint(diags, "name the file by a path without them");
            return false;
        }
        path = target ? string_format(arena, "%s/%s", target, path) : path;
    }
    *entry = walk.steps.items[walk.steps.count - 1];
    return true;
}
