// The forms in which `mapc diff` reports.
#include "reports.h"

#include "change_summary.h"
#include "escape.h"

const char *describe_lag(Arena *arena, const Diff *diff) {
    return string_format(arena,
                         "%s has %u %s that this branch has yet to merge. Only the branch's own "
                         "changes are counted.",
                         diff->older.name, diff->behind,
                         diff->behind == 1 ? "revision" : "revisions");
}

static void add_counts(Text *out, const Diff *diff) {
    if (diff->compared) {
        add_tally_table(out, &diff->changes);
    }
    if (diff->behind) {
        text_add_char(out, '\n');
        add_plain_line(out, "%s", describe_lag(out->arena, diff));
    }
}

static void add_pair_list(Text *out, const char *title, KeyPairs pairs) {
    if (pairs.count) {
        text_addf(out, "\n%s (%u)\n", title, pairs.count);
    }
    FOR_EACH (pair, pairs) {
        text_addf(out, "  %s and %s\n", pair->first, pair->second);
    }
}

static const char *describe_breach(Arena *arena, const Breach *breach) {
    return string_format(arena, "the %s %s is %s: %s", LEVEL_NAMES[breach->level], breach->key,
                         BREACH_NAMES[breach->type], breach->detail);
}

// Faults come last, where they stay on the screen.
void add_diff_text(Text *out, const Diff *diff) {
    add_counts(out, diff);
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        add_change_list(out, &diff->changes, type, UINT32_MAX);
    }
    add_pair_list(out, "lost neighbors", diff->lost_neighbors);
    add_pair_list(out, "gained neighbors", diff->gained_neighbors);
    if (diff->breaches.count) {
        text_addf(out, "%sfaults (%u)\n", out->size ? "\n" : "", diff->breaches.count);
    }
    FOR_EACH (breach, diff->breaches) {
        add_plain_line(out, "  %s%s", describe_breach(out->arena, breach),
                       breach->line ? string_format(out->arena, " (line %u)", breach->line) : "");
    }
}

void add_diff_annotations(Text *out, const Diff *diff) {
    Arena *arena = out->arena;
    const Changes *changes = &diff->changes;
    const char *file = diff->newer.is_folder ? NULL : diff->newer.path;
    add_counts(out, diff);
    FOR_EACH (breach, diff->breaches) {
        add_annotation(out, "error", (Where){file, breach->line, 0},
                       string_format(arena, "%s-key", BREACH_NAMES[breach->type]),
                       describe_breach(arena, breach));
    }
    FOR_EACH (change, changes->lists[CHANGE_RETIRED]) {
        const Record *record = change->after;
        add_annotation(
            out, "notice", (Where){file, record->retired_line, 0}, diag_name(DIAG_RETIRED_KEY),
            string_format(arena, "the %s %s retires: %s", LEVEL_NAMES[record->level], record->key,
                          describe_change(arena, changes, CHANGE_RETIRED, *change)));
    }
    FOR_EACH (pair, diff->lost_neighbors) {
        add_annotation(
            out, "notice", (Where){0}, diag_name(DIAG_LOST_NEIGHBORS),
            string_format(arena, "%s and %s no longer touch", pair->first, pair->second));
    }
}

static void add_pairs_json(cJSON *list, KeyPairs pairs) {
    for (uint32_t i = 0; i < pairs.count; i++) {
        cJSON *pair = report_add_array(list, NULL);
        report_add_string(pair, NULL, pairs.items[i].first);
        report_add_string(pair, NULL, pairs.items[i].second);
    }
}

void add_diff_json(Text *out, const Diff *diff) {
    cJSON *report = changes_json(out->arena, &diff->changes);
    if (diff->has_neighbors) {
        cJSON *neighbors = report_add_object(report, "neighbors");
        add_pairs_json(report_add_rows(neighbors, "lost"), diff->lost_neighbors);
        add_pairs_json(report_add_rows(neighbors, "gained"), diff->gained_neighbors);
    }
    cJSON *faults = report_add_rows(report, "faults");
    FOR_EACH (breach, diff->breaches) {
        cJSON *row = add_key_json(faults, breach->level, breach->key);
        report_add_string(row, "fault", BREACH_NAMES[breach->type]);
        if (breach->line) {
            report_add_int(row, "line", breach->line);
        } else {
            report_add_string(row, "line", NULL);
        }
        report_add_string(row, "detail", breach->detail);
    }
    report_add_bool(report, "compared", diff->compared);
    report_add_int(report, "behind", diff->behind);
    report_print(out, report);
}
