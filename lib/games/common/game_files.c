#include "games/common/game_files.h"

#include "os/file.h"
#include "os/folder.h"
#include "source/text/decode.h"
#include "source/text/names.h"

bool game_text_read(Arena *arena, const char *path, Slice *text, Diagnostics *diags) {
    Slice saved;
    DecodedText decoded;
    if (!file_read(arena, path, (Where){0}, &saved, diags)) {
        return false;
    }
    if (!text_decode(arena, saved, &decoded)) {
        diag_error(diags, "not-text", (Where){.file = path}, "this is not a text file");
        diag_hint(diags, "check the path; save a spreadsheet as CSV");
        return false;
    }
    *text = slice_of(slice_copy(arena, decoded.text));
    return true;
}

const char *game_file_find(Arena *arena, Strings folders, const char *name) {
    const char *wanted = name_lower(arena, slice_of(name));
    Diagnostics ignored = {.arena = arena};
    for (uint32_t i = 0; i < folders.count; i++) {
        FolderEntries entries = {0};
        const char *found = NULL;
        folder_list(arena, folders.items[i], &entries, &ignored);
        for (uint32_t j = 0; j < entries.count; j++) {
            const char *entry = entries.items[j].name;
            if (string_equal(entry, name) ||
                (!found && string_equal(name_lower(arena, slice_of(entry)), wanted))) {
                found = entry;
            }
        }
        if (found) {
            return path_join(arena, folders.items[i], found);
        }
    }
    return NULL;
}

bool game_file_read(Arena *arena, Strings folders, Side side, GameFiles *files,
                    Diagnostics *diags) {
    const GameFileSpec *form = &SIDE_FORMS[side];
    GameFile *file = &files->files[side];
    const char *stated =
        form->field ? script_value(files->files[SIDE_DEFAULT_MAP].script, form->field) : NULL;
    file->path = stated ? game_file_find(arena, folders, stated) : NULL;
    file->path = file->path ? file->path : game_file_find(arena, folders, form->name);
    return !file->path ||
           (game_text_read(arena, file->path, &file->text, diags) &&
            (!form->is_script || script_read(arena, file->path, file->text, &file->script, diags)));
}

bool game_files_read(Arena *arena, Strings folders, GameFiles *files, Diagnostics *diags) {
    bool sound = true;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (game_has_side(files->game, side) && !files->files[side].path) {
            sound &= game_file_read(arena, folders, side, files, diags);
        }
    }
    return sound;
}

const char *game_files_kept_folder(Arena *arena, const char *table, Game game) {
    return path_join(arena, path_folder(arena, table),
                     string_format(arena, "kept/%s", GAME_FORMS[game].name));
}
