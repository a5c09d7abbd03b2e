// The forms in which `mapc show` tells a key's life.
#pragma once

#include "command.h"
#include "ledger/life.h"

void add_life_text(Text *out, const Ledger *ledger, const Life *life);

// One object.
void add_life_json(Text *out, const Ledger *ledger, const Life *life);
