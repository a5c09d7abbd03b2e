#include "games/common/game_file.h"

#include "base/index_set.h"

bool game_file_set(GameFile *file, Slice saved) {
    if (!text_decode(file->arena, saved, &file->decoded)) {
        return false;
    }
    file->exists = true;
    file->is_removed = false;
    file->edits.count = 0;
    file->text = slice_of(file->decoded.text.bytes);
    file->line_ends = (Indexes){0};
    for (size_t at = 0; (at += strcspn(file->text.bytes + at, "\r\n")) < file->text.size; at++) {
        PUSH(file->arena, file->line_ends, (uint32_t)at);
    }
    if (file->is_parsed) {
        Diagnostics told_before = {.arena = file->arena};
        script_read(file->arena, file->path, file->text, &file->script, &told_before);
    }
    return true;
}

void game_file_begin(GameFile *file, const char *text) {
    game_file_set(file, slice_of(text));
    file->is_written = true;
}

void game_file_delete(GameFile *file) {
    game_file_set(file, slice_of(""));
    file->exists = file->is_written = false;
    file->is_removed = true;
}

void game_file_apply(GameFile *file) {
    if (file->edits.count) {
        Slice saved =
            text_edits_apply(file->arena, &file->decoded, file->edits, file->ascii_is_legacy);
        file->is_written |= !slice_equal(saved, file->decoded.saved);
        game_file_set(file, saved);
    }
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

TextSpan game_file_line_at(const GameFile *file, size_t at) {
    Indexes ends = file->line_ends;
    uint32_t next = indexes_below(ends, (uint32_t)at);
    return (TextSpan){next ? ends.items[next - 1] + 1 : 0,
                      next < ends.count ? ends.items[next] : file->text.size};
}

// That of the line at `at`, or of the one before the last.
static const char *line_end_near(const GameFile *file, size_t at) {
    const char *text = file->text.bytes;
    TextSpan line = game_file_line_at(file, at);
    at = line.end < file->text.size ? line.end : line.start - (line.start > 0);
    at -= at && text[at] == '\n' && text[at - 1] == '\r';
    return text[at] != '\r' ? "\n" : text[at + 1] == '\n' ? "\r\n" : "\r";
}

void game_file_replace(GameFile *file, TextSpan span, const char *text) {
    const char *line_end = strchr(text, '\n') ? line_end_near(file, span.start) : "\n";
    Text own = {.arena = file->arena};
    for (const char *at = text; *at; at += *at == '\n') {
        size_t size = *line_end == '\n' ? strlen(at) : strcspn(at, "\n");
        text_add_slice(&own, (Slice){at, size});
        at += size;
        text_add(&own, *at ? line_end : "");
    }
    PUSH(file->arena, file->edits, (TextEdit){span, text_slice(&own).bytes});
}

TextSpan game_file_lines(const GameFile *file, TextSpan span) {
    const char *text = file->text.bytes;
    span.start = game_file_line_at(file, span.start).start;
    if (span.end == span.start || !is_line_end(text[span.end - 1])) {
        span.end = game_file_line_at(file, span.end).end;
        span.end += text[span.end] == '\r';
        span.end += text[span.end] == '\n';
    }
    return span;
}

void game_file_remove(GameFile *file, TextSpan span) {
    const char *text = file->text.bytes;
    if (span.end > span.start && is_line_end(text[span.end - 1])) {
        game_file_replace(file, span, "");
        return;
    }
    TextSpan wide = {span.start, span.end + strspn(text + span.end, " \t")};
    while (wide.start && is_blank(text[wide.start - 1])) {
        wide.start--;
    }
    bool is_first = !wide.start || is_line_end(text[wide.start - 1]);
    bool is_last = !text[wide.end] || is_line_end(text[wide.end]);
    game_file_replace(file,
                      is_first && is_last                ? game_file_lines(file, span)
                      : is_last || text[span.end] == '}' ? (TextSpan){wide.start, span.end}
                                                         : (TextSpan){span.start, wide.end},
                      "");
}

void game_file_insert_lines(GameFile *file, size_t at, const char *lines) {
    if (*lines && at && !is_line_end(file->text.bytes[at - 1])) {
        lines = string_format(file->arena, "\n%.*s", (int)strlen(lines) - 1, lines);
    }
    game_file_replace(file, (TextSpan){at, at}, lines);
}

const char *game_file_copy(const GameFile *file, TextSpan span) {
    const char *text = file->text.bytes;
    Text copy = {.arena = file->arena};
    for (size_t at = span.start; at < span.end; at++) {
        if (text[at] != '\r' || text[at + 1] != '\n') {
            text_add_char(&copy, (char)(text[at] == '\r' ? '\n' : text[at]));
        }
    }
    return text_slice(&copy).bytes;
}

TextSpan game_file_row(const GameFile *file, const CsvReader *csv) {
    size_t start = (size_t)(csv->start - file->text.bytes);
    return game_file_lines(file, (TextSpan){start, start + 1});
}

void game_file_set_cell(GameFile *file, CsvReader *csv, uint32_t column, const char *value) {
    Slice last = csv->spans.items[MIN(column, csv->spans.count - 1)];
    TextSpan span = {.start = (size_t)(last.bytes - file->text.bytes)};
    span.end = span.start + last.size;
    Text cell = {.arena = file->arena};
    // The reader passes over the separators at the end of a line.
    for (; csv->spans.count <= column; span.start = span.end) {
        if (file->text.bytes[span.end] == csv->separator) {
            span.end++;
        } else {
            text_add_char(&cell, csv->separator);
        }
        PUSH(csv->arena, csv->spans, (Slice){file->text.bytes + span.end, 0});
    }
    csv_add_game_cell(&cell, value);
    game_file_replace(file, span, text_slice(&cell).bytes);
}
