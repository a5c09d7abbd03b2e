// Finds git repositories, and asks git about them.
#pragma once

#include "os/system.h"

typedef struct {
    const char *store; // the real path of its .git folder
    const char *top;   // that of its checkout; NULL if it has none
    // Git tells a hook about its own repository in GIT_DIR, GIT_INDEX_FILE and more. Any other
    // repository must not hear of them.
    bool is_own;
} Repository;

#define GIT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The one that a command in the working folder means: what GIT_DIR names, unless the folder lies in
// a submodule of that. If there is none, `complaint` is what git said, or NULL if it cannot be run.
bool git_find_own(Arena *arena, Repository *repository, const char **complaint, Diagnostics *diags);

// The one whose checkout holds `folder`. False outside a repository, and without git.
bool git_find_around(Arena *arena, const char *folder, Repository *repository);

// Runs git at the top of the repository. Paths among the words are taken letter for letter.
bool git_run(Arena *arena, const Repository *repository, const char *const *words,
             ProcessResult *result, Diagnostics *diags);

// The first line that git prints, or NULL if it says no.
const char *git_ask(Arena *arena, const Repository *repository, const char *const *words,
                    Diagnostics *diags);

// All that git prints. If it fails, the file `name` cannot be read.
bool git_read(Arena *arena, const Repository *repository, const char *const *words,
              const char *name, Slice *out, Diagnostics *diags);

// Cuts the next entry off what git printed with -z. False when nothing is left.
bool git_next_entry(Slice *rest, const char **entry);

// The commit that a revision names, or NULL.
const char *git_commit_of(Arena *arena, const Repository *repository, const char *revision,
                          Diagnostics *diags);

// Whether the file is just as git has it in the index, at HEAD or at the tip of any branch or tag.
// False outside a repository, and without git.
bool git_has_at_a_tip(Arena *arena, const char *path);

// Whether these are the bytes that Git LFS leaves in the place of a file that it has not fetched.
static inline bool git_is_lfs_pointer(Slice contents) {
    return slice_starts_with(contents, "version https://git-lfs");
}
