#include "games/nested/nested_blocks.h"

#include "games/common/script_edit.h"

typedef struct {
    Arena *arena;
    BlockLevel *level_of;
    NestedBlocks blocks;
} BlockSearch;

static void find_blocks(BlockSearch *search, GameFile *file, Script script, uint32_t parent) {
    Level outer = parent == NONE ? LEVEL_COUNT : search->blocks.items[parent].level;
    FOR_EACH (entry, script) {
        Level level = entry->is_block && *entry->name ? search->level_of(entry, outer) : outer;
        if (level < outer) {
            PUSH(search->arena, search->blocks, (NestedBlock){file, entry, level, parent});
            find_blocks(search, file, entry->children, search->blocks.count - 1);
        }
    }
}

NestedBlocks nested_blocks(Arena *arena, GameFileList files, BlockLevel *level_of) {
    BlockSearch search = {arena, .level_of = level_of};
    FOR_VALUES (file, files) {
        find_blocks(&search, file, file->script, NONE);
    }
    return search.blocks;
}

// Where the text of the line that holds `at` begins.
static size_t past_indent(const GameFile *file, size_t at) {
    size_t start = game_file_lines(file, (TextSpan){at, at + 1}).start;
    return start + strspn(file->text.bytes + start, " \t");
}

// The start of the line before that which holds `at`, past its indent. `at` if there is none.
static size_t line_above(const GameFile *file, size_t at) {
    const char *text = file->text.bytes;
    size_t start = game_file_lines(file, (TextSpan){at, at + 1}).start;
    start -= start > 1 && text[start - 1] == '\n' && text[start - 2] == '\r';
    return start ? past_indent(file, start - 1) : at;
}

// A block that shares its first line with what comes before it has no comments of its own.
static TextSpan with_comments(const GameFile *file, const ScriptEntry *block) {
    const char *text = file->text.bytes;
    TextSpan span = block->span;
    if (past_indent(file, span.start) != span.start) {
        return span;
    }
    for (size_t above; (above = line_above(file, span.start)) < span.start && text[above] == '#';) {
        span.start = above;
    }
    if (text[span.end + strspn(text + span.end, " \t")] == '#') {
        span.end += strcspn(text + span.end, "\r\n");
    }
    return span;
}

const char *block_copy(const GameFile *file, const ScriptEntry *block) {
    ScriptEntry whole = *block;
    whole.span = with_comments(file, block);
    return script_copy(file, &whole, NULL);
}

void block_cut(GameFile *file, const ScriptEntry *block) {
    game_file_remove(file, with_comments(file, block));
}

void block_remove(GameFile *file, const ScriptEntry *block) {
    game_file_remove(file, (TextSpan){block->span.start, with_comments(file, block).end});
}

// One constant may stand for another. NULL if the file lacks it.
static const char *constant_value(const GameFile *file, const char *name) {
    enum { MAX_STEPS = 8 };
    for (int step = 0; name && *name == '@' && name[1] != '[' && step < MAX_STEPS; step++) {
        name = script_value(file->script, name);
    }
    return name;
}

static const char *carry_constant(const char *name, const GameFile *from, const GameFile *to,
                                  Diagnostics *diags) {
    const char *value = constant_value(from, name);
    if (value && *value == '@') {
        diag_warning(diags, DIAG_LEFT_FOR_PERSON, (Where){.file = to->path},
                     "a block that moves here from %s reckons with that file's constants, in %s",
                     from->name, name);
        diag_hint(diags, "copy them to this file");
        return name;
    }
    return !value || string_equal(value, constant_value(to, name)) ? name : value;
}

const char *block_carry(const char *lines, const GameFile *from, const GameFile *to,
                        Diagnostics *diags) {
    if (!from || from == to) {
        return lines;
    }
    Text text = {.arena = to->arena};
    while (*lines) {
        Slice part = {lines, *lines == '#'   ? strcspn(lines, "\n")
                             : *lines == '"' ? 1 + strcspn(lines + 1, "\"\n")
                             : *lines == '@' ? strcspn(lines, " \t\n{}#=")
                                             : strcspn(lines, "#\"@")};
        part.size += *lines == '"' && lines[part.size] == '"';
        text_add_slice(&text, *lines == '@' ? slice_of(carry_constant(slice_copy(to->arena, part),
                                                                      from, to, diags))
                                            : part);
        lines += part.size;
    }
    return text_slice(&text).bytes;
}
