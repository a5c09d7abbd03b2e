#include "source/pictures/sampling.h"

#include "source/vectors/antimeridian.h"

// The middles of the map's columns or rows on the picture, in SAMPLE_UNITs, or UNCOVERED.
typedef struct {
    int32_t *positions;
    int32_t count;
    int32_t size; // of the picture
    bool wraps;
} AxisPlaces;

enum { UNCOVERED = -1 };

// `share` is of the picture's width or height.
static int32_t position_of(double share, int32_t size) {
    if (!(share >= 0 && share < 1)) {
        return UNCOVERED;
    }
    return MIN((int32_t)(share * size * SAMPLE_UNIT + 0.5), size * SAMPLE_UNIT - 1);
}

// A picture in degrees may lie a turn away, as one from 0 to 360 does for the western half.
static int32_t place_longitude(double longitude, Bounds own, int32_t turns, int32_t size) {
    int32_t position = UNCOVERED;
    for (int32_t i = 0; position == UNCOVERED && i <= 2 * turns; i++) {
        int32_t shift = FULL_TURN * (i % 2 ? (i + 1) / 2 : -(i / 2));
        position = position_of((longitude + shift - own.west) / (own.east - own.west), size);
    }
    return position;
}

static void project_columns(const PlacedPicture *placed, AxisPlaces *places) {
    const double SLACK = 1e-3; // in degrees, for bounds that were rounded
    Bounds bounds = placed->map->bounds;
    Bounds own = placed->extent.bounds;
    bool degrees = antimeridian_applies(bounds, own);
    double excess = own.east - own.west - FULL_TURN;
    places->wraps = degrees && excess > -SLACK && excess < SLACK;
    own.east = places->wraps ? own.west + FULL_TURN : own.east;
    for (int32_t x = 0; x < places->count; x++) {
        double longitude = bounds.west + (x + 0.5) * (bounds.east - bounds.west) / places->count;
        int32_t position = place_longitude(longitude, own, degrees ? MAX_TURNS : 0, places->size);
        position = places->wraps ? MAX(position, 0) : position; // rounding may miss the seam
        bool is_past_seam = places->wraps && x && position < places->positions[x - 1];
        places->positions[x] = position + (is_past_seam ? places->size * SAMPLE_UNIT : 0);
    }
}

static void project_rows(const PlacedPicture *placed, AxisPlaces *places) {
    const MapFile *map = placed->map;
    Bounds own = placed->extent.bounds;
    double top = projection_northing(map->projection, map->bounds.north);
    double bottom = projection_northing(map->projection, map->bounds.south);
    for (int32_t y = 0; y < places->count; y++) {
        double northing = top + (y + 0.5) * (bottom - top) / places->count;
        double latitude = projection_latitude(map->projection, northing);
        places->positions[y] =
            position_of((own.north - latitude) / (own.north - own.south), places->size);
    }
}

// Only `kept` of the picture's pixels are used. Ledgers rest on which those are.
static void stretch(Arena *arena, AxisPlaces *places, int32_t kept) {
    const uint16_t *pixels = stretch_axis(arena, places->size, kept);
    const uint16_t *nearest = stretch_axis(arena, kept, places->count);
    for (int32_t i = 0; i < places->count; i++) {
        int32_t start = pixels[nearest[i]] * SAMPLE_UNIT;
        int32_t exact = position_of((i + 0.5) / places->count, places->size);
        places->positions[i] = MIN(MAX(exact, start), start + SAMPLE_UNIT - 1);
    }
}

// Leaves at most `kept` different pixels of the picture.
static void thin_out(AxisPlaces *places, int32_t kept) {
    int32_t *positions = places->positions;
    int32_t pixels = 1;
    for (int32_t i = 1; i < places->count; i++) {
        pixels += positions[i] / SAMPLE_UNIT != positions[i - 1] / SAMPLE_UNIT;
    }
    int32_t stride = pixels > kept ? (places->count + kept - 1) / kept : 1;
    for (int32_t i = 1; i < places->count; i++) {
        if (i % stride && positions[i] != UNCOVERED && positions[i - 1] != UNCOVERED) {
            positions[i] = positions[i - 1];
        }
    }
}

typedef struct {
    Arena *arena;
    const AxisPlaces *places;
    int32_t margin;
    VEC(SampleSpan) spans;
} AxisBuilder;

// The margin before `pixel` if `way` is -1, or after it if 1.
static void add_margin(AxisBuilder *builder, int32_t pixel, int32_t way) {
    for (int32_t i = 0; i < MAX(builder->margin, 1); i++) {
        int32_t other = way < 0 ? pixel - builder->margin + i : pixel + MIN(i + 1, builder->margin);
        other = builder->places->wraps ? other : MIN(MAX(other, 0), builder->places->size - 1);
        PUSH(builder->arena, builder->spans, (SampleSpan){other, other, other + 1});
    }
}

// The pixels that a shrunk picture has between two samples go to the nearer.
static void add_sample(AxisBuilder *builder, int32_t pixel, bool follows) {
    SampleSpan span = {pixel, pixel, pixel + 1};
    if (follows) {
        SampleSpan *last = &builder->spans.items[builder->spans.count - 1];
        span.from = last->to = (last->pixel + pixel + 1) / 2;
    } else {
        add_margin(builder, pixel, -1);
    }
    PUSH(builder->arena, builder->spans, span);
}

static PictureAxis build_axis(Arena *arena, const AxisPlaces *places, int32_t margin) {
    AxisBuilder builder = {arena, places, .margin = margin};
    PUSH(arena, builder.spans, (SampleSpan){0});
    const int32_t *positions = places->positions;
    int32_t *at = NEW(arena, int32_t, (size_t)places->count);
    SampleAxis axis = {.at = at};
    for (int32_t i = 0, repeats = 0; i < places->count; i++) {
        if (positions[i] == UNCOVERED) {
            continue;
        }
        int32_t pixel = positions[i] / SAMPLE_UNIT;
        bool follows = i && positions[i - 1] != UNCOVERED && positions[i - 1] <= positions[i];
        repeats = follows && pixel == positions[i - 1] / SAMPLE_UNIT ? repeats + 1 : 0;
        if (!repeats) {
            add_sample(&builder, pixel, follows);
            axis.shown++;
        }
        axis.covered++;
        axis.is_enlarged |= repeats > 1;
        at[i] = (int32_t)(builder.spans.count - 1) * SAMPLE_UNIT + positions[i] % SAMPLE_UNIT;
        if (i + 1 == places->count || positions[i + 1] < positions[i]) {
            add_margin(&builder, pixel, 1);
        }
    }
    axis.count = (int32_t)builder.spans.count;
    axis.is_enlarged |= 2 * axis.covered >= 3 * axis.shown;
    return (PictureAxis){axis, builder.spans.items, places->size, places->wraps};
}

static void report_miss(const PlacedPicture *placed, Diagnostics *diags) {
    Bounds own = placed->extent.bounds;
    Bounds map = placed->map->bounds;
    diag_error(diags, DIAG_OUTSIDE_BOUNDS, placed->where,
               "%s has the \"bounds\" [%.9g, %.9g, %.9g, %.9g], and covers no pixel within the "
               "map's [%.9g, %.9g, %.9g, %.9g]",
               placed->picture->path, own.west, own.south, own.east, own.north, map.west, map.south,
               map.east, map.north);
    diag_hint(diags, "give both as [west, south, east, north], in the same units");
}

// No globe has such latitudes, yet the picture would cover a part of most maps.
static void check_order(const PlacedPicture *placed, Diagnostics *diags) {
    Bounds own = placed->extent.bounds;
    if (own.west == -90 && own.east == 90 && own.north - own.south == FULL_TURN) {
        diag_warning(diags, DIAG_ILL_FITTING_BOUNDS, placed->where,
                     "the \"bounds\" of %s seem to put latitude first", placed->picture->path);
        diag_hint(diags, "write [west, south, east, north]: [%g, -90, %g, 90]", own.south,
                  own.north);
    }
}

bool sampling_create(Arena *arena, const PlacedPicture *placed, SamplingOptions options,
                     Sampling *sampling, Diagnostics *diags) {
    Canvas canvas = placed->canvas;
    if (canvas.width == 0) {
        return false;
    }
    AxisPlaces columns = {NEW_RAW(arena, int32_t, (size_t)canvas.width), canvas.width,
                          options.width ? options.width : placed->picture->width, canvas.wrap};
    AxisPlaces rows = {NEW_RAW(arena, int32_t, (size_t)canvas.height), canvas.height,
                       options.height ? options.height : placed->picture->height, false};
    int32_t width = MIN(columns.size, canvas.width);
    int32_t height = MIN(rows.size, canvas.height);
    while (options.is_capped && (int64_t)width * height > MAX_SAMPLES) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    if (placed->extent.is_given) {
        check_order(placed, diags);
        project_columns(placed, &columns);
        project_rows(placed, &rows);
        // A picture may show at both ends, and be cut there. A Density counts columns in 16 bits.
        thin_out(&columns, MIN(width + 2, options.is_capped ? UINT16_MAX - 8 : INT32_MAX));
        thin_out(&rows, height + 2);
    } else {
        stretch(arena, &columns, width);
        stretch(arena, &rows, height);
    }
    *sampling = (Sampling){build_axis(arena, &columns, options.margin),
                           build_axis(arena, &rows, options.margin)};
    if (!sampling->columns.axis.covered || !sampling->rows.axis.covered) {
        report_miss(placed, diags);
        return false;
    }
    return true;
}

void sampling_gather(const PictureAxis *columns, const Run *runs, uint32_t *values) {
    const Run *run = runs;
    for (int32_t i = 1; i < columns->axis.count; i++) {
        int32_t x = axis_pixel(columns, columns->spans[i].pixel);
        run = x < run->x0 ? runs : run;
        while (run->x1 <= x) {
            run++;
        }
        values[i] = run->value;
    }
}

bool *sampling_shown(Arena *arena, const PictureAxis *axis) {
    bool *shown = NEW(arena, bool, (size_t)axis->size);
    for (int32_t i = 1; i < axis->axis.count; i++) {
        for (int32_t pixel = axis->spans[i].from; pixel < axis->spans[i].to; pixel++) {
            shown[axis_pixel(axis, pixel)] = true;
        }
    }
    return shown;
}

static bool stands_for(const PictureAxis *axis, int32_t index, int32_t pixel) {
    SampleSpan span = axis->spans[axis_sample(&axis->axis, index)];
    int32_t past = axis_pixel(axis, pixel - span.from);
    return past >= 0 && past < span.to - span.from;
}

// The middle one of the first of the map's `count` columns or rows that show `pixel`.
static int32_t locate(const PictureAxis *axis, int32_t count, int32_t pixel) {
    int32_t first = 0;
    while (first < count && !stands_for(axis, first, pixel)) {
        first++;
    }
    int32_t end = first;
    while (end < count && stands_for(axis, end, pixel)) {
        end++;
    }
    return first < count ? (first + end) / 2 : UNCOVERED;
}

void diag_at_picture(Diagnostics *diags, Arena *scratch, const PlacedPicture *placed, Point pixel) {
    Diagnostics told_before = {.arena = scratch};
    Sampling sampling;
    if (!sampling_create(scratch, placed, (SamplingOptions){0}, &sampling, &told_before)) {
        return;
    }
    Point point = {locate(&sampling.columns, placed->canvas.width, pixel.x),
                   locate(&sampling.rows, placed->canvas.height, pixel.y)};
    if (canvas_holds(placed->canvas, point)) {
        diag_at(diags, point);
    }
}
