// What the add-on calls in Godot. It has all been there since 4.2, and a test sees to that.
#ifndef GODOT_BINDING_ENGINE_H
#define GODOT_BINDING_ENGINE_H

#include <stdbool.h>

#include "gdextension_interface.h"

#define GODOT_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

#define GODOT_FUNCTIONS(X)                                                          \
    X(ClassdbConstructObject, classdb_construct_object)                             \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                \
    X(ClassdbRegisterExtensionClass2, classdb_register_extension_class2)            \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                 \
      classdb_register_extension_class_integer_constant)                            \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)          \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)             \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                 \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                          \
    X(ObjectSetInstance, object_set_instance)                                       \
    X(PrintError, print_error)                                                      \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                  \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                           \
    X(StringToUtf8Chars, string_to_utf8_chars)                                      \
    X(VariantCanConvertStrict, variant_can_convert_strict)                          \
    X(VariantConstruct, variant_construct)                                          \
    X(VariantDestroy, variant_destroy)                                              \
    X(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                   \
    X(VariantGetPtrConstructor, variant_get_ptr_constructor)                        \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                          \
    X(VariantGetType, variant_get_type)

#define GODOT_ARRAYS(X)          \
    X(BYTE, Byte, byte)          \
    X(INT32, Int32, int32)       \
    X(INT64, Int64, int64)       \
    X(FLOAT32, Float32, float32) \
    X(FLOAT64, Float64, float64) \
    X(STRING, String, string)    \
    X(VECTOR2, Vector2, vector2) \
    X(COLOR, Color, color)

typedef struct GodotEngine {
    GDExtensionClassLibraryPtr library;
#define X(Type, name) GDExtensionInterface##Type name;
    GODOT_FUNCTIONS(X)
#undef X
#define X(TYPE, Type, name)                                            \
    GDExtensionInterfacePacked##Type##ArrayOperatorIndex name##_items; \
    GDExtensionInterfacePacked##Type##ArrayOperatorIndexConst name##_items_const;
    GODOT_ARRAYS(X)
#undef X
    GDExtensionPtrBuiltInMethod size[GODOT_TYPE(VARIANT_MAX)], resize[GODOT_TYPE(VARIANT_MAX)];
} GodotEngine;

// Room for a Variant, or for a value of any type that the add-on passes. Godot's may be moved.
typedef struct GodotValue {
    uint64_t words[3];
} GodotValue;

// A String or a StringName, as a PackedStringArray holds the first.
typedef struct GodotText {
    void *opaque;
} GodotText;

// False if this Godot lacks one.
bool engine_find_functions(GodotEngine *engine, GDExtensionInterfaceGetProcAddress find);

// Once Godot's own types are ready.
void engine_find_array_methods(GodotEngine *engine);

GodotValue engine_default(const GodotEngine *engine, GDExtensionVariantType type);
void engine_destroy(const GodotEngine *engine, GDExtensionVariantType type, void *value);

GodotText engine_name(const GodotEngine *engine, const char *text);
void engine_destroy_name(const GodotEngine *engine, GodotText *name);

// Replaces what a String holds.
void engine_set_string(const GodotEngine *engine, void *string, const char *text);

// From malloc, or NULL.
char *engine_utf8(const GodotEngine *engine, const void *string);

// The items of a packed array are NULL if it has none, or no room for `count`.
int64_t engine_array_size(const GodotEngine *engine, GDExtensionVariantType type,
                          const void *array);
const void *engine_array_items(const GodotEngine *engine, GDExtensionVariantType type,
                               const void *array);
void *engine_array_resize(const GodotEngine *engine, GDExtensionVariantType type, void *array,
                          int64_t count);

// Through FileAccess, which also reads from a .pck. `bytes` is a PackedByteArray. False if there is
// no such file.
bool engine_read_file(const GodotEngine *engine, const void *path, void *bytes);

#endif
