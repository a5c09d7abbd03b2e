#include "check/fix.h"

#include "base/hash.h"
#include "check/block_reader.h"
#include "check/lexing.h"
#include "os/file.h"

// A file, and its run of the findings.
typedef struct {
    const CheckedFile *file;
    const Finding *first, *end;
} Rewrite;

typedef VEC(Rewrite) Rewrites;

static Rewrites gather_rewrites(Arena *arena, const Check *check) {
    Rewrites rewrites = {0};
    FOR_EACH (finding, check->findings) {
        if (!finding_is_fixed(finding)) {
            continue;
        }
        if (!rewrites.count || rewrites.items[rewrites.count - 1].file != finding->file) {
            PUSH(arena, rewrites, (Rewrite){finding->file, .first = finding});
        }
        rewrites.items[rewrites.count - 1].end = finding + 1;
    }
    return rewrites;
}

static TextSpan with_quotes(Slice text, TextSpan word) {
    char left = byte_at(text, word.start - 1);
    bool quoted = is_quote(left) && byte_at(text, word.end) == left;
    return (TextSpan){word.start - quoted, word.end + quoted};
}

// Takes members out of a list with one separator, and with their line if nothing else is on it.
static void drop_members(Arena *arena, Slice text, TextSpan span, TextEdits *edits) {
    size_t left = skip_back(text, span.start, BLANKS);
    size_t right = skip_bytes(text, span.end, BLANKS);
    size_t comma = skip_back(text, left, SPACES);
    if (is_one_of(byte_at(text, right), ",;")) {
        span.end = right + 1;
        right = skip_bytes(text, span.end, BLANKS);
    } else if (is_one_of(byte_at(text, comma - 1), ",;")) {
        PUSH(arena, *edits, (TextEdit){{comma - 1, comma}, ""});
    }
    bool starts_line = !left || is_line_end(text.bytes[left - 1]);
    bool ends_line = right == text.size || is_line_end(text.bytes[right]);
    if (starts_line && ends_line) {
        right += byte_at(text, right) == '\r';
        span = (TextSpan){left, right + (byte_at(text, right) == '\n')};
    } else if (starts_line || (left == span.start && !ends_line)) {
        span.end = right;
    } else if (right > span.end || ends_line || !is_word_byte(text.bytes[right])) {
        span.start = left;
    }
    PUSH(arena, *edits, (TextEdit){span, ""});
}

// Whether two members are dropped as one: only a separator parts them, and no mere line end.
static bool are_neighbors(Slice text, size_t end, size_t start) {
    size_t sign = skip_bytes(text, end, BLANKS);
    return sign == start ||
           (is_one_of(byte_at(text, sign), ",;") && skip_bytes(text, sign + 1, SPACES) == start);
}

// Where a word, a string or a block ends. Each block is closed.
static size_t value_end(Slice code, size_t at) {
    size_t depth = 0;
    for (bool in_string = false; at < code.size; at++) {
        char byte = code.bytes[at];
        if (!in_string && !depth && (is_space(byte) || byte == '}')) {
            break;
        }
        at += in_string && byte == '\\';
        in_string = !is_line_end(byte) && in_string != (byte == '"');
        depth += !in_string && byte == '{';
        if (!in_string && byte == '}' && !--depth) {
            return at + 1;
        }
    }
    return MIN(at, code.size);
}

// `name = value`, or `name: text` to the end of its line, with the comment that ends that line.
// `code` is the text without comments.
static TextSpan entry_span(Slice code, TextSpan name) {
    size_t sign = skip_bytes(code, name.end, SPACES);
    size_t end = byte_at(code, sign) == '=' ? value_end(code, skip_bytes(code, sign + 1, SPACES))
                                            : sign + strcspn(code.bytes + sign, "\r\n");
    size_t rest = skip_bytes(code, end, BLANKS);
    size_t left = skip_back(code, name.start, BLANKS);
    bool is_alone = (!left || is_line_end(code.bytes[left - 1])) &&
                    (rest == code.size || is_line_end(code.bytes[rest]));
    return (TextSpan){name.start, is_alone ? rest : end};
}

static void drop_entries(Arena *arena, const Rewrite *rewrite, Slice text, TextEdits *edits) {
    Slice code = {0};
    for (const Finding *finding = rewrite->first; finding < rewrite->end; finding++) {
        const PatternMatch *match = &finding->mention->match;
        if (finding->remedy == REMEDY_DROP && !match->list) {
            code = code.bytes ? code : block_reader(arena, text).code;
            drop_members(arena, text, entry_span(code, with_quotes(text, match->word)), edits);
        }
    }
}

static TextEdits edits_of(Arena *arena, const KeyWords *words, const Rewrite *rewrite, Slice text) {
    TextEdits edits = {0};
    TextSpan dropped = {0};
    uint32_t list = 0;
    uint32_t drops = 0;
    uint32_t count_edit = 0;
    for (const Finding *finding = rewrite->first; finding < rewrite->end; finding++) {
        const PatternMatch *match = &finding->mention->match;
        if (finding->remedy == REMEDY_REWRITE && !match->in_name) {
            PUSH(arena, edits,
                 (TextEdit){match->span, key_use_heir_word(arena, words, finding->mention->use)});
        }
        if (finding->remedy != REMEDY_DROP || !match->list) {
            continue;
        }
        TextSpan member = with_quotes(text, match->word);
        if (dropped.end && !are_neighbors(text, dropped.end, member.start)) {
            drop_members(arena, text, dropped, &edits);
            dropped.end = 0;
        }
        dropped = (TextSpan){dropped.end ? dropped.start : member.start, member.end};
        if (match->count.end > match->count.start) {
            if (match->list != list) {
                list = match->list;
                drops = 0;
                count_edit = edits.count;
                PUSH(arena, edits, (TextEdit){.span = match->count});
            }
            edits.items[count_edit].text = string_format(arena, "%u", match->list_size - ++drops);
        }
    }
    if (dropped.end) {
        drop_members(arena, text, dropped, &edits);
    }
    drop_entries(arena, rewrite, text, &edits);
    return edits;
}

static bool stage(Arena *scratch, const KeyWords *words, const Rewrite *rewrite,
                  Transaction *transaction, Diagnostics *diags) {
    const char *path = rewrite->file->path.shown;
    Slice saved;
    DecodedText text;
    if (!file_read(scratch, path, (Where){0}, &saved, diags)) {
        return false;
    }
    if (hash_slice(saved, 0) != rewrite->file->hash || !text_decode(scratch, saved, &text)) {
        diag_system(diags, DIAG_FILE_CHANGED, (Where){.file = path},
                    "this file changed while it was being checked, so nothing was rewritten");
        diag_hint(diags, "run again");
        return false;
    }
    Slice edited =
        text_edits_apply(scratch, &text, edits_of(scratch, words, rewrite, text.text), false);
    if (!rewrite->first->mention->match.in_name) {
        return transaction_stage(transaction, path, &edited, 1);
    }
    return transaction_stage(transaction, fix_new_path(scratch, words, rewrite->first), &edited,
                             1) &&
           transaction_remove(transaction, path);
}

bool fix_apply(Arena *arena, const Check *check, Rollback *rollback, Diagnostics *diags) {
    Arena *scope = arena_child(arena);
    Rewrites rewrites = gather_rewrites(scope, check);
    bool sound = true;
    Transaction *transaction = transaction_begin(scope, rollback, diags);
    Arena *scratch = arena_child(scope);
    for (uint32_t i = 0; sound && i < rewrites.count; i++) {
        sound = stage(scratch, &check->words, &rewrites.items[i], transaction, diags);
        arena_reset(scratch);
    }
    sound = sound && transaction_commit(transaction);
    arena_destroy(scope);
    return sound;
}
