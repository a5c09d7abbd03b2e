#include "check/rules.h"

#include "base/glob.h"
#include "check/game_rules.h"
#include "check/lexing.h"
#include "os/file.h"
#include "source/text/decode.h"
#include "source/text/names.h"

const char *const RULE_NAMES[RULE_TYPE_COUNT] = {"pattern", "only-patterns", "include", "exclude",
                                                 "waive",   "allow-unknown", "by-name"};

static bool parse_waiver(Arena *arena, const char *value, Rule *rule) {
    size_t size = strcspn(value, BLANKS);
    const char *rest = value + size + strspn(value + size, BLANKS);
    rule->key = unwrap(arena, (Slice){value, size});
    const char *slash = strpbrk(rule->key, "/:");
    if (slash) {
        rule->level = level_from_name((Slice){rule->key, (size_t)(slash - rule->key)});
        rule->key = slash + 1;
    }
    if (strncmp(rest, "in", 2) == 0 && is_space(rest[2])) {
        rule->files = glob_clean(arena, rest + 2);
    }
    Slice key = slice_of(rule->key);
    size_t sound = 0;
    for (size_t last = SIZE_MAX; last != sound;) {
        last = sound;
        sound = word_end(key, skip_bytes(key, sound, strchr(rule->key, '{') ? "*?{,}" : "*?"));
    }
    return key.size && sound == key.size && (!slash || rule->level != LEVEL_COUNT) &&
           (!*rest || rule->files);
}

void waivers_add(Arena *arena, Waivers *waivers, Rule waiver) {
    uint32_t index = waivers->list.count;
    PUSH(arena, waivers->list, waiver);
    PUSH(arena, waivers->next, NONE);
    Slice start = {waiver.key, strcspn(waiver.key, "*?{")};
    Table *chains = &waivers->by_word;
    if (waiver.key[start.size]) {
        chains = &waivers->by_start;
        waivers->longest_start = MAX(waivers->longest_start, start.size);
    }
    chains->arena = arena;
    uint32_t first = table_add(chains, start, index);
    if (first != index) {
        waivers->next.items[index] = waivers->next.items[first];
        waivers->next.items[first] = index;
    }
}

void rules_add(Arena *arena, Rules *rules, RuleType type, const char *value, Where where,
               Diagnostics *diags) {
    Rule rule = {.type = type, .text = value, .source = where.file, .level = LEVEL_COUNT};
    if ((type == RULE_ONLY_PATTERNS || type >= RULE_ALLOW_UNKNOWN) != (*value == '\0')) {
        diag_error(diags, DIAG_BAD_RULE, where, "%s takes %s value", RULE_NAMES[type],
                   *value ? "no" : "a");
        diag_hint(diags, "write one rule to a line, such as: exclude *.md");
        return;
    }
    if (type == RULE_PATTERN) {
        KeyPatterns patterns = key_patterns_parse(arena, value, where, diags);
        FOR_EACH (pattern, patterns) {
            rule.pattern = *pattern;
            PUSH(arena, *rules, rule);
        }
        return;
    }
    if (type == RULE_WAIVE && !parse_waiver(arena, value, &rule)) {
        diag_error(diags, DIAG_BAD_RULE, where, "cannot waive \"%s\"", value);
        diag_hint(diags, "name one key, as in nice, location/nice or nice in *.md");
        return;
    }
    if (type == RULE_WAIVE) {
        waivers_add(arena, &rules->waivers, rule);
        return;
    }
    if (type == RULE_INCLUDE || type == RULE_EXCLUDE) {
        rule.files = glob_clean(arena, value);
    }
    PUSH(arena, *rules, rule);
}

// A comment starts the line or stands apart, so that a pattern can hold "#KEY".
static Slice without_comment(Slice line) {
    for (size_t i = 0; i < line.size; i++) {
        bool stands_apart =
            is_space(byte_at(line, i - 1)) && (i + 1 == line.size || is_space(line.bytes[i + 1]));
        if (line.bytes[i] == '#' && (i == 0 || stands_apart)) {
            return (Slice){line.bytes, i};
        }
    }
    return line;
}

static void read_rule(Arena *arena, Rules *rules, const char *line, Where where,
                      Diagnostics *diags) {
    line += strspn(line, "-");
    Slice word = {line, strcspn(line, BLANKS ":=")};
    const char *name = name_lower(arena, word);
    const char *value = line + word.size + strspn(line + word.size, BLANKS);
    value += *value == ':' || *value == '=';
    size_t type = slice_index(slice_of(name), RULE_NAMES, RULE_TYPE_COUNT);
    if (type < RULE_TYPE_COUNT) {
        rules_add(arena, rules, (RuleType)type, unwrap(arena, slice_of(value)), where, diags);
        return;
    }
    diag_error(diags, DIAG_BAD_RULE, where, "\"%s\" is not a rule", slice_copy(arena, word));
    diag_hint(diags, "start the line with pattern, only-patterns, include, exclude, waive, "
                     "allow-unknown or by-name");
}

static void read_rules(Arena *arena, Rules *rules, const char *path, Slice text,
                       Diagnostics *diags) {
    Where where = {path, 1, 0};
    for (const char *at = slice_copy(arena, text); *at; where.line++) {
        Slice line = {at, strcspn(at, "\r\n")};
        at += line.size;
        at += strncmp(at, "\r\n", 2) == 0 ? 2 : *at != '\0';
        const char *rule = name_clean(arena, without_comment(name_trim(line)));
        if (rule) {
            read_rule(arena, rules, rule, where, diags);
        }
    }
}

void rules_read(Arena *arena, Rules *rules, const char *path, const char *folder,
                Diagnostics *diags) {
    Slice text;
    uint32_t first = rules->count;
    uint32_t first_waiver = rules->waivers.list.count;
    if (text_file_read(arena, path, (Where){0}, &text, diags)) {
        read_rules(arena, rules, path, text, diags);
    }
    for (uint32_t i = first; i < rules->count; i++) {
        rules->items[i].folder = folder;
    }
    for (uint32_t i = first_waiver; i < rules->waivers.list.count; i++) {
        rules->waivers.list.items[i].folder = folder;
    }
}

const char *rules_of_game(const char *game, Diagnostics *diags) {
    Text known = {.arena = diags->arena};
    for (const GameRules *rules = GAME_RULES; rules->game; rules++) {
        if (equal_in_any_case(slice_of(rules->game), slice_of(game))) {
            return rules->text;
        }
        text_addf(&known, "%s%s", known.size ? ", " : "", rules->game);
    }
    diag_error(diags, DIAG_BAD_RULE, (Where){0}, "there are no patterns for the game \"%s\"", game);
    diag_hint(diags, "--game takes one of %s; write another's in " RULES_FILE_NAME,
              text_slice(&known).bytes);
    return NULL;
}

bool rules_add_game(Arena *arena, Rules *rules, const char *game, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    uint32_t first = rules->count;
    const char *text = rules_of_game(game, diags);
    if (text) {
        read_rules(arena, rules, string_format(arena, "--game %s", game), slice_of(text), diags);
    }
    for (uint32_t i = first; i < rules->count; i++) {
        rules->items[i].is_built_in = true;
    }
    return diags->failures == failures;
}

GamePath game_path(Arena *arena, const char *path) {
    const char *folder = path_real(arena, path_folder(arena, path));
    const char *name = path_name(path);
    return (GamePath){path, folder ? path_join(arena, folder, name) : path, name, true};
}

const Rule *rules_mod_of(const Rules *rules, const GamePath *path) {
    const Rule *mod = NULL;
    FOR_EACH (rule, *rules) {
        if (rule->type == RULE_MOD && rule_covers(rule, path) &&
            (!mod || strlen(rule->folder) > strlen(mod->folder))) {
            mod = rule;
        }
    }
    return mod;
}

// Whether the glob matches a run of whole names in the path: from its start, if it is anchored.
static bool matches_part(const char *glob, const char *path, bool anchored) {
    for (const char *start = path;; start++) {
        for (const char *end = start;; end++) {
            end += strcspn(end, "/");
            if (glob_match(glob, (Slice){start, (size_t)(end - start)})) {
                return true;
            }
            if (!*end) {
                break;
            }
        }
        start = strchr(start, '/');
        if (!start || anchored) {
            return false;
        }
    }
}

bool rule_covers(const Rule *rule, const GamePath *path) {
    const char *glob = rule->files;
    if (rule->folder) {
        const char *inside = path_below(rule->folder, path->absolute);
        return inside && (!glob || matches_part(glob + (*glob == '/'), inside, *glob == '/'));
    }
    if (!glob) {
        return true;
    }
    // A bare name must not match the folders that the game happens to be kept in.
    return matches_part(glob, strchr(glob, '/') ? path->shown : path->below, false) ||
           (*glob == '/' && matches_part(glob + 1, path->below, true));
}

bool rules_leave_out(const Rules *rules, const GamePath *path, bool is_folder) {
    bool needs_include = false;
    bool included = false;
    FOR_EACH (rule, *rules) {
        if (rule->type == RULE_EXCLUDE && rule_covers(rule, path)) {
            return true;
        }
        if (rule->type == RULE_INCLUDE && !is_folder &&
            (!rule->folder || path_below(rule->folder, path->absolute))) {
            needs_include = true;
            included = included || rule_covers(rule, path);
        }
    }
    return needs_include && !included;
}
