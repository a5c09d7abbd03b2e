// What the page is told, as script/editor/connection.js reads it.
#pragma once

#include "project/session/session.h"

Slice state_json(Arena *arena, const SessionState *state);

// The answer to a request, with the state after it.
Slice outcome_json(Arena *arena, SessionOutcome outcome, const Diagnostics *diags,
                   const SessionState *state);
