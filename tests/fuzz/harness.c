#include "harness.h"

#include "os/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: required %s\n", file, line, condition);
    abort();
}

const char *fuzz_write(const char *name, Slice contents) {
    // Some file systems flush a file that is written over, which is slow.
    unlink(name);
    FILE *file = fopen(name, "wb");
    REQUIRE(file);
    REQUIRE(fwrite(contents.bytes, 1, contents.size, file) == contents.size);
    REQUIRE(fclose(file) == 0);
    return name;
}

void fuzz_empty_folder(Arena *arena, const char *name) {
    Diagnostics diags = {.arena = arena};
    FolderEntries entries = {0};
    mkdir(name, S_IRWXU);
    REQUIRE(folder_list(arena, name, &entries, &diags));
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *path = path_join(arena, name, entries.items[i].name);
        if (entries.items[i].is_folder && !entries.items[i].is_link) {
            fuzz_empty_folder(arena, path);
        }
        REQUIRE(remove(path) == 0);
    }
}

void fuzz_copy_folder(Arena *arena, const char *from, const char *name) {
    Diagnostics diags = {.arena = arena};
    FolderEntries entries = {0};
    fuzz_empty_folder(arena, name);
    REQUIRE(folder_list(arena, from, &entries, &diags));
    FOR_EACH (entry, entries) {
        const char *source = path_join(arena, from, entry->name);
        const char *copy = path_join(arena, name, entry->name);
        Slice contents;
        if (entry->is_folder) {
            fuzz_copy_folder(arena, source, copy);
        } else {
            REQUIRE(file_read(arena, source, (Where){0}, &contents, &diags));
            fuzz_write(copy, contents);
        }
    }
}

bool fuzz_next_file(Slice *rest, Slice *name, Slice *contents) {
    if (!slice_next_line(rest, name)) {
        return false;
    }
    const char *feed = memchr(rest->bytes, '\f', rest->size);
    *contents = (Slice){rest->bytes, feed ? (size_t)(feed - rest->bytes) : rest->size};
    *rest = slice_from(*rest, contents->size + (feed != NULL));
    return true;
}

bool fuzz_is_plain_path(Slice path) {
    enum { LONGEST = 200 };
    bool in_word = false;
    for (size_t i = 0; i < path.size; i++) {
        char byte = path.bytes[i];
        bool is_letter = isalnum((unsigned char)byte);
        if (!is_letter && !(in_word && byte && strchr("/._- ", byte))) {
            return false;
        }
        in_word = is_letter;
    }
    return in_word && path.size <= LONGEST;
}

uint8_t *fuzz_copy(Arena *arena, Slice input) {
    uint8_t *copy = malloc(input.size);
    REQUIRE(copy);
    arena_defer(arena, free, copy);
    return memcpy(copy, input.bytes, input.size);
}

uint32_t fuzz_choice(Slice *input, uint32_t count) {
    if (!input->size) {
        return 0;
    }
    uint8_t digit = (uint8_t)(input->bytes[0] - '0');
    *input = (Slice){input->bytes + 1, input->size - 1};
    return digit % count;
}

void fuzz_require_verdict(bool accepted, const Diagnostics *diags) {
    bool is_sound = accepted == !diags->failures && diags->worst != SEVERITY_SYSTEM;
    for (uint32_t i = 0; !is_sound && i < diags->list.count; i++) {
        fprintf(stderr, "%s\n", diags->list.items[i].message);
    }
    REQUIRE(is_sound);
}

// There is no guard, so an input that exhausts the memory is a finding.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    REQUIRE(file_exists("made-by-run-sh")); // or the targets would write over real files
    Arena *arena = arena_create();
    REQUIRE(arena);
    fuzz_one(arena, (Slice){(const char *)bytes, size});
    arena_destroy(arena);
    return 0;
}
