#undef NDEBUG
#include "compile/invariants.h"

#include <assert.h>

// They cover the map.
void assert_pieces(const Pieces *pieces) {
    int64_t pixels = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        assert(pieces->items[i].index == i && pieces->items[i].area && pieces->items[i].pixels > 0);
        pixels += pieces->items[i].pixels;
    }
    assert(pixels == (int64_t)pieces->map.canvas.width * pieces->map.canvas.height);
}

// Every piece but a sliver is shared out among its seeds, and each has a part.
void assert_seeding(const Pieces *pieces, const Seeding *seeding) {
    for (uint32_t i = 0; i < pieces->count; i++) {
        const SeededPiece *seeded = &seeding->pieces[i];
        int64_t pixels = 0;
        FOR_EACH (seed, seeded->seeds) {
            assert(seed->pixels > 0);
            pixels += seed->pixels;
        }
        assert(pixels == (seeded->is_sliver ? 0 : seeded->piece->pixels));
    }
}

// Each place holds its center, and no two have one record.
void assert_matched(const MatchedMap *map) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < map->counts[level]; i++) {
            const Record *record = map->places[level][i].record;
            assert(matched_at(map, map->places[level][i].facts.center, level) == i);
            assert(!record || (record->level == level && !record_is_retired(record) &&
                               map->place_of[record->index] == i));
        }
    }
}

// A key that is not retired either stays with its place or has a fate.
void assert_update(const LedgerUpdate *update) {
    FOR_RECORDS (record, update->ledger) {
        uint32_t place = update->keyed.map.place_of[record->index];
        assert((update->fates[record->index] == FATE_UNCHANGED) ==
               (place != NONE || record_is_retired(record)));
        assert(place == NONE || update->keyed.places[record->level][place].key == record->key);
    }
}
