#include "source/layers/limit_checks.h"

#include "base/limits.h"

static bool is_too_long(const char *name, Where where, Diagnostics *diags) {
    size_t size = name ? strlen(name) : 0;
    if (size > MAX_NAME_BYTES) {
        diag_error(diags, DIAG_NAME_TOO_LONG, where,
                   "a name or key here has %zu bytes, and the limit is %d", size, MAX_NAME_BYTES);
        diag_hint(diags, "shorten it, and see that the right column or property gives the names");
    }
    return size > MAX_NAME_BYTES;
}

void limit_check_names(Arena *scratch, const MapFile *map, Surface *surface, Diagnostics *diags) {
    Diagnostics found = {.arena = scratch};
    FOR_EACH (row, surface->rows) {
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            if (is_too_long(row->name[level], row->where, &found) ||
                is_too_long(row->key[level], row->where, &found)) {
                row->name[level] = row->key[level] = NULL;
            }
        }
    }
    FOR_EACH (entry, surface->gazetteer) {
        is_too_long(entry->name, entry->where, &found);
        is_too_long(entry->key, entry->where, &found);
    }
    FOR_VALUES (terrain_name, surface->terrain_names) {
        is_too_long(terrain_name, (Where){.file = map->terrain.legend}, &found);
    }
    diag_append_capped(&found, map->path, "names that are too long", diags);
}

bool limit_check_runs(const RunMap *picture, const char *path, Diagnostics *diags) {
    if (picture->runs.count > MAX_RUNS) {
        diag_error(diags, DIAG_TOO_MANY_RUNS, (Where){.file = path},
                   "the color changes along this picture's rows more often than the limit of %d "
                   "times",
                   MAX_RUNS);
        diag_hint(diags, "paint in flat colors, without dithering or noise");
    }
    return picture->runs.count <= MAX_RUNS;
}

void limit_check_paint(Arena *scratch, const MapFile *map, const RunMap *paint,
                       Diagnostics *diags) {
    if (paint->runs.count <= MAX_PATCHES) {
        return;
    }
    const uint32_t *parts = runmap_parts(scratch, paint);
    uint32_t count = 0;
    for (uint32_t i = 0; i < paint->runs.count; i++) {
        count += parts[i] == i;
    }
    if (count > MAX_PATCHES) {
        diag_error(diags, DIAG_TOO_MANY_PATCHES, (Where){.file = map->path},
                   "the layers paint %u separate patches, and the limit is %d", count, MAX_PATCHES);
        diag_hint(diags, "paint in flat colors, without dithering or noise");
    }
}
