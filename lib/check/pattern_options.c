#include "check/pattern_options.h"

#include "check/lexing.h"
#include "source/text/names.h"

typedef enum {
    OPTION_IN,
    OPTION_NOT_IN,
    OPTION_INSIDE,
    OPTION_NOT_INSIDE,
    OPTION_COLUMN,
    OPTION_COUNT_COLUMN,
    OPTION_EVERY,
    OPTION_ONCE,
    OPTION_DEFINES,
    OPTION_BY_HAND,
    OPTION_FILE_NAME, // from here on they take no value
    OPTION_PATH,
    OPTION_COVERS,
    OPTION_REMOVABLE,
    OPTION_COUNT,
} PatternOption;

static const char *const OPTION_NAMES[OPTION_COUNT] = {
    "in",   "not-in",  "inside",  "not-inside", "column", "count-column", "every",
    "once", "defines", "by-hand", "file-name",  "path",   "covers",       "removable"};

const char *pattern_options_start(const char *source) {
    const char *at = source;
    while (*at && !(is_space(*at) && at[1] == '-' && at[2] == '-' && is_word_byte(at[3]))) {
        at++;
    }
    return at;
}

static const char *files_glob(Arena *arena, const char *value) {
    const char *glob = glob_clean(arena, value);
    return string_format(arena, "**/%s{,/**}", glob + (*glob == '/'));
}

// A path of blocks ends with a slash: "/" at the top, and "/state/history/" further in.
static const char *blocks_glob(Arena *arena, const char *value) {
    size_t size = strlen(value);
    bool is_ended = value[size - 1] == '/' || (size > 1 && string_equal(value + size - 2, "**"));
    return string_format(arena, "%s%s%s", *value == '/' ? "" : "/**/", value, is_ended ? "" : "/");
}

// False if the value is not one that the option takes.
static bool set_option(Arena *arena, KeyPattern *pattern, PatternOption option, const char *value) {
    const char *lower = name_lower(arena, slice_of(value));
    switch (option) {
    case OPTION_IN:
    case OPTION_NOT_IN:
        PUSH(arena, *(option == OPTION_IN ? &pattern->files.wanted : &pattern->files.barred),
             files_glob(arena, lower));
        return true;
    case OPTION_INSIDE:
    case OPTION_NOT_INSIDE:
        PUSH(arena, *(option == OPTION_INSIDE ? &pattern->blocks.wanted : &pattern->blocks.barred),
             blocks_glob(arena, lower));
        return !strpbrk(value, BLANKS);
    case OPTION_COLUMN:
        PUSH(arena, pattern->columns, value);
        return !string_equal(value, "0");
    case OPTION_COUNT_COLUMN:
        pattern->count_column = value;
        return !string_equal(value, "0");
    case OPTION_EVERY:
        pattern->every = id_of(slice_of(value));
        return pattern->every != NONE;
    case OPTION_ONCE:
        pattern->once = string_equal(value, "block") ? ONCE_BLOCK : ONCE_FILE;
        return pattern->once == ONCE_BLOCK || string_equal(value, "file");
    case OPTION_DEFINES:
        pattern->defines = value;
        return true;
    case OPTION_BY_HAND:
        pattern->by_hand = value;
        return true;
    default:
        pattern->in_name |= option == OPTION_FILE_NAME;
        pattern->is_path |= option == OPTION_PATH;
        pattern->covers |= option == OPTION_COVERS;
        pattern->is_removable |= option == OPTION_REMOVABLE;
        return true;
    }
}

bool pattern_options_parse(Arena *arena, const char *options, Where where, KeyPattern *pattern,
                           Diagnostics *diags) {
    while (*options) {
        Slice word = {options + 3, strcspn(options + 3, SPACES)};
        const char *rest = word.bytes + word.size;
        options = pattern_options_start(rest);
        const char *name = slice_copy(arena, word);
        const char *value = unwrap(arena, (Slice){rest, (size_t)(options - rest)});
        PatternOption option = (PatternOption)slice_index(word, OPTION_NAMES, OPTION_COUNT);
        if (option == OPTION_COUNT) {
            diag_error(diags, DIAG_BAD_PATTERN, where, "--%s is not an option of a pattern", name);
            diag_suggest(diags, string_nearest(name, OPTION_NAMES, OPTION_COUNT),
                         "those are --in, --inside, --column, --file-name and others that "
                         "docs/checking.md lists");
            return false;
        }
        if ((option < OPTION_FILE_NAME) != (*value != '\0') ||
            !set_option(arena, pattern, option, value)) {
            diag_error(diags, DIAG_BAD_PATTERN, where, "a pattern's --%s %s%s%s", name,
                       *value ? "cannot take \"" : "needs a value", value, *value ? "\"" : "");
            diag_hint(diags, "options follow the text, as in: ID = { --in history/states "
                             "--inside buildings --once block");
            return false;
        }
    }
    pattern->once = pattern->defines ? ONCE_MOD : pattern->once;
    return true;
}

static const char *disagreement(const KeyPattern *pattern) {
    bool has_text = pattern->before.size || pattern->after.size || pattern->at_line_start;
    bool has_blocks = pattern->blocks.wanted.count || pattern->blocks.barred.count;
    if (pattern->columns.count && (has_text || has_blocks || pattern->in_name)) {
        return "--column goes with no text round the key, no block and no --file-name";
    }
    if (pattern->in_name && (has_blocks || pattern->is_list)) {
        return "--file-name goes with no block and no list";
    }
    if (!pattern->is_list && (pattern->every > 1 || pattern->is_path || pattern->count_column)) {
        return "--every, --path and --count-column go with a list, such as ID...";
    }
    Slice after = pattern->after;
    bool has_sign = memchr(after.bytes, '=', after.size) || memchr(after.bytes, ':', after.size);
    if (pattern->is_removable && (!pattern->once || pattern->before.size || pattern->in_name ||
                                  pattern->is_list || !has_sign)) {
        return "--removable goes with --once or --defines, and an entry such as ID = or ID:";
    }
    return pattern->count_column && !pattern->columns.count ? "--count-column goes with --column"
                                                            : NULL;
}

bool pattern_options_agree(const KeyPattern *pattern, Where where, Diagnostics *diags) {
    const char *fault = disagreement(pattern);
    if (fault) {
        diag_error(diags, DIAG_BAD_PATTERN, where, "a pattern's %s", fault);
        diag_hint(diags, "for example: ID... --column 3 --count-column 2 --in map/railways.txt");
    }
    return !fault;
}
