// A point for each place's name: the middle of about the largest circle that fits in it.
//
// Each place is seen on a few of its rows only, spaced by how thick it is, so that the work follows
// the number of places and not their size. The circle is an octagon, which needs no roots.
#include "geography/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

typedef struct {
    uint16_t x0, x1;
    uint32_t row; // among those that its place is seen on
    uint32_t earlier;
} Span;

// A place of any level. They are numbered through, from the locations up.
typedef struct {
    uint32_t parent;
    uint32_t latest;    // of its spans
    uint16_t last_y;    // of that span
    uint16_t mask;      // it is seen on the rows that have none of these bits
    uint16_t some_mask; // it or a place above it is
    uint8_t shift;      // the number of those bits
} LabelPlace;

typedef struct {
    LabelPlace *places;
    uint32_t count;
    VEC(Span) spans;
} Samples;

// How many pixel sides each place shares with others of its level.
static int64_t *measure_outlines(Arena *arena, const Atlas *atlas, const LabelPlace *places,
                                 uint32_t count) {
    int64_t *sides = NEW(arena, int64_t, count);
    for (uint32_t from = 0; from < atlas->counts[LEVEL_LOCATION]; from++) {
        FOR_LINKS (link, atlas->neighbors, from) {
            for (uint32_t a = from, b = link->to; a != b; b = places[b].parent) {
                sides[a] += link->sides;
                a = places[a].parent;
            }
        }
    }
    return sides;
}

// Rows are a third of a disc's radius apart at most, and less in large places, which are few.
// The map's edge has no sides, so those alone would not do.
static uint8_t row_shift(int64_t pixels, int64_t sides) {
    uint8_t shift = 0;
    for (int64_t step = 2;
         5 * step * sides <= 4 * pixels && MAX(25, 6 * step) * step * step <= pixels; step *= 2) {
        shift++;
    }
    return shift;
}

static LabelPlace *list_places(Arena *arena, const Atlas *atlas, uint32_t count) {
    LabelPlace *places = NEW_RAW(arena, LabelPlace, count);
    for (uint32_t level = 0, first = 0; level < LEVEL_COUNT; first += atlas->counts[level++]) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            uint32_t parent = atlas->places[level][i].parent;
            places[first + i] = (LabelPlace){
                .parent = parent == NONE ? NONE : first + atlas->counts[level] + parent,
                .latest = NONE};
        }
    }
    const int64_t *sides = measure_outlines(arena, atlas, places, count);
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        for (uint32_t i = atlas->counts[level]; i-- > 0;) {
            LabelPlace *place = &places[--count];
            place->shift = row_shift(atlas->places[level][i].pixels, sides[count]);
            place->mask = (uint16_t)((1U << place->shift) - 1);
            place->some_mask =
                place->parent == NONE ? place->mask : place->mask & places[place->parent].some_mask;
        }
    }
    return places;
}

static void sample_run(Arena *arena, Samples *samples, Run run, uint32_t y) {
    for (uint32_t at = run.value; at != NONE && !(y & samples->places[at].some_mask);) {
        LabelPlace *place = &samples->places[at];
        at = place->parent;
        if (y & place->mask) {
            continue;
        }
        uint32_t row = y >> place->shift;
        Span *spans = samples->spans.items;
        uint32_t latest = place->latest;
        if (latest != NONE && place->last_y == y && spans[latest].x1 == run.x0) {
            spans[latest].x1 = (uint16_t)run.x1;
        } else {
            PUSH(arena, samples->spans,
                 (Span){(uint16_t)run.x0, (uint16_t)run.x1, row, place->latest});
            place->latest = samples->spans.count - 1;
            place->last_y = (uint16_t)y;
        }
    }
}

// The columns from `west` to `east`, both included. None if they are the wrong way round.
typedef struct {
    int32_t west, east;
} ColumnRange;

// The spans of one place, from its last row up, and from the east within a row.
typedef struct {
    VEC(ColumnRange) ranges;
    Indexes row_start;
    int32_t last_row, shift;
    int32_t middle; // the index of the row that has half of the place below it
} PlaceRows;

// The two ends of a row that crosses the seam each reach into the other.
static void join_across_seam(PlaceRows *shape, uint32_t first, int32_t width) {
    ColumnRange *east = &shape->ranges.items[first];
    ColumnRange *west = &shape->ranges.items[shape->ranges.count - 1];
    if (east != west && west->west == 0 && east->east == width - 1) {
        west->west = east->west - width;
        east->east = west->east + width;
    }
}

static void gather(Arena *arena, const Samples *samples, const LabelPlace *place, Canvas canvas,
                   PlaceRows *shape) {
    const Span *spans = samples->spans.items;
    shape->ranges.count = shape->row_start.count = 0;
    shape->last_row = place->last_y >> place->shift;
    shape->shift = place->shift;
    int64_t weight = 0;
    int64_t moment = 0;
    for (uint32_t at = place->latest, row = spans[at].row; at != NONE; row--) {
        uint32_t first = shape->ranges.count;
        for (; at != NONE && spans[at].row == row; at = spans[at].earlier) {
            PUSH(arena, shape->ranges, (ColumnRange){spans[at].x0, spans[at].x1 - 1});
            weight += spans[at].x1 - spans[at].x0;
            moment += (int64_t)(spans[at].x1 - spans[at].x0) * shape->row_start.count;
        }
        if (canvas.wrap && shape->ranges.count > first) {
            join_across_seam(shape, first, canvas.width);
        }
        PUSH(arena, shape->row_start, first);
    }
    PUSH(arena, shape->row_start, shape->ranges.count);
    shape->middle = (int32_t)round_div(moment, MAX(weight, 1));
}

// The longest part of `range` that has `margin` columns of the row on both sides.
static ColumnRange narrow(const PlaceRows *shape, int32_t row, ColumnRange range, int32_t margin) {
    const ColumnRange *ranges = shape->ranges.items;
    uint32_t at = shape->row_start.items[row];
    uint32_t end = shape->row_start.items[row + 1];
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

// Where in `range` an octagon of that radius may have its middle. The rows that are not seen are
// taken to end halfway.
static ColumnRange fit(const PlaceRows *shape, int32_t row, ColumnRange range, int32_t radius) {
    int32_t rows = (radius + (1 << shape->shift) / 2) >> shape->shift;
    if (row < rows || row + rows + 1 >= (int32_t)shape->row_start.count) {
        return (ColumnRange){0, -1};
    }
    range = (ColumnRange){range.west + radius, range.east - radius};
    for (; rows > 0 && range.west <= range.east; rows--) {
        int32_t margin = radius + radius * 3 / 8 - (rows << shape->shift);
        margin = MAX(MIN(margin, radius), 0);
        range = narrow(shape, row - rows, range, margin);
        range = narrow(shape, row + rows, range, margin);
    }
    return range;
}

// Rows are tried from the middle out, and the first that is as good as any wins.
static Point find_label(const PlaceRows *shape) {
    int32_t rows = (int32_t)shape->row_start.count - 1;
    int32_t radius = -1;
    Point label = {0};
    for (int32_t turn = 0; turn <= 2 * MAX(shape->middle, rows - shape->middle); turn++) {
        int32_t row = shape->middle + (turn & 1 ? (turn + 1) / 2 : -turn / 2);
        if (row < 0 || row >= rows) {
            continue;
        }
        for (uint32_t i = shape->row_start.items[row]; i < shape->row_start.items[row + 1]; i++) {
            // The stride doubles while the octagon fits, and then halves.
            for (int32_t stride = 1, growing = 1; stride;
                 stride = growing ? 2 * stride : stride / 2) {
                ColumnRange room = fit(shape, row, shape->ranges.items[i], radius + stride);
                growing &= room.west <= room.east;
                if (room.west <= room.east) {
                    radius += stride;
                    label = (Point){room.west + (room.east - room.west) / 2, (shape->last_row - row)
                                                                                 << shape->shift};
                }
            }
        }
    }
    return label;
}

// Places that end on the same row have their spans close together in memory, so they go together.
static Point *find_labels(Arena *arena, const Samples *samples, Canvas canvas) {
    uint32_t *ends = NEW_RAW(arena, uint32_t, samples->count);
    for (uint32_t i = 0; i < samples->count; i++) {
        const LabelPlace *place = &samples->places[i];
        ends[i] = place->latest == NONE ? NONE : place->last_y;
    }
    Buckets order = sort_into_buckets(arena, ends, samples->count, (uint32_t)canvas.height);
    Point *labels = NEW(arena, Point, samples->count);
    PlaceRows shape = {0};
    for (uint32_t i = 0, fetched = 0, count = order.first[canvas.height]; i < count; i++) {
        // Waiting for memory would take most of the time.
        __builtin_prefetch(&samples->places[order.items[MIN(i + 16, count - 1)]]);
        for (uint32_t end = samples->places[order.items[MIN(i + 8, count - 1)]].latest;
             fetched < end; fetched += 4) {
            __builtin_prefetch(&samples->spans.items[fetched]);
        }
        gather(arena, samples, &samples->places[order.items[i]], canvas, &shape);
        Point label = find_label(&shape);
        labels[order.items[i]] = (Point){canvas_column(canvas, label.x), label.y};
    }
    return labels;
}

void labels_place(Arena *scratch, const Atlas *atlas, PlaceFacts *const *facts) {
    const RunMap *owners = &atlas->owners;
    uint32_t count = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        count += atlas->counts[level];
    }
    Samples samples = {list_places(scratch, atlas, count),
                       count,
                       {NEW_RAW(scratch, Span, owners->runs.count), 0, owners->runs.count}};
    FOR_ALL_RUNS (run, y, owners) {
        sample_run(scratch, &samples, *run, (uint32_t)y);
    }
    Point *labels = find_labels(scratch, &samples, owners->canvas);
    for (uint32_t level = 0, at = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++, at++) {
            bool seen = samples.places[at].latest != NONE;
            facts[level][i].label = seen ? labels[at] : atlas->places[level][i].center;
        }
    }
}
