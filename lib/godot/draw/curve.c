#include "curve.h"

// How far a curve may pass from a corner, and how far from it it may start, in pixels.
static const double MOST_CUT = 0.4;
static const double MOST_REACH = 12;
// How far the pieces of a curve may stray from it, and the shortest piece far out, in texels.
static const double MOST_ERROR = 0.05;
static const double SHORTEST_PIECE = 1.5;

static void add(LineCurve *curve, TexelSquare square, double x, double y) {
    vertices_add(&curve->points, (MapcVertex){(float)((x - square.x) / square.step),
                                              (float)((y - square.y) / square.step)});
}

static double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

// How much of the parabola on the legs a and b can be had, if the middle of each pixel is to stay
// on its side. The point s * a + t * b is cut off where the roots of s and t add up to less than 1.
static double share_that_fits(MapcVertex corner, double ax, double ay, double bx, double by) {
    double area = ax * by - ay * bx;
    double share = 1;
    int west = (int)ceil(corner.x + fmin(0, fmin(ax, bx)) - 0.5);
    int east = (int)floor(corner.x + fmax(0, fmax(ax, bx)) - 0.5);
    int north = (int)ceil(corner.y + fmin(0, fmin(ay, by)) - 0.5);
    int south = (int)floor(corner.y + fmax(0, fmax(ay, by)) - 0.5);
    for (int row = north; area != 0 && row <= south; row++) {
        for (int column = west; column <= east; column++) {
            double x = column + 0.5 - corner.x;
            double y = row + 0.5 - corner.y;
            double s = (x * by - y * bx) / area;
            double t = (ax * y - ay * x) / area;
            if (s >= 0 && t >= 0 && s + t < 2) {
                share = fmin(share, 0.85 * (s + t + 2 * sqrt(s * t)));
            }
        }
    }
    return share;
}

// A parabola from one leg to the other. It takes at most half of each, so the next one has room.
static void add_rounded(LineCurve *curve, TexelSquare square, MapcVertex before, MapcVertex corner,
                        MapcVertex after) {
    double ax = before.x - corner.x;
    double ay = before.y - corner.y;
    double bx = after.x - corner.x;
    double by = after.y - corner.y;
    double a = length_of(ax, ay);
    double b = length_of(bx, by);
    double half = square.size * square.step / 2;
    double near = half + (a > b ? a : b) / 2;
    if (a == 0 || b == 0 || fabs(corner.x - square.x - half) > near ||
        fabs(corner.y - square.y - half) > near) {
        add(curve, square, corner.x, corner.y);
        return;
    }
    double reach = 4 * MOST_CUT / (length_of(ax / a + bx / b, ay / a + by / b) + 1e-9);
    reach = fmin(reach, MOST_REACH);
    double from = reach < a / 2 ? reach / a : 0.5;
    double to = reach < b / 2 ? reach / b : 0.5;
    if (curve->is_border) {
        double share = share_that_fits(corner, ax * from, ay * from, bx * to, by * to);
        from *= share;
        to *= share;
    }
    double cut = length_of(ax * from + bx * to, ay * from + by * to) / 4;
    int pieces = 1 + (int)sqrt(cut / square.step / MOST_ERROR);
    for (int i = 0; i <= pieces; i++) {
        double t = (double)i / pieces;
        double u = (1 - t) * (1 - t) * from;
        double v = t * t * to;
        add(curve, square, corner.x + ax * u + bx * v, corner.y + ay * u + by * v);
    }
}

static void trace_rounded(LineCurve *curve, TexelSquare square) {
    const MapcVertex *corners = curve->corners.items;
    size_t last = curve->corners.count - 1;
    bool is_ring = last > 2 && corners[0].x == corners[last].x && corners[0].y == corners[last].y;
    if (is_ring) {
        add_rounded(curve, square, corners[last - 1], corners[0], corners[1]);
    } else {
        add(curve, square, corners[0].x, corners[0].y);
    }
    for (size_t i = 1; i < last; i++) {
        add_rounded(curve, square, corners[i - 1], corners[i], corners[i + 1]);
    }
    if (is_ring && curve->points.count) {
        vertices_add(&curve->points, curve->points.items[0]);
    } else {
        add(curve, square, corners[last].x, corners[last].y);
    }
}

static void trace_thinned(LineCurve *curve, TexelSquare square) {
    MapcVertex kept = {0, 0};
    for (size_t i = 0; i < curve->corners.count; i++) {
        MapcVertex corner = curve->corners.items[i];
        if (i == 0 || i + 1 == curve->corners.count ||
            length_of(corner.x - kept.x, corner.y - kept.y) >= SHORTEST_PIECE * square.step) {
            add(curve, square, corner.x, corner.y);
            kept = corner;
        }
    }
}

void curve_trace(LineCurve *curve, const LineBands *index, uint32_t line, TexelSquare square) {
    line_bands_points(index, line, &curve->corners);
    curve->points.count = 0;
    curve->is_border = !index->of_rivers;
    if (curve->corners.count >= 2) {
        (square.step < 1 ? trace_rounded : trace_thinned)(curve, square);
    }
}

bool curve_free(LineCurve *curve) {
    bool had_corners = vertices_free(&curve->corners);
    return vertices_free(&curve->points) && had_corners;
}

LineBounds curve_search_bounds(TexelSquare square) {
    double side = square.size * square.step;
    return (LineBounds){(float)(square.x - 1), (float)(square.y - 1), (float)(square.x + side + 1),
                        (float)(square.y + side + 1)};
}
