#include "model/atlas.h"

#include <stdlib.h>

static int compare_key(const void *key, const void *place) {
    return strcmp(key, ((const AtlasPlace *)place)->key);
}

uint32_t atlas_find(const Atlas *atlas, Level level, const char *key) {
    const AtlasPlace *places = atlas->places[level];
    const AtlasPlace *found =
        places ? bsearch(key, places, atlas->counts[level], sizeof *places, compare_key) : NULL;
    return found ? (uint32_t)(found - places) : NONE;
}
