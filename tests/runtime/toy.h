// A small game with every kind of table and cell, whose outcome hangs on the order of its events.
#pragma once

#include "support/program.h"

#include <mapc/runtime.h>

enum { TOY_WORLD, TOY_LOCATIONS, TOY_UNITS };
enum { TOY_DIGEST, TOY_OWNER, TOY_PEOPLE, TOY_NAME, TOY_AT, TOY_FRIEND, TOY_COLUMNS };
enum { TOY_CAPACITY = 8 };

extern const MapcSchema TOY_SCHEMA;
extern const MapcRules TOY_RULES;

// These last as long as the test.
const MapcPack *open_pack(const char *path);
const MapcPack *frozen_pack(void);
MapcState *keep_state(MapcState *state);
MapcState *toy_state(void);
MapcSim *toy_sim(MapcState *state, const MapcRules *rules, void *context, uint32_t threads);

// Runs ticks with seeded commands. `recording` may be NULL. False if memory ran out.
bool toy_play(MapcSim *sim, uint64_t seed, uint32_t ticks, MapcReplay *recording, MapcFault *fault);
