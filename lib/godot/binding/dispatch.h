// The two ways in which Godot calls a method. `bound` is its BoundMethod.
#ifndef GODOT_BINDING_DISPATCH_H
#define GODOT_BINDING_DISPATCH_H

#include "call.h"

// Godot hands one of these back with each call.
typedef struct BoundMethod {
    const GodotEngine *engine;
    const PackMethod *method;
} BoundMethod;

// From a script that knows all the types.
void dispatch_typed(void *bound, GDExtensionClassInstancePtr object,
                    const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result);

// From any other, or with arguments left out.
void dispatch_variants(void *bound, GDExtensionClassInstancePtr object,
                       const GDExtensionConstVariantPtr *variants, GDExtensionInt count,
                       GDExtensionVariantPtr result, GDExtensionCallError *error);

// What an optional argument is when it is left out. The caller owns it.
GodotValue dispatch_preset(const GodotEngine *engine, const MethodArgument *argument);

#endif
