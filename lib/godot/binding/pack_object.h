// What an object of Godot's class MapcPack holds. It is opened once, and any thread may read it.
#ifndef GODOT_BINDING_PACK_OBJECT_H
#define GODOT_BINDING_PACK_OBJECT_H

#include <stdatomic.h>

#include "../draw/line_bands.h"
#include "engine.h"

typedef struct PackObject {
    MapcPack *pack;   // NULL until it is open
    GodotValue bytes; // the PackedByteArray that an open pack lies in
    LineBands borders, rivers;
    _Atomic(MapcPathfinder *) spare_pathfinder;
} PackObject;

void pack_object_close(const GodotEngine *engine, PackObject *object);

#endif
