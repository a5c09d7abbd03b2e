#include "project/edits/undo.h"

#include "os/file.h"
#include "project/edits/edits_file.h"
#include "source/edits/edit_read.h"
#include "source/edits/stroke_file.h"
#include "source/settings/map_file.h"

static const Ledger *read_ledger(Arena *arena, const char *path, Diagnostics *diags) {
    Slice text;
    if (!file_exists(path)) {
        return ledger_empty(arena, path);
    }
    return file_read(arena, path, (Where){0}, &text, diags) ? ledger_read(arena, path, text, diags)
                                                            : NULL;
}

// Only a file that `paint` wrote for this line alone, and that is as it wrote it.
static void remove_stroke(Arena *arena, const EditsFile *file, const EditLine *line) {
    if (line->words.count != 2 || line->known_as.repeat ||
        !string_equal(line->words.items[0].text, verb_name(VERB_PAINT))) {
        return;
    }
    const char *name = line->words.items[1].text;
    const char *path = path_join(arena, path_folder(arena, file->path), name);
    Slice contents;
    if (stroke_file_is_one(name) &&
        file_read(arena, path, (Where){0}, &contents, &(Diagnostics){.arena = arena}) &&
        string_equal(name, stroke_file_name(arena, contents))) {
        file_remove(path); // one that stays does no harm
    }
}

static Undone undo(Arena *arena, const UndoOptions *options, Transaction *transaction,
                   Diagnostics *diags) {
    Undone undone = {0};
    MapFile map;
    if (!map_file_read(arena, options->map, &map, diags)) {
        return undone;
    }
    const char *path = options->ledger ? options->ledger : map.ledger;
    const Ledger *ledger = options->dry_run || transaction_lock(transaction, path)
                               ? read_ledger(arena, path, diags)
                               : NULL;
    EditsFile file;
    if (!ledger || !edits_file_read(arena, map.edits, ledger, &file, diags)) {
        return undone;
    }
    const EditLine *last = NULL;
    FOR_EACH (line, file.lines) {
        undone.left += last && line->state == LINE_PENDING;
        last = line->state == LINE_PENDING ? line : last;
    }
    if (!last) {
        diag_error(diags, DIAG_NOTHING_TO_UNDO, (Where){.file = map.edits},
                   "there is no line here that the ledger has not recorded");
        diag_hint(diags,
                  "only a draft's edit can be undone. For another, make the opposite edit, or "
                  "restore the ledger and this file together");
        return undone;
    }
    Slice contents = edits_file_without(arena, &file, last);
    if (!options->dry_run) {
        if (!transaction_stage(transaction, map.edits, &contents, 1) ||
            !transaction_commit(transaction)) {
            return undone;
        }
        remove_stroke(arena, &file, last);
    }
    return (Undone){last->known_as.words, {map.edits, last->number, 0}, undone.left};
}

Undone edit_undo(Arena *arena, const UndoOptions *options, Diagnostics *diags) {
    Arena *locks = arena_child(arena);
    Undone undone = undo(arena, options, transaction_begin(locks, options->rollback, diags), diags);
    arena_destroy(locks);
    return undone;
}
