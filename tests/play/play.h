// What the game's tests share. All that these return lasts as long as the test.
#pragma once

#include "scenes/scenes.h"
#include "support/program.h"

#define FROZEN(name) (TESTDATA "/formats/1/" name)
#define EXAMPLE(name) (TESTDATA "/anatolia/" name)

#define test_play(status, ...) test_program(status, PLAY_PROGRAM, "--headless", __VA_ARGS__)

// The last line of a run that succeeds.
#define hash_of(...) last_line(test_play(0, __VA_ARGS__).out)

const char *last_line(const char *text);

// Builds a map into a folder of the scratch folder, with the ledger "keys.jsonl" there. Returns the
// report, as JSON.
const char *build_map(const char *map, const char *folder);

// Builds the example, with its own ledger, and returns the pack's path.
const char *example_pack(void);

const MapcPack *open_pack(const char *path);
Campaign *open_campaign(const MapcPack *pack, CampaignStart start);
