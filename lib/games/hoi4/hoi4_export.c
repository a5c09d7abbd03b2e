// HOI4's map folder, on the way out.
#include "games/common/script_edit.h"
#include "games/hoi4/hoi4.h"
#include "games/write/adjacency_file.h"
#include "games/write/writers.h"

static const char *imported_cell(const GameExport *job, uint32_t row, const char *field) {
    return job->baseline
               ? baseline_imported(job->baseline, SAID_BY_MAP, job->rows[row].subject, field)
               : NULL;
}

bool hoi4_is_flooded(const GameExport *job, uint32_t row) {
    Kind kind = export_source(job, row)->kind;
    const char *was = imported_cell(job, row, "type");
    return was && !kind_is_ground(kind) && !string_equal(was, KIND_NAMES[kind]);
}

static const char *hoi4_terrain(const GameExport *job, uint32_t row) {
    static const char *const USUAL[KIND_COUNT] = {"plains", "mountain", "ocean", "lakes"};
    Kind kind = export_source(job, row)->kind;
    const char *terrain = export_terrain(job, row);
    if (!terrain && job->rows[row].origin != NONE) {
        row = job->rows[row].origin;
        terrain = export_terrain(job, row);
    }
    bool is_wet = string_equal(terrain, "ocean") || string_equal(terrain, "lakes");
    // The game gives its water one terrain of each kind, unless the files that we took said
    // otherwise.
    bool is_left_over =
        hoi4_is_flooded(job, row) && string_equal(terrain, imported_cell(job, row, "terrain"));
    bool fits =
        kind_is_ground(kind) ? !is_wet : export_kept(job, row, KEPT_TERRAIN) && !is_left_over;
    return terrain && fits ? terrain : USUAL[kind];
}

typedef struct {
    const uint32_t *continents; // by row
    const bool *coastal;        // by location
    const bool *was_coastal;    // by row, at the import; or NULL
} Hoi4Rows;

// A flag that came in wrong stays so until its coast changes, or until an export has mended it.
static const char *coastal_flag(const GameExport *job, const Hoi4Rows *all, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    bool is_coastal = exported->location != NONE && all->coastal[exported->location];
    const char *flag = is_coastal ? "true" : "false";
    const char *stated = exported->model == row ? export_kept(job, row, KEPT_COASTAL) : NULL;
    bool follows_picture =
        exported->location != NONE &&
        (job->flags.mend || exported->is_new ||
         (all->was_coastal && all->was_coastal[row] != is_coastal) ||
         (job->baseline &&
          baseline_was_exported(job->baseline, exported->subject, "coastal flag", flag)));
    return !stated || follows_picture ? flag : (*stated | 0x20) == 't' ? "true" : "false";
}

static void hoi4_cells(const GameExport *job, uint32_t row, const void *context,
                       DefinitionCell *cells) {
    const Hoi4Rows *all = context;
    Kind kind = export_source(job, row)->kind;
    cells[0] = (DefinitionCell){"type", KIND_NAMES[kind_is_ground(kind) ? KIND_LAND : kind]};
    cells[1] = (DefinitionCell){"coastal flag", coastal_flag(job, all, row)};
    cells[2] = (DefinitionCell){"terrain", hoi4_terrain(job, row)};
    cells[3] = (DefinitionCell){"continent", string_format(job->arena, "%u", all->continents[row])};
    // A placeholder's row stays as it is. The import records it, since it may yet be painted.
    bool stays = job->rows[row].location == NONE && !job->is_importing;
    for (uint32_t i = 0; stays && i < MAX_DEFINITION_CELLS; i++) {
        cells[i].field = NULL;
    }
}

static void write_rows(GameExport *job) {
    RunMap imported = job->imported;
    imported.canvas.wrap = true;
    // With the corners fixed, since the game checks the column against that picture.
    Hoi4Rows all = {hoi4_write_continents(job),
                    hoi4_coastal(&job->table, &job->atlas.owners, job->row_of),
                    imported.runs.count ? hoi4_coastal(&job->table, &imported, NULL) : NULL};
    write_definitions(job, "0;0;0;0;land;false;unknown;0\r\n", hoi4_cells, &all);
}

uint32_t hoi4_live_row(const GameExport *job, uint32_t row) {
    uint32_t location = export_live_location(job, row);
    return location == NONE ? NONE : job->row_of[location];
}

// The word itself unless its province is gone. Then that of the heir, or NULL.
static const char *word_today(const GameExport *job, const char *word) {
    uint32_t row = game_table_find(&job->table, word);
    return row != NONE && job->rows[row].is_gone ? export_live_word(job, row) : word;
}

static void follow_required(const GameExport *job, GameFile *file, Script words) {
    Table listed = {.arena = job->arena};
    FOR_EACH (word, words) {
        table_claim(&listed, slice_of(word->name));
    }
    FOR_EACH (word, words) {
        const char *today = word_today(job, word->name);
        if (today && today != word->name && table_claim(&listed, slice_of(today))) {
            script_set_name(file, word, today);
        } else if (today != word->name) {
            script_remove(file, word);
        }
    }
}

static void write_adjacency_rules(GameExport *job) {
    GameFile *file = job->map_files.items[RULES_FILE];
    if (!file->exists && !job->is_in_mod) {
        game_file_begin(file, "");
    }
    FOR_EACH (rule, file->script) {
        follow_required(job, file, script_block(rule->children, "required_provinces"));
        const ScriptEntry *icon = script_find(rule->children, "icon");
        const char *today = icon && icon->value ? word_today(job, icon->value) : NULL;
        if (today) {
            script_set_value(file, icon, today);
        }
    }
}

// Where a mod has states, those say what is impassable.
static void write_impassable_list(GameExport *job) {
    GameFile *file = job->map_files.items[IMPASSABLE_FILE];
    if (!job->came_from_game) {
        game_file_begin(file, "# The game does not read this file. It lists the provinces of the "
                              "impassable states.\n");
    }
    if (file->exists || !mod_list(job->mod, "history/states", ".txt").count) {
        write_kind_lists(job);
    }
}

void hoi4_write_files(GameExport *job) {
    write_rows(job);
    begin_default_map(job, "");
    write_impassable_list(job);
    write_adjacencies(job);
    write_adjacency_rules(job);
    hoi4_write_divisions(job);
    hoi4_write_supply(job);
}
