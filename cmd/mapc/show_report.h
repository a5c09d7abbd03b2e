// The forms in which `mapc show` tells a key's life.
#pragma once

#include "command.h"
#include "ledger/life.h"

void add_lives_text(Text *out, const Ledger *ledger, Indexes records);
void add_lives_json(Text *out, const Ledger *ledger, Indexes records);
