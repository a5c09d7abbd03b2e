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

static bool stage_or_compare(Arena *arena, GitFile *file, Slice text, Transaction *transaction,
                             Diagnostics *diags) {
    file->is_new = !file_exists(file->path);
    if (file->is_new) {
        return transaction_stage(transaction, file->path, &text, 1);
    }
    Slice found;
    if (!file_read(arena, file->path, (Where){0}, &found, diags)) {
        return false;
    }
    for (Slice line; slice_next_line(&text, &line);) {
        if (!slice_starts_with(line, "#") && !has_line(found, line)) {
            PUSH(arena, file->lacks, slice_copy(arena, line));
        }
    }
    return true;
}

bool git_files_stage(Arena *arena, const char *folder, Transaction *transaction,
                     GitFile files[GIT_FILE_COUNT], Diagnostics *diags) {
    MapFile map = map_file_defaults();
    const char *attributes = string_format(arena,
                                           "# In each clone, run: %s\n"
                                           "%s merge=mapc text eol=lf\n"
                                           "%s merge=union text eol=lf\n"
                                           "paint-*.txt text eol=lf\n",
                                           GIT_DRIVER_COMMAND, map.ledger, map.edits);
    const char *ignored = string_format(arena,
                                        "# mapc's outputs, and what a killed build may leave\n"
                                        "/%s/\n"
                                        "%s.lock\n"
                                        "*.partial\n",
                                        map.output, map.ledger);
    files[GIT_ATTRIBUTES] = (GitFile){.path = path_join(arena, folder, ".gitattributes")};
    files[GIT_IGNORE] = (GitFile){.path = path_join(arena, folder, ".gitignore")};
    return stage_or_compare(arena, &files[GIT_ATTRIBUTES], slice_of(attributes), transaction,
                            diags) &&
           stage_or_compare(arena, &files[GIT_IGNORE], slice_of(ignored), transaction, diags);
}
