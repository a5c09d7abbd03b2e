// The provinces that a table of hand-painted locations names.
#include "compile/hierarchy/grouping.h"

static void offer(Grouping *grouping, uint32_t child, const Record *record) {
    const Division *province = child == NONE ? NULL : grouping_named_parent(grouping, child);
    if (province && !province->key_by_hand && !grouping->record_of[grouping->leader[child]] &&
        grouping_may_match(grouping, record) && kinds_alike(record->facts.kind, province->kind)) {
        grouping_match(grouping, grouping->leader[child], record);
    }
}

void named_provinces_match(Arena *arena, Grouping *grouping) {
    const Ledger *ledger = grouping->input->ledger;
    if (!grouping->divisions->by_key[LEVEL_PROVINCE].count) {
        return;
    }
    for (uint32_t child = 0; child < grouping->count; child++) {
        const Division *province = grouping_named_parent(grouping, child);
        const Record *record = grouping_old_parent(grouping, child);
        // A slug that has passed to another place's name takes no key along.
        if (province && record == record_find(ledger, LEVEL_PROVINCE, province->key)) {
            offer(grouping, child, record);
        }
    }
    for (uint32_t child = 0; child < grouping->count; child++) {
        const Division *province = grouping_named_parent(grouping, child);
        const Record *record = grouping_old_parent(grouping, child);
        if (province && record && string_equal(province->name, record->facts.name)) {
            offer(grouping, child, record);
        }
    }
    const uint32_t *main_member = members_main(arena, grouping);
    FOR_RECORDS (record, ledger) {
        if (grouping_may_match(grouping, record)) {
            offer(grouping, main_member[record->index], record);
        }
    }
}
