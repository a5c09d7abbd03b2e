// What the files of this folder share.
#pragma once

#include "games/common/mod.h"
#include "model/atlas.h"

enum { CONTINENTS_FILE = FIRST_OWN_FILE, RULES_FILE, IMPASSABLE_FILE };

// Each number up to a row's gets a name, so a stray one must not be huge.
enum { MAX_CONTINENTS = 1000 };

// The name of a continent that continent.txt lacks, before its number.
#define UNNAMED_CONTINENT "continent_"

// For each value of the map, whether it is ground beside a sea or a sea beside ground.
// The values are rows, unless `row_of` is given.
bool *hoi4_coastal(const GameTable *table, const RunMap *map, const uint32_t *row_of);

// The row itself or, once that has retired, its heir's. NONE for NONE, and if there is no heir.
uint32_t hoi4_live_row(const GameExport *job, uint32_t row);

// Whether it is water now, and was of another type at the import.
bool hoi4_is_flooded(const GameExport *job, uint32_t row);

// States become areas, and strategic regions become regions.
void hoi4_read_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags);

// Warns of provinces with pixels that are in no state, or in no strategic region.
void hoi4_report_unlisted(const GameTable *table);

// The number that definition.csv is to give each row's continent. continent.txt follows.
const uint32_t *hoi4_write_continents(GameExport *job);

// The states, the strategic regions, and the files that list states.
void hoi4_write_divisions(GameExport *job);

// supply_nodes.txt and railways.txt. Edits to the states and adjacencies.csv must be applied.
void hoi4_write_supply(GameExport *job);

void hoi4_fit_to_limits(GameExport *job);
void hoi4_write_files(GameExport *job);
void hoi4_check_rules(GameExport *job);
