// CK3's landed titles, which are the hierarchy of its provinces.
#pragma once

#include "games/nested/nesting.h"

#define TITLES_FOLDER "common/landed_titles"

// A BlockLevel, by the title's prefix: from b_ for a location to h_ for a continent.
Level title_level(const ScriptEntry *block, Level outer);

// By block: the row of a barony's province, or NONE.
uint32_t *title_rows(const GameTable *table, NestedBlocks titles);

// A Game's `read_hierarchy`.
void ck3_read_titles(GameTable *table, GameFiles *files, Diagnostics *diags);

void ck3_write_titles(GameExport *job);

// Lists each line of the mod that names a title which an export has taken out or renamed.
// `titles` are those that there are now.
void titles_report_mentions(const Nesting *nesting, NestedBlocks titles);
