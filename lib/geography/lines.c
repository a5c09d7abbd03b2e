// Each pixel side of a border is a portal between the middles of its two pixels. A line that passes
// through every portal in turn leaves each pixel on its own side, and cannot cross another. From
// each point, the line goes to the farthest portal in sight: the cone intersection of Sklansky and
// Gonzalez (1980).
#include "geography/lines.h"

#include "base/sort.h"

#include <stdlib.h>

// In pixels. A long straight border needs portals to stop at.
enum { PORTAL_SPACING = LONGEST_LINE_STEP / 2 };

Lines lines_begin(Arena *arena, uint32_t runs) {
    return (Lines){arena, .lines = {NEW_RAW(arena, BorderLine, runs / 8), 0, runs / 8},
                   .points = {NEW_RAW(arena, Point, runs / 2), 0, runs / 2}};
}

static Point doubled(Point point) {
    return (Point){2 * point.x, 2 * point.y};
}

static Portal portal_along(Point corner, Point step, int32_t halves) {
    return (Portal){{2 * corner.x + halves * step.x, 2 * corner.y + halves * step.y}, step};
}

// Whatever passes the first and last portals of a straight stretch passes those between. The list
// ends with the line's last point.
static void list_portals(Lines *lines, const Trace *trace) {
    Portal *portals = lines->portals.items;
    uint32_t count = 0;
    Point step = {0};
    for (const Point *from = trace->corners; from + 1 < trace->corners + trace->count; from++) {
        int32_t length = abs(from[1].x - from->x + from[1].y - from->y);
        while (count + 3 + (uint32_t)length / PORTAL_SPACING > lines->portals.capacity) {
            portals = arena_grow(lines->arena, portals, &lines->portals.capacity, sizeof *portals);
        }
        step = (Point){COMPARE(from[1].x, from->x), COMPARE(from[1].y, from->y)};
        portals[count++] = portal_along(*from, step, 1);
        for (int32_t side = PORTAL_SPACING; side < length - 1; side += PORTAL_SPACING) {
            portals[count++] = portal_along(*from, step, 2 * side + 1);
        }
        portals[count] = portal_along(*from, step, 2 * length - 1);
        count += length > 1;
    }
    portals[count] =
        trace->is_ring ? portals[0] : (Portal){doubled(trace->corners[trace->count - 1]), step};
    lines->portals.items = portals;
    lines->portals.count = count + 1;
}

// Above 0 if `b` points to the right of `a`, on a screen.
static int32_t cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

// The portal `first` is always in sight.
static const Portal *farthest_in_sight(Point eye, const Portal *first, const Portal *end) {
    Point to = {first->at.x - eye.x, first->at.y - eye.y};
    Point left = {to.x + first->step.y, to.y - first->step.x};
    Point right = {to.x - first->step.y, to.y + first->step.x};
    const Portal *farthest = first;
    for (const Portal *portal = first + 1; portal < end; portal++) {
        Point step = portal->step;
        to = (Point){portal->at.x - eye.x, portal->at.y - eye.y};
        Point left_post = {to.x + step.y, to.y - step.x};
        Point right_post = {to.x - step.y, to.y + step.x};
        if (to.x * step.x + to.y * step.y <= 0 || cross(left, right_post) <= 0 ||
            cross(left_post, right) <= 0 || MAX(abs(to.x), abs(to.y)) > LONGEST_LINE_STEP) {
            break;
        }
        farthest = MIN(cross(left, to), cross(to, right)) > 0 ? portal : farthest;
        int32_t narrows_left = -(cross(left, left_post) > 0);
        int32_t narrows_right = -(cross(right_post, right) > 0);
        left.x += (left_post.x - left.x) & narrows_left;
        left.y += (left_post.y - left.y) & narrows_left;
        right.x += (right_post.x - right.x) & narrows_right;
        right.y += (right_post.y - right.y) & narrows_right;
    }
    return farthest;
}

// Makes a line of the points from `first` on, with the lower value on its left.
static void end_line(Lines *lines, const Trace *trace, uint32_t first) {
    Point *points = lines->points.items;
    for (uint32_t a = first, b = lines->points.count - 1; trace->left > trace->right && a < b;) {
        Point swapped = points[a];
        points[a++] = points[b];
        points[b--] = swapped;
    }
    PUSH(lines->arena, lines->lines,
         (BorderLine){MIN(trace->left, trace->right), MAX(trace->left, trace->right), first,
                      lines->points.count - first});
}

void lines_add_simplified(Lines *lines, const Trace *trace) {
    uint32_t first = lines->points.count;
    list_portals(lines, trace);
    const Portal *portal = lines->portals.items;
    const Portal *end = portal + lines->portals.count;
    Point eye = trace->is_ring ? portal++->at : doubled(trace->corners[0]);
    PUSH(lines->arena, lines->points, eye);
    for (; portal < end; portal++) {
        portal = farthest_in_sight(eye, portal, end);
        eye = portal->at;
        PUSH(lines->arena, lines->points, eye);
    }
    end_line(lines, trace, first);
}

void lines_add_exact(Lines *lines, const Trace *trace) {
    uint32_t first = lines->points.count;
    for (uint32_t i = 0; i < trace->count; i++) {
        PUSH(lines->arena, lines->points, doubled(trace->corners[i]));
    }
    end_line(lines, trace, first);
}

// NONE comes last.
static uint32_t *order_by_side(Arena *arena, const Lines *lines, const uint32_t *order,
                               uint32_t count, bool left) {
    uint32_t *sides = NEW_RAW(arena, uint32_t, lines->lines.count);
    for (uint32_t i = 0; i < lines->lines.count; i++) {
        const BorderLine *line = &lines->lines.items[order ? order[i] : i];
        sides[i] = left ? line->left : MIN(line->right, count);
    }
    return sort_into_buckets(arena, sides, lines->lines.count, count + 1).items;
}

BorderLines lines_finish(const Lines *lines, uint32_t count) {
    BorderLine *sorted = NEW_RAW(lines->arena, BorderLine, lines->lines.count);
    Arena *scratch = arena_child(lines->arena);
    const uint32_t *by_right = order_by_side(scratch, lines, NULL, count, false);
    const uint32_t *by_left = order_by_side(scratch, lines, by_right, count, true);
    for (uint32_t i = 0; i < lines->lines.count; i++) {
        sorted[i] = lines->lines.items[by_right[by_left[i]]];
    }
    arena_destroy(scratch);
    return (BorderLines){sorted, lines->lines.count, lines->points.items};
}
