// Pixels are taken from the north, south, west and east in turn, unless that would cut a line or
// shorten it: the parallel thinning of Rosenfeld (1975). Only a stroke's outline is ever visited.
#include "geography/skeleton.h"

enum { AROUND = 8 };

// Clockwise from the north, so that the even ones share a side.
static Point pixel_around(Canvas canvas, Point pixel, uint32_t way) {
    static const Point STEPS[AROUND] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                        {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return (Point){canvas_column(canvas, pixel.x + STEPS[way].x), pixel.y + STEPS[way].y};
}

// A bit for each of those that is in the set, and the same again above them.
static uint32_t ring_around(const PixelSet *set, Point pixel) {
    uint32_t ring = 0;
    for (uint32_t way = 0; way < AROUND; way++) {
        ring |= (uint32_t)pixel_set_has(set, pixel_around(set->canvas, pixel, way)) << way;
    }
    return ring | ring << AROUND;
}

// Whether it has two neighbors or more, which hang together without it.
static bool can_go(uint32_t ring) {
    uint32_t groups = 0;
    for (uint32_t side = 0; side < AROUND; side += 2) {
        groups += !(ring >> side & 1) && (ring >> side & 6);
    }
    uint32_t once = ring & 0xff;
    return groups == 1 && (once & (once - 1));
}

PixelSet pixel_set_create(Arena *arena, Canvas canvas) {
    size_t pixels = (size_t)canvas.width * (size_t)canvas.height;
    return (PixelSet){canvas, NEW(arena, uint64_t, pixels / 64 + 1)};
}

typedef struct {
    Arena *arena;
    PixelSet *lines;
    PixelSet is_due;
    InkPixels due, round, gone; // those that are due may have become able to go
} Thinner;

static void make_due(Thinner *thinner, Point pixel) {
    if (pixel_set_has(thinner->lines, pixel) && !pixel_set_has(&thinner->is_due, pixel)) {
        pixel_set_put(&thinner->is_due, pixel, true);
        PUSH(thinner->arena, thinner->due, pixel);
    }
}

static void remove_gone(Thinner *thinner) {
    FOR_VALUES (pixel, thinner->gone) {
        pixel_set_put(thinner->lines, pixel, false);
    }
    FOR_VALUES (pixel, thinner->gone) {
        for (uint32_t way = 0; way < AROUND; way++) {
            make_due(thinner, pixel_around(thinner->lines->canvas, pixel, way));
        }
    }
    thinner->gone.count = 0;
}

static void thin(Thinner *thinner) {
    static const uint32_t SIDES[] = {0, 4, 6, 2};
    const PixelSet *lines = thinner->lines;
    while (thinner->due.count) {
        InkPixels round = thinner->due;
        thinner->due = thinner->round;
        thinner->due.count = 0;
        thinner->round = round;
        FOR_VALUES (pixel, round) {
            pixel_set_put(&thinner->is_due, pixel, false);
        }
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            FOR_VALUES (pixel, round) {
                if (pixel_set_has(lines, pixel) &&
                    !pixel_set_has(lines, pixel_around(lines->canvas, pixel, SIDES[i])) &&
                    can_go(ring_around(lines, pixel))) {
                    PUSH(thinner->arena, thinner->gone, pixel);
                }
            }
            remove_gone(thinner);
        }
    }
}

uint32_t skeleton_ways(const Skeleton *skeleton, Point pixel, Point ways[MOST_WAYS]) {
    uint32_t ring = ring_around(&skeleton->lines, pixel);
    uint32_t count = 0;
    for (uint32_t way = 0; way < AROUND; way++) {
        if (way % 2 ? (ring >> (way - 1) & 7) == 2 : (ring >> way & 1) == 1) {
            ways[count++] = pixel_around(skeleton->lines.canvas, pixel, way);
        }
    }
    return count;
}

void skeleton_follow(Arena *arena, const Skeleton *skeleton, Point from, Point next,
                     InkPixels *path) {
    Point ways[MOST_WAYS];
    for (Point before = from;;) {
        PUSH(arena, *path, next);
        if (point_equal(next, from) || skeleton_ways(skeleton, next, ways) != 2) {
            return;
        }
        Point onward = ways[point_equal(ways[0], before)];
        before = next;
        next = onward;
    }
}

// The shortest way through it, across or aslant.
uint8_t skeleton_width(const Skeleton *skeleton, Point pixel) {
    enum { TENTHS = 10, SLANT_TENTHS = 14 };
    static const Point AXES[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    int32_t least = UINT8_MAX * TENTHS;
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        int32_t step = AXES[i].x && AXES[i].y ? SLANT_TENTHS : TENTHS;
        int32_t length = step;
        for (int32_t way = -1; way <= 1; way += 2) {
            Point at = {pixel.x + way * AXES[i].x, pixel.y + way * AXES[i].y};
            for (; length < least && pixel_set_has(&skeleton->ink, at); length += step) {
                at = (Point){at.x + way * AXES[i].x, at.y + way * AXES[i].y};
            }
        }
        least = MIN(least, length);
    }
    return (uint8_t)round_div(least, TENTHS);
}

static void list_pixels(Arena *arena, const RunMap *ink, Skeleton *skeleton) {
    skeleton->pixels.count = 0;
    FOR_ALL_RUNS (run, y, ink) {
        for (Point pixel = {run->x0, y}; pixel.x < run->x1; pixel.x++) {
            if (pixel_set_has(&skeleton->lines, pixel)) {
                PUSH(arena, skeleton->pixels, pixel);
            }
        }
    }
}

// A bump in a stroke's edge leaves a branch that hardly reaches beyond the stroke.
static void remove_spurs(Thinner *thinner, const Skeleton *skeleton) {
    enum { LEAST_BEYOND = 3 };
    Point ways[MOST_WAYS];
    FOR_VALUES (end, skeleton->pixels) {
        if (!pixel_set_has(&skeleton->lines, end) || skeleton_ways(skeleton, end, ways) != 1) {
            continue;
        }
        InkPixels *branch = &thinner->gone;
        PUSH(thinner->arena, *branch, end);
        skeleton_follow(thinner->arena, skeleton, end, ways[0], branch);
        Point fork = branch->items[--branch->count];
        uint32_t width = skeleton_width(skeleton, fork);
        if (skeleton_ways(skeleton, fork, ways) < 3 ||
            branch->count >= MIN(width, width / 2 + LEAST_BEYOND)) {
            branch->count = 0;
        }
        remove_gone(thinner);
    }
}

Skeleton skeleton_create(Arena *arena, const RunMap *ink) {
    // On a narrower map, a pixel would be a neighbor twice over.
    Canvas canvas = {ink->canvas.width, ink->canvas.height,
                     ink->canvas.wrap && ink->canvas.width > 2};
    Skeleton skeleton = {pixel_set_create(arena, canvas), .lines = pixel_set_create(arena, canvas)};
    FOR_ALL_RUNS (run, y, ink) {
        for (Point pixel = {run->x0, y}; pixel.x < run->x1; pixel.x++) {
            pixel_set_put(&skeleton.ink, pixel, true);
            pixel_set_put(&skeleton.lines, pixel, true);
        }
    }
    Arena *scratch = arena_child(arena);
    Thinner thinner = {scratch, &skeleton.lines, .is_due = pixel_set_create(scratch, canvas)};
    FOR_ALL_RUNS (run, y, ink) {
        for (Point pixel = {run->x0, y}; pixel.x < run->x1; pixel.x++) {
            if (pixel.x == run->x0 || pixel.x + 1 == run->x1 ||
                !pixel_set_has(&skeleton.ink, (Point){pixel.x, y - 1}) ||
                !pixel_set_has(&skeleton.ink, (Point){pixel.x, y + 1})) {
                make_due(&thinner, pixel);
            }
        }
    }
    thin(&thinner);
    list_pixels(arena, ink, &skeleton);
    remove_spurs(&thinner, &skeleton);
    thin(&thinner);
    list_pixels(arena, ink, &skeleton);
    arena_destroy(scratch);
    return skeleton;
}
