// What page.c puts into the page.
#pragma once

#include "base/json_writer.h"
#include "output/packing/unpack.h"

// The atlas's `owners` is a full map.
Slice numbers_encode(Arena *arena, const StoredMap *map);

Slice tables_json(Arena *arena, const StoredMap *map);

// Parts of those: the revision if it is issued, and a level's former keys and origins.
void history_add_revision(JsonWriter *json, const StoredMap *map);
void history_add_level(JsonWriter *json, const StoredMap *map, Level level);

// The files in web/, which embed.cmake compiles in. Each is followed by a NUL.
extern const Slice WEB_PAGE, WEB_STYLE, WEB_SCRIPT;

// The bytes of their SHA-256, for the content security policy.
extern const Slice WEB_STYLE_HASH, WEB_SCRIPT_HASH;
