#include "games/common/mod_folders.h"

#include "os/file.h"
#include "source/text/names.h"

// The copies of the map's own files lie directly in the kept folder, and all others in this one.
#define KEPT_OTHERS "mod"

static bool is_named(Arena *arena, const char *folder, const char *name) {
    const char *real = path_real(arena, folder);
    Slice own = slice_of(real ? real : folder);
    own.size -= own.size > 1 && own.bytes[own.size - 1] == '/';
    return string_equal(path_name(name_lower(arena, own)), name);
}

static const char *folder_above(Arena *arena, const char *folder) {
    const char *name = path_name(folder);
    return *name && *name != '.' ? path_folder(arena, folder) : path_join(arena, folder, "..");
}

// Adds the folder as `prefix`, and those above it for as long as they are named as the game has
// them.
static void add_upwards(Mod *mod, ModFolder folder) {
    Arena *arena = mod->arena;
    PUSH(arena, mod->folders, folder);
    if (*folder.prefix && is_named(arena, folder.path, path_name(folder.prefix))) {
        add_upwards(mod,
                    (ModFolder){strchr(folder.prefix, '/') ? path_folder(arena, folder.prefix) : "",
                                folder_above(arena, folder.path),
                                folder.target ? path_join(arena, folder.target, "..") : NULL});
    }
}

void mod_add_source(Mod *mod, Strings map_folders) {
    FOR_VALUES (folder, map_folders) {
        add_upwards(mod, (ModFolder){mod->game->folder ? mod->game->folder : "", folder, NULL});
    }
}

static bool has_entry(const Mod *mod, const char *folder, const char *name) {
    return mod_find_among(mod, (Strings){&folder, 1, 1}, name) != NULL;
}

void mod_add_destination(Mod *mod, const char *folder) {
    Arena *arena = mod->arena;
    const char *map = mod->game->folder;
    const char *above = strchr(map, '/') ? path_folder(arena, map) : NULL;
    bool has_map_folder = has_entry(mod, folder, path_name(map));
    bool is_top = above ? has_entry(mod, folder, above) : has_map_folder;
    bool is_inside = above && (is_named(arena, folder, above) ||
                               is_named(arena, folder_above(arena, folder), above));
    const char *prefix = "";
    if (!is_top && !has_map_folder &&
        (has_entry(mod, folder, mod->game->definitions) ||
         (is_inside && is_named(arena, folder, path_name(map))))) {
        prefix = map;
    } else if (above && !is_top && (has_map_folder || is_inside)) {
        prefix = above;
    }
    add_upwards(mod, (ModFolder){prefix, folder, ""});
}

void mod_add_kept(Mod *mod, const char *folder) {
    PUSH(mod->arena, mod->folders, (ModFolder){mod->game->folder, folder, NULL});
    PUSH(mod->arena, mod->folders,
         (ModFolder){"", path_join(mod->arena, folder, KEPT_OTHERS), NULL});
}

const char *mod_kept_folder(Arena *arena, const char *table, const Game *game) {
    return path_join(arena, path_folder(arena, table), string_format(arena, "kept/%s", game->name));
}

const char *mod_kept_path(const Mod *mod, const char *folder, const char *name) {
    const char *within = path_below(mod->game->folder, name);
    return path_join(mod->arena, folder,
                     within ? within : path_join(mod->arena, KEPT_OTHERS, name));
}

Strings mod_kept_names(const Mod *mod, const char *folder) {
    Mod kept = mod_create(mod->arena, mod->game, mod->diags);
    PUSH(mod->arena, kept.folders, (ModFolder){mod->game->folder, folder, NULL});
    Strings all = mod_list(&kept, mod->game->folder, "");
    Strings names = {0};
    FOR_VALUES (name, all) {
        const char *within = path_below(mod->game->folder, name);
        const char *other = path_below(KEPT_OTHERS, within);
        if (!string_equal(within, KEPT_BASELINE) && !string_equal(within, KEPT_PICTURE) &&
            *path_name(name) != '.') {
            PUSH(mod->arena, names, other ? other : name);
        }
    }
    return names;
}
