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

static void report_uses(Arena *arena, const Check *check, const Changes *changes,
                        Diagnostics *diags) {
    const bool *retiring = records_that(arena, changes, CHANGE_RETIRED);
    const bool *falling_dormant = records_that(arena, changes, CHANGE_DORMANT);
    FOR_EACH (finding, check->findings) {
        const Mention *mention = finding->mention;
        const Record *record = marked_meaning(&check->words, mention->use, falling_dormant);
        if (record) {
            diag_warning(diags, DIAG_PROTECTED_DORMANT, mention_where(finding->file, mention),
                         "the %s %s would fall dormant, and be absent from the outputs",
                         LEVEL_NAMES[record->level], record->key);
        }
    }
    uint32_t failures = diags->failures;
    FOR_EACH (finding, check->findings) {
        const Mention *mention = finding->mention;
        const Record *record = marked_meaning(&check->words, mention->use, retiring);
        if (record) {
            const char *heir = record_last_heir(changes->ledger, record);
            diag_gate(diags, DIAG_PROTECTED_KEY, mention_where(finding->file, mention),
                      "the %s %s would retire, with %s%s%s", LEVEL_NAMES[record->level],
                      record->key, heir ? "the heir " : "no heir", heir ? heir : "",
                      mention->verdict == VERDICT_AMBIGUOUS ? "; the word is ambiguous here" : "");
        }
    }
    if (diags->failures > failures) {
        diag_hint(diags, "take back the edit, waive these uses, or build without --protect and "
                         "then run mapc check --fix");
    }
}

void gate_protect(const Changes *changes, const MapFile *map, Strings paths, int threads,
                  Diagnostics *diags) {
    if (!paths.count) {
        return;
    }
    Arena *scratch = arena_child(diags->arena);
    FileSearch search = {.paths = paths};
    file_search_skip_map(scratch, &search, map);
    Check check;
    if (check_files(scratch, changes->ledger, search, threads, &check, diags)) {
        report_uses(scratch, &check, changes, diags);
    }
    arena_destroy(scratch);
}
