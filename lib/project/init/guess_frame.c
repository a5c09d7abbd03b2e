// Guesses a map's bounds, projection and size.
#include "project/init/guess.h"

#include "source/pictures/picture.h"
#include "source/vectors/antimeridian.h"

enum {
    NEARLY_ROUND = 340,        // degrees of longitude
    LEAST_SIDE = 2048,         // of the canvas: a screenful
    MOST_SIDE = 8192,          // a texture that any graphics card takes
    PIXELS_PER_FEATURE = 4000, // room for a few locations in each
    // A cut that is this tall and reaches this far from the equator looks squashed without Miller.
    MILLER_SPAN = 15,
    MILLER_LATITUDE = 50,
};

// Bhaskara's approximation, since the C library's cosine differs between machines.
static double cosine_of_degrees(double angle) {
    return (32400 - 4 * angle * angle) / (32400 + angle * angle);
}

// Moves a side outward, by one to two steps, to a round number.
static double round_out(double side, double step, int direction) {
    double steps = side / step;
    int64_t whole = (int64_t)steps;
    whole += direction * (steps * direction > (double)whole * direction);
    return (double)(whole + direction) * step;
}

// A margin of a few hundredths leaves room for the sea.
static Bounds with_margin(Bounds box) {
    double span = MAX(box.east - box.west, box.north - box.south);
    double step = 1e-6;
    while (step * 300 < span) {
        step *= 10;
    }
    return (Bounds){round_out(box.west, step, -1), round_out(box.south, step, -1),
                    round_out(box.east, step, 1), round_out(box.north, step, 1)};
}

static bool bounds_are_on_globe(Bounds box) {
    return box.south >= -90 && box.north <= 90 && box.west >= -FULL_TURN && box.east <= FULL_TURN &&
           box.east - box.west <= FULL_TURN;
}

// How many times as wide as high the frame is, if its shapes are to look right.
static double frame_aspect(const FrameGuess *frame) {
    const double STEP = 1e-3;
    Bounds box = frame->bounds;
    double width = box.east - box.west;
    if (frame->projection == PROJECTION_EQUIRECTANGULAR) {
        return width * (frame->in_degrees ? cosine_of_degrees((box.south + box.north) / 2) : 1) /
               (box.north - box.south);
    }
    double per_degree = projection_northing(frame->projection, STEP) / STEP;
    return width * per_degree /
           (projection_northing(frame->projection, box.north) -
            projection_northing(frame->projection, box.south));
}

// Settles the projection, and cuts bounds that mapc chose to what it can show.
static bool choose_projection(FrameGuess *frame, const InitOptions *options, Diagnostics *diags) {
    enum { MERCATOR_LIMIT = 89, MERCATOR_CUT = 85 };
    Bounds *box = &frame->bounds;
    double farthest = MAX(box->north, -box->south);
    frame->projection = options->projection;
    if (frame->projection == PROJECTION_COUNT) {
        bool bends = options->cut.is_given && frame->in_degrees && farthest > MILLER_LATITUDE &&
                     box->north - box->south >= MILLER_SPAN && box->north - box->south < 180;
        frame->projection = bends ? PROJECTION_MILLER : PROJECTION_EQUIRECTANGULAR;
    }
    if (frame->projection == PROJECTION_MERCATOR && frame->in_degrees && !options->cut.is_given &&
        box->south < MERCATOR_CUT && box->north > -MERCATOR_CUT) {
        box->south = MAX(box->south, -MERCATOR_CUT);
        box->north = MIN(box->north, MERCATOR_CUT);
        return true;
    }
    int limit = frame->projection == PROJECTION_MERCATOR ? MERCATOR_LIMIT : 90;
    if (frame->projection != PROJECTION_EQUIRECTANGULAR &&
        (!frame->in_degrees || farthest > limit)) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){0},
                   "a %s map needs coordinates in degrees, with latitudes from -%d to %d",
                   PROJECTION_NAMES[frame->projection], limit, limit);
        diag_hint(diags, "cut it with --bounds, or leave out --projection");
        return false;
    }
    return true;
}

// `side` is the longer one, unless the options give the width.
static bool choose_size(FrameGuess *frame, const InitOptions *options, int32_t side,
                        Diagnostics *diags) {
    double aspect = frame_aspect(frame);
    side = options->width ? options->width : side;
    bool is_width = options->width || aspect >= 1;
    double other = MIN(is_width ? side / aspect : side * aspect, MAX_CANVAS_SIDE + 1);
    int32_t even = options->height ? options->height : MAX((int32_t)other + 1, 16) / 2 * 2;
    frame->canvas.width = is_width ? side : even;
    frame->canvas.height = is_width ? even : side;
    if (even > MAX_CANVAS_SIDE || (int64_t)side * even > MAX_PIXELS) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){0}, "a map of %d x %d pixels is too large",
                   frame->canvas.width, frame->canvas.height);
        diag_hint(diags, "give a smaller --size, such as 8192");
        return false;
    }
    return true;
}

static void take_cut(FrameGuess *frame, Bounds cut) {
    frame->bounds = cut;
    frame->canvas.wrap = frame->in_degrees && cut.east - cut.west == FULL_TURN;
}

static void frame_polygons(FrameGuess *frame, const LayerGuess *land) {
    Bounds box = land->facts.bounds;
    Bounds turned = land->facts.turned_bounds;
    bool degrees = frame->in_degrees;
    if (degrees && box.east - box.west >= NEARLY_ROUND &&
        turned.east - turned.west < NEARLY_ROUND) {
        box = turned;
    }
    frame->canvas.wrap = degrees && box.east - box.west >= NEARLY_ROUND;
    double west = box.west > -10 ? 0 : -180;
    // Cells of sea have left the room for it already.
    box = frame->canvas.wrap ? (Bounds){west, -90, west + FULL_TURN, 90}
          : land->has_sea    ? box
                             : with_margin(box);
    if (degrees) {
        box = (Bounds){box.west, MAX(box.south, -90), box.east, MIN(box.north, 90)};
    }
    frame->bounds = box;
}

double frame_share(const FrameGuess *frame, Bounds extent) {
    Bounds box = frame->bounds;
    double share = 0;
    for (int turn = -frame->in_degrees; turn <= frame->in_degrees; turn++) {
        double shift = turn * FULL_TURN;
        if (extent_meets(extent, shift, box)) {
            double width = MIN(extent.east + shift, box.east) - MAX(extent.west + shift, box.west);
            double height = MIN(extent.north, box.north) - MAX(extent.south, box.south);
            share += (width > 0 ? width / (extent.east - extent.west) : 1) *
                     (height > 0 ? height / (extent.north - extent.south) : 1);
        }
    }
    return MIN(share, 1);
}

uint32_t frame_features(const FrameGuess *frame, const GeoJsonFacts *facts) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < facts->features; i++) {
        count += frame_share(frame, facts->sizes[i].extent) > 0;
    }
    return count;
}

double frame_pixels(const FrameGuess *frame, FeatureSize size) {
    const double STEP = 1e-3;
    Bounds box = frame->bounds;
    double rows = frame->canvas.height / (box.north - box.south); // for each unit of y
    if (frame->projection != PROJECTION_EQUIRECTANGULAR) {
        double y =
            MIN(MAX((size.extent.south + size.extent.north) / 2, box.south), box.north - STEP);
        rows = frame->canvas.height *
               (projection_northing(frame->projection, y + STEP) -
                projection_northing(frame->projection, y)) /
               STEP /
               (projection_northing(frame->projection, box.north) -
                projection_northing(frame->projection, box.south));
    }
    return MAX(size.area, 0) * frame_share(frame, size.extent) * rows * frame->canvas.width /
           (box.east - box.west);
}

bool guess_frame_of_polygons(const LayerGuess *land, const InitOptions *options, FrameGuess *frame,
                             Diagnostics *diags) {
    Bounds box = land->facts.bounds;
    // Real files overshoot the antimeridian by a little.
    *frame = (FrameGuess){.has_bounds = true,
                          .is_resized = true,
                          .in_degrees = antimeridian_applies((Bounds){0}, box) &&
                                        box.east - box.west <= FULL_TURN + 2};
    if (options->cut.is_given) {
        frame->in_degrees &= bounds_are_on_globe(options->cut.bounds);
        take_cut(frame, options->cut.bounds);
    } else {
        frame_polygons(frame, land);
    }
    if (!choose_projection(frame, options, diags)) {
        return false;
    }
    uint32_t features = frame_features(frame, &land->facts);
    if (!features) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){.file = land->paths.items[0]},
                   "no polygon of this file lies within --bounds");
        diag_hint(diags, "write west,south,east,north, within %g,%g,%g,%g", box.west, box.south,
                  box.east, box.north);
        return false;
    }
    double aspect = frame_aspect(frame);
    int32_t side = LEAST_SIDE;
    while (side < MOST_SIDE &&
           MIN(aspect, 1 / aspect) * side * side < (double)PIXELS_PER_FEATURE * features) {
        side *= 2;
    }
    return choose_size(frame, options, side, diags);
}

bool guess_frame_of_picture(const char *path, const PictureGuess *picture,
                            const InitOptions *options, FrameGuess *frame, Diagnostics *diags) {
    const PictureFacts *facts = &picture->facts;
    *frame = (FrameGuess){WHOLE_WORLD,
                          {facts->width, facts->height, picture->wrap},
                          .in_degrees = is_world_shaped(facts->width, facts->height)};
    if (!options->cut.is_given && !options->width && options->projection == PROJECTION_COUNT) {
        return true;
    }
    if (!frame->in_degrees) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){.file = path},
                   "this picture is %d x %d, and only one of the world, twice as wide as high, can "
                   "be cut, projected or resized",
                   facts->width, facts->height);
        diag_hint(diags, "start without those options, and give the layer its own \"bounds\" in "
                         "the map file");
        return false;
    }
    if (options->cut.is_given && !bounds_are_on_globe(options->cut.bounds)) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){0}, "these --bounds are not on the globe");
        diag_hint(diags, "write west,south,east,north in degrees, such as -25,34,60,72");
        return false;
    }
    frame->has_bounds = frame->is_resized = true;
    if (options->cut.is_given) {
        take_cut(frame, options->cut.bounds);
    }
    if (!choose_projection(frame, options, diags)) {
        return false;
    }
    // Enlarging would only show the picture's pixels as steps.
    double width = facts->width * (frame->bounds.east - frame->bounds.west) / FULL_TURN;
    double side = width * MAX(1 / frame_aspect(frame), 1);
    return choose_size(frame, options, (int32_t)MIN(MAX(side, 16), 2 * MOST_SIDE) / 2 * 2, diags);
}
