// What edits need to know of the whole map. It is found once, and serves any number of drafts.
#include "compile/edits/state.h"

static void measure_locations(Arena *arena, EditIndex *index, const MatchedMap *map) {
    index->extents = NEW(arena, LocationExtent, map->counts[LEVEL_LOCATION]);
    FOR_ALL_RUNS (run, y, &map->owners) {
        extent_add(&index->extents[run->value], y, run->x0, run->x1);
    }
}

static Buckets towns_by_row(Arena *arena, const PlacedGazetteer *gazetteer, int32_t height) {
    uint32_t *rows = NEW_RAW(arena, uint32_t, gazetteer->entries.count);
    for (uint32_t i = 0; i < gazetteer->entries.count; i++) {
        const PlacedEntry *entry = &gazetteer->entries.items[i];
        bool is_on_map = entry->point.y >= 0 && entry->point.y < height;
        rows[i] = entry->source->name && is_on_map ? (uint32_t)entry->point.y : NONE;
    }
    return sort_into_buckets(arena, rows, gazetteer->entries.count, (uint32_t)height);
}

static bool names_no_area(const SourceRow *row) {
    return row->is_location && !row->name[LEVEL_AREA] && !row->key[LEVEL_AREA];
}

static bool any_row_follows_ledger(const Surface *surface) {
    bool has_sources_above = false;
    bool has_bare_location = false;
    FOR_EACH (row, surface->rows) {
        has_sources_above |=
            !row->is_location || row->name[LEVEL_AREA] || row->name[LEVEL_PROVINCE];
        has_bare_location |= names_no_area(row);
    }
    return has_sources_above && has_bare_location;
}

bool ground_follows_ledger(EditSources sources, Point point) {
    const Surface *surface = sources.input->surface;
    return sources.index->has_followers &&
           names_no_area(&surface->rows.items[paint_row(runmap_at(&surface->paint, point))]);
}

static bool is_watched(EditSources sources, const KeyedMap *keyed, Level level, uint32_t i) {
    const Facts *facts = &keyed->places[level][i].facts;
    return level >= LEVEL_REGION || facts->under ||
           (level == LEVEL_LOCATION &&
            (keyed->map.places[level][i].by_hand || ground_follows_ledger(sources, facts->center)));
}

static LevelIndex index_level(Arena *arena, EditSources sources, const KeyedMap *keyed,
                              Level level) {
    const MatchedMap *map = &keyed->map;
    uint32_t count = map->counts[level];
    LevelIndex index = {NEW_RAW(arena, uint32_t, count), .unrecorded = {.arena = arena}};
    if (level > LEVEL_LOCATION && count) {
        index.members =
            sort_into_buckets(arena, map->parents[level - 1], map->counts[level - 1], count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Place *place = &map->places[level][i];
        index.records[i] = place->record ? place->record->index : NONE;
        if (!place->record) {
            table_add(&index.unrecorded, slice_of(keyed->places[level][i].key), i);
        }
        if (is_watched(sources, keyed, level, i)) {
            PUSH(arena, index.watched, i);
        }
        if (level > LEVEL_PROVINCE && matched_at(map, place->facts.center, level) != i) {
            PUSH(arena, index.astray, i);
        }
    }
    return index;
}

const EditIndex *edit_index_make(Arena *arena, EditSources sources, const KeyedMap *keyed) {
    const MatchedMap *map = &keyed->map;
    EditIndex *index = NEW(arena, EditIndex, 1);
    sources.index = index;
    index->has_followers = any_row_follows_ledger(sources.input->surface);
    index->towns = towns_by_row(arena, sources.gazetteer, map->owners.canvas.height);
    measure_locations(arena, index, map);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        index->levels[level] = index_level(arena, sources, keyed, level);
    }
    for (uint32_t i = 0; sources.input->former && i < map->counts[LEVEL_LOCATION]; i++) {
        if (!map->places[LEVEL_LOCATION][i].untouched) {
            PUSH(arena, index->reshaped, i);
        }
    }
    return index;
}
