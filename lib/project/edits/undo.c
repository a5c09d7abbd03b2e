#include "project/edits/undo.h"

#include "os/file.h"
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

const EditLine *undo_find_line(const EditsFile *file, uint32_t number, Diagnostics *diags) {
    const EditLine *found = NULL;
    FOR_EACH (line, file->lines) {
        found = line->state == LINE_PENDING && (!number || line->number == number) ? line : found;
    }
    if (!found) {
        diag_error(diags, DIAG_NOTHING_TO_UNDO, (Where){file->path, number, 0},
                   "there is no line here that the ledger has not recorded");
        diag_hint(diags,
                  "only a draft's edit can be undone. For another, make the opposite edit, or "
                  "restore the ledger and this file together");
    }
    return found;
}

EditFile undo_find_stroke(Arena *arena, const EditsFile *file, const EditLine *line) {
    if (line->words.count != 2 || line->known_as.repeat ||
        !string_equal(line->words.items[0].text, verb_name(VERB_PAINT))) {
        return (EditFile){0};
    }
    const char *name = line->words.items[1].text;
    EditFile stroke = {.path = path_join(arena, path_folder(arena, file->path), name)};
    bool is_ours = stroke_file_is_one(name) &&
                   file_read(arena, stroke.path, (Where){0}, &stroke.contents,
                             &(Diagnostics){.arena = arena}) &&
                   string_equal(name, stroke_file_name(arena, stroke.contents));
    return is_ours ? stroke : (EditFile){0};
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
    const EditLine *last = undo_find_line(&file, 0, diags);
    if (!last) {
        return undone;
    }
    FOR_EACH (line, file.lines) {
        undone.left += line != last && line->state == LINE_PENDING;
    }
    Slice contents = edits_file_without(arena, &file, last);
    if (!options->dry_run) {
        if (!transaction_stage(transaction, map.edits, &contents, 1) ||
            !transaction_commit(transaction)) {
            return undone;
        }
        const char *stroke = undo_find_stroke(arena, &file, last).path;
        if (stroke) {
            file_remove(stroke); // one that stays does no harm
        }
    }
    return (Undone){last->known_as.words, {map.edits, last->number, 0}, undone.left};
}

Undone edit_undo(Arena *arena, const UndoOptions *options, Diagnostics *diags) {
    Arena *locks = arena_child(arena);
    Undone undone = undo(arena, options, transaction_begin(locks, options->rollback, diags), diags);
    arena_destroy(locks);
    return undone;
}
