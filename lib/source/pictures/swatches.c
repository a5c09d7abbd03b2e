#include "source/pictures/swatches.h"

#include "base/limits.h"
#include "source/layers/limit_checks.h"
#include "source/pictures/grey.h"
#include "source/text/capped_diags.h"

// More colors than this are no painting, and would only fill the memory.
enum { MAX_STRAY_COLORS = 1 << 20, SOLID_SIDE = 7 };

typedef struct {
    Swatches *swatches;
    Census hidden; // transparent, yet painted with the color that they store
} Reader;

static uint32_t row_of(Reader *reader, Run run, int32_t y) {
    Swatches *swatches = reader->swatches;
    bool clear = run.value & PIXEL_CLEAR;
    run.value &= PIXEL_RGB;
    uint32_t row = table_get_number(&swatches->legend->colors, run.value);
    if (row == FAULTY_ROW || (clear && (!swatches->bottom || row == NONE))) {
        return NONE;
    }
    if (row == NONE) {
        census_add(&swatches->strays, run, y);
        return STRAY + run.value;
    }
    if (clear) {
        census_add(&reader->hidden, run, y);
    }
    return row;
}

static bool is_flooded(const Swatches *swatches) {
    return swatches->strays.colors.count > MAX_STRAY_COLORS || swatches->rows.runs.count > MAX_RUNS;
}

// Outgrown runs stay in the arena, so room is made at once for all that the rows so far foretell.
static void make_room(Swatches *swatches, uint32_t more) {
    RunMap *map = &swatches->rows;
    uint64_t needed = (uint64_t)map->runs.count + more;
    if (needed > map->runs.capacity && !is_flooded(swatches)) {
        uint64_t foretold = needed * (uint64_t)map->canvas.height / (uint64_t)(map->bottom + 1);
        map->runs.capacity =
            (uint32_t)MIN(MIN(2 * foretold, 32 * needed), MAX_RUNS + MAX_CANVAS_SIDE);
        map->runs.items = memcpy(NEW_RAW(swatches->arena, Run, map->runs.capacity), map->runs.items,
                                 map->runs.count * sizeof(Run));
    }
}

static void add_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    Reader *reader = context;
    Swatches *swatches = reader->swatches;
    make_room(swatches, count);
    for (uint32_t i = 0; swatches->legend->complete && !is_flooded(swatches) && i < count; i++) {
        runmap_add(swatches->arena, &swatches->rows, runs[i].x0, runs[i].x1,
                   row_of(reader, runs[i], y));
    }
    runmap_end_row(&swatches->rows);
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
static void warn_of_patches(const Swatches *swatches, Diagnostics *diags) {
    const RunMap *map = &swatches->rows;
    Table told = {.arena = swatches->scratch};
    Diagnostics found = {.arena = swatches->scratch};
    for (int32_t y = 0; y < map->canvas.height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            if (is_stray(run.value) && run.x1 - run.x0 >= SOLID_SIDE &&
                table_get_number(&told, run.value) == NONE && is_solid(map, run, y)) {
                table_add_number(&told, run.value, i);
                diag_warning(&found, "snapped-patch", (Where){.file = swatches->layer->path},
                             "the solid patch of #%06x at %d,%d is snapped to the colors round it",
                             run.value - STRAY, (run.x0 + run.x1) / 2, y);
                diag_hint(&found, "if it is meant to stay, give it a row in %s",
                          swatches->layer->legend);
            }
        }
    }
    diag_append_capped(&found, swatches->layer->path, "solid patches", diags);
}

// With so few pixels to go by, snapping would make up most of the map.
static bool is_mostly_strays(const Swatches *swatches) {
    int64_t pixels = 0;
    for (uint32_t i = 0; i < swatches->strays.colors.count; i++) {
        pixels += swatches->strays.colors.items[i].pixels;
    }
    return 4 * pixels > 3 * (int64_t)swatches->rows.canvas.width * swatches->rows.canvas.height;
}

static void snap(Swatches *swatches, Diagnostics *diags) {
    warn_of_patches(swatches, diags);
    swatches->rows = snap_strays(swatches->arena, swatches->scratch, &swatches->rows,
                                 swatches->legend->rows.items);
    swatches->strays = (Census){.index = {.arena = swatches->scratch}};
    const RunMap *map = &swatches->rows;
    for (int32_t y = 0; y < map->canvas.height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            if (is_stray(run.value)) {
                census_add(&swatches->strays, (Run){run.x0, run.x1, run.value - STRAY}, y);
            }
        }
    }
}

bool swatches_read(Swatches *swatches, const Picture *picture, Diagnostics *diags) {
    Where where = {.file = swatches->layer->path};
    Canvas canvas = {picture->width, picture->height, swatches->wrap};
    Reader reader = {swatches, {.index = {.arena = swatches->scratch}}};
    swatches->strays = reader.hidden;
    swatches->rows =
        runmap_begin(swatches->arena, canvas, 0, canvas.height, 64 * (uint32_t)canvas.height);
    if (!picture_decode(swatches->scratch, picture, add_row, &reader, diags) ||
        !swatches->legend->complete) {
        return false;
    }
    if (!limit_check_runs(&swatches->rows, swatches->layer->path, diags)) {
        return false;
    }
    if (is_flooded(swatches)) {
        diag_error(diags, "too-many-colors", where,
                   "this picture has over %d colors that no row lists", MAX_STRAY_COLORS);
        diag_hint(diags, "paint each place in one flat color, without shading or texture");
        return false;
    }
    if (reader.hidden.colors.count) {
        ColorCount one = reader.hidden.colors.items[0];
        diag_warning(
            diags, "hidden-color", where,
            "transparent pixels count as the color that they store, such as #%06x at %d,%d",
            one.color, one.first.x, one.first.y);
        diag_hint(diags, "fill them with the color that you mean, or leave them to the sea with "
                         "\"transparent\": true in the layer");
    }
    if (swatches->layer->snap && swatches->strays.colors.count && !is_mostly_strays(swatches)) {
        snap(swatches, diags);
    }
    return true;
}

static void hint_at_way_out(const Swatches *swatches, Diagnostics *diags) {
    if (!swatches->layer->snap) {
        diag_hint(diags, "add a row for each color that is meant. If they come from soft brushes "
                         "or smooth scaling, \"snap\": true beside the picture's name mends them. "
                         "mapc build --mark-faults faults.png shows where they are");
    } else if (is_mostly_strays(swatches)) {
        diag_hint(diags, "\"snap\" cannot mend a picture that has so few of the listed colors: "
                         "see that it is the right one, and was exported with its colors intact");
    } else {
        diag_hint(diags, "\"snap\" found no listed color near them: add rows, or erase them. "
                         "mapc build --mark-faults faults.png shows where they are");
    }
}

// The largest come first: those are forgotten rows, and the rest is mostly soft edges.
void swatches_report_strays(const Swatches *swatches, Severity severity, Diagnostics *diags) {
    uint32_t count = swatches->strays.colors.count;
    const ColorCount *ranking = census_ranking(swatches->scratch, &swatches->strays);
    Where where = {.file = swatches->layer->path};
    uint32_t other_pixels = 0;
    for (uint32_t i = 0; i < count; i++) {
        ColorCount one = ranking[i];
        if (i >= MAX_LISTED_FAULTS) {
            other_pixels += one.pixels;
            continue;
        }
        diag_add(diags, severity, severity ? "unknown-color" : "unlisted-color", where,
                 "the color #%06x is not in %s: %u pixel%s, the first at %d,%d", one.color,
                 swatches->layer->legend, one.pixels, plural(one.pixels), one.first.x, one.first.y);
    }
    if (other_pixels) {
        uint32_t others = count - MAX_LISTED_FAULTS;
        diag_add(diags, severity, severity ? "more-unknown-colors" : "more-unlisted-colors", where,
                 "and %u more such color%s, on %u pixel%s", others, plural(others), other_pixels,
                 plural(other_pixels));
    }
    if (count) {
        hint_at_way_out(swatches, diags);
    }
}

RunMap swatches_faults(const Swatches *swatches) {
    const RunMap *map = &swatches->rows;
    if (swatches->strays.colors.count == 0) {
        return (RunMap){0};
    }
    RunMap faults =
        runmap_begin(swatches->arena, map->canvas, 0, map->canvas.height, map->runs.count);
    for (int32_t y = 0; y < map->canvas.height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            runmap_add(swatches->arena, &faults, run.x0, run.x1,
                       is_stray(run.value) ? FAULTY_PIXEL
                       : run.value == NONE
                           ? NONE
                           : grey_of(swatches->legend->rows.items[run.value].color));
        }
        runmap_end_row(&faults);
    }
    return faults;
}
