// The straits, bridges and canals that the designer adds and removes.
#include "geography/steps.h"

#include "base/sort.h"
#include "base/suggestions.h"
#include "base/table.h"
#include "geography/narrows.h"
#include "model/adjacency.h"

// A key that a change of the sources took away is no error, or that change could never be built.
static uint32_t find_location(const Atlas *atlas, const Ledger *ledger, const char *key,
                              Where where, Diagnostics *diags) {
    const Record *record = record_find(ledger, LEVEL_LOCATION, key);
    const Record *meant = record_edited_to(ledger, record);
    uint32_t found = atlas_find(atlas, LEVEL_LOCATION, meant ? meant->key : key);
    if (found != NONE) {
        return found;
    }
    if (!record) {
        diag_error(diags, DIAG_UNKNOWN_KEY, where, "there is no location %s for this strait", key);
        const char *nearest = !suggestion_is_due(diags)
                                  ? NULL
                                  : ledger_nearest_key(diags->arena, ledger, LEVEL_LOCATION, key);
        diag_suggest(diags, nearest,
                     "hierarchy.json lists the keys, and mapc query --at finds one");
        return NONE;
    }
    diag_warning(diags, DIAG_STALE_STRAIT, where, "this strait names %s, which is %s", key,
                 record_status(record));
    diag_at(diags, record->facts.center);
    const char *heir = record_last_heir(ledger, record);
    if (heir) {
        diag_hint(diags, "its heir is %s", heir);
    } else {
        diag_hint(diags, "name another location, or remove it from \"straits\"");
    }
    return NONE;
}

typedef struct {
    Arena *arena;
    const Shores *shores;
    NarrowsFinder of_ground, of_water;
    const Ledger *ledger;
    Geography *geography;
    Table *pairs; // of locations, to indexes of its straits
    Diagnostics *diags;
} StraitEditor;

static Strait lay_over_water(const StraitEditor *editor, uint32_t from, uint32_t to) {
    Narrows best = narrows_find(&editor->of_ground, from, to);
    uint32_t water =
        ways_between(editor->shores->atlas, best.crossing.from, best.crossing.to, KIND_SEA);
    if (water == NONE || water == from || water == to) {
        water = best.from ? best.from->water : NONE;
    }
    return (Strait){from, to, water, best.crossing.from, best.crossing.to, LINK_STRAIT};
}

// Between two waters.
static Strait lay_through_ground(const StraitEditor *editor, uint32_t from, uint32_t to) {
    const Atlas *atlas = editor->shores->atlas;
    Narrows best = narrows_find(&editor->of_water, from, to);
    Strait strait = {from, to, NONE, best.crossing.from, best.crossing.to, LINK_STRAIT};
    if (best.from) {
        strait.start = shores_step_into(&atlas->owners, strait.start, from);
        strait.end = shores_step_into(&atlas->owners, strait.end, to);
    }
    strait.through = ways_between(atlas, strait.start, strait.end, KIND_LAND);
    if (strait.through == NONE && best.from) {
        strait.through = best.from->ground;
    }
    return strait;
}

// Where the strait between the two is kept. If there is none, its `from` is NONE.
static Strait *strait_between(const StraitEditor *editor, uint32_t a, uint32_t b) {
    Straits *straits = &editor->geography->straits;
    uint32_t index = table_add_number(editor->pairs, adjacency_pair(a, b), straits->count);
    if (index == straits->count) {
        PUSH(editor->arena, *straits, (Strait){.from = NONE});
    }
    return &straits->items[index];
}

static void put_in_order(Arena *arena, Straits *list) {
    Strait *straits = list->items;
    uint64_t *keys = NEW_RAW(arena, uint64_t, list->count);
    uint32_t count = 0;
    FOR_VALUES (strait, *list) {
        if (strait.from != NONE) {
            keys[count] = adjacency_pair(strait.from, strait.to);
            straits[count++] = strait.from < strait.to
                                   ? strait
                                   : (Strait){strait.to,  strait.from,  strait.through,
                                              strait.end, strait.start, strait.type};
        }
    }
    *list = (Straits){sort_items(arena, straits, sizeof *straits, keys, count), count, count};
}

static void apply_rule(const StraitEditor *editor, const StraitRule *rule) {
    const Atlas *atlas = editor->shores->atlas;
    const Ledger *ledger = editor->ledger;
    Diagnostics *diags = editor->diags;
    uint32_t from = find_location(atlas, ledger, rule->from, rule->where, diags);
    uint32_t to = find_location(atlas, ledger, rule->to, rule->where, diags);
    uint32_t through =
        rule->through ? find_location(atlas, ledger, rule->through, rule->where, diags) : NONE;
    if (from == NONE || to == NONE || from == to) {
        return;
    }
    Strait *strait = strait_between(editor, from, to);
    if (!rule->removed) {
        *strait = lay_over_water(editor, from, to);
        strait->through = through == NONE ? strait->through : through;
    } else if (strait->from != NONE) {
        strait->from = NONE;
    } else {
        diag_warning(diags, DIAG_STALE_STRAIT, rule->where,
                     "there is no strait between %s and %s to remove", rule->from, rule->to);
        diag_at(diags, atlas->places[LEVEL_LOCATION][from].center);
        diag_hint(diags, "hierarchy.json lists those that there are, under \"straits\"");
    }
}

// It takes the place of a strait between the same two. On a border, it is that border's type.
static void apply_link(const StraitEditor *editor, PlacedLink link) {
    const Atlas *atlas = editor->shores->atlas;
    const AtlasPlace *from = &atlas->places[LEVEL_LOCATION][link.from];
    const AtlasPlace *to = &atlas->places[LEVEL_LOCATION][link.to];
    Geography *geography = editor->geography;
    Strait *kept = strait_between(editor, link.from, link.to);
    Strait strait = *kept;
    bool was_found = strait.from != NONE;
    kept->from = NONE;
    if (!was_found) {
        strait = kind_is_ground(from->kind) || kind_is_ground(to->kind)
                     ? lay_over_water(editor, link.from, link.to)
                     : lay_through_ground(editor, link.from, link.to);
    }
    strait.type = link_type_by_hand(link.type);
    PUSH(editor->arena, geography->hand_links, strait);
    if (adjacency_find(atlas->neighbors, link.from, link.to) != NONE) {
        return;
    }
    if (link.type != HAND_LINK_CLOSED) {
        *kept = strait;
    } else if (!was_found && link.line) {
        diag_error(editor->diags, DIAG_EDIT_REFUSED, link.line->where,
                   "%s and %s share no border, and the map gives them no strait to close",
                   from->key, to->key);
        diag_at(editor->diags, from->center);
        diag_hint(editor->diags,
                  "mapc query --key %s lists its neighbors and straits; the type auto takes away "
                  "a link that was set by hand",
                  from->key);
    } else if (!was_found) {
        hand_link_warn(editor->ledger, (HandLink){from->key, to->key, link.type},
                       "they have no border or strait to close", editor->diags);
    }
}

void strait_rules_apply(Arena *arena, const Shores *shores, const MapFile *map,
                        const Ledger *ledger, const PlacedLinks *by_hand, Geography *geography,
                        Diagnostics *diags) {
    if (map->straits.count || by_hand->list.count) {
        Arena *scratch = arena_child(arena);
        StraitEditor editor = {arena,
                               shores,
                               narrows_begin(scratch, shores, false),
                               narrows_begin(scratch, shores, true),
                               ledger,
                               geography,
                               &(Table){.arena = scratch},
                               diags};
        FOR_EACH (strait, geography->straits) {
            table_claim_number(editor.pairs, adjacency_pair(strait->from, strait->to));
        }
        FOR_EACH (rule, map->straits) {
            apply_rule(&editor, rule);
        }
        FOR_VALUES (link, by_hand->list) {
            apply_link(&editor, link);
        }
        arena_destroy(scratch);
    }
    put_in_order(arena, &geography->straits);
    put_in_order(arena, &geography->hand_links);
}
