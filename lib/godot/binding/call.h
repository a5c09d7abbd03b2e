// How a method of MapcPack is declared, takes its arguments and gives its result.
#ifndef GODOT_BINDING_CALL_H
#define GODOT_BINDING_CALL_H

#include "pack_object.h"

#ifdef __MINGW32__
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

typedef struct MethodCall MethodCall;

// Arguments with a role are checked before the method runs.
typedef enum ArgumentRole {
    ROLE_NONE,
    ROLE_LEVEL, // becomes the call's `level`
    ROLE_OTHER_LEVEL,
    ROLE_INDEX,       // of a place of the call's level. The first becomes the call's `place`
    ROLE_BY_LOCATION, // an array with an item for each
} ArgumentRole;

typedef struct MethodArgument {
    const char *name;
    GDExtensionVariantType type;
    ArgumentRole role;
    bool is_optional;
    int64_t preset; // of an optional integer. Other types are empty
} MethodArgument;

enum { MOST_ARGUMENTS = 5 };

// A table of these ends with one that has no name.
typedef struct PackMethod {
    const char *name;
    void (*run)(MethodCall *call);
    GDExtensionVariantType result;
    MethodArgument arguments[MOST_ARGUMENTS];
    bool works_unopened;
} PackMethod;

// clang-format off
#define METHOD(function, type, ...) {#function, function, GODOT_TYPE(type), {__VA_ARGS__}, false}
#define NO_ARGUMENTS {0}
#define ARGUMENT(name, type) {name, GODOT_TYPE(type), ROLE_NONE, false, 0}
#define OPTIONAL(name, type, preset) {name, GODOT_TYPE(type), ROLE_NONE, true, preset}
#define INDEX(name) {name, GODOT_TYPE(INT), ROLE_INDEX, false, 0}
#define LEVEL {"level", GODOT_TYPE(INT), ROLE_LEVEL, true, MAPC_LOCATION}
#define OTHER_LEVEL(name) {name, GODOT_TYPE(INT), ROLE_OTHER_LEVEL, false, 0}
#define BY_LOCATION(name) {name, GODOT_TYPE(PACKED_INT32_ARRAY), ROLE_BY_LOCATION, false, 0}
// clang-format on

struct MethodCall {
    const GodotEngine *engine;
    const PackMethod *method;
    PackObject *object;
    const MapcPack *pack;
    MapcLevel level;
    MapcPlace place;
    const GDExtensionConstTypePtr *arguments;
    GodotValue result; // starts empty, or as -1
};

int method_argument_count(const PackMethod *method);

// Checks the arguments and runs the method. The caller owns the result.
GodotValue call_method(const GodotEngine *engine, const PackMethod *method, PackObject *object,
                       const GDExtensionConstTypePtr *arguments);

// Shows an error in Godot, under the method's name. Returns false.
__attribute__((format(PRINTF_STYLE, 2, 3))) bool call_fail(const MethodCall *call,
                                                           const char *format, ...);
bool call_fail_memory(const MethodCall *call);

int64_t call_int(const MethodCall *call, int nth);
int64_t call_size(const MethodCall *call, int nth);
const void *call_items(const MethodCall *call, int nth);

// From malloc. NULL after an error.
char *call_text(const MethodCall *call, int nth);

// Whether an array has `count` items, one for each `what`. Shows an error if not.
bool call_has_size(const MethodCall *call, int nth, int64_t count, const char *what);

void give_int(MethodCall *call, int64_t value);
void give_bool(MethodCall *call, bool value);
void give_float(MethodCall *call, double value);
void give_text(MethodCall *call, const char *text);
void give_pixel(MethodCall *call, MapcPoint pixel); // its middle, as a Vector2
void give_place(MethodCall *call, MapcPlace place); // its index, or -1
void give_bytes(MethodCall *call, const void *value, size_t size);

// Makes the result an array of so many items, for the method to fill. NULL if there are none.
void *give_array(MethodCall *call, int64_t count);

// Arrays with an item for each `nth` below `count`.
void give_ints(MethodCall *call, uint32_t count, int32_t (*item)(const MethodCall *, uint32_t nth));
void give_texts(MethodCall *call, uint32_t count,
                const char *(*item)(const MethodCall *, uint32_t nth));

// -1 for none.
int32_t index_for_godot(const MapcPack *pack, MapcPlace place);

#endif
