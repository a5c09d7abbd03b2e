// Lays the ledger's links on the map of today.
#include "geography/steps.h"

#include "ledger/links.h"
#include "model/adjacency.h"

void hand_link_warn(const Ledger *ledger, HandLink link, const char *reason, Diagnostics *diags) {
    diag_warning(diags, DIAG_STALE_LINK, (Where){.file = ledger_path(ledger)},
                 "the link %s %s %s has no effect: %s", link.from, link.to,
                 HAND_LINK_NAMES[link.type], reason);
    diag_hint(diags, "drop it with: mapc edit link %s %s auto", link.from, link.to);
}

// The line that set this link, if only links follow it. After any other edit the map may no longer
// be the one that the line was meant for, and a replay must not refuse what once fitted.
static const Edit *fresh_line(const Ledger *ledger, Edits edits, HandLink link) {
    HandLinks recorded = ledger_links(ledger);
    for (uint32_t back = 1;
         back <= edits.count && edits.items[edits.count - back].verb == VERB_LINK; back++) {
        HandLink set = recorded.items[recorded.count - back];
        if ((string_equal(set.from, link.from) && string_equal(set.to, link.to)) ||
            (string_equal(set.from, link.to) && string_equal(set.to, link.from))) {
            return &edits.items[edits.count - back];
        }
    }
    return NULL;
}

static void place_link(Arena *arena, const Atlas *atlas, const Ledger *ledger, HandLink link,
                       const Edit *line, PlacedLinks *placed, Diagnostics *diags) {
    uint32_t from = atlas_find(atlas, LEVEL_LOCATION, link.from);
    uint32_t to = atlas_find(atlas, LEVEL_LOCATION, link.to);
    if (from == NONE || to == NONE) {
        const Record *gone =
            record_find(ledger, LEVEL_LOCATION, from == NONE ? link.from : link.to);
        hand_link_warn(ledger, link,
                       string_format(arena, "%s is %s", gone->key,
                                     record_is_retired(gone) ? "retired, with no heir" : "dormant"),
                       diags);
        return;
    }
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    uint32_t border = adjacency_find(atlas->neighbors, from, to);
    const char *misfit =
        hand_link_misfit(link.type, locations[from].kind, locations[to].kind, border != NONE);
    if (misfit) {
        hand_link_warn(ledger, link, misfit, diags);
        return;
    }
    PUSH(arena, placed->list, (PlacedLink){from, to, link.type, line});
    if (border != NONE) {
        placed->of_border[border] = placed->of_border[adjacency_find(atlas->neighbors, to, from)] =
            (uint8_t)link.type;
    }
}

PlacedLinks hand_links_place(Arena *arena, const Atlas *atlas, const Ledger *ledger, Edits edits,
                             Diagnostics *diags) {
    PlacedLinks placed = {
        .of_border = NEW(arena, uint8_t, atlas->neighbors.first[atlas->counts[LEVEL_LOCATION]])};
    HandLinks links = links_in_force(arena, ledger, ledger_links(ledger));
    FOR_VALUES (link, links) {
        place_link(arena, atlas, ledger, link, fresh_line(ledger, edits, link), &placed, diags);
    }
    return placed;
}
