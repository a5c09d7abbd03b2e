// Makes the class MapcPack known to Godot.
#ifndef GODOT_BINDING_REGISTER_H
#define GODOT_BINDING_REGISTER_H

#include "dispatch.h"

typedef struct PackClass {
    GodotEngine engine;
    GodotText name, parent;
    BoundMethod *methods; // NULL unless it is registered
} PackClass;

void pack_class_register(PackClass *pack_class);
void pack_class_unregister(PackClass *pack_class);

#endif
