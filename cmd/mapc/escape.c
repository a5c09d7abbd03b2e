#include "escape.h"

#include "base/table.h"
#include "os/path.h"
#include "os/system.h"

// What could move the cursor, end the line or turn the text round.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void add_plain(Text *text, const char *string) {
    for (Slice rest = slice_of(string); rest.size;) {
        const char *start = rest.bytes;
        uint32_t code = utf8_next(&rest);
        if (code == UTF8_INVALID) {
            text_addf(text, "\\x%02x", (unsigned char)*start);
        } else if (is_control(code)) {
            text_addf(text, "\\u%04x", code);
        } else {
            text_add_slice(text, (Slice){start, (size_t)(rest.bytes - start)});
        }
    }
}

void add_plain_line(Text *text, const char *format, ...) {
    Text line = {.arena = text->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    add_plain(text, line.bytes);
    text_add_char(text, '\n');
}

static const char *plain(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    add_plain(&text, string);
    return text_slice(&text).bytes;
}

static const char *place_text(Arena *arena, Where where) {
    return !where.line     ? where.file
           : !where.column ? string_format(arena, "%s:%u", where.file, where.line)
                           : string_format(arena, "%s:%u:%u", where.file, where.line, where.column);
}

void add_paths(Text *text, const char *verb, Strings paths) {
    enum { MOST_LISTED = 20 };
    Table firsts = {.arena = text->arena};
    uint32_t *first = NEW(text->arena, uint32_t, paths.count);
    uint32_t *counts = NEW(text->arena, uint32_t, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        first[i] = table_add(&firsts, slice_of(path_folder(text->arena, paths.items[i])), i);
        counts[first[i]]++;
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        if (counts[first[i]] <= MOST_LISTED) {
            add_plain_line(text, "%s %s", verb, paths.items[i]);
        } else if (first[i] == i) {
            add_plain_line(text, "%s %u files in %s", verb, counts[i],
                           path_folder(text->arena, paths.items[i]));
        }
    }
}

void add_where(Text *text, Where where) {
    if (where.file) {
        add_plain(text, place_text(text->arena, where));
        text_add(text, ": ");
    }
}

void add_markdown(Text *text, const char *string) {
    for (const char *at = plain(text->arena, string); *at; at++) {
        if (strchr("\\`*_{}[]()<>#+!|~&$:.@", *at)) {
            text_add_char(text, '\\');
        }
        text_add_char(text, *at);
        // GitHub makes mentions and issue links even of escaped signs.
        if (*at == '@' || *at == '#') {
            text_add(text, "&#8203;");
        }
    }
}

void add_csv(Text *text, const char *string) {
    bool formula = *string && strchr("=+-@\t\r", *string);
    bool quoted = formula || strpbrk(string, ",;\"\t\r\n");
    text_add(text, formula ? "\"'" : quoted ? "\"" : "");
    for (const char *at = string; *at; at++) {
        if (*at == '"') {
            text_add_char(text, '"');
        }
        text_add_char(text, *at);
    }
    text_add(text, quoted ? "\"" : "");
}

static void add_percent_encoded(Text *text, const char *string, const char *reserved) {
    for (const char *at = plain(text->arena, string); *at; at++) {
        if (strchr(reserved, *at)) {
            text_addf(text, "%%%02X", (unsigned char)*at);
        } else {
            text_add_char(text, *at);
        }
    }
}

void add_annotation(Text *text, const char *type, Where where, const char *title,
                    const char *message) {
    text_addf(text, "::%s ", type);
    if (where.file) {
        where.file += strncmp(where.file, "./", 2) ? 0 : 2;
        // GitHub shows ten annotations of a type in a step. Of the rest, it only logs the message.
        message = string_format(text->arena, "%s (%s)", message, place_text(text->arena, where));
        text_add(text, "file=");
        add_percent_encoded(text, where.file, "%:,");
        text_add_char(text, ',');
    }
    if (where.file && where.line) {
        text_addf(text, "line=%u,", where.line);
    }
    if (where.file && where.line && where.column) {
        text_addf(text, "col=%u,", where.column);
    }
    text_add(text, "title=");
    add_percent_encoded(text, title, "%:,");
    text_add(text, "::");
    add_percent_encoded(text, message, "%");
    text_add_char(text, '\n');
}

void add_argument(Text *out, const char *path) {
    const char *word = *path == '-' ? string_format(out->arena, "./%s", path) : path;
    bool is_plain = true;
    for (const char *at = word; *at; at++) {
        is_plain = is_plain && (uint8_t)*at > ' ' && !strchr("\"'\\$`&|;<>()[]{}*?!#~^", *at);
    }
    add_plain(out, is_plain ? word : shell_quote(out->arena, word));
}
