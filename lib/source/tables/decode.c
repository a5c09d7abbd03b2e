#include "source/tables/decode.h"

#include "os/file.h"

static bool starts_with(Slice bytes, const char *mark) {
    return bytes.size >= strlen(mark) && memcmp(bytes.bytes, mark, strlen(mark)) == 0;
}

static uint32_t line_at(Slice text, size_t offset) {
    uint32_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text.bytes[i] == '\n' || (text.bytes[i] == '\r' && text.bytes[i + 1] != '\n');
    }
    return line;
}

// How many bytes at the start are sound UTF-8.
static size_t utf8_prefix(Slice text) {
    Slice rest = text;
    while (rest.size) {
        // Big files are nearly all ASCII, which can be passed a word at a time.
        uint64_t word = 0;
        if (rest.size >= sizeof word) {
            memcpy(&word, rest.bytes, sizeof word);
            if (!(word & 0x8080808080808080U)) {
                rest = (Slice){rest.bytes + sizeof word, rest.size - sizeof word};
                continue;
            }
        }
        size_t sound = text.size - rest.size;
        if (utf8_next(&rest) == UTF8_INVALID) {
            return sound;
        }
    }
    return text.size;
}

static uint32_t utf16_unit(Slice bytes, size_t at, bool big_endian) {
    const uint8_t *pair = (const uint8_t *)bytes.bytes + at;
    return (uint32_t)(pair[!big_endian] << 8 | pair[big_endian]);
}

static bool from_utf16(Arena *arena, Slice bytes, bool big_endian, Slice *text) {
    Text decoded = {.arena = arena};
    for (size_t at = 0; at + 1 < bytes.size; at += 2) {
        uint32_t code_point = utf16_unit(bytes, at, big_endian);
        if (code_point >= 0xd800 && code_point <= 0xdfff) {
            at += 2;
            uint32_t low = at + 1 < bytes.size ? utf16_unit(bytes, at, big_endian) : 0;
            if (code_point >= 0xdc00 || low < 0xdc00 || low > 0xdfff) {
                return false;
            }
            code_point = 0x10000 + ((code_point - 0xd800) << 10) + (low - 0xdc00);
        }
        text_add_utf8(&decoded, code_point);
    }
    *text = text_slice(&decoded);
    return bytes.size % 2 == 0;
}

static Slice from_windows_1252(Arena *arena, Slice bytes) {
    // Only 0x80 to 0x9f differ from Latin-1.
    static const uint16_t SPECIAL[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
    };
    Text decoded = {.arena = arena};
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = (uint8_t)bytes.bytes[i];
        text_add_utf8(&decoded, byte >= 0x80 && byte < 0xa0 ? SPECIAL[byte - 0x80] : byte);
    }
    return text_slice(&decoded);
}

// Whether some of it is UTF-8 beyond ASCII, which Windows-1252 hardly ever is by chance.
static bool is_mostly_utf8(Slice text) {
    int64_t balance = 0;
    while (text.size) {
        uint32_t code_point = utf8_next(&text);
        balance += code_point == UTF8_INVALID ? -1 : code_point >= 0x80;
    }
    return balance >= 0;
}

// Sets `text`, unless the bytes are no text at all.
static bool to_single_bytes(Arena *arena, Slice bytes, Slice *text) {
    // Without a mark, UTF-16 shows by the zero half of its first character.
    bool big = starts_with(bytes, "\xfe\xff") || (bytes.size > 1 && !bytes.bytes[0]);
    bool little = starts_with(bytes, "\xff\xfe") || (bytes.size > 1 && !bytes.bytes[1]);
    *text = bytes;
    return (!(big || little) || from_utf16(arena, bytes, big, text)) &&
           !memchr(text->bytes, '\0', text->size);
}

bool decode_file(Arena *arena, const char *path, Where wanted_by, Slice *text, Diagnostics *diags) {
    Slice bytes;
    if (!file_read(arena, path, wanted_by, &bytes, diags)) {
        return false;
    }
    if (!to_single_bytes(arena, bytes, text)) {
        bool workbook = starts_with(bytes, "PK\3\4") || starts_with(bytes, "\xd0\xcf\x11\xe0");
        diag_error(diags, "not-text", (Where){.file = path}, "this is %s",
                   workbook ? "a workbook or an archive, not a text file" : "not a text file");
        diag_hint(diags, workbook ? "unpack an archive; save a sheet as \"CSV UTF-8\""
                                  : "check the path, or save the file as UTF-8");
        return false;
    }
    size_t sound = utf8_prefix(*text);
    if (sound == text->size) {
        *text = slice_without_bom(*text);
        return true;
    }
    Where where = {path, line_at(*text, sound), 0};
    if (is_mostly_utf8(*text)) {
        diag_error(diags, "mixed-encoding", where, "the file is UTF-8, but this line is not");
        diag_hint(diags, "type its accented letters again, and save the file as UTF-8");
        return false;
    }
    diag_warning(diags, "legacy-encoding", where,
                 "this is not UTF-8, so it is read as Windows-1252");
    diag_hint(diags, "if names come out wrong, save the file as UTF-8");
    *text = from_windows_1252(arena, *text);
    return true;
}
