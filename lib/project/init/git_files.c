#include "project/init/git_files.h"

#include "os/file.h"
#include "source/settings/map_file.h"
#include "source/text/names.h"

static bool has_line(Slice text, Slice wanted) {
    for (Slice line; slice_next_line(&text, &line);) {
        if (slice_equal(name_trim(line), wanted)) {
            return true;
        }
    }
    return false;
}

static GitFile plan_file(Arena *arena, const char *path, const char *text) {
    GitFile file = {path, slice_of(text), .is_new = !file_exists(path)};
    Slice found;
    if (file.is_new ||
        !file_read(arena, path, (Where){0}, &found, &(Diagnostics){.arena = arena})) {
        found = slice_of("");
    }
    Slice rest = file.text;
    for (Slice line; slice_next_line(&rest, &line);) {
        if (!slice_starts_with(line, "#") && !has_line(found, line)) {
            PUSH(arena, file.lacks, slice_copy(arena, line));
        }
    }
    return file;
}

void git_files_plan(Arena *arena, const char *folder, GitFile files[GIT_FILE_COUNT]) {
    MapFile map = map_file_defaults();
    const char *attributes = string_format(arena,
                                           "# In each clone, run: %s\n"
                                           "%s merge=mapc text eol=lf\n"
                                           "%s merge=union text eol=lf\n"
                                           "paint-*.png binary\n",
                                           GIT_DRIVER_COMMAND, map.ledger, map.edits);
    const char *ignored = string_format(arena,
                                        "# mapc's outputs, and what a killed build may leave\n"
                                        "/%s/\n"
                                        "%s.lock\n"
                                        "*.partial\n",
                                        map.output, map.ledger);
    files[GIT_ATTRIBUTES] =
        plan_file(arena, path_join(arena, folder, ".gitattributes"), attributes);
    files[GIT_IGNORE] = plan_file(arena, path_join(arena, folder, ".gitignore"), ignored);
}

bool git_files_stage(GitFile files[GIT_FILE_COUNT], Transaction *transaction) {
    for (GitFile *file = files; file < files + GIT_FILE_COUNT; file++) {
        file->is_new = file->is_new && !file_exists(file->path);
        if (file->is_new && !transaction_stage(transaction, file->path, &file->text, 1)) {
            return false;
        }
    }
    return true;
}
