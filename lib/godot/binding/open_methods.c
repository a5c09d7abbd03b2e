// Opening a pack, and what holds for all of it.
#include <stdio.h>
#include <stdlib.h>

#include "methods.h"

void pack_object_close(const GodotEngine *engine, PackObject *object) {
    if (object->pack) {
        mapc_pathfinder_destroy(atomic_exchange(&object->spare_pathfinder, NULL));
        line_bands_free(&object->borders);
        line_bands_free(&object->rivers);
        mapc_close(object->pack);
        engine_destroy(engine, GODOT_TYPE(PACKED_BYTE_ARRAY), &object->bytes);
        object->pack = NULL;
    }
}

// Returns what is wrong, or NULL.
static const char *read_pack(const MethodCall *call, MapcError *error) {
    const GodotEngine *engine = call->engine;
    const GDExtensionVariantType type = GODOT_TYPE(PACKED_BYTE_ARRAY);
    PackObject *object = call->object;
    if (object->pack) {
        return "this MapcPack has a map already: open the file with a new one";
    }
    object->bytes = engine_default(engine, type);
    bool exists = engine_read_file(engine, call->arguments[0], &object->bytes);
    const void *bytes = engine_array_items(engine, type, &object->bytes);
    size_t size = (size_t)engine_array_size(engine, type, &object->bytes);
    object->pack = bytes ? mapc_open_memory(bytes, size, NULL, error) : NULL;
    if (!object->pack) {
        engine_destroy(engine, type, &object->bytes);
        return bytes    ? error->message
               : exists ? "it is empty or cannot be read: copy map.pack there again"
                        : "there is no such file: copy the map.pack of mapc build there";
    }
    if (!line_bands_make(&object->borders, object->pack, false) ||
        !line_bands_make(&object->rivers, object->pack, true)) {
        pack_object_close(engine, object);
        return "there is not enough memory to open it";
    }
    return NULL;
}

static void open_pack(MethodCall *call) {
    MapcError error;
    const char *problem = read_pack(call, &error);
    if (problem) {
        char *path = call_text(call, 0);
        char message[4400];
        snprintf(message, sizeof message, "%.4096s: %s", path ? path : "", problem);
        give_text(call, message);
        free(path);
    }
}

static void is_open(MethodCall *call) {
    give_bool(call, call->pack);
}

static void get_size(MethodCall *call) {
    MapcInfo info = mapc_info(call->pack);
    give_bytes(call, &(MapcPoint){info.width, info.height}, sizeof(MapcPoint));
}

static void wraps(MethodCall *call) {
    give_bool(call, mapc_info(call->pack).wrap);
}

static void is_draft(MethodCall *call) {
    give_bool(call, mapc_is_draft(call->pack));
}

// As text, since JSON would round a number of 64 bits.
static void give_hex(MethodCall *call, uint64_t value) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016llx", (unsigned long long)value);
    give_text(call, digits);
}

static void get_revision(MethodCall *call) {
    give_hex(call, mapc_info(call->pack).revision);
}

static void get_fingerprint(MethodCall *call) {
    give_hex(call, mapc_info(call->pack).fingerprint);
}

const PackMethod OPEN_METHODS[] = {
    {"open", open_pack, GODOT_TYPE(STRING), {ARGUMENT("path", STRING)}, .works_unopened = true},
    {"is_open", is_open, GODOT_TYPE(BOOL), {NO_ARGUMENTS}, .works_unopened = true},
    METHOD(get_size, VECTOR2I, NO_ARGUMENTS),
    METHOD(wraps, BOOL, NO_ARGUMENTS),
    METHOD(is_draft, BOOL, NO_ARGUMENTS),
    METHOD(get_revision, STRING, NO_ARGUMENTS),
    METHOD(get_fingerprint, STRING, NO_ARGUMENTS),
    {0},
};
