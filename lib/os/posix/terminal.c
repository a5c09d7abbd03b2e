#include "os/native.h"

#include <stdio.h>
#include <unistd.h>

bool native_is_terminal(Stream stream) {
    return isatty(stream == STREAM_OUT ? STDOUT_FILENO : STDERR_FILENO);
}

bool stream_write(Stream stream, Slice text) {
    FILE *file = stream == STREAM_OUT ? stdout : stderr;
    return fwrite(text.bytes, 1, text.size, file) == text.size && fflush(file) == 0;
}

const char *shell_quote(Arena *arena, const char *word) {
    Text quoted = {.arena = arena};
    for (; *word; word++) {
        text_add_slice(&quoted, *word == '\'' ? slice_of("'\\''") : (Slice){word, 1});
    }
    return string_format(arena, "'%s'", text_slice(&quoted).bytes);
}
