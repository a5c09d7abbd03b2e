// Files and folders that are named either by a path or, in git, as REV:PATH.
#pragma once

#include "base/diag.h"

typedef struct {
    const char *name;     // as the user gave it, for messages
    const char *path;     // on disk, or in git
    const char *revision; // as given: "main", or ":2" for a stage of the index. NULL on disk
    const char *commit;   // NULL on disk and in the index
    bool exists, is_folder;
} FileRef;

// A path that exists on disk is never taken for REV:PATH. Git is asked in the working folder, and
// PATH starts from the top of the repository or, failing that, from the working folder. That the
// file is missing is no failure yet.
bool file_ref_find(Arena *arena, const char *name, FileRef *ref, Diagnostics *diags);

// The file of that name in a folder.
bool file_ref_inside(Arena *arena, const FileRef *folder, const char *name, FileRef *file,
                     Diagnostics *diags);

// Reads it as a checkout would write it, through Git LFS too.
bool file_ref_read(Arena *arena, const FileRef *ref, Slice *contents, Diagnostics *diags);

// Whether `on_disk` is the checkout of the path that `in_git` has.
bool file_ref_is_checkout(Arena *arena, const FileRef *in_git, const FileRef *on_disk);

// `older` as it stood where the branch of `newer` left it, which for a file in the checkout is the
// branch checked out. It is `older` itself if either is on no branch, or they share no commit.
bool file_ref_at_fork(Arena *arena, const FileRef *older, const FileRef *newer, FileRef *fork,
                      Diagnostics *diags);

// Whether the file is just as git has it in the index, at HEAD or at the tip of any branch or tag.
// False outside a repository, and without git.
bool git_has_at_a_tip(Arena *arena, const char *path);
