// A path in the wrong letter case works on Windows. Elsewhere its file would be missing, or a new
// ledger would be started beside the real one.
#include "source/settings/map_file.h"

#include "os/file.h"
#include "os/spelling.h"

// Whether the system takes it for the same, as far as the last letter that differs. What follows
// may be a pattern, or a file that is yet to be made.
static bool is_found(Arena *arena, const char *folder, const char *written, const char *saved) {
    while (string_equal(path_name(written), path_name(saved))) {
        written = path_folder(arena, written);
        saved = path_folder(arena, saved);
    }
    return file_exists(path_join(arena, folder, written));
}

static void check_path(Spellings *known, const char *folder, WrittenPath written,
                       Diagnostics *diags) {
    const char *saved = spelling_as_saved(known, folder, written.text);
    if (string_equal(saved, written.text)) {
        return;
    }
    if (is_found(known->arena, folder, written.text, saved)) {
        diag_warning(diags, DIAG_WRONG_CASE, written.where,
                     "%s is spelled %s on the disk, so this map will not build on Linux",
                     written.text, saved);
    } else {
        diag_error(diags, DIAG_WRONG_CASE, written.where,
                   "%s is spelled %s on the disk, and letter case counts here", written.text,
                   saved);
    }
    diag_hint(diags, written.where.line ? "write \"%s\", or rename the file" : "rename %s", saved);
}

bool map_file_check_case(Arena *arena, const MapFile *map, const char *ledger, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    Arena *scratch = arena_child(arena);
    // A folder that cannot be listed may still hold files that can be read.
    Spellings *known = spellings_create(scratch, &(Diagnostics){.arena = scratch});
    const char *folder = path_folder(scratch, map->path);
    FOR_EACH (written, map->paths) {
        // The outputs can be made anywhere, and "Build" may well lie beside another tool's "build".
        const char *path = path_join(scratch, folder, written->text);
        if (!string_equal(path, map->output) && !(ledger && string_equal(path, map->ledger))) {
            check_path(known, folder, *written, diags);
        }
    }
    arena_destroy(scratch);
    return diags->failures == failures;
}
