// railways.txt, whose lines are `level count id...`: a path through provinces that touch.
#pragma once

#include "games/write/game_export.h"

// The text of a short network that joins all these rows, as far as there is land between them.
const char *railways_lay(GameExport *job, Indexes hubs);

// Leads each railway round where an edit of the map has parted two of its stops. `file` is parsed.
void railways_mend(GameExport *job, GameFile *file);

// Whether an edit has left the row unfit for a railway or a supply node.
bool railways_avoid(const GameExport *job, uint32_t row);
