#include "check/matches.h"

#include "base/sort.h"
#include "check/block_reader.h"
#include "check/row_matches.h"
#include "os/path.h"
#include "source/text/names.h"

// A pattern that holds for the file.
typedef struct {
    const KeyPattern *pattern;
    uint32_t rule;
    Slice cue;       // the last word before the key, by which most words are ruled out at once
    uint32_t braces; // that the text before the key opens
    bool reads_comments, is_bare;
} MatchCandidate;

typedef VEC(MatchCandidate) Candidates;

// A list that is being read.
typedef struct {
    const MatchCandidate *candidate; // or NULL
    uint32_t block, number;
    size_t next_member;
} OpenList;

typedef struct {
    Arena *arena;
    Candidates for_numbers, for_words;
    BlockReader blocks;
    VEC(OpenList) lists; // by depth, after the one in a comment
    Indexes list_sizes;
    PatternMatches *result;
} Matcher;

// One word, and the one before it: in a comment any, and otherwise one that is in none.
typedef struct {
    TextSpan span;
    Slice previous;
    bool in_comment;
} TextWord;

static MatchCandidate candidate_of(const KeyPattern *pattern, uint32_t rule) {
    Slice before = pattern->before;
    MatchCandidate candidate = {pattern, .rule = rule};
    for (size_t at = 0; at < before.size; at++) {
        size_t end = word_end(before, at);
        candidate.cue = end > at ? (Slice){before.bytes + at, end - at} : candidate.cue;
        at = end;
        candidate.braces += byte_at(before, at) == '{';
        candidate.braces -= byte_at(before, at) == '}' && candidate.braces;
    }
    candidate.reads_comments = memchr(before.bytes, '#', before.size) ||
                               memchr(pattern->after.bytes, '#', pattern->after.size);
    candidate.cue.size = candidate.reads_comments ? 0 : candidate.cue.size;
    candidate.is_bare = !before.size && !pattern->after.size && !pattern->prefix.size &&
                        !pattern->suffix.size && !pattern->at_line_start;
    return candidate;
}

// Whether the word is a value by itself, with no `=` or the like on either side.
static bool stands_alone(const Matcher *matcher, TextSpan word) {
    Slice code = matcher->blocks.code;
    if (matcher->blocks.in_string) {
        if (byte_at(code, word.start - 1) != '"' || byte_at(code, word.end) != '"') {
            return false;
        }
        word = (TextSpan){word.start - 1, word.end + 1};
    }
    return (!word.start || is_one_of(code.bytes[word.start - 1], SPACES "{},\"")) &&
           !is_one_of(byte_at(code, skip_back(code, word.start, SPACES) - 1), "=<>") &&
           !is_one_of(byte_at(code, skip_bytes(code, word.end, SPACES)), "=<>!?{:");
}

// Not so in -1, 10.5, 1066.1.1 and war.12, unless the pattern has that sign.
static bool is_whole_number(const KeyPattern *pattern, Slice text, TextSpan word) {
    char left = byte_at(text, word.start - 1);
    bool goes_on = byte_at(text, word.end) == '.' && is_digit(byte_at(text, word.end + 1));
    return !goes_on && (!is_one_of(left, "-.:@$") || pattern->prefix.size ||
                        is_one_of(byte_at(pattern->before, pattern->before.size - 1), "-.:@$"));
}

// The pattern is NULL if the word is not of its form.
static PatternMatch match_of(const MatchCandidate *candidate, Slice text, TextWord word) {
    const KeyPattern *pattern = candidate->pattern;
    TextSpan span = word.span;
    Slice key = key_pattern_key(pattern, (Slice){text.bytes + span.start, span.end - span.start});
    size_t start = (size_t)(key.bytes - text.bytes);
    uint32_t id = id_of(key);
    if (id != NONE && ((word.in_comment && !candidate->reads_comments) ||
                       (!pattern->in_name && !is_whole_number(pattern, text, span)))) {
        id = NONE;
    }
    bool fits = pattern->only_ids ? id != NONE : key.size > 0;
    return (PatternMatch){fits ? pattern : NULL, candidate->rule, {start, start + key.size}, span,
                          pattern->in_name,      .id = id};
}

static bool surrounds(const Matcher *matcher, const MatchCandidate *candidate, TextWord word) {
    const KeyPattern *pattern = candidate->pattern;
    const BlockReader *blocks = &matcher->blocks;
    bool is_raw = word.in_comment || candidate->reads_comments;
    if (word.in_comment && !candidate->reads_comments &&
        (pattern->only_ids || candidate->is_bare)) {
        return false;
    }
    return (!candidate->cue.size || equal_in_any_case(candidate->cue, word.previous)) &&
           key_pattern_surrounds(pattern, is_raw ? blocks->text : blocks->code, word.span.start,
                                 word.span.end) &&
           (!candidate->is_bare || stands_alone(matcher, word.span)) &&
           pattern_tie_holds(&pattern->blocks, block_reader_path(blocks, candidate->braces));
}

// The list that the word goes on with, or the place for one that it starts.
static OpenList *list_at(Matcher *matcher, TextWord word, uint32_t block) {
    uint32_t depth = word.in_comment ? 0 : matcher->blocks.open.count;
    while (matcher->lists.count <= depth) {
        PUSH(matcher->arena, matcher->lists, (OpenList){0});
    }
    OpenList *list = &matcher->lists.items[depth];
    if (list->block != block) {
        *list = (OpenList){.block = block};
    }
    return list;
}

// A list of ids fills its braces, whatever else they hold. Any other ends with its last member.
static bool goes_on(const Matcher *matcher, const OpenList *list, TextWord word) {
    const MatchCandidate *candidate = list->candidate;
    if (candidate && (candidate->is_bare || (candidate->braces && candidate->pattern->only_ids))) {
        return stands_alone(matcher, word.span) ||
               (word.span.start == list->next_member &&
                byte_at(matcher->blocks.code, word.span.start - 1) == '-');
    }
    return candidate && word.span.start == list->next_member;
}

static void match_word(Matcher *matcher, const Candidates *candidates, TextWord word) {
    const BlockReader *blocks = &matcher->blocks;
    uint32_t block = blocks->open.items[blocks->open.count - 1].number;
    OpenList *list = list_at(matcher, word, block);
    const MatchCandidate *going = goes_on(matcher, list, word) ? list->candidate : NULL;
    const MatchCandidate *found = going;
    FOR_EACH (candidate, *candidates) {
        const KeyPattern *pattern = candidate->pattern;
        if ((candidate->cue.size && candidate->cue.size != word.previous.size) ||
            (going && candidate->is_bare) || !surrounds(matcher, candidate, word)) {
            continue;
        }
        // A list of ids may open with something else.
        bool fits = match_of(candidate, blocks->text, word).pattern != NULL;
        if (fits || (pattern->is_list && pattern->only_ids && !found)) {
            matcher->result->matched[candidate->rule] |= fits;
            found = found && found->pattern->level != LEVEL_COUNT ? found : candidate;
        }
    }
    if (!found) {
        return;
    }
    PatternMatch match = match_of(found, blocks->text, word);
    match.block = block;
    if (found->pattern->is_list) {
        if (found != going) {
            PUSH(matcher->arena, matcher->list_sizes, 0);
            *list = (OpenList){found, block, matcher->list_sizes.count, 0};
        }
        list->next_member = next_member(blocks->text, word.span.end);
        list->next_member += byte_at(blocks->text, list->next_member) == '-' &&
                             is_digit(byte_at(blocks->text, list->next_member + 1));
        match.list = list->number;
        uint32_t position = matcher->list_sizes.items[list->number - 1]++;
        match.pattern = position % found->pattern->every ? NULL : match.pattern;
    }
    if (match.pattern) {
        matcher->result->matched[match.rule] = true;
        PUSH(matcher->arena, *matcher->result, match);
    }
}

static bool has_digit(Slice word) {
    size_t at = 0;
    while (at < word.size && !is_digit(word.bytes[at])) {
        at++;
    }
    return at < word.size;
}

// A group that has lost its last member still tells what its file is for.
static void match_empty_lists(Matcher *matcher) {
    Slice code = matcher->blocks.code;
    for (const char *brace = code.bytes; (brace = strchr(brace, '{')) != NULL; brace++) {
        size_t end = skip_bytes(code, (size_t)(brace - code.bytes) + 1, SPACES);
        if (byte_at(code, end) != '}') {
            continue;
        }
        FOR_EACH (candidate, matcher->for_words) {
            const KeyPattern *pattern = candidate->pattern;
            matcher->result->matched[candidate->rule] |=
                pattern->defines && pattern->is_list && candidate->braces &&
                key_pattern_surrounds(pattern, code, end, end);
        }
    }
}

static void match_text(Matcher *matcher, Slice text) {
    matcher->blocks = block_reader(matcher->arena, text);
    Slice last = {0};
    Slice last_of_code = {0};
    for (TextSpan span = next_word(text, 0); span.end; span = next_word(text, span.end)) {
        bool in_comment = matcher->blocks.code.bytes[span.start] == ' ';
        TextWord word = {span, in_comment ? last : last_of_code, in_comment};
        last = (Slice){text.bytes + span.start, span.end - span.start};
        if (!in_comment) {
            last_of_code = last;
            block_reader_move(&matcher->blocks, span.start, span.end);
        }
        match_word(matcher, has_digit(last) ? &matcher->for_numbers : &matcher->for_words, word);
    }
    FOR_EACH (match, *matcher->result) {
        match->lacks_brace = matcher->blocks.lacks_brace;
        match->list_size = match->list ? matcher->list_sizes.items[match->list - 1] : 0;
    }
}

// In a name, digits need nothing between them and the letters that follow: 12Paris.txt.
static void match_name(Arena *arena, const MatchCandidate *candidate, Slice name,
                       PatternMatches *matches) {
    const KeyPattern *pattern = candidate->pattern;
    for (TextSpan span = next_word(name, 0); span.end; span = next_word(name, span.end)) {
        size_t digits = skip_bytes(name, span.start + pattern->prefix.size, DIGITS);
        TextWord word = {.span = span};
        if (digits > span.start + pattern->prefix.size && digits < span.end &&
            !pattern->suffix.size && pattern->level == LEVEL_LOCATION) {
            word.span.end = digits;
        }
        PatternMatch match = match_of(candidate, name, word);
        if (match.pattern && key_pattern_surrounds(pattern, name, span.start, word.span.end)) {
            matches->matched[match.rule] = true;
            PUSH(arena, *matches, match);
            return;
        }
    }
}

// The rules that are patterns for this file, in the order in which they are tried.
static Indexes patterns_for(Arena *arena, const Rules *rules, const GamePath *path) {
    const Rule *mod = rules_mod_of(rules, path);
    // The folders that a mod happens to be kept in must not count.
    const char *inside = mod ? path_below(mod->folder, path->absolute) : path->absolute;
    Slice lower = slice_of(name_lower(arena, slice_of(string_format(arena, "/%s", inside))));
    Indexes found = {0};
    for (int built_in = 0; built_in < 2; built_in++) {
        const Rule *last = NULL;
        bool holds = false;
        for (uint32_t i = 0; i < rules->count; i++) {
            const Rule *rule = &rules->items[i];
            if (rule->type != RULE_PATTERN || rule->is_built_in != built_in) {
                continue;
            }
            if (!last || last->text != rule->text) {
                holds = rule_covers(rule, path) && pattern_tie_holds(&rule->pattern.files, lower);
            }
            last = rule;
            if (holds) {
                PUSH(arena, found, i);
            }
        }
    }
    return found;
}

// Into the order of the text, with the earliest pattern's match for each word.
static void sort_matches(Arena *arena, const uint32_t *ranks, PatternMatches *matches) {
    enum { RANK_BITS = 20 };
    uint64_t *keys = NEW(arena, uint64_t, matches->count);
    for (uint32_t i = 0; i < matches->count; i++) {
        const PatternMatch *match = &matches->items[i];
        keys[i] = (uint64_t)(match->in_name ? 0 : match->word.start + 1) << RANK_BITS |
                  MIN(ranks[match->rule], (1U << RANK_BITS) - 1);
    }
    const uint32_t *order = sort_by_key(arena, keys, matches->count);
    PatternMatches sorted = {.matched = matches->matched};
    for (uint32_t i = 0; i < matches->count; i++) {
        if (!i || keys[order[i]] >> RANK_BITS != keys[order[i - 1]] >> RANK_BITS) {
            PUSH(arena, sorted, matches->items[order[i]]);
        }
    }
    *matches = sorted;
}

PatternMatches pattern_matches(Arena *arena, const Rules *rules, const GamePath *path, Slice text) {
    PatternMatches matches = {.matched = NEW(arena, bool, rules->count)};
    Matcher matcher = {arena, .result = &matches};
    Indexes patterns = patterns_for(arena, rules, path);
    uint32_t *ranks = NEW(arena, uint32_t, rules->count);
    Candidates others = {0};
    for (uint32_t i = 0; i < patterns.count; i++) {
        const KeyPattern *pattern = &rules->items[patterns.items[i]].pattern;
        MatchCandidate candidate = candidate_of(pattern, patterns.items[i]);
        ranks[candidate.rule] = i;
        if (pattern->in_name || pattern->columns.count) {
            PUSH(arena, others, candidate);
            continue;
        }
        PUSH(arena, matcher.for_numbers, candidate);
        if (!pattern->only_ids || (pattern->is_list && !candidate.is_bare)) {
            PUSH(arena, matcher.for_words, candidate);
        }
    }
    if (matcher.for_numbers.count) {
        match_text(&matcher, text);
        match_empty_lists(&matcher);
    }
    uint32_t lists = matcher.list_sizes.count;
    FOR_EACH (candidate, others) {
        if (candidate->pattern->in_name) {
            match_name(arena, candidate, slice_of(path_name(path->shown)), &matches);
        } else {
            row_matches_add(arena, rules, candidate->rule, text, &lists, &matches);
        }
    }
    if (others.count) {
        sort_matches(arena, ranks, &matches);
    }
    return matches;
}
