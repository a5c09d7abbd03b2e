// Keeps a session up with the project's files.
#include "project/session/steps.h"

#include "os/file.h"
#include "project/files/ledger_map.h"
#include "project/files/output_files.h"
#include "project/files/stored_map.h"
#include "source/settings/map_file.h"

static const char *pack_path(Arena *arena, const Session *session, const MapFile *map) {
    const char *folder = session->options.output ? session->options.output : map->output;
    return folder ? path_join(arena, folder, OUTPUT_NAMES[OUTPUT_PACK]) : NULL;
}

ProjectStamps stamps_take_in(Arena *parent, const Session *session) {
    Arena *arena = arena_child(parent);
    Strings paths = build_inputs(arena, &session->options);
    EditFile edits = {paths.items[--paths.count], slice_of("")};
    file_read(arena, edits.path, (Where){0}, &edits.contents, &(Diagnostics){.arena = arena});
    uint64_t ledger = files_stamp((Strings){paths.items + paths.count - 2, 2, 2});
    ProjectStamps stamps = {files_stamp(paths), ledger, stamp_of_edits(edits),
                            files_stamp(edits_file_paint_files(arena, edits.path)),
                            file_stamp(pack_path(arena, session, &session->sources.loaded.map), 0)};
    arena_destroy(arena);
    return stamps;
}

ProjectStamps stamps_take(const Session *session) {
    return stamps_take_in(session->arena, session);
}

static void open_sources(Session *session) {
    const BuildOptions *options = &session->source_options;
    OpenSources *sources = &session->sources;
    memo_clear(session->draft_options.memo);
    arena_reset(sources->arena);
    if (sources->diags.worst == SEVERITY_SYSTEM) {
        memo_clear(options->memo);
    }
    sources->diags = (Diagnostics){.arena = sources->arena};
    sources->compiled = NULL;
    if (build_load_sources(sources->arena, options, NULL, &sources->loaded, &sources->diags)) {
        sources->compiled = build_compile_sources(sources->arena, sources->arena, options,
                                                  &sources->loaded, &sources->diags);
    }
    memo_end_round(options->memo, sources->compiled != NULL);
}

static bool read_outputs(Arena *arena, const Session *session, StoredMap *map) {
    const LoadedBuild *loaded = &session->sources.loaded;
    const char *path = pack_path(arena, session, &loaded->map);
    Diagnostics ignored = {.arena = arena};
    FileRef pack = {path, path, .exists = true};
    if (!stored_map_read(arena, &pack, true, map, &ignored) || !stored_map_is_issued(map) ||
        map->revision.id != stored_revision_of(loaded->ledger).id) {
        return false;
    }
    stored_map_find_warnings(arena, map, &loaded->map);
    return true;
}

// The outputs know more than the ledger does, such as the straits.
static void open_before(Session *session) {
    const Ledger *ledger = session->sources.loaded.ledger;
    uint64_t stamp = hash_number(session->stamps.pack, session->stamps.ledger);
    if (!ledger || stamp == session->before_stamp) {
        return;
    }
    session->before_stamp = stamp;
    Arena *arena = arena_child(session->arena);
    StoredMap map;
    session->has_outputs = read_outputs(arena, session, &map);
    bool is_known = session->has_outputs ||
                    stored_map_of_ledger(arena, "", ledger, &map, &(Diagnostics){.arena = arena});
    map.name = session->state.title;
    KeptMap *before = &session->before;
    arena_reset(before->arena);
    before->map = is_known ? page_map_of(before->arena, &map, session->options.threads) : NULL;
    arena_destroy(arena);
}

void session_catch_up(Session *session, ProjectStamps now) {
    ProjectStamps was = session->stamps;
    // Closing a file changes no stamp.
    bool was_held = diag_find(&session->state.diags, DIAG_FILE_HELD) != NULL;
    if (now.sources != was.sources || was_held) {
        open_sources(session);
        now.pack = stamps_take(session).pack; // the map file tells where that is
    }
    session->stamps = session->last_look = now;
    if (!stamps_agree(now, was) || now.pack != was.pack || was_held) {
        open_before(session);
        draft_adopt(session, draft_make(session, (EditWords){0}));
    }
}

// The gates that were asked for are Apply's.
static BuildOptions options_for_drafts(Arena *arena, const BuildOptions *options) {
    BuildOptions draft = *options;
    draft.draft = draft.dry_run = true;
    draft.strict = false;
    draft.max_retired = NO_LIMIT_GIVEN;
    draft.protect = (Strings){0};
    draft.memo = memo_create(arena);
    return draft;
}

Session *session_open(Arena *arena, const BuildOptions *options, Diagnostics *diags) {
    if (!file_exists(options->map)) {
        map_file_read(arena, options->map, &(MapFile){0}, diags);
        return NULL;
    }
    Session *session = NEW(arena, Session, 1);
    *session = (Session){arena, *options, options_for_drafts(arena, options),
                         .draft_options = options_for_drafts(arena, options)};
    session->sources.arena = arena_child(arena);
    session->before.arena = arena_child(arena);
    const char *folder = path_real(arena, path_folder(arena, options->map));
    session->state.title = path_name(folder ? folder : options->map);
    session_catch_up(session, stamps_take(session));
    return session;
}

const SessionState *session_look(Session *session) {
    ProjectStamps now = stamps_take(session);
    if (stamps_agree(now, session->last_look) && now.pack == session->last_look.pack) {
        session_catch_up(session, now);
    } else {
        session->last_look = now;
    }
    return &session->state;
}

const SessionState *session_state(const Session *session) {
    return &session->state;
}
