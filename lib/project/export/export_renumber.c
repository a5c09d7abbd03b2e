#include "project/export/export_renumber.h"

#include "games/write/renumbering.h"
#include "os/file.h"
#include "project/export/id_uses.h"

static const char *beside_mod(const GameExport *game, const char *name) {
    return path_join(game->arena, game->top, name);
}

static void rename_files(Mod *mod, GameFileList files, Strings names) {
    Slice *contents = NEW(mod->arena, Slice, files.count);
    for (uint32_t i = 0; i < files.count; i++) {
        contents[i] = files.items[i]->decoded.saved;
        game_file_delete(files.items[i]);
    }
    for (uint32_t i = 0; i < files.count; i++) {
        GameFile *file = mod_file(mod, names.items[i]);
        if (file->exists) {
            diag_gate(mod->diags, DIAG_STALE_ID, (Where){.file = file->path},
                      "%s would be renamed to this, which is there already", files.items[i]->name);
            diag_hint(mod->diags, "remove this file, or let --renumber --apply cover it too");
        }
        game_file_set(file, contents[i]);
        file->is_written = true;
    }
}

// Returns the file's new name, or NULL if it keeps its own.
static const char *edit_uses(const IdUses *uses, const IdChanges *changes) {
    GameFile *file = uses->file;
    const char *new_name = NULL;
    FOR_EACH (use, uses->list) {
        uint32_t id = id_changes_apply(changes, use->id);
        const char *name = path_name(file->name);
        if (id != use->id && use->in_name) {
            new_name =
                string_format(file->arena, "%.*s%u%s", (int)(name + use->span.start - file->name),
                              file->name, id, name + use->span.end);
        } else if (id != use->id) {
            game_file_replace(file, use->span, string_format(file->arena, "%u", id));
        }
    }
    return new_name;
}

// Returns what it takes to undo this.
static IdSwaps change_ids(GameExport *game, ModIdUses all, const IdChanges *changes) {
    Arena *arena = game->arena;
    IdSwaps done = {.moves = changes->moves};
    Strings new_names = {0};
    GameFileList renamed = {0};
    FOR_EACH (uses, all) {
        export_renumber_map_file(game, uses->file, changes, &done.left_out);
        const char *name = edit_uses(uses, changes);
        if (name) {
            game_file_apply(uses->file);
            PUSH(arena, renamed, uses->file);
            PUSH(arena, new_names, name);
            PUSH(arena, done.files, name);
        }
    }
    FOR_VALUES (file, game->mod->files) {
        if (file->edits.count) {
            PUSH(arena, done.files, file->name);
        }
    }
    mod_apply(game->mod);
    rename_files(game->mod, renamed, new_names);
    return done;
}

bool export_undo_renumbering(Export *job, GameExport *game) {
    const char *path =
        path_join(job->arena, game->destination, beside_mod(game, ID_SWAPS_FILE_NAME));
    IdSwaps swaps;
    job->ids_before = game->ids;
    job->was_renumbered = game->game->refers_to_locations != BY_NAME && file_exists(path);
    if (!job->was_renumbered) {
        return true;
    }
    if (!id_swaps_read(job->arena, path, &swaps, job->diags)) {
        return false;
    }
    uint32_t known = game->mod->files.count;
    GameFileList files = {0};
    FOR_VALUES (name, swaps.files) {
        const char *target = mod_target(game->mod, name);
        if (target && file_exists(path_join(job->arena, game->destination, target))) {
            PUSH(job->arena, files, mod_file(game->mod, name));
        }
    }
    ModIdUses uses;
    IdChanges changes = id_changes_create(job->arena, swaps.moves, (Indexes){0});
    changes.restored = swaps.left_out;
    if (id_uses_find(job, game, files, false, &uses)) {
        change_ids(game, uses, &changes);
    }
    for (uint32_t i = known; i < game->mod->files.count; i++) {
        game->mod->files.items[i]->is_read_ahead = true;
    }
    return !job->diags->failures;
}

static const ExportRow *row_of_id(const GameExport *game, uint32_t id) {
    uint32_t row = table_get_number(&game->table.by_id, id);
    return row == NONE ? NULL : &game->rows[row];
}

// Rows without pixels, and ids without rows. In use, they are no gaps.
static Indexes unpainted_in_use(const GameExport *game, ModIdUses all) {
    uint32_t highest =
        game->order.count ? game->rows[game->order.items[game->order.count - 1]].id : 0;
    Indexes ids = {0};
    FOR_EACH (uses, all) {
        FOR_EACH (use, uses->list) {
            const ExportRow *row = row_of_id(game, use->id);
            if (row ? row->record == NONE || row->is_padding : use->id < highest) {
                PUSH(game->arena, ids, use->id);
            }
        }
    }
    return ids;
}

static void report_stale_ids(const GameExport *game, ModIdUses all, const IdChanges *changes) {
    Diagnostics found = {.arena = game->arena};
    bool is_for_good = game->flags.apply;
    FOR_EACH (uses, all) {
        FOR_EACH (use, uses->list) {
            uint32_t to = id_changes_apply(changes, use->id);
            if (!id_changes_drop(changes, use->id) && to <= use->id) {
                continue;
            }
            diag_add(&found, is_for_good ? SEVERITY_GATE : SEVERITY_WARNING, DIAG_STALE_ID,
                     (Where){uses->file->path, use->line, use->column}, "%u has no pixels%s",
                     use->id,
                     is_for_good ? ", and another location may get its id"
                     : to == use->id
                         ? ", and loses its row"
                         : string_format(game->arena, ", and becomes %u, which has no row", to));
        }
    }
    diag_append_capped(&found, game->destination, "such ids", game->diags);
    if (found.list.count) {
        diag_hint(game->diags,
                  "%sexport without --renumber, run mapc check --game %s --fix on the mod, and "
                  "settle what that leaves",
                  is_for_good ? "nothing was written; first " : "", game->game->name);
    }
}

static void report_waived(const GameExport *game, ModIdUses all, const IdChanges *changes) {
    FOR_EACH (uses, all) {
        FOR_EACH (use, uses->waived) {
            uint32_t to = id_changes_apply(changes, use->id);
            if (to < use->id) {
                diag_warning(game->diags, DIAG_LEFT_FOR_PERSON,
                             (Where){uses->file->path, use->line, use->column},
                             "%u is waived here, so it stays; if it is the location, write %u",
                             use->id, to);
            }
        }
    }
}

static void note_unpainted(GameExport *game, const IdChanges *changes) {
    uint32_t count = changes->unpainted;
    if (count) {
        text_addf(&game->notes, "%u id%s without pixels stay%s, since the mod's files use %s.\n",
                  count, plural(count), count == 1 ? "s" : "", count == 1 ? "it" : "them");
    }
}

// Returns what is to be undone by the next export.
static IdSwaps close_gaps(Export *job, GameExport *game) {
    bool is_for_good = game->flags.apply;
    ModIdUses uses;
    if (!id_uses_find(job, game, game->mod->files, is_for_good, &uses)) {
        return (IdSwaps){0};
    }
    IdChanges changes =
        export_close_gaps(game, is_for_good ? unpainted_in_use(game, uses) : (Indexes){0});
    report_stale_ids(game, uses, &changes);
    report_waived(game, uses, &changes);
    note_unpainted(game, &changes);
    IdSwaps swaps = change_ids(game, uses, &changes);
    if (is_for_good && swaps.files.count) {
        game->ids = export_ids_after(game, &changes);
    }
    return is_for_good ? (IdSwaps){0} : swaps;
}

bool export_renumber(Export *job, GameExport *game) {
    bool has_ids = game->game->refers_to_locations != BY_NAME;
    IdSwaps swaps = game->flags.renumber && has_ids ? close_gaps(job, game) : (IdSwaps){0};
    if (game->ids != job->ids_before) {
        PUSH(job->arena, game->files,
             (ExportFile){beside_mod(game, GAME_IDS_FILE_NAME),
                          .contents = game_ids_write(job->arena, game->ids)});
    }
    if (swaps.files.count || job->was_renumbered) {
        PUSH(job->arena, game->files,
             (ExportFile){beside_mod(game, ID_SWAPS_FILE_NAME), id_swaps_write(job->arena, swaps),
                          .is_removed = !swaps.files.count});
    }
    return !job->diags->failures;
}
