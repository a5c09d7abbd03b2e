// The ways between locations that their polygons do not show, as a GeoJSON FeatureCollection.
#pragma once

#include "output/level_geojson.h"

// A feature for each strait, bridge and canal, and for each border that is closed, has a river or
// was made one of those three.
Slice links_geojson(Arena *arena, const Atlas *atlas, const Geography *geography,
                    Graticule graticule);
