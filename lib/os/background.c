#include "os/background.h"

#include "os/native.h"

struct Background {
    Arena *own;
    void (*run)(void *context, Arena *own);
    void *context;
    NativeThread thread;
    bool is_started, has_failed;
};

static void call_job(void *context) {
    const Background *background = context;
    background->run(background->context, background->own);
}

static void run_guarded(void *context) {
    Background *background = context;
    background->has_failed = !arena_guard(background->own, call_job, background);
}

static void join_background(void *resource) {
    Background *background = resource;
    if (background->is_started) {
        native_join_thread(&background->thread);
    }
    background->is_started = false;
}

Background *background_create(Arena *arena, void (*run)(void *context, Arena *own), void *context) {
    Background *background = NEW(arena, Background, 1);
    *background = (Background){arena_child(arena), run, context,
                               .thread = {.run = run_guarded, .context = background}};
    // A child is released before its parent's memory.
    arena_defer(background->own, join_background, background);
    return background;
}

void background_start(Background *background) {
    background->is_started = native_start_thread(&background->thread);
    if (!background->is_started) {
        run_guarded(background);
    }
}

void background_wait(Background *background) {
    join_background(background);
    if (background->has_failed) {
        arena_fail(background->own);
    }
}
