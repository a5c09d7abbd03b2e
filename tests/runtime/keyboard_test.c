#include "toy.h"

#ifdef HAVE_SDL2
#define SDL_MAIN_HANDLED
#include <SDL.h>
#endif

SUITE(keyboard);

#ifdef HAVE_SDL2

static void push_key(uint32_t type, SDL_Keycode key, uint16_t held, uint8_t repeat) {
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = type, .repeat = repeat, .keysym = {.sym = key, .mod = held}}});
}

// As "KIND:CODE:MODIFIERS".
static const char *typed_in(MapcPlatform *platform) {
    push_key(SDL_KEYDOWN, SDLK_LSHIFT, KMOD_LSHIFT, 0);
    push_key(SDL_KEYDOWN, SDLK_RSHIFT, KMOD_SHIFT, 0);
    push_key(SDL_KEYUP, SDLK_LSHIFT, KMOD_RSHIFT, 0);
    push_key(SDL_KEYDOWN, SDLK_RALT, KMOD_RSHIFT | KMOD_RALT, 0);
    push_key(SDL_KEYDOWN, SDLK_F12, KMOD_RSHIFT | KMOD_RALT, 0);
    push_key(SDL_KEYUP, SDLK_RSHIFT, KMOD_RALT, 0);
    push_key(SDL_KEYDOWN, SDLK_a, KMOD_RALT, 0);
    push_key(SDL_KEYDOWN, SDLK_a, KMOD_RALT, 1);
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "ğ𝔪"}});
    Text log = {.arena = test_arena()};
    uint32_t held = 0;
    for (MapcInput input; platform->poll(platform->context, &input);) {
        held = mapc_modifiers_after(held, input);
        if (input.kind != MAPC_INPUT_POINTER) {
            text_addf(&log, "%d:%x:%u ", input.kind, input.code, held);
        }
    }
    return log.bytes;
}

Test(keyboard, a_window_tells_of_the_whole_one_only_when_asked) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    MapcPlatform platform;
    cr_assert(mapc_open_sdl2("test", 64, 64, &platform, NULL));
    cr_expect_str_eq(typed_in(&platform), "1:61:0 ");
    mapc_sdl2_use_whole_keyboard(&platform);
    cr_expect_str_eq(typed_in(&platform),
                     "1:88:1 1:8a:5 1:96:5 2:88:4 1:61:4 7:61:4 8:11f:4 8:1d52a:4 ");
    platform.close(platform.context);
}

#else

Test(keyboard, a_window_tells_of_the_whole_one_only_when_asked) {
    cr_skip_test("the runtime was built without SDL2");
}

#endif
