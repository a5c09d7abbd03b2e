#include "ledger/outline.h"

#include "base/sort.h"

// A step of up to NEAR pixels at both ends is one letter.
enum { NEAR = 3, CHOICES = 2 * NEAR + 1, LETTERS = 26, MOST_DIGITS = 5 };

static char step_letter(int32_t west, int32_t east) {
    int32_t code = (west + NEAR) * CHOICES + east + NEAR;
    return (char)(code < LETTERS ? 'A' + code : 'a' + code - LETTERS);
}

// A strip while it is being read.
typedef struct {
    const char *at, *end;
    Run run;
    int32_t y;
    bool broken;
} Strip;

static bool take(Strip *strip, char byte) {
    bool found = strip->at < strip->end && *strip->at == byte;
    strip->at += found;
    return found;
}

// Reads a number, and the byte after it unless that is given as 0.
static int32_t read_number(Strip *strip, char after) {
    int32_t sign = take(strip, '-') ? -1 : 1;
    int32_t number = 0;
    int digits = 0;
    for (; digits < MOST_DIGITS && strip->at < strip->end && *strip->at >= '0' && *strip->at <= '9';
         digits++) {
        number = 10 * number + (*strip->at++ - '0');
    }
    strip->broken |= !digits || (after && !take(strip, after));
    return sign * number;
}

// `start` is that of the strip before, and becomes this one's.
static void read_first_row(Strip *strip, Point *start) {
    strip->run.x0 = start->x += read_number(strip, ',');
    strip->y = start->y += read_number(strip, ',');
    strip->run.x1 = strip->run.x0 + read_number(strip, 0);
}

// False at the strip's end.
static inline bool read_next_row(Strip *strip) {
    if (strip->at == strip->end || *strip->at == ' ') {
        return false;
    }
    char letter = *strip->at++;
    if (letter == '(') {
        strip->run.x0 += read_number(strip, ',');
        strip->run.x1 += read_number(strip, ')');
    } else {
        // By arithmetic, since no processor can foresee a letter's case.
        int32_t is_lower = letter >= 'a';
        uint8_t code = (uint8_t)(letter - 'A' - is_lower * ('a' - 'A' - LETTERS));
        strip->broken |= code >= LETTERS + is_lower * (CHOICES * CHOICES - LETTERS);
        strip->run.x0 += code / CHOICES - NEAR;
        strip->run.x1 += code % CHOICES - NEAR;
    }
    strip->y++;
    return true;
}

bool outline_is_sound(Slice text, Canvas canvas) {
    Strip strip = {text.bytes, .end = text.bytes + text.size};
    Point start = {0, 0};
    for (bool more = text.size; more && !strip.broken; more = take(&strip, ' ')) {
        read_first_row(&strip, &start);
        do {
            strip.broken |= strip.run.x0 < 0 || strip.run.x0 >= strip.run.x1 ||
                            strip.run.x1 > canvas.width || strip.y < 0 || strip.y >= canvas.height;
        } while (!strip.broken && read_next_row(&strip));
    }
    return !strip.broken;
}

int64_t outline_pixels(Slice text) {
    Strip strip = {text.bytes, .end = text.bytes + text.size};
    Point start = {0, 0};
    int64_t pixels = 0;
    for (bool more = text.size; more; more = take(&strip, ' ')) {
        read_first_row(&strip, &start);
        do {
            pixels += strip.run.x1 - strip.run.x0;
        } while (read_next_row(&strip));
    }
    return pixels;
}

typedef VEC(Strip) Strips;

static Strips list_strips(Arena *arena, const Slice *texts, uint32_t count) {
    Strips strips = {NEW_RAW(arena, Strip, 4 * (size_t)count), 0, 4 * count};
    for (uint32_t i = 0; i < count; i++) {
        Point start = {0, 0};
        for (Slice rest = texts[i]; rest.size;) {
            const char *gap = memchr(rest.bytes, ' ', rest.size);
            Strip strip = {rest.bytes, gap ? gap : rest.bytes + rest.size, .run.value = i};
            read_first_row(&strip, &start);
            PUSH(arena, strips, strip);
            rest = slice_from(rest, gap ? (size_t)(gap + 1 - rest.bytes) : rest.size);
        }
    }
    return strips;
}

// Strips seldom pass each other, so the order of the row before is nearly right.
static void sort_from_west(Strip **strips, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        Strip *strip = strips[i];
        uint32_t at = i;
        for (; at && strips[at - 1]->run.x0 > strip->run.x0; at--) {
            strips[at] = strips[at - 1];
        }
        strips[at] = strip;
    }
}

// False, with nothing added, if two of the strips overlap.
static bool add_row(Arena *arena, RunMap *map, Strip *const *strips, uint32_t count) {
    int32_t x = 0;
    for (uint32_t i = 0; i < count; x = strips[i++]->run.x1) {
        Run run = strips[i]->run;
        if (x > run.x0) {
            map->runs.count = runmap_row(map, map->bottom);
            return false;
        }
        if (x < run.x0) {
            runmap_add(arena, map, x, run.x0, NONE);
        }
        runmap_add(arena, map, run.x0, run.x1, run.value);
    }
    if (x < map->canvas.width) {
        runmap_add(arena, map, x, map->canvas.width, NONE);
    }
    return true;
}

// Only a merge leaves such a row, so it goes pixel by pixel.
static void add_overlapping_row(Arena *arena, RunMap *map, Strip *const *strips, uint32_t count,
                                uint32_t *row, uint32_t *covered_by) {
    memset(row, UINT8_MAX, (size_t)map->canvas.width * sizeof *row);
    for (uint32_t i = 0; i < count; i++) {
        Run run = strips[i]->run;
        for (int32_t x = run.x0; x < run.x1; x++) {
            if (row[x] != NONE && row[x] != run.value) {
                covered_by[MIN(row[x], run.value)] = MAX(row[x], run.value);
            }
            row[x] = row[x] == NONE ? run.value : MAX(row[x], run.value);
        }
    }
    for (int32_t x = 0; x < map->canvas.width; x++) {
        runmap_add(arena, map, x, x + 1, row[x]);
    }
}

// The strips that a row crosses, from west to east.
typedef struct {
    Strip **strips, **spare;
    uint32_t count;
} Crossed;

// Moves down to row `y`. `next` are the strips that have not begun, in reading order.
static void cross_row(Crossed *crossed, int32_t y, Strip **next, const Strip *end) {
    uint32_t count = 0;
    for (uint32_t i = 0; i <= crossed->count; i++) {
        Strip *strip = i < crossed->count ? crossed->strips[i] : NULL;
        if (strip && !read_next_row(strip)) {
            continue;
        }
        while (*next < end && (*next)->y == y && (!strip || (*next)->run.x0 < strip->run.x0)) {
            crossed->spare[count++] = (*next)++;
        }
        crossed->spare[count] = strip;
        count += strip != NULL;
    }
    *crossed = (Crossed){crossed->spare, crossed->strips, count};
    sort_from_west(crossed->strips, count);
}

RunMap outlines_draw(Arena *arena, Canvas canvas, const Slice *texts, uint32_t count,
                     uint32_t *covered_by) {
    Arena *scratch = arena_child(arena);
    Strips strips = list_strips(scratch, texts, count);
    uint64_t *starts = NEW_RAW(scratch, uint64_t, strips.count);
    size_t runs = (size_t)canvas.height;
    for (uint32_t i = 0; i < strips.count; i++) {
        starts[i] = point_number((Point){strips.items[i].run.x0, strips.items[i].y});
        runs += (size_t)(strips.items[i].end - strips.items[i].at) + 1;
    }
    Strip *next = sort_items(scratch, strips.items, sizeof(Strip), starts, strips.count);
    const Strip *end = next + strips.count;
    Crossed crossed = {NEW_RAW(scratch, Strip *, strips.count + 1),
                       NEW_RAW(scratch, Strip *, strips.count + 1), 0};
    uint32_t *row = NEW_RAW(scratch, uint32_t, (size_t)canvas.width);
    RunMap map = runmap_begin(arena, canvas, 0, canvas.height, (uint32_t)runs);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&map)) {
        cross_row(&crossed, y, &next, end);
        if (!add_row(arena, &map, crossed.strips, crossed.count)) {
            add_overlapping_row(arena, &map, crossed.strips, crossed.count, row, covered_by);
        }
    }
    arena_destroy(scratch);
    return map;
}

// For each run, the one that carries its strip on in the next row, or NONE.
static uint32_t *link_rows(Arena *arena, const RunMap *map, bool *continues) {
    uint32_t *below = arena_nones(arena, map->runs.count);
    const Run *runs = map->runs.items;
    for (int32_t y = map->top + 1; y < map->bottom; y++) {
        uint32_t start = runmap_row(map, y);
        uint32_t end = runmap_row(map, y + 1);
        for (uint32_t above = runmap_row(map, y - 1), here = start; above < start && here < end;) {
            if (runs[above].value == runs[here].value && below[above] == NONE && !continues[here] &&
                MAX(runs[above].x0, runs[here].x0) < MIN(runs[above].x1, runs[here].x1)) {
                below[above] = here;
                continues[here] = true;
            }
            int32_t lead = runs[above].x1 - runs[here].x1;
            above += lead <= 0;
            here += lead >= 0;
        }
    }
    return below;
}

static void write_pair(Text *text, int32_t first, int32_t second, char after) {
    text_add_int(text, first);
    text_add_char(text, ',');
    text_add_int(text, second);
    text_add_char(text, after);
}

static void write_steps(Text *text, const Run *runs, const uint32_t *below, uint32_t run) {
    for (; below[run] != NONE; run = below[run]) {
        int32_t west = runs[below[run]].x0 - runs[run].x0;
        int32_t east = runs[below[run]].x1 - runs[run].x1;
        if (MAX(west, east) <= NEAR && MIN(west, east) >= -NEAR) {
            text_add_char(text, step_letter(west, east));
        } else {
            text_add_char(text, '(');
            write_pair(text, west, east, ')');
        }
    }
}

Slice *outlines_trace(Arena *arena, const RunMap *all, uint32_t count, const bool *wanted) {
    Slice *texts = NEW(arena, Slice, count);
    Arena *scratch = arena_child(arena);
    const RunMap picked = runmap_pick(scratch, all, wanted, count);
    const RunMap *map = &picked;
    const Run *runs = map->runs.items;
    bool *continues = NEW(scratch, bool, map->runs.count);
    const uint32_t *below = link_rows(scratch, map, continues);
    Indexes values = {0};
    VEC(Point) firsts = {0}; // of each strip: its first run's index, and its row
    FOR_ALL_RUNS (run, y, map) {
        if (!continues[run - runs]) {
            PUSH(scratch, values, run->value);
            PUSH(scratch, firsts, (Point){(int32_t)(run - runs), y});
        }
    }
    Buckets strips = sort_into_buckets(scratch, values.items, values.count, count);
    Text text = {.arena = scratch};
    for (uint32_t value = 0; values.count && value < count; value++, text.size = 0) {
        Point start = {0, 0};
        for (uint32_t i = strips.first[value]; i < strips.first[value + 1]; i++) {
            Point first = firsts.items[strips.items[i]];
            Run run = runs[first.x];
            text_add(&text, text.size ? " " : "");
            write_pair(&text, run.x0 - start.x, first.y - start.y, ',');
            text_add_int(&text, run.x1 - run.x0);
            write_steps(&text, runs, below, (uint32_t)first.x);
            start = (Point){run.x0, first.y};
        }
        texts[value] = (Slice){text.size ? slice_copy(arena, text_slice(&text)) : "", text.size};
    }
    arena_destroy(scratch);
    return texts;
}

Outline outline_convert(Arena *arena, Outline outline, const Frame *to) {
    if (!outline.text.size || frame_equal(outline.frame, to)) {
        return outline;
    }
    Arena *scratch = arena_child(arena);
    RunMap map = outlines_draw(scratch, outline.frame->canvas, &outline.text, 1, &(uint32_t){NONE});
    map = frame_convert_map(scratch, outline.frame, to, &map);
    Slice text = outlines_trace(arena, &map, 1, &(bool){true})[0];
    arena_destroy(scratch);
    return (Outline){text, to};
}
