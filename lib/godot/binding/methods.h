// The methods of MapcPack, with a file for each table. docs/godot.md describes them.
#ifndef GODOT_BINDING_METHODS_H
#define GODOT_BINDING_METHODS_H

#include "call.h"

extern const PackMethod OPEN_METHODS[], PLACE_METHODS[], GEOGRAPHY_METHODS[], PATH_METHODS[],
    DATA_METHODS[], SAVE_METHODS[], DRAW_METHODS[];

#endif
