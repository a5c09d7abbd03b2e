#include "model/surface.h"

#include "base/table.h"

static Slice where_key(Arena *arena, Where where) {
    return slice_of(string_format(arena, "%u:%u:%s", where.line, where.column, where.file));
}

typedef struct {
    int32_t width;
    Point middle;
} WidestRun;

// For each row. It has no width if the row covers no pixel.
static const WidestRun *find_widest_runs(Arena *arena, const Surface *surface) {
    WidestRun *widest = NEW(arena, WidestRun, surface->rows.count);
    const RunMap *paint = &surface->paint;
    FOR_ALL_RUNS (run, y, paint) {
        WidestRun *own = &widest[paint_row(run->value)];
        if (run->x1 - run->x0 > own->width) {
            *own = (WidestRun){run->x1 - run->x0, {(run->x0 + run->x1) / 2, y}};
        }
    }
    return widest;
}

void surface_locate_errors(Arena *scratch, const Surface *surface, Diagnostics *diags) {
    const WidestRun *widest = find_widest_runs(scratch, surface);
    Table rows = {.arena = scratch};
    for (uint32_t i = 0; i < surface->rows.count; i++) {
        if (widest[i].width && surface->rows.items[i].where.line) {
            table_add(&rows, where_key(scratch, surface->rows.items[i].where), i);
        }
    }
    FOR_EACH (found, diags->list) {
        if (found->severity != SEVERITY_ERROR || found->has_point || !found->where.file) {
            continue;
        }
        uint32_t row = table_get(&rows, where_key(scratch, found->where));
        if (row != NONE) {
            found->has_point = true;
            found->point = widest[row].middle;
        }
    }
}
