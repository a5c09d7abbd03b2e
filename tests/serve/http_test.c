// What cannot be brought about from outside in good time.
#include "serve/http.h"

#include "os/system.h"
#include "support/support.h"

#include <netinet/in.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    HttpServer *server;
    uint32_t answered;
    int client;
} Rig;

static HttpAnswer admit_all(void *context, const HttpRequest *request) {
    (void)context, (void)request;
    return (HttpAnswer){.status = HTTP_GO_ON};
}

static HttpAnswer answer(void *context, const HttpRequest *request) {
    ((Rig *)context)->answered++;
    if (string_equal(request->path, "/greedy")) {
        arena_alloc(request->arena, SIZE_MAX, 1);
    }
    if (string_equal(request->path, "/slow")) {
        clock_sleep(1500);
    }
    return http_sentence(HTTP_OK, "");
}

static void start(Rig *rig, HttpLimits limits) {
    *rig = (Rig){.arena = arena_create()};
    rig->server = http_listen(rig->arena, 0, limits, (HttpHandler){admit_all, answer, rig});
    cr_assert(rig->server);
}

// With a NULL `path` it stays silent.
static int connect_client(const Rig *rig, const char *path) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(http_port(rig->server))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(client >= 0 && connect(client, (struct sockaddr *)&address, sizeof address) == 0);
    const char *head =
        path ? string_format(rig->arena, "GET %s HTTP/1.1\r\nHost: a\r\n\r\n", path) : "";
    cr_assert(write(client, head, strlen(head)) == (ssize_t)strlen(head));
    return client;
}

// The start of the answer, or "" if the server has hung up. It closes the client.
static const char *reply_to(const Rig *rig, int client) {
    char *reply = NEW(rig->arena, char, sizeof "HTTP/1.1 200");
    for (int i = 0; recv(client, reply, strlen("HTTP/1.1 200"), MSG_DONTWAIT) < 0; i++) {
        cr_assert(i < 1000);
        http_serve(rig->server, 20);
    }
    close(client);
    return reply;
}

Test(http, a_client_past_the_limit_waits_until_an_idle_one_is_dropped) {
    Rig rig;
    start(&rig, (HttpLimits){.connections = 1, .idle_seconds = 1});
    double begun = clock_seconds();
    int silent = connect_client(&rig, NULL);
    cr_assert_str_eq(reply_to(&rig, connect_client(&rig, "/")), "HTTP/1.1 200");
    cr_assert(clock_seconds() - begun > 0.9);
    cr_assert_str_eq(reply_to(&rig, silent), "");
    arena_destroy(rig.arena);
}

Test(http, a_client_that_waits_for_its_answer_is_not_idle) {
    Rig rig;
    start(&rig, (HttpLimits){.connections = 1, .idle_seconds = 1});
    cr_assert_str_eq(reply_to(&rig, connect_client(&rig, "/slow")), "HTTP/1.1 200");
    arena_destroy(rig.arena);
}

static void serve_client(void *context) {
    Rig *rig = context;
    reply_to(rig, rig->client);
}

Test(http, running_out_of_memory_is_told_and_nothing_more_is_done) {
    Rig rig;
    start(&rig, (HttpLimits){.connections = 9, .idle_seconds = 9});
    rig.client = connect_client(&rig, "/greedy");
    int other = connect_client(&rig, "/greedy");
    cr_assert(!arena_guard(rig.arena, serve_client, &rig));
    cr_assert_eq(rig.answered, 1);
    cr_assert_str_eq(reply_to(&rig, rig.client), "HTTP/1.1 503");
    close(other);
    arena_destroy(rig.arena);
}
