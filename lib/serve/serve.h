// The editor's server: HTTP around a session. docs/serving.md lists its requests.
#pragma once

#include "project/session/session.h"

enum { USUAL_PORT = 8642, NO_PORT_GIVEN = -1 };

typedef struct {
    BuildOptions build;
    int32_t port; // 0 for any free one. NO_PORT_GIVEN is the usual one if that is free, else any
    // Is told of each request that was carried out.
    void (*on_done)(Arena *arena, SessionAction action, const SessionState *state);
} ServeOptions;

typedef struct Server Server;

// Opens the project, and listens until `arena` is destroyed. NULL after an error.
Server *server_open(Arena *arena, const ServeOptions *options, Diagnostics *diags);

// The page's, with the token.
const char *server_address(const Server *server);

// Serves what has come in, or waits that long for something.
void server_step(Server *server, int32_t milliseconds);
