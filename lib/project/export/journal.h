// An export decides what is due by the mod's files, so it cannot be repeated on a mix of old and
// new ones. It first puts all that it will write into one file, from which the next can finish.
#pragma once

#include "project/export/export.h"

// The lock of the export's folder.
bool journal_lock(const Export *job, Transaction *transaction);

// Stages the job's files as one, which will be durable before any other moves.
bool journal_stage(const Export *job, Transaction *transaction);

// Once the files are committed.
bool journal_remove(const Export *job, Transaction *transaction);

// Writes what an export that was cut short has left undone, if one has. A file that someone has
// changed since stays as it is.
bool journal_finish(const Export *job, const Game *game);
