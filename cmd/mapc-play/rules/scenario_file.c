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
} Reading;

static bool refuse(const Reading *reading, const char *word, const char *why) {
    return mapc_raise(reading->fault, MAPC_FAULT_INPUT, "%s:%u: \"%.200s\" %s", reading->path,
                      reading->line, word, why);
}

// "" at the end of the line, or at a comment.
static const char *next_word(Reading *reading) {
    char *word = reading->rest + strspn(reading->rest, BLANKS);
    if (*word == '#') {
        *word = 0;
    }
    reading->rest = word + strcspn(word, BLANKS);
    if (*reading->rest) {
        *reading->rest++ = 0;
    }
    return word;
}

static bool read_level(Reading *reading, MapcLevel *level) {
    const char *word = next_word(reading);
    for (*level = MAPC_LOCATION; *level < MAPC_LEVEL_COUNT; ++*level) {
        if (strcmp(word, mapc_level_name(*level)) == 0) {
            return true;
        }
    }
    return refuse(reading, word, "is not a level; write " LEVELS);
}

// `place` is none, after a note, where the key has left the map.
static bool resolve(const Reading *reading, MapcLevel level, const char *key, MapcPlace *place) {
    const MapcPack *pack = reading->board->pack;
    MapcResolved resolved = mapc_resolve(pack, level, key);
    *place = resolved.place;
    if (resolved.status == MAPC_KEY_UNKNOWN) {
        return refuse(reading, key, "is no key of that level on this map; see hierarchy.json");
    }
    if (resolved.status != MAPC_KEY_LIVE) {
        MapcFault note;
        mapc_raise(&note, MAPC_FAULT_NONE, "%s:%u: warning: %s is %s, so %s%s", reading->path,
                   reading->line, key, mapc_key_status_name(resolved.status),
                   place->handle ? "its place goes to " : "it is passed over",
                   mapc_key(pack, *place));
        fprintf(reading->notes, "%s\n", note.message);
    }
    return true;
}

// The location at the middle of a place.
static bool read_location(Reading *reading, MapcPlace *location) {
    const MapcPack *pack = reading->board->pack;
    MapcLevel level;
    MapcPlace place;
    if (!read_level(reading, &level) || !resolve(reading, level, next_word(reading), &place)) {
        return false;
    }
    MapcPoint center = mapc_center(pack, place);
    *location =
        place.handle && level != MAPC_LOCATION ? mapc_location_at(pack, center.x, center.y) : place;
    return true;
}

static bool read_realm(Reading *reading) {
    char *color = reading->rest + strspn(reading->rest, BLANKS);
    char *end = color + strcspn(color, BLANKS);
    char *name = end + strspn(end, BLANKS);
    size_t size = strlen(name);
    reading->rest = name + size;
    while (size && strchr(BLANKS, name[size - 1])) {
        name[--size] = 0;
    }
    *end = 0;
    if (*color != '#' || strlen(color) != 7 || strspn(color + 1, "0123456789abcdefABCDEF") != 6) {
        return refuse(reading, color, "is not a color; write: realm #rrggbb NAME");
    }
    if (!size) {
        return refuse(reading, color, "has no name after it; write: realm #rrggbb NAME");
    }
    reading->realm = board_add_realm(reading->board, name, (uint32_t)strtoul(color + 1, NULL, 16));
    return reading->realm || refuse(reading, name, "is one realm too many; keep to 255");
}

static void grant(const Reading *reading, MapcPlace place) {
    const Board *board = reading->board;
    if (mapc_level(board->pack, place) == MAPC_LOCATION &&
        mapc_kind(board->pack, place) == MAPC_LAND) {
        board->owner[mapc_index(board->pack, place)] = reading->realm;
    }
    for (uint32_t i = 0; i < mapc_child_count(board->pack, place); i++) {
        grant(reading, mapc_child(board->pack, place, i));
    }
}

static bool read_holdings(Reading *reading) {
    MapcLevel level;
    if (!read_level(reading, &level)) {
        return false;
    }
    const char *key = next_word(reading);
    do {
        MapcPlace place;
        if (!resolve(reading, level, key, &place)) {
            return false;
        }
        grant(reading, place);
        key = next_word(reading);
    } while (*key);
    return true;
}

static bool read_army(Reading *reading) {
    const char *size = next_word(reading);
    char *end;
    long men = strtol(size, &end, 10);
    if (*end || men < 1 || men > MAX_MEN) {
        return refuse(reading, size, "is not a number of men; write one from 1 to 99999");
    }
    MapcPlace at;
    MapcPlace goal = {0};
    if (!read_location(reading, &at)) {
        return false;
    }
    const char *word = next_word(reading);
    if (strcmp(word, "to") == 0) {
        if (!read_location(reading, &goal)) {
            return false;
        }
        word = next_word(reading);
    }
    if (*word) {
        return refuse(reading, word, "is out of place; write: army MEN LEVEL KEY [to LEVEL KEY]");
    }
    if (!at.handle) {
        return true;
    }
    MapcEntity army = board_add_army(reading->board, reading->realm, at, (int32_t)men);
    if (!army.generation) {
        return refuse(reading, "army", "is one too many; keep to 1024");
    }
    reading->board->goal[army.slot] = goal;
    return true;
}

static bool read_line(Reading *reading) {
    const char *verb = next_word(reading);
    if (!*verb) {
        return true;
    }
    if (strcmp(verb, "realm") == 0) {
        return read_realm(reading);
    }
    bool owns = strcmp(verb, "own") == 0;
    if (!owns && strcmp(verb, "army") != 0) {
        return refuse(reading, verb, "is unknown; begin a line with realm, own or army");
    }
    if (!reading->realm) {
        return refuse(reading, verb, "belongs to no realm; put a realm line before it");
    }
    return owns ? read_holdings(reading) : read_army(reading);
}

static bool read_text(Reading *reading, char *text, size_t size) {
    if (strlen(text) != size) {
        return mapc_raise(reading->fault, MAPC_FAULT_INPUT,
                          "%s: this is not UTF-8 text; check the path, or save it as UTF-8",
                          reading->path);
    }
    char *line = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
    while (line) {
        char *end = strchr(line, '\n');
        if (end) {
            *end++ = 0;
        }
        reading->line++;
        reading->rest = line;
        if (!read_line(reading)) {
            return false;
        }
        line = end;
    }
    return reading->realm ||
           mapc_raise(reading->fault, MAPC_FAULT_INPUT,
                      "%s: there is no realm in it; write: realm #rrggbb NAME", reading->path);
}

bool scenario_read(const Board *board, const char *path, FILE *notes, MapcFault *fault) {
    MapcBytes bytes;
    Reading reading = {.board = board, .path = path, .notes = notes, .fault = fault};
    bool read =
        mapc_read_file(path, &bytes, fault) && read_text(&reading, (char *)bytes.data, bytes.size);
    free(bytes.data);
    return read;
}
