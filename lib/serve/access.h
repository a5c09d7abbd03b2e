// Who may talk to the server. Any web page and any user of the machine can reach its port.
#pragma once

#include "serve/http.h"

enum { TOKEN_BYTES = 16 };

typedef struct {
    char token[2 * TOKEN_BYTES + 1];
    uint16_t port;
} Access;

// False if the system gives no random bytes.
bool access_make_token(Access *access);

// The page's, with the token.
const char *access_address(Arena *arena, const Access *access);

// HTTP_GO_ON, or the refusal.
HttpAnswer access_check(const Access *access, const HttpRequest *request);
