#include "games/write/location_search.h"

uint32_t location_search(LocationSearch *search, const GameExport *job, Point from,
                         bool (*accept)(const void *context, uint32_t location),
                         const void *context) {
    RunMap *accepted = &search->accepted;
    if (!accepted->row_start) {
        uint32_t count = job->atlas.counts[LEVEL_LOCATION];
        bool *is_accepted = NEW_RAW(job->arena, bool, count);
        for (uint32_t i = 0; i < count; i++) {
            is_accepted[i] = accept(context, i);
        }
        *accepted = runmap_pick(job->arena, &job->atlas.owners, is_accepted, count);
    }
    if (!accepted->runs.count) {
        return NONE;
    }
    return accepted->runs.items[runmap_nearest(accepted, from, INT32_MAX, accept, context).run]
        .value;
}
