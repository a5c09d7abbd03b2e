// Stands in for Git for Windows, which Debian does not have: it hands its working folder, git's
// variables and its arguments to wine.py, which runs Linux's git, and it prints the answer.
#include <fcntl.h>
#include <io.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>

enum { BROKEN = 99 };

static void send_word(SOCKET server, const char *word) {
    send(server, word, (int)strlen(word) + 1, 0);
}

static void pass_on(SOCKET server, uint32_t size, FILE *stream) {
    char bytes[4096];
    _setmode(_fileno(stream), _O_BINARY);
    for (int got = 1; size && got > 0; size -= (uint32_t)got) {
        got = recv(server, bytes, (int)(size < sizeof bytes ? size : sizeof bytes), 0);
        fwrite(bytes, 1, got > 0 ? (size_t)got : 0, stream);
    }
    fflush(stream);
}

int main(int argc, char **argv, char **variables) {
    const char *port = getenv("MAPC_GIT_PORT");
    if (!port || WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) != 0) {
        return BROKEN;
    }
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((u_short)strtol(port, NULL, 10))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    SOCKET server = socket(AF_INET, SOCK_STREAM, 0);
    char folder[4096];
    if (connect(server, (struct sockaddr *)&address, sizeof address) != 0 ||
        !GetCurrentDirectoryA(sizeof folder, folder)) {
        return BROKEN;
    }
    send_word(server, folder);
    for (; *variables; variables++) {
        if (strncmp(*variables, "GIT_", 4) == 0) {
            send_word(server, *variables);
        }
    }
    send_word(server, "git");
    for (int i = 1; i < argc; i++) {
        send_word(server, argv[i]);
    }
    shutdown(server, SD_SEND);
    struct {
        uint32_t status, err_size, out_size;
    } answer = {.status = BROKEN};
    recv(server, (char *)&answer, sizeof answer, MSG_WAITALL);
    pass_on(server, answer.err_size, stderr);
    pass_on(server, answer.out_size, stdout);
    return (int)answer.status;
}
