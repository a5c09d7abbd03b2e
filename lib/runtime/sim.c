#include "mapc/runtime/sim.h"

#include "cells.h"
#include "grow.h"

#include <string.h>

typedef struct MapcEventQueue {
    MapcEvent *items;
    size_t count, capacity;
    bool failed;
    MapcFault *fault; // why, or NULL if it was for want of memory
} EventQueue;

struct MapcSim {
    MapcState *state;
    const MapcRules *rules;
    void *context;
    MapcWorkers *workers;

    // By tick. Those before `begun` are spent, and those from there to `done` were the last tick's.
    MapcCommand *commands;
    MapcPayload *payloads; // one for each
    size_t begun, done, command_count, command_capacity, payload_capacity;

    void **contexts;   // one for each system
    uint32_t system;   // that is running
    EventQueue raised; // by the rules' `command` and `event`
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
    void **contexts = calloc((size_t)rules->system_count + 1, sizeof *contexts);
    if (!sim || !contexts) {
        free(sim);
        free(contexts);
        mapc_raise_memory(fault);
        return NULL;
    }
    for (uint32_t i = 0; i < rules->system_count; i++) {
        contexts[i] = context;
    }
    sim->contexts = contexts;
    sim->state = state;
    sim->rules = rules;
    sim->context = context;
    sim->workers = workers;
    sim->queue_count = most;
    return sim;
}

// Removes the commands from `first` to `end` - 1.
static void remove_commands(MapcSim *sim, size_t first, size_t end) {
    if (first == end) {
        return;
    }
    for (size_t i = first; i < end; i++) {
        free((void *)sim->payloads[i].bytes);
    }
    size_t later = sim->command_count - end;
    memmove(sim->commands + first, sim->commands + end, later * sizeof(MapcCommand));
    memmove(sim->payloads + first, sim->payloads + end, later * sizeof(MapcPayload));
    sim->command_count = first + later;
}

void mapc_sim_destroy(MapcSim *sim) {
    if (!sim) {
        return;
    }
    for (uint32_t i = 0; i < sim->queue_count; i++) {
        free(sim->queues[i].items);
    }
    free(sim->raised.items);
    free(sim->raised.fault);
    remove_commands(sim, 0, sim->command_count);
    free(sim->commands);
    free(sim->payloads);
    free(sim->contexts);
    free(sim);
}

MapcState *mapc_sim_state(const MapcSim *sim) {
    return sim->state;
}

void mapc_sim_set_context(MapcSim *sim, uint32_t system, void *context) {
    if (system < sim->rules->system_count) {
        sim->contexts[system] = context;
    }
}

static bool make_room_for_command(MapcSim *sim) {
    if (sim->begun > sim->command_count / 2) {
        remove_commands(sim, 0, sim->begun);
        sim->done -= sim->begun;
        sim->begun = 0;
    }
    size_t count = sim->command_count + 1;
    MapcCommand *commands =
        grow_array(sim->commands, &sim->command_capacity, count, sizeof *commands);
    if (!commands) {
        return false;
    }
    sim->commands = commands;
    MapcPayload *payloads =
        grow_array(sim->payloads, &sim->payload_capacity, count, sizeof *payloads);
    sim->payloads = payloads ? payloads : sim->payloads;
    return payloads != NULL;
}

bool mapc_sim_submit_payload(MapcSim *sim, MapcCommand command, MapcPayload payload,
                             MapcFault *fault) {
    if (payload.size > MAPC_MAX_PAYLOAD) {
        return mapc_raise(fault, MAPC_FAULT_INPUT,
                          "a command's payload is over 1 MiB; send it as several commands");
    }
    void *copy = payload.size ? malloc(payload.size) : NULL;
    if (copy) {
        memcpy(copy, payload.bytes, payload.size);
    }
    if ((payload.size && !copy) || !make_room_for_command(sim)) {
        free(copy);
        return mapc_raise_memory(fault);
    }
    if (command.tick <= sim->state->tick) {
        command.tick = sim->state->tick + 1;
    }
    size_t at = sim->command_count++;
    for (; at > sim->done && sim->commands[at - 1].tick > command.tick; at--) {
        sim->commands[at] = sim->commands[at - 1];
        sim->payloads[at] = sim->payloads[at - 1];
    }
    sim->commands[at] = command;
    sim->payloads[at] = (MapcPayload){copy, payload.size};
    return true;
}

bool mapc_sim_submit(MapcSim *sim, MapcCommand command, MapcFault *fault) {
    return mapc_sim_submit_payload(sim, command, (MapcPayload){0}, fault);
}

MapcPayload mapc_sim_payload(const MapcSim *sim) {
    return sim->done > sim->begun ? sim->payloads[sim->done - 1] : (MapcPayload){0};
}

MapcPayload mapc_sim_payload_of(const MapcSim *sim, const MapcCommand *item) {
    return sim->payloads[item - sim->commands];
}

void mapc_sim_withdraw(MapcSim *sim, size_t nth) {
    if (nth < sim->command_count - sim->done) {
        remove_commands(sim, sim->done + nth, sim->done + nth + 1);
    }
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
        queue->failed = true;
    }
}

void mapc_batch_emit(const MapcBatch *batch, MapcEvent event) {
    push_event(batch->events, event);
}

void mapc_sim_emit(MapcSim *sim, MapcEvent event) {
    push_event(&sim->raised, event);
}

static void fail_queue(EventQueue *queue, const MapcFault *fault) {
    if (!queue->failed) {
        queue->failed = true;
        queue->fault = malloc(sizeof *fault);
        if (queue->fault) {
            *queue->fault = *fault;
        }
    }
}

void mapc_batch_fail(const MapcBatch *batch, const MapcFault *fault) {
    fail_queue(batch->events, fault);
}

void mapc_sim_fail(MapcSim *sim, const MapcFault *fault) {
    fail_queue(&sim->raised, fault);
}

static void run_batch(void *context, uint32_t index, uint32_t worker) {
    MapcSim *sim = context;
    const MapcSystem *system = &sim->rules->systems[sim->system];
    uint32_t rows = mapc_state_rows(sim->state, system->table);
    uint32_t size = system->batch_rows ? system->batch_rows : rows;
    uint32_t first = index * size;
    system->update(&(MapcBatch){.state = sim->state,
                                .context = sim->contexts[sim->system],
                                .first = first,
                                .end = rows - first > size ? first + size : rows,
                                .worker = worker,
                                .events = &sim->queues[index]});
}

// These three return the queue that holds the first failure, or NULL.

static const EventQueue *deliver(MapcSim *sim, EventQueue *queue) {
    if (queue->failed) {
        return queue;
    }
    for (size_t i = 0; sim->rules->event && i < queue->count && !sim->raised.failed; i++) {
        sim->rules->event(sim, queue->items[i], sim->context);
    }
    queue->count = 0;
    return sim->raised.failed ? &sim->raised : NULL;
}

static const EventQueue *carry_out_commands(MapcSim *sim) {
    sim->begun = sim->done;
    while (sim->done < sim->command_count && sim->commands[sim->done].tick <= sim->state->tick &&
           !sim->raised.failed) {
        MapcCommand command = sim->commands[sim->done++];
        if (sim->rules->command) {
            sim->rules->command(sim, command, sim->context);
        }
    }
    return deliver(sim, &sim->raised);
}

static const EventQueue *run_system(MapcSim *sim, uint32_t system) {
    sim->system = system;
    uint32_t batches = batch_count(sim->state, &sim->rules->systems[system]);
    mapc_workers_run(sim->workers, batches, run_batch, sim);
    const EventQueue *failed = NULL;
    for (uint32_t batch = 0; !failed && batch < batches; batch++) {
        failed = deliver(sim, &sim->queues[batch]);
    }
    return failed ? failed : deliver(sim, &sim->raised);
}

static void empty_queue(EventQueue *queue) {
    free(queue->fault);
    *queue = (EventQueue){.items = queue->items, .capacity = queue->capacity};
}

static void take_back_tick(MapcSim *sim) {
    for (uint32_t i = 0; i < sim->queue_count; i++) {
        empty_queue(&sim->queues[i]);
    }
    empty_queue(&sim->raised);
    sim->done = sim->begun;
    mapc__state_undo_tick(sim->state);
}

bool mapc_sim_tick(MapcSim *sim, MapcFault *fault) {
    mapc_state_begin_tick(sim->state);
    const EventQueue *failed = carry_out_commands(sim);
    for (uint32_t i = 0; !failed && i < sim->rules->system_count; i++) {
        failed = run_system(sim, i);
    }
    if (!failed) {
        return true;
    }
    if (!failed->fault) {
        mapc_raise_memory(fault);
    } else if (fault) {
        *fault = *failed->fault;
    }
    take_back_tick(sim);
    return false;
}
