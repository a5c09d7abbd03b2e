// Loads maps from the scratch folder, and shows what they hold as text.
#pragma once

#include "model/surface.h"
#include "support/support.h"

typedef struct {
    bool ok;
    MapFile map;
    Surface surface;
    Diagnostics *diags;
} Loaded;

// JSON with ' for ", so that tests stay readable.
const char *quoted(const char *json);

Loaded load_path(const char *path, int threads);

// Writes quoted(json) as map.json, and loads it.
Loaded load_map(const char *json);

// Writes a PNG from rows such as "rrg/bbg": r, g, b, w(hite) and k (black).
void write_sketch(const char *name, const char *sketch);

// Fails unless the map loaded and looks like `sketch`, with rows parted by '/'. A pixel is the
// first letter of its area, '#' if impassable, '~' if nameless water, '+' if nameless land.
void expect_sketch(const Loaded *loaded, const char *sketch);

uint32_t count_diags(const Diagnostics *diags, const char *name);

void expect_contains(const char *text, const char *part);

// Fails unless the map looks like `sketch`: '.' for 0, '-' for NONE, a digit up to 9, else '#'.
void expect_values(const RunMap *map, const char *sketch);

// Writes a PNG of 0xaarrggbb pixels.
void write_rgba(const char *name, const uint32_t *pixels, int32_t width, int32_t height);
