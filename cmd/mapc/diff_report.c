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

static const char *const CONNECTION_NAMES[CONNECTION_TYPE_COUNT] = {"neighbors", "links", "straits",
                                                                    "ports"};
static const char *const FATE_NAMES[CONNECTION_FATE_COUNT] = {"lost", "gained", "changed"};

const char *connection_title(Arena *arena, ConnectionType type, ConnectionFate fate) {
    return string_format(arena, "%s %s", FATE_NAMES[fate], CONNECTION_NAMES[type]);
}

// Such as "dover and calais" or "dover: channel -> north_sea".
static const char *describe_connection(Arena *arena, ConnectionType type,
                                       const Connection *connection) {
    const char *from = connection->from ? connection->from : "none";
    const char *to = connection->to ? connection->to : "none";
    Text text = {.arena = arena};
    text_add(&text, connection->first);
    if (connection->second) {
        text_addf(&text, " %s %s", type == CONNECTION_PORT ? "on" : "and", connection->second);
    }
    if (connection->from || connection->to) {
        text_addf(&text, ": %s%s -> %s", type == CONNECTION_STRAIT ? "through " : "", from, to);
    }
    return text.bytes;
}

static void add_connection_list(Text *out, const Diff *diff, ConnectionType type,
                                ConnectionFate fate) {
    ConnectionList list = diff->connections.lists[type][fate];
    if (list.count) {
        text_addf(out, "\n%s (%u)\n", connection_title(out->arena, type, fate), list.count);
    }
    FOR_EACH (connection, list) {
        add_plain_line(out, "  %s", describe_connection(out->arena, type, connection));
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
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        for (ConnectionFate fate = 0; fate < CONNECTION_FATE_COUNT; fate++) {
            add_connection_list(out, diff, type, fate);
        }
    }
    if (diff->breaches.count) {
        text_addf(out, "%sfaults (%u)\n", out->size ? "\n" : "", diff->breaches.count);
    }
    FOR_EACH (breach, diff->breaches) {
        add_plain_line(out, "  %s%s", describe_breach(out->arena, breach),
                       breach->line ? string_format(out->arena, " (line %u)", breach->line) : "");
    }
}

// A gain breaks no game, so it gets no notice. The rarest come first, since GitHub shows only ten.
static void add_connection_notices(Text *out, const Connections *connections) {
    static const struct {
        ConnectionType type;
        ConnectionFate fate;
        DiagId title;
        const char *before, *after;
    } NOTICES[] = {
        {CONNECTION_STRAIT, CONNECTION_LOST, DIAG_LOST_STRAIT, "", " no longer have a strait"},
        {CONNECTION_PORT, CONNECTION_LOST, DIAG_LOST_PORT, "the port of ", " is gone"},
        {CONNECTION_NEIGHBORS, CONNECTION_LOST, DIAG_LOST_NEIGHBORS, "", " no longer touch"},
        {CONNECTION_LINK, CONNECTION_CHANGED, DIAG_CHANGED_LINK, "the link of ", ""},
        {CONNECTION_STRAIT, CONNECTION_CHANGED, DIAG_CHANGED_LINK, "the strait of ", ""},
        {CONNECTION_PORT, CONNECTION_CHANGED, DIAG_CHANGED_LINK, "the port of ", ""},
    };
    for (size_t i = 0; i < COUNT_OF(NOTICES); i++) {
        FOR_EACH (connection, connections->lists[NOTICES[i].type][NOTICES[i].fate]) {
            add_annotation(
                out, "notice", (Where){0}, diag_name(NOTICES[i].title),
                string_format(out->arena, "%s%s%s", NOTICES[i].before,
                              describe_connection(out->arena, NOTICES[i].type, connection),
                              NOTICES[i].after));
        }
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
    add_connection_notices(out, &diff->connections);
}

static void add_connection_json(cJSON *list, ConnectionFate fate, const Connection *connection) {
    cJSON *row = fate == CONNECTION_CHANGED ? report_add_object(list, NULL) : NULL;
    cJSON *keys = row ? report_add_array(row, "keys") : report_add_array(list, NULL);
    report_add_string(keys, NULL, connection->first);
    if (connection->second) {
        report_add_string(keys, NULL, connection->second);
    }
    if (row) {
        report_add_string(row, "from", connection->from);
        report_add_string(row, "to", connection->to);
    }
}

static void add_connections_json(cJSON *report, const Connections *connections,
                                 ConnectionType type) {
    cJSON *lists = report_add_object(report, CONNECTION_NAMES[type]);
    for (ConnectionFate fate = 0; fate < CONNECTION_FATE_COUNT; fate++) {
        cJSON *list =
            connection_may_be(type, fate) ? report_add_rows(lists, FATE_NAMES[fate]) : NULL;
        FOR_EACH (connection, connections->lists[type][fate]) {
            add_connection_json(list, fate, connection);
        }
    }
}

void add_diff_json(Text *out, const Diff *diff) {
    cJSON *report = changes_json(out->arena, &diff->changes);
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        if (diff->connections.known[type]) {
            add_connections_json(report, &diff->connections, type);
        }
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
