#include "source/vectors/channels.h"

typedef struct {
    Arena *scratch;
    const RunMap *paint;
    const SourceRow *rows;
    uint32_t *first_pixel; // by run: where its pixels start in `values`, or NONE off the channels
    uint32_t *values;      // NONE until the pixel is reached
    VEC(Point) reached;
} ChannelFlood;

bool row_is_channel(const SourceRow *row) {
    bool is_named = row->is_location;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        is_named |= row->name[level] || row->key[level];
    }
    return row->is_line && !is_named && row->kind != KIND_IMPASSABLE;
}

static uint32_t *value_at(const ChannelFlood *flood, uint32_t run, int32_t x) {
    return &flood->values[flood->first_pixel[run] +
                          (uint32_t)(x - flood->paint->runs.items[run].x0)];
}

// A mask may have made a part of either impassable, which does not part them.
static void offer(ChannelFlood *flood, Point point, uint32_t row) {
    uint32_t run = runmap_find(flood->paint, point);
    if (run == NONE || flood->first_pixel[run] == NONE) {
        return;
    }
    uint32_t own = flood->paint->runs.items[run].value;
    uint32_t *value = value_at(flood, run, point.x);
    if (*value == NONE && flood->rows[paint_row(own)].kind == flood->rows[row].kind) {
        *value = paint_value(row, flood->rows[row].is_location ? flood->rows[row].kind
                                                               : paint_kind(own));
        PUSH(flood->scratch, flood->reached, point);
    }
}

static void start_at_shores(ChannelFlood *flood, Point point) {
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        uint32_t run = runmap_find(flood->paint, canvas_beside(flood->paint->canvas, point, side));
        if (run != NONE && flood->first_pixel[run] == NONE) {
            offer(flood, point, paint_row(flood->paint->runs.items[run].value));
        }
    }
}

static void spread(ChannelFlood *flood) {
    const RunMap *paint = flood->paint;
    FOR_ALL_RUNS (run, y, paint) {
        for (int32_t x = run->x0;
             flood->first_pixel[run - paint->runs.items] != NONE && x < run->x1; x++) {
            start_at_shores(flood, (Point){x, y});
        }
    }
    for (uint32_t i = 0; i < flood->reached.count; i++) {
        Point point = flood->reached.items[i];
        uint32_t row = paint_row(*value_at(flood, runmap_find(paint, point), point.x));
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            offer(flood, canvas_beside(paint->canvas, point, side), row);
        }
    }
}

static RunMap repaint(Arena *arena, const ChannelFlood *flood) {
    const RunMap *paint = flood->paint;
    RunMap map = runmap_begin_like(arena, paint, paint->runs.count);
    for (int32_t y = paint->top; y < paint->bottom; y++, runmap_end_row(&map)) {
        FOR_RUNS (run, paint, y) {
            uint32_t index = (uint32_t)(run - paint->runs.items);
            if (flood->first_pixel[index] == NONE) {
                runmap_add(arena, &map, run->x0, run->x1, run->value);
                continue;
            }
            for (int32_t x = run->x0; x < run->x1; x++) {
                uint32_t value = *value_at(flood, index, x);
                runmap_add(arena, &map, x, x + 1, value == NONE ? run->value : value);
            }
        }
    }
    return map;
}

void channels_join(Arena *arena, Arena *scratch, Surface *surface) {
    bool any = false;
    FOR_EACH (row, surface->rows) {
        any |= row->is_line && row_is_channel(row);
    }
    if (!any) {
        return;
    }
    const RunMap *paint = &surface->paint;
    ChannelFlood flood = {scratch, paint, surface->rows.items,
                          .first_pixel = arena_nones(scratch, paint->runs.count)};
    uint32_t pixels = 0;
    for (uint32_t i = 0; i < paint->runs.count; i++) {
        const Run *run = &paint->runs.items[i];
        if (row_is_channel(&flood.rows[paint_row(run->value)])) {
            flood.first_pixel[i] = pixels;
            pixels += (uint32_t)(run->x1 - run->x0);
        }
    }
    flood.values = arena_nones(scratch, pixels);
    spread(&flood);
    surface->paint = repaint(arena, &flood);
}
