#include "check/definition_scope.h"

static void advance(ScopeReader *scopes, size_t to) {
    Slice text = scopes->text;
    for (; scopes->at < to; scopes->at++) {
        char byte = text.bytes[scopes->at];
        char next = byte_at(text, scopes->at + 1);
        if (is_line_end(byte)) {
            scopes->in_string = scopes->in_comment = false;
        } else if (scopes->in_comment) {
            continue;
        } else if (scopes->in_string) {
            scopes->in_string = byte != '"';
            scopes->at += byte == '\\' && !is_line_end(next);
        } else if (byte == '{' || byte == '[') {
            PUSH(scopes->arena, scopes->open, ++scopes->opened);
        } else if (byte == '}' || byte == ']') {
            scopes->open.count -= scopes->open.count > 0;
        } else {
            scopes->in_string = byte == '"';
            scopes->in_comment = byte == '#' || (byte == '/' && next == '/');
        }
    }
}

bool scope_is_prose(ScopeReader *scopes, size_t at) {
    advance(scopes, at);
    return scopes->in_comment || scopes->in_string;
}

static bool starts_line(Slice text, size_t at) {
    at = skip_back(text, at, BLANKS "-");
    return at == 0 || is_line_end(text.bytes[at - 1]);
}

static bool is_value_of_id(Slice text, size_t start) {
    size_t sign = skip_back(text, start, BLANKS);
    if (!is_one_of(byte_at(text, sign - 1), "=:")) {
        return false;
    }
    size_t end = skip_back(text, sign - 1, BLANKS "\"'");
    size_t begin = end;
    while (is_word_byte(byte_at(text, begin - 1))) {
        begin--;
    }
    Slice field = {text.bytes + begin, end - begin};
    return slice_is(field, "id") || slice_is(field, "key");
}

uint32_t definition_scope(ScopeReader *scopes, size_t start, size_t end) {
    Slice text = scopes->text;
    bool quoted = is_quote(byte_at(text, start - 1)) && byte_at(text, end) == text.bytes[start - 1];
    start -= quoted;
    end += quoted;
    // As in [paris], and Lua's ["paris"] = {.
    bool bracketed = byte_at(text, start - 1) == '[' && byte_at(text, end) == ']';
    start -= bracketed;
    end += bracketed;
    advance(scopes, start);
    if (scopes->in_comment || scopes->in_string) {
        return NONE;
    }
    const Indexes *open = &scopes->open;
    uint32_t scope = open->count ? open->items[open->count - 1] : SCOPE_FILE;
    size_t next = skip_bytes(text, end, BLANKS);
    char sign = byte_at(text, next);
    bool assigns = sign == '=' && byte_at(text, next + 1) != '=';
    if (byte_at(text, skip_bytes(text, next + assigns, SPACES)) == '{' &&
        !is_one_of(byte_at(text, skip_back(text, start, BLANKS) - 1), "=")) {
        return open->count ? scope : SCOPE_FOLDER;
    }
    if (assigns || (sign == ':' && (quoted || starts_line(text, start)))) {
        return scope;
    }
    // Inside brackets, a word and a comma are only a member of a list.
    bool is_row = is_one_of(sign, ",;|") || bracketed ||
                  (byte_at(text, end) == '\t' && sign && !is_one_of(sign, "#\r\n"));
    if (is_row && !open->count && starts_line(text, start)) {
        return scope;
    }
    return is_value_of_id(text, start) ? SCOPE_IDS : NONE;
}
