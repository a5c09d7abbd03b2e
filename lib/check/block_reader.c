#include "check/block_reader.h"

// Notes what the byte at `at` does to a string, which ends with its line at the latest. Returns
// how many more bytes belong to it.
static size_t follow_string(Slice text, size_t at, bool *in_string) {
    char byte = text.bytes[at];
    if (*in_string && byte == '\\') {
        return at + 1 < text.size && !is_line_end(text.bytes[at + 1]);
    }
    *in_string = !is_line_end(byte) && *in_string != (byte == '"');
    return 0;
}

BlockReader block_reader(Arena *arena, Slice text) {
    char *code = slice_copy(arena, text);
    size_t depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < text.size; at++) {
        if (!in_string && code[at] == '#') {
            for (; at < text.size && !is_line_end(code[at]); at++) {
                code[at] = ' ';
            }
            continue;
        }
        depth += !in_string && code[at] == '{';
        depth -= !in_string && code[at] == '}' && depth;
        at += follow_string(text, at, &in_string);
    }
    BlockReader reader = {
        arena, text, {code, text.size}, .lacks_brace = depth > 0, .path = {.arena = arena}};
    text_add_char(&reader.path, '/');
    PUSH(arena, reader.open, (OpenBlock){0, 1});
    return reader;
}

static size_t token_start(Slice code, size_t end) {
    while (end && !is_one_of(code.bytes[end - 1], SPACES "{}=\"/")) {
        end--;
    }
    return end;
}

// The `a` of `a = {` and of `a = LIST {`. Empty for a block without a name.
static Slice name_before(Slice code, size_t brace) {
    size_t sign = skip_back(code, token_start(code, skip_back(code, brace, SPACES)), SPACES);
    if (byte_at(code, sign - 1) != '=') {
        return (Slice){code.bytes, 0};
    }
    size_t end = skip_back(code, sign - 1, SPACES "?\"");
    size_t start = token_start(code, end);
    return (Slice){code.bytes + start, end - start};
}

static void open_block(BlockReader *reader) {
    Slice name = name_before(reader->code, reader->at);
    reader->path.size = reader->open.items[reader->open.count - 1].path_size;
    for (size_t i = 0; i < name.size; i++) {
        text_add_char(&reader->path, lower_byte(name.bytes[i]));
    }
    text_add_char(&reader->path, '/');
    PUSH(reader->arena, reader->open, (OpenBlock){++reader->opened, reader->path.size});
}

void block_reader_move(BlockReader *reader, size_t start, size_t end) {
    Slice code = reader->code;
    for (; reader->at < start; reader->at++) {
        char byte = code.bytes[reader->at];
        if (!reader->in_string && byte == '{') {
            open_block(reader);
        }
        reader->open.count -= !reader->in_string && byte == '}' && reader->open.count > 1;
        reader->at += follow_string(code, reader->at, &reader->in_string);
    }
    reader->at = MAX(reader->at, end);
    // Where a brace is missing, the next block that is not indented is taken to be at the top.
    if (reader->lacks_brace && is_line_end(byte_at(code, start - 1))) {
        size_t sign = skip_bytes(code, end, BLANKS);
        if (byte_at(code, sign) == '=' &&
            byte_at(code, skip_bytes(code, sign + 1, SPACES)) == '{') {
            reader->open.count = 1;
        }
    }
}

Slice block_reader_path(const BlockReader *reader, uint32_t outward) {
    uint32_t depth = reader->open.count - 1;
    return (Slice){reader->path.bytes, reader->open.items[depth - MIN(depth, outward)].path_size};
}
