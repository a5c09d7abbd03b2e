#include "source/text/decode.h"

#include "os/file.h"

#include <iconv.h>

static const Encoding UTF8 = {"UTF-8", 1, 0};
const Encoding ENCODING_LEGACY = {"WINDOWS-1252", 1, 0};

// The widest come first, because the mark of UTF-32LE starts with that of UTF-16LE.
static const Encoding WIDE[] = {
    {"UTF-32LE", 4, 0}, {"UTF-32BE", 4, 3}, {"UTF-16LE", 2, 0}, {"UTF-16BE", 2, 1}};

// Wide text starts with its mark, or with mostly ASCII, or at least with half a unit of zeros.
static Encoding encoding_of(Slice saved) {
    enum { SAMPLE = 64 }; // characters: about a line, which is markup more than names
    for (const Encoding *wide = WIDE; wide < WIDE + COUNT_OF(WIDE); wide++) {
        size_t units = MIN(saved.size / wide->unit, SAMPLE);
        size_t ascii = 0;
        for (size_t i = 0; i < units; i++) {
            uint32_t code = 0;
            for (size_t byte = wide->unit; byte--;) {
                code = code << 8 | (uint8_t)saved.bytes[i * wide->unit + (byte ^ wide->low)];
            }
            ascii += code >= '\t' && code < 0x7f;
            if ((i == 0 && code == 0xfeff) || 4 * ascii > 3 * units) {
                return *wide;
            }
        }
    }
    return saved.size < 2 ? UTF8 : !saved.bytes[0] ? WIDE[3] : !saved.bytes[1] ? WIDE[2] : UTF8;
}

// How many bytes at the start are sound UTF-8. Large files are nearly all ASCII, and passing that a
// word at a time takes half as long as g_utf8_validate(), and a third as long as u8_check().
static size_t utf8_prefix(Slice text) {
    size_t sound = 0;
    for (Slice rest = text; rest.size; sound = text.size - rest.size) {
        uint64_t word = UINT64_MAX;
        if (rest.size >= sizeof word) {
            memcpy(&word, rest.bytes, sizeof word);
        }
        if (!(word & 0x8080808080808080U)) {
            rest = slice_from(rest, sizeof word);
        } else if (utf8_next(&rest) == UTF8_INVALID) {
            break;
        }
    }
    return sound;
}

static size_t ascii_prefix(Slice text) {
    size_t size = 0;
    while (size < text.size && !(text.bytes[size] & 0x80)) {
        size++;
    }
    return size;
}

// Where a unit is one byte, only the stray bytes go through the converter, one at a time. One iconv
// refuses those that Windows-1252 leaves out and another takes them, so neither is asked.
static DecodedText convert(Arena *arena, Slice saved, Encoding encoding) {
    bool is_utf8 = encoding.name == UTF8.name;
    bool is_narrow = encoding.unit == 1;
    DecodedText decoded = {saved, .encoding = encoding, .has_strays = is_utf8};
    size_t room = 3 * saved.size; // no byte gives more
    char *start = NEW_RAW(arena, char, room + 1);
    char *out = start;
    iconv_t converter = iconv_open("UTF-8", is_utf8 ? ENCODING_LEGACY.name : encoding.name);
    if ((intptr_t)converter == -1) {
        arena_fail(arena);
    }
    for (char *in = (char *)saved.bytes, *end = in + saved.size; in < end;) {
        Slice rest = {in, (size_t)(end - in)};
        size_t size = is_utf8 ? utf8_prefix(rest) : is_narrow ? ascii_prefix(rest) : 0;
        out = (char *)memcpy(out, in, size) + size;
        in += size;
        size = is_narrow ? in < end : (size_t)(end - in);
        if ((is_narrow && size && strchr("\x81\x8d\x8f\x90\x9d", *in)) ||
            iconv(converter, &in, &size, &out, &room) == (size_t)-1) {
            // Half a unit at the end, as a tool for plain text adds, is dropped.
            out = size < encoding.unit ? out : (char *)memcpy(out, "\uFFFD", 4) + 3;
            in += MIN(encoding.unit, size);
            decoded.has_strays = true;
        }
    }
    iconv_close(converter);
    *out = '\0';
    decoded.text = slice_without_bom((Slice){start, (size_t)(out - start)});
    return decoded;
}

static bool is_binary(Slice text) {
    while (text.size && text.bytes[text.size - 1] == '\0') {
        text.size--;
    }
    return memchr(text.bytes, '\0', text.size) != NULL;
}

bool text_decode(Arena *arena, Slice saved, DecodedText *decoded) {
    Encoding encoding = encoding_of(saved);
    *decoded = (DecodedText){saved, slice_without_bom(saved), encoding, false};
    if (encoding.unit == 1 && is_binary(saved)) {
        return false;
    }
    if (encoding.unit == 1 && utf8_prefix(saved) == saved.size) {
        return true;
    }
    *decoded = convert(arena, saved, encoding);
    return !is_binary(decoded->text);
}

static uint32_t line_of_first_stray(Slice saved) {
    const char *stray = saved.bytes + utf8_prefix(saved);
    uint32_t line = 1;
    for (const char *at = saved.bytes; at < stray; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return line;
}

// Windows-1252 is UTF-8 only here and there, by chance, as the end of „Weiß“ is.
static bool is_mostly_utf8(Slice text) {
    int64_t balance = 0;
    while (text.size) {
        uint32_t code_point = utf8_next(&text);
        balance += code_point == UTF8_INVALID ? -1 : code_point >= 0x80;
    }
    return balance >= 0;
}

bool text_file_decode(Arena *arena, const char *path, Where wanted_by, DecodedText *file,
                      Diagnostics *diags) {
    Slice saved;
    DecodedText decoded;
    if (!file_read(arena, path, wanted_by, &saved, diags)) {
        return false;
    }
    if (!text_decode(arena, saved, &decoded) || (decoded.has_strays && decoded.encoding.unit > 1) ||
        (decoded.text.size && !decoded.text.bytes[decoded.text.size - 1])) {
        bool workbook =
            slice_starts_with(saved, "PK\3\4") || slice_starts_with(saved, "\xd0\xcf\x11\xe0");
        diag_error(diags, DIAG_NOT_TEXT, (Where){.file = path}, "this is %s",
                   workbook ? "a workbook or an archive, not a text file" : "not a text file");
        diag_hint(diags, workbook ? "unpack an archive; save a sheet as \"CSV UTF-8\""
                                  : "check the path, or save the file as UTF-8");
        return false;
    }
    if (decoded.has_strays) {
        Where where = {path, line_of_first_stray(saved), 0};
        if (is_mostly_utf8(saved)) {
            diag_error(diags, DIAG_MIXED_ENCODING, where,
                       "the file is UTF-8, but this line is not");
            diag_hint(diags, "type its accented letters again, and save the file as UTF-8");
            return false;
        }
        diag_warning(diags, DIAG_LEGACY_ENCODING, where,
                     "this is not UTF-8, so it is read as Windows-1252");
        diag_hint(diags, "if names come out wrong, save the file as UTF-8");
        decoded = convert(arena, saved, ENCODING_LEGACY);
    }
    *file = decoded;
    return true;
}

bool text_file_read(Arena *arena, const char *path, Where wanted_by, Slice *text,
                    Diagnostics *diags) {
    DecodedText file;
    bool sound = text_file_decode(arena, path, wanted_by, &file, diags);
    *text = sound ? file.text : slice_of("");
    return sound;
}

static bool encode(Arena *arena, Slice text, Encoding encoding, Slice *bytes) {
    size_t room = encoding.unit * text.size; // no byte gives more
    char *start = NEW(arena, char, room + 1);
    char *out = start;
    char *in = (char *)text.bytes;
    iconv_t converter = iconv_open(encoding.name, "UTF-8");
    if ((intptr_t)converter == -1) {
        arena_fail(arena);
    }
    bool whole = iconv(converter, &in, &text.size, &out, &room) == 0;
    iconv_close(converter);
    *bytes = (Slice){start, (size_t)(out - start)};
    return whole;
}

bool text_encode(Arena *arena, Slice text, const DecodedText *model, Slice *saved) {
    Slice parts[2];
    if (!encode(arena, slice_of(BYTE_ORDER_MARK), model->encoding, &parts[0]) ||
        !slice_equal(parts[0],
                     (Slice){model->saved.bytes, MIN(parts[0].size, model->saved.size)})) {
        parts[0].size = 0;
    }
    bool whole = encode(arena, text, model->encoding, &parts[1]);
    *saved = slices_join(arena, parts, COUNT_OF(parts));
    return whole;
}
