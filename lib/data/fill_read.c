#include "data/fill.h"

#include "source/pictures/grey.h"
#include "source/pictures/painted_layer.h"
#include "source/tables/legend.h"

typedef struct {
    Arena *arena, *scratch;
    Fill *fill;
    Canvas canvas;
    DataCells cells; // of the fill's values
    DecimalMarks marks;
    Diagnostics *diags;
} FillReader;

static const DecimalMarks JSON_MARKS = {'.', .shows_point = true};

static void add_cell(FillReader *reader, const char *text, Where where) {
    PUSH(reader->scratch, reader->cells, (DataCell){slice_of(text), where});
}

static void read_greys(FillReader *reader, const PlacedPicture *placed) {
    const FillSource *source = &reader->fill->source->fill;
    reader->fill->greys = grey_samples(reader->arena, reader->scratch, placed, reader->diags);
    add_cell(reader, source->step, source->where);
    add_cell(reader, source->base, source->where);
}

static void read_paint(FillReader *reader, const PlacedPicture *placed) {
    const Layer *layer = &reader->fill->source->fill.picture;
    Legend legend = legend_read_column(reader->scratch, layer->legend, layer->column, layer->where,
                                       reader->diags);
    reader->fill->paint = painted_rows_load(reader->arena, reader->scratch, layer, &legend, NULL,
                                            placed, reader->diags)
                              .paint;
    FOR_EACH (row, legend.rows) {
        add_cell(reader, row->name[0] ? row->name[0] : "", row->where);
    }
    reader->marks = marks_of_separator(legend.separator);
}

static void read_points(FillReader *reader, const MapFile *map) {
    ValuePoints *points = &reader->fill->points;
    *points = gazetteer_values(reader->arena, reader->scratch, map,
                               &reader->fill->source->fill.points, reader->canvas, reader->diags);
    FOR_EACH (point, points->list) {
        add_cell(reader, point->name ? point->name : "1", point->where);
    }
    reader->marks = points->separator ? marks_of_separator(points->separator) : JSON_MARKS;
}

static void read_values(FillReader *reader, Diagnostics *faults) {
    Fill *fill = reader->fill;
    const ColumnSource *column = fill->source;
    int stated = column->type == DATA_DECIMAL ? column->decimals : 0;
    int decimals = stated < 0 ? USUAL_DECIMALS : stated;
    CellRules rules = {column->name, column->type, .allows_fractions = true,
                       .wanted_decimals = column->fill.combine == COMBINE_MEAN ? decimals : 0,
                       .most_decimals = MAX(decimals, USUAL_DECIMALS)};
    marks_learn(&reader->marks, reader->cells);
    fill->values = cells_read(reader->arena, reader->cells, rules, reader->marks, faults);
    fill->value_count = reader->cells.count;
    fill->decimals = MIN(decimals, fill->values.decimals);
    if (column->fill.total) {
        DataCell cell = {slice_of(column->fill.total), column->fill.where};
        rules.wanted_decimals = rules.most_decimals = decimals;
        CellValues total =
            cells_read(reader->scratch, (DataCells){&cell, 1, 1}, rules, JSON_MARKS, faults);
        fill->total = total.values[0].number;
        fill->decimals = total.decimals;
    }
}

const Fill *fill_read(Arena *arena, const MapFile *map, const ColumnSource *source, Canvas canvas,
                      Diagnostics *diags) {
    uint32_t failures = diags->failures;
    Fill *fill = NEW(arena, Fill, 1);
    fill->source = source;
    FillReader reader = {arena, arena_child(arena), fill, canvas, {0}, JSON_MARKS, diags};
    const char *path = source->fill.picture.path;
    Picture picture;
    if (source->fill.type == FILL_POINTS) {
        read_points(&reader, map);
    } else if (picture_open(reader.scratch, path, source->fill.where, &picture, diags)) {
        PlacedPicture placed = {&picture, source->fill.picture.extent, source->fill.where, map,
                                canvas};
        (source->fill.type == FILL_GREY ? read_greys : read_paint)(&reader, &placed);
    }
    Diagnostics faults = {.arena = reader.scratch};
    read_values(&reader, &faults);
    diag_append_capped(&faults, reader.cells.count ? reader.cells.items[0].where.file : map->path,
                       "faults", diags);
    arena_destroy(reader.scratch);
    return diags->failures == failures ? fill : NULL;
}
