// A map's edits file, and which of its lines the ledger has yet to record.
#pragma once

#include "ledger/ledger.h"
#include "model/edit.h"
#include "os/transaction.h"
#include "source/edits/edit_words.h"
#include "source/text/decode.h"

typedef enum {
    LINE_APPLIED,
    LINE_PENDING,
    LINE_DOUBLED, // two branches applied it, and their merge has left it in the file twice
} LineState;

typedef struct {
    EditWords words; // none if a quote stays open
    AppliedEdit known_as;
    LineState state;
    bool is_set; // its verb is `set`, so it is pending for as long as it stands
    uint32_t number;
    Slice text;        // with its line end
    EditReport report; // of a pending line, once a build has carried it out
} EditLine;

typedef VEC(EditLine) EditLines;

typedef struct {
    const char *path;
    DecodedText decoded;
    bool has_returns; // so a new line ends in CRLF

    EditLines lines; // without blank ones and comments
} EditsFile;

// The ledger keeps a line's words in one event, so they have a limit. It never has those of a
// `set`.
bool edits_check_length(size_t size, Where where, Diagnostics *diags);

// A file that is not there has no lines.
bool edits_file_read(Arena *arena, const char *path, const Ledger *ledger, EditsFile *file,
                     Diagnostics *diags);

// The files that its `paint` lines name, whether or not those are applied.
Strings edits_file_paint_files(Arena *arena, const char *path);

// The file with those words at its end, in the form that it was saved in. If equal lines were
// applied and then removed they come back, since the new one would be taken for one of them.
Slice edits_file_with(Arena *arena, const EditsFile *file, const Ledger *ledger, const char *words,
                      AppliedEdit *added);

Slice edits_file_without(Arena *arena, const EditsFile *file, const EditLine *line);

// The file without the `set` lines before `end`, and with those `lines` in front of it. `end` is
// the index of a line, or their count.
Slice edits_file_with_sets(Arena *arena, const EditsFile *file, uint32_t end, Strings lines);
