#pragma once

#include "harness.h"
#include "rules/campaign.h"

// Corrects the size and checksum of the save or replay that fills `bytes`.
void fuzz_seal(uint8_t *bytes, size_t size);

// Opens the sample game on the frozen pack, plays a few ticks, and saves and loads the result.
void fuzz_play(CampaignStart start);
