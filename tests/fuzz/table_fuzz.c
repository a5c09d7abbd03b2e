// After its first byte the input is a legend, definitions, a terrain legend or a gazetteer.
#include "build_harness.h"

#define PAINTED "{\"layers\": [{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}], "

static const char *const MAPS[] = {
    "{\"layers\": [{\"image\": \"areas.png\", \"legend\": \"input\", \"snap\": true}]}",
    "{\"layers\": [{\"locations\": \"areas.png\", \"definitions\": \"input\"}]}",
    PAINTED "\"terrain\": {\"image\": \"areas.png\", \"legend\": \"input\", \"snap\": true}}",
    PAINTED "\"bounds\": [0, 0, 48, 24], \"names\": {\"csv\": \"input\"}}",
};

void fuzz_one(Arena *arena, Slice input) {
    fuzz_source(arena, input, MAPS, COUNT_OF(MAPS));
}
