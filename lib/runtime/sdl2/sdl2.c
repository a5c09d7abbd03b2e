#include "mapc/runtime/platform.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    SDL_Window *window;
    MapcFrame frame;
    int32_t x, y; // the pointer
    bool whole_keyboard;
    int32_t *text; // the code points that were typed last, and a zero; or NULL
    size_t told;   // of those
} SdlWindow;

static const struct {
    SDL_Keycode key;
    int32_t code;
    uint16_t twins; // it is not let go while one of these is held
} KEYS[] = {
    {SDLK_LEFT, MAPC_KEYBOARD_LEFT, 0},
    {SDLK_RIGHT, MAPC_KEYBOARD_RIGHT, 0},
    {SDLK_UP, MAPC_KEYBOARD_UP, 0},
    {SDLK_DOWN, MAPC_KEYBOARD_DOWN, 0},
    {SDLK_KP_ENTER, MAPC_KEYBOARD_ENTER, 0},
    {SDLK_KP_PLUS, '+', 0},
    {SDLK_KP_MINUS, '-', 0},
    {SDLK_HOME, MAPC_KEYBOARD_HOME, 0},
    {SDLK_END, MAPC_KEYBOARD_END, 0},
    {SDLK_PAGEUP, MAPC_KEYBOARD_PAGE_UP, 0},
    {SDLK_PAGEDOWN, MAPC_KEYBOARD_PAGE_DOWN, 0},
    {SDLK_LSHIFT, MAPC_KEYBOARD_SHIFT, KMOD_RSHIFT},
    {SDLK_RSHIFT, MAPC_KEYBOARD_SHIFT, KMOD_LSHIFT},
    {SDLK_LCTRL, MAPC_KEYBOARD_CTRL, KMOD_RCTRL},
    {SDLK_RCTRL, MAPC_KEYBOARD_CTRL, KMOD_LCTRL},
    {SDLK_LALT, MAPC_KEYBOARD_ALT, KMOD_RALT},
    {SDLK_RALT, MAPC_KEYBOARD_ALT, KMOD_LALT},
};

// 0 for a key that games are not told of.
static int32_t key_code(SDL_Keysym key) {
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (KEYS[i].key == key.sym) {
            return key.mod & KEYS[i].twins ? 0 : KEYS[i].code;
        }
    }
    if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) {
        return MAPC_KEYBOARD_F1 + (key.sym - SDLK_F1);
    }
    return key.sym < 128 ? key.sym : 0;
}

static bool translate_key(const SdlWindow *window, const SDL_KeyboardEvent *key, MapcInput *input) {
    input->kind = key->repeat              ? MAPC_INPUT_KEY_REPEAT
                  : key->type == SDL_KEYUP ? MAPC_INPUT_KEY_UP
                                           : MAPC_INPUT_KEY_DOWN;
    input->code = key_code(key->keysym);
    return input->code &&
           (window->whole_keyboard || (!key->repeat && input->code < MAPC_KEYBOARD_HOME));
}

// An input method can give several characters at once.
static bool next_character(SdlWindow *window, MapcInput *input) {
    if (!window->text || !window->text[window->told]) {
        return false;
    }
    input->kind = MAPC_INPUT_TEXT;
    input->code = window->text[window->told++];
    return true;
}

static bool translate_text(SdlWindow *window, const char *text, MapcInput *input) {
    SDL_free(window->text);
    window->text = (int32_t *)SDL_iconv_string("UTF-32LE", "UTF-8", text, strlen(text) + 1);
    window->told = 0;
    return next_character(window, input);
}

static bool translate(SdlWindow *window, const SDL_Event *event, MapcInput *input) {
    switch (event->type) {
    case SDL_QUIT:
        input->kind = MAPC_INPUT_QUIT;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(window, &event->key, input);
    case SDL_TEXTINPUT:
        return window->whole_keyboard && translate_text(window, event->text.text, input);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->kind = event->button.state ? MAPC_INPUT_BUTTON_DOWN : MAPC_INPUT_BUTTON_UP;
        input->code = event->button.button;
        window->x = event->button.x;
        window->y = event->button.y;
        return true;
    case SDL_MOUSEMOTION:
        input->kind = MAPC_INPUT_POINTER;
        window->x = event->motion.x;
        window->y = event->motion.y;
        return true;
    case SDL_MOUSEWHEEL:
        input->kind = MAPC_INPUT_WHEEL;
        input->code = event->wheel.y;
        return true;
    default:
        return false;
    }
}

static bool poll_events(void *context, MapcInput *input) {
    SdlWindow *window = context;
    *input = (MapcInput){0};
    bool found = next_character(window, input);
    for (SDL_Event event; !found && SDL_PollEvent(&event);) {
        *input = (MapcInput){0};
        found = translate(window, &event, input);
    }
    input->x = window->x;
    input->y = window->y;
    return found;
}

static MapcFrame window_frame(void *context) {
    SdlWindow *window = context;
    MapcFrame *frame = &window->frame;
    const SDL_Surface *surface = SDL_GetWindowSurface(window->window);
    if (!surface || surface->w <= 0 || surface->h <= 0) {
        return (MapcFrame){0};
    }
    if (!frame->pixels || surface->w != frame->width || surface->h != frame->height) {
        free(frame->pixels);
        *frame = (MapcFrame){calloc((size_t)surface->w * (size_t)surface->h, sizeof(uint32_t)),
                             surface->w, surface->h};
    }
    return *frame;
}

static void show_frame(void *context) {
    SdlWindow *window = context;
    MapcFrame frame = window->frame;
    SDL_Surface *surface = SDL_GetWindowSurface(window->window);
    if (frame.pixels && surface && surface->w == frame.width && surface->h == frame.height) {
        SDL_ConvertPixels(frame.width, frame.height, SDL_PIXELFORMAT_RGB888, frame.pixels,
                          frame.width * (int)sizeof(uint32_t), surface->format->format,
                          surface->pixels, surface->pitch);
        SDL_UpdateWindowSurface(window->window);
    }
}

static void close_window(void *context) {
    SdlWindow *window = context;
    SDL_free(window->text);
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(0)) {
        SDL_Quit();
    }
    free(window->frame.pixels);
    free(window);
}

// Why not, or NULL.
static const char *open_sdl_window(SdlWindow *window, const char *title, int32_t width,
                                   int32_t height) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The frame is already in memory, and X takes it from there faster than through OpenGL.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, SDL_getenv("WAYLAND_DISPLAY") ? "1" : "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return SDL_GetError();
    }
    // With no display, SDL quietly falls back on a window that nobody can see.
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!SDL_getenv("SDL_VIDEODRIVER") &&
        (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)) {
        return "there is no display";
    }
    window->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                      height, SDL_WINDOW_RESIZABLE);
    return window->window && SDL_GetWindowSurface(window->window) ? NULL : SDL_GetError();
}

bool mapc_open_sdl2(const char *title, int32_t width, int32_t height, MapcPlatform *platform,
                    MapcFault *fault) {
    SdlWindow *window = calloc(1, sizeof *window);
    if (!window) {
        return mapc_raise_memory(fault);
    }
    const char *why = open_sdl_window(window, title, width, height);
    if (why) {
        mapc_raise(fault, MAPC_FAULT_SYSTEM, "cannot open a window: %s", why);
        close_window(window);
        return false;
    }
    *platform = (MapcPlatform){.clock = mapc_real_clock(),
                               .poll = poll_events,
                               .frame = window_frame,
                               .show = show_frame,
                               .close = close_window,
                               .context = window};
    return true;
}

void mapc_sdl2_use_whole_keyboard(MapcPlatform *platform) {
    if (platform->poll == poll_events) {
        ((SdlWindow *)platform->context)->whole_keyboard = true;
        SDL_StartTextInput();
    }
}
