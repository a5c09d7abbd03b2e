#include "mapc/runtime/platform.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    SDL_Window *window;
    MapcFrame frame;
    int32_t x, y; // the pointer
} SdlWindow;

// 0 for a key that games are not told of.
static int32_t key_code(SDL_Keycode key) {
    switch (key) {
    case SDLK_LEFT:
        return MAPC_KEYBOARD_LEFT;
    case SDLK_RIGHT:
        return MAPC_KEYBOARD_RIGHT;
    case SDLK_UP:
        return MAPC_KEYBOARD_UP;
    case SDLK_DOWN:
        return MAPC_KEYBOARD_DOWN;
    case SDLK_KP_ENTER:
        return MAPC_KEYBOARD_ENTER;
    case SDLK_KP_PLUS:
        return '+';
    case SDLK_KP_MINUS:
        return '-';
    default:
        return key < 128 ? key : 0;
    }
}

static bool translate(SdlWindow *window, const SDL_Event *event, MapcInput *input) {
    switch (event->type) {
    case SDL_QUIT:
        input->kind = MAPC_INPUT_QUIT;
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input->kind = event->type == SDL_KEYDOWN ? MAPC_INPUT_KEY_DOWN : MAPC_INPUT_KEY_UP;
        input->code = key_code(event->key.keysym.sym);
        return input->code && !event->key.repeat;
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
    for (SDL_Event event; SDL_PollEvent(&event);) {
        *input = (MapcInput){0};
        if (translate(window, &event, input)) {
            input->x = window->x;
            input->y = window->y;
            return true;
        }
    }
    return false;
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
