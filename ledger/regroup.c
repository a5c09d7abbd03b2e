#include "ledger/lines.h"

// A revision, gathered from wherever git put its lines.
typedef struct {
    Heading heading;
    bool has_heading, written;
    VEC(Slice) events; // each once, though the revision may stand several times
} RevisionLines;

typedef struct {
    Arena *arena;
    Slice format_line; // empty until it is found
    Table by_tag, event_lines;
    VEC(RevisionLines) revisions;
    bool disordered;
} Regrouping;

static RevisionLines *revision_of(Regrouping *job, Slice tag) {
    uint32_t index = table_add(&job->by_tag, tag, job->revisions.count);
    if (index == job->revisions.count) {
        PUSH(job->arena, job->revisions, (RevisionLines){0});
    }
    return &job->revisions.items[index];
}

// It stands twice where both branches started the ledger.
static bool gather_format_line(Regrouping *job, Slice line) {
    if (job->format_line.size == 0) {
        job->format_line = line;
        return true;
    }
    job->disordered = true;
    return slice_equal(slice_without_bom(line), slice_without_bom(job->format_line));
}

// False for a line that git cannot have put there.
static bool gather(Regrouping *job, Slice line) {
    Heading heading;
    if (line_is_conflict_marker(line)) {
        job->disordered = true;
    } else if (line_is_event(line)) {
        RevisionLines *revision = revision_of(job, (Slice){line.bytes, TAG_SIZE});
        if (table_claim(&job->event_lines, line)) {
            PUSH(job->arena, revision->events, line);
        }
    } else if (heading_read(job->arena, line, &heading) == NULL) {
        RevisionLines *revision = revision_of(job, slice_of(tag_of(job->arena, heading.id)));
        job->disordered |= revision->has_heading || heading.number != job->revisions.count;
        revision->heading = heading;
        revision->has_heading = true;
    } else {
        return gather_format_line(job, line);
    }
    return true;
}

static bool is_whole(const RevisionLines *revision) {
    return revision->has_heading && revision->events.count == revision->heading.event_count;
}

static bool is_ready(const Regrouping *job, const RevisionLines *revision) {
    for (uint32_t i = 0; i < revision->heading.parent_count; i++) {
        Slice tag = slice_of(tag_of(job->arena, revision->heading.parents[i]));
        uint32_t parent = table_get(&job->by_tag, tag);
        if (parent == NONE || !job->revisions.items[parent].written) {
            return false;
        }
    }
    return !revision->written;
}

// Writes every revision whose parents are written, and returns how many are written by now.
static uint32_t write_ready(Regrouping *job, uint32_t written, Text *text, const char *line_end) {
    FOR_EACH (revision, job->revisions) {
        if (is_ready(job, revision)) {
            revision->written = true;
            revision->heading.number = ++written;
            heading_write(text, &revision->heading, line_end);
            for (uint32_t e = 0; e < revision->heading.event_count; e++) {
                text_add_slice(text, revision->events.items[e]);
                text_add(text, line_end);
            }
        }
    }
    return written;
}

Slice history_regroup(Arena *arena, Slice text) {
    Regrouping job = {.arena = arena, .by_tag = {.arena = arena}, .event_lines = {.arena = arena}};
    uint32_t number = 0;
    for (Slice rest = text, line; history_next_line(&rest, &line, &number);) {
        if (!gather(&job, line) || (job.revisions.count && !job.format_line.size)) {
            return text;
        }
    }
    job.disordered &= job.format_line.size > 0;
    for (uint32_t i = 0; job.disordered && i < job.revisions.count; i++) {
        job.disordered = is_whole(&job.revisions.items[i]);
    }
    Text result = {.arena = arena};
    text_add_slice(&result, job.format_line);
    text_add(&result, line_end_of(text));
    for (uint32_t written = 0, before = NONE; job.disordered && written < job.revisions.count;) {
        before = written;
        written = write_ready(&job, written, &result, line_end_of(text));
        job.disordered = written > before;
    }
    return job.disordered ? text_slice(&result) : text;
}
