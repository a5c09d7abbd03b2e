// The line in which a player types a script's command.
#pragma once

#include <mapc/runtime.h>

typedef struct {
    bool is_open;
    char text[256];
} Prompt;

// Takes the keys and the text while it is open. True if the line has just been entered.
bool prompt_input(Prompt *prompt, MapcInput input, uint32_t modifiers);
