// Holds the file that it is given open, as a virus scanner does, until its input ends.
#include <stdio.h>

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    printf(file ? "held\n" : "missing\n");
    fflush(stdout);
    while (getchar() != EOF) {
    }
    return file ? fclose(file) : 1;
}
