// The gate that keeps a build from retiring a key that a game uses.
#pragma once

#include "ledger/changes.h"
#include "source/settings/map_file.h"

// Reads the files and folders in `paths` as mapc check does, with the patterns of `game` unless
// that is NULL. A used key or id that retires in `changes` fails the gate, and one that falls
// dormant is a warning.
void gate_protect(const Changes *changes, const MapFile *map, Strings paths, const char *game,
                  int threads, Diagnostics *diags);
