#include "output/viewer/parts.h"

#include "base/hash.h"
#include "os/parallel.h"
#include "output/data_values.h"

// The longest come first. The levels follow.
enum { TASK_ROWS, TASK_HEAD, TASK_FIRST_LEVEL, TASK_COUNT = TASK_FIRST_LEVEL + LEVEL_COUNT };

// Strings lie all over the memory, so each is sent for this many places ahead.
enum { STRINGS_AHEAD = 12, USUAL_STRING_SIZE = 24 };

typedef struct {
    const StoredMap *stored;
    PageMap *map;
    Slice pasts[LEVEL_COUNT];
    uint64_t hashes[TASK_COUNT];
} PageMapJob;

static uint64_t copy_rows(Arena *arena, const RunMap *owners, PageRows *rows) {
    size_t starts = (size_t)owners->canvas.height + 1;
    uint32_t count = owners->runs.count;
    uint16_t *ends = NEW_RAW(arena, uint16_t, count);
    uint32_t *values = NEW_RAW(arena, uint32_t, count);
    const Run *runs = owners->runs.items;
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = (uint16_t)runs[i].x1;
        values[i] = runs[i].value;
    }
    *rows =
        (PageRows){owners->canvas, arena_copy(arena, owners->row_start, starts, sizeof(uint32_t)),
                   ends, values};
    return hash_bytes(values, count * sizeof *values, hash_bytes(ends, count * sizeof *ends, 0));
}

static PageStrings strings_begin(Arena *arena, uint32_t count) {
    PageStrings strings = {"", "", {.arena = arena}, NEW_RAW(arena, size_t, count + 1)};
    text_grow(&strings.text, (size_t)count * USUAL_STRING_SIZE);
    strings.starts[0] = 0;
    return strings;
}

static void strings_add(PageStrings *strings, uint32_t place, const char *string) {
    if (string) {
        size_t size = strlen(string) + 1;
        memcpy(text_extend(&strings->text, size), string, size);
    }
    strings->starts[place + 1] = strings->text.size;
}

// Values are text, since a number may have more digits than JavaScript keeps.
static PageStrings strings_of_column(Arena *arena, const DataColumn *column, uint32_t count) {
    PageStrings strings = strings_begin(arena, count);
    strings.name = slice_copy(arena, slice_of(column->name));
    strings.type = data_type_name(column->type);
    for (uint32_t i = 0; i < count; i++) {
        DataValue value = column->values[i];
        if (value.is_set && column->type != DATA_TEXT) {
            data_add_literal(&strings.text, column, value.number);
            value.text = "";
        }
        strings_add(&strings, i, value.text);
    }
    return strings;
}

static PagePlace page_place(const StoredMap *map, Level level, uint32_t index) {
    const Geography *geography = map->geography;
    const AtlasPlace *place = &map->atlas.places[level][index];
    Point center = place->center;
    PlaceFacts facts = geography && geography->facts[level] ? geography->facts[level][index]
                                                            : (PlaceFacts){center, .terrain = NONE};
    bool has_port = level == LEVEL_LOCATION && geography && geography->ports &&
                    geography->ports[index].sea != NONE;
    return (PagePlace){{[NUMBER_ID] = place->id,
                        [NUMBER_KIND] = place->kind,
                        [NUMBER_PARENT] = place->parent,
                        [NUMBER_X] = (uint32_t)center.x,
                        [NUMBER_Y] = (uint32_t)center.y,
                        [NUMBER_COLOR] = place->color & 0xffffff,
                        [NUMBER_LABEL_X] = (uint32_t)(facts.label.x - center.x),
                        [NUMBER_LABEL_Y] = (uint32_t)(facts.label.y - center.y),
                        [NUMBER_TERRAIN] = facts.terrain,
                        [NUMBER_ELEVATION] = (uint32_t)facts.elevation,
                        [NUMBER_COASTAL] = facts.coastal},
                       has_port ? geography->ports[index] : (Port){.sea = NONE}};
}

static uint64_t copy_level(Arena *arena, const StoredMap *map, Level level, PageLevel *copy) {
    const AtlasPlace *places = map->atlas.places[level];
    uint32_t count = map->atlas.counts[level];
    *copy = (PageLevel){count, .places = NEW_RAW(arena, PagePlace, count)};
    PageStrings keys = strings_begin(arena, count);
    PageStrings names = strings_begin(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        const AtlasPlace *ahead = &places[MIN(i + STRINGS_AHEAD, count - 1)];
        __builtin_prefetch(ahead->key);
        __builtin_prefetch(ahead->name);
        copy->places[i] = page_place(map, level, i);
        strings_add(&keys, i, places[i].key);
        strings_add(&names, i, places[i].name);
    }
    PUSH(arena, copy->strings, keys);
    PUSH(arena, copy->strings, names);
    FOR_EACH (column, map->atlas.data[level]) {
        PUSH(arena, copy->strings, strings_of_column(arena, column, count));
    }
    uint64_t hash = hash_bytes(copy->places, count * sizeof(PagePlace), 0);
    FOR_EACH (strings, copy->strings) {
        hash = hash_slice(slice_of(strings->name), hash_slice(slice_of(strings->type), hash));
        hash = hash_bytes(strings->starts, count * sizeof *strings->starts, hash);
        hash = hash_slice(text_slice(&strings->text), hash);
    }
    return hash;
}

static uint64_t write_head(Arena *arena, PageMapJob *job) {
    job->map->head = tables_head(arena, job->stored);
    history_of_levels(arena, job->stored, job->pasts);
    uint64_t hash = hash_slice(job->map->head, 0);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        hash = hash_slice(job->pasts[level], hash);
    }
    return hash;
}

static void copy_part(void *context, Task task) {
    PageMapJob *job = context;
    uint64_t *hash = &job->hashes[task.index];
    if (task.index == TASK_ROWS) {
        *hash = copy_rows(task.keep, &job->stored->atlas.owners, &job->map->rows);
    } else if (task.index == TASK_HEAD) {
        *hash = write_head(task.keep, job);
    } else {
        Level level = task.index - TASK_FIRST_LEVEL;
        *hash = copy_level(task.keep, job->stored, level, &job->map->levels[level]);
    }
}

const PageMap *page_map_of(Arena *arena, const StoredMap *map, int threads) {
    PageMapJob job = {map, .map = NEW(arena, PageMap, 1)};
    parallel_for(arena, threads, TASK_COUNT, copy_part, &job);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        job.map->levels[level].past = job.pasts[level];
    }
    job.map->id = revision_id_text(arena, hash_bytes(job.hashes, sizeof job.hashes, 0));
    return job.map;
}

const char *page_map_id(const PageMap *map) {
    return map->id;
}

static Indexes all_indexes(Arena *arena, uint32_t count) {
    Indexes indexes = {NEW_RAW(arena, uint32_t, count), count, count};
    for (uint32_t i = 0; i < count; i++) {
        indexes.items[i] = i;
    }
    return indexes;
}

PageSelection page_select_all(Arena *arena, const PageMap *map) {
    PageSelection all = {.rows = all_indexes(arena, (uint32_t)map->rows.canvas.height)};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        all.levels[level].told = all_indexes(arena, map->levels[level].count);
    }
    return all;
}

Slice page_map_whole(Arena *arena, const PageMap *map) {
    Arena *scratch = arena_child(arena);
    PageSelection all = page_select_all(scratch, map);
    Slice tables = tables_json(scratch, map, &all);
    char size[4];
    for (size_t i = 0; i < sizeof size; i++) {
        size[i] = (char)(tables.size >> 8 * i);
    }
    const Slice parts[] = {{size, sizeof size}, tables, numbers_encode(scratch, map, &all)};
    Slice bytes = slices_join(arena, parts, COUNT_OF(parts));
    arena_destroy(scratch);
    return bytes;
}
