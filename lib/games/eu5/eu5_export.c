#include "games/eu5/eu5.h"
#include "games/nested/nesting.h"
#include "games/write/adjacency_file.h"
#include "games/write/writers.h"
#include "os/file.h"
#include "source/vectors/projection.h"

// From the bottom. Only bounds in degrees tell where it is.
static int32_t equator_of(const GameExport *job) {
    const MapFile *map = job->map;
    int32_t height = job->atlas.owners.canvas.height;
    if (!map->has_bounds || map->bounds.south < -90 || map->bounds.north > 90) {
        return height / 2;
    }
    double south = projection_northing(map->projection, map->bounds.south);
    double north = projection_northing(map->projection, map->bounds.north);
    double share = (projection_northing(map->projection, 0) - south) / (north - south);
    return (int32_t)(MAX(0, MIN(share, 1)) * height + 0.5);
}

static void write_eu5_default_map(GameExport *job) {
    const char *wraps = job->atlas.owners.canvas.wrap ? "yes" : "no";
    begin_default_map(
        job, string_format(job->arena, "equator_y = %d\nwrap_x = %s\n", equator_of(job), wraps));
    write_setting(job, "wrap_x", wraps);
    write_kind_lists(job);
    write_other_lists(job, DEFAULT_MAP_FILE);
}

static Level level_by_depth(const ScriptEntry *block, Level outer) {
    (void)block;
    return outer > LEVEL_PROVINCE ? outer - 1 : outer;
}

static const NestingForm SETUP = {
    .titles = {"location", "province", "area", "region", "subcontinent", "continent"},
    .level_of = level_by_depth,
    .needed = LEVEL_CONTINENT,
    .keeps_sea_apart = true,
    .topic = "areas",
};

static void write_setup(GameExport *job) {
    GameFile *file = job->map_files.items[SETUP_FILE];
    Nesting nesting = {job, &SETUP, .top = LEVEL_CONTINENT,
                       .is_whole = !job->is_in_mod && !file->exists};
    if (nesting.is_whole) {
        game_file_begin(file, export_begin_script(job).bytes);
    } else if (!file->script.count) {
        nesting_tell_inherited(job, &SETUP, path_name(file->name));
        return;
    }
    PUSH(job->arena, nesting.files, file);
    nesting_write(&nesting);
}

void eu5_write_files(GameExport *job) {
    eu5_write_names(job);
    write_eu5_default_map(job);
    write_setup(job);
    write_adjacencies(job);
}
