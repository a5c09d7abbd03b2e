#include "games/eu5/eu5.h"
#include "games/write/export_tree.h"
#include "games/write/writers.h"
#include "model/adjacency.h"
#include "source/vectors/projection.h"

enum { PORT_CELLS = 4 }; // land, sea, x and y

static void write_templates(GameExport *job) {
    Script kept = job->map_files.items[TEMPLATES_FILE]->script;
    uint32_t *entry_of = arena_nones(job->arena, job->table.rows.count);
    for (uint32_t i = kept.count; i-- > 0;) {
        uint32_t row =
            kept.items[i].is_block ? game_table_find(&job->table, kept.items[i].name) : NONE;
        if (row != NONE) {
            entry_of[row] = i;
        }
    }
    Text text = export_begin_script(job);
    FOR_VALUES (row, job->order) {
        const ExportRow *exported = &job->rows[row];
        uint32_t at = entry_of[row] != NONE ? entry_of[row] : entry_of[exported->model];
        const char *terrain = export_terrain(job, row);
        if (at < kept.count) {
            ScriptEntry entry = kept.items[at];
            entry.name = exported->word;
            script_write(&text, &entry, 0);
        } else if (terrain) {
            text_addf(&text, "%s = { topography = %s }\n", exported->word, terrain);
        } else {
            text_addf(&text, "%s = { }\n", exported->word);
        }
    }
    export_add_file(job, TEMPLATES_FILE, &text);
}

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

static bool has_open_border(const GameExport *job, uint32_t from, uint32_t to) {
    uint32_t link = adjacency_find(job->atlas.neighbors, from, to);
    return link != NONE && job->geography->link_types[link] != LINK_CLOSED;
}

// A port that the game had stays where it was, for as long as its location touches that water.
static void write_kept_ports(const GameExport *job, Text *text, bool *written) {
    CsvReader csv = csv_game_reader(job->arena, job->map_files.items[PORTS_FILE]->text);
    while (csv_next(&csv)) {
        uint32_t ends[2];
        for (uint32_t i = 0; i < 2; i++) {
            uint32_t row = game_table_find(&job->table, slice_copy(job->arena, csv_cell(&csv, i)));
            ends[i] = row == NONE ? NONE : job->rows[row].location;
        }
        if (ends[0] == NONE || ends[1] == NONE || csv.cells.count < PORT_CELLS ||
            !has_open_border(job, ends[0], ends[1]) ||
            kind_is_ground(job->atlas.places[LEVEL_LOCATION][ends[1]].kind)) {
            continue;
        }
        written[ends[0]] = true;
        text_addf(text, "\n%s;%s;", export_word_of(job, ends[0]), export_word_of(job, ends[1]));
        for (uint32_t i = 2; i < PORT_CELLS; i++) {
            csv_add_game_cell(text, slice_copy(job->arena, csv_cell(&csv, i)));
            text_add_char(text, ';');
        }
        text_add_char(text, 'x');
    }
}

static void write_ports(GameExport *job) {
    uint32_t count = job->atlas.counts[LEVEL_LOCATION];
    bool *written = NEW(job->arena, bool, count);
    Text text = {.arena = job->arena};
    text_add(&text, "LandProvince;SeaZone;x;y;");
    write_kept_ports(job, &text, written);
    for (uint32_t i = 0; i < count; i++) {
        Port port = job->geography->ports[i];
        if (port.sea != NONE && !written[i]) {
            text_addf(&text, "\n%s;%s;", export_word_of(job, i), export_word_of(job, port.sea));
            add_game_point(job, &text, port.point);
            text_add_char(&text, 'x');
        }
    }
    export_add_file(job, PORTS_FILE, &text);
}

void eu5_write_files(GameExport *job) {
    eu5_write_names(job);
    write_templates(job);
    write_eu5_default_map(job);
    write_setup(job);
    write_adjacencies(job, &(AdjacencyStyle){.no_through = "",
                                             .last_row = "",
                                             .has_points = true,
                                             .on_border = {[LINK_STRAIT] = "sea"}});
    write_ports(job);
}
