// Which of the ledger's links hold on the map of today.
#include "geography/steps.h"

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

void hand_link_warn(const Ledger *ledger, HandLink link, const char *reason, Diagnostics *diags) {
    diag_warning(diags, DIAG_STALE_LINK, (Where){.file = ledger_path(ledger)},
                 "the link %s %s %s has no effect: %s", link.from, link.to,
                 HAND_LINK_NAMES[link.type], reason);
    diag_hint(diags, "drop it with: mapc edit link %s %s auto", link.from, link.to);
}

static void place_link(Arena *arena, const Atlas *atlas, const Ledger *ledger,
                       const FollowedLink *link, PlacedLinks *placed, Diagnostics *diags) {
    HandLink today = {link->today[0]->key, link->today[1]->key, link->type};
    uint32_t from = atlas_find(atlas, LEVEL_LOCATION, today.from);
    uint32_t to = atlas_find(atlas, LEVEL_LOCATION, today.to);
    if (from == NONE || to == NONE) {
        const Record *gone = link->today[from != NONE];
        hand_link_warn(ledger, today,
                       string_format(arena, "%s is %s", gone->key,
                                     record_is_retired(gone) ? "retired, with no heir" : "dormant"),
                       diags);
        return;
    }
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    uint32_t border = adjacency_find(atlas->neighbors, from, to);
    const char *misfit =
        hand_link_misfit(link->type, locations[from].kind, locations[to].kind, border != NONE);
    if (misfit) {
        hand_link_warn(ledger, today, misfit, diags);
        return;
    }
    PUSH(arena, placed->list, (PlacedLink){from, to, link->type});
    if (border != NONE) {
        placed->of_border[border] = placed->of_border[adjacency_find(atlas->neighbors, to, from)] =
            (uint8_t)link->type;
    }
}

PlacedLinks hand_links_place(Arena *arena, const Atlas *atlas, const Ledger *ledger,
                             Diagnostics *diags) {
    HandLinks recorded = ledger_links(ledger);
    PlacedLinks placed = {
        .of_border = NEW(arena, uint8_t, atlas->neighbors.first[atlas->counts[LEVEL_LOCATION]])};
    FollowedLink *links = NEW(arena, FollowedLink, recorded.count);
    // A pair is known by its latest link.
    Table pairs = {.arena = arena};
    uint32_t *first_auto = arena_nones(arena, recorded.count);
    bool *is_settled = NEW(arena, bool, recorded.count);
    for (uint32_t i = recorded.count; i-- > 0;) {
        FollowedLink *link = &links[i];
        // One whose ends became one place leaves nothing to decide, so it gets no warning.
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
            place_link(arena, atlas, ledger, link, &placed, diags);
        }
    }
    return placed;
}
