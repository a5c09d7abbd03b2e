#include "register.h"

#include <stdlib.h>

#include "methods.h"

typedef struct PackConstant {
    const char *group, *name;
    int64_t value;
} PackConstant;

// clang-format off
#define CONSTANT(group, name) {group, #name, MAPC_##name}
// clang-format on

static const PackConstant CONSTANTS[] = {
    CONSTANT("Level", LOCATION),
    CONSTANT("Level", PROVINCE),
    CONSTANT("Level", AREA),
    CONSTANT("Level", REGION),
    CONSTANT("Level", SUBCONTINENT),
    CONSTANT("Level", CONTINENT),
    CONSTANT("", LEVEL_COUNT),
    CONSTANT("Kind", LAND),
    CONSTANT("Kind", IMPASSABLE),
    CONSTANT("Kind", SEA),
    CONSTANT("Kind", LAKE),
    CONSTANT("Link", LINK_UNKNOWN),
    CONSTANT("Link", LINK_LAND),
    CONSTANT("Link", LINK_RIVER),
    CONSTANT("Link", LINK_COAST),
    CONSTANT("Link", LINK_SEA),
    CONSTANT("Link", LINK_IMPASSABLE),
    CONSTANT("Link", LINK_STRAIT),
    CONSTANT("Link", LINK_BRIDGE),
    CONSTANT("Link", LINK_CANAL),
    CONSTANT("Link", LINK_CLOSED),
    {"", "LINK_COUNT", MAPC_LINK_CLOSED + 1},
    CONSTANT("", BY_LAND),
    CONSTANT("", BY_SEA),
    CONSTANT("", BY_STRAIT),
    {"", "BY_IMPASSABLE", 1 << MAPC_IMPASSABLE},
    CONSTANT("DataType", DATA_INTEGER),
    CONSTANT("DataType", DATA_DECIMAL),
    CONSTANT("DataType", DATA_TEXT),
    CONSTANT("DataType", DATA_BOOLEAN),
    CONSTANT("KeyStatus", KEY_UNKNOWN),
    CONSTANT("KeyStatus", KEY_LIVE),
    CONSTANT("KeyStatus", KEY_RETIRED),
    CONSTANT("KeyStatus", KEY_DORMANT),
    CONSTANT("Lineage", REVISION_SAME),
    CONSTANT("Lineage", REVISION_OLDER),
    CONSTANT("Lineage", REVISION_UNKNOWN),
};

static const PackMethod *const TABLES[] = {OPEN_METHODS, PLACE_METHODS, GEOGRAPHY_METHODS,
                                           PATH_METHODS, DATA_METHODS,  SAVE_METHODS,
                                           DRAW_METHODS, NULL};

enum { PROPERTY_USAGE_DEFAULT = 6 };

static GDExtensionObjectPtr create_object(void *userdata) {
    PackClass *pack_class = userdata;
    PackObject *held = calloc(1, sizeof *held);
    if (!held) {
        return NULL;
    }
    GDExtensionObjectPtr object = pack_class->engine.classdb_construct_object(&pack_class->parent);
    pack_class->engine.object_set_instance(object, &pack_class->name, held);
    return object;
}

static void free_object(void *userdata, GDExtensionClassInstancePtr held) {
    pack_object_close(&((PackClass *)userdata)->engine, held);
    free(held);
}

static void register_method(const PackClass *pack_class, BoundMethod *bound) {
    const GodotEngine *engine = &pack_class->engine;
    const PackMethod *method = bound->method;
    int count = method_argument_count(method);
    GodotText name = engine_name(engine, method->name);
    GodotText no_name = engine_name(engine, "");
    GodotValue no_hint = engine_default(engine, GODOT_TYPE(STRING));
    GDExtensionPropertyInfo result = {.type = method->result,
                                      .name = &no_name,
                                      .class_name = &no_name,
                                      .hint_string = &no_hint,
                                      .usage = PROPERTY_USAGE_DEFAULT};
    GodotText names[MOST_ARGUMENTS];
    GDExtensionPropertyInfo arguments[MOST_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_ARGUMENTS] = {0};
    GodotValue presets[MOST_ARGUMENTS];
    GDExtensionVariantPtr preset_pointers[MOST_ARGUMENTS];
    uint32_t preset_count = 0;
    for (int nth = 0; nth < count; nth++) {
        const MethodArgument *argument = &method->arguments[nth];
        names[nth] = engine_name(engine, argument->name);
        arguments[nth] = result;
        arguments[nth].type = argument->type;
        arguments[nth].name = &names[nth];
        if (argument->is_optional) {
            GodotValue preset = dispatch_preset(engine, argument);
            engine->get_variant_from_type_constructor(argument->type)(&presets[nth], &preset);
            engine_destroy(engine, argument->type, &preset);
            preset_pointers[preset_count++] = &presets[nth];
        }
    }
    GDExtensionClassMethodInfo info = {.name = &name,
                                       .method_userdata = bound,
                                       .call_func = dispatch_variants,
                                       .ptrcall_func = dispatch_typed,
                                       .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                       .has_return_value = true,
                                       .return_value_info = &result,
                                       .argument_count = (uint32_t)count,
                                       .arguments_info = arguments,
                                       .arguments_metadata = metadata,
                                       .default_argument_count = preset_count,
                                       .default_arguments = preset_pointers};
    engine->classdb_register_extension_class_method(engine->library, &pack_class->name, &info);
    while (preset_count) {
        engine->variant_destroy(preset_pointers[--preset_count]);
    }
    for (int nth = 0; nth < count; nth++) {
        engine_destroy_name(engine, &names[nth]);
    }
    engine_destroy(engine, GODOT_TYPE(STRING), &no_hint);
    engine_destroy_name(engine, &no_name);
    engine_destroy_name(engine, &name);
}

static void register_constant(const PackClass *pack_class, PackConstant constant) {
    const GodotEngine *engine = &pack_class->engine;
    GodotText group = engine_name(engine, constant.group);
    GodotText name = engine_name(engine, constant.name);
    engine->classdb_register_extension_class_integer_constant(engine->library, &pack_class->name,
                                                              &group, &name, constant.value, false);
    engine_destroy_name(engine, &name);
    engine_destroy_name(engine, &group);
}

void pack_class_register(PackClass *pack_class) {
    GodotEngine *engine = &pack_class->engine;
    size_t count = 1;
    for (const PackMethod *const *table = TABLES; *table; table++) {
        for (const PackMethod *method = *table; method->name; method++) {
            count++;
        }
    }
    BoundMethod *bound = pack_class->methods = calloc(count, sizeof *bound);
    if (!bound) {
        return;
    }
    engine_find_array_methods(engine);
    pack_class->name = engine_name(engine, "MapcPack");
    pack_class->parent = engine_name(engine, "RefCounted");
    GDExtensionClassCreationInfo2 info = {.is_exposed = true,
                                          .create_instance_func = create_object,
                                          .free_instance_func = free_object,
                                          .class_userdata = pack_class};
    engine->classdb_register_extension_class2(engine->library, &pack_class->name,
                                              &pack_class->parent, &info);
    for (const PackMethod *const *table = TABLES; *table; table++) {
        for (const PackMethod *method = *table; method->name; method++, bound++) {
            *bound = (BoundMethod){engine, method};
            register_method(pack_class, bound);
        }
    }
    for (size_t i = 0; i < sizeof CONSTANTS / sizeof *CONSTANTS; i++) {
        register_constant(pack_class, CONSTANTS[i]);
    }
}

void pack_class_unregister(PackClass *pack_class) {
    const GodotEngine *engine = &pack_class->engine;
    if (pack_class->methods) {
        engine->classdb_unregister_extension_class(engine->library, &pack_class->name);
        engine_destroy_name(engine, &pack_class->name);
        engine_destroy_name(engine, &pack_class->parent);
        free(pack_class->methods);
        pack_class->methods = NULL;
    }
}
