#include "games/common/script_edit.h"

static size_t line_start(const GameFile *file, size_t at) {
    return game_file_line_at(file, at).start;
}

static Slice indent_at(const GameFile *file, size_t at) {
    const char *line = file->text.bytes + line_start(file, at);
    return (Slice){line, strspn(line, " \t")};
}

static bool starts_line(const GameFile *file, size_t at) {
    return line_start(file, at) + indent_at(file, at).size == at;
}

static const char *indented(Arena *arena, Slice indent, const char *lines) {
    Text text = {.arena = arena};
    for (Slice rest = slice_of(lines), line; slice_next_line(&rest, &line);) {
        text_add_slice(&text, line.size ? indent : line);
        text_add_slice(&text, line);
        text_add_char(&text, '\n');
    }
    return text_slice(&text).bytes;
}

static Slice indent_within(const GameFile *file, const ScriptEntry *block) {
    Script children = block->children;
    size_t last = children.count ? children.items[children.count - 1].span.start : 0;
    if (line_start(file, last) > block->span.start) {
        return indent_at(file, last);
    }
    Slice outer = indent_at(file, block->span.start);
    return slices_join(file->arena, (const Slice[]){outer, slice_of("\t")}, 2);
}

bool script_has_closing_line(const GameFile *file, const ScriptEntry *block) {
    return !block->is_open && starts_line(file, block->span.end - 1);
}

void script_add_lines(GameFile *file, const ScriptEntry *block, const char *lines) {
    if (!block || !*lines) {
        game_file_append(file, lines);
        return;
    }
    Arena *scratch = arena_child(file->arena); // they may be a whole map's
    lines = indented(scratch, indent_within(file, block), lines);
    size_t brace = block->span.end - 1;
    if (block->is_open) {
        game_file_append(file, lines);
    } else if (starts_line(file, brace)) {
        game_file_insert_lines(file, line_start(file, brace), lines);
    } else {
        Slice outer = indent_at(file, block->span.start);
        game_file_replace(file, (TextSpan){brace, brace},
                          string_format(scratch, "\n%s%.*s", lines, (int)outer.size, outer.bytes));
    }
    arena_destroy(scratch);
}

void script_add_words(GameFile *file, const ScriptEntry *block, Strings words) {
    enum { MOST_ON_ITS_LINE = 20 };
    Text text = {.arena = file->arena};
    size_t brace = block->span.end - 1;
    if (block->is_open || starts_line(file, brace) || words.count > MOST_ON_ITS_LINE) {
        script_write_words(&text, words, 0);
        script_add_lines(file, block, text_slice(&text).bytes);
        return;
    }
    bool is_spaced = strchr(" \t", file->text.bytes[brace - 1]) != NULL;
    FOR_VALUES (word, words) {
        text_addf(&text, is_spaced ? "%s " : " %s", word);
    }
    game_file_replace(file, (TextSpan){brace, brace}, text_slice(&text).bytes);
}

void script_add_after(GameFile *file, const ScriptEntry *entry, const char *lines) {
    size_t end = entry->span.end;
    const char *rest = file->text.bytes + end;
    lines = indented(file->arena, indent_at(file, entry->span.start), lines);
    if (strchr("#\r\n", rest[strspn(rest, " \t")])) {
        game_file_insert_lines(file, game_file_lines(file, entry->span).end, lines);
    } else {
        game_file_replace(file, (TextSpan){end, end}, string_format(file->arena, "\n%s", lines));
    }
}

const char *script_copy(const GameFile *file, const ScriptEntry *entry, const char *name) {
    Text whole = {.arena = file->arena};
    text_add(&whole, game_file_copy(file, (TextSpan){entry->span.start, entry->name_span.start}));
    text_add(&whole, name ? name : entry->name);
    text_add(&whole, game_file_copy(file, (TextSpan){entry->name_span.end, entry->span.end}));
    const char *indent = slice_copy(file->arena, indent_at(file, entry->span.start));
    Text lines = {.arena = file->arena};
    for (Slice rest = text_slice(&whole), line; slice_next_line(&rest, &line);) {
        text_add_slice(&lines, slice_from(line, slice_starts_with(line, indent) * strlen(indent)));
        text_add_char(&lines, '\n');
    }
    return text_slice(&lines).bytes;
}
