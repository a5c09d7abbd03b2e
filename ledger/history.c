#include "ledger/history.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "ledger/lines.h"

void history_damage(Diagnostics *diags, Where where, const char *fault) {
    diag_error(diags, DIAG_DAMAGED_LEDGER, where, "the ledger is damaged: %s", fault);
    diag_hint(diags,
              "restore it from version control, as with `git checkout -- %s`; only mapc "
              "should write to it",
              where.file);
}

void history_unmerged(Diagnostics *diags, Where where, const char *sign) {
    diag_error(diags, DIAG_UNMERGED_LEDGER, where, "the ledger holds two branches' revisions: %s",
               sign);
    diag_hint(diags, "run `mapc merge %s` to join them", where.file);
}

History history_empty(Arena *arena, const char *path) {
    return (History){
        .path = path,
        .text = slice_of("{\"format\": 1, \"ledger\": \"mapc\"}\n"),
        .by_id = {.arena = arena},
    };
}

typedef struct {
    Arena *arena;
    History *history;
    Diagnostics *diags;
    Slice rest;
    uint32_t line;
    uint32_t misnumbered; // the line of the first heading with a wrong number
} HistoryReader;

static bool fail(HistoryReader *reader, uint32_t line, const char *fault) {
    history_damage(reader->diags, (Where){reader->history->path, line, 0}, fault);
    return false;
}

static bool read_format(HistoryReader *reader) {
    Slice line = {"", 0};
    history_next_line(&reader->rest, &line, &reader->line);
    Where where = {reader->history->path, MAX(reader->line, 1), 0};
    JsonReader json = json_reader(reader->arena, line);
    int64_t format = 0;
    json_enter_object(&json);
    for (Slice name; json_next_field(&json, &name);) {
        if (slice_is(name, "format")) {
            format = json_integer(&json);
        } else if (slice_is(name, "layers")) {
            json_fail(&json, "a map file");
        } else {
            json_skip(&json);
        }
    }
    json_finish(&json);
    if (json.fault || format < 1) {
        diag_error(reader->diags, DIAG_NOT_A_LEDGER, where, "this is not a ledger: %s",
                   line.size ? "its first line should hold \"format\": 1" : "the file is empty");
        diag_hint(reader->diags, "check the path, or restore the file from version control");
    } else if (format > LEDGER_FORMAT) {
        diag_error(reader->diags, DIAG_NEWER_LEDGER, where,
                   "the ledger has format %lld, and this mapc reads up to format %d",
                   (long long)format, LEDGER_FORMAT);
        diag_hint(reader->diags, "update mapc");
    }
    return !json.fault && format == LEDGER_FORMAT;
}

// An outline is as long as its shape is ragged, an ocean may be shared among many, and an edit may
// name every place.
static bool has_long_fact(Arena *arena, Slice line) {
    const char *start = slice_copy(arena, (Slice){line.bytes, MAX_LINE_BYTES});
    return strstr(start, ",\"outline\":") || strstr(start, ",\"from\":") ||
           strstr(start, ",\"to\":") || strstr(start, ",\"edit\":");
}

static bool read_events(HistoryReader *reader, const Heading *heading, Revision *revision) {
    const char *tag = tag_of(reader->arena, heading->id);
    uint64_t hash = hash_parents(heading);
    revision->events = reader->rest;
    for (uint32_t i = 0; i < heading->event_count; i++) {
        Slice line;
        if (!history_next_line(&reader->rest, &line, &reader->line) || !line_is_event(line) ||
            memcmp(line.bytes, tag, TAG_SIZE) != 0) {
            return fail(reader, reader->line,
                        string_format(reader->arena,
                                      "the revision at line %u breaks off after %u of its %u "
                                      "events",
                                      revision->line, i, heading->event_count));
        }
        if (line.size > MAX_LINE_BYTES && !has_long_fact(reader->arena, line)) {
            return fail(reader, reader->line,
                        string_format(reader->arena, "this line has %zu bytes, and the limit is %d",
                                      line.size, MAX_LINE_BYTES));
        }
        hash = hash_slice(slice_from(line, TAG_SIZE), hash);
    }
    revision->events.size -= reader->rest.size;
    return hash == heading->id ||
           fail(reader, revision->line,
                string_format(reader->arena,
                              "something in lines %u to %u was changed or cut off: they no longer "
                              "give their revision's id",
                              revision->line, reader->line));
}

static bool read_revision(HistoryReader *reader, Slice line) {
    History *history = reader->history;
    Heading heading;
    const char *fault = heading_read(reader->arena, line, &heading);
    if (fault) {
        return fail(reader, reader->line,
                    line_is_event(line) ? "this event is not part of a revision" : fault);
    }
    Revision revision = {.id = heading.id,
                         .parent_count = heading.parent_count,
                         .event_count = heading.event_count,
                         .line = reader->line};
    for (uint32_t i = 0; i < heading.parent_count; i++) {
        revision.parents[i] = history_find(history, heading.parents[i]);
        if (revision.parents[i] == NONE) {
            return fail(reader, reader->line, "the revision before this one is missing");
        }
        revision.depth =
            MAX(revision.depth, history->revisions.items[revision.parents[i]].depth + 1);
    }
    uint32_t index = history->revisions.count;
    if (table_add_number(&history->by_id, heading.id, index) != index) {
        return fail(reader, reader->line, "this revision stands twice");
    }
    if (heading.number != index + 1 && !reader->misnumbered) {
        reader->misnumbered = reader->line;
    }
    if (!read_events(reader, &heading, &revision)) {
        return false;
    }
    PUSH(reader->arena, history->revisions, revision);
    return true;
}

static void find_heads(Arena *arena, History *history) {
    bool *followed = NEW(arena, bool, history->revisions.count);
    FOR_EACH (revision, history->revisions) {
        for (uint32_t p = 0; p < revision->parent_count; p++) {
            followed[revision->parents[p]] = true;
        }
    }
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        if (!followed[i]) {
            PUSH(arena, history->heads, i);
        }
    }
}

static bool read_all(HistoryReader *reader) {
    if (!read_format(reader)) {
        return false;
    }
    for (Slice line; history_next_line(&reader->rest, &line, &reader->line);) {
        if (!read_revision(reader, line)) {
            return false;
        }
    }
    find_heads(reader->arena, reader->history);
    return !reader->misnumbered || reader->history->heads.count > 1 ||
           fail(reader, reader->misnumbered, "this revision has the wrong number");
}

static bool read_quietly(Arena *arena, const char *path, Slice text, History *history,
                         Diagnostics *faults) {
    *history = history_empty(arena, path);
    history->text = text;
    *faults = (Diagnostics){.arena = arena};
    HistoryReader reader = {arena, history, faults, slice_without_bom(text), 0, 0};
    return read_all(&reader);
}

static uint32_t find_conflict_marker(Slice text) {
    uint32_t number = 0;
    for (Slice line; history_next_line(&text, &line, &number);) {
        if (line_is_conflict_marker(line)) {
            return number;
        }
    }
    return 0;
}

static uint32_t count_lines(Slice text) {
    uint32_t count = 0;
    uint32_t number = 0;
    for (Slice line; history_next_line(&text, &line, &number);) {
        count++;
    }
    return count;
}

// Whether the text is sound but for two branches' lines being mixed, or standing twice.
static bool is_disordered(Arena *arena, const char *path, Slice text) {
    History regrouped;
    Diagnostics ignored;
    return read_quietly(arena, path, history_regroup(arena, text), &regrouped, &ignored) &&
           (regrouped.heads.count > 1 || count_lines(regrouped.text) < count_lines(text));
}

bool history_read(Arena *arena, const char *path, Slice text, History *history,
                  Diagnostics *diags) {
    // A new ledger is read before it is written, so none is written that could not be read again.
    if (text.size > MAX_FILE_BYTES) {
        diag_error(diags, DIAG_LEDGER_TOO_LARGE, (Where){.file = path},
                   "the ledger would grow past the limit of %d MiB", MAX_FILE_BYTES >> 20);
        diag_hint(diags, "make a change that retires and issues fewer keys");
        return false;
    }
    Diagnostics faults;
    if (read_quietly(arena, path, text, history, &faults)) {
        return true;
    }
    // What git did to the file is easier to fix than damage.
    uint32_t marker = find_conflict_marker(text);
    if (marker) {
        history_unmerged(diags, (Where){path, marker, 0}, "git left conflict markers in it");
    } else if (is_disordered(arena, path, text)) {
        history_unmerged(diags, faults.list.items[0].where, "git mixed their lines");
    } else {
        diag_append(diags, &faults);
    }
    return false;
}

bool *history_ancestors(Arena *arena, const History *history, const uint32_t *heads,
                        uint32_t count) {
    bool *included = NEW(arena, bool, history->revisions.count);
    for (uint32_t i = 0; i < count; i++) {
        included[heads[i]] = true;
    }
    for (uint32_t i = history->revisions.count; i-- > 0;) {
        const Revision *revision = &history->revisions.items[i];
        for (uint32_t p = 0; included[i] && p < revision->parent_count; p++) {
            included[revision->parents[p]] = true;
        }
    }
    return included;
}

static Indexes sift(Arena *arena, const History *history, const History *other, bool shared) {
    Indexes found = {0};
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        if ((history_find(other, history->revisions.items[i].id) != NONE) == shared) {
            PUSH(arena, found, i);
        }
    }
    return found;
}

Indexes history_shared(Arena *arena, const History *history, const History *other) {
    return sift(arena, history, other, true);
}

Indexes history_unshared(Arena *arena, const History *history, const History *other) {
    return sift(arena, history, other, false);
}

// The old bytes, ready for another line, with room for about `more`.
static Text continue_text(Arena *arena, Slice old, size_t more) {
    Text text = {.arena = arena};
    text_grow(&text, old.size + more);
    text_add_slice(&text, old);
    if (old.bytes[old.size - 1] != '\n') {
        text_add(&text, old.bytes[old.size - 1] == '\r' ? "\n" : line_end_of(old));
    }
    return text;
}

static void add_events(Text *text, const char *tag, Slice events, const char *line_end) {
    uint32_t number = 0;
    for (Slice line; history_next_line(&events, &line, &number);) {
        text_add(text, tag);
        text_add_slice(text, line);
        text_add(text, line_end);
    }
}

static Heading heading_after(const History *history, const uint32_t *parents, uint32_t count) {
    Heading heading = {.parent_count = count};
    for (uint32_t i = 0; i < count; i++) {
        heading.parents[i] = history->revisions.items[parents[i]].id;
    }
    return heading;
}

Slice history_append(Arena *arena, const History *history, const uint32_t *parents,
                     uint32_t parent_count, Slice events) {
    Heading heading = heading_after(history, parents, parent_count);
    heading.number = history->revisions.count + 1;
    heading.id = hash_parents(&heading);
    for (Slice rest = events, line; slice_next_line(&rest, &line); heading.event_count++) {
        heading.id = hash_slice(line, heading.id);
    }
    enum { HEADING_SIZE = 200 };
    size_t more = HEADING_SIZE + events.size + (size_t)heading.event_count * (TAG_SIZE + 1);
    Text text = continue_text(arena, history->text, more);
    heading_write(&text, &heading, line_end_of(history->text));
    add_events(&text, tag_of(arena, heading.id), events, line_end_of(history->text));
    return text_slice(&text);
}

Slice history_union(Arena *arena, const History *history, const History *other) {
    Text text = continue_text(arena, history->text, other->text.size);
    uint32_t number = history->revisions.count;
    FOR_EACH (revision, other->revisions) {
        if (history_find(history, revision->id) == NONE) {
            Heading heading = heading_after(other, revision->parents, revision->parent_count);
            heading.number = ++number;
            heading.id = revision->id;
            heading.event_count = revision->event_count;
            heading_write(&text, &heading, line_end_of(history->text));
            add_events(&text, "", revision->events, line_end_of(history->text));
        }
    }
    return number > history->revisions.count ? text_slice(&text) : history->text;
}
