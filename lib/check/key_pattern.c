#include "check/key_pattern.h"

#include "check/lexing.h"

static const char PLACEHOLDER[] = "KEY";

static bool take(const char **at, const char *word) {
    bool found = strncmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

// The level whose name, or its plural, the pattern starts with.
static Level leading_level(const char *source) {
    source += strspn(source, "\"'");
    Slice word = {source, strspn(source, "abcdefghijklmnopqrstuvwxyz")};
    word.size -= word.size && source[word.size - 1] == 's';
    return level_from_name(word);
}

// Takes the "(level)" that may follow KEY.
static bool take_level(Arena *arena, const char **at, Level *level, Where where,
                       Diagnostics *diags) {
    const char *close = strchr(*at, ')');
    if (**at != '(' || !close || close == *at + 1) {
        return true;
    }
    const char *name = slice_copy(arena, (Slice){*at + 1, (size_t)(close - *at - 1)});
    *level = level_from_name(slice_of(name));
    *at = close + 1;
    if (*level == LEVEL_COUNT) {
        diag_error(diags, DIAG_BAD_PATTERN, where, "\"%s\" in a pattern is not a level", name);
        diag_hint(diags, "write location, province, area, region, subcontinent or continent");
    }
    return *level != LEVEL_COUNT;
}

bool key_pattern_parse(Arena *arena, const char *source, Where where, KeyPattern *pattern,
                       Diagnostics *diags) {
    const char *start = source + strspn(source, BLANKS);
    *pattern = (KeyPattern){.at_line_start = take(&start, "^")};
    pattern->level = leading_level(start);
    const char *key = strstr(start, PLACEHOLDER);
    if (!key || strstr(key + 1, PLACEHOLDER)) {
        diag_error(diags, DIAG_BAD_PATTERN, where, "the pattern \"%s\" must have KEY once", source);
        diag_hint(diags, "for example: location:KEY, or capital = KEY(location)");
        return false;
    }
    const char *word = key;
    while (word > start && is_word_byte(word[-1])) {
        word--;
    }
    pattern->before = (Slice){start, (size_t)(word - start)};
    pattern->prefix = (Slice){word, (size_t)(key - word)};
    const char *at = key + strlen(PLACEHOLDER);
    if (!take_level(arena, &at, &pattern->level, where, diags)) {
        return false;
    }
    pattern->suffix = (Slice){at, word_end(slice_of(at), 0)};
    at += pattern->suffix.size;
    pattern->is_list = take(&at, "...");
    if (pattern->is_list && !take_level(arena, &at, &pattern->level, where, diags)) {
        return false;
    }
    // A list ends by itself, at whatever closes it.
    pattern->after = slice_of(pattern->is_list ? "" : at);
    if (!pattern->before.size && !pattern->after.size && !pattern->prefix.size &&
        !pattern->suffix.size && !pattern->at_line_start) {
        diag_error(diags, DIAG_BAD_PATTERN, where, "the pattern \"%s\" would match every word",
                   source);
        diag_hint(diags, "add the text that stands round a key, as in capital = KEY(location)");
        return false;
    }
    return true;
}

// Steps through a text in either direction. Past its ends there is only NUL.
typedef struct {
    Slice text;
    size_t at, step;
} TextCursor;

static char current(const TextCursor *cursor) {
    return byte_at(cursor->text, cursor->at);
}

static void pass_spaces(TextCursor *cursor) {
    while (is_space(current(cursor))) {
        cursor->at += cursor->step;
    }
}

// Follows one side of a pattern, away from the key.
static bool follow(TextCursor wanted, TextCursor *found) {
    // The key may be in quotes that the pattern does not have.
    if (is_quote(current(found)) && !is_quote(current(&wanted))) {
        found->at += found->step;
    }
    char last = '\0';
    for (; current(&wanted); wanted.at += wanted.step) {
        char byte = current(&wanted);
        if (is_space(byte)) {
            continue;
        }
        size_t before = found->at;
        bool spaced = is_space(byte_at(wanted.text, wanted.at - wanted.step));
        if (spaced || byte == '=' || last == '=') {
            pass_spaces(found);
        }
        bool joins_words =
            spaced && found->at == before && is_word_byte(byte) && is_word_byte(last);
        if (current(found) != byte || joins_words) {
            return false;
        }
        found->at += found->step;
        last = byte;
    }
    return !is_word_byte(last) || !is_word_byte(current(found));
}

// The end of the line before the comment lines that stand above `start`, so that a list may open
// with remarks.
static size_t before_comments(Slice text, size_t start) {
    for (;;) {
        TextCursor cursor = {text, start - 1, SIZE_MAX};
        cursor.at -= is_quote(current(&cursor));
        bool passed_line = false;
        for (; is_space(current(&cursor)); cursor.at--) {
            passed_line = passed_line || is_line_end(current(&cursor));
        }
        size_t comment = start;
        for (; passed_line && current(&cursor) && !is_line_end(current(&cursor)); cursor.at--) {
            comment = current(&cursor) == '#' ? cursor.at : comment;
        }
        if (comment == start) {
            return start;
        }
        start = comment;
    }
}

Slice key_pattern_key(const KeyPattern *pattern, Slice word) {
    Slice prefix = pattern->prefix;
    Slice suffix = pattern->suffix;
    bool fits = word.size > prefix.size + suffix.size &&
                slice_equal((Slice){word.bytes, prefix.size}, prefix) &&
                slice_equal((Slice){word.bytes + word.size - suffix.size, suffix.size}, suffix);
    return fits ? (Slice){word.bytes + prefix.size, word.size - prefix.size - suffix.size}
                : (Slice){word.bytes, 0};
}

bool key_pattern_matches(const KeyPattern *pattern, Slice text, size_t start, size_t end) {
    TextCursor left = {text, (pattern->is_list ? before_comments(text, start) : start) - 1,
                       SIZE_MAX};
    TextCursor right = {text, end, 1};
    if (!follow((TextCursor){pattern->before, pattern->before.size - 1, SIZE_MAX}, &left) ||
        !follow((TextCursor){pattern->after, 0, 1}, &right)) {
        return false;
    }
    if (pattern->at_line_start && current(&left) && !is_line_end(current(&left))) {
        return false;
    }
    // In `capital = scope:home`, the word after the sign only says what follows.
    bool is_qualifier = !pattern->after.size && !pattern->at_line_start &&
                        byte_at(text, end) == ':' && is_word_byte(byte_at(text, end + 1));
    return !is_qualifier &&
           key_pattern_key(pattern, (Slice){text.bytes + start, end - start}).size > 0;
}

size_t key_pattern_next_member(Slice text, size_t end) {
    for (;;) {
        end = skip_bytes(text, end, SPACES ",\"'");
        if (byte_at(text, end) != '#') {
            return end;
        }
        while (byte_at(text, end) && !is_line_end(text.bytes[end])) {
            end++;
        }
    }
}
