#include "engine.h"

#include <stdlib.h>

// Godot knows a method by its name and a hash of its signature, and keeps old ones working.
static const GDExtensionInt SIZE_HASH = 3173160232;
static const GDExtensionInt RESIZE_HASH = 848867239;
static const GDExtensionInt FILE_EXISTS_HASH = 2323990056;
static const GDExtensionInt GET_FILE_AS_BYTES_HASH = 659035735;

typedef void (*AnyFunction)(void);

static AnyFunction find_one(GDExtensionInterfaceGetProcAddress find, const char *name, bool *all) {
    AnyFunction function = (AnyFunction)find(name);
    *all = *all && function;
    return function;
}

bool engine_find_functions(GodotEngine *engine, GDExtensionInterfaceGetProcAddress find) {
    bool all = true;
#define X(Type, name) engine->name = (GDExtensionInterface##Type)find_one(find, #name, &all);
    GODOT_FUNCTIONS(X)
#undef X
#define X(TYPE, Type, name)                                                                \
    engine->name##_items = (GDExtensionInterfacePacked##Type##ArrayOperatorIndex)find_one( \
        find, "packed_" #name "_array_operator_index", &all);                              \
    engine->name##_items_const =                                                           \
        (GDExtensionInterfacePacked##Type##ArrayOperatorIndexConst)find_one(               \
            find, "packed_" #name "_array_operator_index_const", &all);
    GODOT_ARRAYS(X)
#undef X
    return all;
}

void engine_find_array_methods(GodotEngine *engine) {
#define X(TYPE, Type, name) GODOT_TYPE(PACKED_##TYPE##_ARRAY),
    const GDExtensionVariantType types[] = {GODOT_ARRAYS(X)};
#undef X
    GodotText size = engine_name(engine, "size");
    GodotText resize = engine_name(engine, "resize");
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        GDExtensionVariantType type = types[i];
        engine->size[type] = engine->variant_get_ptr_builtin_method(type, &size, SIZE_HASH);
        engine->resize[type] = engine->variant_get_ptr_builtin_method(type, &resize, RESIZE_HASH);
    }
    engine_destroy_name(engine, &size);
    engine_destroy_name(engine, &resize);
}

GodotValue engine_default(const GodotEngine *engine, GDExtensionVariantType type) {
    GodotValue value = {{0}};
    engine->variant_get_ptr_constructor(type, 0)(&value, NULL);
    return value;
}

void engine_destroy(const GodotEngine *engine, GDExtensionVariantType type, void *value) {
    GDExtensionPtrDestructor destroy = engine->variant_get_ptr_destructor(type);
    if (destroy) {
        destroy(value);
    }
}

GodotText engine_name(const GodotEngine *engine, const char *text) {
    GodotText name;
    engine->string_name_new_with_utf8_chars(&name, text);
    return name;
}

void engine_destroy_name(const GodotEngine *engine, GodotText *name) {
    engine_destroy(engine, GODOT_TYPE(STRING_NAME), name);
}

void engine_set_string(const GodotEngine *engine, void *string, const char *text) {
    engine_destroy(engine, GODOT_TYPE(STRING), string);
    engine->string_new_with_utf8_chars(string, text);
}

char *engine_utf8(const GodotEngine *engine, const void *string) {
    GDExtensionInt length = engine->string_to_utf8_chars(string, NULL, 0);
    char *text = calloc((size_t)length + 1, 1);
    if (text) {
        engine->string_to_utf8_chars(string, text, length);
    }
    return text;
}

int64_t engine_array_size(const GodotEngine *engine, GDExtensionVariantType type,
                          const void *array) {
    int64_t size = 0;
    engine->size[type]((void *)array, NULL, &size, 0);
    return size;
}

const void *engine_array_items(const GodotEngine *engine, GDExtensionVariantType type,
                               const void *array) {
    bool has_items = engine_array_size(engine, type, array) > 0;
#define X(TYPE, Type, name)                                       \
    if (has_items && type == GODOT_TYPE(PACKED_##TYPE##_ARRAY)) { \
        return engine->name##_items_const(array, 0);              \
    }
    GODOT_ARRAYS(X)
#undef X
    return NULL;
}

void *engine_array_resize(const GodotEngine *engine, GDExtensionVariantType type, void *array,
                          int64_t count) {
    int64_t error = 0;
    engine->resize[type](array, (GDExtensionConstTypePtr[]){&count}, &error, 1);
#define X(TYPE, Type, name)                                             \
    if (count && !error && type == GODOT_TYPE(PACKED_##TYPE##_ARRAY)) { \
        return engine->name##_items(array, 0);                          \
    }
    GODOT_ARRAYS(X)
#undef X
    return NULL;
}

static void call_file_access(const GodotEngine *engine, const char *method, GDExtensionInt hash,
                             const void *path, void *result) {
    GodotText class_name = engine_name(engine, "FileAccess");
    GodotText name = engine_name(engine, method);
    GDExtensionMethodBindPtr bind = engine->classdb_get_method_bind(&class_name, &name, hash);
    if (bind) {
        engine->object_method_bind_ptrcall(bind, NULL, &path, result);
    }
    engine_destroy_name(engine, &name);
    engine_destroy_name(engine, &class_name);
}

bool engine_read_file(const GodotEngine *engine, const void *path, void *bytes) {
    GDExtensionBool exists = false;
    call_file_access(engine, "file_exists", FILE_EXISTS_HASH, path, &exists);
    if (exists) {
        call_file_access(engine, "get_file_as_bytes", GET_FILE_AS_BYTES_HASH, path, bytes);
    }
    return exists;
}
