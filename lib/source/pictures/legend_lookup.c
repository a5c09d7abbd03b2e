#include "source/pictures/legend_lookup.h"

#include "base/limits.h"
#include "source/layers/limit_checks.h"

// More colors than this are no painting, and would only fill the memory.
enum { MAX_STRAY_COLORS = 1 << 20, SOLID_SIDE = 7 };

typedef struct {
    LegendLookup *lookup;
    ColorCounts hidden;                   // transparent, yet painted with the color that they store
    const bool *shows_row, *shows_column; // NULL without a crop
    int32_t *stretch_ends; // for each column, the next that differs from it in being shown
} LegendReader;

static uint32_t row_of(LegendReader *reader, Run run, int32_t y) {
    LegendLookup *lookup = reader->lookup;
    bool clear = run.value & PIXEL_CLEAR;
    run.value &= PIXEL_RGB;
    uint32_t row = table_get_number(&lookup->legend->colors, run.value);
    if (row == FAULTY_ROW || (clear && (!lookup->bottom || row == NONE))) {
        return NONE;
    }
    if (row == NONE) {
        color_counts_add(&lookup->strays, run, y);
        return STRAY + run.value;
    }
    if (clear) {
        color_counts_add(&reader->hidden, run, y);
    }
    return row;
}

static bool is_past_limits(const LegendLookup *lookup) {
    return lookup->strays.colors.count > MAX_STRAY_COLORS || lookup->rows.runs.count > MAX_RUNS;
}

// Outgrown runs stay in the arena, so room is made at once for all that the rows so far foretell.
static void make_room(LegendLookup *lookup, uint32_t more) {
    RunMap *map = &lookup->rows;
    uint64_t needed = (uint64_t)map->runs.count + more;
    if (needed > map->runs.capacity && !is_past_limits(lookup)) {
        uint64_t projected = needed * (uint64_t)map->canvas.height / (uint64_t)(map->bottom + 1);
        map->runs.capacity =
            (uint32_t)MIN(MIN(2 * projected, 32 * needed), MAX_RUNS + MAX_CANVAS_SIDE);
        map->runs.items = memcpy(NEW_RAW(lookup->arena, Run, map->runs.capacity), map->runs.items,
                                 map->runs.count * sizeof(Run));
    }
}

static void add_cropped_run(LegendReader *reader, Run run, int32_t y) {
    LegendLookup *lookup = reader->lookup;
    for (Run part = run; part.x0 < run.x1; part.x0 = part.x1) {
        part.x1 = reader->shows_row[y] ? MIN(reader->stretch_ends[part.x0], run.x1) : run.x1;
        bool is_shown = reader->shows_row[y] && reader->shows_column[part.x0];
        uint32_t row = is_shown ? row_of(reader, part, y)
                                : table_get_number(&lookup->legend->colors, run.value);
        if (!is_shown && row < lookup->legend->rows.count) {
            lookup->is_outside[row] = true;
        }
        lookup->pixels += is_shown ? part.x1 - part.x0 : 0;
        runmap_add(lookup->arena, &lookup->rows, part.x0, part.x1, is_shown ? row : NONE);
    }
}

static void begin_crop(LegendReader *reader) {
    LegendLookup *lookup = reader->lookup;
    int32_t width = lookup->crop->columns.size;
    const bool *shows = sampling_shown(lookup->scratch, &lookup->crop->columns);
    int32_t *ends = NEW_RAW(lookup->scratch, int32_t, (size_t)width);
    for (int32_t x = width - 1; x >= 0; x--) {
        ends[x] = x + 1 < width && shows[x] == shows[x + 1] ? ends[x + 1] : x + 1;
    }
    reader->shows_row = sampling_shown(lookup->scratch, &lookup->crop->rows);
    reader->shows_column = shows;
    reader->stretch_ends = ends;
    lookup->is_outside = NEW(lookup->scratch, bool, lookup->legend->rows.count);
}

static void add_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    LegendReader *reader = context;
    LegendLookup *lookup = reader->lookup;
    // What lies outside a crop takes hardly any room.
    make_room(lookup, lookup->crop ? 0 : count);
    for (uint32_t i = 0; lookup->legend->complete && !is_past_limits(lookup) && i < count; i++) {
        if (lookup->crop) {
            add_cropped_run(reader, runs[i], y);
        } else {
            runmap_add(lookup->arena, &lookup->rows, runs[i].x0, runs[i].x1,
                       row_of(reader, runs[i], y));
        }
    }
    runmap_end_row(&lookup->rows);
}

// Whether a square of the run's color hangs from its middle. No soft edge is that wide and even.
static bool is_solid(const RunMap *map, Run run, int32_t y) {
    int32_t x = (run.x0 + run.x1 - SOLID_SIDE) / 2;
    for (int32_t dy = 1; dy < SOLID_SIDE; dy++) {
        uint32_t below = runmap_find(map, (Point){x, y + dy});
        if (below == NONE || map->runs.items[below].value != run.value ||
            map->runs.items[below].x1 < x + SOLID_SIDE) {
            return false;
        }
    }
    return true;
}

// Snapping would otherwise hide a row that was forgotten.
static void warn_of_patches(const LegendLookup *lookup, Diagnostics *diags) {
    const RunMap *map = &lookup->rows;
    Table told = {.arena = lookup->scratch};
    Diagnostics found = {.arena = lookup->scratch};
    for (int32_t y = 0; y < map->canvas.height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            if (is_stray(run.value) && run.x1 - run.x0 >= SOLID_SIDE &&
                table_get_number(&told, run.value) == NONE && is_solid(map, run, y)) {
                table_add_number(&told, run.value, i);
                diag_warning(&found, DIAG_SNAPPED_PATCH, (Where){.file = lookup->layer->path},
                             "the solid patch of #%06x at %d,%d is snapped to the colors round it",
                             run.value - STRAY, (run.x0 + run.x1) / 2, y);
                diag_hint(&found, "if it is meant to stay, give it a row in %s",
                          lookup->layer->legend);
                if (found.list.count <= MAX_LISTED_FAULTS) {
                    diag_at_picture(&found, lookup->scratch, lookup->placed,
                                    (Point){(run.x0 + run.x1) / 2, y});
                }
            }
        }
    }
    diag_append_capped(&found, lookup->layer->path, "solid patches", diags);
}

// With so few pixels to go by, snapping would make up most of the map.
static bool is_mostly_strays(const LegendLookup *lookup) {
    int64_t pixels = 0;
    FOR_EACH (color, lookup->strays.colors) {
        pixels += color->pixels;
    }
    return 4 * pixels > 3 * lookup->pixels;
}

static void snap(LegendLookup *lookup, Diagnostics *diags) {
    warn_of_patches(lookup, diags);
    uint32_t *colors = NEW_RAW(lookup->scratch, uint32_t, lookup->legend->rows.count);
    for (uint32_t i = 0; i < lookup->legend->rows.count; i++) {
        colors[i] = lookup->legend->rows.items[i].color;
    }
    lookup->rows = snap_strays(lookup->arena, lookup->scratch, &lookup->rows, colors);
    lookup->strays = (ColorCounts){.index = {.arena = lookup->scratch}};
    const RunMap *map = &lookup->rows;
    FOR_ALL_RUNS (run, y, map) {
        if (is_stray(run->value)) {
            color_counts_add(&lookup->strays, (Run){run->x0, run->x1, run->value - STRAY}, y);
        }
    }
}

bool legend_lookup_read(LegendLookup *lookup, Diagnostics *diags) {
    const Picture *picture = lookup->placed->picture;
    Where where = {.file = lookup->layer->path};
    Canvas canvas = {picture->width, picture->height, lookup->wrap};
    LegendReader reader = {lookup, .hidden = {.index = {.arena = lookup->scratch}}};
    lookup->strays = reader.hidden;
    lookup->pixels = lookup->crop ? 0 : (int64_t)canvas.width * canvas.height;
    if (lookup->crop) {
        begin_crop(&reader);
    }
    lookup->rows =
        runmap_begin(lookup->arena, canvas, 0, canvas.height, 64 * (uint32_t)canvas.height);
    if (!picture_decode(lookup->scratch, picture, add_row, &reader, diags) ||
        !lookup->legend->complete) {
        return false;
    }
    if (!limit_check_runs(&lookup->rows, lookup->layer->path, diags)) {
        return false;
    }
    if (is_past_limits(lookup)) {
        diag_error(diags, DIAG_TOO_MANY_COLORS, where,
                   "this picture has over %d colors that no row lists", MAX_STRAY_COLORS);
        diag_hint(diags, "paint each place in one flat color, without shading or texture");
        return false;
    }
    if (reader.hidden.colors.count) {
        ColorCount one = reader.hidden.colors.items[0];
        diag_warning(
            diags, DIAG_HIDDEN_COLOR, where,
            "transparent pixels count as the color that they store, such as #%06x at %d,%d",
            one.color, one.first.x, one.first.y);
        diag_at_picture(diags, lookup->scratch, lookup->placed, one.first);
        diag_hint(diags, "fill them with the color that you mean, or leave them to the sea with "
                         "\"transparent\": true in the layer");
    }
    if (lookup->layer->snap && lookup->strays.colors.count && !is_mostly_strays(lookup)) {
        snap(lookup, diags);
    }
    return true;
}

static void hint_what_to_do(const LegendLookup *lookup, Diagnostics *diags) {
    if (!lookup->layer->snap) {
        diag_hint(diags, "add a row for each color that is meant. If they come from soft brushes "
                         "or smooth scaling, \"snap\": true beside the picture's name fixes them. "
                         "mapc build --mark-faults faults.png shows where they are");
    } else if (is_mostly_strays(lookup)) {
        diag_hint(diags, "\"snap\" cannot fix a picture that has so few of the listed colors: "
                         "see that it is the right one, and was exported with its colors intact");
    } else {
        diag_hint(diags, "\"snap\" found no listed color near them: add rows, or erase them. "
                         "mapc build --mark-faults faults.png shows where they are");
    }
}

// The largest come first: those are forgotten rows, and the rest is mostly soft edges.
void legend_lookup_report_strays(const LegendLookup *lookup, Severity severity,
                                 Diagnostics *diags) {
    uint32_t count = lookup->strays.colors.count;
    const ColorCount *ranking = color_counts_ranked(lookup->scratch, &lookup->strays);
    Where where = {.file = lookup->layer->path};
    uint32_t other_pixels = 0;
    for (uint32_t i = 0; i < count; i++) {
        ColorCount one = ranking[i];
        if (i >= MAX_LISTED_FAULTS) {
            other_pixels += one.pixels;
            continue;
        }
        diag_add(diags, severity, severity ? DIAG_UNKNOWN_COLOR : DIAG_UNLISTED_COLOR, where,
                 "the color #%06x is not in %s: %u pixel%s, the first at %d,%d", one.color,
                 lookup->layer->legend, one.pixels, plural(one.pixels), one.first.x, one.first.y);
        diag_at_picture(diags, lookup->scratch, lookup->placed, one.first);
    }
    if (other_pixels) {
        uint32_t others = count - MAX_LISTED_FAULTS;
        diag_add(diags, severity, severity ? DIAG_MORE_UNKNOWN_COLORS : DIAG_MORE_UNLISTED_COLORS,
                 where, "and %u more such color%s, on %u pixel%s", others, plural(others),
                 other_pixels, plural(other_pixels));
        diag_at_picture(diags, lookup->scratch, lookup->placed, ranking[MAX_LISTED_FAULTS].first);
    }
    if (count) {
        hint_what_to_do(lookup, diags);
    }
}

RunMap legend_lookup_faults(const LegendLookup *lookup) {
    const RunMap *map = &lookup->rows;
    if (lookup->strays.colors.count == 0) {
        return (RunMap){0};
    }
    RunMap faults = runmap_begin_like(lookup->arena, map, map->runs.count);
    for (int32_t y = 0; y < map->canvas.height; y++) {
        FOR_RUNS (run, map, y) {
            runmap_add(lookup->arena, &faults, run->x0, run->x1,
                       is_stray(run->value) ? FAULTY_PIXEL
                       : run->value == NONE
                           ? NONE
                           : grey_of(lookup->legend->rows.items[run->value].color));
        }
        runmap_end_row(&faults);
    }
    return faults;
}
