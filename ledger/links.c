#include "ledger/links.h"

#include "model/adjacency.h"

// A link of the ledger, with the records that its ends have passed to.
typedef struct {
    const Record *named[2], *today[2];
    HandLinkType type;
    uint32_t next_auto; // of an `auto`: a later one for the same two, or NONE
} FollowedLink;

static const Record *heir_of_end(const Ledger *ledger, const Record *record) {
    return record_is_retired(record) ? record_or_null(ledger, record->heir) : NULL;
}

// Unlike ledger_final_heir(), this also tells where a chain without a last heir ends.
static const Record *end_of_chain(const Ledger *ledger, const Record *record) {
    while (record && heir_of_end(ledger, record)) {
        record = heir_of_end(ledger, record);
    }
    return record;
}

static bool has_passed_to(const Ledger *ledger, const Record *record, const Record *heir) {
    while (record && record != heir) {
        record = heir_of_end(ledger, record);
    }
    return record != NULL;
}

// False if an end is a key that was never issued.
static bool follow_link(const Ledger *ledger, HandLink link, FollowedLink *followed) {
    const Record *named[2] = {record_find(ledger, LEVEL_LOCATION, link.from),
                              record_find(ledger, LEVEL_LOCATION, link.to)};
    const Record *today[2] = {end_of_chain(ledger, named[0]), end_of_chain(ledger, named[1])};
    if (!today[0] || !today[1]) {
        return false;
    }
    bool turn = strcmp(today[0]->key, today[1]->key) > 0;
    *followed =
        (FollowedLink){{named[turn], named[!turn]}, {today[turn], today[!turn]}, link.type, NONE};
    return true;
}

// An `auto` takes back a link of its own two places, and none that a later join brought to them.
static bool is_taken_back(const Ledger *ledger, const FollowedLink *links, uint32_t link,
                          uint32_t first_auto) {
    for (uint32_t i = first_auto; i != NONE; i = links[i].next_auto) {
        if (has_passed_to(ledger, links[link].named[0], links[i].named[0]) &&
            has_passed_to(ledger, links[link].named[1], links[i].named[1])) {
            return true;
        }
    }
    return false;
}

HandLinks links_in_force(Arena *arena, const Ledger *ledger, HandLinks recorded) {
    HandLinks in_force = {0};
    FollowedLink *links = NEW(arena, FollowedLink, recorded.count);
    // A pair is known by its latest link.
    Table pairs = {.arena = arena};
    uint32_t *first_auto = arena_nones(arena, recorded.count);
    bool *is_settled = NEW(arena, bool, recorded.count);
    for (uint32_t i = recorded.count; i-- > 0;) {
        FollowedLink *link = &links[i];
        if (!follow_link(ledger, recorded.items[i], link) || link->today[0] == link->today[1]) {
            continue;
        }
        uint32_t pair = table_add_number(
            &pairs, adjacency_pair(link->today[0]->index, link->today[1]->index), i);
        if (link->type == HAND_LINK_AUTO) {
            link->next_auto = first_auto[pair];
            first_auto[pair] = i;
        } else if (!is_settled[pair] && !is_taken_back(ledger, links, i, first_auto[pair])) {
            is_settled[pair] = true;
            PUSH(arena, in_force, (HandLink){link->today[0]->key, link->today[1]->key, link->type});
        }
    }
    return in_force;
}
