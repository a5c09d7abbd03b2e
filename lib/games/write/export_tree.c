#include "games/write/export_tree.h"

static uint32_t place_of_record(const GameExport *job, const Record *record) {
    return record ? atlas_find(&job->atlas, record->level, record->key) : NONE;
}

// Where the game had a location that the import put elsewhere. NONE if it did not, or if the
// location has been moved from there since.
static uint32_t place_in_game(const GameExport *job, uint32_t location, Level level,
                              KeptColumn column) {
    uint32_t row = job->row_of[location];
    const char *kept = export_kept(job, row, column);
    if (!kept) {
        return NONE;
    }
    uint32_t today = location;
    for (Level below = LEVEL_LOCATION; below < level; below++) {
        today = job->atlas.places[below][today].parent;
    }
    const Ledger *ledger = job->ledger;
    const SourceRow *source = export_source(job, job->rows[row].model);
    const Record *listed =
        record_find(ledger, level, source->key[level] ? source->key[level] : source->name[level]);
    if (listed && place_of_record(job, record_rekeyed_to(ledger, listed)) != today) {
        return NONE;
    }
    uint32_t record = ledger_find(ledger, level, kept);
    uint32_t heir = record == NONE ? NONE : ledger_final_heir(ledger, record);
    return place_of_record(job, record_or_null(ledger, heir));
}

ExportTree export_tree_create(GameExport *job) {
    const Atlas *atlas = &job->atlas;
    ExportTree tree = {.job = job};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        tree.parents[level] = NEW(job->arena, uint32_t, atlas->counts[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            tree.parents[level][i] = atlas->places[level][i].parent;
        }
    }
    // What an import had to split by kind goes back where the game had it.
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        uint32_t province = place_in_game(job, i, LEVEL_PROVINCE, KEPT_PROVINCE);
        uint32_t area = place_in_game(job, i, LEVEL_AREA, KEPT_AREA);
        if (province != NONE) {
            tree.parents[LEVEL_LOCATION][i] = province;
        } else if (area != NONE) {
            tree.parents[LEVEL_PROVINCE][tree.parents[LEVEL_LOCATION][i]] = area;
        }
    }
    return tree;
}

uint32_t export_tree_ancestor(const ExportTree *tree, Level level, uint32_t place, Level wanted) {
    for (; place != NONE && level < wanted; level++) {
        place = tree->parents[level][place];
    }
    return place;
}
