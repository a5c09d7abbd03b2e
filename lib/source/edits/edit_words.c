#include "source/edits/edit_words.h"

#include "source/text/names.h"

// As shells take them, and as word processors type them.
static const char *const QUOTES[][2] = {
    {"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u201e", "\u201c"}, {"\u2018", "\u2019"}};

// It looks at one character, since a line may have thousands of words.
static bool ends_word(Slice rest) {
    Slice after = rest;
    if (after.size) {
        utf8_next(&after);
    }
    return !name_trim((Slice){rest.bytes, rest.size - after.size}).size;
}

static Slice without_blanks(Slice rest) {
    while (rest.size && ends_word(rest)) {
        utf8_next(&rest);
    }
    return rest;
}

// Only a quote at a word's end closes it, so an apostrophe needs no care.
static bool take_quoted(Slice *rest, const char *const quotes[2], Text *word) {
    *rest = slice_from(*rest, strlen(quotes[0]));
    while (rest->size) {
        if (slice_starts_with(*rest, quotes[1]) &&
            ends_word(slice_from(*rest, strlen(quotes[1])))) {
            *rest = slice_from(*rest, strlen(quotes[1]));
            return true;
        }
        size_t escape = slice_starts_with(*rest, "\\\"") || slice_starts_with(*rest, "\\\\");
        text_add_char(word, rest->bytes[escape]);
        *rest = slice_from(*rest, escape + 1);
    }
    return false;
}

static size_t opening_quote(Slice rest) {
    size_t quote = 0;
    while (quote < COUNT_OF(QUOTES) && !slice_starts_with(rest, QUOTES[quote][0])) {
        quote++;
    }
    return quote;
}

bool edit_words_split(Arena *arena, Slice line, EditWords *words) {
    for (Slice rest = name_trim(line); rest.size && rest.bytes[0] != '#';
         rest = without_blanks(rest)) {
        Text word = {.arena = arena};
        size_t quote = opening_quote(rest);
        bool is_option = slice_starts_with(rest, "--");
        if (quote < COUNT_OF(QUOTES) && !take_quoted(&rest, QUOTES[quote], &word)) {
            return false;
        }
        rest = slice_from(rest, is_option ? 2 : 0);
        while (quote == COUNT_OF(QUOTES) && !ends_word(rest)) {
            char byte = rest.bytes[0];
            rest = slice_from(rest, 1);
            if (is_option && byte == '=') {
                break;
            }
            text_add_char(&word, byte);
        }
        PUSH(arena, *words, (EditWord){text_slice(&word).bytes, is_option});
    }
    return true;
}

static bool needs_quotes(Slice word) {
    bool needs = !word.size || word.bytes[0] == '#' || slice_starts_with(word, "--") ||
                 opening_quote(word) < COUNT_OF(QUOTES);
    for (Slice rest = word; rest.size; utf8_next(&rest)) {
        needs |= ends_word(rest);
    }
    return needs;
}

const char *edit_words_join(Arena *arena, EditWords words) {
    Text line = {.arena = arena};
    FOR_EACH (word, words) {
        bool is_quoted = !word->is_option && needs_quotes(slice_of(word->text));
        text_addf(&line, "%s%s", line.size ? " " : "",
                  is_quoted         ? "\""
                  : word->is_option ? "--"
                                    : "");
        for (const char *at = word->text; *at; at++) {
            text_add(&line, is_quoted && (*at == '"' || *at == '\\') ? "\\" : "");
            text_add_slice(&line, (Slice){*at == '\n' || *at == '\r' ? " " : at, 1});
        }
        text_add(&line, is_quoted ? "\"" : "");
    }
    return text_slice(&line).bytes;
}
