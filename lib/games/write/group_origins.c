// The location whose group a new one joins.
#include "games/write/group_steps.h"

static bool is_listed_land(const void *context, uint32_t location) {
    const GroupLevel *level = context;
    const GameExport *job = level->tree->job;
    uint32_t row = job->row_of[location];
    return level->members.items[row].from != NONE && !job->rows[row].is_new &&
           export_source(job, row)->kind == KIND_LAND;
}

// The games want all land in a group, so an island passes over any that the mod has in none.
static uint32_t nearest_listed_land(const GroupLevel *level, LocationSearch *search,
                                    const ExportRow *island) {
    const GameExport *job = level->tree->job;
    Point center = job->atlas.places[LEVEL_LOCATION][island->location].center;
    uint32_t nearest = location_search(search, job, center, is_listed_land, level);
    return nearest == NONE ? island->origin : job->row_of[nearest];
}

// It may be split from one that is new too, and has its group by now. Else NONE.
static uint32_t listed_source(const GroupLevel *level, uint32_t row) {
    const GameExport *job = level->tree->job;
    const char *key = ledger_record(job->ledger, job->rows[row].record)->facts.origin;
    uint32_t location = key ? atlas_find(&job->atlas, LEVEL_LOCATION, key) : NONE;
    uint32_t source = location == NONE ? NONE : job->row_of[location];
    bool is_listed = source != NONE && level->members.items[source].from != NONE &&
                     !job->rows[source].is_added &&
                     export_source(job, source)->kind == export_source(job, row)->kind;
    return is_listed ? source : NONE;
}

uint32_t group_origin_of_row(GroupDecision *decision, uint32_t row) {
    const GroupLevel *level = decision->level;
    const GameExport *job = level->tree->job;
    const ExportRow *exported = &job->rows[row];
    if (exported->origin == NONE) {
        return NONE;
    }
    uint32_t source = listed_source(level, row);
    if (source != NONE) {
        return source;
    }
    bool looks_further = !exported->is_split && export_source(job, row)->kind == KIND_LAND &&
                         level->members.items[exported->origin].from == NONE &&
                         level->listings.count;
    return looks_further ? nearest_listed_land(level, &decision->listed_land, exported)
                         : exported->origin;
}
