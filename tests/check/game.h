// A ledger with one key of each fate, and a game's files to check against it.
#pragma once

#include "support/program.h"

// Writes keys.jsonl in the scratch folder. Its locations:
//   dover, deal, paris, ulm   live
//   nice, split               retired, with the heir dover
//   lyon                      retired, with the heir nice, and so dover
//   metz                      retired, with the heir paris
//   berlin                    retired, with the heir deal; also a live area
//   baden                     retired, with the heir deal; also an area with the heir england
//   1066                      retired, with the heir deal
//   atlantis                  retired, with no heir
// The ids are 1 and 2 for dover and deal, 10 paris, 11 ulm, 12 nice, 13 split, 14 lyon, 15 metz,
// 16 berlin, 17 baden, 18 for "1066" and 19 atlantis.
// The area wessex is retired, with the heir england, and mercia is dormant.
void game_write_ledger(void);

const char *game_read(const char *name);

// Runs `mapc check` with these words.
#define check(status, ...) test_mapc(status, "check", __VA_ARGS__)

// The "file:line:column" of each line of a report, with spaces between them.
const char *places_in(Outcome outcome);

#define expect_places(outcome, places)                                        \
    do {                                                                      \
        const char *found = places_in(outcome);                               \
        cr_expect_str_eq(found, places, "found \"%s\", not " #places, found); \
    } while (0)
