// A game whose rules are a Lua script. These are in the library mapc_runtime_lua.
//
// A script is not trusted: it reaches only the map and its own state, within limits. One thread at
// a time may use it.
#ifndef MAPC_RUNTIME_SCRIPT_H
#define MAPC_RUNTIME_SCRIPT_H

#include "mapc/runtime/file.h"
#include "mapc/runtime/platform.h"
#include "mapc/runtime/sim.h"

MAPC_BEGIN_DECLS

typedef struct MapcScript MapcScript;

typedef struct MapcScriptOptions {
    size_t memory;  // in bytes, for Lua and for the tables that the script declares
    uint64_t steps; // in a tick, each about one of Lua's instructions. Starting may take 4 times it
    int64_t time;   // in a tick, in nanoseconds, for what is slow in few steps
    void (*print)(void *context, const char *line); // safe to show; may be NULL
    void *context;
} MapcScriptOptions;

// 256 MiB, 50 million steps, 10 seconds, and no printing.
MapcScriptOptions mapc_script_defaults(void);

// Runs the script's declarations. The pack must outlive it. NULL on failure, with the script's
// line.
MapcScript *mapc_script_open(const char *path, const MapcPack *pack, MapcScriptOptions options,
                             MapcFault *fault);

// `name` stands for the file in messages.
MapcScript *mapc_script_open_bytes(MapcBytes bytes, const char *name, const MapcPack *pack,
                                   MapcScriptOptions options, MapcFault *fault);

// Destroys its state and its simulation too. Takes NULL.
void mapc_script_close(MapcScript *script);

const MapcSchema *mapc_script_schema(const MapcScript *script);

// Of its text, whatever its line ends. It is for mapc_replay_set_rules(), and for peers to compare.
uint64_t mapc_script_hash(const MapcScript *script);

// ---- Playing ----

// Begins a new game, by the script's game.start. On failure any game before it goes on.
bool mapc_script_start(MapcScript *script, int64_t seed, MapcFault *fault);

// Goes on from a state that was loaded with the script's schema. It is the script's from here on,
// even on failure.
bool mapc_script_resume(MapcScript *script, MapcState *state, MapcFault *fault);

// For the state, for commands and for replays. NULL until the game has begun, and the functions
// below fail until then.
MapcSim *mapc_script_sim(const MapcScript *script);

// Call this and not mapc_sim_tick(). After a failure the game is as it was before.
bool mapc_script_tick(MapcScript *script, MapcFault *fault);

// Submits a command as a player would type it, such as "march 3 paris": its name, and a word for
// each argument. A location is a key, an entity its number, and a last text the rest of the line.
bool mapc_script_send(MapcScript *script, const char *line, MapcFault *fault);

// ---- The player's side, which reads the state and cannot change it ----

typedef struct MapcScriptFocus {
    uint32_t modifiers;
    MapcPlace pointed, picked; // under the pointer, and last clicked; either may be none
    MapcEntity selected;       // or none
    uint32_t pool;             // its table
} MapcScriptFocus;

// Tells the script's game.input of a key or button that goes down, or of text. It may send
// commands.
bool mapc_script_input(MapcScript *script, MapcInput input, MapcScriptFocus focus,
                       MapcFault *fault);

#define MAPC_MAX_FACTS 12

typedef struct MapcFacts {
    uint32_t count;
    MapcLabel names[MAPC_MAX_FACTS], values[MAPC_MAX_FACTS];
} MapcFacts;

// What the script's game.describe says of a location.
bool mapc_script_describe(MapcScript *script, MapcPlace location, MapcFacts *facts,
                          MapcFault *fault);

// ---- Reloading ----

// Goes on with another text, and with the state and the pending commands. The schema, the
// simulation and the state are then new objects. On failure nothing has changed.
bool mapc_script_replace(MapcScript *script, MapcBytes bytes, MapcFault *fault);

typedef enum MapcReload { MAPC_RELOAD_NONE, MAPC_RELOAD_DONE, MAPC_RELOAD_REFUSED } MapcReload;

// Reads the script's file. Call it a few times a second: a new text replaces the old once two calls
// in a row have read it, since a file may be half saved. Each text is refused only once.
MapcReload mapc_script_watch(MapcScript *script, MapcFault *fault);

MAPC_END_DECLS

#endif
