// The circle is an octagon, which needs no roots.
#include "geography/label_search.h"

// The columns from `west` to `east`, both included. None if they are the wrong way round.
struct ColumnRange {
    int32_t west, east;
};

struct SeenRow {
    ColumnRange hull; // of its ranges
    uint32_t first;   // of them
    uint32_t split;   // how many of the rows before it have several
};

// The spans of one place, from its last row up, and from the east within a row.
typedef struct {
    ColumnRange *ranges;
    SeenRow *rows; // and one more
    int32_t count, shift;
    int32_t middle; // the index of the row that has half of the place below it
} PlaceRows;

LabelSearch label_search_begin(Arena *arena, Canvas canvas, uint32_t most_spans) {
    return (LabelSearch){canvas, NEW_RAW(arena, ColumnRange, most_spans),
                         NEW_RAW(arena, SeenRow, (size_t)canvas.height + 1)};
}

// The two ends of a row that crosses the seam each reach into the other.
static void join_across_seam(ColumnRange *ranges, SeenRow *row, uint32_t last, int32_t width) {
    if (row->hull.west == 0 && row->hull.east == width - 1 && row->first != last) {
        ranges[last].west = ranges[row->first].west - width;
        ranges[row->first].east = ranges[last].east + width;
        row->hull = (ColumnRange){ranges[last].west, ranges[row->first].east};
    }
}

static PlaceRows gather(const LabelSearch *search, const LabelSpan *spans, uint32_t count,
                        int32_t shift) {
    PlaceRows shape = {search->ranges, search->rows, ((spans->y - spans[count - 1].y) >> shift) + 1,
                       shift, 0};
    // Most rows have one span or two, and a loop over those would mostly be foretold wrong.
    for (int32_t i = 0; i <= shape.count; i++) {
        shape.rows[i] = (SeenRow){{MAX_CANVAS_SIDE, -1}, 0, 0};
    }
    int64_t weight = 0;
    int64_t moment = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t index = (spans->y - spans[i].y) >> shift;
        SeenRow *row = &shape.rows[index];
        ColumnRange range = shape.ranges[i] = (ColumnRange){spans[i].x0, spans[i].x1 - 1};
        row->hull = (ColumnRange){range.west, MAX(row->hull.east, range.east)};
        row[1].first = i + 1;
        weight += spans[i].x1 - spans[i].x0;
        moment += (int64_t)(spans[i].x1 - spans[i].x0) * index;
    }
    for (SeenRow *row = shape.rows; row < shape.rows + shape.count; row++) {
        row[1].first = MAX(row[1].first, row->first);
        row[1].split = row->split + (row[1].first - row->first > 1);
        if (search->canvas.wrap) {
            join_across_seam(shape.ranges, row, row[1].first - 1, search->canvas.width);
        }
    }
    shape.middle = (int32_t)round_div(moment, MAX(weight, 1));
    return shape;
}

// The longest part of `range` that has `margin` columns of the row on both sides.
static ColumnRange narrow(const PlaceRows *shape, int32_t row, ColumnRange range, int32_t margin) {
    const ColumnRange *ranges = shape->ranges;
    uint32_t at = shape->rows[row].first;
    uint32_t end = shape->rows[row + 1].first;
    for (uint32_t high = end; high - at > 4;) {
        uint32_t middle = at + (high - at) / 2;
        *(ranges[middle].west > range.east ? &at : &high) = middle;
    }
    ColumnRange best = {0, -1};
    for (; at < end && ranges[at].east >= range.west; at++) {
        ColumnRange part = {MAX(range.west, ranges[at].west + margin),
                            MIN(range.east, ranges[at].east - margin)};
        best = part.east - part.west > best.east - best.west ? part : best;
    }
    return best;
}

// The rows that are not seen are taken to end halfway.
static int32_t rows_within(const PlaceRows *shape, int32_t radius) {
    return (radius + (1 << shape->shift) / 2) >> shape->shift;
}

static int32_t margin_at(const PlaceRows *shape, int32_t radius, int32_t rows_away) {
    return MAX(MIN(radius + radius * 3 / 8 - (rows_away << shape->shift), radius), 0);
}

// Where in `range` an octagon of that radius may have its middle. The hulls of the rows mostly
// settle that.
static ColumnRange fit(const PlaceRows *shape, int32_t row, ColumnRange range, int32_t radius) {
    int32_t reach = rows_within(shape, radius);
    range = (ColumnRange){range.west + radius, range.east - radius};
    if (row < reach || row + reach >= shape->count || range.west > range.east) {
        return (ColumnRange){0, -1};
    }
    const SeenRow *own = &shape->rows[row];
    ColumnRange room = range;
    for (int32_t away = reach; away > 0; away--) {
        int32_t margin = margin_at(shape, radius, away);
        room.west = MAX(room.west, MAX(own[-away].hull.west, own[away].hull.west) + margin);
        room.east = MIN(room.east, MIN(own[-away].hull.east, own[away].hull.east) - margin);
    }
    if (room.west > room.east || own[reach + 1].split == own[-reach].split) {
        return room;
    }
    for (int32_t away = reach; away > 0 && range.west <= range.east; away--) {
        int32_t margin = margin_at(shape, radius, away);
        range = narrow(shape, row - away, range, margin);
        range = narrow(shape, row + away, range, margin);
    }
    return range;
}

// Rows are tried from the middle out, and the first that is as good as any wins.
Point label_search(const LabelSearch *search, const LabelSpan *spans, uint32_t count,
                   int32_t shift) {
    PlaceRows shape = gather(search, spans, count, shift);
    int32_t farthest = MAX(shape.middle, shape.count - 1 - shape.middle);
    int32_t radius = -1;
    Point label = {0};
    for (int32_t turn = 0; turn <= 2 * (farthest - rows_within(&shape, radius + 1)); turn++) {
        int32_t row = shape.middle + (turn & 1 ? (turn + 1) / 2 : -turn / 2);
        if (row < 0 || row >= shape.count) {
            continue;
        }
        for (uint32_t i = shape.rows[row].first; i < shape.rows[row + 1].first; i++) {
            // The stride doubles while the octagon fits, and then halves.
            for (int32_t stride = 1, growing = 1; stride;
                 stride = growing ? 2 * stride : stride / 2) {
                ColumnRange room = fit(&shape, row, shape.ranges[i], radius + stride);
                growing &= room.west <= room.east;
                if (room.west <= room.east) {
                    radius += stride;
                    label =
                        (Point){room.west + (room.east - room.west) / 2, spans->y - (row << shift)};
                }
            }
        }
    }
    return (Point){canvas_column(search->canvas, label.x), label.y};
}
