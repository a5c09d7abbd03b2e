// mapc-play: the sample game.
#include "console.h"
#include "options.h"

#include <inttypes.h>

enum { STATUS_DIVERGED = 1, STATUS_INPUT = 2, STATUS_SYSTEM = 3, WINDOW_FPS = 60 };

static volatile sig_atomic_t stop;

static void on_stop_signal(int number) {
    stop = number;
}

static bool open_platform(const Settings *settings, MapcPlatform *platform, MapcFault *fault) {
    if (settings->headless) {
        return mapc_open_headless(0, 0, platform, fault);
    }
    MapcFault why = {.message = "this build has no window; install SDL2 and build again"};
#ifdef HAVE_SDL2
    if (mapc_open_sdl2("mapc-play", settings->width, settings->height, platform, &why)) {
        mapc_sdl2_use_whole_keyboard(platform);
        return true;
    }
#endif
    mapc_raise(fault, MAPC_FAULT_SYSTEM, "%s; --headless needs none", why.message);
    return false;
}

static void run_scenes(const Options *options, MapcServices services, MapcFault *fault) {
    MapcClock clock = services.platform->clock;
    services.pace = mapc_default_pace();
    services.pace.frame_cap = options->fps ? options->fps : WINDOW_FPS;
    services.pace.flat_out = options->settings.headless && !options->fps;
    MapcScheduler *scheduler = mapc_scheduler_create(services, &LOADING_SCENE, fault);
    for (uint64_t frame = 1; scheduler && mapc_scheduler_frame(scheduler); frame++) {
        fflush(stderr);
        if (options->stall && frame % options->stall == 0) {
            clock.sleep(clock.context, 2 * MAPC_SECOND);
        }
    }
    mapc_scheduler_destroy(scheduler);
}

static RunResult play(const Options *options, MapcFault *fault) {
    const Settings *settings = &options->settings;
    App app = {.settings = *settings, .notes = stderr};
    MapcPlatform platform;
    if ((settings->save && !mapc_can_save(settings->save, fault)) ||
        (settings->record && !mapc_replay_can_write(settings->record, fault)) ||
        !open_platform(settings, &platform, fault)) {
        return app.result;
    }
    // Without workers, which are NULL if memory is short, all runs on this thread.
    MapcWorkers *workers = mapc_workers_create(options->threads);
    run_scenes(
        options,
        (MapcServices){.platform = &platform, .workers = workers, .stop = &stop, .game = &app},
        fault);
    mapc_workers_destroy(workers);
    platform.close(platform.context);
    return app.result;
}

static int run_program(int count, char **words) {
    Options options;
    MapcFault fault = {0};
    RunResult result = {0};
    if (options_parse(&options, count, words, &fault)) {
        if (options.help) {
            fputs(USAGE, stdout);
        } else if (options.version) {
            puts("mapc-play " MAPC_VERSION);
        } else {
            result = play(&options, &fault);
        }
    }
    fflush(stderr);
    if (result.played) {
        printf("tick %" PRIu64 ", after %" PRIu64 " frames; %" PRIu64 " ticks were put off\n",
               result.tick, result.frames, result.dropped);
        printf("%016" PRIx64 "\n", result.hash);
    }
    if (fflush(stdout) != 0 && !fault.kind) {
        mapc_raise(&fault, MAPC_FAULT_SYSTEM, "cannot write to standard output");
    }
    if (fault.kind) {
        fprintf(stderr, "mapc-play: %s\n", fault.message);
        return fault.kind == MAPC_FAULT_SYSTEM ? STATUS_SYSTEM : STATUS_INPUT;
    }
    if (result.diverged) {
        fprintf(stderr,
                "mapc-play: this run parts from the replay at tick %" PRIu64
                "; the rules have changed since it was recorded\n",
                result.tick);
        return STATUS_DIVERGED;
    }
    return 0;
}

int main(int count, char **words) {
    mapc_catch_stop_signals(on_stop_signal);
    ConsoleSetting before = console_prepare();
    int status = run_program(count, words);
    console_restore(before);
    return status;
}
