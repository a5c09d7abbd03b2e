// Whatever comes from a user enters the page in base64, so none of it can be taken for markup.
#include "output/viewer/page.h"

#include "base/json_writer.h"
#include "output/viewer/parts.h"

#include <zlib.h>

static Slice packed(Arena *arena, Slice data) {
    uLongf size = compressBound((uLong)data.size);
    char *bytes = NEW_RAW(arena, char, size);
    if (compress((Bytef *)bytes, &size, (const Bytef *)data.bytes, (uLong)data.size) != Z_OK) {
        arena_fail(arena);
    }
    return base64_encode(arena, (Slice){bytes, size});
}

static Slice notices_json(Arena *arena, Strings notices) {
    Text text = {.arena = arena};
    json_put_strings(&(JsonWriter){.text = &text}, NULL, notices);
    return text_slice(&text);
}

typedef struct {
    Slice tables, numbers;
} PackedMap;

static PackedMap packed_map(Arena *arena, const StoredMap *stored) {
    if (!stored) {
        return (PackedMap){slice_of(""), slice_of("")};
    }
    Arena *scratch = arena_child(arena);
    const PageMap *map = page_map_of(scratch, stored, 1);
    PageSelection all = page_select_all(scratch, map);
    PackedMap parts = {packed(arena, tables_json(scratch, map, &all)),
                       packed(arena, numbers_encode(scratch, map, &all))};
    arena_destroy(scratch);
    return parts;
}

// Without `newer`, the page gets its maps from a server.
static Slice fill_page(Arena *arena, const StoredMap *newer, const StoredMap *older,
                       Strings notices) {
    PackedMap after = packed_map(arena, newer);
    PackedMap before = packed_map(arena, older);
    const struct {
        const char *mark;
        Slice text;
    } blanks[] = {
        // In the page's order.
        {"default-src 'none'",
         slice_of(newer ? "default-src 'none'" : "default-src 'none'; connect-src 'self'")},
        {"{{style hash}}", base64_encode(arena, WEB_STYLE_HASH)},
        {"{{script hash}}", base64_encode(arena, WEB_SCRIPT_HASH)},
        {"{{style}}", WEB_STYLE},
        {"{{notices}}", packed(arena, notices_json(arena, notices))},
        {"{{after tables}}", after.tables},
        {"{{after numbers}}", after.numbers},
        {"{{before tables}}", before.tables},
        {"{{before numbers}}", before.numbers},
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
