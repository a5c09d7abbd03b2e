#include "source/text/text_edit.h"

#include "base/sort.h"

// One place in a file, in its text and in its saved bytes.
typedef struct {
    const DecodedText *file;
    size_t in_text, in_saved;
} TextCursor;

static size_t saved_size(const DecodedText *file, size_t at, uint32_t code_point) {
    Slice rest = slice_from(file->saved, at);
    if (file->encoding.unit > 1) {
        return file->encoding.unit == 2 && code_point <= 0xffff ? 2 : 4;
    }
    utf8_next(&rest);
    return file->saved.size - at - rest.size;
}

static size_t move_to(TextCursor *cursor, size_t offset) {
    const DecodedText *file = cursor->file;
    if (file->encoding.unit == 1 && !file->has_strays) {
        cursor->in_saved += offset - cursor->in_text;
        cursor->in_text = offset;
    }
    while (cursor->in_text < offset) {
        Slice rest = slice_from(file->text, cursor->in_text);
        cursor->in_saved += saved_size(file, cursor->in_saved, utf8_next(&rest));
        cursor->in_text = file->text.size - rest.size;
    }
    return cursor->in_saved;
}

static void add_encoded(Text *bytes, Slice text, Encoding encoding) {
    const DecodedText unmarked = {slice_of(""), .encoding = encoding};
    Slice encoded = text;
    if ((encoding.unit == 1 && slice_is_ascii(text)) ||
        text_encode(bytes->arena, text, &unmarked, &encoded)) {
        text_add_slice(bytes, encoded);
        return;
    }
    for (Slice rest = text; rest.size; text = rest) {
        utf8_next(&rest);
        text.size -= rest.size;
        bool fits = text_encode(bytes->arena, text, &unmarked, &encoded);
        text_add_slice(bytes, fits ? encoded : slice_of("?"));
    }
}

Slice text_edits_apply(Arena *arena, const DecodedText *file, TextEdits edits,
                       bool ascii_is_legacy) {
    Slice mark;
    text_encode(arena, slice_of(""), file, &mark);
    bool is_legacy = file->encoding.unit == 1 && !mark.size &&
                     (file->has_strays || (ascii_is_legacy && slice_is_ascii(file->saved)));
    Encoding encoding = is_legacy ? ENCODING_LEGACY : file->encoding;
    uint64_t *starts = NEW(arena, uint64_t, edits.count);
    size_t room = file->saved.size;
    for (uint32_t i = 0; i < edits.count; i++) {
        TextSpan span = edits.items[i].span;
        starts[i] = 2 * (uint64_t)span.start + (span.end > span.start);
        room += strlen(edits.items[i].text);
    }
    const uint32_t *order = sort_by_key(arena, starts, edits.count);
    TextCursor cursor = {file, 0, mark.size};
    Text bytes = {.arena = arena};
    text_grow(&bytes, room);
    size_t copied = 0;
    for (uint32_t i = 0; i < edits.count; i++) {
        TextEdit edit = edits.items[order[i]];
        if (edit.span.start >= cursor.in_text) {
            text_add_slice(&bytes, (Slice){file->saved.bytes + copied,
                                           move_to(&cursor, edit.span.start) - copied});
            add_encoded(&bytes, slice_of(edit.text), encoding);
        } else if (*edit.text) {
            continue;
        }
        copied = move_to(&cursor, MAX(edit.span.end, cursor.in_text));
    }
    text_add_slice(&bytes, slice_from(file->saved, copied));
    return text_slice(&bytes);
}
