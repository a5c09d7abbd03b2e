// One text file of a mod. It is changed by edits, so that all its other bytes stay as they are.
#pragma once

#include "games/common/script.h"
#include "source/tables/csv.h"

typedef struct {
    Arena *arena;
    const char *name;   // within the mod, as "history/states/1-Ash.txt"
    const char *path;   // for messages: where it was read, or else where it would be written
    const char *target; // where an export writes it, within the folder of the export
    bool exists;        // it was read, or has been begun
    bool is_kept;       // an import keeps a copy, for exports to other folders
    bool is_written;    // an export writes it: it was changed, or is not at `target` yet
    bool is_removed;    // an export deletes it
    bool is_read_ahead; // before any writer asked for it, so that one may still replace it
    Slice text;         // UTF-8
    Indexes line_ends;  // where `text` has a CR or an LF
    Script script;      // once it is parsed
    bool is_parsed, ascii_is_legacy;
    DecodedText decoded;
    TextEdits edits; // not yet applied
} GameFile;

// Gives the file these bytes, and parses it again if it was parsed. False if they are no text.
bool game_file_set(GameFile *file, Slice saved);

// Makes the file, with this text as it stands: its line ends and any byte order mark.
void game_file_begin(GameFile *file, const char *text);

void game_file_delete(GameFile *file);

// Until this is called, `text`, `script` and all spans stay as they were before the edits.
void game_file_apply(GameFile *file);

// In all that follows, new text has LF, which becomes the file's own line end.
void game_file_replace(GameFile *file, TextSpan span, const char *text);

// Takes the blanks on one side too, and the whole line if nothing else is on it.
void game_file_remove(GameFile *file, TextSpan span);

// Adds whole lines at the start of a line, or at the end of the text. A file that had no last line
// end gets none.
void game_file_insert_lines(GameFile *file, size_t at, const char *lines);

static inline void game_file_append(GameFile *file, const char *lines) {
    game_file_insert_lines(file, file->text.size, lines);
}

// The line that holds `at`, without its line end. That is quick even in a file of one long line.
TextSpan game_file_line_at(const GameFile *file, size_t at);

// The whole lines that hold the span, with the last line end.
TextSpan game_file_lines(const GameFile *file, TextSpan span);

// With LF for line ends.
const char *game_file_copy(const GameFile *file, TextSpan span);

// Reads a table so that its cells can be edited.
static inline CsvReader game_file_csv(const GameFile *file) {
    CsvReader csv = csv_game_reader(file->arena, file->text);
    csv.keeps_spans = true;
    return csv;
}

// The reader's current line, with its line end.
TextSpan game_file_row(const GameFile *file, const CsvReader *csv);

// Sets a cell of the reader's current line, and lengthens the line if need be. Of several cells
// that the line lacks, set the first first.
void game_file_set_cell(GameFile *file, CsvReader *csv, uint32_t column, const char *value);
