#include "change_summary.h"

#include "console.h"
#include "escape.h"

enum { LISTED_SHARES = 4 };

bool tally_is_used(const Tally *tally) {
    return tally->live || tally->counts[CHANGE_RETIRED] || tally->counts[CHANGE_DORMANT];
}

static void add_count(Text *out, uint32_t count, Style unless_zero) {
    add_style(out, STREAM_OUT, count ? unless_zero : STYLE_PLAIN);
    text_addf(out, " %8u", count);
    add_style(out, STREAM_OUT, STYLE_PLAIN);
}

void add_tally_table(Text *out, const Changes *changes) {
    add_style(out, STREAM_OUT, STYLE_HEADING);
    text_addf(out, "%-12s %8s %8s %8s %8s", "level", "live", "kept", "new", "retired");
    add_style(out, STREAM_OUT, STYLE_PLAIN);
    text_add_char(out, '\n');
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Tally *tally = &changes->levels[level];
        if (tally_is_used(tally)) {
            text_addf(out, "%-12s %8u %8u", LEVEL_NAMES[level], tally->live, tally->kept);
            add_count(out, tally->counts[CHANGE_NEW], STYLE_GOOD);
            add_count(out, tally->counts[CHANGE_RETIRED], STYLE_WARNING);
            text_add_char(out, '\n');
        }
    }
    uint32_t reshaped = changes->lists[CHANGE_RESHAPED].count;
    if (reshaped) {
        text_addf(out, "\n%u kept location%s reshaped.\n", reshaped,
                  reshaped == 1 ? " is" : "s are");
    }
}

cJSON *add_key_json(cJSON *list, Level level, const char *key) {
    cJSON *row = report_add_object(list, NULL);
    report_add_string(row, "level", LEVEL_NAMES[level]);
    report_add_string(row, "key", key);
    return row;
}

void add_revision_field(cJSON *report, uint32_t number, const char *id) {
    cJSON *revision = report_add_object(report, "revision");
    report_add_int(revision, "number", number);
    report_add_string(revision, "id", id);
}

void add_head_json(Arena *arena, cJSON *report, const Ledger *ledger) {
    const History *history = ledger ? ledger_history(ledger) : NULL;
    if (!history || !history->heads.count) {
        report_add_string(report, "revision", NULL);
        return;
    }
    add_revision_field(report, history->revisions.count,
                       history_id_text(arena, history, history->heads.items[0]));
}

void add_reissue_json(cJSON *row, const Facts *before, const Facts *now) {
    report_add_int(row, "id_from", before->id);
    report_add_int(row, "id_to", now->id);
    if (now->color) {
        report_add_fact(row, "color_from", before, FACT_COLOR);
        report_add_fact(row, "color_to", now, FACT_COLOR);
    }
}

void add_shares_json(cJSON *row, const char *name, Shares shares) {
    cJSON *object = report_add_object(row, name);
    FOR_EACH (share, shares) {
        report_add_int(object, share->key, share->pixels);
    }
}

static void add_change_json(cJSON *list, const Changes *changes, ChangeType type, Change change) {
    const Facts *facts = &change.after->facts;
    cJSON *row = add_key_json(list, change.after->level, change.after->key);
    report_add_int(row, "id", facts->id);
    if (type == CHANGE_NEW) {
        report_add_string(row, "origin", facts->origin);
    } else if (type == CHANGE_RETIRED || type == CHANGE_TRANSIENT) {
        report_add_string(row, "reason", facts->reason);
        report_add_string(row, "heir", record_last_heir(changes->ledger, change.after));
    } else if (type == CHANGE_STRAYED) {
        report_add_point(row, "born", change.after->birthplace);
        report_add_point(row, "to", facts->center);
    } else if (type == CHANGE_RENAMED) {
        report_add_string(row, "from", facts_any_name(&change.before->facts));
        report_add_string(row, "to", facts_any_name(facts));
    } else if (type == CHANGE_MOVED || type == CHANGE_REPARENTED) {
        Fact fact = type == CHANGE_MOVED ? FACT_CENTER : FACT_PARENT;
        report_add_fact(row, "from", &change.before->facts, fact);
        report_add_fact(row, "to", facts, fact);
    } else if (type == CHANGE_REISSUED) {
        add_reissue_json(row, &change.before->facts, facts);
    } else if (type == CHANGE_RESHAPED) {
        report_add_int(row, "lost", change.lost);
        report_add_int(row, "gained", change.gained);
    }
    if (type == CHANGE_NEW || type == CHANGE_RETIRED) {
        add_shares_json(row, "shares", change.shares);
    }
}

cJSON *changes_json(Arena *arena, const Changes *changes) {
    cJSON *report = report_create(arena);
    cJSON *levels = report_in_rows(report_add_object(report, "levels"));
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Tally *tally = &changes->levels[level];
        cJSON *row = report_add_object(levels, LEVEL_NAMES[level]);
        report_add_int(row, "live", tally->live);
        report_add_int(row, "kept", tally->kept);
        for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
            if (changes_know(changes, type)) {
                report_add_int(row, CHANGE_NAMES[type], tally->counts[type]);
            }
        }
    }
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        cJSON *list =
            changes_know(changes, type) ? report_add_rows(report, CHANGE_NAMES[type]) : NULL;
        for (uint32_t i = 0; i < changes->lists[type].count; i++) {
            add_change_json(list, changes, type, changes->lists[type].items[i]);
        }
    }
    return report;
}

static const char *or_none(const char *text) {
    return text ? text : "none";
}

const char *describe_reissue(Arena *arena, const Facts *before, const Facts *now) {
    Text text = {.arena = arena};
    if (before->id != now->id) {
        text_addf(&text, "id %u -> %u", before->id, now->id);
    }
    if (before->color != now->color) {
        text_addf(&text, "%scolor #%06x -> #%06x", text.size ? ", " : "", before->color,
                  now->color);
    }
    return text_slice(&text).bytes;
}

const char *describe_shares(Arena *arena, Shares shares, uint32_t most) {
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < MIN(shares.count, most); i++) {
        text_addf(&text, "%s%s %lld px", i ? ", " : "", shares.items[i].key,
                  (long long)shares.items[i].pixels);
    }
    if (shares.count > most) {
        text_addf(&text, " and %u more", shares.count - most);
    }
    return text_slice(&text).bytes;
}

static const char *describe_ground(Arena *arena, const char *way, Shares shares) {
    return shares.count ? string_format(arena, "; ground %s %s", way,
                                        describe_shares(arena, shares, LISTED_SHARES))
                        : "";
}

const char *describe_change(Arena *arena, const Changes *changes, ChangeType type, Change change) {
    const Facts *now = &change.after->facts;
    const Facts *before = change.before ? &change.before->facts : now;
    Point from = type == CHANGE_STRAYED ? change.after->birthplace : before->center;
    switch (type) {
    case CHANGE_RETIRED:
    case CHANGE_TRANSIENT:
        return string_format(arena, "%s; heir %s%s", now->reason ? now->reason : "reason unknown",
                             or_none(record_last_heir(changes->ledger, change.after)),
                             describe_ground(arena, "to", change.shares));
    case CHANGE_MOVED:
    case CHANGE_STRAYED:
        return string_format(arena, "%d,%d -> %d,%d", from.x, from.y, now->center.x, now->center.y);
    case CHANGE_RENAMED:
        return string_format(arena, "%s -> %s", or_none(facts_any_name(before)),
                             or_none(facts_any_name(now)));
    case CHANGE_REPARENTED:
        return string_format(arena, "%s -> %s", or_none(before->parent), or_none(now->parent));
    case CHANGE_REISSUED:
        return describe_reissue(arena, before, now);
    case CHANGE_RESHAPED:
        return string_format(arena, "lost %lld px, gained %lld px", (long long)change.lost,
                             (long long)change.gained);
    case CHANGE_NEW:
        return string_format(arena, "%s at %d,%d%s%s%s", KIND_NAMES[now->kind], now->center.x,
                             now->center.y, now->origin ? ", from " : "",
                             now->origin ? now->origin : "",
                             describe_ground(arena, "from", change.shares));
    default:
        return string_format(arena, "%s at %d,%d", KIND_NAMES[now->kind], now->center.x,
                             now->center.y);
    }
}

void add_change_list(Text *out, const Changes *changes, ChangeType type, uint32_t most) {
    uint32_t count = changes->lists[type].count;
    if (count) {
        text_addf(out, "\n%s (%u)\n", CHANGE_NAMES[type], count);
    }
    for (uint32_t i = 0; i < MIN(count, most); i++) {
        Change change = changes->lists[type].items[i];
        add_plain_line(out, "  %s %s (id %u): %s", LEVEL_NAMES[change.after->level],
                       change.after->key, change.after->facts.id,
                       describe_change(out->arena, changes, type, change));
    }
    if (count > most) {
        text_addf(out, "  and %u more; --verbose lists them\n", count - most);
    }
}
