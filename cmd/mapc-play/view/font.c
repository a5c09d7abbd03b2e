#include "view/font.h"

#include "font/font_file.h"

#include <math.h>

#ifndef __clang_analyzer__ // which misreads the library's own code
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

// Sets a text one glyph at a time.
typedef struct {
    stbtt_fontinfo font;
    TextStyle style;
    float scale;      // pixels to a unit of the font
    const char *rest; // of the text
    uint32_t code;    // of the character that was set last
    int glyph;        // of that character; 0 if the font lacks it
    float left, right;
} Typesetter;

// It only finds the font's tables, so it is not worth keeping from one text to the next.
static Typesetter typesetter_start(TextStyle style, const char *text) {
    Typesetter setter = {.style = style, .rest = text, .right = -style.spacing};
    int capital = 1;
    stbtt_InitFont(&setter.font, FONT_FILE, 0);
    stbtt_GetCodepointBox(&setter.font, 'H', NULL, NULL, NULL, &capital);
    setter.scale = style.size / (float)capital;
    return setter;
}

// The game has no library for UTF-8, and C's own functions follow the locale.
static uint32_t next_code_point(const char **text) {
    uint32_t code = (uint8_t)(*text)[0];
    ++*text;
    if (code >= 0xc0) {
        code &= code < 0xe0 ? 0x1f : 0x0f;
        for (; ((*text)[0] & 0xc0) == 0x80; ++*text) {
            code = (code << 6 | ((*text)[0] & 0x3f)) & 0x1fffff;
        }
    }
    return code;
}

// False at the end of the text, or of its room.
static bool typesetter_next(Typesetter *setter) {
    if (!*setter->rest) {
        return false;
    }
    int before = setter->glyph;
    int advance = 0;
    setter->code = next_code_point(&setter->rest);
    setter->glyph = stbtt_FindGlyphIndex(&setter->font, (int)setter->code);
    stbtt_GetGlyphHMetrics(&setter->font, setter->glyph, &advance, NULL);
    int kerning = stbtt_GetGlyphKernAdvance(&setter->font, before, setter->glyph);
    // An accent that follows its letter has no advance, and must not be spaced away from it.
    float left =
        setter->right + (float)kerning * setter->scale + (advance ? setter->style.spacing : 0);
    float right = left + (float)advance * setter->scale;
    if (setter->style.room > 0 && right > setter->style.room) {
        return false;
    }
    setter->left = left;
    setter->right = right;
    return true;
}

typedef struct {
    uint8_t *cover;
    int width, height;
} GlyphBitmap;

static uint8_t most_cover_near(GlyphBitmap bitmap, int x, int y, int reach) {
    uint8_t most = 0;
    for (int row = y - reach; row <= y + reach; row++) {
        for (int column = x - reach; column <= x + reach; column++) {
            bool inside = row >= 0 && row < bitmap.height && column >= 0 && column < bitmap.width;
            uint8_t cover = inside ? bitmap.cover[row * bitmap.width + column] : 0;
            most = cover > most ? cover : most;
        }
    }
    return most;
}

// `origin` is where the text's baseline starts.
static void draw_glyph(MapcFrame frame, Vec2 origin, const Typesetter *setter) {
    float start = origin.x + setter->left;
    int spread = setter->style.spread;
    int left = 0;
    int top = 0;
    GlyphBitmap bitmap = {0};
    bitmap.cover = stbtt_GetGlyphBitmapSubpixel(&setter->font, setter->scale, setter->scale,
                                                start - floorf(start), 0, setter->glyph,
                                                &bitmap.width, &bitmap.height, &left, &top);
    for (int y = -spread; bitmap.cover && y < bitmap.height + spread; y++) {
        for (int x = -spread; x < bitmap.width + spread; x++) {
            blend_pixel(frame, (int32_t)floorf(start) + left + x, (int32_t)origin.y + top + y,
                        setter->style.color,
                        (float)most_cover_near(bitmap, x, y, spread) / UINT8_MAX);
        }
    }
    stbtt_FreeBitmap(bitmap.cover, NULL);
}

float text_width(TextStyle style, const char *text) {
    Typesetter setter = typesetter_start(style, text);
    while (typesetter_next(&setter)) {
    }
    return fmaxf(0, setter.right);
}

void draw_text(MapcFrame frame, Vec2 at, TextStyle style, const char *text) {
    Vec2 origin = {roundf(at.x - text_width(style, text) * (float)style.align / 2),
                   roundf(at.y + style.size)};
    for (Typesetter setter = typesetter_start(style, text); typesetter_next(&setter);) {
        draw_glyph(frame, origin, &setter);
    }
}

bool text_is_legible(const char *text) {
    for (Typesetter setter = typesetter_start((TextStyle){0}, text); typesetter_next(&setter);) {
        if (!setter.glyph || font_runs_backwards(setter.code)) {
            return false;
        }
    }
    return true;
}
