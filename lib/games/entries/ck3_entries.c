#include "games/entries/entries.h"
#include "games/entries/entry_rules.h"
#include "games/entries/place_names.h"
#include "games/entries/terrain.h"

static bool is_no_seat(const NewRows *added, uint32_t row) {
    return !added->is_seat[row];
}

static const FieldRule HISTORY_FIELDS[] = {
    {"{buildings,special_building,special_building_slot,duchy_capital_building,effect}",
     .action = FIELD_DROP},
    // Only a county's capital can have these.
    {"holding", FIELD_SET, "none", "{tribal,nomad,herder}_holding", is_no_seat},
    {0},
};

static const char *make_history(const NewRows *added, uint32_t row) {
    const GameExport *job = added->job;
    const char *fields = added->is_seat[row]
                             ? "culture = anglo_saxon religion = catholic holding = castle_holding"
                             : "holding = none";
    return row_kind(job, row) == KIND_LAND
               ? string_format(job->arena, "%s = { %s }\n", job->rows[row].word, fields)
               : NULL;
}

static const char *make_terrain(const NewRows *added, uint32_t row) {
    const GameExport *job = added->job;
    return kind_is_ground(row_kind(job, row))
               ? string_format(job->arena, "%s = %s\n", job->rows[row].word,
                               terrain_of_row(job, row))
               : NULL;
}

static const char *make_winter(const NewRows *added, uint32_t row) {
    const GameExport *job = added->job;
    return kind_is_ground(row_kind(job, row))
               ? string_format(job->arena, "%s = { winter_severity_bias = 0.0 }\n",
                               job->rows[row].word)
               : NULL;
}

// The two files that are made have the names of the game's own, which are of another map.
static const EntryRule TERRAIN_RULES[] = {
    {ENTRY_VALUE, "common/province_terrain", .make = make_terrain,
     .own_name = "00_province_terrain.txt",
     .heading = "default_land = plains\ndefault_sea = sea\ndefault_coastal_sea = coastal_sea\n",
     .terrain_field = ""},
    {ENTRY_BLOCK, "common/province_terrain", .make = make_winter,
     .own_name = "01_province_properties.txt"},
    {ENTRY_MEMBER, "map_data/climate.txt", .inside = "*"},
    {ENTRY_MEMBER, "map_data/geographical_regions", .inside = "*/provinces"},
    {ENTRY_MEMBER, "map_data/island_region.txt", "*/provinces", .when = row_is_split},
};

static const EntryRule HISTORY_RULES[] = {
    {ENTRY_BLOCK, "history/provinces", .fields = HISTORY_FIELDS, .make = make_history,
     .own_name = "mapc_provinces.txt"},
    {ENTRY_VALUE, .path = "history/province_mapping"},
};

// A county's capital is its first barony. `seats` is by row.
static void find_seats(const GameExport *job, Script titles, uint32_t *seats) {
    uint32_t seat = NONE;
    FOR_EACH (title, titles) {
        const char *word = script_value(title->children, "province");
        uint32_t row = word ? game_table_find(&job->table, word) : NONE;
        if (row == NONE) {
            find_seats(job, title->children, seats);
        } else if (job->rows[row].location != NONE) {
            seat = seat == NONE ? row : seat;
            seats[row] = seat;
        }
    }
}

// A county takes its culture and its faith from its capital, which must have a holding. So a new
// capital takes after that of its origin's county.
static void model_seats(NewRows *added) {
    const GameExport *job = added->job;
    uint32_t *seats = arena_nones(job->arena, job->table.rows.count);
    GameFileList files = mod_scripts(job->mod, "common/landed_titles");
    FOR_VALUES (file, files) {
        find_seats(job, file->script, seats);
    }
    FOR_VALUES (row, added->rows) {
        uint32_t seat = added->models[row] == NONE ? NONE : seats[added->models[row]];
        added->is_seat[row] = seats[row] == row;
        if (added->is_seat[row] && seat != NONE && !job->rows[seat].is_added) {
            added->models[row] = seat;
        }
    }
}

// By row: what definition.csv calls a sea, a river or a lake, which is the key of its text.
static const char **water_keys(const GameExport *job) {
    enum { NAME_COLUMN = 4 };
    const char **keys = NEW(job->arena, const char *, job->table.rows.count);
    const char *name =
        mod_stated_name(job->mod, &job->map_files, "definitions", job->game->definitions);
    for (CsvReader csv = game_file_csv(mod_file(job->mod, name)); csv_next(&csv);) {
        uint32_t row = game_table_find(&job->table, slice_copy(job->arena, csv_cell(&csv, 0)));
        const char *key = name_clean(job->arena, csv_cell(&csv, NAME_COLUMN));
        if (row != NONE && !kind_is_ground(row_kind(job, row)) && script_is_word(key)) {
            keys[row] = key;
        }
    }
    return keys;
}

// The names of land are those of its baronies.
void ck3_write_entries(GameExport *job) {
    NewRows added = new_rows_find(job);
    entries_write(&added, TERRAIN_RULES, COUNT_OF(TERRAIN_RULES));
    Localisation names = {job, .topic = "seas"};
    name_locations(&added, &names, (NameKeys){"", .words = water_keys(job)});
    if (added.rows.count) {
        model_seats(&added);
        entries_write(&added, HISTORY_RULES, COUNT_OF(HISTORY_RULES));
    }
}
