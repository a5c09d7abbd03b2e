// Whatever comes from a user enters the page in base64, so none of it can be taken for markup.
#include "output/viewer/page.h"

#include "base/json_writer.h"
#include "output/viewer/parts.h"

#include <zlib.h>

static Slice base64(Arena *arena, Slice data) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Text out = {.arena = arena};
    for (size_t at = 0; at < data.size; at += 3) {
        size_t count = MIN(3, data.size - at);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)(uint8_t)data.bytes[at + i] << (16 - 8 * i);
        }
        char digits[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            digits[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        }
        text_add_slice(&out, (Slice){digits, sizeof digits});
    }
    return text_slice(&out);
}

static Slice packed(Arena *arena, Slice data) {
    uLongf size = compressBound((uLong)data.size);
    char *bytes = NEW_RAW(arena, char, size);
    if (compress((Bytef *)bytes, &size, (const Bytef *)data.bytes, (uLong)data.size) != Z_OK) {
        arena_fail(arena);
    }
    return base64(arena, (Slice){bytes, size});
}

static Slice notices_json(Arena *arena, Strings notices) {
    Text text = {.arena = arena};
    json_put_strings(&(JsonWriter){.text = &text}, NULL, notices);
    return text_slice(&text);
}

static Slice packed_tables(Arena *arena, const StoredMap *map) {
    return map ? packed(arena, tables_json(arena, map)) : slice_of("");
}

static Slice packed_numbers(Arena *arena, const StoredMap *map) {
    return map ? packed(arena, numbers_encode(arena, map)) : slice_of("");
}

// Without `newer`, the page gets its maps from a server.
static Slice fill_page(Arena *arena, const StoredMap *newer, const StoredMap *older,
                       Strings notices) {
    const struct {
        const char *mark;
        Slice text;
    } blanks[] = {
        // In the page's order.
        {"default-src 'none'",
         slice_of(newer ? "default-src 'none'" : "default-src 'none'; connect-src 'self'")},
        {"{{style hash}}", base64(arena, WEB_STYLE_HASH)},
        {"{{script hash}}", base64(arena, WEB_SCRIPT_HASH)},
        {"{{style}}", WEB_STYLE},
        {"{{notices}}", packed(arena, notices_json(arena, notices))},
        {"{{after tables}}", packed_tables(arena, newer)},
        {"{{after numbers}}", packed_numbers(arena, newer)},
        {"{{before tables}}", packed_tables(arena, older)},
        {"{{before numbers}}", packed_numbers(arena, older)},
        {"{{script}}", WEB_SCRIPT},
    };
    Text page = {.arena = arena};
    const char *rest = WEB_PAGE.bytes;
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        const char *mark = strstr(rest, blanks[i].mark);
        text_add_slice(&page, (Slice){rest, (size_t)(mark - rest)});
        text_add_slice(&page, blanks[i].text);
        rest = mark + strlen(blanks[i].mark);
    }
    text_add(&page, rest);
    return text_slice(&page);
}

Slice page_html(Arena *arena, const StoredMap *newer, const StoredMap *older, Strings notices) {
    return fill_page(arena, newer, older, notices);
}

Slice page_html_served(Arena *arena) {
    return fill_page(arena, NULL, NULL, (Strings){0});
}
