// hold excel|painter|scanner FILE: keeps the file open as such a program does, until its input
// ends.
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        DWORD access, sharing;
    } HOLDERS[] = {
        {"excel", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ},
        {"painter", GENERIC_WRITE, 0},
        {"scanner", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE},
    };
    for (size_t i = 0; argc == 3 && i < ARRAYSIZE(HOLDERS); i++) {
        if (strcmp(argv[1], HOLDERS[i].name) == 0 &&
            HandleToLong(CreateFileA(argv[2], HOLDERS[i].access, HOLDERS[i].sharing, NULL,
                                     OPEN_EXISTING, 0, NULL)) != -1) {
            puts("held");
            fflush(stdout);
            return getchar() != EOF;
        }
    }
    return 2;
}
