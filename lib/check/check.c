#include "check/check.h"

#include "base/hash.h"
#include "os/file.h"
#include "os/git.h"
#include "os/parallel.h"

static const char DEFAULT_MAP[] = "map.json";

typedef struct {
    Check *check;
    const Rules *rules;
    Diagnostics *diags; // for each file
} CheckJob;

static void check_file(void *context, Task task) {
    const CheckJob *job = context;
    CheckedFile *file = &job->check->files[task.index];
    Diagnostics *diags = &job->diags[task.index];
    DecodedText text;
    diags->arena = task.keep;
    file->is_text = file_search_read(task.scratch, file->path.shown, &text, diags);
    if (file->is_text) {
        file->is_lfs_pointer = git_is_lfs_pointer(text.saved);
        file->hash = hash_slice(text.saved, 0);
        file->scan = scan_text(task.keep, task.scratch, &job->check->words, job->rules, &file->path,
                               text.text, false);
    }
}

static void gather_findings(Arena *arena, Check *check, const CheckedFile *file) {
    check->text_count += file->is_text;
    FOR_EACH (mention, file->scan.mentions) {
        check->waived += mention->waived;
        if (mention->is_foreign && !mention->waived) {
            PUSH(arena, check->foreign, (Finding){.file = file, .mention = mention});
        } else if (mention->verdict != VERDICT_SOUND && !mention->waived) {
            PUSH(arena, check->findings, (Finding){.file = file, .mention = mention});
        }
    }
}

// With nothing but the patterns to go by, having none would pass every game.
static bool check_rules_agree(const Rules *rules, Diagnostics *diags) {
    bool has[RULE_MOD + 1] = {0};
    FOR_EACH (rule, *rules) {
        has[rule->type] = true;
    }
    if (has[RULE_ONLY_PATTERNS] && !has[RULE_PATTERN]) {
        diag_error(diags, DIAG_BAD_RULE, (Where){0},
                   "only-patterns is set, but there is no pattern");
        diag_hint(diags, "add one, such as location:KEY");
        return false;
    }
    return true;
}

// A slip in a pattern would pass unnoticed. A rules file's may well be meant for other files.
static void warn_of_idle_patterns(const Check *check, const Rules *rules, Diagnostics *diags) {
    for (uint32_t i = 0; i < rules->count;) {
        const Rule *rule = &rules->items[i];
        bool idle = rule->type == RULE_PATTERN && !rule->source;
        do {
            for (uint32_t j = 0; idle && j < check->file_count; j++) {
                idle = !check->files[j].is_text || !check->files[j].scan.matched[i];
            }
        } while (++i < rules->count && rules->items[i].text == rule->text);
        if (idle) {
            diag_warning(diags, DIAG_IDLE_PATTERN, (Where){0}, "the pattern \"%s\" matches nothing",
                         rule->text);
            diag_hint(diags, "write the text as the files have it, and any level after KEY: "
                             "capital = KEY(location)");
        }
    }
}

// A number is an id only in a pattern, so without one a mod that goes by ids would pass unread.
static void warn_of_unsought_ids(const Check *check, Diagnostics *diags) {
    FOR_EACH (rule, check->rules) {
        if (rule->type == RULE_PATTERN) {
            return;
        }
    }
    for (uint32_t i = 0; i < check->file_count; i++) {
        const GamePath *path = &check->files[i].path;
        if (string_equal(path_name(path->shown), "definition.csv")) {
            diag_warning(diags, DIAG_IDS_NOT_SOUGHT, (Where){.file = path->shown},
                         "this mod goes by ids, and only keys were sought in it");
            diag_hint(diags, "name its game, as in --game ck3");
            return;
        }
    }
}

bool check_files(Arena *arena, const Ledger *ledger, FileSearch search, int threads, Check *check,
                 Diagnostics *diags) {
    uint32_t failures = diags->failures;
    GamePaths paths;
    AbsentFiles absent;
    PUSH(arena, search.own_files, ledger_path(ledger));
    if (!file_search_run(arena, &search, &paths, &absent, diags) ||
        !check_rules_agree(&search.rules, diags)) {
        return false;
    }
    *check = (Check){.words = key_words_index(arena, ledger),
                     .rules = search.rules,
                     .files = NEW(arena, CheckedFile, paths.count),
                     .file_count = paths.count};
    for (uint32_t i = 0; i < paths.count; i++) {
        check->files[i].path = paths.items[i];
    }
    CheckJob job = {check, &search.rules, NEW(arena, Diagnostics, paths.count)};
    parallel_for(arena, threads, paths.count, check_file, &job);
    for (uint32_t i = 0; i < paths.count; i++) {
        diag_append(diags, &job.diags[i]);
        gather_findings(arena, check, &check->files[i]);
        if (check->files[i].is_lfs_pointer && absent_may_be_text(paths.items[i].shown)) {
            PUSH(arena, absent, (AbsentFile){paths.items[i].shown, ABSENCE_LFS});
        }
    }
    if (diags->failures > failures) {
        return false;
    }
    if (absent.count) {
        absent_report(absent, diags);
    } else if (!check->text_count) {
        diag_warning(diags, DIAG_NOTHING_CHECKED, (Where){0}, "there is no text file to check");
        diag_hint(diags, "check the paths and globs; binary files and mapc's own are skipped");
    } else {
        warn_of_idle_patterns(check, &search.rules, diags);
        warn_of_unsought_ids(check, diags);
    }
    return true;
}

// Each suggestion takes a look at every key, so only the first unknown words get one.
static void suggest_keys(Arena *arena, Check *check) {
    enum { MOST_WORDS = 100 };
    uint32_t words = 0;
    Table firsts[LEVEL_COUNT + 1] = {0};
    Finding *findings = check->findings.items;
    for (uint32_t i = 0; i < check->findings.count; i++) {
        KeyUse use = findings[i].mention->use;
        // A key of another level is no slip of the pen.
        if (findings[i].mention->verdict == VERDICT_UNKNOWN && !use.key && !use.id) {
            firsts[use.level].arena = arena;
            uint32_t first = table_add(&firsts[use.level], slice_of(use.word), i);
            findings[i].suggestion = first != i ? findings[first].suggestion
                                     : words++ < MOST_WORDS
                                         ? key_use_suggestion(arena, &check->words, use)
                                         : NULL;
        }
    }
}

static void warn_of_foreign(Arena *arena, const Check *check, Diagnostics *diags) {
    enum { MOST_NAMED = 5 };
    Table seen = {.arena = arena};
    Text named = {.arena = arena};
    FOR_EACH (finding, check->foreign) {
        const char *word = finding->mention->use.word;
        if (table_claim(&seen, slice_of(word)) && seen.count <= MOST_NAMED + 1) {
            text_addf(&named, "%s%s", named.size ? ", " : "",
                      seen.count > MOST_NAMED ? "..." : word);
        }
    }
    if (check->foreign.count) {
        const Finding *first = &check->foreign.items[0];
        diag_warning(diags, DIAG_UNKNOWN_ID, mention_where(first->file, first->mention),
                     "the map never had %u unknown place%s that the files use %u time%s: %s",
                     seen.count, plural(seen.count), check->foreign.count,
                     plural(check->foreign.count), named.bytes);
        diag_hint(diags, "that is no fault if they are the base game's, or rows without pixels; "
                         "--json lists each use under \"foreign\"");
    }
}

// A file of that name may be the game's own, so one that is no map file is passed over.
static void skip_map_beside(Arena *arena, const char *ledger, FileSearch *search) {
    const char *paths[] = {DEFAULT_MAP, path_join(arena, path_folder(arena, ledger), DEFAULT_MAP)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Diagnostics ignored = {.arena = arena};
        MapFile map;
        if (map_file_read(arena, paths[i], &map, &ignored)) {
            file_search_skip_map(arena, search, &map);
        }
    }
}

bool check_run(Arena *arena, const char *ledger, FileSearch search, int threads, Check *check,
               Diagnostics *diags) {
    MapFile map = map_file_defaults();
    if (!ledger && file_exists(DEFAULT_MAP) && !map_file_read(arena, DEFAULT_MAP, &map, diags)) {
        return false;
    }
    const char *path = ledger ? ledger : map.ledger;
    Slice text;
    if (!file_read(arena, path, (Where){0}, &text, diags)) {
        diag_hint(diags, "name the map's ledger with --ledger; mapc build makes it");
        return false;
    }
    skip_map_beside(arena, path, &search);
    const Ledger *keys = ledger_read(arena, path, text, diags);
    if (!keys || !check_files(arena, keys, search, threads, check, diags)) {
        return false;
    }
    suggest_keys(arena, check);
    warn_of_foreign(arena, check, diags);
    return true;
}
