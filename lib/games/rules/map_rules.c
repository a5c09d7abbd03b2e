#include "games/rules/map_rules.h"

#include "base/sort.h"
#include "games/rules/adjacency_rules.h"
#include "source/text/names.h"

static const GameRule MISREAD = {DIAG_RULE_DEFINITIONS, "faulty rows", NULL};
static const GameRule DEFINED_TWICE = {DIAG_RULE_DEFINITIONS, "second definitions",
                                       "the game takes only one of them; remove the other"};
static const GameRule SAME_COLOR = {DIAG_RULE_DEFINITIONS, "repeated colors",
                                    "give each row a color of its own"};
static const GameRule UNPAINTED = {DIAG_RULE_DEFINITIONS, "rows without pixels",
                                   "paint it, or allow rule-definitions if it holds an id back"};
static const GameRule MISSING_ID = {DIAG_RULE_DEFINITIONS, "gaps in the ids",
                                    "add a row with an unused color for each missing id"};
static const GameRule CELL_COUNT = {DIAG_RULE_DEFINITIONS, "rows with too few or too many cells",
                                    NULL};
static const GameRule UNDEFINED = {DIAG_RULE_DEFINITIONS, "mentions of what is not defined",
                                   "take it out, or add its definition"};
static const GameRule BAD_RANGE = {DIAG_RULE_DEFINITIONS, "faulty ranges",
                                   "write RANGE { first last }, with defined ids, the lower first"};
static const GameRule SEA_AND_LAKE = {DIAG_RULE_DEFINITIONS, "that are both sea and lake",
                                      "take it out of one list"};

// A game that goes by names needs those of its own map to stay, unpainted. --renumber drops such
// rows, and closes the gaps, after the rules have run.
static bool wants_pixels(const GameExport *job) {
    return job->game->refers_to_locations != BY_NAME && !job->flags.renumber;
}

static void check_row(ModMap *map, uint32_t row) {
    const SourceRow *source = mod_map_source(map, row);
    Arena *arena = map->job->arena;
    uint32_t first = game_table_find(&map->table, map->rows[row].word);
    uint32_t colored = table_get_number(&map->by_color, source->color);
    if (first == NONE) {
        rule_breach(&map->check, &MISREAD, string_format(arena, "%06x", source->color),
                    source->where, "this row has no id");
    } else if (first != row) {
        rule_breach(&map->check, &DEFINED_TWICE, map->rows[row].word, source->where,
                    "%s %s is defined at %s too", map->noun, map->rows[row].word,
                    where_from(arena, source->where, mod_map_source(map, first)->where));
    } else if (colored != row) {
        rule_breach(&map->check, &SAME_COLOR, string_format(arena, "%06x", source->color),
                    source->where, "%s %s has the color of %s, at %s", map->noun,
                    map->rows[row].word, map->rows[colored].word,
                    where_from(arena, source->where, mod_map_source(map, colored)->where));
    } else if (!mod_map_is_painted(map, row) && wants_pixels(map->job)) {
        mod_map_breach(map, &UNPAINTED, row, source->where, "has no pixels");
    }
}

uint32_t check_reference(ModMap *map, const char *holder, const char *word, Where where) {
    uint32_t row = game_table_find(&map->table, word);
    if (row == NONE) {
        rule_breach(&map->check, &UNDEFINED,
                    string_format(map->job->arena, "%s in %s", word, holder), where,
                    "%s names the %s %s, which is not defined", holder, map->noun, word);
    }
    return row;
}

static Indexes check_range(ModMap *map, const char *holder, const ScriptEntry *range) {
    Indexes rows = game_table_members(&map->table, range, NULL);
    Text words = {.arena = map->job->arena};
    bool is_sound = range->children.count == 2 && rows.count;
    text_addf(&words, "%s = RANGE {", holder);
    FOR_EACH (end, range->children) {
        text_addf(&words, " %s", end->name);
        is_sound = is_sound && game_table_find(&map->table, end->name) != NONE;
    }
    if (!is_sound) {
        rule_breach(&map->check, &BAD_RANGE, holder, range->where,
                    "%s } does not run from one defined id up to another", words.bytes);
    }
    return rows;
}

Indexes check_references(ModMap *map, const char *holder, const ScriptEntry *block) {
    if (script_is_range(block)) {
        return check_range(map, holder, block);
    }
    Indexes rows = {0};
    FOR_EACH (word, block->children) {
        uint32_t row =
            script_is_bare(word) ? check_reference(map, holder, word->name, word->where) : NONE;
        if (row != NONE) {
            PUSH(map->job->arena, rows, row);
        }
    }
    return rows;
}

// Water may be wasteland too, but a sea is no lake.
static void check_lists(ModMap *map, uint32_t file) {
    const GameExport *job = map->job;
    FOR_EACH (entry, job->map_files.items[file]->script) {
        const char *name = name_lower(job->arena, slice_of(entry->name));
        const KindList *list = kind_list_find(job->game, file, name);
        Indexes rows = list || job->game->files[file].only_lists
                           ? check_references(map, name, entry)
                           : (Indexes){0};
        FOR_VALUES (row, rows) {
            if (list && list->kind == KIND_SEA && list->is_usual &&
                mod_map_source(map, row)->kind == KIND_LAKE) {
                mod_map_breach(map, &SEA_AND_LAKE, row, entry->where,
                               "is in %s, and among the lakes too", name);
            }
        }
    }
}

void check_common_rules(ModMap *map) {
    FOR_EACH (fault, map->misread.list) {
        if (fault->id != DIAG_BAD_KIND) { // which the game's own rules tell more exactly
            rule_breach(&map->check, &MISREAD, fault->message, fault->where, "%s", fault->message);
        }
    }
    for (uint32_t row = 0; row < map->table.rows.count; row++) {
        check_row(map, row);
    }
    check_picture(map);
    for (uint32_t file = 0; file < MAX_GAME_FILES; file++) {
        check_lists(map, file);
    }
    check_adjacencies(map);
}

static void check_gaps(ModMap *map) {
    Arena *arena = map->job->arena;
    uint32_t count = map->table.rows.count;
    uint64_t *ids = NEW(arena, uint64_t, count);
    for (uint32_t row = 0; row < count; row++) {
        ids[row] = mod_map_source(map, row)->id;
    }
    const uint32_t *order = sort_by_key(arena, ids, count);
    for (uint32_t i = 0, last = 0; i < count; i++) {
        const SourceRow *source = mod_map_source(map, order[i]);
        if (source->id > last + 1) {
            rule_breach(&map->check, &MISSING_ID, string_format(arena, "%u", last + 1),
                        source->where, "%s wants ids without a gap, and %u follows %u",
                        map->job->game->title, source->id, last);
        }
        last = source->id;
    }
}

void check_numbered_rows(ModMap *map, uint32_t fewest, uint32_t most) {
    const GameExport *job = map->job;
    const GameFile *file = map->defining.items[0];
    if (!job->flags.renumber) {
        check_gaps(map);
    }
    CsvReader csv = csv_game_reader(job->arena, file->text);
    for (bool is_first = true; csv_next(&csv); is_first = false) {
        Where where = {file->path, csv.line, 0};
        uint32_t id = csv_game_number(&csv, 0);
        uint32_t row = table_get_number(&map->table.by_id, id);
        if (is_first && id != 0) {
            rule_breach(&map->check, &MISSING_ID, "0", where, "%s wants the row of id 0 first",
                        job->game->title);
        }
        if (row != NONE && mod_map_source(map, row)->where.line == csv.line &&
            (csv.width < fewest || csv.width > most)) {
            mod_map_breach(map, &CELL_COUNT, row, where, "has %u cells, and %s wants %u", csv.width,
                           job->game->title, fewest);
        }
    }
}
