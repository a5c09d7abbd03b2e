#include "project/build/gates.h"

#include "check/protect.h"
#include "project/build/build.h"
#include "project/build/steps.h"

void gate_max_retired(const Changes *changes, int64_t limit, Severity severity,
                      Diagnostics *diags) {
    uint32_t retired = changes->levels[LEVEL_LOCATION].counts[CHANGE_RETIRED];
    if (retired > limit) {
        diag_add(diags, severity, DIAG_TOO_MANY_RETIRED,
                 (Where){.file = ledger_path(changes->ledger)},
                 "this change retires %u location %s, and the limit is %lld", retired,
                 retired == 1 ? "key" : "keys", (long long)limit);
        diag_hint(diags, "if that is meant, pass --max-retired %u", retired);
    }
}

// A fifth of the live locations: no ordinary edit comes near it, and a wrong file goes far beyond.
// A small map may lose 100.
static int64_t default_limit(const Changes *changes) {
    const Tally *tally = &changes->levels[LEVEL_LOCATION];
    return MAX((tally->kept + tally->counts[CHANGE_RETIRED]) / 5, 100);
}

static void gate_location(const Record *record, const char *heir, Severity severity,
                          Diagnostics *diags) {
    if (record->facts.match == MATCH_NAME) {
        diag_add(diags, severity, DIAG_NAME_RETIRES, (Where){0},
                 "the pinned location %s at %d,%d would retire for good: it is %s", record->key,
                 record->facts.center.x, record->facts.center.y, record->facts.reason);
        diag_hint(
            diags,
            "if that is meant, pass --retire-names; or move the pin to where the place now is");
        diag_at(diags, record->facts.center);
    } else if (string_equal(record->facts.reason, "renamed")) {
        uint32_t paint = record->facts.paint; // a feature has none
        diag_add(diags, severity, DIAG_NAME_RETIRES, (Where){0},
                 "%s has a new key, so %s would retire for good%s%s",
                 paint ? string_format(diags->arena, "the line for #%06x", paint) : "a feature",
                 record->key, heir ? ", with the heir " : "", heir ? heir : "");
        diag_hint(diags, "if that is meant, pass --retire-names; or put %s back in %s", record->key,
                  paint ? "the \"key\" column" : "its \"location_key\"");
        diag_at(diags, record->facts.center);
    }
}

// A key retires that came from a name, or was set by hand.
static void gate_names(const Changes *changes, Severity severity, Diagnostics *diags) {
    FOR_EACH (change, changes->lists[CHANGE_RETIRED]) {
        const Record *record = change->after;
        const char *heir = record_last_heir(changes->ledger, record);
        if (record->facts.edited) {
            continue; // an edit is its own consent
        }
        if (record->level == LEVEL_LOCATION) {
            gate_location(record, heir, severity, diags);
        }
        if (record->level == LEVEL_LOCATION || record->facts.match != MATCH_NAME) {
            continue;
        }
        const char *level = LEVEL_NAMES[record->level];
        diag_add(
            diags, severity, DIAG_NAME_RETIRES, (Where){0},
            "the sources no longer name the %s \"%s\", so its key %s would retire for good%s%s",
            level, record->facts.name ? record->facts.name : record->key, record->key,
            heir ? ", with the heir " : "", heir ? heir : "");
        diag_hint(diags,
                  "if that is meant, pass --retire-names; to rename it and keep the key, put %s in "
                  "the \"%s%s\" column",
                  record->key, record->level == LEVEL_AREA ? "" : level,
                  record->level == LEVEL_AREA ? "key" : "_key");
        diag_at(diags, record->facts.center);
    }
}

void gate_strays(const Changes *changes, Diagnostics *diags) {
    FOR_EACH (change, changes->lists[CHANGE_STRAYED]) {
        const Record *record = change->after;
        Point born = record->birthplace;
        Point now = record->facts.center;
        diag_warning(
            diags, DIAG_STRAYED_KEY, (Where){0},
            "the %s %s has strayed %lld pixels from where it was born: from %d,%d to %d,%d",
            LEVEL_NAMES[record->level], record->key,
            (long long)floor_sqrt(
                canvas_distance2(ledger_frame(changes->ledger)->canvas, born, now)),
            born.x, born.y, now.x, now.y);
        diag_hint(diags, "check that what refers to it still makes sense there%s",
                  record->level == LEVEL_LOCATION ? ", or retire it with --redraw" : "");
        diag_at(diags, record->facts.center);
        diag_about(diags, record->key);
    }
}

bool build_gate(Arena *arena, const BuildOptions *options, const LoadedBuild *loaded,
                const BuildResult *result, Diagnostics *diags) {
    const Changes *changes = &result->changes;
    // A draft costs no key, so it is stopped only by the gates that were asked for.
    Severity unasked = options->draft ? SEVERITY_WARNING : SEVERITY_GATE;
    LossCheck loss = {
        ledger_history(loaded->ledger), options->output ? options->output : loaded->map.output,
        result->changes_ledger, options->draft, options->draft ? options->memo : NULL};
    ledger_loss_check(arena, loss, diags);
    gate_strays(changes, diags);
    if (!options->retire_names) {
        gate_names(changes, unasked, diags);
    }
    if (options->max_retired == NO_LIMIT_GIVEN) {
        gate_max_retired(changes, default_limit(changes), unasked, diags);
    } else {
        gate_max_retired(changes, options->max_retired, SEVERITY_GATE, diags);
    }
    gate_protect(changes, &loaded->map, options->protect, options->game, options->threads, diags);
    if (options->locked && result->changes_ledger) {
        diag_gate(diags, DIAG_LEDGER_OUTDATED, (Where){.file = result->ledger},
                  "the %s would change this ledger, and --locked forbids that",
                  result->edits.events.size ? "edits" : "sources");
        diag_hint(diags, "run mapc %s without --locked, and commit the ledger",
                  options->edit.count ? "edit" : "build");
    }
    warnings_drop_allowed(&loaded->map, diags);
    if (options->strict) {
        warnings_gate(&loaded->map, diags);
    }
    return !diags->failures;
}
