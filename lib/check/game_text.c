#include "check/game_text.h"

#include "base/geometry.h"

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT_CHARACTER = 0xfffd, UNITS_TO_TELL_BY = 64 };

static uint32_t unit_at(const GameText *file, size_t at) {
    uint32_t unit = 0;
    for (size_t i = 0; i < file->unit; i++) {
        unit = unit << 8 |
               (uint8_t)file->saved.bytes[at + (file->big_endian ? i : file->unit - 1 - i)];
    }
    return unit;
}

// Only letters matter here, and Windows-1252 has these beside those of Latin-1.
static uint32_t from_legacy(uint8_t byte) {
    static const char BYTES[] = "\x8a\x8c\x8e\x9a\x9c\x9e\x9f";
    static const uint16_t LETTERS[] = {0x160, 0x152, 0x17d, 0x161, 0x153, 0x17e, 0x178};
    const char *found = memchr(BYTES, byte, COUNT_OF(LETTERS));
    return found ? LETTERS[found - BYTES] : byte;
}

// Takes the character at `*at` in the saved bytes, where a whole unit is left.
static uint32_t take_character(const GameText *file, size_t *at) {
    if (file->unit == 1) {
        Slice rest = {file->saved.bytes + *at, file->saved.size - *at};
        uint32_t code = utf8_next(&rest);
        code = code == UTF8_INVALID ? from_legacy((uint8_t)file->saved.bytes[*at]) : code;
        *at = file->saved.size - rest.size;
        return code;
    }
    uint32_t code = unit_at(file, *at);
    *at += file->unit;
    uint32_t low = *at + file->unit <= file->saved.size ? unit_at(file, *at) : 0;
    if (code >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
        *at += file->unit;
        return 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    return code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? REPLACEMENT_CHARACTER : code;
}

// Without a mark, wide text shows by starting with mostly ASCII.
static bool fits_wide_encoding(const GameText *file) {
    size_t units = MIN(file->saved.size / file->unit, UNITS_TO_TELL_BY);
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t unit = unit_at(file, i * file->unit);
        ascii += unit >= '\t' && unit < 0x7f;
    }
    return units && (unit_at(file, 0) == BYTE_ORDER_MARK || 4 * ascii > 3 * units);
}

static GameText detect_encoding(Slice saved) {
    for (uint8_t unit = 4; unit > 1; unit /= 2) {
        for (int big_endian = 0; big_endian < 2; big_endian++) {
            GameText file = {saved, .unit = unit, .big_endian = big_endian};
            if (fits_wide_encoding(&file)) {
                file.start = unit_at(&file, 0) == BYTE_ORDER_MARK ? unit : 0;
                return file;
            }
        }
    }
    return (GameText){saved, .start = saved.size - slice_without_bom(saved).size, .unit = 1};
}

static bool is_binary(Slice text) {
    while (text.size && text.bytes[text.size - 1] == '\0') {
        text.size--;
    }
    return memchr(text.bytes, '\0', text.size) != NULL;
}

// Quicker than utf8_valid() on text that is nearly all ASCII.
static bool is_utf8(Slice text) {
    while (text.size) {
        uint64_t eight = UINT64_MAX;
        if (text.size >= sizeof eight) {
            memcpy(&eight, text.bytes, sizeof eight);
        }
        if (!(eight & 0x8080808080808080U)) {
            text = (Slice){text.bytes + sizeof eight, text.size - sizeof eight};
        } else if (utf8_next(&text) == UTF8_INVALID) {
            return false;
        }
    }
    return true;
}

bool game_text_decode(Arena *arena, Slice saved, GameText *file) {
    *file = detect_encoding(saved);
    file->text = (Slice){saved.bytes + file->start, saved.size - file->start};
    if (file->unit == 1 && is_binary(file->text)) {
        return false;
    }
    if (file->unit == 1 && is_utf8(file->text)) {
        return true;
    }
    Text text = {.arena = arena};
    for (size_t at = file->start; at + file->unit <= saved.size;) {
        text_add_utf8(&text, take_character(file, &at));
    }
    file->text = text_slice(&text);
    return !is_binary(file->text);
}

static void add_encoded(Text *bytes, const GameText *file, const char *word) {
    for (; *word; word++) {
        char unit[4] = {0};
        unit[file->big_endian ? file->unit - 1 : 0] = *word;
        text_add_slice(bytes, (Slice){unit, file->unit});
    }
}

Slice game_text_edit(Arena *arena, const GameText *file, const Replacement *replacements,
                     uint32_t count) {
    Text bytes = {.arena = arena};
    size_t copied = 0;
    size_t at = file->start;
    size_t offset = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (offset < replacements[i].offset) {
            uint32_t code = take_character(file, &at);
            offset += (size_t)1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        }
        text_add_slice(&bytes, (Slice){file->saved.bytes + copied, at - copied});
        add_encoded(&bytes, file, replacements[i].word);
        offset += replacements[i].size;
        copied = at += replacements[i].size * file->unit;
    }
    text_add_slice(&bytes, (Slice){file->saved.bytes + copied, file->saved.size - copied});
    return text_slice(&bytes);
}

// The alphabets that put spaces between words, and their accents.
static bool is_letter(uint32_t code) {
    return code >= 0xc0 && code < 0x2000 && code != 0xd7 && code != 0xf7;
}

size_t word_end(Slice text, size_t at) {
    for (;;) {
        while (at < text.size && is_word_byte(text.bytes[at])) {
            at++;
        }
        Slice rest = {text.bytes + at, text.size - at};
        if ((uint8_t)byte_at(text, at) < 0x80 || !is_letter(utf8_next(&rest))) {
            return at;
        }
        at = text.size - rest.size;
    }
}

size_t skip_bytes(Slice text, size_t at, const char *bytes) {
    while (byte_at(text, at) && strchr(bytes, text.bytes[at])) {
        at++;
    }
    return at;
}
