#include "output/viewer/served_map.h"

#include "os/parallel.h"
#include "output/viewer/parts.h"

enum { PART_SIZE, PART_TABLES, PART_NUMBERS, PART_COUNT };

typedef struct {
    const StoredMap *map;
    Slice parts[PART_COUNT];
} ServedParts;

static void encode_part(void *context, Task task) {
    ServedParts *job = context;
    job->parts[PART_TABLES + task.index] =
        task.index ? numbers_encode(task.keep, job->map) : tables_json(task.keep, job->map);
}

Slice served_map(Arena *arena, const StoredMap *map, int threads) {
    Arena *scratch = arena_child(arena);
    ServedParts job = {.map = map};
    parallel_for(scratch, threads, 2, encode_part, &job);
    char size[4];
    for (size_t i = 0; i < sizeof size; i++) {
        size[i] = (char)(job.parts[PART_TABLES].size >> 8 * i);
    }
    job.parts[PART_SIZE] = (Slice){size, sizeof size};
    Slice bytes = slices_join(arena, job.parts, PART_COUNT);
    arena_destroy(scratch);
    return bytes;
}
