// How each projection spaces the latitudes. The results are the same on every machine.
#pragma once

typedef enum {
    PROJECTION_EQUIRECTANGULAR,
    PROJECTION_MERCATOR,
    PROJECTION_MILLER,
    PROJECTION_COUNT,
} Projection;

extern const char *const PROJECTION_NAMES[PROJECTION_COUNT];

// How far north `y` is drawn, in a unit of the projection's own.
double projection_northing(Projection projection, double y);

// The other way round.
double projection_latitude(Projection projection, double northing);
