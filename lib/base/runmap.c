#include "base/runmap.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/table.h"

RunMap runmap_begin(Arena *arena, Canvas canvas, int32_t top, int32_t rows,
                    uint32_t expected_runs) {
    uint32_t *row_start = NEW(arena, uint32_t, (size_t)rows + 1);
    return (RunMap){canvas, .top = top, .bottom = top, .row_start = row_start,
                    .runs = {NEW_RAW(arena, Run, expected_runs), .capacity = expected_runs}};
}

RunMap runmap_begin_like(Arena *arena, const RunMap *model, uint32_t expected_runs) {
    return runmap_begin(arena, model->canvas, model->top, model->bottom - model->top,
                        expected_runs);
}

RunMap runmap_of_box(Arena *arena, Canvas canvas, Box box, uint32_t value) {
    RunMap map = runmap_begin(arena, canvas, box.y0, box.y1 - box.y0, (uint32_t)(box.y1 - box.y0));
    for (; map.bottom < box.y1; runmap_end_row(&map)) {
        runmap_add(arena, &map, box.x0, box.x1, value);
    }
    return map;
}

// The first run of row `y` that ends east of `x`, or the row's end.
static uint32_t first_past(const RunMap *map, int32_t x, int32_t y) {
    uint32_t low = runmap_row(map, y);
    uint32_t count = runmap_row(map, y + 1) - low;
    // Without a branch, which would be guessed wrong every other time.
    while (count > 1) {
        uint32_t half = count / 2;
        low += map->runs.items[low + half - 1].x1 <= x ? half : 0;
        count -= half;
    }
    return low + (count && map->runs.items[low].x1 <= x);
}

uint32_t runmap_find(const RunMap *map, Point point) {
    if (point.y < map->top || point.y >= map->bottom) {
        return NONE;
    }
    uint32_t run = first_past(map, point.x, point.y);
    return run < runmap_row(map, point.y + 1) && map->runs.items[run].x0 <= point.x ? run : NONE;
}

uint32_t runmap_at(const RunMap *map, Point point) {
    uint32_t run = runmap_find(map, point);
    return run == NONE ? NONE : map->runs.items[run].value;
}

Overlap overlap_begin(const RunMap *a, const RunMap *b, int32_t y) {
    if (runmap_row(a, y) == runmap_row(a, y + 1) || y < b->top || y >= b->bottom) {
        return (Overlap){.a = a->runs.items, .a_end = a->runs.items};
    }
    const Run *first = a->runs.items + runmap_row(a, y);
    return (Overlap){.a = first,
                     b->runs.items + first_past(b, first->x0, y),
                     a->runs.items + runmap_row(a, y + 1),
                     b->runs.items + runmap_row(b, y + 1)};
}

// Whether both maps have the same runs in that row, with the values that `same` pairs.
static bool rows_agree(const RunMap *a, const RunMap *b, int32_t y, const uint32_t *same) {
    if (y < b->top || y >= b->bottom ||
        runmap_row(a, y + 1) - runmap_row(a, y) != runmap_row(b, y + 1) - runmap_row(b, y)) {
        return false;
    }
    uint32_t twin = runmap_row(b, y);
    FOR_RUNS (run, a, y) {
        Run other = b->runs.items[twin++];
        if (run->x0 != other.x0 || run->x1 != other.x1 || run->value == NONE ||
            same[run->value] != other.value) {
            return false;
        }
    }
    return true;
}

ValuePairs runmap_pairs(Arena *arena, const RunMap *a, const RunMap *b, const uint32_t *same) {
    ValuePairs pairs = {0};
    Table indexes = {.arena = arena};
    for (int32_t y = a->top; y < a->bottom; y++) {
        if (same && rows_agree(a, b, y, same)) {
            continue;
        }
        FOR_OVERLAPS(overlap, a, b, y) {
            ValuePair pair = {overlap.a->value, overlap.b->value, 0};
            if (same && pair.a != NONE && same[pair.a] == pair.b) {
                continue;
            }
            uint32_t index =
                table_add_number(&indexes, (uint64_t)pair.a << 32 | pair.b, pairs.count);
            if (index >= pairs.count) {
                PUSH(arena, pairs, pair);
            }
            pairs.items[index].pixels += overlap.x1 - overlap.x0;
        }
    }
    return pairs;
}

uint64_t runmap_hash(const RunMap *map, uint64_t seed) {
    const int32_t frame[] = {map->canvas.width, map->canvas.wrap, map->top};
    seed = hash_bytes(frame, sizeof frame, seed);
    seed = hash_bytes(map->row_start, (size_t)(map->bottom - map->top) * sizeof(uint32_t), seed);
    return hash_bytes(map->runs.items, map->runs.count * sizeof(Run), seed);
}

RunMap runmap_copy(Arena *arena, const RunMap *map) {
    RunMap copy = *map;
    size_t rows = (size_t)(map->bottom - map->top);
    copy.row_start = arena_copy(arena, map->row_start, rows + 1, sizeof(uint32_t));
    copy.runs.items = arena_copy(arena, map->runs.items, map->runs.count, sizeof(Run));
    copy.runs.capacity = map->runs.count;
    return copy;
}

static void stamp_row(Arena *arena, const RunMap *map, const RunMap *stamp, int32_t y,
                      RunMap *stamped) {
    uint32_t first = runmap_row(map, y);
    bool has_row = first < runmap_row(map, y + 1) && y >= stamp->top && y < stamp->bottom;
    uint32_t next = has_row ? first_past(stamp, map->runs.items[first].x0, y) : 0;
    uint32_t end = has_row ? runmap_row(stamp, y + 1) : 0;
    for (uint32_t i = first; i < runmap_row(map, y + 1); i++) {
        for (Run run = map->runs.items[i]; run.x0 < run.x1;) {
            while (next < end && stamp->runs.items[next].x1 <= run.x0) {
                next++;
            }
            Run over = next < end ? stamp->runs.items[next] : (Run){run.x1, run.x1, 0};
            bool covered = over.x0 <= run.x0;
            int32_t stop = MIN(covered ? over.x1 : over.x0, run.x1);
            runmap_add(arena, stamped, run.x0, stop, covered ? over.value : run.value);
            run.x0 = stop;
        }
    }
    runmap_end_row(stamped);
}

RunMap runmap_stamp(Arena *arena, const RunMap *map, const RunMap *stamp) {
    RunMap stamped = runmap_begin_like(arena, map, map->runs.count + map->runs.count / 4);
    for (int32_t y = map->top; y < map->bottom; y++) {
        stamp_row(arena, map, stamp, y, &stamped);
    }
    return stamped;
}

typedef struct {
    const Run *runs;
    uint32_t *sets;
} Parts;

static inline void join_if_equal(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    Parts *parts = context;
    if (parts->runs[a].value != parts->runs[b].value) {
        return;
    }
    // Mostly `b` is met for the first time, and takes what `a` points to without a search.
    if (parts->sets[b] == b) {
        parts->sets[b] = parts->sets[a];
    } else if (parts->sets[b] != parts->sets[a]) {
        sets_join(parts->sets, a, b);
    }
}

uint32_t *runmap_parts(Arena *arena, const RunMap *map) {
    Parts parts = {map->runs.items, sets_create(arena, map->runs.count)};
    runmap_touches(map, join_if_equal, &parts);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        parts.sets[i] = parts.sets[parts.sets[i]];
    }
    return parts.sets;
}

typedef struct {
    const RunMap *map;
    bool (*accept)(const void *context, uint32_t value);
    const void *context;
    Nearest best;
} RunSearch;

// `x` may lie off the canvas, to look across the seam.
static void search_row(RunSearch *search, int32_t x, int32_t y, int64_t dy) {
    const RunMap *map = search->map;
    if (y < map->top || y >= map->bottom) {
        return;
    }
    int32_t reach = (int32_t)floor_sqrt(search->best.distance2 - dy * dy);
    if (x + reach < 0 || x - reach >= map->canvas.width) {
        return;
    }
    uint32_t end = runmap_row(map, y + 1);
    for (uint32_t i = first_past(map, x - reach, y); i < end; i++) {
        const Run *run = &map->runs.items[i];
        if (run->x0 > x + reach) {
            break;
        }
        Point point = {MIN(MAX(x, run->x0), run->x1 - 1), y};
        int64_t dx = point.x - x;
        int64_t lead = search->best.distance2 - (dx * dx + dy * dy);
        bool wins_tie = search->best.run == NONE || point_compare(point, search->best.point) < 0;
        if ((lead > 0 || (lead == 0 && wins_tie)) && search->accept(search->context, run->value)) {
            search->best = (Nearest){i, point, dx * dx + dy * dy};
        }
    }
}

Nearest runmap_nearest(const RunMap *map, Point from, int64_t radius,
                       bool (*accept)(const void *context, uint32_t value), const void *context) {
    RunSearch search = {map, accept, context, {.run = NONE}};
    int32_t width = map->canvas.width;
    radius = MIN(radius, 2 * MAX_CANVAS_SIDE);
    // Most answers are close by, so look in widening circles.
    for (int64_t circle = MIN(radius, 16);; circle = MIN(radius, 4 * circle)) {
        search.best.distance2 = circle * circle;
        for (int32_t dy = 0; (int64_t)dy * dy <= search.best.distance2; dy++) {
            for (int32_t y = from.y - dy; y <= from.y + dy; y += MAX(2 * dy, 1)) {
                search_row(&search, from.x, y, dy);
                if (map->canvas.wrap) {
                    search_row(&search, from.x + (2 * from.x < width ? width : -width), y, dy);
                }
            }
        }
        if (search.best.run != NONE || circle == radius) {
            return search.best;
        }
    }
}

RunMap runmap_pick(Arena *arena, const RunMap *map, const bool *wanted, uint32_t count) {
    RunMap picked = runmap_begin_like(arena, map, map->runs.count);
    for (int32_t y = map->top; y < map->bottom; y++, runmap_end_row(&picked)) {
        FOR_RUNS (run, map, y) {
            if (run->value < count && wanted[run->value]) {
                picked.runs.items[picked.runs.count++] = *run;
            }
        }
    }
    return picked;
}
