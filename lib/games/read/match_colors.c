// Brings a picture and its rows into agreement, without changing a pixel.
#include "games/read/readers.h"

#include "base/limits.h"
#include "source/layers/limit_checks.h"
#include "source/pictures/color_counts.h"
#include "source/pictures/picture.h"

// More colors than this come from shading or smoothing.
enum { MAX_COLORS = 1000000 };

typedef struct {
    Arena *arena;
    RunMap *colors;
    Table seen;
    int64_t clear_pixels;
} ColorReader;

static void add_color_runs(void *context, int32_t y, const Run *runs, uint32_t count) {
    (void)y;
    ColorReader *reader = context;
    bool is_flooded = reader->seen.count > MAX_COLORS || reader->colors->runs.count > MAX_RUNS;
    for (uint32_t i = 0; i < count && !is_flooded; i++) {
        reader->clear_pixels += runs[i].value & PIXEL_CLEAR ? runs[i].x1 - runs[i].x0 : 0;
        table_add_number(&reader->seen, runs[i].value & PIXEL_RGB, 0);
        runmap_add(reader->arena, reader->colors, runs[i].x0, runs[i].x1,
                   runs[i].value & PIXEL_RGB);
    }
    runmap_end_row(reader->colors);
}

bool read_picture_colors(Arena *arena, const char *path, RunMap *colors, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    ColorReader reader = {arena, colors, .seen.arena = scratch};
    Picture picture;
    bool read = picture_open(scratch, path, (Where){0}, &picture, diags);
    if (read) {
        Canvas canvas = {picture.width, picture.height, false};
        *colors = runmap_begin(arena, canvas, 0, canvas.height, 64 * (uint32_t)canvas.height);
        read = picture_decode(scratch, &picture, add_color_runs, &reader, diags);
    }
    arena_destroy(scratch);
    if (read && reader.seen.count > MAX_COLORS) {
        diag_error(diags, DIAG_TOO_MANY_COLORS, (Where){.file = path},
                   "this picture has over %d colors", MAX_COLORS);
        diag_hint(diags, "give the province map, in which each place has one flat color");
        return false;
    }
    if (read && !limit_check_runs(colors, path, diags)) {
        return false;
    }
    if (read && reader.clear_pixels) {
        diag_warning(diags, DIAG_HIDDEN_COLOR, (Where){.file = path},
                     "transparent pixels (%lld) count as the colors that they store",
                     (long long)reader.clear_pixels);
    }
    return read;
}

bool colors_seem_to_wrap(const RunMap *colors) {
    int32_t rows = 0;
    int32_t changes = 0;
    uint32_t last = NONE;
    for (int32_t y = 0; y < colors->bottom; y++) {
        uint32_t west = runmap_row(colors, y);
        uint32_t east = runmap_row(colors, y + 1) - 1;
        uint32_t color = colors->runs.items[west].value;
        if (west != east && color == colors->runs.items[east].value) {
            rows++;
            changes += last != NONE && last != color;
            last = color;
        }
    }
    // One sea all round the map meets itself at the edges too, and a few rows can match by chance.
    return changes >= 2 && 2 * rows >= colors->bottom;
}

// The first row of a color has it. Returns the rows by color.
static Table recolor_repeats(GameTable *table, const ColorCounts *counts, Diagnostics *diags) {
    Table by_color = {.arena = table->arena};
    Table taken = {.arena = table->arena};
    Diagnostics found = {.arena = table->arena};
    FOR_EACH (color, counts->colors) {
        table_add_number(&taken, color->color, 0);
    }
    for (uint32_t i = 0; i < table->rows.count; i++) {
        table_add_number(&by_color, table->rows.items[i].source.color, i);
        table_add_number(&taken, table->rows.items[i].source.color, 0);
    }
    for (uint32_t i = 0; i < table->rows.count; i++) {
        SourceRow *row = &table->rows.items[i].source;
        uint32_t first = table_get_number(&by_color, row->color);
        if (first != i) {
            uint32_t spare = spare_color(&taken, i);
            diag_warning(
                &found, DIAG_REPEATED_COLOR, row->where,
                "the color #%06x is also on %s, which gets its pixels", row->color,
                where_from(table->arena, row->where, table->rows.items[first].source.where));
            diag_hint(&found, "this row is kept with the color #%06x, should you want to paint it",
                      spare);
            row->color = spare;
        }
    }
    diag_append_capped(&found, found.list.count ? found.list.items[0].where.file : NULL,
                       "repeated colors", diags);
    return by_color;
}

static void warn_of_empty_rows(const GameTable *table, const Table *by_color, const char *path,
                               Diagnostics *diags) {
    Diagnostics found = {.arena = table->arena};
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const GameRow *row = &table->rows.items[i];
        if (!row->pixels && table_get_number(by_color, row->source.color) == i) {
            diag_warning(&found, DIAG_ROW_WITHOUT_PIXELS, row->source.where,
                         "no pixel of %s has the color #%06x", path, row->source.color);
        }
    }
    if (found.list.count) {
        diag_append_capped(&found, found.list.items[0].where.file, "rows without pixels", diags);
        diag_hint(
            diags,
            "such a row is kept and holds its id back, but makes no location until it is painted");
    }
}

// The games give black to their row 0, which stands for no province.
static bool is_black_padding(const GameTable *table, const GameRow *row) {
    return table->game->write_files && !row->source.color && !row->source.where.line;
}

static void add_unlisted(GameTable *table, const ColorCounts *counts, Table *by_color,
                         const char *path, Diagnostics *diags) {
    Diagnostics found = {.arena = table->arena};
    FOR_EACH (one, counts->colors) {
        uint32_t row = table_add_number(by_color, one->color, table->rows.count);
        if (row == table->rows.count) {
            PUSH(table->arena, table->rows, game_row_at((Where){.file = path}));
            table->rows.items[row].source.color = one->color;
        }
        GameRow *listed = &table->rows.items[row];
        listed->pixels = one->pixels;
        if (is_black_padding(table, listed)) {
            listed->source.kind = KIND_IMPASSABLE;
            listed->source.name[LEVEL_LOCATION] = "padding";
            diag_warning(diags, DIAG_BLACK_LOCATION, (Where){.file = path},
                         "black, first at %d,%d, is no province. The map has it as the impassable "
                         "location padding, and an export leaves it black and without a row",
                         one->first.x, one->first.y);
            continue;
        }
        if (!listed->source.where.line) {
            diag_warning(&found, DIAG_UNLISTED_COLOR, (Where){.file = path},
                         "the color #%06x has no row: %u pixel%s, the first at %d,%d", one->color,
                         one->pixels, plural(one->pixels), one->first.x, one->first.y);
        }
        if (!one->color) {
            diag_warning(
                diags, DIAG_BLACK_LOCATION, (Where){.file = path},
                "black, first at %d,%d, becomes a location, which has another color in the outputs",
                one->first.x, one->first.y);
        }
    }
    if (found.list.count && table->game->read_definitions) {
        diag_append_capped(&found, path, "unlisted colors", diags);
        diag_hint(diags,
                  "each is given a row with a new id, and the kind and parents of its "
                  "neighbor: check them before you build%s",
                  table->game->write_files ? ". An export leaves them as they are, without a row"
                                           : "");
    }
}

typedef struct {
    const RunMap *rows;
    uint32_t listed; // the rows from here on are unlisted
    Table pairs;     // of an unlisted and a listed row, to an index of `sides`
    Indexes sides;
    uint32_t *most, *neighbor; // by row
} UnlistedBorders;

static void note_border(void *context, uint32_t a, uint32_t b, int32_t sides) {
    UnlistedBorders *borders = context;
    uint32_t listed = MIN(borders->rows->runs.items[a].value, borders->rows->runs.items[b].value);
    uint32_t stray = MAX(borders->rows->runs.items[a].value, borders->rows->runs.items[b].value);
    if (listed >= borders->listed || stray < borders->listed) {
        return;
    }
    uint32_t pair =
        table_add_number(&borders->pairs, (uint64_t)stray << 32 | listed, borders->sides.count);
    if (pair == borders->sides.count) {
        PUSH(borders->pairs.arena, borders->sides, 0);
    }
    borders->sides.items[pair] += (uint32_t)sides;
    if (borders->sides.items[pair] > borders->most[stray]) {
        borders->most[stray] = borders->sides.items[pair];
        borders->neighbor[stray] = listed;
    }
}

static void copy_from_neighbors(GameTable *table, const RunMap *rows, uint32_t listed) {
    Arena *arena = table->arena;
    uint32_t count = table->rows.count;
    UnlistedBorders borders = {rows,
                               listed,
                               {.arena = arena},
                               .most = NEW(arena, uint32_t, count),
                               .neighbor = arena_nones(arena, count)};
    runmap_touches(rows, note_border, &borders);
    for (uint32_t i = listed; i < count; i++) {
        if (borders.neighbor[i] == NONE || is_black_padding(table, &table->rows.items[i])) {
            continue;
        }
        const GameRow *neighbor = &table->rows.items[borders.neighbor[i]];
        GameRow *row = &table->rows.items[i];
        row->source.kind = neighbor->source.kind;
        row->kept[KEPT_TERRAIN] = neighbor->kept[KEPT_TERRAIN];
        for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
            row->source.name[level] = neighbor->source.name[level];
            row->source.key[level] = neighbor->source.key[level];
        }
    }
}

RunMap match_colors(GameTable *table, const char *path, const RunMap *colors, Diagnostics *diags) {
    ColorCounts counts = {.index.arena = table->arena};
    FOR_ALL_RUNS (run, y, colors) {
        color_counts_add(&counts, *run, y);
    }
    uint32_t listed = table->rows.count;
    Table by_color = recolor_repeats(table, &counts, diags);
    add_unlisted(table, &counts, &by_color, path, diags);
    warn_of_empty_rows(table, &by_color, path, diags);
    RunMap rows = runmap_copy(table->arena, colors);
    FOR_EACH (run, rows.runs) {
        run->value = table_get_number(&by_color, run->value);
    }
    if (listed && listed < table->rows.count) {
        copy_from_neighbors(table, &rows, listed);
    }
    return rows;
}
