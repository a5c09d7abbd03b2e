// Each run but a row's first begins at an upright side, which has two ends: 2 * run at the top, and
// one more at the bottom. A sweep between the rows ties each end to another, or to a junction. The
// borders are then read off those ties.
#include "geography/trace.h"

#define JUNCTION 0x80000000U // and its x
#define FOLLOWED 0x7fffffffU

enum { ROWS_AHEAD = 48 }; // to prefetch: most borders end within so many. Only speed changes

// Its runs are counted from the first of the row `top`.
typedef struct {
    Arena *arena;
    const RunMap *map;
    int32_t top, bottom;
    uint32_t first_run;
    const Run *runs;
    uint32_t *ties; // for each end
    VEC(Point) corners;
    TraceVisitor *visit;
    void *context;
} Tracer;

static uint32_t first_in_row(const Tracer *tracer, int32_t y) {
    return runmap_row(tracer->map, y) - tracer->first_run;
}

static void visit_straight(TraceVisitor *visit, void *context, uint32_t left, uint32_t right,
                           Point from, Point to) {
    visit(context, &(Trace){left, right, (Point[]){from, to}, 2, false});
}

// Ends at a junction the level border that began at `open`.
static void close_level(const Tracer *tracer, uint32_t open, Point at, uint32_t north,
                        uint32_t south) {
    if (open & JUNCTION) {
        visit_straight(tracer->visit, tracer->context, tracer->first_run + north,
                       tracer->first_run + south, (Point){(int32_t)(open ^ JUNCTION), at.y}, at);
    } else {
        tracer->ties[open] = JUNCTION | (uint32_t)at.x;
    }
}

// A compiler would make a branch of `?:`. The condition is 0 or 1.
static uint32_t choose(uint32_t condition, uint32_t then, uint32_t otherwise) {
    return otherwise ^ ((then ^ otherwise) & (0U - condition));
}

// Walks the line between the rows y - 1 and y.
static void tie_rows(const Tracer *tracer, int32_t y) {
    const Run *runs = tracer->runs;
    uint32_t *ties = tracer->ties;
    uint32_t above = first_in_row(tracer, y - 1);
    uint32_t below = first_in_row(tracer, y);
    uint32_t open = JUNCTION;
    int32_t width = tracer->map->canvas.width;
    for (int32_t x; (x = MIN(runs[above].x1, runs[below].x1)) < width;) {
        uint32_t west = runs[above].value != runs[below].value;
        uint32_t up = runs[above].x1 == x;
        uint32_t down = runs[below].x1 == x;
        above += up;
        below += down;
        uint32_t east = runs[above].value != runs[below].value;
        if (up + down + west + east == 2) {
            // A coin could not be harder to foretell than these turns, so none takes a branch. An
            // end that turns east is tied again later, and the first run's top end is a spare.
            uint32_t end = choose(up, 2 * above + 1, 2 * below);
            uint32_t other = choose(up & down, 2 * below, open);
            ties[end] = other;
            ties[other & (((other >> 31) | east) - 1)] = end;
            open = end;
            continue;
        }
        if (west) {
            close_level(tracer, open, (Point){x, y}, above - up, below - down);
        }
        open = JUNCTION | (uint32_t)x;
        ties[choose(up, 2 * above + 1, 0)] = open;
        ties[choose(down, 2 * below, 0)] = open;
    }
    if (runs[above].value != runs[below].value) {
        close_level(tracer, open, (Point){width, y}, above, below);
    }
}

static void tie_ends(const Tracer *tracer) {
    for (uint32_t i = 0; i < first_in_row(tracer, tracer->top + 1); i++) {
        tracer->ties[2 * i] = JUNCTION | (uint32_t)tracer->runs[i].x0;
    }
    for (int32_t y = tracer->top + 1; y < tracer->bottom; y++) {
        tie_rows(tracer, y);
    }
    for (uint32_t i = first_in_row(tracer, tracer->bottom - 1);
         i < first_in_row(tracer, tracer->bottom); i++) {
        tracer->ties[2 * i + 1] = JUNCTION | (uint32_t)tracer->runs[i].x0;
    }
}

// Enters a side of the row `row` at the end `start`, and goes on to a junction or back to there.
static void follow(Tracer *tracer, uint32_t start, int32_t row) {
    const Run *runs = tracer->runs;
    uint32_t *ties = tracer->ties;
    bool is_ring = !(ties[start] & JUNCTION);
    Point at = {runs[start / 2].x0, row + (int32_t)(start & 1)};
    tracer->corners.count = 0;
    if (!is_ring && ties[start] != (JUNCTION | (uint32_t)at.x)) {
        PUSH(tracer->arena, tracer->corners, (Point){(int32_t)(ties[start] ^ JUNCTION), at.y});
    }
    PUSH(tracer->arena, tracer->corners, at);
    Point *corners = tracer->corners.items;
    uint32_t count = tracer->corners.count;
    bool turned = false;
    for (uint32_t end = start, next = 0; !(next & JUNCTION); end = next) {
        if (count + 3 > tracer->corners.capacity) {
            corners = arena_grow(tracer->arena, corners, &tracer->corners.capacity, sizeof at);
            tracer->corners.items = corners;
        }
        next = ties[end ^ 1];
        ties[end] = ties[end ^ 1] = FOLLOWED;
        at.y += end & 1 ? -1 : 1;
        int32_t x = next & JUNCTION ? (int32_t)(next ^ JUNCTION) : runs[next / 2].x0;
        turned = x != at.x;
        corners[count] = at;
        at.x = x;
        corners[count + 1] = at;
        count += 2 * turned;
        next |= next == start ? JUNCTION : 0;
    }
    count += !turned;
    uint32_t east = tracer->first_run + start / 2;
    uint32_t west = east - 1;
    tracer->visit(tracer->context, &(Trace){start & 1 ? west : east, start & 1 ? east : west,
                                            corners, count, is_ring});
}

// A border leaps from row to row, and would wait for memory at each. Returns where it stopped.
static uint32_t fetch_rows(const Tracer *tracer, uint32_t run, int32_t bottom) {
    for (uint32_t end = first_in_row(tracer, MIN(bottom, tracer->bottom)); run < end; run += 4) {
        __builtin_prefetch(&tracer->ties[2 * run]);
        __builtin_prefetch(&tracer->runs[run]);
    }
    return run;
}

// Once every border that has a junction is followed, rings are left. Each is met at a corner.
static void follow_all(Tracer *tracer, bool rings) {
    const uint32_t *ties = tracer->ties;
    uint32_t fetched = 0;
    for (int32_t y = tracer->top; y < tracer->bottom; y++) {
        fetched = rings ? 0 : fetch_rows(tracer, fetched, y + ROWS_AHEAD);
        uint32_t stop = 2 * first_in_row(tracer, y + 1);
        for (uint32_t end = 2 * first_in_row(tracer, y) + 2; end < stop; end += 2) {
            if (rings ? ties[end] != FOLLOWED : (ties[end] | ties[end + 1]) & JUNCTION) {
                follow(tracer, end + (!rings && !(ties[end] & JUNCTION)), y);
            }
        }
    }
}

void trace_rows(Arena *arena, const RunMap *map, int32_t top, int32_t bottom, TraceVisitor *visit,
                void *context) {
    uint32_t first = runmap_row(map, top);
    Tracer tracer = {arena,
                     map,
                     top,
                     bottom,
                     first,
                     map->runs.items + first,
                     NEW_RAW(arena, uint32_t, 2 * (size_t)(runmap_row(map, bottom) - first)),
                     .visit = visit,
                     .context = context};
    tie_ends(&tracer);
    follow_all(&tracer, false);
    follow_all(&tracer, true);
}

static uint32_t value_of(const RunMap *map, uint32_t run) {
    return run == NONE ? NONE : map->runs.items[run].value;
}

// Down the west or east edge, with either the pixels across the seam or NONE outside it.
static void trace_column(const RunMap *map, int32_t x, bool is_seam, TraceVisitor *visit,
                         void *context) {
    uint32_t east = NONE;
    uint32_t west = NONE;
    for (int32_t y = 0, top = 0; y <= map->canvas.height; y++) {
        bool inside = y < map->canvas.height;
        uint32_t first = inside && !x ? runmap_row(map, y) : NONE;
        uint32_t last = inside && (x || is_seam) ? runmap_row(map, y + 1) - 1 : NONE;
        if (value_of(map, first) != value_of(map, east) ||
            value_of(map, last) != value_of(map, west)) {
            if (value_of(map, east) != value_of(map, west)) {
                visit_straight(visit, context, east, west, (Point){x, top}, (Point){x, y});
            }
            east = first;
            west = last;
            top = y;
        }
    }
}

void trace_seam(const RunMap *map, TraceVisitor *visit, void *context) {
    if (map->canvas.wrap) {
        trace_column(map, 0, true, visit, context);
    }
}

void trace_frame(const RunMap *map, TraceVisitor *visit, void *context) {
    int32_t height = map->canvas.height;
    for (uint32_t i = 0; i < runmap_row(map, 1); i++) {
        Run run = map->runs.items[i];
        visit_straight(visit, context, NONE, i, (Point){run.x0, 0}, (Point){run.x1, 0});
    }
    for (uint32_t i = runmap_row(map, height - 1); i < map->runs.count; i++) {
        Run run = map->runs.items[i];
        visit_straight(visit, context, i, NONE, (Point){run.x0, height}, (Point){run.x1, height});
    }
    trace_column(map, 0, false, visit, context);
    trace_column(map, map->canvas.width, false, visit, context);
}

// Rises with the end by which a border enters its first upright side, going `way` from `tip`.
static uint64_t first_end(const Point *tip, ptrdiff_t way) {
    const Point *from = tip->x == tip[way].x ? tip : tip + way;
    bool is_bottom = from[way].y < from->y;
    return (uint64_t)(from->y - is_bottom) << 17 | (uint64_t)from->x << 1 | is_bottom;
}

uint64_t trace_rank(const Trace *trace) {
    enum { LEVEL, UPRIGHT, RING, SEAM };
    const Point *first = trace->corners;
    if (trace->count == 2 && first[0].y == first[1].y) {
        return (uint64_t)LEVEL << 33 | (uint64_t)first->y << 17 | (uint64_t)first->x << 1;
    }
    uint64_t sort = trace->is_ring ? RING : first[0].x || first[1].x ? UPRIGHT : SEAM;
    return sort << 33 | first_end(first, 1);
}

void trace_orient(Trace *trace, Point *corners) {
    uint32_t last = trace->count - 1;
    if (trace->is_ring) {
        uint32_t first = 0;
        for (uint32_t i = 1; i < last; i++) {
            first = point_compare(corners[i], corners[first]) < 0 ? i : first;
        }
        points_reverse(corners, first);
        points_reverse(corners + first, last - first);
        points_reverse(corners, last);
        corners[last] = corners[0];
    }
    if (first_end(corners + last, -1) < first_end(corners, 1)) {
        points_reverse(corners, trace->count);
        *trace = (Trace){trace->right, trace->left, corners, trace->count, trace->is_ring};
    }
}
