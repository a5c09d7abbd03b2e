// Starts a project from a picture or a GeoJSON file.
#pragma once

#include "os/transaction.h"
#include "project/init/git_files.h"
#include "project/init/guess.h"

typedef struct {
    const char *map;
    const char *legend; // NULL for GeoJSON
    GitFile git_files[GIT_FILE_COUNT];
    PictureGuess picture;
    GeoJsonGuess geojson;
} InitResult;

// Writes a map file in `folder`, a legend for a picture, and those of git's files that it lacks.
// Nothing is ever replaced.
bool init_run(Arena *arena, const char *source, const char *folder, Rollback *rollback,
              InitResult *result, Diagnostics *diags);
