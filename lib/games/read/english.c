#include "games/read/english.h"

#include "source/text/names.h"

// From after the opening quote. A text may hold bare quotes, and a comment may follow it.
static const char *quoted_text(Arena *arena, Slice rest) {
    Text text = {.arena = arena};
    size_t size = 0;
    for (size_t at = 0; at < rest.size; at++) {
        if (slice_starts_with(slice_from(rest, at), "\\\"")) {
            at++;
        } else if (rest.bytes[at] == '"') {
            size = text.size;
            if (slice_starts_with(name_trim(slice_from(rest, at + 1)), "#")) {
                break;
            }
        }
        text_add_char(&text, rest.bytes[at]);
    }
    return slice_copy(arena, (Slice){text_slice(&text).bytes, size});
}

// A line is `KEY:0 "text"`. Those in a folder called replace come before the others.
EnglishTexts english_read(Mod *mod, const char *folder) {
    EnglishTexts all = {.index.arena = mod->arena};
    Strings names = mod_list(mod, folder, "l_english.yml");
    FOR_VALUES (name, names) {
        Slice rest = mod_file(mod, name)->text;
        for (Slice line; slice_next_line(&rest, &line);) {
            line = name_trim(line);
            const char *colon = memchr(line.bytes, ':', line.size);
            const char *open = memchr(line.bytes, '"', line.size);
            if (!colon || !open || open < colon) {
                continue;
            }
            const char *text =
                quoted_text(mod->arena, slice_from(line, (size_t)(open + 1 - line.bytes)));
            Slice key = {line.bytes, (size_t)(colon - line.bytes)};
            uint32_t held = table_add(&all.index, key, all.texts.count);
            if (held == all.texts.count) {
                PUSH(mod->arena, all.texts, text);
            } else if (strstr(name, "/replace/")) {
                all.texts.items[held] = text;
            }
        }
    }
    return all;
}

const char *english_text(const EnglishTexts *english, const char *key) {
    uint32_t found = table_get(&english->index, slice_of(key));
    return found < english->texts.count ? english->texts.items[found] : NULL;
}
