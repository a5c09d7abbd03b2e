#include "ledger/lines.h"

// A revision, gathered from wherever git put its lines.
typedef struct {
    Heading heading;
    bool has_heading, written;
    VEC(Slice) events; // each once, though the revision may stand several times
} Strand;

typedef struct {
    Arena *arena;
    Slice format_line; // empty until it is found
    Table by_tag, event_lines;
    VEC(Strand) strands;
    bool tangled;
} Tangle;

static Strand *strand_of(Tangle *tangle, Slice tag) {
    uint32_t index = table_add(&tangle->by_tag, tag, tangle->strands.count);
    if (index == tangle->strands.count) {
        PUSH(tangle->arena, tangle->strands, (Strand){0});
    }
    return &tangle->strands.items[index];
}

// It stands twice where both branches started the ledger.
static bool gather_format_line(Tangle *tangle, Slice line) {
    if (tangle->format_line.size == 0) {
        tangle->format_line = line;
        return true;
    }
    tangle->tangled = true;
    return slice_equal(slice_without_bom(line), slice_without_bom(tangle->format_line));
}

// False for a line that git cannot have put there.
static bool gather(Tangle *tangle, Slice line) {
    Heading heading;
    if (line_is_conflict_marker(line)) {
        tangle->tangled = true;
    } else if (line_is_event(line)) {
        Strand *strand = strand_of(tangle, (Slice){line.bytes, TAG_SIZE});
        if (table_claim(&tangle->event_lines, line)) {
            PUSH(tangle->arena, strand->events, line);
        }
    } else if (heading_read(tangle->arena, line, &heading) == NULL) {
        Strand *strand = strand_of(tangle, slice_of(tag_of(tangle->arena, heading.id)));
        tangle->tangled |= strand->has_heading || heading.number != tangle->strands.count;
        strand->heading = heading;
        strand->has_heading = true;
    } else {
        return gather_format_line(tangle, line);
    }
    return true;
}

static bool is_whole(const Strand *strand) {
    return strand->has_heading && strand->events.count == strand->heading.event_count;
}

static bool is_ready(const Tangle *tangle, const Strand *strand) {
    for (uint32_t i = 0; i < strand->heading.parent_count; i++) {
        Slice tag = slice_of(tag_of(tangle->arena, strand->heading.parents[i]));
        uint32_t parent = table_get(&tangle->by_tag, tag);
        if (parent == NONE || !tangle->strands.items[parent].written) {
            return false;
        }
    }
    return !strand->written;
}

// Writes every strand whose parents are written, and returns how many are written by now.
static uint32_t write_ready(Tangle *tangle, uint32_t written, Text *text, const char *line_end) {
    FOR_EACH (strand, tangle->strands) {
        if (is_ready(tangle, strand)) {
            strand->written = true;
            strand->heading.number = ++written;
            heading_write(text, &strand->heading, line_end);
            for (uint32_t e = 0; e < strand->heading.event_count; e++) {
                text_add_slice(text, strand->events.items[e]);
                text_add(text, line_end);
            }
        }
    }
    return written;
}

Slice history_untangle(Arena *arena, Slice text) {
    Tangle tangle = {.arena = arena, .by_tag = {.arena = arena}, .event_lines = {.arena = arena}};
    uint32_t number = 0;
    for (Slice rest = text, line; history_next_line(&rest, &line, &number);) {
        if (!gather(&tangle, line) || (tangle.strands.count && !tangle.format_line.size)) {
            return text;
        }
    }
    tangle.tangled &= tangle.format_line.size > 0;
    for (uint32_t i = 0; tangle.tangled && i < tangle.strands.count; i++) {
        tangle.tangled = is_whole(&tangle.strands.items[i]);
    }
    Text result = {.arena = arena};
    text_add_slice(&result, tangle.format_line);
    text_add(&result, line_end_of(text));
    for (uint32_t written = 0, before = NONE; tangle.tangled && written < tangle.strands.count;) {
        before = written;
        written = write_ready(&tangle, written, &result, line_end_of(text));
        tangle.tangled = written > before;
    }
    return tangle.tangled ? text_slice(&result) : text;
}
