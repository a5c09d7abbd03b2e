// The formats of `mapc export` that are games'.
#pragma once

#include "command.h"
#include "project/export/export.h"

// The game is the one that the first operand names.
void make_game_export(Invocation *call, Export *job);
