#include "output/former_keys.h"

#include "base/sort.h"

Indexes former_keys_list(Arena *arena, const Ledger *ledger, Level level) {
    Strings keys = {0};
    Indexes records = {0};
    FOR_RECORDS (record, ledger) {
        if (record->level == level && !record_is_live(record)) {
            PUSH(arena, keys, record->key);
        }
    }
    const uint32_t *order = sort_by_string(arena, keys.items, keys.count);
    for (uint32_t i = 0; i < keys.count; i++) {
        PUSH(arena, records, ledger_find(ledger, level, keys.items[order[i]]));
    }
    return records;
}
