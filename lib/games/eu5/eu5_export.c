#include "games/eu5/eu5.h"
#include "games/write/adjacency_file.h"
#include "games/write/export_tree.h"
#include "games/write/writers.h"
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

static void write_nested(const ExportTree *tree, Text *text, Level level, uint32_t place) {
    int depth = LEVEL_CONTINENT - (int)level;
    Buckets children = tree->children[level];
    const char *name = tree->job->words[level][place];
    if (bucket_size(children, place) && level == LEVEL_PROVINCE) {
        script_write_list(text, name, export_tree_words(tree, level, place), depth);
    } else if (bucket_size(children, place)) {
        script_open_block(text, name, depth);
        for (uint32_t i = children.first[place]; i < children.first[place + 1]; i++) {
            write_nested(tree, text, level - 1, children.items[i]);
        }
        script_close_block(text, depth);
    }
}

static void write_setup(GameExport *job) {
    ExportTree tree = export_tree_create(job);
    export_tree_gather(&tree);
    Text text = export_begin_script(job);
    Level top = job->atlas.counts[LEVEL_CONTINENT] ? LEVEL_CONTINENT : LEVEL_SUBCONTINENT;
    if (top != LEVEL_CONTINENT) {
        script_open_block(&text, NO_CONTINENT, 0);
    }
    for (uint32_t i = 0; i < job->atlas.counts[top]; i++) {
        write_nested(&tree, &text, top, i);
    }
    if (top != LEVEL_CONTINENT) {
        script_close_block(&text, 0);
    }
    export_add_file(job, SETUP_FILE, &text);
}

void eu5_write_files(GameExport *job) {
    eu5_write_names(job);
    write_eu5_default_map(job);
    write_setup(job);
    write_adjacencies(job, &EU5_ADJACENCIES);
}
