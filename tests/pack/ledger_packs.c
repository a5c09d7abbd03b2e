#include "ledger_packs.h"

#include "output/packing/map_pack.h"

#include <stdlib.h>

static int compare_places(const void *a, const void *b) {
    return strcmp(((const AtlasPlace *)a)->key, ((const AtlasPlace *)b)->key);
}

Slice pack_bytes_of(Slice text) {
    Arena *arena = test_arena();
    const Ledger *ledger = ledger_fixture_read(text);
    Atlas atlas = {.owners = runmap_begin(arena, ledger_frame(ledger)->canvas, 0, 50, 0)};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        AtlasPlace *places = atlas.places[level] =
            NEW(arena, AtlasPlace, ledger_record_count(ledger));
        for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
            const Record *record = ledger_record(ledger, i);
            if (record->level == level && record_is_live(record)) {
                places[atlas.counts[level]++] =
                    (AtlasPlace){record->key, .parent = level < LEVEL_SUBCONTINENT ? 0 : NONE,
                                 .pixels = record->facts.size};
            }
        }
        qsort(places, atlas.counts[level], sizeof *places, compare_places);
    }
    for (int y = 0; y < 50; y++) {
        runmap_add(arena, &atlas.owners, 0, 100, 0);
        runmap_end_row(&atlas.owners);
    }
    atlas.neighbors.first = NEW(arena, uint32_t, atlas.counts[LEVEL_LOCATION] + 1);
    return file_parts_join(arena, map_pack(arena, &atlas, NULL, ledger, false, 1));
}

uint64_t revision_of(Slice text) {
    const History *history = ledger_fixture_history(text);
    return history->revisions.items[history->heads.items[0]].id;
}

Slice ledger_with_shares(void) {
    Slice base = ledger_fixture_first();
    Slice ours = ledger_fixture_add(base, SPLIT("rye", 3, "['dover',30,100],['deal',10,50]"));
    Slice theirs = ledger_fixture_add(base, SPLIT("hythe", 4, "['dover',20,100]"));
    return ledger_fixture_add(ledger_fixture_merge(ours, theirs, ""),
                              DIVIDE("deal", "'dover'", "['dover',30],['rye',10]"));
}
