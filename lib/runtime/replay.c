#include "mapc/runtime/replay.h"

#include "cells.h"
#include "envelope.h"
#include "grow.h"
#include "mapc/runtime/save.h"

#include <string.h>

// Format 2 adds the rules' hash and the payloads. A replay with neither is written in format 1, so
// that the programs that know only that one can play it.
static const FileType REPLAY = {"MAPCPLAY", "replay", 2};

_Static_assert(sizeof(MapcCommand) == 32, "commands are written as they lie in memory");

struct MapcReplay {
    uint64_t fingerprint, rules;
    MapcBytes start; // a save
    uint64_t first_tick;
    MapcCommand *commands;
    size_t command_count, command_capacity;
    uint64_t *hashes; // from that of the start
    size_t hash_count, hash_capacity;
    MapcBytes payloads; // for each command, a u32 size and the bytes
    size_t payload_capacity;
};

void mapc_replay_destroy(MapcReplay *replay) {
    if (replay) {
        free(replay->start.data);
        free(replay->commands);
        free(replay->hashes);
        free(replay->payloads.data);
        free(replay);
    }
}

uint64_t mapc_replay_last_tick(const MapcReplay *replay) {
    return replay->first_tick + replay->hash_count - 1;
}

uint64_t mapc_replay_rules(const MapcReplay *replay) {
    return replay->rules;
}

void mapc_replay_set_rules(MapcReplay *replay, uint64_t hash) {
    replay->rules = hash;
}

static bool append_payload(MapcReplay *replay, MapcPayload payload, MapcFault *fault) {
    uint32_t size = (uint32_t)payload.size;
    size_t at = replay->payloads.size;
    uint8_t *room =
        grow_array(replay->payloads.data, &replay->payload_capacity, at + sizeof size + size, 1);
    if (!room) {
        return mapc_raise_memory(fault);
    }
    memcpy(room + at, &size, sizeof size);
    if (size) {
        memcpy(room + at + sizeof size, payload.bytes, size);
    }
    replay->payloads = (MapcBytes){room, at + sizeof size + size};
    return true;
}

// Adds all or nothing. The items need not be aligned.
static bool append(MapcReplay *replay, const void *commands, size_t command_count,
                   const void *hashes, size_t hash_count, MapcFault *fault) {
    MapcCommand *command_room =
        grow_array(replay->commands, &replay->command_capacity,
                   replay->command_count + command_count + 1, sizeof(MapcCommand));
    if (!command_room) {
        return mapc_raise_memory(fault);
    }
    replay->commands = command_room;
    uint64_t *hash_room = grow_array(replay->hashes, &replay->hash_capacity,
                                     replay->hash_count + hash_count, sizeof(uint64_t));
    if (!hash_room) {
        return mapc_raise_memory(fault);
    }
    replay->hashes = hash_room;
    if (command_count) {
        memcpy(command_room + replay->command_count, commands, command_count * sizeof(MapcCommand));
    }
    memcpy(hash_room + replay->hash_count, hashes, hash_count * sizeof(uint64_t));
    replay->command_count += command_count;
    replay->hash_count += hash_count;
    return true;
}

static MapcReplay *create(const MapcState *start, MapcFault *fault) {
    MapcReplay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        mapc_raise_memory(fault);
        return NULL;
    }
    replay->fingerprint = mapc_info(start->pack).fingerprint;
    replay->first_tick = start->tick;
    if (!mapc_save_bytes(start, &replay->start, fault)) {
        free(replay);
        return NULL;
    }
    return replay;
}

MapcReplay *mapc_replay_begin(const MapcState *state, MapcFault *fault) {
    MapcReplay *replay = create(state, fault);
    uint64_t hash = mapc_state_hash(state);
    if (replay && !append(replay, NULL, 0, &hash, 1, fault)) {
        mapc_replay_destroy(replay);
        return NULL;
    }
    return replay;
}

bool mapc_replay_record(MapcReplay *replay, const MapcSim *sim, MapcFault *fault) {
    const MapcState *state = mapc_sim_state(sim);
    if (state->tick != mapc_replay_last_tick(replay) + 1) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "a replay must record every tick, once");
    }
    MapcCommands commands = mapc_sim_carried_out(sim);
    uint64_t hash = mapc_state_hash(state);
    size_t payloads_before = replay->payloads.size;
    bool whole = true;
    for (size_t i = 0; whole && i < commands.count; i++) {
        whole = append_payload(replay, mapc_sim_payload_of(sim, &commands.items[i]), fault);
    }
    if (whole && append(replay, commands.items, commands.count, &hash, 1, fault)) {
        return true;
    }
    replay->payloads.size = payloads_before;
    return false;
}

bool mapc_replay_can_write(const char *path, MapcFault *fault) {
    return mapc__envelope_may_replace(REPLAY, path, fault) && mapc_can_write_file(path, fault);
}

bool mapc_replay_write(const MapcReplay *replay, const char *path, MapcFault *fault) {
    FileType type = REPLAY;
    if (!replay->rules && replay->payloads.size == replay->command_count * sizeof(uint32_t)) {
        type.format = 1;
    }
    EnvelopeWriter writer = mapc__envelope_begin(type);
    mapc__put_u64(&writer, replay->fingerprint);
    mapc__put_u64(&writer, replay->start.size);
    mapc__put_bytes(&writer, replay->start.data, replay->start.size);
    mapc__put_u64(&writer, replay->command_count);
    mapc__put_bytes(&writer, replay->commands, replay->command_count * sizeof(MapcCommand));
    mapc__put_u64(&writer, replay->hash_count);
    mapc__put_bytes(&writer, replay->hashes, replay->hash_count * sizeof(uint64_t));
    if (type.format > 1) {
        mapc__put_u64(&writer, replay->rules);
        mapc__put_bytes(&writer, replay->payloads.data, replay->payloads.size);
    }
    MapcBytes bytes;
    bool written = mapc__envelope_seal(&writer, &bytes, fault) &&
                   mapc__envelope_may_replace(REPLAY, path, fault) &&
                   mapc_write_file(path, bytes.data, bytes.size, fault);
    free(bytes.data);
    return written;
}

static MapcState *get_start(EnvelopeReader *reader, const MapcPack *pack,
                            const MapcSchema *schema) {
    uint64_t fingerprint = mapc__get_u64(reader);
    uint64_t size = mapc__get_u64(reader);
    uint8_t *save = mapc__get_bytes(reader, size, 1);
    if (!save) {
        return NULL;
    }
    if (fingerprint != mapc_info(pack).fingerprint) {
        mapc_raise(reader->fault, MAPC_FAULT_FOREIGN,
                   "%s: this was recorded on another map, or another build of this one; "
                   "play it on the pack that it was recorded on",
                   reader->name);
        return NULL;
    }
    MapcLoadReport report;
    MapcState *start = mapc_load_bytes((MapcBytes){save, (size_t)size}, reader->name, pack, schema,
                                       &report, reader->fault);
    if (start && report.version != schema->version) {
        mapc_raise(reader->fault, MAPC_FAULT_FOREIGN,
                   "%s: this was recorded by version %u of the game, and this is %u; "
                   "play it with that version",
                   reader->name, report.version, schema->version);
        mapc_state_destroy(start);
        return NULL;
    }
    return start;
}

static bool get_rules_and_payloads(EnvelopeReader *reader, MapcReplay *replay, uint64_t count) {
    bool are_there = reader->type.format > 1;
    replay->rules = are_there ? mapc__get_u64(reader) : 0;
    for (uint64_t i = 0; i < count; i++) {
        uint32_t size = are_there ? mapc__get_u32(reader) : 0;
        const uint8_t *bytes = mapc__get_bytes(reader, size, 1);
        if (!bytes || size > MAPC_MAX_PAYLOAD) {
            return mapc__reader_refuse(reader);
        }
        if (!append_payload(replay, (MapcPayload){bytes, size}, reader->fault)) {
            return false;
        }
    }
    return true;
}

static bool get_run(EnvelopeReader *reader, MapcReplay *replay) {
    uint64_t command_count = mapc__get_u64(reader);
    const uint8_t *commands = mapc__get_bytes(reader, command_count, sizeof(MapcCommand));
    uint64_t hash_count = mapc__get_u64(reader);
    const uint8_t *hashes = mapc__get_bytes(reader, hash_count, sizeof(uint64_t));
    if (!get_rules_and_payloads(reader, replay, command_count)) {
        return false;
    }
    if (!mapc__reader_finish(reader) || hash_count == 0) {
        return mapc__reader_refuse(reader);
    }
    if (!append(replay, commands, (size_t)command_count, hashes, (size_t)hash_count,
                reader->fault)) {
        return false;
    }
    uint64_t earliest = replay->first_tick + 1;
    for (size_t i = 0; i < replay->command_count; i++) {
        uint64_t tick = replay->commands[i].tick;
        if (tick < earliest || tick > mapc_replay_last_tick(replay)) {
            return mapc__reader_refuse(reader);
        }
        earliest = tick;
    }
    return true;
}

MapcReplay *mapc_replay_read_bytes(MapcBytes bytes, const char *name, const MapcPack *pack,
                                   const MapcSchema *schema, MapcState **start, MapcFault *fault) {
    EnvelopeReader reader;
    *start = mapc__envelope_open(&reader, REPLAY, bytes, name, fault)
                 ? get_start(&reader, pack, schema)
                 : NULL;
    MapcReplay *replay = *start ? create(*start, fault) : NULL;
    if (replay && get_run(&reader, replay)) {
        return replay;
    }
    mapc_replay_destroy(replay);
    mapc_state_destroy(*start);
    *start = NULL;
    return NULL;
}

MapcReplay *mapc_replay_read(const char *path, const MapcPack *pack, const MapcSchema *schema,
                             MapcState **start, MapcFault *fault) {
    MapcBytes bytes;
    *start = NULL;
    if (!mapc_read_file(path, &bytes, fault)) {
        return NULL;
    }
    MapcReplay *replay = mapc_replay_read_bytes(bytes, path, pack, schema, start, fault);
    free(bytes.data);
    return replay;
}

bool mapc_replay_feed(const MapcReplay *replay, MapcSim *sim, MapcFault *fault) {
    const uint8_t *at = replay->payloads.data;
    for (size_t i = 0; i < replay->command_count; i++) {
        uint32_t size;
        memcpy(&size, at, sizeof size);
        MapcPayload payload = {at + sizeof size, size};
        if (!mapc_sim_submit_payload(sim, replay->commands[i], payload, fault)) {
            return false;
        }
        at += sizeof size + size;
    }
    return true;
}

static const uint64_t *hash_at(const MapcReplay *replay, uint64_t tick) {
    return tick >= replay->first_tick && tick <= mapc_replay_last_tick(replay)
               ? &replay->hashes[tick - replay->first_tick]
               : NULL;
}

bool mapc_replay_agrees(const MapcReplay *replay, const MapcState *state) {
    const uint64_t *hash = hash_at(replay, state->tick);
    return !hash || *hash == mapc_state_hash(state);
}

bool mapc_replays_part(const MapcReplay *a, const MapcReplay *b, uint64_t *tick) {
    for (size_t i = 0; i < a->hash_count; i++) {
        const uint64_t *other = hash_at(b, a->first_tick + i);
        if (other && *other != a->hashes[i]) {
            *tick = a->first_tick + i;
            return true;
        }
    }
    return false;
}
