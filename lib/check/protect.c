#include "check/protect.h"

#include "check/check.h"

// One flag for each record of the new ledger.
static const bool *records_that(Arena *arena, const Changes *changes, ChangeType type) {
    bool *marked = NEW(arena, bool, ledger_record_count(changes->ledger));
    FOR_EACH (change, changes->lists[type]) {
        marked[change->after->index] = true;
    }
    return marked;
}

// The first marked record that the use can mean, or NULL.
static const Record *marked_meaning(const KeyWords *words, KeyUse use, const bool *marked) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record && marked[record->index]) {
            return record;
        }
    }
    return NULL;
}

// Its key, after its id if the use is one.
static const char *title_of(Arena *arena, const Record *record, KeyUse use) {
    return use.id ? string_format(arena, "%u (%s)", use.id, record->key) : record->key;
}

static void report_uses(Arena *arena, const Check *check, const Changes *changes, const char *game,
                        Diagnostics *diags) {
    const bool *retiring = records_that(arena, changes, CHANGE_RETIRED);
    const bool *falling_dormant = records_that(arena, changes, CHANGE_DORMANT);
    FOR_EACH (finding, check->findings) {
        const Mention *mention = finding->mention;
        const Record *record = marked_meaning(&check->words, mention->use, falling_dormant);
        if (record) {
            diag_warning(diags, DIAG_PROTECTED_DORMANT, mention_where(finding->file, mention),
                         "the %s %s would fall dormant, and be absent from the outputs",
                         LEVEL_NAMES[record->level], title_of(arena, record, mention->use));
            diag_at(diags, record->facts.center);
        }
    }
    uint32_t failures = diags->failures;
    FOR_EACH (finding, check->findings) {
        const Mention *mention = finding->mention;
        const Record *record = marked_meaning(&check->words, mention->use, retiring);
        if (record) {
            KeyUse use = mention->use;
            use.level = record->level;
            const char *heir = key_use_heir_title(arena, &check->words, use);
            diag_gate(diags, DIAG_PROTECTED_KEY, mention_where(finding->file, mention),
                      "the %s %s would retire, with %s%s%s", LEVEL_NAMES[record->level],
                      title_of(arena, record, use), heir ? "the heir " : "no heir",
                      heir ? heir : "",
                      mention->verdict == VERDICT_AMBIGUOUS ? "; the word is ambiguous here" : "");
            diag_at(diags, record->facts.center);
        }
    }
    if (diags->failures > failures) {
        diag_hint(diags,
                  "take back the edit, waive these uses, or build without --protect and "
                  "then run mapc check --fix%s%s",
                  game ? " --game " : "", game ? game : "");
    }
}

void gate_protect(const Changes *changes, const MapFile *map, Strings paths, const char *game,
                  int threads, Diagnostics *diags) {
    if (!paths.count) {
        return;
    }
    Arena *scratch = arena_child(diags->arena);
    FileSearch search = {.paths = paths};
    file_search_skip_map(scratch, &search, map);
    Check check;
    if ((!game || rules_add_game(scratch, &search.rules, game, diags)) &&
        check_files(scratch, changes->ledger, search, threads, &check, diags)) {
        report_uses(scratch, &check, changes, game, diags);
    }
    arena_destroy(scratch);
}
