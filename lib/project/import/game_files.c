#include "project/import/game_files.h"

#include "os/file.h"
#include "os/folder.h"
#include "source/text/decode.h"
#include "source/text/names.h"

bool dossier_read_text(Arena *arena, const char *path, Slice *text, Diagnostics *diags) {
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

const char *dossier_find(Arena *arena, Strings folders, const char *name) {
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

bool dossier_read_side(Arena *arena, Strings folders, Side side, Dossier *dossier,
                       Diagnostics *diags) {
    const SideForm *form = &SIDE_FORMS[side];
    SideFile *file = &dossier->files[side];
    const char *stated =
        form->field ? script_value(dossier->files[SIDE_DEFAULT_MAP].script, form->field) : NULL;
    file->path = stated ? dossier_find(arena, folders, stated) : NULL;
    file->path = file->path ? file->path : dossier_find(arena, folders, form->name);
    return !file->path ||
           (dossier_read_text(arena, file->path, &file->text, diags) &&
            (!form->is_script || script_read(arena, file->path, file->text, &file->script, diags)));
}

bool dossier_read(Arena *arena, Strings folders, Dossier *dossier, Diagnostics *diags) {
    bool sound = true;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (game_has_side(dossier->game, side) && !dossier->files[side].path) {
            sound &= dossier_read_side(arena, folders, side, dossier, diags);
        }
    }
    return sound;
}

const char *dossier_kept_folder(Arena *arena, const char *table, Game game) {
    return path_join(arena, path_folder(arena, table),
                     string_format(arena, "kept/%s", GAME_FORMS[game].name));
}
