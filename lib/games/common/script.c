#include "games/common/script.h"

enum {
    MAX_DEPTH = 64,   // far beyond any game's files, and short of overflowing the stack
    LINE_WIDTH = 100, // so that an editor shows a list's lines whole
};

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SIGN, TOKEN_OPEN, TOKEN_CLOSE } TokenType;

typedef struct {
    Arena *arena;
    Slice text;
    size_t at;
    Where where; // of the token
    uint32_t line;
    TokenType type;
    Slice token;
    size_t start, passed; // of the token, and the end of the one before it
    bool failed;
    Diagnostics *diags;
    Arena *scratch;
    Script pending; // the children of the open blocks, which then take no more room than they need
} ScriptParser;

static void fail(ScriptParser *parser, Where where, const char *fault, const char *hint) {
    if (!parser->failed) {
        diag_error(parser->diags, DIAG_BAD_SCRIPT, where, "%s", fault);
        diag_hint(parser->diags, "%s", hint);
    }
    parser->failed = true;
    parser->type = TOKEN_END;
}

static char peek(const ScriptParser *parser, size_t ahead) {
    return (char)(parser->at + ahead < parser->text.size ? parser->text.bytes[parser->at + ahead]
                                                         : '\0');
}

static void pass(ScriptParser *parser) {
    char byte = peek(parser, 0);
    parser->line += byte == '\n' || (byte == '\r' && peek(parser, 1) != '\n');
    parser->at++;
}

static void pass_blanks(ScriptParser *parser) {
    for (bool in_comment = false; parser->at < parser->text.size; pass(parser)) {
        char byte = peek(parser, 0);
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && (uint8_t)byte > ' ' && byte != ';' && byte != ',') {
            return;
        }
    }
}

static size_t sign_size(const ScriptParser *parser) {
    char byte = peek(parser, 0);
    if (byte && strchr("=<>!?", byte) && peek(parser, 1) == '=') {
        return 2;
    }
    return byte == '=' || byte == '<' || byte == '>';
}

static void read_string(ScriptParser *parser) {
    size_t start = ++parser->at;
    for (; parser->at < parser->text.size && peek(parser, 0) != '"'; pass(parser)) {
        parser->at +=
            peek(parser, 0) == '\\' && (peek(parser, 1) == '"' || peek(parser, 1) == '\\');
    }
    parser->type = TOKEN_STRING;
    parser->token = (Slice){parser->text.bytes + start, parser->at - start};
    if (parser->at++ >= parser->text.size) {
        fail(parser, parser->where, "this quote is never closed", "close it");
    }
}

static void advance(ScriptParser *parser) {
    parser->passed = MIN(parser->at, parser->text.size);
    pass_blanks(parser);
    parser->where.line = parser->line;
    size_t start = parser->start = parser->at;
    char byte = peek(parser, 0);
    if (!byte || parser->failed) {
        parser->type = TOKEN_END;
        return;
    }
    if (byte == '"') {
        read_string(parser);
        return;
    }
    if (byte == '{' || byte == '}') {
        parser->type = byte == '{' ? TOKEN_OPEN : TOKEN_CLOSE;
        parser->at++;
    } else if (sign_size(parser)) {
        parser->type = TOKEN_SIGN;
        parser->at += sign_size(parser);
    } else {
        parser->type = TOKEN_WORD;
        while ((uint8_t)peek(parser, 0) > ' ' && !strchr("{}\"#;,", peek(parser, 0)) &&
               !sign_size(parser)) {
            parser->at++;
        }
    }
    parser->token = (Slice){parser->text.bytes + start, parser->at - start};
}

static const char *take(ScriptParser *parser, TextSpan *span) {
    span->start = (size_t)(parser->token.bytes - parser->text.bytes);
    span->end = span->start + parser->token.size;
    const char *token = slice_copy(parser->arena, parser->token);
    advance(parser);
    return token;
}

static bool at_scalar(const ScriptParser *parser) {
    return parser->type == TOKEN_WORD || parser->type == TOKEN_STRING;
}

static Script take_pending(ScriptParser *parser, uint32_t first) {
    uint32_t count = parser->pending.count - first;
    parser->pending.count = first;
    return count ? (Script){arena_copy(parser->arena, parser->pending.items + first, count,
                                       sizeof(ScriptEntry)),
                            count, count}
                 : (Script){0};
}

static ScriptEntry read_entry(ScriptParser *parser, int depth);

static void read_block(ScriptParser *parser, ScriptEntry *entry, int depth) {
    Where opened = parser->where;
    entry->is_block = true;
    if (depth == MAX_DEPTH) {
        fail(parser, opened, "the braces nest too deeply", "see that each { has its }");
    }
    advance(parser);
    uint32_t first = parser->pending.count;
    while (parser->type != TOKEN_END && parser->type != TOKEN_CLOSE) {
        ScriptEntry child = read_entry(parser, depth + 1);
        PUSH(parser->scratch, parser->pending, child);
    }
    entry->children = take_pending(parser, first);
    if (parser->type == TOKEN_END) {
        entry->is_open = true;
        fail(parser, opened, "this { is never closed", "add the } that is missing");
    }
    advance(parser);
}

static ScriptEntry read_entry(ScriptParser *parser, int depth) {
    ScriptEntry entry = {.name = "", .where = parser->where};
    entry.span = entry.name_span = (TextSpan){parser->start, parser->start};
    if (parser->type == TOKEN_SIGN) {
        fail(parser, entry.where, "this sign follows no name", "write name = value");
    }
    if (at_scalar(parser)) {
        entry.name_quoted = parser->type == TOKEN_STRING;
        entry.name = take(parser, &entry.name_span);
    }
    if (parser->type == TOKEN_SIGN) {
        entry.sign = take(parser, &(TextSpan){0});
        if (at_scalar(parser)) {
            entry.value_quoted = parser->type == TOKEN_STRING;
            entry.value = take(parser, &entry.value_span);
        } else if (parser->type != TOKEN_OPEN) {
            fail(parser, entry.where, "this sign is followed by no value", "write name = value");
        }
    }
    if (parser->type == TOKEN_OPEN) {
        read_block(parser, &entry, depth);
    }
    entry.span.end = MAX(entry.span.start, parser->passed);
    return entry;
}

bool script_read(Arena *arena, const char *path, Slice text, Script *script, Diagnostics *diags) {
    ScriptParser parser = {arena,     text,           .where.file = path,
                           .line = 1, .diags = diags, arena_child(arena)};
    for (advance(&parser); parser.type != TOKEN_END;) {
        if (parser.type == TOKEN_CLOSE) {
            diag_warning(diags, DIAG_STRAY_BRACE, parser.where,
                         "this } closes nothing, and is ignored");
            advance(&parser);
        } else {
            ScriptEntry entry = read_entry(&parser, 0);
            PUSH(parser.scratch, parser.pending, entry);
        }
    }
    *script = take_pending(&parser, 0);
    arena_destroy(parser.scratch);
    return !parser.failed;
}

static bool equal_in_any_case(const char *word, const char *other) {
    for (; word && other && (*word | 0x20) == (*other | 0x20); word++, other++) {
        if (!*word || !*other) {
            return *word == *other;
        }
    }
    return false;
}

bool script_is_named(const ScriptEntry *entry, const char *name) {
    return equal_in_any_case(entry->name, name);
}

bool script_is_range(const ScriptEntry *entry) {
    return equal_in_any_case(entry->value, "range");
}

const ScriptEntry *script_find(Script script, const char *name) {
    FOR_EACH (entry, script) {
        if (!script_is_bare(entry) && script_is_named(entry, name)) {
            return entry;
        }
    }
    return NULL;
}

Script script_block(Script script, const char *name) {
    const ScriptEntry *entry = script_find(script, name);
    return entry ? entry->children : (Script){0};
}

const char *script_value(Script script, const char *name) {
    const ScriptEntry *entry = script_find(script, name);
    return entry ? entry->value : NULL;
}

bool script_is_word(const char *string) {
    Slice rest = slice_of(string ? string : "");
    for (bool first = true; rest.size; first = false) {
        uint32_t code = utf8_next(&rest);
        bool is_letter =
            ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') || (code >= 0xc0 && code < 0x2000);
        bool is_joint = !first && (code == '-' || code == '.' || code == '\'');
        if (!is_letter && !is_joint && code != '_' && (code < '0' || code > '9')) {
            return false;
        }
    }
    return string && *string;
}

static void indent(Text *text, int depth) {
    for (int i = 0; i < depth; i++) {
        text_add_char(text, '\t');
    }
}

void script_write_words(Text *text, Strings words, int depth) {
    for (uint32_t i = 0; i < words.count;) {
        indent(text, depth);
        size_t start = text->size;
        do {
            text_add(text, text->size > start ? " " : "");
            text_add(text, words.items[i++]);
        } while (i < words.count && text->size - start + strlen(words.items[i]) < LINE_WIDTH);
        text_add_char(text, '\n');
    }
}

void script_open_block(Text *text, const char *name, int depth) {
    indent(text, depth);
    text_addf(text, "%s = {\n", name);
}

void script_close_block(Text *text, int depth) {
    indent(text, depth);
    text_add(text, "}\n");
}

void script_write_list(Text *text, const char *name, Strings words, int depth) {
    script_open_block(text, name, depth);
    script_write_words(text, words, depth + 1);
    script_close_block(text, depth);
}

void script_write_list_line(Text *text, const char *name, Strings words) {
    text_addf(text, "%s = LIST {", name);
    FOR_VALUES (word, words) {
        text_addf(text, " %s", word);
    }
    text_add(text, " }\n");
}
