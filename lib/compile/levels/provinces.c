#include "compile/levels/provinces.h"

static void offer(Tier *tier, uint32_t child, uint32_t record) {
    const Division *province = child == NONE ? NULL : tier_named_parent(tier, child);
    if (province && !province->key_by_hand && tier->record_of[tier->leader[child]] == NONE &&
        record != NONE && tier_may_match(tier, record) &&
        kinds_alike(ledger_record(tier->brief->ledger, record)->facts.kind, province->kind)) {
        tier_match(tier, tier->leader[child], record);
    }
}

void provinces_match(Tier *tier) {
    const Ledger *ledger = tier->brief->ledger;
    if (!tier->divisions->by_key[LEVEL_PROVINCE].count) {
        return;
    }
    for (uint32_t child = 0; child < tier->count; child++) {
        const Division *province = tier_named_parent(tier, child);
        uint32_t record = tier_old_parent(tier, child);
        // A slug that has passed to another place's name takes no key along.
        if (province && record == ledger_find(ledger, LEVEL_PROVINCE, province->key)) {
            offer(tier, child, record);
        }
    }
    for (uint32_t child = 0; child < tier->count; child++) {
        const Division *province = tier_named_parent(tier, child);
        uint32_t record = tier_old_parent(tier, child);
        if (province && record != NONE &&
            string_equal(province->name, ledger_record(ledger, record)->facts.name)) {
            offer(tier, child, record);
        }
    }
    for (uint32_t record = 0; record < ledger_record_count(ledger); record++) {
        if (tier_may_match(tier, record)) {
            offer(tier, tier_child_at(tier, ledger_record(ledger, record)->facts.center), record);
        }
    }
}
