// Makes a draft in memory, and tells of it.
#include "project/session/steps.h"

Draft draft_make(const Session *session, EditWords added) {
    const OpenSources *sources = &session->sources;
    const BuildOptions *options = &session->draft_options;
    Arena *arena = arena_child(session->arena);
    Draft draft = {arena, sources->loaded, .diags.arena = arena,
                   .shown.arena = arena_child(session->arena)};
    diag_append(&draft.diags, &sources->diags);
    if (sources->compiled && build_load_edits(arena, options, added, &draft.loaded, &draft.diags)) {
        draft.result =
            build_compile_edits(arena, options, &draft.loaded, sources->compiled, &draft.diags);
        draft.result.compiled = draft.result.compiled && build_gate(arena, options, &draft.loaded,
                                                                    &draft.result, &draft.diags);
    }
    memo_end_round(options->memo, draft.result.compiled);
    return draft;
}

bool session_read_edits(Arena *arena, const Session *session, EditsFile *file, Diagnostics *diags) {
    const LoadedBuild *loaded = &session->sources.loaded;
    return loaded->ledger && edits_file_read(arena, loaded->map.edits, loaded->ledger, file, diags);
}

static Strings copy_strings(Arena *arena, Strings strings) {
    Strings copy = {0};
    FOR_VALUES (string, strings) {
        PUSH(arena, copy, slice_copy(arena, slice_of(string)));
    }
    return copy;
}

// While the files cannot tell which are pending, the lines stay as they were last known.
static void list_lines(Arena *arena, const Session *session, const Draft *draft,
                       SessionState *state) {
    EditsFile file;
    if (!session_read_edits(arena, session, &file, &(Diagnostics){.arena = arena})) {
        FOR_EACH (line, session->state.lines) {
            PUSH(arena, state->lines,
                 (DraftLine){slice_copy(arena, slice_of(line->words)), .number = line->number});
        }
        return;
    }
    FOR_EACH (line, file.lines) {
        if (line->state == LINE_PENDING) {
            PUSH(arena, state->lines, (DraftLine){line->known_as.words, .number = line->number});
        }
    }
    for (uint32_t i = 0; i < MIN(state->lines.count, draft->result.edits.list.count); i++) {
        const EditReport *report = &draft->result.edits.list.items[i].report;
        state->lines.items[i].report =
            (EditReport){.sentences = copy_strings(arena, report->sentences),
                         .issued = copy_strings(arena, report->issued),
                         .retired = copy_strings(arena, report->retired)};
    }
}

void draft_show(Arena *arena, const Session *session, Draft *draft) {
    const BuildResult *result = &draft->result;
    StoredMap map = {session->state.title, result->atlas, result->geography,
                     .ledger = result->changes.ledger};
    if (!result->changes_ledger) {
        map.revision = stored_revision_of(draft->loaded.ledger);
    }
    draft->shown.map = page_map_of(arena, &map, session->options.threads);
    if (session->after.map) {
        draft->patch = page_map_patch(arena, session->after.map, draft->shown.map);
    }
}

void draft_discard(Draft draft) {
    arena_destroy(draft.shown.arena);
    arena_destroy(draft.arena);
}

static bool are_one_map(const PageMap *a, const PageMap *b) {
    return a && b && string_equal(page_map_id(a), page_map_id(b));
}

void draft_adopt(Session *session, Draft draft) {
    Arena *arena = arena_child(session->arena);
    const BuildResult *result = &draft.result;
    const Ledger *ledger = draft.loaded.ledger;
    SessionState state = {session->state.serial + 1, .title = session->state.title,
                          .is_drafted = result->compiled, .diags.arena = arena};
    diag_append(&state.diags, &draft.diags);
    const uint64_t seen[] = {session->stamps.sources, session->stamps.edits,
                             session->stamps.painted};
    state.version = revision_id_text(arena, hash_bytes(seen, sizeof seen, 0));
    state.revision = ledger ? ledger_history(ledger)->revisions.count : session->state.revision;
    list_lines(arena, session, &draft, &state);
    if (result->compiled) {
        if (!draft.shown.map) {
            draft_show(draft.shown.arena, session, &draft);
        }
        KeptMap old = session->after;
        session->after = draft.shown;
        draft.shown = old;
        state.patch = draft.patch;
        memcpy(state.levels, result->changes.levels, sizeof state.levels);
    }
    state.before = session->before.map;
    state.after = session->after.map ? session->after.map : state.before;
    state.can_apply = result->compiled && (!session->has_outputs || state.lines.count ||
                                           !are_one_map(state.before, state.after));
    const RedoStep *redo = session_next_redo(session, state.revision);
    state.redo = redo ? redo->words : NULL;
    session->state = state;
    draft_discard(draft);
    arena_destroy(session->state_arena);
    session->state_arena = arena;
}
