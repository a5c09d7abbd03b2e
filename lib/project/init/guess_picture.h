// Guesses what the colors of a painted map stand for.
#pragma once

#include "source/inspect.h"

typedef struct {
    Kind kind;
    const char *reason; // a few words, with no comma
    bool is_blend;      // the soft edge between others
} ColorGuess;

typedef struct {
    PictureFacts facts;
    ColorGuess *colors; // in the order of the facts
    uint32_t blends, blend_pixels;
    uint32_t min_pixels; // that keeps blends from becoming places; 0 if the default does
    bool wrap;
} PictureGuess;

// False if it cannot be read, or is no map of flat colors.
bool guess_picture(Arena *arena, const char *path, PictureGuess *guess, Diagnostics *diags);
