#include "mapc/runtime/platform.h"

#include <stdlib.h>

// More than a test sends between two frames, and a power of two, so that the counts may wrap.
enum { QUEUE_SIZE = 64 };

typedef struct {
    int64_t time;
    MapcFrame frame;
    MapcInput queue[QUEUE_SIZE];
    uint32_t sent, taken;
} Headless;

static bool poll_queue(void *context, MapcInput *input) {
    Headless *headless = context;
    if (headless->taken == headless->sent) {
        return false;
    }
    *input = headless->queue[headless->taken++ % QUEUE_SIZE];
    return true;
}

static MapcFrame get_frame(void *context) {
    return ((Headless *)context)->frame;
}

static void show_nowhere(void *context) {
    (void)context;
}

static void close_headless(void *context) {
    free(((Headless *)context)->frame.pixels);
    free(context);
}

bool mapc_open_headless(int32_t width, int32_t height, MapcPlatform *platform, MapcFault *fault) {
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        return mapc_raise_memory(fault);
    }
    if (width > 0 && height > 0) {
        uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
        if (!pixels) {
            free(headless);
            return mapc_raise_memory(fault);
        }
        headless->frame = (MapcFrame){pixels, width, height};
    }
    *platform = (MapcPlatform){.clock = mapc_simulated_clock(&headless->time),
                               .poll = poll_queue,
                               .frame = get_frame,
                               .show = show_nowhere,
                               .close = close_headless,
                               .context = headless};
    return true;
}

bool mapc_headless_send(MapcPlatform *platform, MapcInput input) {
    Headless *headless = platform->context;
    if (platform->poll != poll_queue || headless->sent - headless->taken == QUEUE_SIZE) {
        return false;
    }
    headless->queue[headless->sent++ % QUEUE_SIZE] = input;
    return true;
}
