// Packs of ledgers that were written by hand.
#pragma once

#include "ledger/ledger_fixture.h"
#include "packs.h"

// A new location, whose `id` is one digit, and a retired one. `shares` is as the ledger has them.
#define SPLIT(key, id, shares) \
    BORN("location", key, id, ",'parent':'kent','color':'#00000" #id "'", ",'from':[" shares "]")
#define DIVIDE(key, heir, shares) RETIRE("location", key, heir ",'to':[" shares "]")

// The pack of a ledger's live records. The first of each level holds all below it.
Slice pack_bytes_of(Slice text);

static inline const MapcPack *pack_of(Slice text) {
    return open_bytes(pack_bytes_of(text));
}

// The id of its last revision.
uint64_t revision_of(Slice text);

// Two branches each split a location off Dover, and after their merge Deal retires.
Slice ledger_with_shares(void);
