#include "project/edits/edits_file.h"

#include "base/limits.h"
#include "os/file.h"
#include "source/edits/edit_read.h"
#include "source/text/names.h"

enum { MAX_EDIT_BYTES = 4 << 20 };

// How often some words stand in the file so far, and how often more than once the ledger has them.
typedef struct {
    uint32_t lines, doubles;
} WordCounts;

typedef struct {
    Arena *arena;
    Table applied; // the revision of each
    Table indexes;
    VEC(WordCounts) counts;
} LineIndex;

static Slice code_of(Arena *arena, AppliedEdit edit) {
    return slice_of(string_format(arena, "%u %s", edit.repeat, edit.words));
}

static WordCounts *counts_of(LineIndex *index, const char *words) {
    uint32_t at = table_add(&index->indexes, slice_of(words), index->counts.count);
    if (at == index->counts.count) {
        PUSH(index->arena, index->counts, (WordCounts){0});
    }
    return &index->counts.items[at];
}

static LineIndex index_ledger(Arena *arena, const Ledger *ledger) {
    LineIndex index = {arena, {.arena = arena}, .indexes = {.arena = arena}};
    const History *history = ledger_history(ledger);
    // The first build after a merge records what it left twice. Any later copy is meant.
    bool just_merged =
        history->heads.count && history->revisions.items[history->heads.items[0]].parent_count > 1;
    AppliedEdits edits = ledger_edits(ledger);
    FOR_VALUES (edit, edits) {
        uint32_t known = index.applied.count;
        table_add(&index.applied, code_of(arena, edit), edit.revision);
        if (index.applied.count == known && just_merged) {
            counts_of(&index, edit.words)->doubles++;
        }
    }
    return index;
}

static LineState state_of(LineIndex *index, AppliedEdit line, const EditLine *before) {
    WordCounts *counts = counts_of(index, line.words);
    if (line.revision != NONE) {
        return LINE_APPLIED;
    }
    // Git leaves two copies only where other lines part them.
    if (!counts->doubles || (before && string_equal(before->known_as.words, line.words))) {
        return LINE_PENDING;
    }
    counts->doubles--;
    return LINE_DOUBLED;
}

// A lone CR ends one too, or a comment could hide the lines after it.
static bool next_line(Slice *rest, Slice *line) {
    size_t size = 0;
    while (size < rest->size && rest->bytes[size] != '\r' && rest->bytes[size] != '\n') {
        size++;
    }
    *line = (Slice){rest->bytes, size};
    bool has_line = rest->size;
    *rest = slice_from(*rest, size);
    *rest = slice_from(*rest, slice_starts_with(*rest, "\r\n") ? 2 : MIN(rest->size, 1));
    return has_line;
}

// Spares the splitting of a line that has thousands of words.
static Verb verb_of_line(Arena *arena, Slice line) {
    Slice first = name_trim(line);
    size_t size = 0;
    while (size < first.size && first.bytes[size] != ' ' && first.bytes[size] != '\t') {
        size++;
    }
    EditWords words = {0};
    return edit_words_split(arena, (Slice){first.bytes, size}, &words) ? edit_verb(arena, words)
                                                                       : VERB_COUNT;
}

bool edits_check_length(size_t size, Where where, Diagnostics *diags) {
    if (size > MAX_EDIT_BYTES) {
        diag_error(diags, DIAG_LINE_TOO_LONG, where, "this edit has %zu bytes, and the limit is %d",
                   size, MAX_EDIT_BYTES);
        diag_hint(diags, "use fewer points or places, or make several edits of it");
    }
    return size <= MAX_EDIT_BYTES;
}

// Before any line is split, which takes many times its size.
static bool check_size(Arena *arena, const EditsFile *file, Diagnostics *diags) {
    uint32_t lines = 0;
    for (Slice rest = file->decoded.text, line; next_line(&rest, &line);) {
        if (++lines > MAX_RECORDS) {
            diag_error(diags, DIAG_TOO_MANY_LINES, (Where){.file = file->path},
                       "the edits file has more lines than the limit of %d", MAX_RECORDS);
            diag_hint(diags, "remove lines that the ledger has recorded, which undoes nothing");
            return false;
        }
        if (line.size > MAX_EDIT_BYTES && verb_of_line(arena, line) != VERB_SET) {
            return edits_check_length(line.size, (Where){file->path, lines, 0}, diags);
        }
    }
    return true;
}

bool edits_file_read(Arena *arena, const char *path, const Ledger *ledger, EditsFile *file,
                     Diagnostics *diags) {
    *file = (EditsFile){.path = path};
    if (!file_exists(path)) {
        return text_decode(arena, slice_of(""), &file->decoded);
    }
    if (!text_file_decode(arena, path, (Where){0}, &file->decoded, diags)) {
        return false;
    }
    if (!check_size(arena, file, diags)) {
        return false;
    }
    file->has_returns = memchr(file->decoded.text.bytes, '\r', file->decoded.text.size) != NULL;
    LineIndex index = index_ledger(arena, ledger);
    Slice rest = file->decoded.text;
    Slice text;
    for (uint32_t number = 1; next_line(&rest, &text); number++) {
        EditLine line = {.number = number, .text = {text.bytes, (size_t)(rest.bytes - text.bytes)}};
        bool is_sound = edit_words_split(arena, text, &line.words);
        if (is_sound && !line.words.count) {
            continue;
        }
        line.words.count = is_sound ? line.words.count : 0;
        const char *words =
            is_sound ? edit_words_join(arena, line.words) : slice_copy(arena, name_trim(text));
        line.known_as = (AppliedEdit){words, .repeat = counts_of(&index, words)->lines++};
        line.known_as.revision = table_get(&index.applied, code_of(arena, line.known_as));
        line.is_set = edit_verb(arena, line.words) == VERB_SET;
        line.state = state_of(&index, line.known_as,
                              file->lines.count ? &file->lines.items[file->lines.count - 1] : NULL);
        PUSH(arena, file->lines, line);
    }
    return true;
}

Strings edits_file_paint_files(Arena *arena, const char *path) {
    Strings files = {0};
    DecodedText decoded;
    if (!text_file_decode(arena, path, (Where){0}, &decoded, &(Diagnostics){.arena = arena})) {
        return files;
    }
    for (Slice line; next_line(&decoded.text, &line);) {
        EditWords words = {0};
        if (verb_of_line(arena, line) == VERB_PAINT && edit_words_split(arena, line, &words) &&
            words.count == 2) {
            PUSH(arena, files,
                 path_join(arena, path_folder(arena, path),
                           path_with_slashes(arena, words.items[1].text)));
        }
    }
    return files;
}

// In UTF-8 if its own encoding lacks a character.
static Slice encode(Arena *arena, const EditsFile *file, Slice text) {
    Slice saved;
    return text_encode(arena, text, &file->decoded, &saved) ? saved : text;
}

// Ends the last line of `text` if it is open, and then adds one.
static void add_line(Text *text, const EditsFile *file, const char *words) {
    const char *end = file->has_returns ? "\r\n" : "\n";
    bool is_open = text->size && !strchr("\r\n", text->bytes[text->size - 1]);
    text_addf(text, "%s%s%s", is_open ? end : "", words, end);
}

Slice edits_file_with(Arena *arena, const EditsFile *file, const Ledger *ledger, const char *words,
                      AppliedEdit *added) {
    Text text = {.arena = arena};
    text_add_slice(&text, file->decoded.text);
    *added = (AppliedEdit){.words = words};
    FOR_EACH (line, file->lines) {
        added->repeat += string_equal(line->known_as.words, words);
    }
    LineIndex index = index_ledger(arena, ledger);
    for (; table_get(&index.applied, code_of(arena, *added)) != NONE; added->repeat++) {
        add_line(&text, file, words);
    }
    add_line(&text, file, words);
    return encode(arena, file, text_slice(&text));
}

Slice edits_file_without(Arena *arena, const EditsFile *file, const EditLine *line) {
    Slice all = file->decoded.text;
    size_t start = (size_t)(line->text.bytes - all.bytes);
    const Slice parts[] = {{all.bytes, start}, slice_from(all, start + line->text.size)};
    return encode(arena, file, slices_join(arena, parts, COUNT_OF(parts)));
}

Slice edits_file_with_sets(Arena *arena, const EditsFile *file, uint32_t end, Strings lines) {
    Slice all = file->decoded.text;
    Text text = {.arena = arena};
    const char *copied = all.bytes;
    for (const EditLine *line = file->lines.items; line < file->lines.items + end; line++) {
        if (line->is_set) {
            text_add_slice(&text, (Slice){copied, (size_t)(line->text.bytes - copied)});
            copied = line->text.bytes + line->text.size;
        }
    }
    const char *rest =
        end < file->lines.count ? file->lines.items[end].text.bytes : all.bytes + all.size;
    text_add_slice(&text, (Slice){copied, (size_t)(rest - copied)});
    FOR_VALUES (words, lines) {
        add_line(&text, file, words);
    }
    text_add_slice(&text, slice_from(all, (size_t)(rest - all.bytes)));
    return encode(arena, file, text_slice(&text));
}
