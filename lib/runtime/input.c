#include "mapc/runtime/platform.h"

uint32_t mapc_modifiers_after(uint32_t held, MapcInput input) {
    if (input.code < MAPC_KEYBOARD_SHIFT || input.code > MAPC_KEYBOARD_ALT) {
        return held;
    }
    uint32_t modifier = (uint32_t)MAPC_MODIFIER_SHIFT << (input.code - MAPC_KEYBOARD_SHIFT);
    return input.kind == MAPC_INPUT_KEY_DOWN ? held | modifier
           : input.kind == MAPC_INPUT_KEY_UP ? held & ~modifier
                                             : held;
}
