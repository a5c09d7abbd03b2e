#include "games/rules/adjacency_rules.h"

#include "games/write/adjacency_file.h"

#define ADJACENCY_RULE_OF(name, things, hint) \
    static const GameRule name = {DIAG_RULE_ADJACENCY, things, hint}

ADJACENCY_RULE_OF(NO_END_ROW, "files without an end row", "end the file with a row of -1");
ADJACENCY_RULE_OF(NO_HEADER, "files without a header", "begin the file with From;To;Type;Through");
ADJACENCY_RULE_OF(BARE_HEADER, "files without rows", "leave the file empty");
ADJACENCY_RULE_OF(PARKED, "rows below the end row", "move it up, or put # before it");
ADJACENCY_RULE_OF(WIDTH, "rows of the wrong length", NULL);
ADJACENCY_RULE_OF(BAD_END, "adjacencies with a wrong end", "correct the id, or remove the row");
ADJACENCY_RULE_OF(BAD_THROUGH, "adjacencies with a wrong Through",
                  "name the province that lies between the ends");
ADJACENCY_RULE_OF(BAD_TYPE, "adjacencies of unknown types", NULL);
ADJACENCY_RULE_OF(BAD_POINT, "adjacencies with wrong coordinates",
                  "correct them, or write -1 for none");
ADJACENCY_RULE_OF(MIXED, "adjacencies between two kinds", "remove the row");
ADJACENCY_RULE_OF(ON_BORDER, "straits on a land border", "remove the row, or part the two");
ADJACENCY_RULE_OF(NO_BORDER, "closed borders that are none", "remove the row");
ADJACENCY_RULE_OF(CLOSED_CELLS, "closed borders with more than their ends",
                  "write -1 for Through and the coordinates, and no rule");
ADJACENCY_RULE_OF(UNKNOWN_RULE, "unknown adjacency rules", "add it to adjacency_rules.txt");

typedef struct {
    ModMap *map;
    RuleCheck *check;
    const GameExport *job;
    const AdjacencyStyle *style;
    AdjacencyRows imported;
    Table by_family, by_ends; // of those
    Adjacency neighbors;
    const GameFile *rules_file; // once a row has named a rule
    Table rule_names;
    // The row that is being checked:
    const AdjacencyRow *row;
    const char *subject, *from, *to;
} AdjacencyCheck;

#define BREACH(at, rule, ...) \
    rule_breach((at)->check, &(rule), (at)->subject, (at)->row->where, __VA_ARGS__)

static void index_imported(AdjacencyCheck *at) {
    at->imported = adjacencies_as_imported(at->job);
    at->by_family = at->by_ends = (Table){.arena = at->job->arena};
    for (uint32_t i = 0; i < at->imported.live.count; i++) {
        const uint32_t *ends = at->imported.live.items[i].ends;
        if (ends[0] != NONE && ends[1] != NONE) {
            table_add_number(&at->by_ends, adjacency_pair(ends[0], ends[1]), i);
            table_add_number(&at->by_family, adjacency_family(at->job, ends), i);
        }
    }
}

// A row keeps the subject that it had at the import, through merges and splits.
static void turn_to(AdjacencyCheck *at, const AdjacencyRow *row) {
    const GameExport *job = at->job;
    at->row = row;
    at->from = adjacency_cell(row, ADJACENCY_FROM);
    at->to = adjacency_cell(row, ADJACENCY_TO);
    if (row->ends[0] == NONE || row->ends[1] == NONE) {
        at->subject = string_format(job->arena, "%s-%s", row->ends[0] == NONE ? at->from : "",
                                    row->ends[1] == NONE ? at->to : "");
        return;
    }
    uint32_t index = table_get_number(&at->by_ends, adjacency_pair(row->ends[0], row->ends[1]));
    if (index == NONE) {
        index = table_get_number(&at->by_family, adjacency_family(job, row->ends));
    }
    at->subject =
        adjacency_subject(job, (index == NONE ? row : &at->imported.live.items[index])->ends);
}

// By the mod's own definitions, which may have more than the map.
static uint32_t place_in(const AdjacencyCheck *at, uint32_t column) {
    return game_table_find(&at->map->table, adjacency_cell(at->row, column));
}

// What is wrong with the place that a cell names, or NULL.
static const char *fault_of_place(const AdjacencyCheck *at, uint32_t column) {
    uint32_t place = place_in(at, column);
    return place == NONE                        ? "is not defined"
           : mod_map_is_painted(at->map, place) ? NULL
                                                : "has no pixels";
}

static bool check_ends(const AdjacencyCheck *at) {
    for (uint32_t end = 0; end < 2; end++) {
        const char *fault = fault_of_place(at, end);
        if (fault) {
            BREACH(at, BAD_END, "the adjacency's end \"%s\" %s", end ? at->to : at->from, fault);
            return false;
        }
    }
    bool is_loop = place_in(at, ADJACENCY_FROM) == place_in(at, ADJACENCY_TO);
    if (is_loop) {
        BREACH(at, BAD_END, "this adjacency leads from %s to itself", at->from);
    }
    return !is_loop;
}

static bool is_on_map(const GameExport *job, uint32_t row) {
    return row != NONE && job->rows[row].location != NONE;
}

static void check_through(const AdjacencyCheck *at) {
    const char *fault = fault_of_place(at, ADJACENCY_THROUGH);
    if (fault &&
        (at->style->needs_through || !adjacency_cell_is_unset(at->row, ADJACENCY_THROUGH))) {
        BREACH(at, BAD_THROUGH, "the adjacency from %s to %s leads through \"%s\", which %s",
               at->from, at->to, adjacency_cell(at->row, ADJACENCY_THROUGH), fault);
    }
}

// As the games count, with the empty cells at the end.
static uint32_t width_of(const AdjacencyRow *row) {
    uint32_t width = 1;
    for (const char *at = row->csv.start; !strchr("#\r\n", *at); at++) {
        width += *at == ';';
    }
    return width;
}

static void check_form(const AdjacencyCheck *at) {
    const AdjacencyRow *row = at->row;
    const AdjacencyStyle *style = at->style;
    const char *title = at->job->game->title;
    uint32_t width = width_of(row);
    if (style->width ? width != style->width : width < ADJACENCY_POINTS) {
        BREACH(at, WIDTH, "this adjacency has %u cells, and %s reads %u", width, title,
               style->width ? style->width : ADJACENCY_RULE + 1);
    }
    if (style->checks_types && !adjacency_type_is_known(style, row->type)) {
        BREACH(at, BAD_TYPE, "%s has no adjacency of the type \"%s\"", title, row->type);
    }
    for (uint32_t column = ADJACENCY_POINTS; style->width && column < MIN(width, ADJACENCY_RULE);
         column++) {
        const char *cell = adjacency_cell(row, column);
        const char *digits =
            cell + (*cell == '-' && (!style->has_rules || string_equal(cell, "-1")));
        if (!*digits || digits[strspn(digits, "0123456789")]) {
            BREACH(at, BAD_POINT, "the adjacency from %s to %s has \"%s\" for a coordinate",
                   at->from, at->to, cell);
            break;
        }
    }
}

static void check_points(const AdjacencyCheck *at) {
    const RunMap *owners = &at->job->atlas.owners;
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t column = ADJACENCY_POINTS + 2 * end;
        uint32_t location = at->job->rows[at->row->ends[end]].location;
        Point point;
        bool is_inside = adjacency_point(at->row, end, owners->canvas, &point) &&
                         (runmap_at(owners, point) == location ||
                          runmap_at(owners, point_flipped(owners->canvas, point)) == location);
        if (!is_inside && !(adjacency_cell_is_unset(at->row, column) &&
                            adjacency_cell_is_unset(at->row, column + 1))) {
            BREACH(at, BAD_POINT, "the adjacency's point %s,%s is not in %s",
                   adjacency_cell(at->row, column), adjacency_cell(at->row, column + 1),
                   end ? at->to : at->from);
        }
    }
}

static Kind kind_in_hoi4(const GameExport *job, uint32_t row) {
    Kind kind = export_source(job, row)->kind;
    return kind_is_ground(kind) ? KIND_LAND : kind;
}

static void check_hoi4_strait(const AdjacencyCheck *at, bool touch) {
    Kind from = kind_in_hoi4(at->job, at->row->ends[0]);
    Kind to = kind_in_hoi4(at->job, at->row->ends[1]);
    if (from != to) {
        BREACH(at, MIXED, "this adjacency joins the %s %s to the %s %s", KIND_NAMES[from], at->from,
               KIND_NAMES[to], at->to);
    } else if (from == KIND_LAND && touch) {
        BREACH(at, ON_BORDER, "this strait joins %s and %s, which share a land border", at->from,
               at->to);
    }
    if (!touch && adjacency_cell_is_unset(at->row, ADJACENCY_THROUGH)) {
        BREACH(at, BAD_THROUGH, "%s and %s do not touch, so their adjacency needs a Through",
               at->from, at->to);
    }
}

static void check_hoi4_wall(const AdjacencyCheck *at, bool touch) {
    if (!touch) {
        BREACH(at, NO_BORDER, "%s and %s share no border that could be impassable", at->from,
               at->to);
    }
    bool has_more = csv_cell(&at->row->csv, ADJACENCY_RULE).size > 0;
    for (uint32_t column = ADJACENCY_THROUGH; column < ADJACENCY_RULE; column++) {
        has_more |= !adjacency_cell_is_unset(at->row, column);
    }
    if (has_more) {
        BREACH(at, CLOSED_CELLS,
               "the impassable border of %s and %s has a Through, coordinates or a rule", at->from,
               at->to);
    }
}

static void read_rule_names(AdjacencyCheck *at) {
    Mod *mod = at->job->mod;
    at->rules_file = mod_script(
        mod, mod_stated_name(mod, &at->job->map_files, "adjacency_rules", "adjacency_rules.txt"));
    at->rule_names.arena = mod->arena;
    FOR_EACH (rule, at->rules_file->script) {
        const char *name = script_value(rule->children, "name");
        if (name) {
            table_claim(&at->rule_names, slice_of(name));
        }
    }
}

// A mod without the file has the base game's rules, which are not known here.
static void check_rule_name(AdjacencyCheck *at) {
    const char *name = adjacency_cell(at->row, ADJACENCY_RULE);
    if (!*name || width_of(at->row) < at->style->width) {
        return;
    }
    if (!at->rules_file) {
        read_rule_names(at);
    }
    if (at->rules_file->exists && table_get(&at->rule_names, slice_of(name)) == NONE) {
        BREACH(at, UNKNOWN_RULE, "there is no adjacency rule \"%s\"", name);
    }
}

static void check_row(AdjacencyCheck *at) {
    const AdjacencyRow *row = at->row;
    check_form(at);
    check_through(at);
    if (!check_ends(at) || !is_on_map(at->job, row->ends[0]) || !is_on_map(at->job, row->ends[1])) {
        return;
    }
    if (at->style->checks_points) {
        check_points(at);
    }
    if (at->style->has_rules) {
        bool touch = adjacency_find(at->neighbors, at->job->rows[row->ends[0]].location,
                                    at->job->rows[row->ends[1]].location) != NONE;
        if (string_equal(row->type, ADJACENCY_STRAIT)) {
            check_hoi4_strait(at, touch);
        } else if (string_equal(row->type, ADJACENCY_CLOSED)) {
            check_hoi4_wall(at, touch);
        }
        check_rule_name(at);
    }
}

static void check_frame(const AdjacencyCheck *at, const GameFile *file, AdjacencyRows rows) {
    const char *title = at->job->game->title;
    const char *subject = "adjacencies.csv";
    Where where = {.file = file->path};
    if (at->style->end_row && !rows.end_line) {
        rule_breach(at->check, &NO_END_ROW, subject, where,
                    "%s reads adjacencies up to a row that starts with -1, and there is none",
                    title);
    } else if (!at->style->end_row && !rows.live.count && file->text.size) {
        rule_breach(at->check, &BARE_HEADER, subject, where,
                    "%s logs an error for a file of adjacencies that has text but no row", title);
    }
    if (rows.live.count && !rows.header.end) {
        rule_breach(at->check, &NO_HEADER, subject, rows.live.items[0].where,
                    "%s takes this adjacency for the header, and skips it", title);
    }
}

void check_adjacencies(ModMap *map) {
    const GameExport *job = map->job;
    const GameFile *file = job->map_files.items[ADJACENCIES_FILE];
    if (!file->exists) {
        return;
    }
    AdjacencyCheck at = {map, &map->check, job, .style = adjacency_style(job->game)};
    AdjacencyRows rows = adjacencies_read(&job->table, file);
    index_imported(&at);
    at.neighbors = adjacency_borders(job);
    check_frame(&at, file, rows);
    FOR_EACH (row, rows.live) {
        turn_to(&at, row);
        check_row(&at);
    }
    FOR_EACH (row, rows.parked) {
        turn_to(&at, row);
        BREACH(&at, PARKED, "the adjacency from %s to %s is below the end row on line %u", at.from,
               at.to, rows.end_line);
    }
}
