// The shores and the lines of all a map's borders, traced on threads.
#pragma once

#include "geography/bands.h"
#include "geography/shores.h"
#include "model/geography.h"

typedef struct BorderBatch BorderBatch;

typedef struct {
    const Bands *bands;
    Shores shores; // with none listed
    bool wants_lines;
    const BorderBatch **batches; // that of each band, then those of the borders that leave theirs
    uint32_t count;
} TracedBatches;

TracedBatches borders_trace(Arena *arena, const Bands *bands, int32_t strait_reach,
                            bool wants_lines);

// Their pixels stay in the batches.
Shores borders_gather_shores(Arena *arena, const TracedBatches *traced);

BorderLines borders_gather_lines(Arena *arena, const TracedBatches *traced);

// For those who need nothing else.
Shores borders_find_shores(Arena *arena, const Bands *bands, int32_t strait_reach);
