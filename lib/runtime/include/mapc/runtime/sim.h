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

// What a command needs beyond its five numbers, such as a name or a route.
typedef struct MapcPayload {
    const void *bytes; // aligned as malloc's memory is; NULL if there are none
    size_t size;
} MapcPayload;

#define MAPC_MAX_PAYLOAD (1 << 20)

typedef struct MapcEvent {
    uint32_t type;
    uint32_t args[3];
} MapcEvent;

// The rows `first` to `end` - 1 of a system's table. Batches run at the same time, so each writes
// only to its own rows. In other rows it reads the previous tick, or a column that this system
// does not write. For any other change, such as a spawn, it emits an event.
typedef struct MapcBatch {
    MapcState *state;
    void *context; // the system's own, or else the simulation's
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

// Gives one system, by its index in the rules, another context than the simulation's.
void mapc_sim_set_context(MapcSim *sim, uint32_t system, void *context);

// Call it between ticks. A command whose tick is 0, or has begun, is stamped with the next.
// Those of one tick are carried out in the order in which they came.
bool mapc_sim_submit(MapcSim *sim, MapcCommand command, MapcFault *fault);

// The same, with a payload, which is copied.
bool mapc_sim_submit_payload(MapcSim *sim, MapcCommand command, MapcPayload payload,
                             MapcFault *fault);

// From `command`: the payload of the one that is being carried out.
MapcPayload mapc_sim_payload(const MapcSim *sim);

// False if the rules failed, or memory ran out for an event. The tick is then taken back: the
// state is as it was before, and the tick's commands are pending again.
bool mapc_sim_tick(MapcSim *sim, MapcFault *fault);

typedef struct MapcCommands {
    const MapcCommand *items; // good until the next submit or tick
    size_t count;
} MapcCommands;

MapcCommands mapc_sim_carried_out(const MapcSim *sim); // by the last tick
MapcCommands mapc_sim_pending(const MapcSim *sim);

// The payload of an item in one of those two lists, and good for as long.
MapcPayload mapc_sim_payload_of(const MapcSim *sim, const MapcCommand *item);

// Takes back the nth pending command, such as one that makes its tick fail.
void mapc_sim_withdraw(MapcSim *sim, size_t nth);

// A system's events are delivered by batch, and within one as they were emitted.
void mapc_batch_emit(const MapcBatch *batch, MapcEvent event);

// From `command` or `event`. It is delivered after all that are already waiting.
void mapc_sim_emit(MapcSim *sim, MapcEvent event);

// These fail the tick: the first from a system, and the second from `command` or `event`. Of
// several failures, mapc_sim_tick() gives the one that a single thread would have met first.
void mapc_batch_fail(const MapcBatch *batch, const MapcFault *fault);
void mapc_sim_fail(MapcSim *sim, const MapcFault *fault);

MAPC_END_DECLS

#endif
