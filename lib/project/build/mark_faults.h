// Writes the picture that --mark-faults asks for.
#pragma once

#include "model/surface.h"
#include "os/transaction.h"

// It is written whether or not the build goes on, but never over one of the build's inputs. This
// commits the transaction, so nothing may be staged in it yet.
void mark_faults(Arena *arena, const char *path, const MapFile *map, const char *ledger,
                 const Surface *surface, int threads, Transaction *transaction, Diagnostics *diags);
