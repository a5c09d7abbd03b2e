// The forms that province maps come in, and the files that lie beside the picture in each.
#pragma once

#include "games/common/script.h"

typedef enum {
    GAME_EU5,
    GAME_CK3,
    GAME_HOI4,
    GAME_EU4,
    GAME_OPENGS, // from here on, for import only
    GAME_TABLE,
    GAME_PICTURE,
    GAME_COUNT,
} Game;

typedef struct {
    const char *name, *title;
    const char *folder, *picture, *definitions; // as an export names them
} GameForm;

extern const GameForm GAME_FORMS[GAME_COUNT];

// GAME_COUNT for any other word.
Game game_from_name(const char *name);

static inline bool game_is_exported(Game game) {
    return game < GAME_OPENGS;
}

typedef enum {
    SIDE_DEFAULT_MAP,
    SIDE_ADJACENCIES,
    SIDE_AREAS,
    SIDE_REGIONS,
    SIDE_SUPERREGIONS,
    SIDE_CONTINENTS,
    SIDE_CLIMATE,
    SIDE_RULES,
    SIDE_IMPASSABLE,
    SIDE_SETUP,
    SIDE_PORTS,
    SIDE_TEMPLATES,
    SIDE_COUNT,
} Side;

typedef struct {
    const char *name;
    const char *field; // that names it in default.map, or NULL
    uint32_t games;    // a bit for each that has it
    bool is_script;
    bool is_kept; // it may hold more than the map file and the table do
} GameFileSpec;

extern const GameFileSpec SIDE_FORMS[SIDE_COUNT];

static inline bool game_has_side(Game game, Side side) {
    return SIDE_FORMS[side].games >> game & 1;
}

typedef struct {
    const char *path; // NULL if there is no such file
    Slice text;       // UTF-8
    Script script;
} GameFile;

typedef struct {
    Game game;
    GameFile files[SIDE_COUNT];
} GameFiles;

// The games need a continent. This one stands for none, on the way out and on the way in.
#define NO_CONTINENT "mapc_world"

// A line of EU5's names that sets the id of the next. The ids otherwise follow the lines.
#define NEXT_ID_COMMENT "# next id: "

// By the text of the definitions, and by default.map, which may be empty.
Game game_recognize(Arena *arena, Slice definitions, Script default_map);
