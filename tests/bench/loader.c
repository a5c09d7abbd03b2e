// Builds a map, and times its pack: writing it, opening it against reading the other outputs with
// libpng and cJSON, and asking it things. The contenders take turns, and medians are reported.
#include "base/hash.h"
#include "mapc/pack.h"
#include "os/file.h"
#include "os/transaction.h"
#include "output/packing/map_pack.h"
#include "project/build/build.h"

#include <cJSON.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 7, LOOK_UPS = 500000, PATHS = 400 };

typedef struct {
    Arena *arena;
    BuildOptions options;
    BuildResult built;
    const MapcPack *pack;
    MapcPathfinder *pathfinder;
    uint32_t *picks; // random numbers, one for each look-up
    MapcPlace land_ends[2 * PATHS], near_ends[2 * PATHS], sea_ends[2 * PATHS];
    uint32_t *texture;
} Bench;

// Does its work once, with memory of its own, and returns how many things it did.
typedef double Job(Bench *bench, Arena *arena);

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "bench_loader: %s\n", what);
        exit(2);
    }
}

static const char *output(const Bench *bench, const char *name) {
    return path_join(bench->arena, bench->options.output, name);
}

static BuildResult build(const Bench *bench, Arena *arena) {
    Diagnostics diags = {.arena = arena};
    BuildResult result = build_run(arena, &bench->options, &diags);
    require(result.written, "the map does not build; mapc build says why");
    return result;
}

static double rebuild(Bench *bench, Arena *arena) {
    return build(bench, arena).written;
}

static FileParts pack_of(const Bench *bench, Arena *arena) {
    const BuildResult *built = &bench->built;
    return map_pack(arena, &built->atlas, built->geography, built->changes.ledger, false, 1);
}

static double write_pack(Bench *bench, Arena *arena) {
    FileParts pack = pack_of(bench, arena);
    Diagnostics diags = {.arena = arena};
    Transaction *transaction = transaction_begin(arena, NULL, &diags);
    require(transaction_stage(transaction, output(bench, "map.pack"), pack.items, pack.count) &&
                transaction_commit(transaction),
            "the pack cannot be written");
    return 1;
}

static double make_pack(Bench *bench, Arena *arena) {
    return pack_of(bench, arena).count > 0;
}

static double open_pack(Bench *bench, Arena *arena) {
    (void)arena;
    MapcError error;
    MapcPack *pack = mapc_open_file(output(bench, "map.pack"), NULL, &error);
    require(pack, error.message);
    mapc_close(pack);
    return 1;
}

static const uint8_t *decode_png(const Bench *bench, Arena *arena) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, output(bench, "locations.png")), image.message);
    image.format = PNG_FORMAT_RGB;
    uint8_t *rgb = NEW_RAW(arena, uint8_t, (size_t)3 * image.width * image.height);
    require(png_image_finish_read(&image, NULL, rgb, 0, NULL), image.message);
    return rgb;
}

static double read_png(Bench *bench, Arena *arena) {
    decode_png(bench, arena);
    return 1;
}

static void delete_json(void *json) {
    cJSON_Delete(json);
}

static double read_json(Bench *bench, Arena *arena) {
    Slice text;
    Diagnostics diags = {.arena = arena};
    require(file_read(arena, output(bench, "hierarchy.json"), (Where){0}, &text, &diags),
            "hierarchy.json cannot be read");
    cJSON *json = cJSON_ParseWithLength(text.bytes, text.size);
    require(json, "hierarchy.json is not JSON");
    arena_defer(arena, delete_json, json);
    return 1;
}

static MapcPlace any_location(const Bench *bench, uint32_t nth) {
    return mapc_place(bench->pack, MAPC_LOCATION,
                      bench->picks[nth] % mapc_count(bench->pack, MAPC_LOCATION));
}

static double find_keys(Bench *bench, Arena *arena) {
    (void)arena;
    uint32_t found = 0;
    for (uint32_t i = 0; i < LOOK_UPS; i++) {
        MapcPlace place = any_location(bench, i);
        found += mapc_find(bench->pack, MAPC_LOCATION, mapc_key(bench->pack, place)).handle ==
                 place.handle;
    }
    return found;
}

static double find_pixels(Bench *bench, Arena *arena) {
    (void)arena;
    MapcInfo info = mapc_info(bench->pack);
    uint32_t found = 0;
    for (uint32_t i = 0; i < LOOK_UPS; i++) {
        int32_t x = (int32_t)((bench->picks[i] & 0xffff) * (uint32_t)info.width >> 16);
        int32_t y = (int32_t)((bench->picks[i] >> 16) * (uint32_t)info.height >> 16);
        found += mapc_location_at(bench->pack, x, y).handle != 0;
    }
    return found;
}

static double decode_heights(Bench *bench, Arena *arena) {
    MapcInfo info = mapc_info(bench->pack);
    float *row = NEW_RAW(arena, float, (size_t)info.width);
    for (int32_t y = 0; y < info.height; y++) {
        mapc_heights(bench->pack, (MapcBox){0, y, info.width, 1}, 1, row, (size_t)info.width);
    }
    return 1;
}

static double decode_map(Bench *bench, Arena *arena) {
    (void)arena;
    MapcInfo info = mapc_info(bench->pack);
    mapc_decode(bench->pack, (MapcBox){0, 0, info.width, info.height}, bench->texture,
                (size_t)info.width);
    return 1;
}

static double find_paths(const Bench *bench, const MapcPlace *ends, uint32_t kinds) {
    uint32_t found = 0;
    for (size_t i = 0; i < PATHS; i++) {
        found += mapc_find_path(bench->pathfinder, ends[2 * i], ends[2 * i + 1],
                                &(MapcTravel){.kinds = kinds})
                     .count > 0;
    }
    return found;
}

static double go_near(Bench *bench, Arena *arena) {
    (void)arena;
    return find_paths(bench, bench->near_ends, MAPC_BY_LAND);
}

static double go_by_land(Bench *bench, Arena *arena) {
    (void)arena;
    return find_paths(bench, bench->land_ends, MAPC_BY_LAND);
}

static double go_by_sea(Bench *bench, Arena *arena) {
    (void)arena;
    return find_paths(bench, bench->sea_ends, MAPC_BY_SEA);
}

// Random pairs that lie in one place of the level `within`, if any, and have a way between them.
static void choose_ends(const Bench *bench, uint32_t kinds, MapcLevel within, MapcPlace *ends) {
    const MapcPack *pack = bench->pack;
    size_t count = 0;
    for (uint32_t i = 0; i < LOOK_UPS && count < 2 * PATHS; i += 2) {
        MapcPlace from = any_location(bench, i);
        MapcPlace to = any_location(bench, i + 1);
        if (kinds >> mapc_kind(pack, from) & 1 &&
            mapc_ancestor(pack, from, within).handle == mapc_ancestor(pack, to, within).handle &&
            mapc_find_path(bench->pathfinder, from, to, &(MapcTravel){.kinds = kinds}).count > 1) {
            ends[count++] = from;
            ends[count++] = to;
        }
    }
}

static void check_every_pixel(Bench *bench) {
    Arena *arena = arena_child(bench->arena);
    MapcInfo info = mapc_info(bench->pack);
    const uint8_t *rgb = decode_png(bench, arena);
    decode_map(bench, arena);
    for (size_t i = 0; i < (size_t)info.width * (size_t)info.height; i++, rgb += 3) {
        uint32_t color =
            mapc_color(bench->pack, mapc_place(bench->pack, MAPC_LOCATION, bench->texture[i]));
        require(color == (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]),
                "the pack and the picture differ");
    }
    arena_destroy(arena);
}

static void close_pack(void *pack) {
    mapc_close(pack);
}

static void destroy_pathfinder(void *pathfinder) {
    mapc_pathfinder_destroy(pathfinder);
}

static void prepare(Bench *bench) {
    MapcError error;
    bench->built = build(bench, bench->arena);
    MapcPack *pack = mapc_open_file(output(bench, "map.pack"), NULL, &error);
    bench->pathfinder = pack ? mapc_pathfinder_create(pack, &error) : NULL;
    require(bench->pathfinder, error.message);
    arena_defer(bench->arena, close_pack, pack);
    arena_defer(bench->arena, destroy_pathfinder, bench->pathfinder);
    bench->pack = pack;
    bench->texture =
        NEW(bench->arena, uint32_t, (size_t)mapc_info(pack).width * (size_t)mapc_info(pack).height);
    bench->picks = NEW(bench->arena, uint32_t, LOOK_UPS);
    for (uint32_t i = 0; i < LOOK_UPS; i++) {
        bench->picks[i] = (uint32_t)hash_number(i, 0);
    }
    check_every_pixel(bench);
    choose_ends(bench, MAPC_BY_LAND, MAPC_REGION, bench->near_ends);
    choose_ends(bench, MAPC_BY_LAND, MAPC_LEVEL_COUNT, bench->land_ends);
    choose_ends(bench, MAPC_BY_SEA, MAPC_LEVEL_COUNT, bench->sea_ends);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int compare_times(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

enum { REBUILD, MAKE, WRITE, READ_PNG, READ_JSON, OPEN };

static const struct {
    const char *name;
    Job *run;
} JOBS[] = {
    [REBUILD] = {"a whole rebuild", rebuild},
    [MAKE] = {"making the pack", make_pack},
    [WRITE] = {"making, writing and syncing it", write_pack},
    [READ_PNG] = {"libpng reading locations.png", read_png},
    [READ_JSON] = {"cJSON reading hierarchy.json", read_json},
    [OPEN] = {"opening, checking and closing the pack", open_pack},
    {"decoding every pixel", decode_map},
    {"the height of every pixel", decode_heights},
    {"key to handle", find_keys},
    {"pixel to location", find_pixels},
    {"path by land within a region", go_near},
    {"path by land, any two joined locations", go_by_land},
    {"path by sea, any two joined locations", go_by_sea},
};

// Prints the table, and returns the median seconds of each job.
static const double *run_jobs(Bench *bench) {
    double seconds[COUNT_OF(JOBS)][ROUNDS];
    double done[COUNT_OF(JOBS)];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t job = 0; job < COUNT_OF(JOBS); job++) {
            Arena *arena = arena_child(bench->arena);
            double start = now();
            done[job] = JOBS[job].run(bench, arena);
            seconds[job][round] = now() - start;
            arena_destroy(arena);
        }
    }
    double *medians = NEW(bench->arena, double, COUNT_OF(JOBS));
    printf("| job | times | median ms | range ms | a second |\n|---|---|---|---|---|\n");
    for (size_t job = 0; job < COUNT_OF(JOBS); job++) {
        qsort(seconds[job], ROUNDS, sizeof(double), compare_times);
        medians[job] = seconds[job][ROUNDS / 2];
        printf("| %s | %.0f | %.2f | %.2f to %.2f | %.0f |\n", JOBS[job].name, done[job],
               1e3 * medians[job], 1e3 * seconds[job][0], 1e3 * seconds[job][ROUNDS - 1],
               done[job] / medians[job]);
    }
    return medians;
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: bench_loader MAP_FILE SCRATCH_FOLDER");
    Bench bench = {.arena = arena_create(), .options = build_defaults()};
    require(bench.arena, "there is no memory");
    bench.options.map = argv[1];
    bench.options.output = argv[2];
    bench.options.ledger = output(&bench, "keys.jsonl");
    prepare(&bench);
    const double *medians = run_jobs(&bench);
    double speed_up = (medians[READ_PNG] + medians[READ_JSON]) / medians[OPEN];
    size_t pack_size = file_parts_size(pack_of(&bench, bench.arena));
    printf("\nThe pack has %u locations in %.2f MB, and takes %.1f%% of a rebuild on %d threads.\n",
           mapc_count(bench.pack, MAPC_LOCATION), (double)pack_size / 1e6,
           100 * medians[WRITE] / medians[REBUILD], bench.options.threads);
    printf("It opens %.0f times faster than libpng and cJSON read the other outputs.\n", speed_up);
    arena_destroy(bench.arena);
    return 0;
}
