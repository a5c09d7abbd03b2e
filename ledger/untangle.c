#include "ledger/lines.h"

// A revision, gathered from wherever git put its lines.
typedef struct {
    Heading heading;
    bool has_heading, written;
    VEC(Slice) events;
} Strand;

typedef struct {
    Arena *arena;
    Table by_tag;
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

// False for a line that git cannot have put there.
static bool gather(Tangle *tangle, Slice line) {
    Heading heading;
    if (line_is_conflict_marker(line)) {
        tangle->tangled = true;
    } else if (line_is_event(line)) {
        Strand *strand = strand_of(tangle, (Slice){line.bytes, TAG_SIZE});
        PUSH(tangle->arena, strand->events, line);
    } else if (heading_read(tangle->arena, line, &heading) == NULL) {
        Strand *strand = strand_of(tangle, slice_of(tag_of(tangle->arena, heading.id)));
        tangle->tangled |= strand->has_heading || heading.number != tangle->strands.count;
        strand->heading = heading;
        strand->has_heading = true;
    } else {
        return false;
    }
    return true;
}

// A revision may stand several times, but no line may be dropped that is not such a copy.
static bool is_whole(Arena *arena, const Strand *strand) {
    Table lines = {.arena = arena};
    for (uint32_t i = 0; i < strand->events.count; i++) {
        if (table_add(&lines, strand->events.items[i], i) >= strand->heading.event_count) {
            return false;
        }
    }
    return strand->has_heading && strand->events.count >= strand->heading.event_count;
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
    for (uint32_t i = 0; i < tangle->strands.count; i++) {
        Strand *strand = &tangle->strands.items[i];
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
    Tangle tangle = {.arena = arena, .by_tag = {.arena = arena}};
    Slice rest = text;
    Slice line;
    uint32_t number = 0;
    history_next_line(&rest, &line, &number);
    Text result = {.arena = arena};
    text_add_slice(&result, (Slice){text.bytes, text.size - rest.size});
    while (history_next_line(&rest, &line, &number)) {
        if (!gather(&tangle, line)) {
            return text;
        }
    }
    for (uint32_t i = 0; tangle.tangled && i < tangle.strands.count; i++) {
        tangle.tangled = is_whole(arena, &tangle.strands.items[i]);
    }
    for (uint32_t written = 0, before = NONE; tangle.tangled && written < tangle.strands.count;) {
        before = written;
        written = write_ready(&tangle, written, &result, line_end_of(text));
        tangle.tangled = written > before;
    }
    return tangle.tangled ? text_slice(&result) : text;
}
