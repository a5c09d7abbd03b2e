#include "change_summary.h"

#include "console.h"
#include "escape.h"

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
}

static void add_field(Text *out, const char *name, const char *value) {
    text_add(out, ", \"");
    text_add(out, name);
    text_add(out, "\": ");
    text_add_json(out, value);
}

static void add_from_to(Text *out, const char *prefix, const Facts *before, const Facts *now,
                        Fact fact) {
    text_addf(out, ", \"%sfrom\": ", prefix);
    event_write_fact(out, before, fact);
    text_addf(out, ", \"%sto\": ", prefix);
    event_write_fact(out, now, fact);
}

void add_reissue_json(Text *out, const Facts *before, const Facts *now) {
    add_from_to(out, "id_", before, now, FACT_ID);
    if (now->color) {
        add_from_to(out, "color_", before, now, FACT_COLOR);
    }
}

static void add_details_json(Text *out, const Changes *changes, ChangeType type, Change change) {
    const Facts *facts = &change.after->facts;
    if (type == CHANGE_NEW) {
        add_field(out, "origin", facts->origin);
    } else if (type == CHANGE_RETIRED || type == CHANGE_TRANSIENT) {
        add_field(out, "reason", facts->reason);
        add_field(out, "heir", changes_heir(changes, change.after));
    } else if (type == CHANGE_MOVED) {
        add_from_to(out, "", &change.before->facts, facts, FACT_CENTER);
    } else if (type == CHANGE_STRAYED) {
        text_addf(out, ", \"born\": [%d,%d], \"to\": [%d,%d]", change.after->birthplace.x,
                  change.after->birthplace.y, facts->center.x, facts->center.y);
    } else if (type == CHANGE_RENAMED) {
        add_from_to(out, "", &change.before->facts, facts, FACT_NAME);
    } else if (type == CHANGE_REPARENTED) {
        add_from_to(out, "", &change.before->facts, facts, FACT_PARENT);
    } else if (type == CHANGE_REISSUED) {
        add_reissue_json(out, &change.before->facts, facts);
    }
}

void add_changes_json(Text *out, const Changes *changes) {
    text_add(out, "\"levels\": {");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Tally *tally = &changes->levels[level];
        text_addf(out, "%s\n  \"%s\": {\"live\": %u, \"kept\": %u", level ? "," : "",
                  LEVEL_NAMES[level], tally->live, tally->kept);
        for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
            text_addf(out, ", \"%s\": %u", CHANGE_NAMES[type], tally->counts[type]);
        }
        text_add_char(out, '}');
    }
    text_add_char(out, '}');
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        text_addf(out, ",\n \"%s\": [", CHANGE_NAMES[type]);
        for (uint32_t i = 0; i < changes->lists[type].count; i++) {
            Change change = changes->lists[type].items[i];
            text_add(out, i ? ",\n  {\"level\": " : "\n  {\"level\": ");
            text_add_json(out, LEVEL_NAMES[change.after->level]);
            add_field(out, "key", change.after->key);
            text_addf(out, ", \"id\": %u", change.after->facts.id);
            add_details_json(out, changes, type, change);
            text_add_char(out, '}');
        }
        text_add_char(out, ']');
    }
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

const char *describe_change(Arena *arena, const Changes *changes, ChangeType type, Change change) {
    const Facts *now = &change.after->facts;
    const Facts *before = change.before ? &change.before->facts : now;
    Point from = type == CHANGE_STRAYED ? change.after->birthplace : before->center;
    switch (type) {
    case CHANGE_RETIRED:
    case CHANGE_TRANSIENT:
        return string_format(arena, "%s; heir %s", now->reason ? now->reason : "reason unknown",
                             or_none(changes_heir(changes, change.after)));
    case CHANGE_MOVED:
    case CHANGE_STRAYED:
        return string_format(arena, "%d,%d -> %d,%d", from.x, from.y, now->center.x, now->center.y);
    case CHANGE_RENAMED:
        return string_format(arena, "%s -> %s", or_none(before->name), or_none(now->name));
    case CHANGE_REPARENTED:
        return string_format(arena, "%s -> %s", or_none(before->parent), or_none(now->parent));
    case CHANGE_REISSUED:
        return describe_reissue(arena, before, now);
    default:
        return string_format(arena, "%s at %d,%d%s%s", KIND_NAMES[now->kind], now->center.x,
                             now->center.y, type == CHANGE_NEW && now->origin ? ", from " : "",
                             type == CHANGE_NEW && now->origin ? now->origin : "");
    }
}

void add_change_list(Text *out, const Changes *changes, ChangeType type, uint32_t most) {
    uint32_t count = changes->lists[type].count;
    if (count) {
        text_addf(out, "\n%s (%u)\n", CHANGE_NAMES[type], count);
    }
    for (uint32_t i = 0; i < MIN(count, most); i++) {
        Change change = changes->lists[type].items[i];
        text_addf(out, "  %s %s (id %u): ", LEVEL_NAMES[change.after->level], change.after->key,
                  change.after->facts.id);
        add_plain(out, describe_change(out->arena, changes, type, change));
        text_add_char(out, '\n');
    }
    if (count > most) {
        text_addf(out, "  and %u more; --verbose lists them\n", count - most);
    }
}
