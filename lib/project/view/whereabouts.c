// Which map a build belongs to, and what to call it.
#include "project/view/steps.h"

#include "os/file.h"
#include "source/settings/map_file.h"

enum { DEEPEST = 3 }; // build/draft/map.pack

// For a build in git, where a checkout would put it. NULL if there is no telling.
static const char *path_on_disk(Arena *arena, const FileRef *build) {
    const char *top = build->repository.top;
    if (build->revision) {
        return top ? path_join(arena, top, build->path) : NULL;
    }
    return path_real(arena, build->path);
}

bool view_find_map_file(Arena *arena, const char *name, const FileRef *build, MapFile *map,
                        Diagnostics *diags) {
    if (name) {
        return map_file_read(arena, name, map, diags);
    }
    const char *place = path_on_disk(arena, build);
    for (int depth = 0; place && depth < DEEPEST; depth++) {
        place = path_folder(arena, place);
        // A build can be looked at while its map file is being worked on.
        Diagnostics ignored = {.arena = arena};
        const char *guess = path_join(arena, place, "map.json");
        if (file_exists(guess) && map_file_read(arena, guess, map, &ignored)) {
            return true;
        }
    }
    *map = map_file_defaults();
    map->path = NULL;
    return true;
}

static const char *last_name(Arena *arena, const char *path) {
    const char *real = path_real(arena, path);
    return path_name(real ? real : path);
}

const char *view_short_name(Arena *arena, const FileRef *build) {
    return build->revision ? string_format(arena, "%s:%s", build->revision, build->path)
                           : last_name(arena, build->path);
}

static bool is_of_map(Arena *arena, const FileRef *build, const MapFile *map) {
    const char *real = path_real(arena, build->path);
    const char *output = path_real(arena, map->output);
    return file_is_same(build->path, map->ledger) || file_is_same(build->path, map->output) ||
           (real && output && path_below(output, real));
}

const char *view_title(Arena *arena, const FileRef *build, const MapFile *map) {
    return map->path && !build->revision && is_of_map(arena, build, map)
               ? last_name(arena, path_folder(arena, map->path))
               : view_short_name(arena, build);
}
