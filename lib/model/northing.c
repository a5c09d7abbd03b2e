// libm rounds differently from machine to machine, so each function is summed here from the four
// basic operations, which do not.
#include "model/northing.h"

#include "base/geometry.h"

const char *const PROJECTION_NAMES[PROJECTION_COUNT] = {"equirectangular", "mercator", "miller"};

static const double RADIANS_PER_DEGREE = 0.017453292519943295;
static const double LOG_OF_TWO = 0.6931471805599453;

// Mercator puts the poles infinitely far away. This is off any map, whose bounds stop at 89.
static const double LAST_LATITUDE = 89.9;

// Taylor's series, for angles up to a right one.
static double sine(double angle) {
    double sum = 1;
    for (int n = 22; n >= 2; n -= 2) {
        sum = 1 - sum * (angle * angle / (n * (n + 1)));
    }
    return angle * sum;
}

// By the series of 2 artanh((x - 1) / (x + 1)), for x of 1 or more.
static double logarithm(double x) {
    int halvings = 0;
    while (x > 1.4) {
        x /= 2;
        halvings++;
    }
    double ratio = (x - 1) / (x + 1);
    double sum = 0;
    for (int n = 21; n >= 1; n -= 2) {
        sum = 1.0 / n + sum * (ratio * ratio);
    }
    return halvings * LOG_OF_TWO + 2 * ratio * sum;
}

static double mercator(double latitude) {
    double height = sine(MIN(MAX(latitude, -latitude), LAST_LATITUDE) * RADIANS_PER_DEGREE);
    return (latitude < 0 ? -0.5 : 0.5) * logarithm((1 + height) / (1 - height));
}

double projection_northing(Projection projection, double y) {
    switch (projection) {
    case PROJECTION_MERCATOR:
        return mercator(y);
    case PROJECTION_MILLER:
        return 1.25 * mercator(0.8 * y);
    default:
        return y;
    }
}

// Taylor's series of a small part of x, squared back. For x from 0 to 16.
static double exponential(double x) {
    double sum = 1;
    for (int n = 14; n >= 1; n--) {
        sum = 1 + sum * (x / 64 / n);
    }
    for (int i = 0; i < 6; i++) {
        sum *= sum;
    }
    return sum;
}

// In degrees, by Gregory's series. For x from 0 to 1.
static double arctangent(double x) {
    bool is_steep = x > 0.4142;
    x = is_steep ? (x - 1) / (x + 1) : x;
    double sum = 0;
    for (int n = 39; n >= 1; n -= 2) {
        sum = 1.0 / n - sum * (x * x);
    }
    return (is_steep ? 45 : 0) + x * sum / RADIANS_PER_DEGREE;
}

static double mercator_latitude(double northing) {
    double growth = exponential(MIN(MAX(northing, -northing), 16));
    return (northing < 0 ? -2 : 2) * arctangent((growth - 1) / (growth + 1));
}

double projection_latitude(Projection projection, double northing) {
    switch (projection) {
    case PROJECTION_MERCATOR:
        return mercator_latitude(northing);
    case PROJECTION_MILLER:
        return 1.25 * mercator_latitude(0.8 * northing);
    default:
        return northing;
    }
}
