#include "os/spelling.h"

#include "os/native.h"

#include <unicase.h>

Spellings *spellings_create(Arena *arena, Diagnostics *diags) {
    Table empty = {.arena = arena};
    return arena_copy(arena, &(Spellings){arena, diags, empty, empty, empty, .names = {0}}, 1,
                      sizeof(Spellings));
}

// A letter at a time, as Windows compares names. To it, a dotless i is not an i.
static Slice folded_path(Arena *arena, const char *folder, const char *name) {
    Text folded = {.arena = arena};
    for (Slice rest = slice_of(name); rest.size;) {
        const char *start = rest.bytes;
        uint32_t code = utf8_next(&rest);
        if (code == UTF8_INVALID) {
            text_add_char(&folded, *start);
        } else {
            uint32_t capital = uc_toupper(code);
            text_add_utf8(&folded, code >= 0x80 && capital < 0x80 ? code : capital);
        }
    }
    return slice_of(path_join(arena, folder, text_slice(&folded).bytes));
}

// A folder that is missing is empty, but one that cannot be read must not pass for that.
static void learn_folder(Spellings *known, const char *folder) {
    Arena *arena = known->arena;
    Diagnostics found = {.arena = arena};
    FolderEntries entries;
    if (!folder_list(arena, folder, &entries, &found) && file_is_folder(folder)) {
        diag_append(known->diags, &found);
    }
    FOR_EACH (entry, entries) {
        table_add(&known->exact, slice_of(path_join(arena, folder, entry->name)),
                  known->names.count);
        table_add(&known->folded, folded_path(arena, folder, entry->name), known->names.count);
        PUSH(arena, known->names, entry->name);
    }
}

static const char *spell_entry(Spellings *known, const char *folder, const char *name) {
    folder = *folder ? folder : ".";
    if (table_claim(&known->folders, slice_of(folder))) {
        learn_folder(known, folder);
    }
    uint32_t index = table_get(&known->exact, slice_of(path_join(known->arena, folder, name)));
    if (index == NONE) {
        index = table_get(&known->folded, folded_path(known->arena, folder, name));
    }
    return index == NONE ? name : known->names.items[index];
}

const char *spelling_as_saved(Spellings *known, const char *folder, const char *path) {
    Arena *arena = known->arena;
    const char *name = path_name(path);
    if (!path[path_root_size(path)] ||
        (!native_ignores_case() && file_exists(path_join(arena, folder, path)))) {
        return path;
    }
    // What stands before the name keeps its slashes, so that only letters can differ.
    size_t root = path_root_size(path);
    bool has_folder = name > path + root;
    const char *above = slice_copy(arena, (Slice){path, (size_t)(name - path) - has_folder});
    above = spelling_as_saved(known, folder, above);
    return string_format(arena, "%s%s%s", above, has_folder ? "/" : "",
                         spell_entry(known, path_join(arena, folder, above), name));
}
