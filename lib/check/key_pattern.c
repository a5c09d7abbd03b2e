#include "check/key_pattern.h"

#include "base/glob.h"
#include "check/lexing.h"
#include "check/pattern_options.h"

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

// KEY, or else the last ID. NULL if there is neither, or KEY stands twice.
static const char *placeholder_in(const char *source) {
    const char *found = strstr(source, "KEY");
    if (found) {
        return strstr(found + 1, "KEY") ? NULL : found;
    }
    for (const char *at = source; (at = strstr(at, "ID")) != NULL; at++) {
        found = at;
    }
    return found;
}

// Fills in all but the options.
static bool parse_text(Arena *arena, const char *source, Where where, KeyPattern *pattern,
                       Diagnostics *diags) {
    const char *start = source + strspn(source, BLANKS);
    pattern->at_line_start = take(&start, "^");
    pattern->level = leading_level(start);
    const char *key = placeholder_in(start);
    if (!key) {
        diag_error(diags, DIAG_BAD_PATTERN, where, "the pattern \"%s\" must have KEY once, or ID",
                   source);
        diag_hint(diags, "for example: location:KEY, or capital = KEY(location)");
        return false;
    }
    const char *word = key;
    while (word > start && is_word_byte(word[-1])) {
        word--;
    }
    pattern->before = (Slice){start, (size_t)(word - start)};
    pattern->prefix = (Slice){word, (size_t)(key - word)};
    const char *at = key;
    pattern->only_ids = !take(&at, "KEY") && take(&at, "ID");
    if (!take_level(arena, &at, &pattern->level, where, diags)) {
        return false;
    }
    pattern->suffix = (Slice){at, word_end(slice_of(at), 0)};
    at += pattern->suffix.size;
    pattern->is_list = take(&at, "...");
    if (pattern->is_list && !take_level(arena, &at, &pattern->level, where, diags)) {
        return false;
    }
    pattern->level = pattern->only_ids ? LEVEL_LOCATION : pattern->level;
    // A list ends by itself, at whatever closes it.
    pattern->after = slice_of(pattern->is_list ? "" : at);
    if (!pattern->before.size && !pattern->after.size && !pattern->prefix.size &&
        !pattern->suffix.size && !pattern->at_line_start && !pattern->columns.count &&
        !pattern->in_name && !pattern->blocks.wanted.count) {
        diag_error(diags, DIAG_BAD_PATTERN, where, "the pattern \"%s\" would match every word",
                   source);
        diag_hint(diags, "add the text that stands round a key, as in capital = KEY(location)");
        return false;
    }
    return pattern_options_agree(pattern, where, diags);
}

// The inside of the first `(this|that)`, or nothing.
static Slice choices_in(const char *source) {
    for (const char *at = source; (at = strchr(at, '(')) != NULL;) {
        Slice choices = {++at, 0};
        while (is_word_byte(at[choices.size]) || at[choices.size] == '|') {
            choices.size++;
        }
        if (at[choices.size] == ')' && memchr(at, '|', choices.size)) {
            return choices;
        }
    }
    return (Slice){0};
}

KeyPatterns key_patterns_parse(Arena *arena, const char *source, Where where, Diagnostics *diags) {
    const char *options = pattern_options_start(source);
    Slice written = {source, (size_t)(options - source)};
    const char *text =
        *options && *source == '\'' ? unwrap(arena, written)
        : *options ? slice_copy(arena, (Slice){source, skip_back(written, written.size, BLANKS)})
                   : source;
    KeyPattern pattern = {.every = 1};
    KeyPatterns patterns = {0};
    if (!pattern_options_parse(arena, options, where, &pattern, diags)) {
        return patterns;
    }
    Slice choices = choices_in(text);
    for (size_t at = 0; at <= choices.size; at++) {
        const char *chosen = text;
        if (choices.size) {
            size_t size = strcspn(choices.bytes + at, "|)");
            chosen = string_format(arena, "%.*s%.*s%s", (int)(choices.bytes - 1 - text), text,
                                   (int)size, choices.bytes + at, choices.bytes + choices.size + 1);
            at += size;
        }
        if (!parse_text(arena, chosen, where, &pattern, diags)) {
            return (KeyPatterns){0};
        }
        PUSH(arena, patterns, pattern);
    }
    return patterns;
}

static bool any_matches(Strings globs, Slice path) {
    FOR_VALUES (glob, globs) {
        if (glob_match(glob, path)) {
            return true;
        }
    }
    return false;
}

bool pattern_tie_holds(const PatternTie *tie, Slice path) {
    return (!tie->wanted.count || any_matches(tie->wanted, path)) &&
           !any_matches(tie->barred, path);
}

// Steps through a text in either direction. Past its ends there is only NUL.
typedef struct {
    Slice text;
    size_t at, step;
} PatternCursor;

static char current(const PatternCursor *cursor) {
    return byte_at(cursor->text, cursor->at);
}

static void pass_spaces(PatternCursor *cursor) {
    while (is_space(current(cursor))) {
        cursor->at += cursor->step;
    }
}

// Follows one side of a pattern, away from the key.
static bool follow(PatternCursor wanted, PatternCursor *found, bool any_case) {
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
        // The `?` of `?=` only says that the scope may be missing.
        if (last == '=' && byte != '?' && found->step != 1 && current(found) == '?') {
            found->at--;
        }
        if (spaced || byte == '=' || last == '=') {
            pass_spaces(found);
        }
        found->at += byte == '=' && found->step == 1 && current(found) == '?';
        bool joins_words =
            spaced && found->at == before && is_word_byte(byte) && is_word_byte(last);
        bool same =
            any_case ? lower_byte(current(found)) == lower_byte(byte) : current(found) == byte;
        if (!same || joins_words) {
            return false;
        }
        found->at += found->step;
        last = byte;
    }
    return !is_word_byte(last) || !is_word_byte(current(found));
}

// The digits between prefix and suffix. A prefix that starts with `_` may have more of the word
// before it, and a suffix that ends so more after it.
static Slice id_in(const KeyPattern *pattern, Slice word) {
    Slice prefix = pattern->prefix;
    Slice suffix = pattern->suffix;
    for (size_t at = prefix.size; at < word.size; at++) {
        bool follows =
            equal_in_any_case((Slice){word.bytes + at - prefix.size, prefix.size}, prefix);
        size_t end = follows ? skip_bytes(word, at, DIGITS) : at;
        size_t rest = word.size - end;
        if (end > at && rest >= suffix.size &&
            (rest == suffix.size || byte_at(suffix, suffix.size - 1) == '_') &&
            equal_in_any_case((Slice){word.bytes + end, suffix.size}, suffix)) {
            return (Slice){word.bytes + at, end - at};
        }
        if (byte_at(prefix, 0) != '_') {
            break;
        }
    }
    return (Slice){word.bytes, 0};
}

Slice key_pattern_key(const KeyPattern *pattern, Slice word) {
    if (pattern->only_ids) {
        return id_in(pattern, word);
    }
    Slice prefix = pattern->prefix;
    Slice suffix = pattern->suffix;
    bool fits = word.size > prefix.size + suffix.size &&
                slice_equal((Slice){word.bytes, prefix.size}, prefix) &&
                slice_equal((Slice){word.bytes + word.size - suffix.size, suffix.size}, suffix);
    return fits ? (Slice){word.bytes + prefix.size, word.size - prefix.size - suffix.size}
                : (Slice){word.bytes, 0};
}

bool key_pattern_surrounds(const KeyPattern *pattern, Slice text, size_t start, size_t end) {
    PatternCursor left = {text, start - 1, SIZE_MAX};
    PatternCursor right = {text, end, 1};
    Slice before = pattern->before;
    // A list may open with -1.
    left.at -= pattern->is_list && current(&left) == '-' && is_digit(text.bytes[start]) &&
               byte_at(before, before.size - 1) != '-';
    if (!follow((PatternCursor){before, before.size - 1, SIZE_MAX}, &left, pattern->only_ids) ||
        !follow((PatternCursor){pattern->after, 0, 1}, &right, pattern->only_ids)) {
        return false;
    }
    if (pattern->at_line_start && current(&left) && !is_line_end(current(&left))) {
        return false;
    }
    // In `capital = scope:home`, the word after the sign only says what follows. PROV12:0 is whole.
    return pattern->after.size || pattern->at_line_start || byte_at(text, end) != ':' ||
           !is_word_byte(byte_at(text, end + 1)) || pattern->only_ids ||
           (pattern->prefix.size && is_digit(text.bytes[end - 1]));
}
