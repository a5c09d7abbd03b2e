// Makes a draft in memory, and tells of it.
#include "project/session/steps.h"

#include "output/viewer/served_map.h"

Draft draft_make(const Session *session, EditWords added) {
    const OpenSources *sources = &session->sources;
    const BuildOptions *options = &session->draft_options;
    Arena *arena = arena_child(session->arena);
    Draft draft = {arena, sources->loaded, .diags.arena = arena};
    diag_append(&draft.diags, &sources->diags);
    if (sources->compiled && build_load_edits(arena, options, added, &draft.loaded, &draft.diags)) {
        draft.result =
            build_compile_edits(arena, options, &draft.loaded, sources->compiled, &draft.diags);
        draft.result.compiled = draft.result.compiled && build_gate(arena, options, &draft.loaded,
                                                                    &draft.result, &draft.diags);
    }
    return draft;
}

void map_keep(KeptMap *kept, const StoredMap *map, int threads) {
    arena_reset(kept->arena);
    kept->shown = (ShownMap){0};
    if (map) {
        Slice bytes = served_map(kept->arena, map, threads);
        kept->shown = (ShownMap){revision_id_text(kept->arena, hash_slice(bytes, 0)), bytes};
    }
}

bool session_read_edits(Arena *arena, const Session *session, EditsFile *file, Diagnostics *diags) {
    const LoadedBuild *loaded = &session->sources.loaded;
    return loaded->ledger && edits_file_read(arena, loaded->map.edits, loaded->ledger, file, diags);
}

// While the files cannot tell which are pending, the lines stay as they were last known.
static void list_lines(const Session *session, const Draft *draft, SessionState *state) {
    EditsFile file;
    if (!session_read_edits(draft->arena, session, &file, &(Diagnostics){.arena = draft->arena})) {
        FOR_EACH (line, session->state.lines) {
            PUSH(draft->arena, state->lines,
                 (DraftLine){slice_copy(draft->arena, slice_of(line->words)),
                             .number = line->number});
        }
        return;
    }
    FOR_EACH (line, file.lines) {
        if (line->state == LINE_PENDING) {
            PUSH(draft->arena, state->lines,
                 (DraftLine){line->known_as.words, .number = line->number});
        }
    }
    for (uint32_t i = 0; i < MIN(state->lines.count, draft->result.edits.list.count); i++) {
        state->lines.items[i].report = draft->result.edits.list.items[i].report;
    }
}

void draft_adopt(Session *session, Draft draft) {
    const BuildResult *result = &draft.result;
    const Ledger *ledger = draft.loaded.ledger;
    SessionState state = {session->state.serial + 1, .title = session->state.title,
                          .is_drafted = result->compiled, .diags = draft.diags};
    const uint64_t seen[] = {session->stamps.sources, session->stamps.edits,
                             session->stamps.painted};
    state.version = revision_id_text(draft.arena, hash_bytes(seen, sizeof seen, 0));
    state.revision = ledger ? ledger_history(ledger)->revisions.count : session->state.revision;
    list_lines(session, &draft, &state);
    if (result->compiled) {
        StoredMap map = {state.title, result->atlas, result->geography,
                         .ledger = result->changes.ledger};
        if (!result->changes_ledger) {
            map.revision = stored_revision_of(ledger);
        }
        map_keep(&session->after, &map, session->options.threads);
        memcpy(state.levels, result->changes.levels, sizeof state.levels);
    }
    state.before = session->before.shown;
    state.after = session->after.shown.id ? session->after.shown : state.before;
    state.can_apply = result->compiled && (!session->has_outputs || state.lines.count ||
                                           !string_equal(state.before.id, state.after.id));
    const RedoStep *redo = session_next_redo(session, state.revision);
    state.redo = redo ? redo->words : NULL;
    session->state = state;
    arena_destroy(session->state_arena);
    session->state_arena = draft.arena;
}
