// After its first byte the input is GeoJSON: areas, rivers or a gazetteer.
#include "build_harness.h"
#include "source/inspect.h"

#define AREAS                                                                         \
    "{\"size\": [24, 12], \"layers\": [{\"geojson\": \"input\", \"kind\": \"land\", " \
    "\"area\": \"name\"}], "
#define PAINTED                                                               \
    "{\"layers\": [{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}], " \
    "\"bounds\": [0, 0, 48, 24], "

static const char *const MAPS[] = {
    AREAS "\"bounds\": [0, 0, 48, 24]}",
    AREAS "\"bounds\": [-180, -80, 180, 80], \"wrap\": true, \"projection\": \"mercator\"}",
    PAINTED "\"rivers\": {\"geojson\": \"input\", \"rank\": \"rank\"}}",
    PAINTED "\"names\": {\"geojson\": \"input\"}}",
};

void fuzz_one(Arena *arena, Slice input) {
    fuzz_source(arena, input, MAPS, COUNT_OF(MAPS));
    Diagnostics diags = {.arena = arena};
    GeoJsonFacts facts;
    fuzz_require_verdict(
        inspect_geojson(arena, (Strings){(const char *[]){"input"}, 1, 1}, &facts, &diags), &diags);
}
