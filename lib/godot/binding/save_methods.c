// Keys from an older build of the map.
#include <stdlib.h>
#include <string.h>

#include "methods.h"

static MapcResolved take_resolved(const MethodCall *call) {
    char *key = call_text(call, 0);
    MapcResolved resolved = mapc_resolve(call->pack, call->level, key ? key : "");
    free(key);
    return resolved;
}

static void resolve(MethodCall *call) {
    give_place(call, take_resolved(call).place);
}

static void get_key_status(MethodCall *call) {
    give_int(call, take_resolved(call).status);
}

static bool take_revision(const MethodCall *call, int nth, uint64_t *revision) {
    char *text = call_text(call, nth);
    bool is_sound = text && strlen(text) == 16 && strspn(text, "0123456789abcdef") == 16;
    if (text && !is_sound) {
        call_fail(call, "\"%s\" is no revision: give the 16 digits of get_revision()", text);
    }
    *revision = is_sound ? strtoull(text, NULL, 16) : 0;
    free(text);
    return is_sound;
}

static void get_lineage(MethodCall *call) {
    uint64_t revision;
    give_int(call, take_revision(call, 0, &revision) ? mapc_lineage(call->pack, revision, NULL)
                                                     : MAPC_REVISION_UNKNOWN);
}

typedef struct KeyList {
    char **keys;
    uint32_t count;
} KeyList;

static void free_keys(KeyList *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        free(list->keys[i]);
    }
    free(list->keys);
}

// From the first argument. Free the list even after an error.
static bool take_keys(const MethodCall *call, KeyList *list) {
    const GodotText *strings = call_items(call, 0);
    uint32_t count = (uint32_t)call_size(call, 0);
    *list = (KeyList){calloc((size_t)count + 1, sizeof *list->keys), 0};
    while (list->keys && list->count < count &&
           (list->keys[list->count] = engine_utf8(call->engine, &strings[list->count]))) {
        list->count++;
    }
    return (list->keys && list->count == count) || call_fail_memory(call);
}

typedef struct KeyPosition {
    const char *key;
    int32_t position;
} KeyPosition;

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const KeyPosition *)a)->key, ((const KeyPosition *)b)->key);
}

static int compare_listed(const void *a, const void *b) {
    int order = compare_keys(a, b);
    return order ? order : ((const KeyPosition *)a)->position - ((const KeyPosition *)b)->position;
}

// The position of a place's own key, or else of the first along its chain of origins.
static int32_t match_by_origins(const MethodCall *call, uint32_t index, const KeyPosition *sorted,
                                uint32_t count) {
    const MapcPack *pack = call->pack;
    const char *key = mapc_key(pack, mapc_place(pack, call->level, index));
    uint32_t most = mapc_count(pack, call->level) + mapc_former_count(pack, call->level);
    for (; key && most > 0; most--, key = mapc_origin(pack, call->level, key)) {
        const KeyPosition *found =
            bsearch(&(KeyPosition){key, 0}, sorted, count, sizeof *sorted, compare_keys);
        if (found) {
            while (found > sorted && !compare_keys(found - 1, found)) {
                found--;
            }
            return found->position;
        }
    }
    return -1;
}

static void match_listed(MethodCall *call, KeyList list, KeyPosition *sorted) {
    for (uint32_t i = 0; i < list.count; i++) {
        sorted[i] = (KeyPosition){list.keys[i], (int32_t)i};
    }
    qsort(sorted, list.count, sizeof *sorted, compare_listed);
    uint32_t count = mapc_count(call->pack, call->level);
    int32_t *positions = give_array(call, count);
    for (uint32_t i = 0; positions && i < count; i++) {
        positions[i] = match_by_origins(call, i, sorted, list.count);
    }
    for (uint32_t i = 0; positions && i < list.count; i++) {
        int32_t heir =
            index_for_godot(call->pack, mapc_resolve(call->pack, call->level, list.keys[i]).place);
        if (heir >= 0 && positions[heir] < 0) {
            positions[heir] = (int32_t)i;
        }
    }
}

static void match_keys(MethodCall *call) {
    KeyList list;
    if (take_keys(call, &list)) {
        KeyPosition *sorted = calloc((size_t)list.count + 1, sizeof *sorted);
        if (sorted) {
            match_listed(call, list, sorted);
        } else {
            call_fail_memory(call);
        }
        free(sorted);
    }
    free_keys(&list);
}

static void divide(MethodCall *call) {
    uint64_t revision;
    if (!call_has_size(call, 1, call_size(call, 0), "key") || !take_revision(call, 2, &revision)) {
        return;
    }
    KeyList list;
    if (take_keys(call, &list)) {
        MapcError error;
        MapcDivider *divider = mapc_divider_create(
            call->pack, call->level, revision, (const char *const *)list.keys, list.count, &error);
        int64_t *amounts = divider ? give_array(call, mapc_count(call->pack, call->level)) : NULL;
        if (amounts) {
            mapc_divide(divider, call_items(call, 1), amounts);
        } else if (!divider) {
            call_fail(call, "%s", error.message);
        }
        mapc_divider_destroy(divider);
    }
    free_keys(&list);
}

const PackMethod SAVE_METHODS[] = {
    METHOD(resolve, INT, ARGUMENT("key", STRING), LEVEL),
    METHOD(get_key_status, INT, ARGUMENT("key", STRING), LEVEL),
    METHOD(get_lineage, INT, ARGUMENT("revision", STRING)),
    METHOD(match_keys, PACKED_INT32_ARRAY, ARGUMENT("keys", PACKED_STRING_ARRAY), LEVEL),
    METHOD(divide, PACKED_INT64_ARRAY, ARGUMENT("keys", PACKED_STRING_ARRAY),
           ARGUMENT("amounts", PACKED_INT64_ARRAY), ARGUMENT("revision", STRING), LEVEL),
    {0},
};
