// One tick: the commands that are due, then each system in turn. Events are delivered after the
// commands and after each system, so none is left waiting between ticks.
#ifndef MAPC_RUNTIME_SIM_H
#define MAPC_RUNTIME_SIM_H

#include "mapc/runtime/state.h"
#include "mapc/runtime/workers.h"

MAPC_BEGIN_DECLS

typedef struct MapcSim MapcSim;

// The only way in for a player, a peer or a replay. So trust no part of one.
typedef struct MapcCommand {
    uint64_t tick; // that carries it out
    uint32_t type;
    uint32_t args[5];
} MapcCommand;

typedef struct MapcEvent {
    uint32_t type;
    uint32_t args[3];
} MapcEvent;

// The rows `first` to `end` - 1 of a system's table. Batches run at the same time, so each writes
// only to its own rows. In other rows it reads the previous tick, or a column that this system
// does not write. For any other change, such as a spawn, it emits an event.
typedef struct MapcBatch {
    MapcState *state;
    void *context;
    uint32_t first, end;
    uint32_t worker; // as for a MapcTask
    struct MapcEventQueue *events;
} MapcBatch;

typedef struct MapcSystem {
    void (*update)(const MapcBatch *batch);
    uint32_t table;
    uint32_t batch_rows; // 0 for the whole table in one batch
} MapcSystem;

// `command` and `event` run on the calling thread, may change anything, and may be NULL.
typedef struct MapcRules {
    void (*command)(MapcSim *sim, MapcCommand command, void *context);
    void (*event)(MapcSim *sim, MapcEvent event, void *context);
    const MapcSystem *systems;
    uint32_t system_count;
} MapcRules;

// Everything given must outlive it. NULL on failure.
MapcSim *mapc_sim_create(MapcState *state, const MapcRules *rules, void *context,
                         MapcWorkers *workers, MapcFault *fault);

// Takes NULL too.
void mapc_sim_destroy(MapcSim *sim);

MapcState *mapc_sim_state(const MapcSim *sim);

// Call it between ticks. A command whose tick is 0, or has begun, is stamped with the next.
// Those of one tick are carried out in the order in which they came.
bool mapc_sim_submit(MapcSim *sim, MapcCommand command, MapcFault *fault);

// False if memory ran out for an event. The state is then of no further use.
bool mapc_sim_tick(MapcSim *sim, MapcFault *fault);

typedef struct MapcCommands {
    const MapcCommand *items; // good until the next submit or tick
    size_t count;
} MapcCommands;

MapcCommands mapc_sim_carried_out(const MapcSim *sim); // by the last tick
MapcCommands mapc_sim_pending(const MapcSim *sim);

// A system's events are delivered by batch, and within one as they were emitted.
void mapc_batch_emit(const MapcBatch *batch, MapcEvent event);

// From `command` or `event`. It is delivered after all that are already waiting.
void mapc_sim_emit(MapcSim *sim, MapcEvent event);

MAPC_END_DECLS

#endif
