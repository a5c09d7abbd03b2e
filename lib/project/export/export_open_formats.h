// The exports that are for no one game.
#pragma once

#include "project/export/export.h"

// A file of polygons for each level.
void export_geojson(Export *job);

// index.png and index.json. The picture is 16-bit grey unless it is to be `rgb`.
void export_index(Export *job, bool rgb);
