// A map in the folder game/ of a git repository, with a file for each island, so that the sources
// of two branches never conflict.
#pragma once

#include "team.h"

#define ISLAND_MAP "game/map.json"
#define ISLAND_KEYS "game/keys.jsonl"

typedef enum { ISLAND_HOME, ISLAND_ALPHA, ISLAND_BETA, ISLAND_GAMMA, ISLAND_COUNT } Island;

// Commits a map that has Home, on main. `driver` is the end of the merge driver's command, or NULL
// for no driver.
void islands_init(const char *driver, bool without_outlines);

// Draws the island, builds and commits.
void islands_raise(Island island);

// Only draws it, under that name.
void islands_draw(Island island, const char *name);

void islands_build_and_commit(void);

// The record in a ledger that is named as PATH or REV:PATH, as JSON. `key` is LEVEL/KEY.
const cJSON *islands_record(const char *ledger, const char *key);

// The shell's $0 is mapc.
Outcome run_shell(int status, const char *script);
