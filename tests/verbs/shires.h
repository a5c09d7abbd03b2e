// A small map of painted locations with plain keys, and `mapc edit` on any map.
//
//      x = 0      20      40      60     80
//   y =  0 | north_sea     | far_sea       |
//       10 | ash   | birch | cedar | date  |   The provinces are the pairs: north_west, north_east,
//       20 | elm   | fir   | gum   | holly |   south_west and south_east. The areas are west and
//       30 | mere  | south_sea, round isle |   east, which also has the isle. The mere is a lake.
#pragma once

#include "project/build/build.h"
#include "support/program.h"

enum { SHIRES_WIDTH = 80, SHIRES_HEIGHT = 40 };

// Writes it in the scratch folder, and builds it.
void shires_start(void);

// Repaints a box of its source picture as that location or, with NULL, in a new color. It does not
// build.
void shires_repaint(const char *key, Box box);

// Replaces some text in a file of the scratch folder.
void replace_in(const char *name, const char *old, const char *text);

// "" if there is no such file.
const char *text_of(const char *name);

// Runs `mapc edit` with the words of a line, and expects that status.
Outcome edit_ending(int status, const char *line);

// Expects success, and returns the report.
const char *edit(const char *line);

// Expects that status and those words in the error, and that no file changes.
void expect_refusal(int status, const char *line, const char *words);

// The map as a later build has it, which must find nothing to record.
const BuildResult *settled(void);

const AtlasPlace *place_at(const BuildResult *map, Level level, int32_t x, int32_t y);

// Fails if there is none.
const AtlasPlace *place_called(const BuildResult *map, Level level, const char *key);

const char *parent_key(const BuildResult *map, Level level, const char *key);

// The heir of a key that must be retired.
const char *heir_key(const BuildResult *map, Level level, const char *key);

// A copy of build/locations.png.
typedef struct {
    uint32_t *pixels;
    int32_t width, height;
} Copy;

Copy copy_open(void);
void copy_fill(Copy copy, Box box, uint32_t color);

// As copy.png.
void copy_save(Copy copy);
