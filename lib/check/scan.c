#include "check/scan.h"

#include "base/glob.h"
#include "check/definition_scope.h"

// A "mapc:ignore" comment.
typedef struct {
    bool found, stands_alone;
    Slice keys; // in its parentheses; with none, it waives all
} IgnoreComment;

// Lines and columns are only worked out for the few words that need them.
typedef struct {
    size_t at, line_start, previous_line_start;
    uint32_t line, column;
    uint32_t comments_line; // that the two below were read for
    IgnoreComment own, above;
} TextPosition;

typedef struct {
    Arena *arena;
    const KeyWords *words;
    Slice text;
    const Rules *rules;
    Indexes patterns; // the rules that are patterns for this file
    bool *matched;
    VEC(const Rule *) waivers;
    bool only_patterns;
    const KeyPattern *list; // that is being read
    size_t next_member;
    TextPosition position;
    ScopeReader scopes;
    Scan result;
} Scanner;

static void move_to(TextPosition *position, Slice text, size_t offset) {
    for (; position->at < offset; position->at++) {
        char byte = text.bytes[position->at];
        position->column += (byte & 0xc0) != 0x80;
        if (byte == '\n' || (byte == '\r' && byte_at(text, position->at + 1) != '\n')) {
            position->previous_line_start = position->line_start;
            position->line_start = position->at + 1;
            position->line++;
            position->column = 1;
        }
    }
}

static IgnoreComment read_ignore_comment(Slice text, size_t start) {
    Slice line = {text.bytes + start, 0};
    while (start + line.size < text.size && !is_line_end(line.bytes[line.size])) {
        line.size++;
    }
    bool alone = true;
    for (size_t at = 0; at < line.size; at++) {
        size_t end = word_end(line, at);
        if (slice_is((Slice){line.bytes + at, end - at}, "mapc") && byte_at(line, end) == ':') {
            size_t verb = skip_bytes(line, end + 1, BLANKS);
            end = word_end(line, verb);
            if (slice_is((Slice){line.bytes + verb, end - verb}, "ignore")) {
                const char *close = byte_at(line, end) == '('
                                        ? memchr(line.bytes + end, ')', line.size - end)
                                        : NULL;
                return (IgnoreComment){
                    true,
                    alone,
                    {line.bytes + end, close ? (size_t)(close - line.bytes) - end : 0}};
            }
        }
        alone = alone && end == at;
        at = end;
    }
    return (IgnoreComment){0};
}

static bool comment_waives(IgnoreComment comment, const char *word) {
    for (size_t at = 0; at < comment.keys.size; at++) {
        size_t end = word_end(comment.keys, at);
        if (slice_is((Slice){comment.keys.bytes + at, end - at}, word)) {
            return true;
        }
        at = end;
    }
    return comment.found && !comment.keys.size;
}

// A waiver for one level holds for a bare word if the word is at fault on no other level.
static bool rule_waives(const Rule *rule, const KeyWords *words, KeyUse use) {
    if (!glob_match(rule->key, slice_of(use.word))) {
        return false;
    }
    if (rule->level == LEVEL_COUNT || use.level != LEVEL_COUNT) {
        return rule->level == LEVEL_COUNT || rule->level == use.level;
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record && !record_is_live(record) && level != rule->level) {
            return false;
        }
    }
    return key_use_record(words, use, rule->level) != NULL;
}

static bool is_waived(Scanner *scanner, KeyUse use) {
    TextPosition *position = &scanner->position;
    if (position->comments_line != position->line) {
        position->comments_line = position->line;
        position->own = read_ignore_comment(scanner->text, position->line_start);
        position->above = read_ignore_comment(scanner->text, position->previous_line_start);
    }
    bool waived = comment_waives(position->own, use.word) ||
                  (position->above.stands_alone && comment_waives(position->above, use.word));
    for (uint32_t i = 0; !waived && i < scanner->waivers.count; i++) {
        waived = rule_waives(scanner->waivers.items[i], scanner->words, use);
    }
    return waived;
}

// Of several, the first that states a level.
static const KeyPattern *pattern_round(Scanner *scanner, size_t start, size_t end) {
    const KeyPattern *found = NULL;
    if (scanner->list && start == scanner->next_member) {
        found = scanner->list;
    }
    FOR_VALUES (rule, scanner->patterns) {
        const KeyPattern *pattern = &scanner->rules->items[rule].pattern;
        if (key_pattern_matches(pattern, scanner->text, start, end)) {
            scanner->matched[rule] = true;
            found = found && found->level != LEVEL_COUNT ? found : pattern;
        }
    }
    if (found && found->is_list) {
        scanner->list = found;
        scanner->next_member = key_pattern_next_member(scanner->text, end);
    }
    return found;
}

static void scan_word(Scanner *scanner, size_t start, size_t end) {
    const KeyWords *words = scanner->words;
    const KeyPattern *pattern = pattern_round(scanner, start, end);
    Slice word = {scanner->text.bytes + start, end - start};
    word = pattern ? key_pattern_key(pattern, word) : word;
    const KeyWord *key = key_words_get(words, pattern ? &words->all : &words->notable, word);
    if (!key && (!pattern || !word.size)) {
        return;
    }
    Mention mention = {
        .use = {key ? key->word : slice_copy(scanner->arena, word), key, pattern != NULL,
                pattern ? pattern->level : LEVEL_COUNT},
        .offset = (size_t)(word.bytes - scanner->text.bytes),
    };
    if (pattern || !scanner->only_patterns) {
        mention.verdict = key_use_verdict(words, mention.use);
    }
    if (mention.verdict == VERDICT_SOUND && !(key && key->is_heir)) {
        return;
    }
    mention.scope = definition_scope(&scanner->scopes, start, end);
    if (mention.verdict == VERDICT_SOUND && mention.scope == NONE) {
        return;
    }
    move_to(&scanner->position, scanner->text, mention.offset);
    mention.line = scanner->position.line;
    mention.column = scanner->position.column;
    mention.waived = mention.verdict != VERDICT_SOUND && is_waived(scanner, mention.use);
    PUSH(scanner->arena, scanner->result.mentions, mention);
}

Scan scan_text(Arena *arena, Arena *scratch, const KeyWords *words, const Rules *rules,
               const GamePath *path, Slice text) {
    Scanner scanner = {arena,
                       words,
                       text,
                       rules,
                       .matched = NEW(arena, bool, rules->count),
                       .position = {.line = 1, .column = 1},
                       .scopes = {.arena = scratch, .text = text}};
    for (uint32_t i = 0; i < rules->count; i++) {
        const Rule *rule = &rules->items[i];
        if (rule->type == RULE_PATTERN && rule_covers(rule, path)) {
            PUSH(scratch, scanner.patterns, i);
        } else if (rule->type == RULE_WAIVE && rule_covers(rule, path)) {
            PUSH(scratch, scanner.waivers, rule);
        } else if (rule->type == RULE_ONLY_PATTERNS && rule_covers(rule, path)) {
            scanner.only_patterns = true;
        }
    }
    for (size_t at = 0; at < text.size; at++) {
        // Only an ASCII letter or the first byte of a longer character can start a word.
        if (is_word_byte(text.bytes[at]) || (uint8_t)text.bytes[at] >= 0xc0) {
            size_t end = word_end(text, at);
            if (end > at) {
                scan_word(&scanner, at, end);
            }
            at = end;
        }
    }
    scanner.result.matched = scanner.matched;
    return scanner.result;
}
