#include "project/export/id_uses.h"

#include "check/scan.h"
#include "os/git.h"

typedef struct {
    GameExport *game;
    const char *top; // the real path of the mod
    KeyWords words;
    Rules rules;
    Arena *scratch;
    ModIdUses found;
} IdSearch;

FileSearch export_search(const Export *job, const GameExport *game, Diagnostics *diags) {
    FileSearch search = {0};
    const char *top = *game->top ? path_join(job->arena, game->destination, game->top) : NULL;
    PUSH(job->arena, search.paths, top ? top : game->destination);
    PUSH(job->arena, search.own_files, job->options.ledger);
    file_search_skip_map(job->arena, &search, &job->map);
    rules_add_game(job->arena, &search.rules, game->game->name, diags);
    // A killed export may have staged a file that the mod does not have yet.
    rules_add(job->arena, &search.rules, RULE_EXCLUDE, transaction_staged_path(job->arena, "**/*"),
              (Where){0}, diags);
    return search;
}

static IdUses scan_ids(const IdSearch *search, const char *name, Slice text) {
    Arena *scratch = search->scratch;
    GamePath path = {name, path_join(scratch, search->top, name), name, false};
    Scan scan = scan_text(scratch, scratch, &search->words, &search->rules, &path, text, true);
    IdUses uses = {0};
    FOR_EACH (mention, scan.mentions) {
        IdUseList *list = mention->waived ? &uses.waived : &uses.list;
        if (mention->use.id) {
            PUSH(search->game->arena, *list,
                 (IdUse){mention->use.id, mention->line, mention->column, mention->match.span,
                         mention->match.in_name});
        }
    }
    return uses;
}

static void add_own_file(IdSearch *search, GameFile *file) {
    if (file->exists && file->target) {
        IdUses uses = scan_ids(search, file->name, file->text);
        uses.file = file;
        PUSH(search->game->arena, search->found, uses);
        arena_reset(search->scratch);
    }
}

static void add_other_file(IdSearch *search, const GamePath *path, const char *name,
                           AbsentFiles *absent) {
    GameExport *game = search->game;
    DecodedText text;
    if (!file_search_read(search->scratch, path->shown, &text, game->diags)) {
        return;
    }
    if (git_is_lfs_pointer(text.saved) && absent_may_be_text(name)) {
        PUSH(game->arena, *absent, (AbsentFile){path->shown, ABSENCE_LFS});
    }
    IdUses uses = scan_ids(search, name, text.text);
    uses.file = uses.list.count || uses.waived.count ? mod_file(game->mod, name) : NULL;
    if (uses.file) {
        PUSH(game->arena, search->found, uses);
    }
}

static void add_other_files(IdSearch *search, GamePaths paths, AbsentFiles absent) {
    GameExport *game = search->game;
    const Mod *mod = game->mod;
    // The folder is only part of a mod if it is not named as the game has it.
    const char *prefix = "";
    FOR_EACH (folder, mod->folders) {
        prefix = folder->target ? folder->prefix : prefix;
    }
    FOR_EACH (path, paths) {
        const char *name = path_join(game->arena, prefix, path->below);
        uint32_t known =
            table_get(&mod->by_name, slice_of(name_lower(game->arena, slice_of(name))));
        const GameFile *file = known == NONE ? NULL : mod->files.items[known];
        if (!file) {
            add_other_file(search, path, name, &absent);
            arena_reset(search->scratch);
        } else if (file->exists && file_exists(file->path) &&
                   !file_is_same(file->path, path->shown)) {
            diag_gate(game->diags, DIAG_NOT_CHECKED, (Where){.file = path->shown},
                      "only its case tells this name from %s, so it cannot be renumbered",
                      file->path);
            diag_hint(game->diags, "rename or remove one of the two");
        }
    }
    absent_report(absent, game->diags);
}

// To waive an id everywhere is to say something of its place, and not that a number is no id.
static Rules without_broad_waivers(Arena *arena, Rules all) {
    Rules rules = all;
    rules.waivers = (Waivers){0};
    FOR_EACH (waiver, all.waivers.list) {
        if (waiver->files) {
            waivers_add(arena, &rules.waivers, *waiver);
        }
    }
    return rules;
}

bool id_uses_find(const Export *job, GameExport *game, GameFileList files, bool with_all,
                  ModIdUses *uses) {
    Arena *arena = job->arena;
    FileSearch in_mod = export_search(job, game, job->diags);
    const char *top = path_real(arena, in_mod.paths.items[0]);
    GamePaths paths = {0};
    AbsentFiles absent = {0};
    in_mod.takes_swapped = true;
    if (top && !file_search_run(arena, &in_mod, &paths, &absent, job->diags)) {
        return false;
    }
    IdSearch search = {game, top ? top : "/mod", key_words_index(arena, job->ledger),
                       without_broad_waivers(arena, in_mod.rules), .scratch = arena_child(arena)};
    PUSH(arena, search.rules, (Rule){RULE_MOD, .folder = search.top});
    FOR_VALUES (file, files) {
        add_own_file(&search, file);
    }
    if (with_all) {
        add_other_files(&search, paths, absent);
    }
    arena_destroy(search.scratch);
    *uses = search.found;
    return !job->diags->failures;
}
