#include "model/levels.h"

const char *const KIND_NAMES[KIND_COUNT] = {"land", "impassable", "sea", "lake"};

const char *const LEVEL_NAMES[LEVEL_COUNT] = {
    "location", "province", "area", "region", "subcontinent", "continent",
};

Kind kind_from_name(Slice name) {
    return (Kind)slice_index(name, KIND_NAMES, KIND_COUNT);
}

Level level_from_name(Slice name) {
    return (Level)slice_index(name, LEVEL_NAMES, LEVEL_COUNT);
}

bool key_is_valid(Slice key) {
    for (size_t i = 0; i < key.size; i++) {
        char byte = key.bytes[i];
        if (!(byte >= 'a' && byte <= 'z') && !(byte >= '0' && byte <= '9') && byte != '_') {
            return false;
        }
    }
    return key.size > 0;
}
