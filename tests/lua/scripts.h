// What the tests of scripts share. All that these return lasts as long as the test.
#pragma once

#include "play/play.h"

#define GAME_LUA (TESTDATA "/rules/game.lua")
#define EDITED_PACK (TESTDATA "/formats/1-edits/map.pack") // with data, straits and former keys

// Goes before each test's text, on its first line.
#define PRELUDE                                                                   \
    "game.name('test') local world = game.globals{n = 'integer', word = 'text'} " \
    "game.locations{people = 'int32 share', holder = 'units'} "                   \
    "local units = game.pool('units', 4, {at = 'location', size = 'byte', fit = 'boolean'}) "

// The text as the body of the one system.
#define IN_A_TICK(text) "game.system(function() " text " end)"

typedef struct {
    MapcScript *script; // NULL if it did not load
    Text printed;       // each line with a semicolon after it
    MapcFault fault;
} Scripted;

MapcBytes bytes_of(const char *text);

// With a million steps and 8 MiB.
MapcScriptOptions small_limits(void);

// Loads the text after PRELUDE, as "test.lua", on EDITED_PACK, and starts a game if it can.
Scripted *try_script(const char *text, MapcScriptOptions options);

// The same, but it must start.
Scripted *start_script(const char *text);

void play_ticks(Scripted *game, int count);
uint64_t hash_now(const Scripted *game);

// Runs a tick, and gives what was printed since the start.
const char *printed_by(const char *text);

// The first failure of the loading, the start and a tick. A failed tick must change nothing.
const char *failure_of(const char *text);
