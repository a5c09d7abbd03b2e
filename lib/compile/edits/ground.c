// The map's pixels, kept a row at a time so that an edit costs only the rows that it touches.
#include "compile/edits/state.h"

static Canvas canvas_of(const Editor *editor) {
    return editor->keyed->map.owners.canvas;
}

void ground_begin(Editor *editor) {
    const RunMap *owners = &editor->keyed->map.owners;
    editor->rows = NEW(editor->scratch, RunRow, (size_t)owners->bottom);
    for (int32_t y = 0; y < owners->bottom; y++) {
        editor->rows[y].items = owners->runs.items + runmap_row(owners, y);
        editor->rows[y].count = runmap_row(owners, y + 1) - runmap_row(owners, y);
    }
}

static uint32_t run_at(const Editor *editor, Point point) {
    RunRow row = editor->rows[point.y];
    RunMap one = {canvas_of(editor), point.y, point.y + 1, (uint32_t[]){0, row.count},
                  .runs = {row.items, row.count, 0}};
    return runmap_find(&one, point);
}

EditedPlace *location_at(Editor *editor, Point point) {
    return canvas_holds(canvas_of(editor), point)
               ? location_open(editor, editor->rows[point.y].items[run_at(editor, point)].value)
               : NULL;
}

RunMap ground_rows(Editor *editor, Arena *arena, int32_t top, int32_t bottom) {
    const RunRow *rows = editor->rows;
    top = MAX(top, 0);
    bottom = MIN(bottom, canvas_of(editor).height);
    uint32_t count = 0;
    for (int32_t y = top; y < bottom; y++) {
        count += rows[y].count;
    }
    RunMap map = runmap_begin(arena, canvas_of(editor), top, MAX(bottom - top, 0), count);
    for (int32_t y = top; y < bottom; y++, runmap_end_row(&map)) {
        memcpy(map.runs.items + map.runs.count, rows[y].items, rows[y].count * sizeof(Run));
        map.runs.count += rows[y].count;
    }
    return map;
}

RunMap ground_in_box(Editor *editor, Arena *arena, Box box) {
    const RunRow *rows = editor->rows;
    int32_t top = MAX(box.y0, 0);
    int32_t bottom = MIN(box.y1, canvas_of(editor).height);
    RunMap map = runmap_begin(arena, canvas_of(editor), top, MAX(bottom - top, 0), 0);
    for (int32_t y = top; y < bottom; y++, runmap_end_row(&map)) {
        for (uint32_t i = run_at(editor, (Point){box.x0, y});
             i < rows[y].count && rows[y].items[i].x0 < box.x1; i++) {
            PUSH(arena, map.runs, rows[y].items[i]);
        }
    }
    return map;
}

// With a margin of one pixel. At an edge it has whole rows, since the map may wrap.
static RunMap ground_around(Editor *editor, Arena *arena, const RunMap *shape) {
    int32_t width = canvas_of(editor).width;
    Box box = {width - 1, shape->top - 1, 0, shape->bottom + 1};
    FOR_EACH (run, shape->runs) {
        box.x0 = MIN(box.x0, run->x0 - 1);
        box.x1 = MAX(box.x1, run->x1 + 1);
    }
    return box.x0 < 0 || box.x1 > width ? ground_rows(editor, arena, box.y0, box.y1)
                                        : ground_in_box(editor, arena, box);
}

RunMap ground_shape(Editor *editor, EditedPlace *location) {
    Arena *scratch = arena_child(editor->step);
    RunMap rows = ground_in_box(editor, scratch, location->extent.box);
    RunMap shape = shape_of_value(editor->step, &rows, location->index);
    arena_destroy(scratch);
    return shape;
}

RunMap *ground_by_value(Editor *editor, const RunMap *map, uint32_t count) {
    Arena *arena = editor->step;
    LocationExtent *extents = NEW(arena, LocationExtent, count);
    FOR_ALL_RUNS (run, y, map) {
        extent_add(&extents[run->value], y, run->x0, run->x1);
    }
    RunMap *shapes = NEW_RAW(arena, RunMap, count);
    for (uint32_t i = 0; i < count; i++) {
        Box box = extents[i].box;
        shapes[i] = runmap_begin(arena, map->canvas, box.y0, box.y1 - box.y0, 0);
    }
    FOR_ALL_RUNS (run, y, map) {
        while (shapes[run->value].bottom < y) {
            runmap_end_row(&shapes[run->value]);
        }
        runmap_add(arena, &shapes[run->value], run->x0, run->x1, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (extents[i].pixels) {
            runmap_end_row(&shapes[i]);
        }
    }
    return shapes;
}

const PlacedEntry *town_within(Editor *editor, const RunMap *shape,
                               bool (*fits)(const char *name, const EditedPlace *owner)) {
    Buckets towns = editor->sources.index->towns;
    const PlacedEntry *first = NULL;
    for (uint32_t i = towns.first[shape->top]; i < towns.first[shape->bottom]; i++) {
        const PlacedEntry *entry = &editor->sources.gazetteer->entries.items[towns.items[i]];
        if ((!first || entry < first) && runmap_find(shape, entry->point) != NONE &&
            fits(entry->source->name, location_at(editor, entry->point))) {
            first = entry;
        }
    }
    return first;
}

void ground_write(Editor *editor, const RunMap *changes) {
    Arena *scratch = arena_child(editor->step);
    for (int32_t y = changes->top; y < changes->bottom; y++, arena_reset(scratch)) {
        if (runmap_row(changes, y) == runmap_row(changes, y + 1)) {
            continue;
        }
        RunMap before = ground_rows(editor, scratch, y, y + 1);
        FOR_OVERLAPS(at, changes, &before, y) {
            EditedPlace *giver = location_open(editor, at.b->value);
            extent_add(&location_open(editor, at.a->value)->extent, y, at.x0, at.x1);
            giver->extent.pixels -= at.x1 - at.x0;
            place_unsettle(editor, giver->parent);
        }
        RunMap after = runmap_stamp(scratch, &before, changes);
        RunRow *row = &editor->rows[y];
        if (row->capacity < after.runs.count) {
            row->capacity = after.runs.count + after.runs.count / 4;
            row->items = NEW_RAW(editor->scratch, Run, row->capacity);
        }
        row->count = after.runs.count;
        memcpy(row->items, after.runs.items, row->count * sizeof(Run));
        editor->has_new_ground = true;
    }
    arena_destroy(scratch);
}

typedef struct {
    Editor *editor;
    const RunMap *map; // in which the shape is NONE
    Table indexes;
    Contacts borders;
} BorderSearch;

static inline void note_border(void *context, uint32_t a, uint32_t b, int32_t sides) {
    BorderSearch *search = context;
    uint32_t one = search->map->runs.items[a].value;
    uint32_t other = search->map->runs.items[b].value;
    if ((one == NONE) != (other == NONE)) {
        uint32_t index = table_add_number(&search->indexes, MIN(one, other), search->borders.count);
        if (index == search->borders.count) {
            PUSH(search->editor->step, search->borders,
                 (Contact){location_open(search->editor, MIN(one, other)), 0});
        }
        search->borders.items[index].sides += sides;
    }
}

Contacts ground_borders(Editor *editor, const RunMap *shape) {
    Arena *scratch = arena_child(editor->step);
    RunMap hole = shape_filled(scratch, shape, NONE);
    RunMap rows = ground_around(editor, scratch, shape);
    RunMap map = runmap_stamp(scratch, &rows, &hole);
    BorderSearch search = {editor, &map, .indexes = {.arena = scratch}};
    runmap_touches(&map, note_border, &search);
    arena_destroy(scratch);
    return search.borders;
}

EditedPlaces ground_owners(Editor *editor, const RunMap *shape) {
    EditedPlaces owners = {0};
    Table seen = {.arena = editor->step};
    RunMap rows = ground_around(editor, editor->step, shape);
    for (int32_t y = shape->top; y < shape->bottom; y++) {
        FOR_OVERLAPS(at, shape, &rows, y) {
            if (table_claim_number(&seen, at.b->value)) {
                PUSH(editor->step, owners, location_open(editor, at.b->value));
            }
        }
    }
    return owners;
}
