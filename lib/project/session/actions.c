// What the designer does in a session. Each is done to the files, and only if they are as they were
// seen.
#include "project/session/steps.h"

#include "os/file.h"
#include "os/parallel.h"
#include "os/system.h"
#include "project/data/apply.h"
#include "project/edits/undo.h"

enum { LOCK_PATIENCE_SECONDS = 5, LOCK_POLL_MILLISECONDS = 50 };

// A build from the shell holds the lock for a moment. The lock lasts as long as `arena`, and so
// does `found`, to which the transaction reports.
static Transaction *wait_for_lock(Arena *arena, const Session *session, Diagnostics *found) {
    double deadline = clock_seconds() + LOCK_PATIENCE_SECONDS;
    for (;; clock_sleep(LOCK_POLL_MILLISECONDS)) {
        arena_reset(arena);
        *found = (Diagnostics){.arena = arena};
        Transaction *transaction = transaction_begin(arena, session->options.rollback, found);
        if (transaction_lock(transaction, ledger_path(session->sources.loaded.ledger))) {
            return transaction;
        }
        if (!diag_find(found, DIAG_LOCK_HELD) || clock_seconds() > deadline) {
            return NULL;
        }
    }
}

static bool is_as_seen(void *session) {
    return stamps_agree(stamps_take(session), ((const Session *)session)->stamps);
}

static SessionOutcome write_files(Arena *arena, const Session *session, const EditFile *files,
                                  uint32_t count, Diagnostics *diags) {
    Arena *locks = arena_child(arena);
    Diagnostics found;
    Transaction *transaction = wait_for_lock(locks, session, &found);
    bool is_staged = transaction != NULL;
    for (const EditFile *file = files; is_staged && file < files + count; file++) {
        is_staged = transaction_stage(transaction, file->path, &file->contents, 1);
    }
    // As late as can be, since a text editor knows nothing of the lock.
    SessionOutcome outcome = !is_staged ? OUTCOME_REFUSED
                             : !stamps_agree(stamps_take_in(locks, session), session->stamps)
                                 ? OUTCOME_OUTDATED
                             : transaction_commit(transaction) ? OUTCOME_DONE
                                                               : OUTCOME_REFUSED;
    diag_append(diags, &found);
    arena_destroy(locks);
    return outcome;
}

// The state has the map's usual warnings.
static void tell_of_request(const Diagnostics *all, Diagnostics *diags) {
    FOR_EACH (found, all->list) {
        if (found->severity != SEVERITY_WARNING ||
            (!found->where.file && found->id == DIAG_DOUBTFUL_EDIT)) {
            diag_append(diags, &(Diagnostics){.list = {found, 1, 1}});
        }
    }
}

static void forget_redo_steps(Session *session) {
    FOR_EACH (step, session->redo) {
        arena_destroy(step->arena);
    }
    session->redo.count = 0;
}

typedef struct {
    const Session *session;
    Draft *draft;
    SessionOutcome outcome;
    Diagnostics found;
} SaveJob;

static void save_draft(void *context) {
    SaveJob *job = context;
    const DoneEdits *done = &job->draft->result.edits;
    job->outcome = write_files(job->found.arena, job->session, done->files.items, done->files.count,
                               &job->found);
}

static void show_draft(void *context, Task task) {
    const SaveJob *job = context;
    draft_show(task.keep, job->session, job->draft);
}

// The page's map is made while the disk is waited for.
static SessionOutcome save_and_show(const Session *session, Draft *draft, Diagnostics *diags) {
    SaveJob job = {session, draft, .found.arena = draft->shown.arena};
    parallel_beside(draft->shown.arena, session->options.threads, save_draft, show_draft, &job);
    diag_append(diags, &job.found);
    return job.outcome;
}

static SessionOutcome edit(Session *session, EditWords words, Diagnostics *diags) {
    Draft draft = draft_make(session, words);
    tell_of_request(&draft.diags, diags);
    const DoneEdits *done = &draft.result.edits;
    SessionOutcome outcome = draft.result.compiled && done->files.count
                                 ? save_and_show(session, &draft, diags)
                                 : OUTCOME_REFUSED;
    if (outcome == OUTCOME_DONE) {
        forget_redo_steps(session);
        session->stamps.edits = stamp_of_edits(done->files.items[done->files.count - 1]);
        draft_adopt(session, draft);
    } else {
        draft_discard(draft);
    }
    return outcome;
}

static void keep_file(RedoStep *step, EditFile file) {
    PUSH(step->arena, step->files,
         (EditFile){slice_copy(step->arena, slice_of(file.path)),
                    slices_join(step->arena, &file.contents, 1)});
}

static SessionOutcome remove_line(Arena *scratch, Session *session, const EditsFile *file,
                                  const EditLine *line, Diagnostics *diags) {
    EditFile shorter = {file->path, edits_file_without(scratch, file, line)};
    SessionOutcome outcome = write_files(scratch, session, &shorter, 1, diags);
    if (outcome != OUTCOME_DONE) {
        return outcome;
    }
    RedoStep step = {arena_child(session->arena), .edits = stamp_of_edits(shorter),
                     .revision = session->state.revision};
    step.words = slice_copy(step.arena, slice_of(line->known_as.words));
    EditFile stroke = undo_find_stroke(scratch, file, line);
    if (stroke.path) {
        keep_file(&step, stroke);
        file_remove(stroke.path);
    }
    keep_file(&step, (EditFile){file->path, file->decoded.saved});
    PUSH(session->arena, session->redo, step);
    return outcome;
}

static SessionOutcome undo(Session *session, uint32_t number, Diagnostics *diags) {
    Arena *scratch = arena_child(session->arena);
    SessionOutcome outcome = OUTCOME_REFUSED;
    EditsFile file;
    if (session_read_edits(scratch, session, &file, diags)) {
        const EditLine *line = undo_find_line(&file, number, diags);
        outcome = line ? remove_line(scratch, session, &file, line, diags) : outcome;
    } else {
        tell_of_request(&session->sources.diags, diags);
    }
    arena_destroy(scratch);
    return outcome;
}

const RedoStep *session_next_redo(const Session *session, uint32_t revision) {
    const RedoStep *step =
        session->redo.count ? &session->redo.items[session->redo.count - 1] : NULL;
    return step && step->edits == session->stamps.edits && step->revision == revision ? step : NULL;
}

static SessionOutcome redo(Session *session, Diagnostics *diags) {
    const RedoStep *step = session_next_redo(session, session->state.revision);
    if (!step || !session->sources.loaded.ledger) {
        diag_error(diags, DIAG_NOTHING_TO_UNDO, (Where){0}, "there is no line to bring back");
        diag_hint(diags, "one can be redone only until the edits file or the ledger changes");
        return OUTCOME_REFUSED;
    }
    SessionOutcome outcome =
        write_files(session->arena, session, step->files.items, step->files.count, diags);
    if (outcome == OUTCOME_DONE) {
        arena_destroy(step->arena);
        session->redo.count--;
    }
    return outcome;
}

// A line that a later one needs is put back at once.
static SessionOutcome undo_if_sound(Session *session, uint32_t number, Diagnostics *diags) {
    bool is_last = !number || !session->state.lines.count ||
                   number == session->state.lines.items[session->state.lines.count - 1].number;
    bool was_drafted = session->state.is_drafted;
    SessionOutcome outcome = undo(session, number, diags);
    if (outcome != OUTCOME_DONE || is_last || !was_drafted) {
        return outcome;
    }
    session_catch_up(session, stamps_take(session));
    if (session->state.is_drafted) {
        return outcome;
    }
    const Diagnostic *fault = session->state.diags.list.items;
    while (fault->severity == SEVERITY_WARNING) {
        fault++;
    }
    diag_error(diags, DIAG_EDIT_REFUSED, (Where){fault->where.file, number, 0},
               "a later line needs this one. Without it, %s", fault->message);
    diag_hint(diags, "take back the later line first");
    return redo(session, diags) == OUTCOME_DONE ? OUTCOME_REFUSED : OUTCOME_DONE;
}

static SessionOutcome apply(Session *session, bool retire_names, Diagnostics *diags) {
    if (!session->state.is_drafted) {
        tell_of_request(&session->state.diags, diags);
        return OUTCOME_REFUSED;
    }
    Arena *arena = arena_child(session->arena);
    Diagnostics of_lock;
    bool is_free = wait_for_lock(arena, session, &of_lock) != NULL;
    diag_append(diags, &of_lock);
    arena_reset(arena);
    SessionOutcome outcome = OUTCOME_REFUSED;
    if (is_free) {
        BuildOptions options = session->options;
        options.retire_names |= retire_names;
        options.consent.ask = is_as_seen;
        options.consent.context = session;
        Diagnostics found = {.arena = arena};
        bool is_written = edits_apply_all(arena, &options, &found).written;
        tell_of_request(&found, diags);
        outcome = found.failures ? OUTCOME_REFUSED : is_written ? OUTCOME_DONE : OUTCOME_OUTDATED;
    }
    arena_destroy(arena);
    return outcome;
}

static SessionOutcome act(Session *session, const SessionRequest *request, Diagnostics *diags) {
    switch (request->action) {
    case ACTION_EDIT:
        return edit(session, request->words, diags);
    case ACTION_UNDO:
        return undo_if_sound(session, request->line, diags);
    case ACTION_REDO:
        return redo(session, diags);
    default:
        return apply(session, request->retire_names, diags);
    }
}

SessionOutcome session_act(Session *session, const SessionRequest *request, Diagnostics *diags) {
    session_catch_up(session, stamps_take(session));
    SessionOutcome outcome = string_equal(request->seen, session->state.version)
                                 ? act(session, request, diags)
                                 : OUTCOME_OUTDATED;
    session_catch_up(session, stamps_take(session));
    return outcome;
}
