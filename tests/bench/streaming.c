// Pans the sample game across one map or two at several zooms, and times its frames: the ticks
// that are due, and all the drawing. The maps take turns, so that a busy moment slows them alike.
#include "view/map_view.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    FPS = 60,
    TURN = 60,       // frames of one map, before the other has its turn
    LEAST_PAN = 15,  // window pixels in a frame: the speed of the arrow keys
    JUMP_EVERY = 20, // frames
    MOST_MAPS = 2,
};

typedef enum { PAN, ZOOM, JUMP } Motion;

typedef struct {
    const char *name;
    Motion motion;
    float zoom; // 0 for as far out as the map allows
    MapcLevel mode;
} Course;

static const Course COURSES[] = {
    {"pan at zoom 8", PAN, 8, MODE_OWNER},
    {"pan at zoom 2", PAN, 2, MODE_OWNER},
    {"pan at zoom 2, by location", PAN, 2, MAPC_LOCATION},
    {"pan at zoom 0.51", PAN, 0.51F, MODE_OWNER},
    {"pan at zoom 0.2", PAN, 0.2F, MODE_OWNER},
    {"pan with all in sight", PAN, 0, MODE_OWNER},
    {"pan with all in sight, by region", PAN, 0, MAPC_REGION},
    {"pan while zooming", ZOOM, 1, MODE_OWNER},
    {"jumps at zoom 2", JUMP, 2, MODE_OWNER},
};

// In milliseconds.
typedef struct {
    double *times;
    size_t count;
} Series;

typedef struct {
    MapcPack *pack;
    Shallows *shallows;
    MapcTiles *tiles;
    Campaign *campaign;
    MapView *view;
    int64_t time;
    MapcLoop loop;
    Series elapsed, processor, ticks; // of all courses so far
    uint32_t with_stand_ins;          // frames of this course
} Game;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "bench_streaming: %s\n", what);
        exit(2);
    }
}

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Of the last `count` times, which it sorts.
static double percentile(Series series, size_t count, size_t percent) {
    double *times = series.times + series.count - count;
    qsort(times, count, sizeof *times, compare_times);
    return times[(count * percent - 1) / 100];
}

static void open_game(Game *game, const char *path, MapcWorkers *workers, size_t frames) {
    MapcError error;
    MapcFault fault;
    game->pack = mapc_open_file(path, NULL, &error);
    require(game->pack, error.message);
    game->tiles = mapc_tiles_create(game->pack, mapc_default_tile_options(), &fault);
    require(game->tiles, fault.message);
    game->campaign = campaign_open(game->pack, (CampaignStart){0}, workers, stderr, &fault);
    require(game->campaign, fault.message);
    game->shallows = shallows_create(game->pack);
    game->view = map_view_create(game->pack, game->tiles, game->shallows, workers, WIDTH, HEIGHT);
    double *times = calloc(3 * frames, sizeof *times);
    require(game->shallows && game->view && times, "out of memory");
    game->elapsed.times = times;
    game->processor.times = times + frames;
    game->ticks.times = times + 2 * frames;
    // By a simulated clock, each frame has its share of ticks however long it takes.
    game->loop = mapc_loop(mapc_default_pace(), mapc_simulated_clock(&game->time));
    game->loop.pace.frame_cap = FPS;
}

static void close_game(Game *game) {
    free(game->elapsed.times);
    map_view_destroy(game->view);
    free(game->shallows);
    campaign_close(game->campaign);
    mapc_tiles_destroy(game->tiles);
    mapc_close(game->pack);
}

// Each course starts as a game does, with the tiles in sight.
static void start_course(Game *game, const Course *course) {
    Camera *camera = &game->view->camera;
    camera->zoom = course->zoom;
    camera->middle = (Vec2){(float)camera->map.width / 2, (float)camera->map.height / 4};
    camera_confine(camera);
    game->view->mode = course->mode;
    game->with_stand_ins = 0;
    map_view_load_tiles(game->view);
}

// Eastward, and up and down. It goes once round the map, but at most a tenth of a window in a
// frame, which is a hard drag.
static void move_camera(Camera *camera, const Course *course, uint32_t frame, uint32_t frames) {
    float seconds = (float)frame / FPS;
    if (course->motion == ZOOM) {
        camera->zoom = exp2f(2.5F * sinf(seconds));
        camera_confine(camera);
    } else if (course->motion == JUMP && frame % JUMP_EVERY == 0) {
        camera->middle.x += 0.382F * (float)camera->map.width;
    }
    float round_trip = (float)camera->map.width * camera->zoom / (float)frames;
    float speed = fminf(fmaxf(round_trip, LEAST_PAN), WIDTH / 10.0F);
    camera_pan(camera, speed, speed / 3 * sinf(seconds / 2));
}

static void play_frame(Game *game, MapcFrame frame) {
    MapcFault fault;
    double start = milliseconds(CLOCK_MONOTONIC);
    double used = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    mapc_loop_begin_frame(&game->loop);
    while (mapc_loop_next_tick(&game->loop)) {
        double before = milliseconds(CLOCK_MONOTONIC);
        require(campaign_tick(game->campaign, &fault), fault.message);
        game->ticks.times[game->ticks.count++] = milliseconds(CLOCK_MONOTONIC) - before;
    }
    require(map_view_draw(game->view, game->campaign, frame, game->loop.pace,
                          mapc_loop_fraction(&game->loop)),
            "out of memory");
    mapc_loop_end_frame(&game->loop);
    double taken = milliseconds(CLOCK_MONOTONIC) - start;
    if (taken < 1e3 / FPS) {
        mapc_real_clock().sleep(NULL, (int64_t)((1e3 / FPS - taken) * 1e6));
    }
    game->elapsed.times[game->elapsed.count++] = taken;
    // This counts every thread, and what was decoded during the sleep.
    game->processor.times[game->processor.count++] = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - used;
    game->with_stand_ins += game->view->buffer.stand_ins > 0;
}

static void print_row(const char *name, const Game *games, size_t frames, bool stand_ins) {
    printf("| %s |", name);
    for (int clock = 0; clock < 2; clock++) {
        double times[MOST_MAPS];
        for (int i = 0; i < MOST_MAPS; i++) {
            times[i] = percentile(clock ? games[i].processor : games[i].elapsed, frames, 99);
        }
        printf(" %.1f, %.1f | %.2f |", times[0], times[1], times[1] / times[0]);
    }
    if (stand_ins) {
        printf(" %u, %u", games[0].with_stand_ins, games[1].with_stand_ins);
    }
    puts(" |");
    fflush(stdout);
}

static void print_totals(const Game *games) {
    puts("\n| map | size | locations | tiles' peak MB | of reserved | tiles decoded | "
         "frame's median ms | tick's median ms | 99th percentile | worst |\n"
         "|---|---|---|---|---|---|---|---|---|---|");
    for (const Game *game = games; game < games + MOST_MAPS; game++) {
        MapcInfo map = mapc_info(game->pack);
        MapcTileUsage usage = mapc_tiles_usage(game->tiles);
        Series ticks = game->ticks;
        printf("| %s | %d x %d | %u | %.2f | %.2f | %llu | %.1f | %.2f | %.2f | %.2f |\n",
               game == games ? "first" : "second", map.width, map.height,
               mapc_count(game->pack, MAPC_LOCATION), (double)usage.peak / 1e6,
               (double)usage.reserved / 1e6, (unsigned long long)usage.decoded,
               percentile(game->elapsed, game->elapsed.count, 50),
               percentile(ticks, ticks.count, 50), percentile(ticks, ticks.count, 99),
               percentile(ticks, ticks.count, 100));
    }
}

int main(int count, char **words) {
    int maps = count - 2;
    long turns = maps >= 1 && maps <= MOST_MAPS ? strtol(words[1], NULL, 10) : 0;
    require(turns >= 1 && turns <= 1000,
            "usage: bench_streaming SECONDS PACK [PACK]\n"
            "SECONDS are of play, for each course. With one pack it prints nothing, and serves to "
            "measure the game's memory.");
    uint32_t frames = (uint32_t)turns * TURN;
    size_t courses = sizeof COURSES / sizeof *COURSES;
    MapcWorkers *workers = mapc_workers_create(0);
    MapcFrame frame = {calloc((size_t)WIDTH * HEIGHT, sizeof(uint32_t)), WIDTH, HEIGHT};
    require(frame.pixels, "out of memory");
    Game games[MOST_MAPS] = {0};
    for (int i = 0; i < maps; i++) {
        open_game(&games[i], words[2 + i], workers, courses * frames);
    }
    if (maps == MOST_MAPS) {
        printf("| course of %u frames | elapsed ms, 99th percentile | ratio | processor ms, 99th "
               "percentile | ratio | frames with a stand-in |\n|---|---|---|---|---|---|\n",
               frames);
    }
    for (const Course *course = COURSES; course < COURSES + courses; course++) {
        for (uint32_t first = 0; first < frames; first += TURN) {
            for (Game *game = games; game < games + maps; game++) {
                if (first == 0) {
                    start_course(game, course);
                }
                for (uint32_t nth = first; nth < first + TURN; nth++) {
                    move_camera(&game->view->camera, course, nth, frames);
                    play_frame(game, frame);
                }
            }
        }
        if (maps == MOST_MAPS) {
            print_row(course->name, games, frames, true);
        }
    }
    if (maps == MOST_MAPS) {
        print_row("all", games, courses * frames, false);
        print_totals(games);
    }
    for (int i = 0; i < maps; i++) {
        close_game(&games[i]);
    }
    free(frame.pixels);
    mapc_workers_destroy(workers);
    return 0;
}
