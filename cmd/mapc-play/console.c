#include "console.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

ConsoleSetting console_prepare(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Unbuffered, a letter's bytes would reach the console one by one, and be shown so.
    setvbuf(stderr, NULL, _IOFBF, 1 << 16);
    ConsoleSetting before = {GetConsoleOutputCP()};
    SetConsoleOutputCP(CP_UTF8);
    return before;
}

void console_restore(ConsoleSetting before) {
    fflush(stderr);
    if (before.code_page) {
        SetConsoleOutputCP(before.code_page);
    }
}

#else

ConsoleSetting console_prepare(void) {
    return (ConsoleSetting){0};
}

void console_restore(ConsoleSetting before) {
    (void)before;
}

#endif
