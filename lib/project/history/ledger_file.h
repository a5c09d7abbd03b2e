// Finds and reads the ledger that a command is to look at.
#pragma once

#include "ledger/ledger.h"

// `name` is a path or REV:PATH. NULL means the ledger of ./map.json, or else keys.jsonl.
const Ledger *ledger_file_read(Arena *arena, const char *name, Diagnostics *diags);
