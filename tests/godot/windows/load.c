// Starts the add-on's DLL as Godot would, for want of a Godot for Windows.
// usage: load.exe DLL
#include <stdint.h>
#include <stdio.h>
#include <windows.h>

typedef void (*Function)(void);

typedef struct Setup {
    int level;
    void *userdata;
    void (*initialize)(void *userdata, int level);
    void (*deinitialize)(void *userdata, int level);
} Setup;

typedef uint8_t (*Entry)(Function (*find)(const char *name), void *library, Setup *setup);

static void never_called(void) {
    puts("The DLL called Godot too early.");
}

static Function find_all(const char *name) {
    (void)name;
    return never_called;
}

static Function find_none(const char *name) {
    (void)name;
    return NULL;
}

int main(int count, char **words) {
    HMODULE library = count == 2 ? LoadLibraryA(words[1]) : NULL;
    Entry entry = library ? (Entry)(Function)GetProcAddress(library, "mapc_godot_init") : NULL;
    Setup setup = {0};
    if (!entry || entry(find_none, NULL, &setup) || !entry(find_all, NULL, &setup)) {
        return 1;
    }
    setup.deinitialize(setup.userdata, 0);
    printf("level %d\n", setup.level);
    return !FreeLibrary(library);
}
