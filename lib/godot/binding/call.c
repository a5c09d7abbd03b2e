#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int method_argument_count(const PackMethod *method) {
    int count = 0;
    while (count < MOST_ARGUMENTS && method->arguments[count].name) {
        count++;
    }
    return count;
}

bool call_fail(const MethodCall *call, const char *format, ...) {
    char message[1400];
    int start = snprintf(message, sizeof message, "MapcPack.%s: ", call->method->name);
    va_list values;
    va_start(values, format);
    vsnprintf(message + start, sizeof message - (size_t)start, format, values);
    va_end(values);
    call->engine->print_error(message, call->method->name, "MapcPack", 0, false);
    return false;
}

bool call_fail_memory(const MethodCall *call) {
    return call_fail(call, "there is not enough memory");
}

int64_t call_int(const MethodCall *call, int nth) {
    return *(const int64_t *)call->arguments[nth];
}

int64_t call_size(const MethodCall *call, int nth) {
    return engine_array_size(call->engine, call->method->arguments[nth].type, call->arguments[nth]);
}

const void *call_items(const MethodCall *call, int nth) {
    return engine_array_items(call->engine, call->method->arguments[nth].type,
                              call->arguments[nth]);
}

char *call_text(const MethodCall *call, int nth) {
    char *text = engine_utf8(call->engine, call->arguments[nth]);
    if (!text) {
        call_fail_memory(call);
    }
    return text;
}

bool call_has_size(const MethodCall *call, int nth, int64_t count, const char *what) {
    return call_size(call, nth) == count ||
           call_fail(call, "\"%s\" has %lld items, but needs %lld: one for each %s",
                     call->method->arguments[nth].name, (long long)call_size(call, nth),
                     (long long)count, what);
}

static bool check_argument(MethodCall *call, int nth) {
    const MethodArgument *argument = &call->method->arguments[nth];
    if (argument->role == ROLE_NONE) {
        return true;
    }
    if (argument->role == ROLE_BY_LOCATION) {
        return call_has_size(call, nth, mapc_count(call->pack, MAPC_LOCATION), "location");
    }
    long long value = call_int(call, nth);
    if (argument->role == ROLE_INDEX) {
        uint32_t count = mapc_count(call->pack, call->level);
        call->place = mapc_place(call->pack, call->level, (uint32_t)value);
        return (value >= 0 && value < count) ||
               call_fail(call, "\"%s\" is %lld, but the map has %u %ss, counted from 0",
                         argument->name, value, count, mapc_level_name(call->level));
    }
    if (value < 0 || value >= MAPC_LEVEL_COUNT) {
        return call_fail(call, "\"%s\" is %lld: give one of MapcPack.LOCATION to CONTINENT",
                         argument->name, value);
    }
    call->level = argument->role == ROLE_LEVEL ? (MapcLevel)value : call->level;
    return true;
}

GodotValue call_method(const GodotEngine *engine, const PackMethod *method, PackObject *object,
                       const GDExtensionConstTypePtr *arguments) {
    MethodCall call = {.engine = engine,
                       .method = method,
                       .object = object,
                       .pack = object->pack,
                       .arguments = arguments,
                       .result = engine_default(engine, method->result)};
    if (method->result == GODOT_TYPE(INT)) {
        give_int(&call, -1);
    }
    bool is_sound = call.pack || method->works_unopened ||
                    call_fail(&call, "no map is open: call open() first, and check its result");
    // From the last, since a level follows the indexes that count in it.
    for (int nth = method_argument_count(method); is_sound && nth-- > 0;) {
        is_sound = check_argument(&call, nth);
    }
    if (is_sound) {
        method->run(&call);
    }
    return call.result;
}

void give_bytes(MethodCall *call, const void *value, size_t size) {
    memcpy(&call->result, value, size);
}

void give_int(MethodCall *call, int64_t value) {
    give_bytes(call, &value, sizeof value);
}

void give_bool(MethodCall *call, bool value) {
    give_bytes(call, &(GDExtensionBool){value}, sizeof(GDExtensionBool));
}

void give_float(MethodCall *call, double value) {
    give_bytes(call, &value, sizeof value);
}

void give_text(MethodCall *call, const char *text) {
    engine_set_string(call->engine, &call->result, text);
}

void give_pixel(MethodCall *call, MapcPoint pixel) {
    MapcVertex middle = {(float)pixel.x + 0.5F, (float)pixel.y + 0.5F};
    give_bytes(call, &middle, sizeof middle);
}

int32_t index_for_godot(const MapcPack *pack, MapcPlace place) {
    return place.handle ? (int32_t)mapc_index(pack, place) : -1;
}

void give_place(MethodCall *call, MapcPlace place) {
    give_int(call, index_for_godot(call->pack, place));
}

void *give_array(MethodCall *call, int64_t count) {
    void *items = engine_array_resize(call->engine, call->method->result, &call->result, count);
    if (count && !items) {
        call_fail_memory(call);
    }
    return items;
}

void give_ints(MethodCall *call, uint32_t count, int32_t (*item)(const MethodCall *, uint32_t)) {
    int32_t *items = give_array(call, count);
    for (uint32_t nth = 0; items && nth < count; nth++) {
        items[nth] = item(call, nth);
    }
}

void give_texts(MethodCall *call, uint32_t count,
                const char *(*item)(const MethodCall *, uint32_t)) {
    GodotText *items = give_array(call, count);
    for (uint32_t nth = 0; items && nth < count; nth++) {
        engine_set_string(call->engine, &items[nth], item(call, nth));
    }
}
