#include "serve/access.h"

#include "os/system.h"

#include <stdio.h>

enum { UNSPOKEN_PORT = 80 }; // browsers leave it out

bool access_make_token(Access *access) {
    unsigned char bytes[TOKEN_BYTES];
    if (!random_secret(bytes, sizeof bytes)) {
        return false;
    }
    for (size_t i = 0; i < TOKEN_BYTES; i++) {
        snprintf(access->token + 2 * i, 3, "%02x", bytes[i]);
    }
    return true;
}

const char *access_address(Arena *arena, const Access *access) {
    return string_format(arena, "http://127.0.0.1:%u/?token=%s", access->port, access->token);
}

// Takes as long wherever the first difference is.
static bool is_token(const Access *access, Slice given) {
    if (given.size != sizeof access->token - 1) {
        return false;
    }
    volatile unsigned differences = 0;
    for (size_t i = 0; i < given.size; i++) {
        differences |= (unsigned char)(given.bytes[i] ^ access->token[i]);
    }
    return differences == 0;
}

static bool names_us(Arena *arena, const Access *access, const char *scheme, const char *given) {
    const char *port =
        access->port == UNSPOKEN_PORT ? "" : string_format(arena, ":%u", access->port);
    return string_equal(given, string_format(arena, "%s127.0.0.1%s", scheme, port)) ||
           string_equal(given, string_format(arena, "%slocalhost%s", scheme, port));
}

HttpAnswer access_check(const Access *access, const HttpRequest *request) {
    // A site can have its own name resolve to this machine, and then only the Host tells.
    if (!names_us(request->arena, access, "", http_header(request, "Host"))) {
        return http_sentence(HTTP_FORBIDDEN,
                             "The editor answers only as 127.0.0.1 or localhost, on its own port. "
                             "Open the address that mapc serve printed.\n");
    }
    const char *origin = http_header(request, "Origin");
    if (origin && !names_us(request->arena, access, "http://", origin)) {
        return http_sentence(HTTP_FORBIDDEN, "The editor answers only its own page.\n");
    }
    if (!is_token(access, http_argument(request, "token"))) {
        return http_sentence(HTTP_FORBIDDEN,
                             "This address is old, or lacks its token. Open the whole address that "
                             "mapc serve printed when it last started. Your edits are safe.\n");
    }
    return (HttpAnswer){.status = HTTP_GO_ON};
}
