#include "source/pictures/painted_layer.h"

#include "base/sort.h"
#include "source/layers/picture_shapes.h"
#include "source/pictures/legend_lookup.h"
#include "source/pictures/resample.h"
#include "source/tables/definitions.h"

static Legend read_table(Arena *arena, Arena *scratch, const Layer *layer, Diagnostics *diags) {
    if (layer->type == LAYER_IMAGE) {
        return legend_read(arena, layer->legend, layer->where, diags);
    }
    return layer->legend ? definitions_read(arena, scratch, layer->legend, layer->where, diags)
                         : (Legend){.colors = {.arena = scratch}, .complete = true};
}

// For each of the legend's rows, whether `map` has it.
static bool *rows_shown(const LegendLookup *lookup, const RunMap *map) {
    bool *shows = NEW(lookup->scratch, bool, lookup->legend->rows.count);
    FOR_EACH (run, map->runs) {
        if (run->value < lookup->legend->rows.count) {
            shows[run->value] = true;
        }
    }
    return shows;
}

// Looks the colors up, in the part of the picture that the map shows.
static bool look_up(LegendLookup *lookup, const PlacedPicture *placed, Diagnostics *diags) {
    if (!placed->picture) {
        return false;
    }
    lookup->placed = placed;
    lookup->wrap = placed->map->wrap;
    if (placed->extent.is_given) {
        Sampling *crop = NEW(lookup->scratch, Sampling, 1);
        if (!sampling_create(lookup->scratch, placed, (SamplingOptions){0}, crop, diags)) {
            return false;
        }
        lookup->crop = crop;
        lookup->wrap = crop->columns.wraps;
    }
    return legend_lookup_read(lookup, diags);
}

// Brings a map of the picture's size onto the canvas.
static RunMap place_runs(Arena *arena, const LegendLookup *lookup, const RunMap *map, Canvas canvas,
                         ResampleStyle style) {
    if (!map->runs.count) {
        return *map;
    }
    return lookup->crop ? resample_runs(arena, lookup->scratch, map, lookup->crop, canvas, style)
                        : stretch_runs(arena, lookup->scratch, map, canvas);
}

// `paint` holds the legend's rows as they lie on the canvas.
static void warn_of_empty_rows(const LegendLookup *lookup, const RunMap *paint,
                               Diagnostics *diags) {
    SourceRows rows = lookup->legend->rows;
    const bool *shows = rows_shown(lookup, paint);
    const bool *is_in_file = lookup->crop ? rows_shown(lookup, &lookup->rows) : shows;
    Diagnostics found = {.arena = lookup->scratch};
    for (uint32_t i = 0; i < rows.count; i++) {
        if (!shows[i] && !rows.items[i].may_be_empty) {
            diag_warning(&found, DIAG_ROW_WITHOUT_PIXELS, rows.items[i].where,
                         "no pixel of %s%s has the color #%06x", lookup->layer->path,
                         is_in_file[i] ? " that is left at the map's size" : "",
                         rows.items[i].color);
        }
    }
    diag_append_capped(&found, lookup->layer->legend, "rows without pixels", diags);
    if (found.list.count) {
        diag_hint(diags, "a row without pixels makes no location: paint it, or remove it");
    }
}

// Gives each stray color a row of its own.
static void adopt_strays(Arena *arena, const LegendLookup *lookup, LayerPaint *layer) {
    const ColorCounts *strays = &lookup->strays;
    SourceRows *rows = &layer->rows;
    uint32_t first = rows->count;
    if (first + strays->colors.count > rows->capacity) {
        rows->capacity = first + strays->colors.count;
        SourceRow *items = NEW_RAW(arena, SourceRow, rows->capacity);
        rows->items = first ? memcpy(items, rows->items, first * sizeof *items) : items;
    }
    FOR_EACH (color, strays->colors) {
        rows->items[rows->count++] = (SourceRow){.kind = KIND_LAND,
                                                 .where = {.file = lookup->layer->path},
                                                 .is_location = true,
                                                 .unlisted = true,
                                                 .color = color->color};
    }
    FOR_EACH (run, layer->paint.runs) {
        if (is_stray(run->value)) {
            run->value = first + table_get_number(&strays->index, run->value - STRAY);
        }
    }
}

static void crop_layer(Arena *arena, const LegendLookup *lookup, Canvas canvas, LayerPaint *layer) {
    layer->paint = place_runs(arena, lookup, &layer->paint, canvas, RESAMPLE_COLORS);
    layer->faults = place_runs(arena, lookup, &layer->faults, canvas, RESAMPLE_FAULTS);
    const bool *shows = rows_shown(lookup, &layer->paint);
    for (uint32_t i = 0; i < layer->rows.count; i++) {
        layer->rows.items[i].may_be_empty = lookup->is_outside[i] && !shows[i];
    }
}

LayerPaint painted_layer_load(Arena *arena, Arena *scratch, const Layer *layer,
                              const PlacedPicture *placed, bool keeps_faults, Diagnostics *diags) {
    Legend legend = read_table(arena, scratch, layer, diags);
    LayerPaint result = {.rows = legend.rows};
    LegendLookup lookup = {placed->extent.is_given ? scratch : arena, scratch, layer, &legend,
                           .bottom = layer == placed->map->layers.items && !layer->transparent};
    if (!look_up(&lookup, placed, diags)) {
        return result;
    }
    bool takes_strays = layer->type == LAYER_LOCATIONS;
    if (layer->legend) {
        legend_lookup_report_strays(&lookup, takes_strays ? SEVERITY_WARNING : SEVERITY_ERROR,
                                    diags);
        result.faults = keeps_faults ? legend_lookup_faults(&lookup) : (RunMap){0};
    }
    result.paint = lookup.rows;
    if (lookup.crop && layer->type == LAYER_IMAGE) {
        result.shapes = picture_shapes(arena, placed->map, placed->canvas, &lookup.rows,
                                       placed->extent.bounds, result.rows);
    }
    if (lookup.crop) {
        crop_layer(arena, &lookup, placed->canvas, &result);
    }
    if (takes_strays) {
        warn_of_empty_rows(&lookup, &result.paint, diags);
        adopt_strays(arena, &lookup, &result);
    }
    FOR_EACH (run, result.paint.runs) {
        run->value = run->value < result.rows.count
                         ? paint_value(run->value, result.rows.items[run->value].kind)
                         : NONE;
    }
    return result;
}

// Lists the names in order, and returns the index of each row's, or NONE for a row without one.
static uint32_t *number_terrains(Arena *arena, Arena *scratch, SourceRows rows, Strings *names) {
    const char **all = NEW_RAW(scratch, const char *, rows.count);
    for (uint32_t i = 0; i < rows.count; i++) {
        all[i] = rows.items[i].name[0] ? rows.items[i].name[0] : "";
    }
    const uint32_t *order = sort_by_string(scratch, all, rows.count);
    uint32_t *numbers = NEW_RAW(scratch, uint32_t, rows.count);
    const char *last = "";
    for (uint32_t i = 0; i < rows.count; i++) {
        if (!string_equal(last, all[order[i]])) {
            last = all[order[i]];
            PUSH(arena, *names, last);
        }
        numbers[order[i]] = *last ? names->count - 1 : NONE;
    }
    return numbers;
}

LayerPaint painted_rows_load(Arena *arena, Arena *scratch, const Layer *layer, Legend *legend,
                             const uint32_t *values, const PlacedPicture *placed,
                             Diagnostics *diags) {
    LegendLookup lookup = {scratch, scratch, layer, .legend = legend};
    LayerPaint result = {0};
    if (!look_up(&lookup, placed, diags)) {
        return result;
    }
    legend_lookup_report_strays(&lookup, SEVERITY_ERROR, diags);
    if (placed->canvas.width == 0) {
        return result;
    }
    RunMap faults = legend_lookup_faults(&lookup);
    result.faults = place_runs(arena, &lookup, &faults, placed->canvas, RESAMPLE_FAULTS);
    FOR_EACH (run, lookup.rows.runs) {
        uint32_t row = run->value < legend->rows.count ? run->value : NONE;
        run->value = values && row != NONE ? values[row] : row;
    }
    result.paint = place_runs(arena, &lookup, &lookup.rows, placed->canvas, RESAMPLE_COLORS);
    return result;
}

LayerPaint painted_terrain_load(Arena *arena, Arena *scratch, const Layer *terrain,
                                const PlacedPicture *placed, Strings *names, Diagnostics *diags) {
    Legend legend = legend_read_column(arena, terrain->legend, "terrain", terrain->where, diags);
    const uint32_t *numbers = number_terrains(arena, scratch, legend.rows, names);
    return painted_rows_load(arena, scratch, terrain, &legend, numbers, placed, diags);
}
