// The command line.
#pragma once

#include "scenes/scenes.h"

typedef struct {
    Settings settings;
    uint32_t fps;     // or 0
    uint32_t threads; // or 0
    uint32_t stall;   // frames from one stall to the next, or 0
    bool help, version;
} Options;

extern const char USAGE[];

// Takes main()'s arguments, once.
bool options_parse(Options *options, int count, char **words, MapcFault *fault);
