#include "output/names_pot.h"

// It has no date, so that the same map gives the same bytes.
static const char POT_HEADER[] = "msgid \"\"\n"
                                 "msgstr \"\"\n"
                                 "\"Project-Id-Version: names\\n\"\n"
                                 "\"PO-Revision-Date: \\n\"\n"
                                 "\"Last-Translator: \\n\"\n"
                                 "\"Language-Team: \\n\"\n"
                                 "\"Language: \\n\"\n"
                                 "\"MIME-Version: 1.0\\n\"\n"
                                 "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                                 "\"Content-Transfer-Encoding: 8bit\\n\"\n";

static void add_pot_string(Text *text, const char *string) {
    enum { CONTEXT_SEPARATOR = 4 }; // which no message may hold, in any spelling
    static const char ESCAPED[] = "\"\\\n\r\t";
    static const char LETTERS[] = "\"\\nrt";
    text_add_char(text, '"');
    for (const char *at = string; *at; at++) {
        const char *escaped = strchr(ESCAPED, *at);
        if (escaped) {
            text_addf(text, "\\%c", LETTERS[escaped - ESCAPED]);
        } else if (*at == CONTEXT_SEPARATOR) {
            text_add_char(text, ' ');
        } else if ((uint8_t)*at < ' ') {
            text_addf(text, "\\%03o", (unsigned)*at);
        } else {
            text_add_char(text, *at);
        }
    }
    text_add_char(text, '"');
}

static void add_message(Text *text, const Atlas *atlas, Level level, const AtlasPlace *place) {
    text_addf(text, "\n#. %s %s", KIND_NAMES[place->kind], LEVEL_NAMES[level]);
    if (place->parent != NONE) {
        text_addf(text, " in %s/%s", LEVEL_NAMES[level + 1],
                  atlas->places[level + 1][place->parent].key);
    }
    text_addf(text, "\nmsgctxt \"%s/%s\"\nmsgid ", LEVEL_NAMES[level], place->key);
    add_pot_string(text, place->name);
    text_add(text, "\nmsgstr \"\"\n");
}

Slice names_pot(Arena *arena, const Atlas *atlas) {
    Text text = {.arena = arena};
    text_add(&text, POT_HEADER);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
            if (place->name && *place->name) {
                add_message(&text, atlas, level, place);
            }
        }
    }
    return text_slice(&text);
}
