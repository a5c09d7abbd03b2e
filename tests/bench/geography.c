// What the facts for the game add to a rebuild, in processor time on one thread.
//
// usage: bench_geography MAP_FILE SCRATCH_FOLDER
#include "geography/describe.h"
#include "os/file.h"
#include "output/build_files.h"
#include "output/packing/map_pack.h"
#include "project/build/build.h"
#include "source/surface_load.h"

#include <stdio.h>
#include <time.h>

enum { ROUNDS = 7 };
enum { REBUILD, DESCRIBE, WRITE_WITH, WRITE_WITHOUT, JOB_COUNT };

typedef struct {
    BuildOptions options;
    BuildResult built;
    MapFile map;
    Surface surface;
    size_t hierarchy_size[JOB_COUNT], pack_size[JOB_COUNT];
} Bench;

static double time_job(Bench *bench, int job) {
    Arena *arena = arena_create();
    Diagnostics diags = {.arena = arena};
    const Ledger *ledger = bench->built.changes.ledger;
    Atlas atlas = bench->built.atlas;
    const Geography *geography = job == WRITE_WITH ? bench->built.geography : NULL;
    clock_t start = clock();
    if (job == REBUILD) {
        build_run(arena, &bench->options, &diags);
    } else if (job == DESCRIBE) {
        geography_describe(
            arena, (GeographyInputs){&atlas, &bench->surface, &bench->map, ledger, .threads = 1},
            &diags);
    } else {
        bench->hierarchy_size[job] = file_parts_size(hierarchy_json(arena, &atlas, geography, 1));
        bench->pack_size[job] =
            file_parts_size(map_pack(arena, &atlas, geography, ledger, false, 1));
    }
    arena_destroy(arena);
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

int main(int count, char **words) {
    Arena *arena = arena_create();
    Diagnostics diags = {.arena = arena};
    Bench bench = {.options = build_defaults()};
    if (count != 3) {
        fputs("usage: bench_geography MAP_FILE SCRATCH_FOLDER\n", stderr);
        return 2;
    }
    bench.options.map = words[1];
    bench.options.output = words[2];
    bench.options.ledger = path_join(arena, words[2], "keys.jsonl");
    bench.options.threads = 1;
    bench.built = build_run(arena, &bench.options, &diags);
    if (!bench.built.written || !map_file_read(arena, words[1], &bench.map, &diags) ||
        !surface_load(arena, &bench.map, (SurfaceOptions){.threads = 1}, &bench.surface, &diags)) {
        fputs("the map does not build; mapc build tells why\n", stderr);
        return 2;
    }
    double least[JOB_COUNT] = {0};
    for (int i = 0; i < ROUNDS * JOB_COUNT; i++) {
        double spent = time_job(&bench, i % JOB_COUNT);
        least[i % JOB_COUNT] = i < JOB_COUNT ? spent : MIN(spent, least[i % JOB_COUNT]);
    }
    double writing = least[WRITE_WITH] - least[WRITE_WITHOUT];
    uint32_t runs = bench.built.atlas.owners.runs.count;
    printf("%u locations, %u runs\n", bench.built.atlas.counts[LEVEL_LOCATION], runs);
    printf("finding %.0f ms, writing %.0f ms: %.0f ns a run, %.1f%% of a rebuild of %.0f ms\n",
           least[DESCRIBE], writing, 1e6 * (least[DESCRIBE] + writing) / runs,
           100 * (least[DESCRIBE] + writing) / least[REBUILD], least[REBUILD]);
    printf("hierarchy.json %zu bytes, from %zu; map.pack %zu, from %zu\n",
           bench.hierarchy_size[WRITE_WITH], bench.hierarchy_size[WRITE_WITHOUT],
           bench.pack_size[WRITE_WITH], bench.pack_size[WRITE_WITHOUT]);
    arena_destroy(arena);
    return 0;
}
