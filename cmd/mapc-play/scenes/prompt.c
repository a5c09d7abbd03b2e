#include "scenes/prompt.h"

#include <string.h>

// As UTF-8, if there is room.
static void append_character(Prompt *prompt, uint32_t code) {
    size_t at = strlen(prompt->text);
    uint32_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    if (at + more + 1 >= sizeof prompt->text) {
        return;
    }
    prompt->text[at++] = (char)(more ? 0xff80U >> more | code >> 6 * more : code);
    while (more--) {
        prompt->text[at++] = (char)(0x80 | (code >> 6 * more & 0x3f));
    }
    prompt->text[at] = 0;
}

static void erase_character(Prompt *prompt) {
    size_t size = strlen(prompt->text);
    while (size && ((unsigned char)prompt->text[--size] & 0xc0) == 0x80) {
    }
    prompt->text[size] = 0;
}

bool prompt_input(Prompt *prompt, MapcInput input, uint32_t modifiers) {
    bool is_press = input.kind == MAPC_INPUT_KEY_DOWN;
    if (input.kind == MAPC_INPUT_TEXT) {
        append_character(prompt, (uint32_t)input.code);
    } else if ((is_press || input.kind == MAPC_INPUT_KEY_REPEAT) &&
               input.code == MAPC_KEYBOARD_BACKSPACE) {
        erase_character(prompt);
        if (modifiers & MAPC_MODIFIER_CTRL) {
            prompt->text[0] = 0;
        }
    } else if (is_press &&
               (input.code == MAPC_KEYBOARD_ENTER || input.code == MAPC_KEYBOARD_ESCAPE)) {
        prompt->is_open = false;
        return input.code == MAPC_KEYBOARD_ENTER && *prompt->text;
    }
    return false;
}
