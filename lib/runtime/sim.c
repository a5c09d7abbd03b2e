#include "mapc/runtime/sim.h"

#include "cells.h"
#include "grow.h"

#include <string.h>

typedef struct MapcEventQueue {
    MapcEvent *items;
    size_t count, capacity;
    bool lost; // for want of memory
} EventQueue;

struct MapcSim {
    MapcState *state;
    const MapcRules *rules;
    void *context;
    MapcWorkers *workers;

    // By tick. Those before `begun` are spent, and those from there to `done` were the last tick's.
    MapcCommand *commands;
    size_t begun, done, command_count, command_capacity;

    const MapcSystem *system; // that is running
    EventQueue raised;        // by the rules' `command` and `event`
    uint32_t queue_count;
    EventQueue queues[]; // one for each batch, so that their order owes nothing to the threads
};

static uint32_t batch_count(const MapcState *state, const MapcSystem *system) {
    uint32_t rows = mapc_state_rows(state, system->table);
    return system->batch_rows ? rows / system->batch_rows + (rows % system->batch_rows != 0) : 1;
}

MapcSim *mapc_sim_create(MapcState *state, const MapcRules *rules, void *context,
                         MapcWorkers *workers, MapcFault *fault) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < rules->system_count; i++) {
        if (!rules->systems[i].update || rules->systems[i].table >= state->schema->table_count) {
            mapc_raise(fault, MAPC_FAULT_INPUT, "the system %u lacks a function or a table", i);
            return NULL;
        }
        uint32_t count = batch_count(state, &rules->systems[i]);
        most = count > most ? count : most;
    }
    MapcSim *sim = calloc(1, sizeof *sim + most * sizeof(EventQueue));
    if (!sim) {
        mapc_raise_memory(fault);
        return NULL;
    }
    sim->state = state;
    sim->rules = rules;
    sim->context = context;
    sim->workers = workers;
    sim->queue_count = most;
    return sim;
}

void mapc_sim_destroy(MapcSim *sim) {
    if (!sim) {
        return;
    }
    for (uint32_t i = 0; i < sim->queue_count; i++) {
        free(sim->queues[i].items);
    }
    free(sim->raised.items);
    free(sim->commands);
    free(sim);
}

MapcState *mapc_sim_state(const MapcSim *sim) {
    return sim->state;
}

static void drop_spent_commands(MapcSim *sim) {
    sim->command_count -= sim->begun;
    sim->done -= sim->begun;
    memmove(sim->commands, sim->commands + sim->begun, sim->command_count * sizeof(MapcCommand));
    sim->begun = 0;
}

bool mapc_sim_submit(MapcSim *sim, MapcCommand command, MapcFault *fault) {
    if (sim->begun > sim->command_count / 2) {
        drop_spent_commands(sim);
    }
    MapcCommand *commands =
        grow_array(sim->commands, &sim->command_capacity, sim->command_count + 1, sizeof *commands);
    if (!commands) {
        return mapc_raise_memory(fault);
    }
    sim->commands = commands;
    if (command.tick <= sim->state->tick) {
        command.tick = sim->state->tick + 1;
    }
    size_t at = sim->command_count++;
    for (; at > sim->done && commands[at - 1].tick > command.tick; at--) {
        commands[at] = commands[at - 1];
    }
    commands[at] = command;
    return true;
}

static MapcCommands commands_between(const MapcSim *sim, size_t first, size_t end) {
    return (MapcCommands){end > first ? sim->commands + first : NULL, end - first};
}

MapcCommands mapc_sim_carried_out(const MapcSim *sim) {
    return commands_between(sim, sim->begun, sim->done);
}

MapcCommands mapc_sim_pending(const MapcSim *sim) {
    return commands_between(sim, sim->done, sim->command_count);
}

static void push_event(EventQueue *queue, MapcEvent event) {
    MapcEvent *items = grow_array(queue->items, &queue->capacity, queue->count + 1, sizeof *items);
    if (items) {
        queue->items = items;
        items[queue->count++] = event;
    } else {
        queue->lost = true;
    }
}

void mapc_batch_emit(const MapcBatch *batch, MapcEvent event) {
    push_event(batch->events, event);
}

void mapc_sim_emit(MapcSim *sim, MapcEvent event) {
    push_event(&sim->raised, event);
}

static bool deliver(MapcSim *sim, EventQueue *queue) {
    for (size_t i = 0; sim->rules->event && i < queue->count; i++) {
        sim->rules->event(sim, queue->items[i], sim->context);
    }
    queue->count = 0;
    return !queue->lost;
}

static void run_batch(void *context, uint32_t index, uint32_t worker) {
    MapcSim *sim = context;
    uint32_t rows = mapc_state_rows(sim->state, sim->system->table);
    uint32_t size = sim->system->batch_rows ? sim->system->batch_rows : rows;
    uint32_t first = index * size;
    sim->system->update(&(MapcBatch){.state = sim->state,
                                     .context = sim->context,
                                     .first = first,
                                     .end = rows - first > size ? first + size : rows,
                                     .worker = worker,
                                     .events = &sim->queues[index]});
}

bool mapc_sim_tick(MapcSim *sim, MapcFault *fault) {
    mapc_state_begin_tick(sim->state);
    sim->begun = sim->done;
    while (sim->done < sim->command_count && sim->commands[sim->done].tick <= sim->state->tick) {
        MapcCommand command = sim->commands[sim->done++];
        if (sim->rules->command) {
            sim->rules->command(sim, command, sim->context);
        }
    }
    bool whole = deliver(sim, &sim->raised);
    for (uint32_t i = 0; whole && i < sim->rules->system_count; i++) {
        sim->system = &sim->rules->systems[i];
        uint32_t batches = batch_count(sim->state, sim->system);
        mapc_workers_run(sim->workers, batches, run_batch, sim);
        for (uint32_t batch = 0; whole && batch < batches; batch++) {
            whole = deliver(sim, &sim->queues[batch]);
        }
        whole = whole && deliver(sim, &sim->raised);
    }
    return whole || mapc_raise_memory(fault);
}
