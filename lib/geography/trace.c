// Each run but a row's first begins at an upright side, which has two ends: 2 * run at the top, and
// one more at the bottom. A sweep between the rows ties each end to another, or to a junction. The
// borders are then read off those ties.
#include "geography/trace.h"

#define JUNCTION 0x80000000U // and its x
#define FOLLOWED 0x7fffffffU

enum { ROWS_AHEAD = 48 }; // to prefetch: most borders end within so many. Only speed changes

typedef struct {
    Arena *arena;
    const RunMap *map;
    uint32_t *ties; // for each end
    VEC(Point) corners;
    void (*visit)(void *context, const Trace *trace);
    void *context;
} Tracer;

static void visit_straight(const Tracer *tracer, uint32_t left, uint32_t right, Point from,
                           Point to) {
    tracer->visit(tracer->context, &(Trace){left, right, (Point[]){from, to}, 2, false});
}

// Ends at a junction the level border that began at `open`.
static void close_level(const Tracer *tracer, uint32_t open, Point at, uint32_t north,
                        uint32_t south) {
    if (open & JUNCTION) {
        visit_straight(tracer, north, south, (Point){(int32_t)(open ^ JUNCTION), at.y}, at);
    } else {
        tracer->ties[open] = JUNCTION | (uint32_t)at.x;
    }
}

// Walks the line between the rows y - 1 and y.
static void tie_rows(const Tracer *tracer, int32_t y) {
    const Run *runs = tracer->map->runs.items;
    uint32_t *ties = tracer->ties;
    uint32_t above = runmap_row(tracer->map, y - 1);
    uint32_t below = runmap_row(tracer->map, y);
    uint32_t open = JUNCTION;
    int32_t width = tracer->map->canvas.width;
    for (int32_t x; (x = MIN(runs[above].x1, runs[below].x1)) < width;) {
        uint32_t north = runs[above].value;
        uint32_t south = runs[below].value;
        uint32_t up = runs[above].x1 == x;
        uint32_t down = runs[below].x1 == x;
        above += up;
        below += down;
        uint32_t west = north != south;
        uint32_t east = runs[above].value != runs[below].value;
        if (up + down + west + east == 2) {
            // A coin could not be harder to foretell than these turns, so none takes a branch. An
            // end that turns east is tied again later, and the first run's top end is a spare.
            uint32_t end = up ? 2 * above + 1 : 2 * below;
            uint32_t other = up & down ? 2 * below : open;
            ties[end] = other;
            ties[other & (((other >> 31) | east) - 1)] = end;
            open = end;
            continue;
        }
        if (west) {
            close_level(tracer, open, (Point){x, y}, north, south);
        }
        open = JUNCTION | (uint32_t)x;
        ties[up ? 2 * above + 1 : 0] = open;
        ties[down ? 2 * below : 0] = open;
    }
    if (runs[above].value != runs[below].value) {
        close_level(tracer, open, (Point){width, y}, runs[above].value, runs[below].value);
    }
}

static void tie_ends(const Tracer *tracer) {
    const RunMap *map = tracer->map;
    int32_t last = map->canvas.height - 1;
    for (uint32_t i = 0; i < runmap_row(map, 1); i++) {
        tracer->ties[2 * i] = JUNCTION | (uint32_t)map->runs.items[i].x0;
    }
    for (int32_t y = 1; y <= last; y++) {
        tie_rows(tracer, y);
    }
    for (uint32_t i = runmap_row(map, last); i < map->runs.count; i++) {
        tracer->ties[2 * i + 1] = JUNCTION | (uint32_t)map->runs.items[i].x0;
    }
}

// Enters a side of the row `row` at the end `start`, and goes on to a junction or back to there.
static void follow(Tracer *tracer, uint32_t start, int32_t row) {
    const Run *runs = tracer->map->runs.items;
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
    uint32_t west = runs[start / 2 - 1].value;
    uint32_t east = runs[start / 2].value;
    tracer->visit(tracer->context, &(Trace){start & 1 ? west : east, start & 1 ? east : west,
                                            corners, count, is_ring});
}

// A border leaps from row to row, and would wait for memory at each.
static void fetch_row(const Tracer *tracer, int32_t y) {
    for (uint32_t i = runmap_row(tracer->map, y); i < runmap_row(tracer->map, y + 1); i += 4) {
        __builtin_prefetch(&tracer->ties[2 * i]);
        __builtin_prefetch(&tracer->map->runs.items[i]);
    }
}

// Once every border that has a junction is followed, rings are left. Each is met at a corner.
static void follow_all(Tracer *tracer, bool rings) {
    const RunMap *map = tracer->map;
    const uint32_t *ties = tracer->ties;
    for (int32_t y = 0; y < map->canvas.height; y++) {
        uint32_t stop = 2 * runmap_row(map, y + 1);
        if (!rings && y + ROWS_AHEAD < map->canvas.height) {
            fetch_row(tracer, y + ROWS_AHEAD);
        }
        for (uint32_t end = 2 * runmap_row(map, y) + 2; end < stop; end += 2) {
            if (rings ? ties[end] != FOLLOWED : (ties[end] | ties[end + 1]) & JUNCTION) {
                follow(tracer, end + (!rings && !(ties[end] & JUNCTION)), y);
            }
        }
    }
}

// Down the west or east edge, with either the pixels across the seam or NONE outside it.
static void trace_column(const Tracer *tracer, int32_t x, bool is_seam) {
    const RunMap *map = tracer->map;
    uint32_t east = NONE;
    uint32_t west = NONE;
    for (int32_t y = 0, top = 0; y <= map->canvas.height; y++) {
        bool inside = y < map->canvas.height;
        uint32_t first = inside && !x ? map->runs.items[runmap_row(map, y)].value : NONE;
        uint32_t last =
            inside && (x || is_seam) ? map->runs.items[runmap_row(map, y + 1) - 1].value : NONE;
        if (first != east || last != west) {
            if (east != west) {
                visit_straight(tracer, east, west, (Point){x, top}, (Point){x, y});
            }
            east = first;
            west = last;
            top = y;
        }
    }
}

static void trace_frame(const Tracer *tracer) {
    const RunMap *map = tracer->map;
    int32_t height = map->canvas.height;
    for (uint32_t i = 0; i < runmap_row(map, 1); i++) {
        Run run = map->runs.items[i];
        visit_straight(tracer, NONE, run.value, (Point){run.x0, 0}, (Point){run.x1, 0});
    }
    for (uint32_t i = runmap_row(map, height - 1); i < map->runs.count; i++) {
        Run run = map->runs.items[i];
        visit_straight(tracer, run.value, NONE, (Point){run.x0, height}, (Point){run.x1, height});
    }
    trace_column(tracer, 0, false);
    trace_column(tracer, map->canvas.width, false);
}

void trace_map(Arena *arena, const RunMap *map, TraceWhat what,
               void (*visit)(void *context, const Trace *trace), void *context) {
    Arena *scratch = arena_child(arena);
    Tracer tracer = {scratch, map, NEW_RAW(scratch, uint32_t, 2 * (size_t)map->runs.count),
                     .visit = visit, .context = context};
    tie_ends(&tracer);
    follow_all(&tracer, false);
    follow_all(&tracer, true);
    if (what == TRACE_OUTLINES) {
        trace_frame(&tracer);
    } else if (map->canvas.wrap) {
        trace_column(&tracer, 0, true);
    }
    arena_destroy(scratch);
}
