// Prints the form in which the loader hands each line of its input to Windows. Wine takes long
// paths in any form, so opening them there proves too little.
#include "../../lib/pack/files.h"

#include <stdlib.h>
#include <string.h>

int main(void) {
    for (char line[2048]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        wchar_t *path = mapc__windows_path(line);
        for (const wchar_t *at = path ? path : L"none"; *at; at++) {
            printf(*at < 128 ? "%c" : "<%x>", *at);
        }
        printf("\n");
        free(path);
    }
    return 0;
}
