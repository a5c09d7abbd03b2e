#include "change_summary.h"
#include "escape.h"
#include "reports.h"

// GitHub takes a comment of up to 65,536 characters, which the lists have to share.
enum { MOST_ROWS = 50, MOST_LIST_BYTES = 4000, BYTES_OF_ALL_LISTS = 48000 };

// A table that is folded away under its title.
typedef struct {
    Text *out;
    uint32_t count, rows;
    size_t start;
    size_t room; // in bytes, or 0 for the whole list
} List;

static List list_open(Text *out, const char *title, uint32_t count, const char *header, bool unfold,
                      size_t room) {
    if (count) {
        text_addf(out, "\n<details%s><summary>%s (%u)</summary>\n\n%s", unfold ? " open" : "",
                  title, count, header);
    }
    return (List){out, count, 0, out->size, room};
}

static bool list_wants_row(const List *list) {
    return list->rows < list->count &&
           (!list->room || (list->rows < MOST_ROWS && list->out->size - list->start < list->room));
}

static void list_close(const List *list) {
    if (list->rows < list->count) {
        text_addf(list->out, "\nAnd %u more, which `--verbose` lists.\n", list->count - list->rows);
    }
    if (list->count) {
        text_add(list->out, "\n</details>\n");
    }
}

static void add_counts(Text *out, const Changes *changes) {
    static const ChangeType COLUMNS[] = {CHANGE_NEW, CHANGE_RETIRED, CHANGE_MOVED, CHANGE_RENAMED,
                                         CHANGE_REPARENTED};
    text_add(out, "\n| level | live | kept | new | retired | moved | renamed | reparented |\n"
                  "|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Tally *tally = &changes->levels[level];
        if (!tally_is_used(tally)) {
            continue;
        }
        text_addf(out, "| %s | %u | %u |", LEVEL_NAMES[level], tally->live, tally->kept);
        for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
            text_addf(out, " %u |", tally->counts[COLUMNS[i]]);
        }
        text_add_char(out, '\n');
    }
}

static void add_breaches(Text *out, Breaches breaches, size_t room) {
    List list = list_open(out, "faults", breaches.count,
                          "| level | key | fault | detail |\n|---|---|---|---|\n", true, room);
    for (; list_wants_row(&list); list.rows++) {
        const Breach *breach = &breaches.items[list.rows];
        text_addf(out, "| %s | `%s` | %s | ", LEVEL_NAMES[breach->level], breach->key,
                  BREACH_NAMES[breach->type]);
        add_markdown(out, breach->detail);
        text_add(out, " |\n");
    }
    list_close(&list);
}

static void add_changes(Text *out, const Changes *changes, ChangeType type, size_t room) {
    List list = list_open(out, CHANGE_NAMES[type], changes->lists[type].count,
                          "| level | key | id | change |\n|---|---|--:|---|\n",
                          type == CHANGE_RETIRED, room);
    for (; list_wants_row(&list); list.rows++) {
        Change change = changes->lists[type].items[list.rows];
        text_addf(out, "| %s | `%s` | %u | ", LEVEL_NAMES[change.after->level], change.after->key,
                  change.after->facts.id);
        add_markdown(out, describe_change(out->arena, changes, type, change));
        text_add(out, " |\n");
    }
    list_close(&list);
}

static void add_connections(Text *out, const Diff *diff, ConnectionType type, ConnectionFate fate,
                            size_t room) {
    static const char *const SECONDS[CONNECTION_TYPE_COUNT] = {"neighbor", "neighbor", "other side",
                                                               "sea"};
    ConnectionList connections = diff->connections.lists[type][fate];
    bool changed = fate == CONNECTION_CHANGED;
    const char *header =
        changed && type == CONNECTION_PORT
            ? "| location | from | to |\n|---|---|---|\n"
            : string_format(out->arena, "| location | %s |%s\n|---|---|%s\n", SECONDS[type],
                            changed ? " from | to |" : "", changed ? "---|---|" : "");
    List list = list_open(out, connection_title(out->arena, type, fate), connections.count, header,
                          false, room);
    for (; list_wants_row(&list); list.rows++) {
        const Connection *row = &connections.items[list.rows];
        text_addf(out, "| `%s` |", row->first);
        if (row->second) {
            text_addf(out, " `%s` |", row->second);
        }
        if (changed) {
            text_addf(out, " `%s` | `%s` |", row->from ? row->from : "none",
                      row->to ? row->to : "none");
        }
        text_add_char(out, '\n');
    }
    list_close(&list);
}

static size_t room_for_each_list(const Diff *diff) {
    size_t lists = 1;
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        lists += diff->changes.lists[type].count > 0;
    }
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        for (ConnectionFate fate = 0; fate < CONNECTION_FATE_COUNT; fate++) {
            lists += diff->connections.lists[type][fate].count > 0;
        }
    }
    return MIN(MOST_LIST_BYTES, BYTES_OF_ALL_LISTS / lists);
}

static void add_gates(Text *out, const Diagnostics *diags) {
    FOR_EACH (diag, diags->list) {
        if (diag->severity == SEVERITY_GATE) {
            text_add(out, "\n> **Failed:** ");
            add_markdown(out, string_format(out->arena, "%s: %s; %s", diag->where.file,
                                            diag->message, diag->hint));
            text_add_char(out, '\n');
        }
    }
}

void add_diff_markdown(Text *out, const Diff *diff, const Diagnostics *diags, bool whole) {
    text_add(out, "### Map keys\n");
    add_gates(out, diags);
    if (diff->behind) {
        text_add_char(out, '\n');
        add_markdown(out, describe_lag(out->arena, diff));
        text_add_char(out, '\n');
    }
    if (diff->compared) {
        add_counts(out, &diff->changes);
    }
    size_t room = whole ? 0 : room_for_each_list(diff);
    add_breaches(out, diff->breaches, room);
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        add_changes(out, &diff->changes, type, room);
    }
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        for (ConnectionFate fate = 0; fate < CONNECTION_FATE_COUNT; fate++) {
            add_connections(out, diff, type, fate, room);
        }
    }
}
