#include "source/painted.h"

#include "source/census.h"
#include "source/legend.h"

enum { MAX_LISTED_COLORS = 20 };

typedef struct {
    Arena *arena;
    Legend legend;
    bool bottom;
    RunMap paint;
    Census unknown;
    Census hidden; // transparent, yet painted with the color that they store
} Painter;

static uint32_t paint_of(Painter *painter, Run run, int32_t y) {
    bool clear = run.value & PIXEL_CLEAR;
    run.value &= PIXEL_RGB;
    uint32_t row = table_get_number(&painter->legend.colors, run.value);
    if (row == FAULTY_ROW || (clear && (!painter->bottom || row == NONE))) {
        return NONE;
    }
    if (row == NONE) {
        census_add(&painter->unknown, run, y);
        return NONE;
    }
    if (clear) {
        census_add(&painter->hidden, run, y);
    }
    return paint_value(row, painter->legend.rows.items[row].kind);
}

static void paint_runs(void *context, int32_t y, const Run *runs, uint32_t count) {
    Painter *painter = context;
    for (uint32_t i = 0; painter->legend.complete && i < count; i++) {
        runmap_add(painter->arena, &painter->paint, runs[i].x0, runs[i].x1,
                   paint_of(painter, runs[i], y));
    }
    runmap_end_row(&painter->paint);
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

// The largest come first: those are forgotten rows, and the rest is mostly soft edges.
static void report_unknown(Arena *scratch, const Census *unknown, const Layer *layer,
                           Diagnostics *diags) {
    uint32_t count = unknown->colors.count;
    const ColorCount *ranking = census_ranking(scratch, unknown);
    Where where = {.file = layer->path};
    uint32_t other_pixels = 0;
    for (uint32_t i = 0; i < count; i++) {
        ColorCount one = ranking[i];
        if (i >= MAX_LISTED_COLORS) {
            other_pixels += one.pixels;
            continue;
        }
        diag_error(diags, "unknown-color", where,
                   "the color #%06x is not in %s: %u pixel%s, the first at %d,%d", one.color,
                   layer->legend, one.pixels, plural(one.pixels), one.first.x, one.first.y);
        diag_hint(diags, "add a row for it, or paint over it");
    }
    if (other_pixels) {
        uint32_t others = count - MAX_LISTED_COLORS;
        diag_error(diags, "more-unknown-colors", where,
                   "and %u more unknown color%s, on %u pixel%s", others, plural(others),
                   other_pixels, plural(other_pixels));
        diag_hint(diags, "soft brushes and smooth scaling blend colors: paint with a hard pencil, "
                         "and scale by nearest neighbor");
    }
}

LayerPaint painted_load(Arena *arena, Arena *scratch, const Layer *layer, const Picture *picture,
                        bool bottom, Diagnostics *diags) {
    Painter painter = {
        .arena = arena,
        .legend = legend_read(arena, layer->legend, layer->where, diags),
        .bottom = bottom && !layer->transparent,
        .unknown = {.index = {.arena = scratch}},
        .hidden = {.index = {.arena = scratch}},
    };
    if (picture) {
        Canvas canvas = {picture->width, picture->height, false};
        painter.paint = runmap_begin(arena, canvas, 0, canvas.height, 64 * (uint32_t)canvas.height);
        if (picture_decode(scratch, picture, paint_runs, &painter, diags)) {
            report_unknown(scratch, &painter.unknown, layer, diags);
        }
    }
    if (painter.hidden.colors.count) {
        ColorCount one = painter.hidden.colors.items[0];
        diag_warning(
            diags, "hidden-color", (Where){.file = layer->path},
            "transparent pixels count as the color that they store, such as #%06x at %d,%d",
            one.color, one.first.x, one.first.y);
        diag_hint(diags, "fill them with the color that you mean, or leave them to the sea with "
                         "\"transparent\": true in the layer");
    }
    return (LayerPaint){painter.paint, painter.legend.rows};
}
