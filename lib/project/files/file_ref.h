// Files and folders that are named either by a path or, in git, as REV:PATH.
#pragma once

#include "project/files/git_path.h"

typedef struct {
    const char *name;     // as the user gave it, for messages
    const char *path;     // on disk, or from the top of the repository
    const char *revision; // as given: "main", or ":2" for a stage of the index. NULL on disk
    const char *commit;   // NULL on disk and in the index
    bool exists, is_folder;
    Repository repository; // that has the revision
    GitEntry entry;        // where the path leads there
} FileRef;

// Whether it is REV:PATH. One that exists on disk is never taken for that, nor is C:/keys.jsonl on
// Windows. There c:keys.jsonl is always in the branch c.
bool file_ref_is_in_git(const char *name);

// Git is asked in the working folder, and PATH starts from the top of the repository or, failing
// that, from the working folder. That the file is missing is no failure yet; that git cannot tell
// is one.
bool file_ref_find(Arena *arena, const char *name, FileRef *ref, Diagnostics *diags);

// The file of that name in a folder.
bool file_ref_inside(Arena *arena, const FileRef *folder, const char *name, FileRef *file,
                     Diagnostics *diags);

// Another path of the revision that `other` is in.
bool file_ref_beside(Arena *arena, const FileRef *other, const char *path, FileRef *file,
                     Diagnostics *diags);

// Its path from the top of the repository, or NULL for a file on disk that lies outside.
const char *file_ref_path_in(Arena *arena, const Repository *repository, const FileRef *ref);

// Reads it as a checkout would write it, through Git LFS too.
bool file_ref_read(Arena *arena, const FileRef *ref, Slice *contents, Diagnostics *diags);

// Whether `on_disk` is the checkout of the path that `in_git` has, and git could come to hold it:
// it is not ignored, nor in another repository that is no submodule.
bool file_ref_is_checkout(Arena *arena, const FileRef *in_git, const FileRef *on_disk);

// `older` as it stood where the branch of `newer` left it, which for a file in the checkout is the
// branch checked out. It is `older` itself if either is on no branch, or they share no commit.
bool file_ref_at_fork(Arena *arena, const FileRef *older, const FileRef *newer, FileRef *fork,
                      Diagnostics *diags);
