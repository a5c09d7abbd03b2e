#include "project/files/ledger_map.h"

#include "geography/recall.h"
#include "ledger/outline_map.h"
#include "model/adjacency.h"

static bool has_owner(const RunMap *map, int32_t y) {
    return runmap_row(map, y + 1) - runmap_row(map, y) > 1 ||
           map->runs.items[runmap_row(map, y)].value != NONE;
}

// A gap goes to the location west of it, or else east of it.
static void add_closed_row(Arena *arena, RunMap *owners, const RunMap *drawn, int32_t y,
                           const uint32_t *place_of) {
    const Run *first = &drawn->runs.items[runmap_row(drawn, y)];
    uint32_t record = first->value == NONE ? first[1].value : first->value;
    FOR_RUNS (run, drawn, y) {
        record = run->value == NONE ? record : run->value;
        runmap_add(arena, owners, run->x0, run->x1, place_of[record]);
    }
    runmap_end_row(owners);
}

// A row that is all one gap repeats the one above it. False if every row is.
static bool draw_owners(Arena *arena, const RunMap *drawn, const uint32_t *place_of,
                        RunMap *owners) {
    int32_t model = 0;
    while (model < drawn->bottom && !has_owner(drawn, model)) {
        model++;
    }
    if (model == drawn->bottom) {
        return false;
    }
    *owners = runmap_begin_like(arena, drawn, drawn->runs.count);
    for (int32_t y = 0; y < drawn->bottom; y++) {
        model = has_owner(drawn, y) ? y : model;
        add_closed_row(arena, owners, drawn, model, place_of);
    }
    return true;
}

static const char *name_of(const Ledger *ledger, const RunMap *drawn, const Record *record) {
    const Facts *facts = &record->facts;
    const char *lent = NULL;
    if (!facts_any_name(facts) && !facts->town) {
        const Record *around = record_or_null(ledger, runmap_at(drawn, facts->center));
        for (around = around ? around : record; around && !lent;
             around = record_parent(ledger, around)) {
            if (around->level >= lowest_lender(record->level)) {
                lent = facts_lent_name(&around->facts, around->level, record->level);
            }
        }
    }
    return facts_shown_name(facts, facts->town, lent);
}

// Returns each live record's index in its level.
static const uint32_t *list_places(Arena *arena, const Ledger *ledger, const OutlineMap *drawn,
                                   Atlas *atlas) {
    uint32_t *place_of = arena_nones(arena, ledger_record_count(ledger));
    // From the top down, so that a place's parent has its index.
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        Indexes records = ledger_by_key(arena, ledger, level, true);
        atlas->counts[level] = records.count;
        atlas->places[level] = NEW_RAW(arena, AtlasPlace, records.count);
        for (uint32_t i = 0; i < records.count; i++) {
            const Record *record = ledger_record(ledger, records.items[i]);
            place_of[record->index] = i;
            atlas->places[level][i] =
                (AtlasPlace){.key = record->key,
                             .name = name_of(ledger, &drawn->owners, record),
                             .id = record->facts.id,
                             .kind = record->facts.kind,
                             .parent = record->parent == NONE ? NONE : place_of[record->parent],
                             .color = facts_shown_color(&record->facts),
                             .center = record->facts.center,
                             .pixels = drawn->pixels[record->index],
                             .invented = record->facts.invented != NULL};
        }
    }
    return place_of;
}

// The record of the heir of the parent that it had, or else of the nearest.
static uint32_t stand_in_parent(const Ledger *ledger, const Record *record, const Grid *centers,
                                const uint32_t *place_of) {
    uint32_t heir = ledger_final_heir(ledger, record->parent);
    if (heir != NONE && place_of[heir] != NONE) {
        return heir;
    }
    const Record *alike = ledger_nearest_alike(ledger, centers, record, INT64_MAX);
    return alike ? alike->index
                 : grid_nearest(centers, record->facts.center, INT64_MAX, NULL, NULL);
}

// A merge may leave a place under a parent that the other branch took away. False if it has left
// none on that level.
static bool settle_parents(Arena *scratch, StoredMap *map, Level level, const uint32_t *place_of) {
    Atlas *atlas = &map->atlas;
    const AtlasPlace *parents = atlas->places[level + 1];
    uint32_t count = atlas->counts[level + 1];
    Grid centers = grid_of_canvas(scratch, atlas->owners.canvas, count);
    for (uint32_t i = 0; i < count; i++) {
        grid_add(&centers, parents[i].center,
                 record_find(map->ledger, level + 1, parents[i].key)->index);
    }
    for (uint32_t i = 0; count && i < atlas->counts[level]; i++) {
        AtlasPlace *place = &atlas->places[level][i];
        if (place->parent == NONE) {
            const Record *record = record_find(map->ledger, level, place->key);
            place->parent = place_of[stand_in_parent(map->ledger, record, &centers, place_of)];
            map->parentless++;
        }
    }
    return count || level + 1 == LEVEL_CONTINENT;
}

static bool draw_atlas(Arena *arena, const Ledger *ledger, StoredMap *map) {
    Arena *scratch = arena_child(arena);
    Atlas *atlas = &map->atlas;
    const OutlineMap *drawn = outline_map(scratch, ledger, 1);
    const uint32_t *place_of = list_places(arena, ledger, drawn, atlas);
    bool is_drawn = draw_owners(arena, &drawn->owners, place_of, &atlas->owners);
    FOR_EACH (run, drawn->owners.runs) {
        map->gap_pixels += run->value == NONE ? run->x1 - run->x0 : 0;
    }
    for (Level level = 0; is_drawn && level + 1 < LEVEL_COUNT; level++) {
        is_drawn = settle_parents(scratch, map, level, place_of);
    }
    arena_destroy(scratch);
    return is_drawn;
}

bool stored_map_of_ledger(Arena *arena, const char *name, const Ledger *ledger, StoredMap *map,
                          Diagnostics *diags) {
    *map = (StoredMap){name, .ledger = ledger, .revision = stored_revision_of(ledger)};
    if (!ledger_has_outlines(ledger)) {
        diag_error(diags, DIAG_NEEDS_OUTLINES, (Where){.file = name},
                   "this ledger has no outlines, so its map cannot be drawn");
        diag_hint(diags, "name a build of it, or a revision from mapc upgrade on");
        return false;
    }
    if (!draw_atlas(arena, ledger, map)) {
        diag_error(diags, DIAG_NO_BUILD, (Where){.file = name},
                   "a merge left a level of this ledger with no place, so its map cannot be drawn");
        diag_hint(diags, "run mapc build, which settles that");
        return false;
    }
    Atlas *atlas = &map->atlas;
    atlas->neighbors = adjacency_of_map(arena, &atlas->owners, atlas->counts[LEVEL_LOCATION]);
    map->geography = geography_recall_links(arena, atlas, ledger);
    return true;
}
