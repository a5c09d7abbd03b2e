// What page.c puts into the page, and what a server sends to it.
#pragma once

#include "base/json_writer.h"
#include "output/viewer/page_map.h"

// In the order in which numbers.c writes them. A label is given from the center.
typedef enum {
    NUMBER_ID,
    NUMBER_KIND,
    NUMBER_PARENT,
    NUMBER_X,
    NUMBER_Y,
    NUMBER_COLOR,
    NUMBER_LABEL_X,
    NUMBER_LABEL_Y,
    NUMBER_TERRAIN,
    NUMBER_ELEVATION,
    NUMBER_COASTAL,
    NUMBER_COUNT,
} PageNumber;

typedef struct {
    uint32_t numbers[NUMBER_COUNT];
    Port port;
} PagePlace;

// A string for each place, one after another with their NULs. A missing one takes no room.
typedef struct {
    const char *name, *type; // of a column of data
    Text text;
    size_t *starts; // and the end
} PageStrings;

static inline const char *page_string(const PageStrings *strings, uint32_t place) {
    size_t start = strings->starts[place];
    return start < strings->starts[place + 1] ? strings->text.bytes + start : NULL;
}

enum { STRINGS_KEYS, STRINGS_NAMES, STRINGS_FIRST_DATA };

typedef struct {
    uint32_t count;
    PagePlace *places;
    VEC(PageStrings) strings;
    Slice past; // the start of a JSON object
} PageLevel;

typedef struct {
    Canvas canvas;
    uint32_t *row_start; // and the end
    uint16_t *ends;
    uint32_t *owners;
} PageRows;

struct PageMap {
    const char *id;
    Slice head; // the start of a JSON object, with all that is not told place by place
    PageLevel levels[LEVEL_COUNT];
    PageRows rows;
};

// How a level differs from that of an older map. Each list rises.
typedef struct {
    Indexes dropped; // old indexes, of the keys that are gone
    Indexes added;   // new indexes, of the keys that have come
    Indexes told;    // those too, and all others that differ
} LevelPatch;

// The places and rows that are written.
typedef struct {
    LevelPatch levels[LEVEL_COUNT];
    Indexes rows;
    bool is_patch; // else they are all
} PageSelection;

// In page_map.c.
PageSelection page_select_all(Arena *arena, const PageMap *map);

// In numbers.c.
Slice numbers_encode(Arena *arena, const PageMap *map, const PageSelection *selection);
Slice base64_encode(Arena *arena, Slice data);

// In tables.c.
Slice tables_head(Arena *arena, const StoredMap *map);
Slice tables_json(Arena *arena, const PageMap *map, const PageSelection *selection);

// In history.c: the revision if it is issued, and each level's former keys and origins.
void history_add_revision(JsonWriter *json, const StoredMap *map);
void history_of_levels(Arena *arena, const StoredMap *map, Slice pasts[LEVEL_COUNT]);

// The files in web/, which embed.cmake compiles in. Each is followed by a NUL.
extern const Slice WEB_PAGE, WEB_STYLE, WEB_SCRIPT;

// The bytes of their SHA-256, for the content security policy.
extern const Slice WEB_STYLE_HASH, WEB_SCRIPT_HASH;
