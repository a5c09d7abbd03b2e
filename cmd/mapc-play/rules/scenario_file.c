#include "rules/scenario.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"
#define LEVELS "location, province, area, region, subcontinent or continent"

typedef struct {
    const Board *board;
    const char *path;
    uint32_t line;
    char *rest; // of the line
    uint8_t realm;
    FILE *notes;
    MapcFault *fault;
} ScenarioReader;

static bool refuse(const ScenarioReader *reader, const char *word, const char *why) {
    return mapc_raise(reader->fault, MAPC_FAULT_INPUT, "%s:%u: \"%.200s\" %s", reader->path,
                      reader->line, word, why);
}

// "" at the end of the line, or at a comment.
static const char *next_word(ScenarioReader *reader) {
    char *word = reader->rest + strspn(reader->rest, BLANKS);
    if (*word == '#') {
        *word = 0;
    }
    reader->rest = word + strcspn(word, BLANKS);
    if (*reader->rest) {
        *reader->rest++ = 0;
    }
    return word;
}

static bool read_level(ScenarioReader *reader, MapcLevel *level) {
    const char *word = next_word(reader);
    for (*level = MAPC_LOCATION; *level < MAPC_LEVEL_COUNT; ++*level) {
        if (strcmp(word, mapc_level_name(*level)) == 0) {
            return true;
        }
    }
    return refuse(reader, word, "is not a level; write " LEVELS);
}

// `place` is none, after a note, where the key has left the map.
static bool resolve(const ScenarioReader *reader, MapcLevel level, const char *key,
                    MapcPlace *place) {
    const MapcPack *pack = reader->board->pack;
    MapcResolved resolved = mapc_resolve(pack, level, key);
    *place = resolved.place;
    if (resolved.status == MAPC_KEY_UNKNOWN) {
        return refuse(reader, key, "is no key of that level on this map; see hierarchy.json");
    }
    if (resolved.status != MAPC_KEY_LIVE) {
        MapcFault note;
        mapc_raise(&note, MAPC_FAULT_NONE, "%s:%u: warning: %s is %s, so %s%s", reader->path,
                   reader->line, key, mapc_key_status_name(resolved.status),
                   place->handle ? "its place goes to " : "it is passed over",
                   mapc_key(pack, *place));
        fprintf(reader->notes, "%s\n", note.message);
    }
    return true;
}

// The location at the middle of a place.
static bool read_location(ScenarioReader *reader, MapcPlace *location) {
    const MapcPack *pack = reader->board->pack;
    MapcLevel level;
    MapcPlace place;
    if (!read_level(reader, &level) || !resolve(reader, level, next_word(reader), &place)) {
        return false;
    }
    MapcPoint center = mapc_center(pack, place);
    *location =
        place.handle && level != MAPC_LOCATION ? mapc_location_at(pack, center.x, center.y) : place;
    return true;
}

static bool read_realm(ScenarioReader *reader) {
    char *color = reader->rest + strspn(reader->rest, BLANKS);
    char *end = color + strcspn(color, BLANKS);
    char *name = end + strspn(end, BLANKS);
    size_t size = strlen(name);
    reader->rest = name + size;
    while (size && strchr(BLANKS, name[size - 1])) {
        name[--size] = 0;
    }
    *end = 0;
    if (*color != '#' || strlen(color) != 7 || strspn(color + 1, "0123456789abcdefABCDEF") != 6) {
        return refuse(reader, color, "is not a color; write: realm #rrggbb NAME");
    }
    if (!size) {
        return refuse(reader, color, "has no name after it; write: realm #rrggbb NAME");
    }
    reader->realm = board_add_realm(reader->board, name, (uint32_t)strtoul(color + 1, NULL, 16));
    return reader->realm || refuse(reader, name, "is one realm too many; keep to 255");
}

static void grant(const ScenarioReader *reader, MapcPlace place) {
    const Board *board = reader->board;
    if (mapc_level(board->pack, place) == MAPC_LOCATION &&
        mapc_kind(board->pack, place) == MAPC_LAND) {
        board->owner[mapc_index(board->pack, place)] = reader->realm;
    }
    for (uint32_t i = 0; i < mapc_child_count(board->pack, place); i++) {
        grant(reader, mapc_child(board->pack, place, i));
    }
}

static bool read_holdings(ScenarioReader *reader) {
    MapcLevel level;
    if (!read_level(reader, &level)) {
        return false;
    }
    const char *key = next_word(reader);
    do {
        MapcPlace place;
        if (!resolve(reader, level, key, &place)) {
            return false;
        }
        grant(reader, place);
        key = next_word(reader);
    } while (*key);
    return true;
}

static bool read_army(ScenarioReader *reader) {
    const char *size = next_word(reader);
    char *end;
    long men = strtol(size, &end, 10);
    if (*end || men < 1 || men > MAX_MEN) {
        return refuse(reader, size, "is not a number of men; write one from 1 to 99999");
    }
    MapcPlace at;
    MapcPlace goal = {0};
    if (!read_location(reader, &at)) {
        return false;
    }
    const char *word = next_word(reader);
    if (strcmp(word, "to") == 0) {
        if (!read_location(reader, &goal)) {
            return false;
        }
        word = next_word(reader);
    }
    if (*word) {
        return refuse(reader, word, "is out of place; write: army MEN LEVEL KEY [to LEVEL KEY]");
    }
    if (!at.handle) {
        return true;
    }
    MapcEntity army = board_add_army(reader->board, reader->realm, at, (int32_t)men);
    if (!army.generation) {
        return refuse(reader, "army", "is one too many; keep to 1024");
    }
    reader->board->goal[army.slot] = goal;
    return true;
}

static bool read_line(ScenarioReader *reader) {
    const char *verb = next_word(reader);
    if (!*verb) {
        return true;
    }
    if (strcmp(verb, "realm") == 0) {
        return read_realm(reader);
    }
    bool owns = strcmp(verb, "own") == 0;
    if (!owns && strcmp(verb, "army") != 0) {
        return refuse(reader, verb, "is unknown; begin a line with realm, own or army");
    }
    if (!reader->realm) {
        return refuse(reader, verb, "belongs to no realm; put a realm line before it");
    }
    return owns ? read_holdings(reader) : read_army(reader);
}

static bool read_text(ScenarioReader *reader, char *text, size_t size) {
    if (strlen(text) != size) {
        return mapc_raise(reader->fault, MAPC_FAULT_INPUT,
                          "%s: this is not UTF-8 text; check the path, or save it as UTF-8",
                          reader->path);
    }
    char *line = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
    while (line) {
        char *end = strchr(line, '\n');
        if (end) {
            *end++ = 0;
        }
        reader->line++;
        reader->rest = line;
        if (!read_line(reader)) {
            return false;
        }
        line = end;
    }
    return reader->realm ||
           mapc_raise(reader->fault, MAPC_FAULT_INPUT,
                      "%s: there is no realm in it; write: realm #rrggbb NAME", reader->path);
}

bool scenario_read(const Board *board, const char *path, FILE *notes, MapcFault *fault) {
    MapcBytes bytes;
    ScenarioReader reader = {.board = board, .path = path, .notes = notes, .fault = fault};
    bool read =
        mapc_read_file(path, &bytes, fault) && read_text(&reader, (char *)bytes.data, bytes.size);
    free(bytes.data);
    return read;
}
