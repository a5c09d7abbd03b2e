// All that the page knows of a build but its pixels, as the JSON that web/script/build.js
// describes.
#pragma once

#include "output/packing/unpack.h"

Slice tables_json(Arena *arena, const StoredMap *map);
