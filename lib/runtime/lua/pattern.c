#include "pattern.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_REPEATS = 200, // each is a level of recursion
    TRIES_PER_STEP = 2,
    TRIES_AT_ONCE = 256,
};

#define NO_MATCH SIZE_MAX

typedef enum {
    ITEM_CHARACTER,
    ITEM_ANY,
    ITEM_CLASS,    // %a
    ITEM_SET,      // [a-z]
    ITEM_FRONTIER, // %f[a-z]
    ITEM_BALANCE,  // %b()
    ITEM_COPY,     // %1
    ITEM_OPEN,
    ITEM_CLOSE,
    ITEM_END, // $
} PatternItemKind;

typedef struct PatternItem {
    const uint8_t *first, *end; // in the pattern: the characters, or what is within the brackets
    PatternItemKind kind;
    uint8_t repeat; // one of *+-? or 0
    uint8_t capture;
} PatternItem;

// ---- Reading a pattern. Like every string of Lua's, it has a zero after its end. ----

typedef struct {
    PatternMatcher *matcher;
    const uint8_t *at, *end;
    uint32_t open; // a bit for each capture
    int repeats;
} PatternReader;

static void refuse_pattern(const PatternReader *reader, const char *why) {
    luaL_error(reader->matcher->lua, "the pattern %s", why);
}

static PatternItem read_set(PatternReader *reader, PatternItemKind kind) {
    if (*reader->at != '[') {
        refuse_pattern(reader, "needs a [set] after %f");
    }
    const uint8_t *first = reader->at + 1;
    size_t left = (size_t)(reader->end - first);
    size_t size = *first == '^';
    do { // even a ] is a member if it comes first
        size += size < left && first[size] == '%' ? 2 : 1;
    } while (size < left && first[size] != ']');
    if (size >= left) {
        refuse_pattern(reader, "has a [ without its ]");
    }
    reader->at = first + size + 1;
    return (PatternItem){.first = first, .end = first + size, .kind = kind};
}

static PatternItem read_escape(PatternReader *reader) {
    const uint8_t *letter = reader->at + 1;
    if (reader->end - letter < (*letter == 'b' ? 3 : 1)) {
        refuse_pattern(reader, "ends too soon after a %; write %% for the sign itself");
    }
    reader->at = letter + (*letter == 'b' ? 3 : 1);
    if (*letter == 'b') {
        return (PatternItem){.first = letter + 1, .kind = ITEM_BALANCE};
    }
    if (*letter == 'f') {
        return read_set(reader, ITEM_FRONTIER);
    }
    if (!isdigit(*letter)) {
        return (PatternItem){.first = letter, .kind = ITEM_CLASS};
    }
    int capture = *letter - '1';
    if (capture < 0 || capture >= reader->matcher->capture_count || reader->open >> capture & 1) {
        refuse_pattern(reader, "names a capture that has not ended before");
    }
    return (PatternItem){.kind = ITEM_COPY, .capture = (uint8_t)capture};
}

static PatternItem read_bracket(PatternReader *reader) {
    PatternMatcher *matcher = reader->matcher;
    int capture = matcher->capture_count;
    if (*reader->at++ == '(') {
        if (capture == MAX_CAPTURES) {
            refuse_pattern(reader, "has over 32 captures");
        }
        matcher->captures[matcher->capture_count++].is_position = *reader->at == ')';
        reader->open |= 1U << capture % MAX_CAPTURES;
        return (PatternItem){.kind = ITEM_OPEN, .capture = (uint8_t)capture};
    }
    while (--capture >= 0) {
        if (reader->open >> capture & 1) {
            reader->open ^= 1U << capture;
            return (PatternItem){.kind = ITEM_CLOSE, .capture = (uint8_t)capture};
        }
    }
    refuse_pattern(reader, "has a ) without its (");
    return (PatternItem){0};
}

static PatternItem read_item(PatternReader *reader) {
    uint8_t sign = *reader->at;
    PatternItem item = {.first = reader->at, .kind = sign == '.' ? ITEM_ANY : ITEM_CHARACTER};
    if (sign == '(' || sign == ')') {
        item = read_bracket(reader);
    } else if (sign == '[') {
        item = read_set(reader, ITEM_SET);
    } else if (sign == '%') {
        item = read_escape(reader);
    } else if (++reader->at == reader->end && sign == '$') {
        item.kind = ITEM_END;
    }
    if (item.kind <= ITEM_SET && *reader->at && strchr("*+-?", *reader->at)) {
        item.repeat = *reader->at++;
        if (++reader->repeats > MAX_REPEATS) {
            refuse_pattern(reader, "has over 200 of *, +, - and ?");
        }
    }
    return item;
}

void mapc__lua_prepare_match(lua_State *L, PatternMatcher *matcher, int text, int pattern,
                             PatternUse use) {
    size_t size;
    matcher->lua = L;
    matcher->text = (const uint8_t *)luaL_checklstring(L, text, &matcher->size);
    const uint8_t *first = (const uint8_t *)luaL_checklstring(L, pattern, &size);
    matcher->is_anchored = use == PATTERN_SEARCH && *first == '^';
    matcher->tries = 0;
    matcher->capture_count = 0;
    PatternReader reader = {matcher, first + matcher->is_anchored, first + size, 0, 0};
    PatternItem *item = lua_newuserdatauv(L, size * sizeof *item, 0);
    matcher->items = item;
    while (reader.at < reader.end) {
        *item++ = use == PATTERN_PLAIN ? (PatternItem){.first = reader.at++} : read_item(&reader);
    }
    matcher->items_end = item;
    if (reader.open) {
        refuse_pattern(&reader, "has a ( without its )");
    }
}

// ---- Matching ----

static void count_tries(PatternMatcher *matcher, size_t tries) {
    matcher->tries += (uint32_t)tries;
    if (matcher->tries >= TRIES_AT_ONCE) {
        mapc__lua_spend(matcher->lua, (double)matcher->tries / TRIES_PER_STEP);
        matcher->tries = 0;
    }
}

static int is_zero(int character) {
    return character == 0;
}

static bool in_class(uint8_t character, uint8_t letter) {
    static int (*const CLASSES[128])(int) = {
        ['a'] = isalpha, ['c'] = iscntrl,  ['d'] = isdigit, ['g'] = isgraph,
        ['l'] = islower, ['p'] = ispunct,  ['s'] = isspace, ['u'] = isupper,
        ['w'] = isalnum, ['x'] = isxdigit, ['z'] = is_zero};
    int (*test)(int) = letter < 128 ? CLASSES[tolower(letter)] : NULL;
    return test ? !test(character) == !!isupper(letter) : character == letter;
}

static bool in_set(PatternMatcher *matcher, const PatternItem *set, uint8_t character) {
    bool is_negated = *set->first == '^';
    bool found = false;
    count_tries(matcher, (size_t)(set->end - set->first) / 2);
    for (const uint8_t *at = set->first + is_negated; at < set->end && !found;) {
        if (at[0] == '%') {
            found = in_class(character, at[1]);
            at += 2;
        } else if (at[1] == '-' && at + 2 < set->end) {
            found = character >= at[0] && character <= at[2];
            at += 3;
        } else {
            found = character == *at++;
        }
    }
    return found != is_negated;
}

static bool fits(PatternMatcher *matcher, const PatternItem *item, size_t at) {
    count_tries(matcher, 1);
    if (at == matcher->size) {
        return false;
    }
    uint8_t character = matcher->text[at];
    return item->kind == ITEM_CHARACTER ? character == *item->first
           : item->kind == ITEM_CLASS   ? in_class(character, *item->first)
                                      : item->kind == ITEM_ANY || in_set(matcher, item, character);
}

// These give where the match ends, or NO_MATCH.

static size_t match_balance(PatternMatcher *matcher, const PatternItem *item, size_t at) {
    if (at == matcher->size || matcher->text[at] != item->first[0]) {
        return NO_MATCH;
    }
    for (size_t depth = 1; ++at < matcher->size;) {
        count_tries(matcher, 1);
        if (matcher->text[at] != item->first[1]) {
            depth += matcher->text[at] == item->first[0];
        } else if (--depth == 0) {
            return at + 1;
        }
    }
    return NO_MATCH;
}

static size_t match_copy(PatternMatcher *matcher, PatternCapture capture, size_t at) {
    size_t size = capture.end - capture.start;
    count_tries(matcher, size / 16);
    return !capture.is_position && size <= matcher->size - at &&
                   memcmp(matcher->text + at, matcher->text + capture.start, size) == 0
               ? at + size
               : NO_MATCH;
}

// Of an item that is not repeated.
static size_t match_item(PatternMatcher *matcher, const PatternItem *item, size_t at) {
    count_tries(matcher, 1);
    switch (item->kind) {
    case ITEM_FRONTIER:
        return !in_set(matcher, item, at ? matcher->text[at - 1] : 0) &&
                       in_set(matcher, item, matcher->text[at])
                   ? at
                   : NO_MATCH;
    case ITEM_BALANCE:
        return match_balance(matcher, item, at);
    case ITEM_COPY:
        return match_copy(matcher, matcher->captures[item->capture], at);
    case ITEM_OPEN:
        return matcher->captures[item->capture].start = at;
    case ITEM_CLOSE:
        return matcher->captures[item->capture].end = at;
    case ITEM_END:
        return at == matcher->size ? at : NO_MATCH;
    default:
        return fits(matcher, item, at) ? at + 1 : NO_MATCH;
    }
}

// Of all the items from this one on.
static size_t match_rest(PatternMatcher *matcher, const PatternItem *item, size_t at) {
    for (; at != NO_MATCH && item < matcher->items_end && !item->repeat; item++) {
        at = match_item(matcher, item, at);
    }
    if (at == NO_MATCH || item == matcher->items_end) {
        return at;
    }
    size_t end = NO_MATCH;
    if (item->repeat == '-') {
        do {
            end = match_rest(matcher, item + 1, at);
        } while (end == NO_MATCH && fits(matcher, item, at++));
        return end;
    }
    size_t taken = 0;
    while ((item->repeat != '?' || taken == 0) && fits(matcher, item, at + taken)) {
        taken++;
    }
    for (size_t left = taken + (item->repeat != '+'); left && end == NO_MATCH; left--) {
        end = match_rest(matcher, item + 1, at + taken--);
    }
    return end;
}

bool mapc__lua_match(PatternMatcher *matcher, size_t from, size_t used_end) {
    for (size_t start = from; start <= (matcher->is_anchored ? from : matcher->size); start++) {
        size_t end = match_rest(matcher, matcher->items, start);
        if (end != NO_MATCH && end != used_end) {
            matcher->whole = (PatternCapture){start, end, false};
            return true;
        }
    }
    return false;
}
