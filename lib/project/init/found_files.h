// The files that `mapc init` was given, and what each is likely to be for.
#pragma once

#include "project/init/guess.h"

// Those that paint come first, in the order of their layers.
typedef enum {
    ROLE_PAINTED,
    ROLE_SEAS,
    ROLE_LAND,
    ROLE_LAKES,
    ROLE_WASTES,
    ROLE_CHANNELS,
    ROLE_MASK,
    ROLE_BORDERS,
    ROLE_LEGEND,
    ROLE_RIVERS,
    ROLE_TOWNS,
    ROLE_ELEVATION,
    ROLE_DENSITY,
    ROLE_NONE,
} FileRole;

extern const char *const ROLE_NAMES[ROLE_NONE + 1];

typedef enum { FORMAT_PICTURE, FORMAT_GEOJSON, FORMAT_TABLE } FileFormat;

typedef struct {
    const char *path;
    FileFormat format;
    FileRole role;
    const char *reason; // for its role, or for having none
    bool is_sure;       // its name says what it is
    const char *seems;  // of a lone file: the other role that its name gives it, or NULL
    GeoJsonFacts facts;
    GreyFacts greys;  // of a whole picture
    bool shows_world; // a picture that needs bounds of its own
    bool in_pixels;   // a table's places are
    const char *name; // the property or column that names towns
    const char *rank; // the one that ranks towns or rivers, or NULL
    bool invert;      // the rank, the density, or the lines of a picture
} FoundFile;

typedef VEC(FoundFile) FoundFiles;

// A lone file is the map itself, whatever its name. Several files may have one role. False if one
// that was named cannot be read; in a folder, such a file only gets no role.
bool found_files_list(Arena *arena, Strings sources, FoundFiles *files, Diagnostics *diags);

static inline void found_file_set(FoundFile *file, FileRole role, const char *reason) {
    file->role = role;
    file->reason = reason;
}
