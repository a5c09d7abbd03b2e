// The files of an output folder.
#pragma once

typedef enum {
    OUTPUT_LOCATIONS,
    OUTPUT_HIERARCHY,
    OUTPUT_PREVIEW,
    OUTPUT_PACK,
    OUTPUT_COUNT
} Output;

// It is no output: it may be missing, and only the next build reads it.
#define CACHE_NAME ".mapc-cache"

static const char *const OUTPUT_NAMES[OUTPUT_COUNT] = {"locations.png", "hierarchy.json",
                                                       "preview.png", "map.pack"};
