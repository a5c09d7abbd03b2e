#include "dispatch.h"

#include <string.h>

static size_t size_of(GDExtensionVariantType type) {
    switch (type) {
    case GODOT_TYPE(BOOL):
        return sizeof(GDExtensionBool);
    case GODOT_TYPE(INT):
    case GODOT_TYPE(FLOAT):
    case GODOT_TYPE(VECTOR2):
    case GODOT_TYPE(VECTOR2I):
        return 8;
    case GODOT_TYPE(RECT2):
    case GODOT_TYPE(COLOR):
        return 16;
    case GODOT_TYPE(STRING):
        return sizeof(GodotText);
    default: // a packed array
        return 2 * sizeof(void *);
    }
}

void dispatch_typed(void *bound, GDExtensionClassInstancePtr object,
                    const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result) {
    const BoundMethod *to = bound;
    GodotValue value = call_method(to->engine, to->method, object, arguments);
    engine_destroy(to->engine, to->method->result, result);
    memcpy(result, &value, size_of(to->method->result));
}

GodotValue dispatch_preset(const GodotEngine *engine, const MethodArgument *argument) {
    return argument->type == GODOT_TYPE(INT) ? (GodotValue){{(uint64_t)argument->preset}}
                                             : engine_default(engine, argument->type);
}

static GDExtensionCallError check(const BoundMethod *to, const GDExtensionConstVariantPtr *variants,
                                  GDExtensionInt count) {
    const MethodArgument *arguments = to->method->arguments;
    int most = method_argument_count(to->method);
    int least = 0;
    while (least < most && !arguments[least].is_optional) {
        least++;
    }
    if (count < least) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, least, least};
    }
    if (count > most) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, most, most};
    }
    for (int nth = 0; nth < count; nth++) {
        if (!to->engine->variant_can_convert_strict(to->engine->variant_get_type(variants[nth]),
                                                    arguments[nth].type)) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, nth,
                                          (int32_t)arguments[nth].type};
        }
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

// As a float becomes an int, or an Array a packed one. Godot's own reading takes only the very
// type.
static GodotValue convert(const GodotEngine *engine, GDExtensionConstVariantPtr variant,
                          GDExtensionVariantType type) {
    GodotValue converted = {{0}};
    GodotValue value = engine_default(engine, type);
    GDExtensionCallError error = {GDEXTENSION_CALL_OK, 0, 0};
    engine->variant_construct(type, &converted, &variant, 1, &error);
    if (engine->variant_get_type(&converted) == type) {
        engine_destroy(engine, type, &value);
        engine->get_variant_to_type_constructor(type)(&value, &converted);
    }
    engine->variant_destroy(&converted);
    return value;
}

void dispatch_variants(void *bound, GDExtensionClassInstancePtr object,
                       const GDExtensionConstVariantPtr *variants, GDExtensionInt count,
                       GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const BoundMethod *to = bound;
    const GodotEngine *engine = to->engine;
    *error = check(to, variants, count);
    if (error->error != GDEXTENSION_CALL_OK) {
        return;
    }
    const MethodArgument *declared = to->method->arguments;
    int all = method_argument_count(to->method);
    GodotValue values[MOST_ARGUMENTS];
    GDExtensionConstTypePtr arguments[MOST_ARGUMENTS];
    for (int nth = 0; nth < all; nth++) {
        values[nth] = nth < count ? convert(engine, variants[nth], declared[nth].type)
                                  : dispatch_preset(engine, &declared[nth]);
        arguments[nth] = &values[nth];
    }
    GodotValue value = call_method(engine, to->method, object, arguments);
    engine->get_variant_from_type_constructor(to->method->result)(result, &value);
    engine_destroy(engine, to->method->result, &value);
    for (int nth = 0; nth < all; nth++) {
        engine_destroy(engine, declared[nth].type, &values[nth]);
    }
}
