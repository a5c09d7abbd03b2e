#include "serve/serve.h"

#include "output/viewer/page.h"
#include "serve/access.h"
#include "serve/request_read.h"
#include "serve/state_json.h"

#define JSON_TYPE "application/json"

struct Server {
    ServeOptions options;
    Access access;
    const char *address;
    HttpServer *http;
    Session *session;
};

static HttpAnswer get_page(Server *server, const HttpRequest *request) {
    (void)server;
    return (HttpAnswer){HTTP_OK, "text/html; charset=utf-8",
                        .body = page_html_served(request->arena)};
}

static HttpAnswer get_state(Server *server, const HttpRequest *request) {
    const SessionState *state = session_look(server->session);
    const char *serial = string_format(request->arena, "%u", state->serial);
    if (slice_is(http_argument(request, "known"), serial)) {
        return (HttpAnswer){.status = HTTP_NO_CONTENT};
    }
    return (HttpAnswer){HTTP_OK, JSON_TYPE, .body = state_json(request->arena, state)};
}

static HttpAnswer get_map(Server *server, const HttpRequest *request) {
    const SessionState *state = session_state(server->session);
    const PageMap *maps[] = {state->before, state->after};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        if (maps[i] && slice_is(http_argument(request, "id"), page_map_id(maps[i]))) {
            return (HttpAnswer){HTTP_OK, "application/octet-stream",
                                .body = page_map_whole(request->arena, maps[i])};
        }
    }
    return http_sentence(HTTP_NOT_FOUND, "No map has that id now. Ask for the state again.\n");
}

static HttpAnswer post_action(Server *server, const HttpRequest *request, SessionAction action) {
    Arena *arena = request->arena;
    SessionRequest asked = {.action = action};
    const char *fault = request_read(arena, text_slice(&request->body), &asked);
    if (fault) {
        return http_sentence(HTTP_BAD_REQUEST, fault);
    }
    Diagnostics diags = {.arena = arena};
    SessionOutcome outcome = request_check_words(asked.words, &diags)
                                 ? session_act(server->session, &asked, &diags)
                                 : OUTCOME_REFUSED;
    const SessionState *state = session_state(server->session);
    if (outcome == OUTCOME_DONE) {
        server->options.on_done(arena, action, state);
    }
    return (HttpAnswer){HTTP_OK, JSON_TYPE, .body = outcome_json(arena, outcome, &diags, state)};
}

typedef struct {
    const char *path;
    HttpAnswer (*get)(Server *server, const HttpRequest *request); // NULL for a POST
    SessionAction action;
} Endpoint;

static const Endpoint *find_endpoint(const HttpRequest *request) {
    static const Endpoint ENDPOINTS[] = {
        {"/", .get = get_page},
        {"/state", .get = get_state},
        {"/map", .get = get_map},
        {"/edit", .action = ACTION_EDIT},
        {"/undo", .action = ACTION_UNDO},
        {"/redo", .action = ACTION_REDO},
        {"/apply", .action = ACTION_APPLY},
    };
    for (size_t i = 0; i < COUNT_OF(ENDPOINTS); i++) {
        if (string_equal(request->path, ENDPOINTS[i].path)) {
            return &ENDPOINTS[i];
        }
    }
    return NULL;
}

// A form on another site cannot send this type, and a script there would have to ask first.
static bool is_json(const char *type) {
    return type && slice_is((Slice){type, strcspn(type, "; ")}, JSON_TYPE);
}

static HttpAnswer admit(void *context, const HttpRequest *request) {
    const Server *server = context;
    HttpAnswer answer = access_check(&server->access, request);
    if (answer.status != HTTP_GO_ON) {
        return answer;
    }
    const Endpoint *endpoint = find_endpoint(request);
    if (!endpoint) {
        return http_sentence(HTTP_NOT_FOUND,
                             "There is nothing here. Open the address that mapc serve printed.\n");
    }
    const char *method = endpoint->get ? "GET" : "POST";
    if (!string_equal(request->method, method)) {
        answer = http_sentence(HTTP_WRONG_METHOD,
                               string_format(request->arena, "Use %s here.\n", method));
        answer.allow = method;
    } else if (!endpoint->get && !is_json(http_header(request, "Content-Type"))) {
        answer = http_sentence(HTTP_WRONG_TYPE, "Send the body as " JSON_TYPE ".\n");
    }
    return answer;
}

static HttpAnswer answer(void *context, const HttpRequest *request) {
    const Endpoint *endpoint = find_endpoint(request);
    return endpoint->get ? endpoint->get(context, request)
                         : post_action(context, request, endpoint->action);
}

static bool start_listening(Arena *arena, Server *server, Diagnostics *diags) {
    HttpLimits limits = {.connections = 256, .idle_seconds = 10};
    HttpHandler handler = {admit, answer, server};
    bool is_given = server->options.port != NO_PORT_GIVEN;
    uint16_t port = is_given ? (uint16_t)server->options.port : USUAL_PORT;
    server->http = http_listen(arena, port, limits, handler);
    if (!server->http && !is_given) {
        server->http = http_listen(arena, 0, limits, handler);
    }
    if (!server->http) {
        diag_system(diags, DIAG_SERVE_FAILED, (Where){0}, "cannot listen on 127.0.0.1:%u", port);
        diag_hint(diags, "another program may have that port; --port 0 picks a free one");
    }
    return server->http != NULL;
}

Server *server_open(Arena *arena, const ServeOptions *options, Diagnostics *diags) {
    Server *server = NEW(arena, Server, 1);
    server->options = *options;
    if (!access_make_token(&server->access)) {
        diag_system(diags, DIAG_SERVE_FAILED, (Where){0},
                    "the system gives no random bytes for a token");
        return NULL;
    }
    if (!start_listening(arena, server, diags)) {
        return NULL;
    }
    server->access.port = http_port(server->http);
    server->address = access_address(arena, &server->access);
    server->session = session_open(arena, &server->options.build, diags);
    return server->session ? server : NULL;
}

const char *server_address(const Server *server) {
    return server->address;
}

void server_step(Server *server, int32_t milliseconds) {
    http_serve(server->http, milliseconds);
}
