// A map as the page is told of it. It holds all that it needs, and so outlasts its build.
#pragma once

#include "output/packing/unpack.h"

typedef struct PageMap PageMap;

const PageMap *page_map_of(Arena *arena, const StoredMap *map, int threads);

// Another map has another. It is for one run of a server.
const char *page_map_id(const PageMap *map);

// For web/script/unpack.js: the size of the tables in four bytes, low first, the tables, and the
// numbers.
Slice page_map_whole(Arena *arena, const PageMap *map);

// The JSON by which a page that has `base` makes `map`. Empty if the two have too little in common.
Slice page_map_patch(Arena *arena, const PageMap *base, const PageMap *map);
