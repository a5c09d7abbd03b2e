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

// Makes room for so many portals, and keeps those that there are.
static Portal *reserve_portals(Lines *lines, uint32_t count) {
    while (count > lines->portals.capacity) {
        lines->portals.items = arena_grow(lines->arena, lines->portals.items,
                                          &lines->portals.capacity, sizeof(Portal));
    }
    return lines->portals.items;
}

// Whatever passes the first and last portals of a straight stretch passes those between. The list
// ends with the line's last point.
static void list_portals(Lines *lines, const Trace *trace) {
    uint32_t room = 2 * trace->count;
    Portal *portals = reserve_portals(lines, room);
    uint32_t count = 0;
    Point step = {0};
    const Point *last = trace->corners + trace->count - 1;
    for (const Point *from = trace->corners; from < last; from++) {
        Point way = {from[1].x - from->x, from[1].y - from->y};
        int32_t length = abs(way.x + way.y);
        step = (Point){MIN(MAX(way.x, -1), 1), MIN(MAX(way.y, -1), 1)};
        portals[count++] = portal_along(*from, step, 1);
        for (int32_t side = PORTAL_SPACING; side < length - 1; side += PORTAL_SPACING) {
            portals = reserve_portals(lines, ++room);
            portals[count++] = portal_along(*from, step, 2 * side + 1);
        }
        portals[count] = portal_along(from[1], step, -1);
        count += length > 1;
    }
    portals[count] = trace->is_ring ? portals[0] : (Portal){doubled(*last), step};
    lines->portals.count = count + 1;
}

// Above 0 if `b` points to the right of `a`, on a screen.
static int32_t cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static int32_t dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

// The portal `first` is always in sight. `left` and `right` bound the view.
static const Portal *farthest_in_sight(Point eye, const Portal *first, const Portal *end) {
    Point to = {first->at.x - eye.x, first->at.y - eye.y};
    Point left = {to.x + first->step.y, to.y - first->step.x};
    Point right = {to.x - first->step.y, to.y + first->step.x};
    const Portal *farthest = first;
    for (const Portal *portal = first + 1; portal < end; portal++) {
        Point step = portal->step;
        to = (Point){portal->at.x - eye.x, portal->at.y - eye.y};
        // How far its middle lies within each bound, and how much its posts differ from that.
        int32_t in_left = cross(left, to);
        int32_t in_right = cross(to, right);
        int32_t post_left = dot(left, step);
        int32_t post_right = dot(right, step);
        if (MIN(dot(to, step), MIN(in_left + post_left, in_right + post_right)) <= 0 ||
            abs(to.x) > LONGEST_LINE_STEP || abs(to.y) > LONGEST_LINE_STEP) {
            break;
        }
        farthest = MIN(in_left, in_right) > 0 ? portal : farthest;
        int32_t narrows_left = -(in_left > post_left);
        int32_t narrows_right = -(in_right > post_right);
        left.x += (to.x + step.y - left.x) & narrows_left;
        left.y += (to.y - step.x - left.y) & narrows_left;
        right.x += (to.x - step.y - right.x) & narrows_right;
        right.y += (to.y + step.x - right.y) & narrows_right;
    }
    return farthest;
}

// Makes a line of the points from `first` on.
static void end_line(Lines *lines, const Trace *trace, uint32_t first) {
    PUSH(lines->arena, lines->lines,
         (BorderLine){trace->left, trace->right, first, lines->points.count - first});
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

// Those with the same side stay in `order`, or as they are. NONE comes last.
static uint32_t *order_by_side(Arena *arena, const Lines *lines, const uint32_t *order,
                               uint32_t count, bool left) {
    uint32_t *sides = NEW_RAW(arena, uint32_t, lines->lines.count);
    for (uint32_t i = 0; i < lines->lines.count; i++) {
        const BorderLine *line = &lines->lines.items[order ? order[i] : i];
        sides[i] = left ? line->left : MIN(line->right, count);
    }
    uint32_t *sorted = sort_into_buckets(arena, sides, lines->lines.count, count + 1).items;
    for (uint32_t i = 0; order && i < lines->lines.count; i++) {
        sorted[i] = order[sorted[i]];
    }
    return sorted;
}

BorderLines lines_finish(Lines *lines, const uint32_t *order, uint32_t count) {
    FOR_EACH (line, lines->lines) {
        if (line->left > line->right) {
            points_reverse(lines->points.items + line->first, line->count);
            *line = (BorderLine){line->right, line->left, line->first, line->count};
        }
    }
    BorderLine *sorted = NEW_RAW(lines->arena, BorderLine, lines->lines.count);
    Arena *scratch = arena_child(lines->arena);
    order = order_by_side(scratch, lines, order, count, false);
    order = order_by_side(scratch, lines, order, count, true);
    for (uint32_t i = 0; i < lines->lines.count; i++) {
        sorted[i] = lines->lines.items[order[i]];
    }
    arena_destroy(scratch);
    return (BorderLines){sorted, lines->lines.count, lines->points.items};
}
