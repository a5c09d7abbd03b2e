#include "source/pictures/painted_layer.h"

#include "base/sort.h"
#include "source/pictures/legend_lookup.h"
#include "source/tables/definitions.h"

static Legend read_table(Arena *arena, Arena *scratch, const Layer *layer, Diagnostics *diags) {
    if (layer->type == LAYER_IMAGE) {
        return legend_read(arena, layer->legend, layer->where, diags);
    }
    return layer->legend ? definitions_read(arena, scratch, layer->legend, layer->where, diags)
                         : (Legend){.colors = {.arena = scratch}, .complete = true};
}

static void warn_of_empty_rows(const LegendLookup *lookup, Diagnostics *diags) {
    SourceRows rows = lookup->legend->rows;
    bool *shows = NEW(lookup->scratch, bool, rows.count);
    FOR_EACH (run, lookup->rows.runs) {
        uint32_t row = run->value;
        if (row < rows.count) {
            shows[row] = true;
        }
    }
    Diagnostics found = {.arena = lookup->scratch};
    for (uint32_t i = 0; i < rows.count; i++) {
        if (!shows[i]) {
            diag_warning(&found, DIAG_ROW_WITHOUT_PIXELS, rows.items[i].where,
                         "no pixel of %s has the color #%06x", lookup->layer->path,
                         rows.items[i].color);
        }
    }
    diag_append_capped(&found, lookup->layer->legend, "rows without pixels", diags);
    if (found.list.count) {
        diag_hint(diags, "a row without pixels makes no location: paint it, or remove it");
    }
}

// Gives each stray color a row of its own.
static void adopt_strays(LegendLookup *lookup, SourceRows *rows) {
    const ColorCounts *strays = &lookup->strays;
    uint32_t first = rows->count;
    if (first + strays->colors.count > rows->capacity) {
        rows->capacity = first + strays->colors.count;
        SourceRow *items = NEW_RAW(lookup->arena, SourceRow, rows->capacity);
        rows->items = first ? memcpy(items, rows->items, first * sizeof *items) : items;
    }
    FOR_EACH (color, strays->colors) {
        rows->items[rows->count++] = (SourceRow){.kind = KIND_LAND,
                                                 .where = {.file = lookup->layer->path},
                                                 .is_location = true,
                                                 .unlisted = true,
                                                 .color = color->color};
    }
    FOR_EACH (run, lookup->rows.runs) {
        if (is_stray(run->value)) {
            run->value = first + table_get_number(&strays->index, run->value - STRAY);
        }
    }
}

LayerPaint painted_layer_load(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                              const Picture *picture, bool keeps_faults, Diagnostics *diags) {
    Legend legend = read_table(arena, scratch, layer, diags);
    LayerPaint result = {.rows = legend.rows};
    LegendLookup lookup = {arena,     scratch,
                           layer,     &legend,
                           map->wrap, .bottom = layer == map->layers.items && !layer->transparent};
    if (!picture || !legend_lookup_read(&lookup, picture, diags)) {
        return result;
    }
    bool takes_strays = layer->type == LAYER_LOCATIONS;
    if (layer->legend) {
        legend_lookup_report_strays(&lookup, takes_strays ? SEVERITY_WARNING : SEVERITY_ERROR,
                                    diags);
        result.faults = keeps_faults ? legend_lookup_faults(&lookup) : (RunMap){0};
    }
    if (takes_strays) {
        warn_of_empty_rows(&lookup, diags);
        adopt_strays(&lookup, &result.rows);
    }
    result.paint = lookup.rows;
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
                             const uint32_t *values, const Picture *picture, Canvas canvas,
                             Diagnostics *diags) {
    LegendLookup lookup = {scratch, scratch, layer, legend, .wrap = canvas.wrap};
    LayerPaint result = {0};
    if (!picture || !legend_lookup_read(&lookup, picture, diags)) {
        return result;
    }
    legend_lookup_report_strays(&lookup, SEVERITY_ERROR, diags);
    if (canvas.width == 0) {
        return result;
    }
    RunMap faults = legend_lookup_faults(&lookup);
    if (faults.runs.count) {
        result.faults = stretch_runs(arena, scratch, &faults, canvas);
    }
    FOR_EACH (run, lookup.rows.runs) {
        uint32_t row = run->value < legend->rows.count ? run->value : NONE;
        run->value = values && row != NONE ? values[row] : row;
    }
    result.paint = stretch_runs(arena, scratch, &lookup.rows, canvas);
    return result;
}

LayerPaint painted_terrain_load(Arena *arena, Arena *scratch, const Layer *terrain,
                                const Picture *picture, Canvas canvas, Strings *names,
                                Diagnostics *diags) {
    Legend legend = legend_read_column(arena, terrain->legend, "terrain", terrain->where, diags);
    const uint32_t *numbers = number_terrains(arena, scratch, legend.rows, names);
    return painted_rows_load(arena, scratch, terrain, &legend, numbers, picture, canvas, diags);
}
