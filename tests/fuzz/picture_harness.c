#include "picture_harness.h"

#include "source/pictures/picture.h"

// A few bytes can stand for a huge picture, which would take the time of thousands of inputs.
enum { MOST_PIXELS = 1 << 18 };

typedef struct {
    int32_t width, next_row;
} Rows;

static void check_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    Rows *rows = context;
    REQUIRE(y == rows->next_row);
    rows->next_row++;
    int32_t x = 0;
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(runs[i].x0 == x && runs[i].x1 > x && runs[i].value <= (PIXEL_RGB | PIXEL_CLEAR));
        x = runs[i].x1;
    }
    REQUIRE(x == rows->width);
}

void fuzz_picture(Arena *arena, Slice file) {
    Diagnostics diags = {.arena = arena};
    Picture picture;
    bool opened = picture_open(arena, fuzz_write("input", file), (Where){0}, &picture, &diags);
    fuzz_require_verdict(opened, &diags);
    if (opened && (int64_t)picture.width * picture.height <= MOST_PIXELS) {
        Rows rows = {picture.width, 0};
        PictureSink sink = {file.size % 2 ? NONE : 0xffffff, check_row, &rows, .is_deep = false};
        bool decoded = picture.decode(arena, &picture, sink, &diags);
        fuzz_require_verdict(decoded, &diags);
        REQUIRE(!decoded || rows.next_row == picture.height);
    }
}
