#include "games/write/adjacency_file.h"
#include "games/common/adjacencies.h"

#include "games/write/writers.h"

enum { COORDINATES = 4 };

void add_game_point(const GameExport *job, Text *text, Point point) {
    text_addf(text, "%d;%d;", point.x, job->atlas.owners.canvas.height - 1 - point.y);
}

// A strait or a link by hand, which the file may need a row for.
typedef struct {
    const Strait *way;
    const char *type; // NULL if it gets no row
    bool is_by_hand, is_written;
} PlannedRow;

typedef struct {
    GameExport *job;
    const AdjacencyStyle *style;
    VEC(PlannedRow) planned;
    Table by_ends; // by the pair of their rows in the game's table
    Text text;
} AdjacencyFile;

static bool is_on_border(const GameExport *job, const Strait *way) {
    return adjacency_find(job->atlas.neighbors, way->from, way->to) != NONE;
}

// The game lets units cross any border, which is all that a bridge or a canal there asks.
static bool needs_no_row(const GameExport *job, const Strait *link) {
    return is_on_border(job, link) ? link->type == LINK_BRIDGE || link->type == LINK_CANAL
                                   : link->type == LINK_CLOSED;
}

static const char *type_in_game(const AdjacencyFile *file, const Strait *link) {
    const AdjacencyStyle *style = file->style;
    const AtlasPlace *places = file->job->atlas.places[LEVEL_LOCATION];
    if (is_on_border(file->job, link)) {
        return style->on_border[link->type];
    }
    if (link->type == LINK_CLOSED ||
        (style->joins_one_kind && !kinds_alike(places[link->from].kind, places[link->to].kind))) {
        return NULL;
    }
    return style->across[link->type] ? style->across[link->type] : "sea";
}

static PlannedRow *plan_row(AdjacencyFile *file, const Strait *way) {
    const uint32_t *row_of = file->job->row_of;
    uint32_t at = table_add_number(
        &file->by_ends, adjacency_pair(row_of[way->from], row_of[way->to]), file->planned.count);
    if (at == file->planned.count) {
        PUSH(file->job->arena, file->planned, (PlannedRow){way, .type = "sea"});
    }
    return &file->planned.items[at];
}

static void plan_rows(AdjacencyFile *file) {
    GameExport *job = file->job;
    const AtlasPlace *places = job->atlas.places[LEVEL_LOCATION];
    Diagnostics found = {.arena = job->arena};
    FOR_EACH (strait, job->geography->straits) {
        plan_row(file, strait);
    }
    FOR_EACH (link, job->geography->hand_links) {
        PlannedRow *row = plan_row(file, link);
        *row = (PlannedRow){link, type_in_game(file, link), .is_by_hand = true};
        if (!row->type && !needs_no_row(job, link)) {
            diag_add(&found, job->limit_severity, DIAG_ADJACENCY_DROPPED,
                     (Where){.file = ledger_path(job->ledger)},
                     "%s has no row for the link %s %s %s, so the game will not know of it",
                     job->game->title, places[link->from].key, places[link->to].key,
                     link_type_name(link->type));
        }
    }
    diag_append_capped(&found, ledger_path(job->ledger), "such links", job->diags);
}

static void write_planned_row(AdjacencyFile *file, const PlannedRow *row) {
    const GameExport *job = file->job;
    const AdjacencyStyle *style = file->style;
    const AtlasPlace *places = job->atlas.places[LEVEL_LOCATION];
    const Strait *way = row->way;
    bool leads_through = way->through != NONE && way->type != LINK_CLOSED;
    text_addf(&file->text, "%s;%s;%s;%s;", export_word_of(job, way->from),
              export_word_of(job, way->to), row->type,
              leads_through ? export_word_of(job, way->through) : style->no_through);
    if (style->has_points) {
        add_game_point(job, &file->text, way->start);
        add_game_point(job, &file->text, way->end);
    } else {
        text_add(&file->text, "-1;-1;-1;-1;");
    }
    text_addf(&file->text, "%s%s-%s\n", style->extra_title ? ";" : "", places[way->from].key,
              places[way->to].key);
}

static void write_kept_adjacency(AdjacencyFile *file, const AdjacencyRow *adjacency,
                                 const Strait *strait) {
    const GameExport *job = file->job;
    const AdjacencyStyle *style = file->style;
    Text *text = &file->text;
    const char *through = export_live_word(job, adjacency->through);
    if (strait && strait->through != NONE && adjacency->through != NONE &&
        !kind_is_ground(export_source(job, adjacency->through)->kind)) {
        through = export_word_of(job, strait->through);
    }
    text_addf(text, "%s;%s;", export_live_word(job, adjacency->from),
              export_live_word(job, adjacency->to));
    csv_add_game_cell(text, adjacency->cells.items[ADJACENCY_TYPE]);
    text_addf(text, ";%s", through ? through : style->no_through);
    uint32_t width = ADJACENCY_REST + COORDINATES + (style->extra_title ? 2 : 1);
    for (uint32_t i = ADJACENCY_REST; i < width; i++) {
        text_add_char(text, ';');
        csv_add_game_cell(text, i < adjacency->cells.count         ? adjacency->cells.items[i]
                                : i < ADJACENCY_REST + COORDINATES ? "-1"
                                                                   : "");
    }
    text_add_char(text, '\n');
}

static uint32_t live_row(const GameExport *job, uint32_t row) {
    uint32_t location = export_live_location(job, row);
    return location == NONE ? NONE : job->row_of[location];
}

// The map decides on straits, and on whatever was set by hand. Any other row stays for as long as
// both its ends do.
static void write_kept_adjacencies(AdjacencyFile *file) {
    GameExport *job = file->job;
    const GameFile *kept_file = job->map_files.items[ADJACENCIES_FILE];
    AdjacencyRows kept = adjacencies_read(&job->table, kept_file);
    Diagnostics found = {.arena = job->arena};
    FOR_EACH (adjacency, kept) {
        uint32_t from = live_row(job, adjacency->from);
        uint32_t to = live_row(job, adjacency->to);
        uint32_t at = table_get_number(&file->by_ends, adjacency_pair(from, to));
        PlannedRow *row = at < file->planned.count ? &file->planned.items[at] : NULL;
        if (row && (row->is_by_hand || adjacency->is_strait)) {
            const char *type =
                adjacency->is_strait ? "sea" : adjacency->cells.items[ADJACENCY_TYPE];
            if (string_equal(type, row->type) && from == adjacency->from && to == adjacency->to) {
                row->is_written = true;
                write_kept_adjacency(file, adjacency, adjacency->is_strait ? row->way : NULL);
            }
        } else if (!adjacency->is_strait && from != NONE && to != NONE && from != to) {
            write_kept_adjacency(file, adjacency, NULL);
        } else if (!adjacency->is_strait) {
            diag_warning(&found, DIAG_ADJACENCY_DROPPED, adjacency->where,
                         "%s and %s are not two locations on the map, so this row is left out",
                         adjacency->cells.items[ADJACENCY_FROM],
                         adjacency->cells.items[ADJACENCY_TO]);
        }
    }
    diag_append_capped(&found, kept_file->path, "such rows", job->diags);
}

void write_adjacencies(GameExport *job, const AdjacencyStyle *style) {
    AdjacencyFile file = {job, style, .by_ends.arena = job->arena, .text.arena = job->arena};
    text_addf(&file.text, "From;To;Type;Through;start_x;start_y;stop_x;stop_y;%sComment\n",
              style->extra_title ? style->extra_title : "");
    plan_rows(&file);
    write_kept_adjacencies(&file);
    FOR_EACH (row, file.planned) {
        if (row->type && !row->is_written) {
            write_planned_row(&file, row);
        }
    }
    text_add(&file.text, style->last_row);
    export_add_file(job, ADJACENCIES_FILE, &file.text);
}

const AdjacencyStyle CK3_ADJACENCIES = {
    "-1", "-1;-1;;-1;-1;-1;-1;-1;\n", .has_points = true,
    .on_border = {[LINK_RIVER] = "river_large", [LINK_STRAIT] = "sea"}};

const AdjacencyStyle EU4_ADJACENCIES = {
    "-1", .last_row = "-1;-1;;-1;-1;-1;-1;-1;\n",
    .on_border = {[LINK_RIVER] = "river", [LINK_STRAIT] = "sea"},
    .across = {[LINK_BRIDGE] = "land", [LINK_CANAL] = "canal"}};

const AdjacencyStyle EU5_ADJACENCIES = {
    .no_through = "", .last_row = "", .has_points = true, .on_border = {[LINK_STRAIT] = "sea"}};

const AdjacencyStyle HOI4_ADJACENCIES = {
    "-1", "-1;-1;;-1;-1;-1;-1;-1;-1\n", .extra_title = "adjacency_rule_name;",
    .on_border = {[LINK_CLOSED] = "impassable"}, .joins_one_kind = true};

const AdjacencyStyle IMPERATOR_ADJACENCIES = {
    "-1", "-1;-1;;-1;-1;-1;-1;-1;\n", .has_points = true,
    .on_border = {[LINK_RIVER] = "river_large", [LINK_STRAIT] = "sea"}};
