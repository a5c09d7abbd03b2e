#include "project/edits/pending_edits.h"

#include "ledger/lines.h"
#include "os/path.h"
#include "project/edits/set_lines.h"
#include "source/edits/edit_read.h"
#include "source/edits/stroke_file.h"

static void read_line(Arena *arena, const EditLine *line, EditContext context, Edits *edits,
                      Diagnostics *diags) {
    Edit edit;
    if (line->state == LINE_DOUBLED) {
        diag_warning(diags, DIAG_DOUBTFUL_EDIT, context.where,
                     "both sides of the merge applied this line, so it counts once");
        diag_hint(diags, "if it is meant twice, give it to mapc edit");
    } else if (line_is_conflict_marker(line->text)) {
        diag_error(diags, DIAG_BAD_EDIT, context.where, "git has left a conflict marker here");
        diag_hint(diags,
                  "keep the lines of both sides and take the markers out; \"%s merge=union\" in "
                  ".gitattributes makes git do that",
                  path_name(context.where.file));
    } else if (!line->words.count) {
        diag_error(diags, DIAG_OPEN_QUOTE, context.where, "a quote in this line is never closed");
        diag_hint(diags, "close it, or put the whole word in double quotes");
    } else if (edit_read(arena, line->words, context, &edit, diags) && !line->is_set) {
        PUSH(arena, *edits, edit);
        if (edit.verb == VERB_PAINT && edit.has_shape) {
            diag_warning(
                diags, DIAG_DOUBTFUL_EDIT, context.where,
                "this line is applied once, and can be replayed only while %s stays as it is",
                edit.file);
            diag_hint(diags, "commit that picture, and give the next one to mapc edit paint, which "
                             "keeps only the changed pixels");
        }
    }
}

bool pending_edits_read(Arena *arena, const char *path, EditWords added, const Ledger *ledger,
                        Canvas canvas, PendingEdits *pending, Diagnostics *diags) {
    *pending = (PendingEdits){.added = added};
    if (!edits_file_read(arena, path, ledger, &pending->file, diags)) {
        return false;
    }
    Diagnostics found = {.arena = arena};
    const char *folder = path_folder(arena, path);
    FOR_EACH (line, pending->file.lines) {
        if (line->state != LINE_APPLIED) {
            read_line(arena, line, (EditContext){{path, line->number, 0}, canvas, folder},
                      &pending->edits, &found);
        }
    }
    diag_append_capped(&found, path, "wrong lines", diags);
    Edit edit;
    if (found.failures ||
        (added.count && !edit_read(arena, added, (EditContext){{0}, canvas, "."}, &edit, diags))) {
        return false;
    }
    if (added.count && edit.verb != VERB_SET) {
        if (!edits_check_length(strlen(edit_words_join(arena, added)), (Where){0}, diags)) {
            return false;
        }
        PUSH(arena, pending->edits, edit);
    }
    if (pending->edits.count && ledger_record_count(ledger) && !ledger_has_outlines(ledger)) {
        diag_error(diags, DIAG_NEEDS_OUTLINES, pending->edits.items[0].where,
                   "an edit needs outlines, and %s has none", ledger_path(ledger));
        diag_hint(diags, "run mapc upgrade first, which changes nothing on the map");
        return false;
    }
    return true;
}

// The line of `paint` names the file with its stroke, and not the picture.
static const char *words_of_added(Arena *arena, const PendingEdits *pending,
                                  const EditReport *report, DoneEdits *done) {
    if (!report->stroke.owners.count) {
        return edit_words_join(arena, pending->added);
    }
    Slice contents = stroke_file_text(arena, &report->stroke);
    const char *name = stroke_file_name(arena, contents);
    PUSH(arena, done->files,
         (EditFile){path_join(arena, path_folder(arena, pending->file.path), name), contents});
    return string_format(arena, "%s %s", verb_name(VERB_PAINT), name);
}

// Returns the line as the ledger is to know it.
static AppliedEdit add_to_file(Arena *arena, const PendingEdits *pending, const Ledger *ledger,
                               DoneEdit edit, DoneEdits *done) {
    AppliedEdit added;
    Slice contents = edits_file_with(arena, &pending->file, ledger, edit.words, &added);
    PUSH(arena, done->files, (EditFile){pending->file.path, contents});
    PUSH(arena, done->list, edit);
    return added;
}

DoneEdits pending_edits_finish(Arena *arena, const PendingEdits *pending, const Ledger *ledger,
                               const EditReport *reports) {
    DoneEdits done = {0};
    Text events = {.arena = arena};
    FOR_EACH (line, pending->file.lines) {
        if (line->state != LINE_APPLIED && !line->is_set) {
            event_write(&events, &(Event){EVENT_EDIT, .edit = line->known_as});
        }
        if (line->state == LINE_PENDING) {
            EditReport none = {0};
            PUSH(arena, done.list,
                 (DoneEdit){line->known_as.words, line->number, line->is_set ? none : *reports++});
        }
    }
    if (pending->added.count && edit_verb(arena, pending->added) != VERB_SET) {
        DoneEdit edit = {words_of_added(arena, pending, reports, &done), 0, *reports};
        event_write(&events,
                    &(Event){EVENT_EDIT, .edit = add_to_file(arena, pending, ledger, edit, &done)});
    }
    done.events = text_slice(&events);
    return done;
}

// The file's, and the one that is being added.
static EditLines lines_with_reports(Arena *arena, const PendingEdits *pending,
                                    const DoneEdits *done) {
    EditLines lines = {0};
    const DoneEdit *edit = done->list.items;
    FOR_EACH (line, pending->file.lines) {
        PUSH(arena, lines, *line);
        if (line->state == LINE_PENDING) {
            lines.items[lines.count - 1].report = edit++->report;
        }
    }
    if (pending->added.count) {
        bool is_set = edit_verb(arena, pending->added) == VERB_SET;
        EditReport none = {0};
        PUSH(arena, lines,
             (EditLine){.words = pending->added,
                        .state = LINE_PENDING,
                        .is_set = is_set,
                        .report = is_set ? none : edit->report});
    }
    return lines;
}

void pending_edits_add_data(Arena *arena, const PendingEdits *pending, const DataTables *tables,
                            const Ledger *after, bool is_draft, Atlas *atlas, DoneEdits *done,
                            Diagnostics *diags) {
    EditLines lines = lines_with_reports(arena, pending, done);
    DataTables set = *tables;
    SetLines sets = set_lines_read(arena, pending->file.path, lines, after, &set, diags);
    DoneEdit *edit = done->list.items;
    FOR_EACH (line, sets) {
        EditReport report = {.sentences = {&line->sentence, 1, 1}};
        if (!line->number) {
            // No later build could tell what a parent held at this line.
            add_to_file(arena, pending, after,
                        (DoneEdit){edit_words_join(arena, line->words), 0, report}, done);
            break;
        }
        while (edit->number != line->number) {
            edit++;
        }
        edit->report = report;
    }
    done->sets_values = sets.count;
    data_add_to_atlas(arena, sets.count ? &set : tables, after, is_draft, atlas, diags);
}
