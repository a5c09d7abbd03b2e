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
    MAPC_INPUT_KEY_REPEAT, // while it is held, as an editor would repeat it
    MAPC_INPUT_TEXT,       // one character, as the keyboard's layout makes it
} MapcInputKind;

// Any other key is its ASCII character, in lower case.
enum {
    MAPC_KEYBOARD_BACKSPACE = '\b',
    MAPC_KEYBOARD_TAB = '\t',
    MAPC_KEYBOARD_ENTER = '\r',
    MAPC_KEYBOARD_ESCAPE = 27,
    MAPC_KEYBOARD_DELETE = 127,
    MAPC_KEYBOARD_LEFT = 128,
    MAPC_KEYBOARD_RIGHT,
    MAPC_KEYBOARD_UP,
    MAPC_KEYBOARD_DOWN,
    MAPC_KEYBOARD_HOME,
    MAPC_KEYBOARD_END,
    MAPC_KEYBOARD_PAGE_UP,
    MAPC_KEYBOARD_PAGE_DOWN,
    MAPC_KEYBOARD_SHIFT, // either of the two, as for the next two
    MAPC_KEYBOARD_CTRL,
    MAPC_KEYBOARD_ALT,
    MAPC_KEYBOARD_F1, // and so on in order
    MAPC_KEYBOARD_F12 = MAPC_KEYBOARD_F1 + 11,
};

// Sets of the modifiers that are held.
enum { MAPC_MODIFIER_SHIFT = 1, MAPC_MODIFIER_CTRL = 2, MAPC_MODIFIER_ALT = 4 };

enum { MAPC_BUTTON_LEFT = 1, MAPC_BUTTON_MIDDLE, MAPC_BUTTON_RIGHT };

typedef struct MapcInput {
    MapcInputKind kind;
    int32_t code; // the key, the button, the wheel's steps away from the player, or a code point
    int32_t x, y; // the pointer, in the frame's pixels
} MapcInput;

// The modifiers that are held after `input`. A scene has mapc_scene_modifiers() for that.
uint32_t mapc_modifiers_after(uint32_t held, MapcInput input);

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

// Has such a window also tell of text, of repeats, and of the keys from MAPC_KEYBOARD_HOME on. It
// does not by itself, since a game may take every key for a character or an arrow.
void mapc_sdl2_use_whole_keyboard(MapcPlatform *platform);

// Has SIGINT and SIGTERM call `handler`, which should only set the flag of MapcServices.stop.
// On Windows, Ctrl-C, Ctrl-Break and closing the console call it, on another thread.
// Signals belong to the whole process, so the flag is the program's and not the library's.
void mapc_catch_stop_signals(void (*handler)(int signal));

MAPC_END_DECLS

#endif
