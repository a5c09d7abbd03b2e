// What each stage promises the next. A broken promise is a fault in mapc, and stops the program in
// every kind of build: a wrong key in the ledger could never be taken back.
#pragma once

#include "compile/keys/events.h"
#include "compile/seeds/seeds.h"

void assert_pieces(const Pieces *pieces);
void assert_seeding(const Pieces *pieces, const Seeding *seeding);
void assert_matched(const MatchedMap *map);
void assert_update(const LedgerUpdate *update);
