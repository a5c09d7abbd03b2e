// What the map file allows of one warning, for those who ask about many places.
#pragma once

#include "base/table.h"
#include "model/map_file.h"

typedef struct {
    bool any, all;
    Table keys;
} Allowances;

static inline Allowances allowances_of(Arena *arena, const MapFile *map, DiagId warning) {
    Allowances allowances = {.keys = {.arena = arena}};
    FOR_EACH (allowed, map->allowed) {
        if (allowed->warning == warning) {
            allowances.any = true;
            allowances.all |= !allowed->key;
            table_claim(&allowances.keys, slice_of(allowed->key ? allowed->key : ""));
        }
    }
    return allowances;
}

static inline bool allowances_cover(const Allowances *allowances, const char *key) {
    return allowances->all ||
           (allowances->any && table_get(&allowances->keys, slice_of(key)) != NONE);
}
