#include "project/history/report_file.h"

#include "base/glob.h"
#include "os/file.h"
#include "source/tables/csv.h"
#include "source/text/decode.h"

// A spreadsheet may have saved it with another separator or encoding.
static bool is_report(Arena *arena, Slice saved) {
    DecodedText file;
    Slice header;
    return text_decode(arena, saved, &file) &&
           (!slice_next_line(&file.text, &header) || glob_match("by?group?name?level?*", header));
}

static bool may_replace(Arena *arena, const char *path, Diagnostics *diags) {
    Slice saved;
    if (!file_exists(path)) {
        return true;
    }
    if (!file_read(arena, path, (Where){0}, &saved, diags)) {
        return false;
    }
    if (is_report(arena, saved)) {
        return true;
    }
    diag_error(diags, DIAG_FILE_EXISTS, (Where){.file = path},
               "this is not a report, so it is left as it is");
    diag_hint(diags, "give --out another name, such as keys.csv");
    return false;
}

bool report_file_write(Arena *arena, const char *path, Slice table, Rollback *rollback,
                       Diagnostics *diags) {
    if (!may_replace(arena, path, diags)) {
        return false;
    }
    Arena *scope = arena_child(arena);
    Text start = csv_begin(scope);
    Slice parts[] = {text_slice(&start), table};
    Transaction *transaction = transaction_begin(scope, rollback, diags);
    bool written = transaction_stage(transaction, path, parts, COUNT_OF(parts)) &&
                   transaction_commit(transaction);
    arena_destroy(scope);
    return written;
}
