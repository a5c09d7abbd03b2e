// The steps of small_areas_join().
#pragma once

#include "compile/small_areas/small_areas.h"
#include "model/atlas.h"

typedef struct {
    const Division *division;
    int64_t pixels;       // of its ground
    int64_t mass;         // of its land
    int64_t usual_mass;   // of a location there
    int64_t least;        // the mass of "min_area" locations
    Point first;          // of its pixels
    uint32_t town;        // the standing of its best town, or NONE
    uint32_t former_host; // the area that the ledger has it in, or NONE
    bool is_named_land;   // on the map, and with no painted location. No other area takes part
    bool has_target;
    bool was_live;     // under its own key
    bool keeps_key;    // the designer has had a say in it
    bool takes_others; // that would not undo what the designer said
    bool is_held;      // an edit of its ground or its members relies on the area that it is in
} MeasuredArea;

typedef struct {
    MeasuredArea *items; // by division
    uint32_t count;
    RunMap map;         // a full map of indexes of divisions, with `count` for water
    Adjacency touching; // of land: its sides, and 1 where only impassable ground touches
    int64_t scale;      // the mass of a thousand locations, outside all targets
    int64_t usual_size; // of one of those, in pixels
    bool is_afresh;     // "min_area" has changed, so there is no dead band
} MeasuredAreas;

// These record `scale` and `usual_size`, with the count of land locations that they were found for.
#define AREA_SCALE_QUOTA "min_area_scale"
#define AREA_SIZE_QUOTA "min_area_size"

// Fills in all but each `former_host`.
MeasuredAreas areas_measure(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                            const Divisions *divisions);

// For each area, the one whose key it goes by: itself, unless it joins another.
uint32_t *area_hosts_choose(Arena *arena, const MeasuredAreas *areas);
