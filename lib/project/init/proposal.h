// A whole map, put together from the files that were found.
#pragma once

#include "project/init/found_files.h"

typedef struct {
    FoundFiles files;                   // those that it does not use have no role
    const FoundFile *chosen[ROLE_NONE]; // for each role, or NULL
    LayerGuess layers[ROLE_CHANNELS];   // for the roles of polygons
    PictureGuess picture;               // of the painted map, if there is one
    FrameGuess frame;
    double elevation_step;
    int32_t elevation_base;
    int32_t above;           // in metres, or 0 for no mountains from the elevation
    uint32_t land_locations; // 0 to leave the count to mapc
    uint32_t min_area;       // or 0
    uint32_t small_areas;    // that have ground for less than one location
} Proposal;

// False if the files make no map.
bool propose_map(Arena *arena, const InitOptions *options, Proposal *proposal, Diagnostics *diags);

// The text of its map file, which is to lie in `folder`. False if that cannot hold a path.
bool proposal_map_file(Arena *arena, const Proposal *proposal, const char *folder, Slice *text,
                       Diagnostics *diags);

#define LEGEND_NAME "legend.csv"

Slice proposal_legend(Arena *arena, const Proposal *proposal);
