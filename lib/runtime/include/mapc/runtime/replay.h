// A run: the state that it began with, its commands, and the state's hash after every tick.
#ifndef MAPC_RUNTIME_REPLAY_H
#define MAPC_RUNTIME_REPLAY_H

#include "mapc/runtime/file.h"
#include "mapc/runtime/sim.h"

MAPC_BEGIN_DECLS

typedef struct MapcReplay MapcReplay;

// Takes NULL too.
void mapc_replay_destroy(MapcReplay *replay);

uint64_t mapc_replay_last_tick(const MapcReplay *replay);

// What mapc_replay_set_rules() was given, or 0.
uint64_t mapc_replay_rules(const MapcReplay *replay);

// ---- Recording ----

// NULL on failure, as on a draft's pack.
MapcReplay *mapc_replay_begin(const MapcState *state, MapcFault *fault);

// Records a hash of rules that are no part of the program, such as a script.
void mapc_replay_set_rules(MapcReplay *replay, uint64_t hash);

// Call it after every tick.
bool mapc_replay_record(MapcReplay *replay, const MapcSim *sim, MapcFault *fault);

// As mapc_can_save() and mapc_save() do for saves.
bool mapc_replay_can_write(const char *path, MapcFault *fault);
bool mapc_replay_write(const MapcReplay *replay, const char *path, MapcFault *fault);

// ---- Playing ----

// Unlike a save, a replay needs the very pack and the very version of the rules that made it.
// `start` gets a new state to play it from. NULL on failure.
MapcReplay *mapc_replay_read(const char *path, const MapcPack *pack, const MapcSchema *schema,
                             MapcState **start, MapcFault *fault);

// `name` stands for the file in messages.
MapcReplay *mapc_replay_read_bytes(MapcBytes bytes, const char *name, const MapcPack *pack,
                                   const MapcSchema *schema, MapcState **start, MapcFault *fault);

// Submits all of its commands, each for its own tick.
bool mapc_replay_feed(const MapcReplay *replay, MapcSim *sim, MapcFault *fault);

// False if the replay has another hash for the state's tick.
bool mapc_replay_agrees(const MapcReplay *replay, const MapcState *state);

// Whether two runs differ at any tick that both reach. `tick` gets the first.
bool mapc_replays_part(const MapcReplay *a, const MapcReplay *b, uint64_t *tick);

MAPC_END_DECLS

#endif
