#include "ledger/outline.h"

#include "base/sort.h"
#include "ledger/strip.h"

bool outline_is_sound(Slice text, Canvas canvas) {
    Strip strip = {text.bytes, .end = text.bytes + text.size};
    Point start = {0, 0};
    for (bool more = text.size; more && !strip.broken; more = take(&strip, ' ')) {
        read_first_row(&strip, &start);
        do {
            strip.broken |= strip.run.x0 < 0 || strip.run.x0 >= strip.run.x1 ||
                            strip.run.x1 > canvas.width || strip.y < 0 || strip.y >= canvas.height;
        } while (!strip.broken && read_next_row(&strip));
    }
    return !strip.broken;
}

int64_t outline_pixels(Slice text) {
    Strip strip = {text.bytes, .end = text.bytes + text.size};
    Point start = {0, 0};
    int64_t pixels = 0;
    for (bool more = text.size; more; more = take(&strip, ' ')) {
        read_first_row(&strip, &start);
        do {
            pixels += strip.run.x1 - strip.run.x0;
        } while (read_next_row(&strip));
    }
    return pixels;
}

// For each run, the one that carries its strip on in the next row, or NONE.
static uint32_t *link_rows(Arena *arena, const RunMap *map, bool *continues) {
    uint32_t *below = arena_nones(arena, map->runs.count);
    const Run *runs = map->runs.items;
    for (int32_t y = map->top + 1; y < map->bottom; y++) {
        uint32_t start = runmap_row(map, y);
        uint32_t end = runmap_row(map, y + 1);
        for (uint32_t above = runmap_row(map, y - 1), here = start; above < start && here < end;) {
            if (runs[above].value == runs[here].value && below[above] == NONE && !continues[here] &&
                MAX(runs[above].x0, runs[here].x0) < MIN(runs[above].x1, runs[here].x1)) {
                below[above] = here;
                continues[here] = true;
            }
            int32_t lead = runs[above].x1 - runs[here].x1;
            above += lead <= 0;
            here += lead >= 0;
        }
    }
    return below;
}

static void write_pair(Text *text, int32_t first, int32_t second, char after) {
    text_add_int(text, first);
    text_add_char(text, ',');
    text_add_int(text, second);
    text_add_char(text, after);
}

static void write_steps(Text *text, const Run *runs, const uint32_t *below, uint32_t run) {
    for (; below[run] != NONE; run = below[run]) {
        int32_t west = runs[below[run]].x0 - runs[run].x0;
        int32_t east = runs[below[run]].x1 - runs[run].x1;
        if (MAX(west, east) <= NEAR && MIN(west, east) >= -NEAR) {
            text_add_char(text, step_letter(west, east));
        } else {
            text_add_char(text, '(');
            write_pair(text, west, east, ')');
        }
    }
}

Slice *outlines_trace(Arena *arena, const RunMap *all, uint32_t count, const bool *wanted) {
    Slice *texts = NEW(arena, Slice, count);
    Arena *scratch = arena_child(arena);
    const RunMap picked = runmap_pick(scratch, all, wanted, count);
    const RunMap *map = &picked;
    const Run *runs = map->runs.items;
    bool *continues = NEW(scratch, bool, map->runs.count);
    const uint32_t *below = link_rows(scratch, map, continues);
    Indexes values = {0};
    VEC(Point) firsts = {0}; // of each strip: its first run's index, and its row
    FOR_ALL_RUNS (run, y, map) {
        if (!continues[run - runs]) {
            PUSH(scratch, values, run->value);
            PUSH(scratch, firsts, (Point){(int32_t)(run - runs), y});
        }
    }
    Buckets strips = sort_into_buckets(scratch, values.items, values.count, count);
    Text text = {.arena = scratch};
    for (uint32_t value = 0; values.count && value < count; value++, text.size = 0) {
        Point start = {0, 0};
        for (uint32_t i = strips.first[value]; i < strips.first[value + 1]; i++) {
            Point first = firsts.items[strips.items[i]];
            Run run = runs[first.x];
            text_add(&text, text.size ? " " : "");
            write_pair(&text, run.x0 - start.x, first.y - start.y, ',');
            text_add_int(&text, run.x1 - run.x0);
            write_steps(&text, runs, below, (uint32_t)first.x);
            start = (Point){run.x0, first.y};
        }
        texts[value] = (Slice){text.size ? slice_copy(arena, text_slice(&text)) : "", text.size};
    }
    arena_destroy(scratch);
    return texts;
}

Outline outline_convert(Arena *arena, Outline outline, const Frame *to) {
    if (!outline.text.size || frame_equal(outline.frame, to)) {
        return outline;
    }
    Arena *scratch = arena_child(arena);
    RunMap map = outlines_draw(scratch, outline.frame->canvas, &outline.text, 1, &(uint32_t){NONE});
    map = frame_convert_map(scratch, outline.frame, to, &map);
    Slice text = outlines_trace(arena, &map, 1, &(bool){true})[0];
    arena_destroy(scratch);
    return (Outline){text, to};
}
