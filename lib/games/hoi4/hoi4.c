// Hearts of Iron IV, and how its files are read.
#include "games/hoi4/hoi4.h"

#include "games/entries/entries.h"
#include "games/positions/positions.h"
#include "games/read/readers.h"

enum { KIND = 4, COASTAL, TERRAIN, CONTINENT }; // the cells after the color

static Evidence recognize_hoi4(CsvReader *csv, Script default_map) {
    (void)default_map;
    for (bool more = id_definitions_begin(csv); more; more = csv_next(csv)) {
        bool has_kind = game_cell_is(csv, KIND, "land") || game_cell_is(csv, KIND, "sea") ||
                        game_cell_is(csv, KIND, "lake");
        if (has_kind &&
            (game_cell_is(csv, COASTAL, "true") || game_cell_is(csv, COASTAL, "false"))) {
            return EVIDENCE_CONCLUSIVE;
        }
    }
    return EVIDENCE_NONE;
}

// The continent stays a number until hoi4_read_hierarchy() looks it up.
static void read_hoi4_cells(const CsvReader *csv, GameRow *row, Diagnostics *diags) {
    Arena *arena = csv->arena;
    if (csv_cell(csv, KIND).size) {
        row->source.kind = name_as_kind(arena, csv_cell(csv, KIND), row->source.where, diags);
    }
    row->kept[KEPT_COASTAL] =
        name_clean(arena, slice_of(name_lower(arena, csv_cell(csv, COASTAL))));
    row->kept[KEPT_TERRAIN] = name_clean(arena, csv_cell(csv, TERRAIN));
    uint32_t continent = csv_game_number(csv, CONTINENT);
    if (continent && continent != NONE) {
        row->kept[KEPT_CONTINENT] = string_format(arena, "%u", continent);
    }
}

typedef struct {
    const RunMap *map;
    const GameRow *rows;
    const uint32_t *row_of;
    bool *coastal;
} CoastFinder;

static void note_coast(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    CoastFinder *finder = context;
    uint32_t one = finder->map->runs.items[a].value;
    uint32_t other = finder->map->runs.items[b].value;
    if (one == NONE || other == NONE) {
        return;
    }
    Kind first = finder->rows[finder->row_of ? finder->row_of[one] : one].source.kind;
    Kind second = finder->rows[finder->row_of ? finder->row_of[other] : other].source.kind;
    if (kind_is_ground(MIN(first, second)) && MAX(first, second) == KIND_SEA) {
        finder->coastal[one] = finder->coastal[other] = true;
    }
}

bool *hoi4_coastal(const GameTable *table, const RunMap *map, const uint32_t *row_of) {
    CoastFinder finder = {map, table->rows.items, row_of,
                          NEW(table->arena, bool, table->rows.count)};
    runmap_touches(map, note_coast, &finder);
    return finder.coastal;
}

// An export works the column out anew, so only what it would get otherwise has to be kept.
static void forget_plain_coasts(GameTable *table, RunMap rows) {
    rows.canvas.wrap = true;
    const bool *coastal = hoi4_coastal(table, &rows, NULL);
    const SourceRow *first = NULL;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < table->rows.count; i++) {
        GameRow *row = &table->rows.items[i];
        const char **kept = &row->kept[KEPT_COASTAL];
        *kept = string_equal(*kept, coastal[i] ? "true" : "false") ? NULL : *kept;
        if (*kept && row->pixels && row->source.where.line && !wrong++) {
            first = &row->source;
        }
    }
    if (first) {
        diag_warning(table->mod->diags, DIAG_WRONG_COASTAL, first->where,
                     "%u coastal flag%s with the picture, the first that of %u", wrong,
                     wrong == 1 ? " disagrees" : "s disagree", first->id);
        diag_hint(table->mod->diags, "an export leaves them so. To mend them, drop the coastal "
                                     "column from painted.csv, or export with --mend");
    }
}

static void finish_hoi4_import(GameTable *table, RunMap rows) {
    forget_plain_coasts(table, rows);
    hoi4_report_unlisted(table);
}

static const KindList KIND_LISTS[] = {{IMPASSABLE_FILE, "impassable", KIND_IMPASSABLE, true}, {0}};

const Game HOI4_GAME = {
    .name = "hoi4",
    .title = "HOI4",
    .folder = "map",
    .picture = "provinces.bmp",
    .definitions = "definition.csv",
    .files = {DEFAULT_MAP_SPEC,
              ADJACENCIES_SPEC, [CONTINENTS_FILE] = {"continent.txt", "continent"},
              [RULES_FILE] = {"adjacency_rules.txt", "adjacency_rules"},
              [IMPASSABLE_FILE] = {"impassable.txt"}},
    .kind_lists = KIND_LISTS,
    .recognize = recognize_hoi4,
    .read_definitions = id_definitions_read,
    .read_cells = read_hoi4_cells,
    .read_hierarchy = hoi4_read_hierarchy,
    .finish_import = finish_hoi4_import,
    .always_wraps = true,
    .fit_to_limits = hoi4_fit_to_limits,
    .write_files = hoi4_write_files,
    .write_entries = hoi4_write_entries,
    .write_positions = hoi4_write_positions,
    .check_rules = hoi4_check_rules,
    .default_settings =
        "positions = \"positions.txt\"\nterrain = \"terrain.bmp\"\nrivers = \"rivers.bmp\"\n"
        "heightmap = \"heightmap.bmp\"\ntree_definition = \"trees.bmp\"\n"
        "ambient_object = \"ambient_object.txt\"\nseasons = \"seasons.txt\"\ntree = { 3 4 7 10 }\n",
};
