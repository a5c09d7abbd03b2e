#include "games/common/adjacencies_import.h"

#include "games/common/adjacencies_gaps.h"

// How long a crossing may be, in widths of its wider end or of a usual province, and how many times
// that where one water washes both ends.
enum { LONGEST_CROSSING = 4, OVER_ONE_WATER = 2 };

typedef struct {
    const GameTable *table;
    const AdjacencyStyle *style;
    Adjacency neighbors; // of rows
    GapFinder gaps;
    int64_t usual_pixels; // of a place on land
    Table lines;          // by pair, of the row that the map has for it
    MapFile *map;
    Edits links;
    Diagnostics found;
    // The row that is being read:
    const AdjacencyRow *row;
    const char *from, *to;
} AdjacencyImport;

#define DOUBT(in, ...) \
    diag_warning(&(in)->found, DIAG_DOUBTFUL_ADJACENCY, (in)->row->where, __VA_ARGS__)

static const SourceRow *painted(const AdjacencyImport *in, uint32_t row) {
    const GameRow *rows = in->table->rows.items;
    return row != NONE && rows[row].pixels ? &rows[row].source : NULL;
}

static bool touch(const AdjacencyImport *in, uint32_t a, uint32_t b) {
    return adjacency_find(in->neighbors, a, b) != NONE;
}

static bool is_ground(const AdjacencyImport *in, uint32_t row) {
    return kind_is_ground(painted(in, row)->kind);
}

static int64_t usual_pixels(const GameTable *table) {
    int64_t pixels = 0;
    int64_t count = 0;
    FOR_EACH (row, table->rows) {
        if (row->pixels && row->source.kind == KIND_LAND) {
            pixels += row->pixels;
            count++;
        }
    }
    return pixels / MAX(count, 1);
}

static bool has_one_water(const AdjacencyImport *in) {
    const uint32_t *ends = in->row->ends;
    FOR_LINKS (link, in->neighbors, ends[0]) {
        if (is_ground(in, link->to) != is_ground(in, ends[0]) && touch(in, link->to, ends[1])) {
            return true;
        }
    }
    return false;
}

static bool doubt_length(AdjacencyImport *in) {
    const uint32_t *ends = in->row->ends;
    const GameRow *rows = in->table->rows.items;
    int64_t width =
        floor_sqrt(MAX(in->usual_pixels, MAX(rows[ends[0]].pixels, rows[ends[1]].pixels)));
    int64_t length = floor_sqrt(gap_between(&in->gaps, ends[0], ends[1]).distance2);
    if (length <= width * LONGEST_CROSSING * (has_one_water(in) ? OVER_ONE_WATER : 1)) {
        return false;
    }
    DOUBT(in, "the crossing from %s to %s is far too long: %d pixels, or %d provinces", in->from,
          in->to, (int)length, (int)(length / width));
    diag_hint(&in->found, "the map has it all the same; see whether an id is mistyped");
    return true;
}

static bool has_shore(const AdjacencyImport *in, uint32_t row) {
    FOR_LINKS (link, in->neighbors, row) {
        if (!is_ground(in, link->to)) {
            return true;
        }
    }
    return false;
}

static void doubt_through(AdjacencyImport *in) {
    const AdjacencyRow *row = in->row;
    const char *word = adjacency_cell(row, ADJACENCY_THROUGH);
    const char *fault = NULL;
    if (!painted(in, row->through)) {
        fault = adjacency_cell_is_unset(row, ADJACENCY_THROUGH) ? NULL : "is not on the map";
    } else if (!touch(in, row->through, row->ends[0]) && !touch(in, row->through, row->ends[1])) {
        fault = "touches neither";
    } else if (string_equal(row->type, ADJACENCY_STRAIT) && is_ground(in, row->ends[0]) &&
               is_ground(in, row->through)) {
        fault = "is no water";
    }
    if (fault) {
        DOUBT(in, "the crossing from %s to %s leads through %s, which %s", in->from, in->to, word,
              fault);
    }
}

// One doubt a row, the likeliest cause first.
static void doubt_crossing(AdjacencyImport *in, LinkType type) {
    const uint32_t *ends = in->row->ends;
    bool is_strait = type == LINK_STRAIT && is_ground(in, ends[0]) && is_ground(in, ends[1]);
    bool is_on_border = touch(in, ends[0], ends[1]);
    if (!is_on_border && doubt_length(in)) {
        return;
    }
    if (is_strait && is_on_border) {
        DOUBT(in, "this strait joins %s and %s, which share a land border", in->from, in->to);
    } else if (is_strait && !(has_shore(in, ends[0]) && has_shore(in, ends[1]))) {
        DOUBT(in, "this strait joins %s and %s, but %s touches no water", in->from, in->to,
              has_shore(in, ends[0]) ? in->to : in->from);
    } else {
        doubt_through(in);
    }
}

static void add_strait(AdjacencyImport *in) {
    const AdjacencyRow *row = in->row;
    const SourceRow *through = painted(in, row->through);
    PUSH(in->table->arena, in->map->straits,
         (StraitRule){painted(in, row->ends[0])->key[LEVEL_LOCATION],
                      painted(in, row->ends[1])->key[LEVEL_LOCATION],
                      through && !kind_is_ground(through->kind) ? through->key[LEVEL_LOCATION]
                                                                : NULL,
                      .where = row->where});
}

static void add_link(AdjacencyImport *in, HandLinkType type) {
    Arena *arena = in->table->arena;
    Edit edit = {VERB_LINK, in->row->where, .link = type};
    for (uint32_t end = 0; end < 2; end++) {
        PUSH(arena, edit.places, painted(in, in->row->ends[end])->key[LEVEL_LOCATION]);
    }
    PUSH(arena, in->links, edit);
}

// False if the map cannot have it. A `sea` row is taken even where it fits no strait.
static bool add_way(AdjacencyImport *in) {
    static const HandLinkType BY_HAND[LINK_TYPE_COUNT] = {[LINK_RIVER] = HAND_LINK_RIVER,
                                                          [LINK_STRAIT] = HAND_LINK_STRAIT,
                                                          [LINK_BRIDGE] = HAND_LINK_BRIDGE,
                                                          [LINK_CANAL] = HAND_LINK_CANAL,
                                                          [LINK_CLOSED] = HAND_LINK_CLOSED};
    const AdjacencyRow *row = in->row;
    bool is_on_border = touch(in, row->ends[0], row->ends[1]);
    LinkType type = adjacency_link_type(row, is_on_border);
    const char *misfit = type == LINK_CLOSED && !is_on_border
                             ? "they share no border"
                             : hand_link_misfit(BY_HAND[type], painted(in, row->ends[0])->kind,
                                                painted(in, row->ends[1])->kind, is_on_border);
    bool is_taken = !misfit || string_equal(row->type, ADJACENCY_STRAIT);
    if (misfit) {
        DOUBT(in, "the map %s this %s row from %s to %s%s %s", is_taken ? "has" : "does not get",
              row->type, in->from, in->to, is_taken ? ", though" : ":", misfit);
    } else if (type != LINK_CLOSED) {
        doubt_crossing(in, type);
    }
    // In HOI4 a row with no type only puts a rule on a border.
    bool is_plain_border = is_on_border && !csv_cell(&row->csv, ADJACENCY_TYPE).size;
    if (is_taken && type != LINK_STRAIT) {
        add_link(in, BY_HAND[type]);
    } else if (is_taken && !is_plain_border) {
        add_strait(in);
    }
    return is_taken;
}

static const char *known_types(const AdjacencyImport *in) {
    Text text = {.arena = in->table->arena};
    for (const char *const *type = in->style->types; *type; type++) {
        text_addf(&text, "%s%s", text.size ? ", " : "", *type);
    }
    return text.size ? text.bytes : "sea, river, land, canal, impassable";
}

static void read_row(AdjacencyImport *in) {
    const AdjacencyRow *row = in->row;
    uint64_t pair = adjacency_pair(row->ends[0], row->ends[1]);
    uint32_t earlier = table_get_number(&in->lines, pair);
    if (row->csv.cells.count < 2) {
        diag_warning(&in->found, DIAG_NOT_UNDERSTOOD, row->where,
                     "this line is no adjacency, so the map does not get it");
        diag_hint(&in->found, "write From;To;Type;Through, with semicolons");
    } else if (!painted(in, row->ends[0]) || !painted(in, row->ends[1]) ||
               row->ends[0] == row->ends[1]) {
        diag_warning(&in->found, DIAG_BAD_ADJACENCY, row->where,
                     "%s and %s are not two locations on the map, so the map does not get this row",
                     in->from, in->to);
    } else if (!adjacency_type_is_known(in->style, row->type)) {
        diag_warning(&in->found, DIAG_NOT_UNDERSTOOD, row->where,
                     "the adjacency from %s to %s has the unknown type \"%s\", so the map does not "
                     "get it",
                     in->from, in->to, adjacency_cell(row, ADJACENCY_TYPE));
        diag_hint(&in->found, "the types are: %s", known_types(in));
    } else if (earlier != NONE) {
        DOUBT(in, "the adjacency from %s to %s repeats the ends of line %u, which the map takes",
              in->from, in->to, earlier);
    } else if (add_way(in)) {
        table_add_number(&in->lines, pair, row->where.line);
    }
}

static void turn_to(AdjacencyImport *in, const AdjacencyRow *row) {
    in->row = row;
    in->from = adjacency_cell(row, ADJACENCY_FROM);
    in->to = adjacency_cell(row, ADJACENCY_TO);
}

Edits adjacencies_import(const GameTable *table, AdjacencyRows adjacencies, const RunMap *rows,
                         MapFile *map, Diagnostics *diags) {
    Arena *arena = table->arena;
    AdjacencyImport in = {table,
                          adjacency_style(table->game),
                          .gaps = {arena, rows, table->rows.count, NULL},
                          .usual_pixels = usual_pixels(table),
                          .lines.arena = arena,
                          .map = map,
                          .found.arena = arena};
    if (adjacencies.live.count) {
        in.neighbors = adjacency_of_map(arena, rows, table->rows.count);
    }
    if (adjacencies.live.count && !adjacencies.header.end && in.style->game) {
        turn_to(&in, adjacencies.live.items);
        DOUBT(&in, "the file has no header, so %s skips this adjacency, which the map takes",
              table->game->title);
    }
    FOR_EACH (row, adjacencies.live) {
        turn_to(&in, row);
        read_row(&in);
    }
    FOR_EACH (row, adjacencies.parked) {
        turn_to(&in, row);
        DOUBT(&in,
              "the adjacency from %s to %s is below the end row on line %u, after which the games "
              "read nothing, so the map does not get it",
              in.from, in.to, adjacencies.end_line);
    }
    diag_append_capped(&in.found, in.row ? in.row->where.file : NULL, "doubtful adjacencies",
                       diags);
    return in.links;
}

Slice adjacencies_edits_text(Arena *arena, Edits links) {
    Text text = {.arena = arena};
    text_add(&text, "# From adjacencies.csv\n");
    FOR_EACH (edit, links) {
        text_addf(&text, "link %s %s %s\n", edit->places.items[0], edit->places.items[1],
                  HAND_LINK_NAMES[edit->link]);
    }
    return text_slice(&text);
}
