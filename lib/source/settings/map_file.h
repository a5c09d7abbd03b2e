// Reads the map file.
#pragma once

#include "model/map_file.h"

bool layer_is_geojson(const Layer *layer);

// By its name, for fields that take more than one type of file.
bool source_is_geojson(const char *path);

// What a map file means when it says nothing.
MapFile map_file_defaults(void);

// Every file that a build reads, but for the ledger.
Strings map_file_sources(Arena *arena, const MapFile *map);

// Those of them that "data" names.
Strings map_file_data_sources(Arena *arena, const MapFile *map);

// Whether `path` is a source, or the ledger.
bool map_file_is_input(Arena *arena, const MapFile *map, const char *ledger, const char *path);

// Reports every fault that it can find, and returns false if there was one.
bool map_file_read(Arena *arena, const char *path, MapFile *map, Diagnostics *diags);

// The same, for a file whose text is at hand.
bool map_file_parse(Arena *arena, const char *path, Slice text, MapFile *map, Diagnostics *diags);

// Reports each path that the disk has only in another letter case: as a warning where it works all
// the same, and else as an error. `ledger` is NULL, or is used in place of the map's.
bool map_file_check_case(Arena *arena, const MapFile *map, const char *ledger, Diagnostics *diags);
