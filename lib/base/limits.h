// How large an input may be. docs/limits.md lists these with the limits of single formats.
#pragma once

enum {
    MAX_FILE_BYTES = 1 << 30,   // of a file that is read whole
    MAX_LINE_BYTES = 1 << 20,   // in a table or a ledger
    MAX_NAME_BYTES = 1000,      // of a name or a key
    MAX_RECORDS = 2000000,      // lines of a table, features of GeoJSON, locations of a map
    MAX_LAYERS = 200,           // whose pictures are all open at once
    MAX_PIXELS = 1 << 29,       // of a map or a picture
    MAX_RUNS = 1 << 26,         // of one color along a row, in a painted picture
    MAX_PATCHES = 4000000,      // of side-joined pixels that are painted alike
    MAX_COAST_WATERS = 8000000, // bits of water in pixels that also have ground
};
