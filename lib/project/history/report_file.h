// The table of `mapc report` as a file for a spreadsheet.
#pragma once

#include "os/transaction.h"

// `table` is CSV in UTF-8. It replaces an earlier report, and no other file.
bool report_file_write(Arena *arena, const char *path, Slice table, Rollback *rollback,
                       Diagnostics *diags);
