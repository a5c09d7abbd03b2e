// HTTP on the loopback address. One thread serves all clients, and waits for none of them.
#pragma once

#include "base/text.h"

enum {
    HTTP_MAX_HEAD = 32 << 10, // about: it is all the memory that the library has for a connection
    HTTP_MAX_BODY = 16 << 20,
};

typedef struct {
    unsigned connections;  // further ones wait their turn
    unsigned idle_seconds; // until a connection is closed
} HttpLimits;

typedef enum {
    HTTP_GO_ON = 0, // no answer yet
    HTTP_OK = 200,
    HTTP_NO_CONTENT = 204,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_WRONG_TYPE = 415,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct {
    Arena *arena; // lasts until the answer is sent
    const char *method, *path;
    Text body;
    struct MHD_Connection *connection;
} HttpRequest;

// NULL if the request has none.
const char *http_header(const HttpRequest *request, const char *name);

// What follows `name=` in the address. Empty if nothing does.
Slice http_argument(const HttpRequest *request, const char *name);

typedef struct {
    HttpStatus status;
    const char *type;
    Slice body;        // it is copied
    const char *allow; // with HTTP_WRONG_METHOD: the right one
} HttpAnswer;

// An answer in plain text.
HttpAnswer http_sentence(HttpStatus status, const char *sentence);

typedef struct {
    // Sees a request before its body is read, and answers HTTP_GO_ON or turns it away.
    HttpAnswer (*admit)(void *context, const HttpRequest *request);
    HttpAnswer (*answer)(void *context, const HttpRequest *request);
    void *context;
} HttpHandler;

typedef struct HttpServer HttpServer;

// Listens until `arena` is destroyed. Port 0 is any free one. NULL if the system refuses.
HttpServer *http_listen(Arena *arena, uint16_t port, HttpLimits limits, HttpHandler handler);

uint16_t http_port(const HttpServer *server);

// Serves what has come in, or waits that long for something. If memory runs out in the server's
// arena or a child, the client is told so, and then control leaves for the caller's guard.
void http_serve(HttpServer *server, int32_t milliseconds);
