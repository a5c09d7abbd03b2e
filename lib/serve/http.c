#include "serve/http.h"

#include <microhttpd.h>
#include <stdlib.h>
#ifndef _WIN32
#include <netinet/in.h>
#endif

struct HttpServer {
    Arena *arena;
    HttpLimits limits;
    HttpHandler handler;
    struct MHD_Daemon *daemon;
    bool is_out_of_memory, is_closing;
};

// The library calls with a request's head, with each part of its body, and once more at its end.
typedef struct {
    HttpServer *server;
    HttpRequest head;
    HttpRequest *request; // NULL in the first call
    Slice part;
    HttpAnswer answer;
} HttpStep;

static const char *const FIXED_HEADERS[][2] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Frame-Options", "DENY"},
    {"Content-Security-Policy", "frame-ancestors 'none'"}, // the page has the rest of its policy
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

const char *http_header(const HttpRequest *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

Slice http_argument(const HttpRequest *request, const char *name) {
    Slice value = {0};
    MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name, strlen(name),
                                  &value.bytes, &value.size);
    return value.bytes ? value : slice_of("");
}

HttpAnswer http_sentence(HttpStatus status, const char *sentence) {
    return (HttpAnswer){status, "text/plain; charset=utf-8", .body = slice_of(sentence)};
}

static enum MHD_Result send_answer(struct MHD_Connection *connection, HttpAnswer answer) {
    struct MHD_Response *response = MHD_create_response_from_buffer(
        answer.body.size, (void *)answer.body.bytes, MHD_RESPMEM_MUST_COPY);
    if (!response) {
        return MHD_NO;
    }
    bool is_whole =
        (!answer.type || MHD_add_response_header(response, "Content-Type", answer.type)) &&
        (!answer.allow || MHD_add_response_header(response, "Allow", answer.allow));
    for (size_t i = 0; is_whole && i < COUNT_OF(FIXED_HEADERS); i++) {
        is_whole = MHD_add_response_header(response, FIXED_HEADERS[i][0], FIXED_HEADERS[i][1]);
    }
    enum MHD_Result result =
        is_whole ? MHD_queue_response(connection, answer.status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static void begin_request(HttpStep *step) {
    Arena *arena = arena_child(step->server->arena);
    step->head.arena = step->head.body.arena = arena;
    step->request = arena_copy(arena, &step->head, 1, sizeof step->head);
    HttpHandler handler = step->server->handler;
    step->answer = handler.admit(handler.context, step->request);
    const char *length = http_header(step->request, "Content-Length");
    if (step->answer.status == HTTP_GO_ON && length && strtoull(length, NULL, 10) > HTTP_MAX_BODY) {
        step->answer = http_sentence(HTTP_TOO_LARGE, "The request is too large.\n");
    }
}

static void set_idle_limit(struct MHD_Connection *connection, unsigned seconds) {
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, seconds);
}

static void take_step(void *context) {
    HttpStep *step = context;
    if (!step->request) {
        begin_request(step);
    } else if (step->part.size) {
        text_add_slice(&step->request->body, step->part);
    } else {
        // A client that waits for a long build is not idle.
        HttpHandler handler = step->server->handler;
        set_idle_limit(step->head.connection, 0);
        step->answer = handler.answer(handler.context, step->request);
        set_idle_limit(step->head.connection, step->server->limits.idle_seconds);
    }
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *part, size_t *part_size, void **kept) {
    (void)version;
    HttpServer *server = context;
    HttpStep step = {server,
                     {.method = method, .path = path, .connection = connection},
                     *kept,
                     .part = {part, *part_size}};
    // A body in chunks does not tell its size ahead, and cannot be answered halfway.
    if (step.request && step.request->body.size + step.part.size > HTTP_MAX_BODY) {
        return MHD_NO;
    }
    // The jump must not cross the library's frames.
    if (server->is_out_of_memory || !arena_guard(server->arena, take_step, &step)) {
        server->is_out_of_memory = true;
        step.answer = http_sentence(HTTP_UNAVAILABLE, "mapc serve ran out of memory, and ends.\n");
    }
    *kept = step.request;
    *part_size = 0;
    return step.answer.status == HTTP_GO_ON ? MHD_YES : send_answer(connection, step.answer);
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **kept,
                           enum MHD_RequestTerminationCode reason) {
    (void)connection, (void)reason;
    HttpRequest *request = *kept;
    if (request && !((HttpServer *)context)->is_closing) {
        arena_destroy(request->arena);
    }
    *kept = NULL;
}

// By now the requests' arenas are gone, as children of the server's.
static void stop_daemon(void *resource) {
    HttpServer *server = resource;
    server->is_closing = true;
    MHD_stop_daemon(server->daemon);
}

HttpServer *http_listen(Arena *arena, uint16_t port, HttpLimits limits, HttpHandler handler) {
    HttpServer *server = NEW(arena, HttpServer, 1);
    *server = (HttpServer){arena, limits, .handler = handler};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    // clang-format off
    server->daemon = MHD_start_daemon(MHD_USE_AUTO, port, NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HTTP_MAX_HEAD,
        MHD_OPTION_CONNECTION_LIMIT, limits.connections,
        MHD_OPTION_CONNECTION_TIMEOUT, limits.idle_seconds,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon) {
        return NULL;
    }
    arena_defer(arena, stop_daemon, server);
    return server;
}

uint16_t http_port(const HttpServer *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void http_serve(HttpServer *server, int32_t milliseconds) {
    MHD_run_wait(server->daemon, milliseconds);
    if (server->is_out_of_memory) {
        MHD_run(server->daemon); // sends the last answer
        arena_fail(server->arena);
    }
}
