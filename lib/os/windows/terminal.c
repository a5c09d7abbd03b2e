#include "win32.h"

#include "os/system.h"

static HANDLE handle_of(Stream stream) {
    return GetStdHandle(stream == STREAM_OUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// A console understands escape sequences only once it is asked to.
bool native_is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream),
                          mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// As wide text, since the console's code page belongs to the user's shell.
static bool write_to_console(HANDLE console, Slice text) {
    enum { PART = 4096 };
    wchar_t wide[PART];
    while (text.size) {
        Slice rest = text;
        while (rest.size && text.size - rest.size <= PART - 4) {
            utf8_next(&rest);
        }
        int count =
            MultiByteToWideChar(CP_UTF8, 0, text.bytes, (int)(text.size - rest.size), wide, PART);
        if (!WriteConsoleW(console, wide, (DWORD)count, &(DWORD){0}, NULL)) {
            return win32_fail();
        }
        text = rest;
    }
    return true;
}

// Not by the C library, which would turn each LF into CRLF.
bool stream_write(Stream stream, Slice text) {
    HANDLE handle = handle_of(stream);
    return GetConsoleMode(handle, &(DWORD){0}) ? write_to_console(handle, text)
                                               : win32_write(handle, text);
}

// Both shells take double quotes, but in those PowerShell still reads $ and `.
const char *shell_quote(Arena *arena, const char *word) {
    if (!strpbrk(word, "$`")) {
        return string_format(arena, "\"%s\"", word);
    }
    Text quoted = {.arena = arena};
    for (; *word; word++) {
        text_add_slice(&quoted, *word == '\'' ? slice_of("''") : (Slice){word, 1});
    }
    return string_format(arena, "'%s'", quoted.bytes);
}
