#include "games/common/game_files.h"

#include "os/file.h"
#include "source/text/decode.h"
#include "source/text/names.h"

bool game_text_read(Arena *arena, const char *path, Slice *text, Diagnostics *diags) {
    Slice saved;
    DecodedText decoded;
    if (!file_read(arena, path, (Where){0}, &saved, diags)) {
        return false;
    }
    if (!text_decode(arena, saved, &decoded)) {
        diag_error(diags, DIAG_NOT_TEXT, (Where){.file = path}, "this is not a text file");
        diag_hint(diags, "check the path; save a spreadsheet as CSV");
        return false;
    }
    *text = slice_of(slice_copy(arena, decoded.text));
    return true;
}

const char *game_file_find(Arena *arena, Strings folders, const char *name) {
    const char *wanted = name_lower(arena, slice_of(name));
    Diagnostics ignored = {.arena = arena};
    FOR_VALUES (folder, folders) {
        FolderEntries entries = {0};
        const char *found = NULL;
        folder_list(arena, folder, &entries, &ignored);
        for (uint32_t j = 0; j < entries.count; j++) {
            const char *entry = entries.items[j].name;
            if (string_equal(entry, name) ||
                (!found && string_equal(name_lower(arena, slice_of(entry)), wanted))) {
                found = entry;
            }
        }
        if (found) {
            return path_join(arena, folder, found);
        }
    }
    return NULL;
}

// default.map comes first, since it may rename the others.
bool game_files_read(Arena *arena, Strings folders, const Game *game, GameFiles *files,
                     Diagnostics *diags) {
    bool sound = true;
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        GameFileSpec spec = game->files[i];
        GameFile *file = &files->items[i];
        if (!spec.name || file->path) {
            continue;
        }
        const char *stated = script_value(files->items[DEFAULT_MAP_FILE].script, spec.field);
        file->path = stated ? game_file_find(arena, folders, stated) : NULL;
        file->path = file->path ? file->path : game_file_find(arena, folders, spec.name);
        sound &=
            !file->path || (game_text_read(arena, file->path, &file->text, diags) &&
                            (strstr(spec.name, ".csv") ||
                             script_read(arena, file->path, file->text, &file->script, diags)));
    }
    return sound;
}

const char *game_files_kept_folder(Arena *arena, const char *table, const Game *game) {
    return path_join(arena, path_folder(arena, table), string_format(arena, "kept/%s", game->name));
}
