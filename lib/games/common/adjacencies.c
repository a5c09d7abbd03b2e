#include "games/common/adjacencies.h"

static const AdjacencyStyle CK3_ADJACENCIES = {
    .game = "ck3",
    .types = {"sea", "river_large", "river"},
    .no_through = "-1",
    .end_row = "-1;-1;;-1;-1;-1;-1;-1;\n",
    .on_border = {[LINK_RIVER] = "river_large", [LINK_STRAIT] = "sea"},
    .width = 9,
    .has_points = true,
    .needs_through = true,
};

static const AdjacencyStyle EU4_ADJACENCIES = {
    .game = "eu4",
    .types = {"sea", "land", "lake", "river", "canal"},
    .no_through = "-1",
    .end_row = "-1;-1;;-1;-1;-1;-1;-1;\n",
    .on_border = {[LINK_RIVER] = "river", [LINK_STRAIT] = "sea"},
    .across = {[LINK_BRIDGE] = "land", [LINK_CANAL] = "canal"},
    .checks_types = true,
};

static const AdjacencyStyle EU5_ADJACENCIES = {
    .game = "eu5",
    .types = {"sea"},
    .no_through = "",
    .on_border = {[LINK_STRAIT] = "sea"},
    .has_points = true,
};

static const AdjacencyStyle HOI4_ADJACENCIES = {
    .game = "hoi4",
    .types = {"sea", "impassable"},
    .no_through = "-1",
    .end_row = "-1;-1;;-1;-1;-1;-1;-1;-1\n",
    .on_border = {[LINK_CLOSED] = "impassable"},
    .width = 10,
    .has_rules = true,
    .joins_one_kind = true,
    .checks_types = true,
};

static const AdjacencyStyle IMPERATOR_ADJACENCIES = {
    .game = "imperator",
    .types = {"sea", "river_large"},
    .no_through = "-1",
    .end_row = "-1;-1;;-1;-1;-1;-1;-1;\n",
    .on_border = {[LINK_RIVER] = "river_large", [LINK_STRAIT] = "sea"},
    .width = 9,
    .needs_through = true,
    .checks_types = true,
    .checks_points = true,
};

static const AdjacencyStyle *const STYLES[] = {&CK3_ADJACENCIES, &EU4_ADJACENCIES, &EU5_ADJACENCIES,
                                               &HOI4_ADJACENCIES, &IMPERATOR_ADJACENCIES};

const AdjacencyStyle *adjacency_style(const Game *game) {
    static const AdjacencyStyle NO_GAME = {0};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        if (string_equal(STYLES[i]->game, game->name)) {
            return STYLES[i];
        }
    }
    return &NO_GAME;
}

bool adjacency_type_is_known(const AdjacencyStyle *style, const char *type) {
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        for (const char *const *known = STYLES[i]->types; *known; known++) {
            if ((style == STYLES[i] || !style->game) && string_equal(*known, type)) {
                return true;
            }
        }
    }
    return false;
}

// The games end a line at its first #.
static CsvReader line_before_comment(const CsvReader *csv) {
    CsvReader line = csv_game_reader(csv->arena, csv->rest);
    line.start = csv->start;
    const char *comment = NULL;
    for (uint32_t i = 0; !comment && i < csv->spans.count; i++) {
        Slice span = csv->spans.items[i];
        comment = memchr(span.bytes, '#', span.size);
        span = name_trim((Slice){span.bytes, comment ? (size_t)(comment - span.bytes) : span.size});
        PUSH(csv->arena, line.spans, span);
        PUSH(csv->arena, line.cells, comment ? span : csv_cell(csv, i));
    }
    return line;
}

const char *adjacency_cell(const AdjacencyRow *row, uint32_t column) {
    return slice_copy(row->csv.arena, csv_cell(&row->csv, column));
}

bool adjacency_cell_is_unset(const AdjacencyRow *row, uint32_t column) {
    Slice cell = csv_cell(&row->csv, column);
    return !cell.size || slice_is(cell, "-1");
}

static AdjacencyRow read_row(const GameTable *table, const GameFile *file, const CsvReader *csv) {
    AdjacencyRow row = {.csv = line_before_comment(csv), .where = {file->path, csv->line, 0}};
    for (uint32_t end = 0; end < 2; end++) {
        row.ends[end] = game_table_find(table, adjacency_cell(&row, end));
    }
    row.through = game_table_find(table, adjacency_cell(&row, ADJACENCY_THROUGH));
    row.type = name_lower(table->arena, csv_cell(&row.csv, ADJACENCY_TYPE));
    if (!*row.type && adjacency_style(table->game)->has_rules) {
        row.type = ADJACENCY_STRAIT; // as HOI4 reads it
    }
    return row;
}

// The games skip their first line, so its titles may be any.
static bool looks_like_header(const AdjacencyRow *row) {
    return game_cell_is(&row->csv, ADJACENCY_TYPE, "type") ||
           (row->ends[0] == NONE && row->ends[1] == NONE &&
            csv_game_number(&row->csv, ADJACENCY_FROM) == NONE &&
            !string_equal(row->type, ADJACENCY_STRAIT));
}

AdjacencyRows adjacencies_read(const GameTable *table, const GameFile *file) {
    AdjacencyRows rows = {.next_at = file->text.size};
    for (CsvReader csv = game_file_csv(file); csv_next(&csv);) {
        AdjacencyRow row = read_row(table, file, &csv);
        TextSpan line = game_file_row(file, &csv);
        bool is_first = !rows.header.end && !rows.live.count;
        if (slice_is(csv_cell(&row.csv, ADJACENCY_FROM), "-1")) {
            rows.next_at = is_first && !rows.end_line ? line.start : rows.next_at;
            rows.end_line = rows.end_line ? rows.end_line : csv.line;
        } else if (rows.end_line) {
            PUSH(table->arena, rows.parked, row);
        } else if (is_first && game_cell_is(&csv, ADJACENCY_FROM, "sep=")) {
            continue;
        } else if (is_first && looks_like_header(&row)) {
            rows.header = line;
            rows.next_at = line.end;
        } else {
            PUSH(table->arena, rows.live, row);
            rows.next_at = line.end;
        }
    }
    return rows;
}

static uint32_t coordinate(const AdjacencyRow *row, uint32_t column) {
    Slice cell = csv_cell(&row->csv, column);
    const char *fraction = memchr(cell.bytes, '.', cell.size);
    cell.size = fraction ? (size_t)(fraction - cell.bytes) : cell.size;
    return cell_as_whole(cell, INT32_MAX);
}

bool adjacency_point(const AdjacencyRow *row, uint32_t end, Canvas canvas, Point *point) {
    uint32_t x = coordinate(row, ADJACENCY_POINTS + 2 * end);
    uint32_t y = coordinate(row, ADJACENCY_POINTS + 2 * end + 1);
    if (x == NONE || y == NONE) {
        return false;
    }
    *point = point_flipped(canvas, (Point){(int32_t)x, (int32_t)y});
    return true;
}

LinkType adjacency_link_type(const AdjacencyRow *row, bool is_on_border) {
    if (string_equal(row->type, ADJACENCY_CLOSED)) {
        return LINK_CLOSED;
    }
    if (is_on_border && slice_starts_with(slice_of(row->type), "river")) {
        return LINK_RIVER;
    }
    return string_equal(row->type, "canal")  ? LINK_CANAL
           : string_equal(row->type, "land") ? LINK_BRIDGE
                                             : LINK_STRAIT;
}
