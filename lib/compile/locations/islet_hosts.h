// Finds the nearest location that may take an islet, however far off that is.
#pragma once

#include "compile/locations/steps.h"

typedef struct {
    const CellMap *cells;
    bool needs_land;
    const Division *home; // the lowest division around the islet that has a location, or NULL
} HostSearch;

// `context` is a HostSearch.
bool may_host_islet(const void *context, uint32_t cell);

typedef struct {
    uint32_t cell;
    HostSearch search;
} LoneIslet;

typedef VEC(LoneIslet) LoneIslets;

// Sets `host`, by cell, for each of them.
void islet_hosts_find(Arena *arena, const CellMap *cells, const Divisions *divisions,
                      LoneIslets islets, int threads, uint32_t *host);
