#include "games/common/mod.h"

#include "base/sort.h"
#include "os/file.h"
#include "source/text/names.h"

enum { MAX_FOLDER_DEPTH = 8 }; // links may lead in a circle

// A folder that is missing is empty, but one that cannot be read must not pass for that.
static FolderEntries entries_of(const Mod *mod, const char *folder) {
    Diagnostics found = {.arena = mod->arena};
    FolderEntries entries = {0};
    if (!folder_list(mod->arena, folder, &entries, &found) && file_is_folder(folder)) {
        diag_append(mod->diags, &found);
    }
    return entries;
}

const char *mod_find_among(const Mod *mod, Strings folders, const char *name) {
    Arena *arena = mod->arena;
    const char *wanted = name_lower(arena, slice_of(name));
    FOR_VALUES (folder, folders) {
        FolderEntries entries = entries_of(mod, folder);
        const char *found = NULL;
        FOR_EACH (entry, entries) {
            if (string_equal(entry->name, name) ||
                (!found && string_equal(name_lower(arena, slice_of(entry->name)), wanted))) {
                found = entry->name;
            }
        }
        if (found) {
            return path_join(arena, folder, found);
        }
    }
    return NULL;
}

const char *mod_map_name(const Mod *mod, const char *name) {
    return path_join(mod->arena, mod->game->folder ? mod->game->folder : "", name);
}

// What is left of a name within the folder, or NULL if it lies elsewhere.
static const char *name_within(const ModFolder *folder, const char *name) {
    return !*folder->prefix                     ? name
           : string_equal(folder->prefix, name) ? "."
                                                : path_below(folder->prefix, name);
}

static const char *find_in(const Mod *mod, const ModFolder *folder, const char *name) {
    name = name_within(folder, name);
    const char *path = name ? path_join(mod->arena, folder->path,
                                        spelling_as_saved(mod->spellings, folder->path, name))
                            : NULL;
    return path && file_exists(path) ? path : NULL;
}

static const ModFolder *holder_of(const Mod *mod, const char *name, const char **path) {
    FOR_EACH (folder, mod->folders) {
        *path = find_in(mod, folder, name);
        if (*path) {
            return folder;
        }
    }
    return NULL;
}

const char *mod_find(const Mod *mod, const char *name) {
    const char *path = NULL;
    holder_of(mod, name, &path);
    return path;
}

static const ModFolder *target_folder(const Mod *mod, const char *name) {
    FOR_EACH (folder, mod->folders) {
        if (folder->target && name_within(folder, name)) {
            return folder;
        }
    }
    return NULL;
}

const char *mod_target(const Mod *mod, const char *name) {
    const ModFolder *folder = target_folder(mod, name);
    return folder ? path_join(
                        mod->arena, folder->target,
                        spelling_as_saved(mod->spellings, folder->path, name_within(folder, name)))
                  : NULL;
}

static bool is_in_map_folder(const Mod *mod, const char *name) {
    return !mod->game->folder || path_below(mod->game->folder, name);
}

static void read_bytes(Mod *mod, GameFile *file) {
    Slice saved;
    if (!file_read(mod->arena, file->path, (Where){0}, &saved, mod->diags) ||
        game_file_set(file, saved)) {
        return;
    }
    file->target = NULL;
    if (is_in_map_folder(mod, file->name)) {
        diag_error(mod->diags, DIAG_NOT_TEXT, (Where){.file = file->path},
                   "this is not a text file");
        diag_hint(mod->diags, "check the path; save a spreadsheet as CSV");
    }
}

static GameFile *known_file(const Mod *mod, const char *name) {
    uint32_t index = table_get(&mod->by_name, slice_of(name_lower(mod->arena, slice_of(name))));
    return index == NONE ? NULL : mod->files.items[index];
}

GameFile *mod_file_from(Mod *mod, const char *name, const char *path) {
    GameFile *file = known_file(mod, name);
    if (file) {
        if (file->is_read_ahead && !path) {
            game_file_delete(file);
        }
        file->is_read_ahead = false;
        return file;
    }
    Arena *arena = mod->arena;
    const ModFolder *folder = target_folder(mod, name);
    file = NEW(arena, GameFile, 1);
    *file = (GameFile){arena,
                       name,
                       path     ? path
                       : folder ? path_join(arena, folder->path, name_within(folder, name))
                                : name,
                       mod_target(mod, name),
                       .is_kept = is_in_map_folder(mod, name),
                       .ascii_is_legacy = mod->game->writes_legacy_text};
    game_file_set(file, slice_of(""));
    file->exists = false;
    table_add(&mod->by_name, slice_of(name_lower(arena, slice_of(name))), mod->files.count);
    PUSH(arena, mod->files, file);
    if (path) {
        read_bytes(mod, file);
    }
    return file;
}

GameFile *mod_file(Mod *mod, const char *name) {
    GameFile *file = known_file(mod, name);
    if (!file) {
        const char *path = NULL;
        const ModFolder *folder = holder_of(mod, name, &path);
        file = mod_file_from(mod, name, path);
        file->is_written = folder && !folder->target;
    }
    file->is_read_ahead = false;
    return file;
}

static bool parse(GameFile *file, Diagnostics *diags) {
    bool was_parsed = file->is_parsed;
    file->is_parsed = true;
    return was_parsed || script_read(file->arena, file->path, file->text, &file->script, diags);
}

GameFile *mod_script(Mod *mod, const char *name) {
    GameFile *file = mod_file(mod, name);
    Diagnostics found = {.arena = mod->arena};
    if (!parse(file, &found)) {
        const Diagnostic *fault = diag_find(&found, DIAG_BAD_SCRIPT);
        diag_warning(mod->diags, DIAG_BAD_SCRIPT, fault->where,
                     "%s, so what follows may not be read as it was meant", fault->message);
        diag_hint(mod->diags, "%s", fault->hint);
    }
    return file;
}

typedef struct {
    const Mod *mod;
    const char *ending;
    Strings names;
    Table seen;
} ModListing;

static void list_name(ModListing *listing, const char *name) {
    Slice lower = slice_of(name_lower(listing->mod->arena, slice_of(name)));
    size_t size = strlen(listing->ending);
    if (lower.size >= size && slice_is(slice_from(lower, lower.size - size), listing->ending) &&
        table_claim(&listing->seen, lower)) {
        PUSH(listing->mod->arena, listing->names, name);
    }
}

static void list_folder(ModListing *listing, const char *path, const char *name, int depth) {
    Arena *arena = listing->mod->arena;
    FolderEntries entries = entries_of(listing->mod, path);
    FOR_EACH (entry, entries) {
        if (!entry->is_folder) {
            list_name(listing, path_join(arena, name, entry->name));
        } else if (depth < MAX_FOLDER_DEPTH) {
            list_folder(listing, path_join(arena, path, entry->name),
                        path_join(arena, name, entry->name), depth + 1);
        }
    }
}

Strings mod_list(const Mod *mod, const char *folder, const char *ending) {
    ModListing listing = {mod, ending, .seen.arena = mod->arena};
    FOR_EACH (each, mod->folders) {
        const char *path = find_in(mod, each, folder);
        if (path) {
            list_folder(&listing, path, folder, 0);
        }
    }
    FOR_VALUES (file, mod->files) {
        if (file->exists && path_below(folder, file->name)) {
            list_name(&listing, file->name);
        }
    }
    const uint32_t *order = sort_by_string(mod->arena, listing.names.items, listing.names.count);
    Strings sorted = {0};
    for (uint32_t i = 0; i < listing.names.count; i++) {
        const GameFile *file = known_file(mod, listing.names.items[order[i]]);
        if (!file || !file->is_removed) {
            PUSH(mod->arena, sorted, listing.names.items[order[i]]);
        }
    }
    return sorted;
}

GameFileList mod_scripts(Mod *mod, const char *folder) {
    Strings names = mod_list(mod, folder, ".txt");
    GameFileList files = {0};
    FOR_VALUES (name, names) {
        PUSH(mod->arena, files, mod_script(mod, name));
    }
    return files;
}

void mod_apply(Mod *mod) {
    FOR_VALUES (file, mod->files) {
        game_file_apply(file);
    }
}

const char *mod_stated_name(const Mod *mod, const GameFiles *files, const char *field,
                            const char *usual) {
    const char *stated = script_value(files->items[DEFAULT_MAP_FILE]->script, field);
    bool is_plain = stated && *stated && *stated != '.' && !strchr(stated, '/');
    return mod_map_name(mod, is_plain && mod_find(mod, mod_map_name(mod, stated)) ? stated : usual);
}

// default.map comes first, since it may rename the others.
bool mod_read_map_files(Mod *mod, bool replaced, GameFiles *files) {
    uint32_t failures = mod->diags->failures;
    GameFile *none = NEW(mod->arena, GameFile, 1);
    *none = (GameFile){mod->arena, .text = slice_of("")};
    files->items[DEFAULT_MAP_FILE] = none;
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        GameFileSpec spec = mod->game->files[i];
        const char *name = spec.name ? mod_stated_name(mod, files, spec.field, spec.name) : NULL;
        files->items[i] = !name                           ? none
                          : replaced && !spec.is_followed ? mod_file_from(mod, name, NULL)
                                                          : mod_file(mod, name);
        if (name && !strstr(spec.name, ".csv")) {
            parse(files->items[i], mod->diags);
        }
    }
    return mod->diags->failures == failures;
}
