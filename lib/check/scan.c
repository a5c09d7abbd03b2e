#include "check/scan.h"

#include "base/glob.h"
#include "check/definition_scope.h"
#include "os/path.h"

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

// Braces with nothing but words and spaces between them, which are a list in any language.
typedef struct {
    size_t brace;  // the last that was passed, plus 1
    size_t member; // where the next one starts
    uint32_t size; // 0 if the braces hold anything else, and NONE until that is known
    uint32_t number;
} PlainList;

typedef struct {
    Arena *arena;
    const KeyWords *words;
    Slice text;
    const Rules *rules;
    const GamePath *path;
    Strings lenient; // the sources of the rules that allow unknown words
    bool only_patterns, by_name, keeps_all;
    const GameIds *ids;
    PlainList list;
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
static bool waives_level(const Rule *rule, const KeyWords *words, KeyUse use) {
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

static bool waives_word(const Waivers *waivers, const KeyWords *words, const GamePath *path,
                        KeyUse use, Slice word) {
    for (uint32_t i = table_get(&waivers->by_word, word); i != NONE; i = waivers->next.items[i]) {
        const Rule *rule = &waivers->list.items[i];
        if (waives_level(rule, words, use) && rule_covers(rule, path)) {
            return true;
        }
    }
    for (size_t size = 0; size <= MIN(word.size, waivers->longest_start); size++) {
        for (uint32_t i = table_get(&waivers->by_start, (Slice){word.bytes, size}); i != NONE;
             i = waivers->next.items[i]) {
            const Rule *rule = &waivers->list.items[i];
            if (glob_match(rule->key, word) && waives_level(rule, words, use) &&
                rule_covers(rule, path)) {
                return true;
            }
        }
    }
    return false;
}

bool scan_rules_waive(const Rules *rules, const KeyWords *words, const GamePath *path, KeyUse use) {
    return waives_word(&rules->waivers, words, path, use, slice_of(use.word)) ||
           (use.key && waives_word(&rules->waivers, words, path, use, slice_of(use.key->word)));
}

static bool is_waived(Scanner *scanner, KeyUse use) {
    TextPosition *position = &scanner->position;
    if (position->comments_line != position->line) {
        position->comments_line = position->line;
        position->own = read_ignore_comment(scanner->text, position->line_start);
        position->above = read_ignore_comment(scanner->text, position->previous_line_start);
    }
    return comment_waives(position->own, use.word) ||
           (position->above.stands_alone && comment_waives(position->above, use.word)) ||
           scan_rules_waive(scanner->rules, scanner->words, scanner->path, use);
}

static bool is_foreign(const Scanner *scanner, const Mention *mention) {
    FOR_VALUES (source, scanner->lenient) {
        if (string_equal(source, scanner->rules->items[mention->match.rule].source)) {
            return true;
        }
    }
    return false;
}

static uint32_t count_plain_members(Slice text, size_t at) {
    for (uint32_t count = 0;; count++) {
        size_t end = word_end(text, at);
        if (end == at) {
            return byte_at(text, at) == '}' ? count : 0;
        }
        // With commas it may be a pair, or a call's arguments.
        if (byte_at(text, skip_bytes(text, end, SPACES "\"'")) == ',') {
            return 0;
        }
        at = next_member(text, end);
    }
}

static void find_plain_list(Scanner *scanner, PatternMatch *match) {
    PlainList *list = &scanner->list;
    Slice text = scanner->text;
    if (list->size == NONE) {
        list->member = skip_bytes(text, list->brace, SPACES "\"'");
        list->member =
            byte_at(text, list->member) == '#' ? next_member(text, list->member) : list->member;
        list->size = count_plain_members(text, list->member);
        list->number--;
    }
    while (list->size && list->member < match->word.start && text.bytes[list->member] != '}') {
        list->member = next_member(text, word_end(text, list->member));
    }
    if (list->size && list->member == match->word.start &&
        long_word_end(text, list->member) == match->word.end) {
        match->list = list->number;
        match->list_size = list->size;
    }
}

// Whether the shape of the text round it has to tell if it is a definition.
static bool goes_by_shape(const PatternMatch *match) {
    const KeyPattern *pattern = match->pattern;
    return !pattern || (!pattern->only_ids && !pattern->once && !match->in_name &&
                        pattern->every == 1 && !(pattern->is_list && pattern->columns.count));
}

static void add_mention(Scanner *scanner, KeyUse use, PatternMatch match, Slice word) {
    const KeyPattern *pattern = match.pattern;
    Mention mention = {use, .match = match, .scope = NONE};
    mention.use.word = use.key ? use.key->word : "";
    if (pattern || !scanner->only_patterns) {
        mention.verdict = key_use_verdict(scanner->words, mention.use);
    }
    bool is_sound = mention.verdict == VERDICT_SOUND;
    bool is_kept = pattern && (scanner->keeps_all || pattern->is_path || pattern->covers);
    if ((is_sound && !(use.key && use.key->is_heir) && !is_kept) ||
        (mention.verdict == VERDICT_UNKNOWN && match.is_title && !use.id)) {
        return;
    }
    if (goes_by_shape(&match)) {
        mention.scope = definition_scope(&scanner->scopes, match.word.start, match.word.end);
    }
    if (!pattern) {
        find_plain_list(scanner, &mention.match);
    }
    if (is_sound && !pattern && mention.scope == NONE && !mention.match.list) {
        return;
    }
    mention.use.word = slice_copy(scanner->arena, word);
    move_to(&scanner->position, scanner->text, match.in_name ? 0 : match.span.start);
    mention.line = scanner->position.line;
    mention.column = scanner->position.column;
    mention.waived = (!is_sound || scanner->keeps_all) && is_waived(scanner, mention.use);
    mention.is_foreign = mention.verdict == VERDICT_UNKNOWN && is_foreign(scanner, &mention);
    PUSH(scanner->arena, scanner->result.mentions, mention);
}

// The location whose name starts at the span, which is lengthened to all of it. NULL if there is
// none, or if the word is a key.
static const KeyWord *named_at(const Scanner *scanner, Slice text, TextSpan *span) {
    const KeyWords *words = scanner->words;
    size_t ends[] = {long_word_end(text, span->start), span->end};
    for (size_t i = 0; scanner->by_name && i < COUNT_OF(ends); i++) {
        Slice name = {text.bytes + span->start, ends[i] - span->start};
        const KeyWord *key = key_words_get(words, &words->names, name);
        if (key && !key_words_get(words, &words->all, name)) {
            span->end = ends[i];
            return key;
        }
    }
    return NULL;
}

// Returns where the word ends.
static size_t scan_match(Scanner *scanner, PatternMatch match, Slice text) {
    const KeyWords *words = scanner->words;
    const KeyPattern *pattern = match.pattern;
    const KeyWord *named = pattern->only_ids ? NULL : named_at(scanner, text, &match.span);
    match.word.end = MAX(match.word.end, match.span.end);
    Slice word = {text.bytes + match.span.start, match.span.end - match.span.start};
    KeyUse use = {.key =
                      named || pattern->only_ids ? named : key_words_get(words, &words->all, word),
                  .in_pattern = true,
                  .level = named ? LEVEL_LOCATION : pattern->level,
                  .by_name = named || (scanner->by_name && words->names_are_words)};
    if (pattern->level == LEVEL_LOCATION && is_number(word) &&
        !key_use_record(words, use, LEVEL_LOCATION)) {
        if (match.id == NONE) {
            return match.word.end;
        }
        use.id = match.id;
        use.ids = scanner->ids;
        use.key = key_words_of_id(words, game_ids_to_ledger(use.ids, use.id));
    }
    add_mention(scanner, use, match, word);
    return match.word.end;
}

// As in "nice", $nice$ or [ShowLocationName('nice')], and not as in "a nice day".
static bool is_set_off(Slice text, TextSpan span) {
    return is_one_of(byte_at(text, span.start - 1), "\"'$:") &&
           is_one_of(byte_at(text, span.end), "\"'$|)");
}

// Returns where the word ends.
static size_t scan_bare_word(Scanner *scanner, TextSpan span) {
    const KeyWords *words = scanner->words;
    Slice text = scanner->text;
    bool by_name = scanner->by_name && words->names_are_words;
    const KeyWord *named = by_name ? named_at(scanner, text, &span) : NULL;
    Slice word = {text.bytes + span.start, span.end - span.start};
    KeyUse use = {.key = named ? named : key_words_get(words, &words->notable, word),
                  .level = named ? LEVEL_LOCATION : LEVEL_COUNT,
                  .by_name = by_name};
    // What a player reads has the same names, and some are common words. A name that is all of a
    // string is taken for such a text.
    bool is_text = use.key && scanner->by_name && scope_is_prose(&scanner->scopes, span.start) &&
                   (!is_set_off(text, span) || (named && text.bytes[span.end] == '"'));
    if (use.key && !is_text) {
        add_mention(scanner, use, (PatternMatch){.span = span, .word = span}, word);
    }
    return span.end;
}

static void take_rules(Scanner *scanner, Arena *scratch) {
    const GamePath *path = scanner->path;
    FOR_EACH (rule, *scanner->rules) {
        if (rule->type == RULE_PATTERN || rule->type == RULE_EXCLUDE || !rule_covers(rule, path)) {
            continue;
        }
        if (rule->type == RULE_ALLOW_UNKNOWN) {
            PUSH(scratch, scanner->lenient, rule->source);
        }
        scanner->only_patterns |= rule->type == RULE_ONLY_PATTERNS;
        scanner->by_name |= rule->type == RULE_BY_NAME;
    }
    const Rule *mod = rules_mod_of(scanner->rules, path);
    scanner->ids = mod ? mod->ids : NULL;
    scanner->result.mod = mod ? mod->folder : "";
}

Scan scan_text(Arena *arena, Arena *scratch, const KeyWords *words, const Rules *rules,
               const GamePath *path, Slice text, bool keeps_all) {
    Scanner scanner = {arena,
                       words,
                       text,
                       rules,
                       path,
                       .keeps_all = keeps_all,
                       .list = {.number = NONE}, // downward, apart from the patterns' lists
                       .position = {.line = 1, .column = 1},
                       .scopes = {.arena = scratch, .text = text}};
    take_rules(&scanner, scratch);
    PatternMatches matches = pattern_matches(scratch, rules, path, text);
    uint32_t next = 0;
    for (; next < matches.count && matches.items[next].in_name; next++) {
        scan_match(&scanner, matches.items[next], slice_of(path_name(path->shown)));
    }
    size_t at = 0;
    for (TextSpan span = next_word(text, 0); span.end; span = next_word(text, at)) {
        for (; at < span.start; at++) {
            if (text.bytes[at] == '{') {
                scanner.list = (PlainList){at + 1, .size = NONE, .number = scanner.list.number};
            }
        }
        while (next < matches.count && matches.items[next].word.start < span.start) {
            next++;
        }
        at = next < matches.count && matches.items[next].word.start == span.start
                 ? scan_match(&scanner, matches.items[next], text)
                 : scan_bare_word(&scanner, span);
        at = MAX(at, span.end);
    }
    for (uint32_t i = 0; i < rules->count && !scanner.result.defines; i++) {
        const KeyPattern *pattern = &rules->items[i].pattern;
        scanner.result.defines =
            matches.matched[i] && key_pattern_is_group(pattern) ? pattern->defines : NULL;
    }
    scanner.result.matched = arena_copy(arena, matches.matched, rules->count, sizeof(bool));
    return scanner.result;
}
