// stb_truetype works in floating point, but needs no more of it than IEEE 754 settles to the bit.
#include "output/preview/preview_text.h"

#include "font/font_file.h"

#define STBTT_STATIC
#define STBTT_malloc(size, arena) arena_alloc_raw(arena, size, 1)
#define STBTT_free(memory, arena) ((void)(memory), (void)(arena))
#ifndef __clang_analyzer__ // which misreads the library's own code
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

enum { SLANT_RISE = 5 }; // pixels up for one to the right

// Goes through a text one glyph at a time. Lengths are in the font's units.
typedef struct {
    stbtt_fontinfo font;
    int capital;
    Slice rest;
    uint32_t code;
    int glyph; // 0 if the font lacks it
    int64_t left, right;
    int32_t gaps;
} GlyphWalk;

static GlyphWalk walk_begin(Slice text, Arena *scratch) {
    GlyphWalk walk = {.font.userdata = scratch, .capital = 1, .rest = text};
    stbtt_InitFont(&walk.font, FONT_FILE, 0);
    stbtt_GetCodepointBox(&walk.font, 'H', NULL, NULL, NULL, &walk.capital);
    return walk;
}

static bool walk_next(GlyphWalk *walk) {
    if (!walk->rest.size) {
        return false;
    }
    int before = walk->glyph;
    int advance = 0;
    walk->code = utf8_next(&walk->rest);
    walk->glyph =
        walk->code == UTF8_INVALID ? 0 : stbtt_FindGlyphIndex(&walk->font, (int)walk->code);
    stbtt_GetGlyphHMetrics(&walk->font, walk->glyph, &advance, NULL);
    walk->left = walk->right + stbtt_GetGlyphKernAdvance(&walk->font, before, walk->glyph);
    walk->right = walk->left + advance;
    // An accent that follows its letter has no advance, and must not be spaced away from it.
    walk->gaps += before && advance;
    return true;
}

bool text_measure(Slice text, TextLength *length) {
    GlyphWalk walk = walk_begin(text, NULL);
    while (walk_next(&walk)) {
        if (!walk.glyph || font_runs_backwards(walk.code)) {
            return false;
        }
    }
    *length =
        (TextLength){(int32_t)MIN(walk.right * 1000 / walk.capital, INT32_MAX / 64), walk.gaps};
    return true;
}

static void add_cover(PenSheet sheet, int32_t x, int32_t y, int cover) {
    if (x >= 0 && x < sheet.canvas.width && y >= sheet.top && y < sheet.bottom) {
        uint8_t *pixel = &pen_row(sheet, y)[x];
        *pixel = (uint8_t)MIN(*pixel + cover, FULL_COVER);
    }
}

void text_draw(PenSheet sheet, Point origin, Lettering lettering, Slice text, Arena *scratch) {
    for (GlyphWalk walk = walk_begin(text, scratch); walk_next(&walk);) {
        float scale = (float)lettering.size / (float)walk.capital;
        int32_t start = (int32_t)(walk.left * lettering.size * PEN_UNIT / walk.capital);
        int width = 0;
        int height = 0;
        int left = 0;
        int top = 0;
        const uint8_t *cover = stbtt_GetGlyphBitmapSubpixel(
            &walk.font, scale, scale, (float)(start % PEN_UNIT) / PEN_UNIT, 0, walk.glyph, &width,
            &height, &left, &top);
        left += origin.x + start / PEN_UNIT + walk.gaps * lettering.spacing;
        for (int y = 0; cover && y < height; y++) {
            int32_t lean = lettering.slanted ? -(top + y) : 0;
            int32_t whole = (int32_t)floor_div(lean, SLANT_RISE);
            int32_t part = lean - whole * SLANT_RISE;
            for (int x = 0; x < width; x++) {
                int moved = cover[y * width + x] * part / SLANT_RISE;
                add_cover(sheet, left + whole + x, origin.y + top + y,
                          cover[y * width + x] - moved);
                add_cover(sheet, left + whole + x + 1, origin.y + top + y, moved);
            }
        }
    }
}
