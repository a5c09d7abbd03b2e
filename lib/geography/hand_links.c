// Lays the ledger's links on the map of today.
#include "geography/steps.h"

#include "base/table.h"
#include "ledger/links.h"
#include "model/adjacency.h"

void hand_link_warn(const Ledger *ledger, HandLink link, const char *reason, Diagnostics *diags) {
    diag_warning(diags, DIAG_STALE_LINK, (Where){.file = ledger_path(ledger)},
                 "the link %s %s %s has no effect: %s", link.from, link.to,
                 HAND_LINK_NAMES[link.type], reason);
    diag_hint(diags, "drop it with: mapc edit link %s %s auto", link.from, link.to);
}

static Slice ends_of(Arena *arena, HandLink link) {
    bool in_order = strcmp(link.from, link.to) < 0;
    return slice_of(string_format(arena, "%s %s", in_order ? link.from : link.to,
                                  in_order ? link.to : link.from));
}

// From the ends of a link to the edit that set it, if only links follow that. After any other edit
// the map may no longer be the one that the line was meant for, and a replay must not refuse what
// once fitted.
static Table find_fresh_lines(Arena *arena, HandLinks recorded, Edits edits) {
    Table lines = {.arena = arena};
    for (uint32_t back = 1;
         back <= edits.count && edits.items[edits.count - back].verb == VERB_LINK; back++) {
        table_add(&lines, ends_of(arena, recorded.items[recorded.count - back]),
                  edits.count - back);
    }
    return lines;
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
    Table fresh = find_fresh_lines(arena, ledger_links(ledger), edits);
    FOR_VALUES (link, links) {
        uint32_t line = table_get(&fresh, ends_of(arena, link));
        place_link(arena, atlas, ledger, link, line == NONE ? NULL : &edits.items[line], &placed,
                   diags);
    }
    return placed;
}
