// Display, input and time. An engine with a window of its own fills in a MapcPlatform itself.
#ifndef MAPC_RUNTIME_PLATFORM_H
#define MAPC_RUNTIME_PLATFORM_H

#include "mapc/runtime/fault.h"
#include "mapc/runtime/loop.h"

MAPC_BEGIN_DECLS

typedef enum MapcInputKind {
    MAPC_INPUT_QUIT,
    MAPC_INPUT_KEY_DOWN, // once, however long it is held
    MAPC_INPUT_KEY_UP,
    MAPC_INPUT_BUTTON_DOWN,
    MAPC_INPUT_BUTTON_UP,
    MAPC_INPUT_POINTER, // it moved
    MAPC_INPUT_WHEEL,
} MapcInputKind;

// Any other key is its ASCII character, in lower case.
enum {
    MAPC_KEYBOARD_TAB = '\t',
    MAPC_KEYBOARD_ENTER = '\r',
    MAPC_KEYBOARD_ESCAPE = 27,
    MAPC_KEYBOARD_LEFT = 128,
    MAPC_KEYBOARD_RIGHT,
    MAPC_KEYBOARD_UP,
    MAPC_KEYBOARD_DOWN,
};

enum { MAPC_BUTTON_LEFT = 1, MAPC_BUTTON_MIDDLE, MAPC_BUTTON_RIGHT };

typedef struct MapcInput {
    MapcInputKind kind;
    int32_t code; // the key, the button, or the wheel's steps away from the player
    int32_t x, y; // the pointer, in the frame's pixels
} MapcInput;

// Rows of 0xrrggbb from the top, with no gaps. `pixels` is NULL where there is nothing to draw on.
typedef struct MapcFrame {
    uint32_t *pixels;
    int32_t width, height;
} MapcFrame;

typedef struct MapcPlatform {
    MapcClock clock;
    bool (*poll)(void *context, MapcInput *input); // false when nothing is waiting
    MapcFrame (*frame)(void *context);             // good until the next call
    void (*show)(void *context);
    void (*close)(void *context);
    void *context;
} MapcPlatform;

// No window, and a simulated clock, so a loop on it needs a frame cap or flat-out running.
// Frames are drawn into memory, or not at all if the size is 0.
bool mapc_open_headless(int32_t width, int32_t height, MapcPlatform *platform, MapcFault *fault);

// Queues input on a headless platform, as a test would. False if 64 are waiting.
bool mapc_headless_send(MapcPlatform *platform, MapcInput input);

// A window that can be resized. This one is in the library mapc_runtime_sdl2.
bool mapc_open_sdl2(const char *title, int32_t width, int32_t height, MapcPlatform *platform,
                    MapcFault *fault);

// Has SIGINT and SIGTERM call `handler`, which should only set the flag of MapcServices.stop.
// On Windows, Ctrl-C, Ctrl-Break and closing the console call it, on another thread.
// Signals belong to the whole process, so the flag is the program's and not the library's.
void mapc_catch_stop_signals(void (*handler)(int signal));

MAPC_END_DECLS

#endif
