// A pixel is on a line when it is at least half inked. A hairline that falls between two pixels may
// reach that in neither, so the crest of a fainter line counts too, and leaves it no gaps.
#include "source/pictures/line_detect.h"

#include "source/pictures/resample.h"

// Half full or more is a line, and under a quarter is none. Between, only a crest counts:
// a thin line that was drawn soft.
enum { STRONG = 128, FAINT = 64, MARGIN = 2, KEPT_ROWS = 4 };

// A row is decided two rows after it was read.
typedef struct {
    Arena *arena;
    LineStyle style;
    uint8_t *amounts[KEPT_ROWS]; // of the latest rows, with a blank margin either side
    Run *runs[KEPT_ROWS];        // the same, as runs
    uint32_t run_counts[KEPT_ROWS];
    int64_t inked;
    RunMap map;
} LineDetector;

static uint32_t amount_of(uint32_t color, LineStyle style) {
    uint32_t red = color >> 16 & 0xff;
    uint32_t green = color >> 8 & 0xff;
    uint32_t blue = color & 0xff;
    if (style == LINES_BRIGHT) {
        return MAX(MAX(red, green), blue);
    }
    return 255 - (style == LINES_DARK ? grey_of(color) : MIN(MIN(red, green), blue));
}

static size_t slot_of(int32_t y) {
    return (size_t)(y + KEPT_ROWS) % KEPT_ROWS;
}

// Of four amounts in a line, whether the second is a crest one or two pixels wide.
static bool is_crest(uint8_t before, uint8_t here, uint8_t after, uint8_t beyond) {
    return before < here && (after < here || (after == here && beyond < here));
}

static bool is_on_crest(const LineDetector *detector, int32_t x, int32_t y) {
    const uint8_t *row = detector->amounts[slot_of(y)];
    return is_crest(row[x - 1], row[x], row[x + 1], row[x + 2]) ||
           is_crest(detector->amounts[slot_of(y - 1)][x], row[x],
                    detector->amounts[slot_of(y + 1)][x], detector->amounts[slot_of(y + 2)][x]);
}

static void decide_row(LineDetector *detector, int32_t y) {
    for (uint32_t i = 0; i < detector->run_counts[slot_of(y)]; i++) {
        Run run = detector->runs[slot_of(y)][i];
        uint32_t line = detector->style == LINES_DARK ? 1 : run.value;
        if (run.value >= STRONG || run.value < FAINT) {
            runmap_add(detector->arena, &detector->map, run.x0, run.x1,
                       run.value < FAINT ? 0 : line);
            detector->inked += run.value < FAINT ? 0 : run.x1 - run.x0;
            continue;
        }
        for (int32_t x = run.x0; x < run.x1; x++) {
            runmap_add(detector->arena, &detector->map, x, x + 1,
                       is_on_crest(detector, x, y) ? line : 0);
        }
    }
    runmap_end_row(&detector->map);
}

static void add_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    LineDetector *detector = context;
    size_t slot = slot_of(y);
    memset(detector->amounts[slot], 0, (size_t)detector->map.canvas.width);
    for (uint32_t i = 0; i < count; i++) {
        Run run = {runs[i].x0, runs[i].x1, amount_of(runs[i].value, detector->style)};
        detector->runs[slot][i] = run;
        if (run.value) {
            memset(detector->amounts[slot] + run.x0, (int)run.value, (size_t)(run.x1 - run.x0));
        }
    }
    detector->run_counts[slot] = count;
    if (y >= MARGIN) {
        decide_row(detector, y - MARGIN);
    }
}

static RunMap detect(Arena *arena, Arena *scratch, const Picture *picture, LineStyle style,
                     Diagnostics *diags) {
    Canvas canvas = {picture->width, picture->height, false};
    LineDetector detector = {.arena = arena, .style = style};
    detector.map = runmap_begin(arena, canvas, 0, canvas.height, 32 * (uint32_t)canvas.height);
    for (size_t i = 0; i < KEPT_ROWS; i++) {
        detector.amounts[i] = NEW(scratch, uint8_t, (size_t)canvas.width + 2 * MARGIN) + MARGIN;
        detector.runs[i] = NEW_RAW(scratch, Run, (size_t)canvas.width);
    }
    PictureSink sink = {style == LINES_BRIGHT ? 0 : PIXEL_RGB, add_row, &detector, false};
    if (!picture->decode(scratch, picture, sink, diags)) {
        return detector.map;
    }
    for (int32_t y = canvas.height; y < canvas.height + MARGIN; y++) {
        add_row(&detector, y, NULL, 0);
    }
    if (4 * detector.inked > 3 * (int64_t)canvas.width * canvas.height) {
        diag_warning(diags, DIAG_MOSTLY_LINES, (Where){.file = picture->path},
                     "most of this picture counts as lines");
        diag_hint(diags, "%s",
                  style == LINES_DARK      ? "draw dark lines on white, or on a transparent layer"
                  : style == LINES_COLORED ? "for bright lines on black, add \"invert\": true"
                                           : "for lines on white, remove \"invert\"");
    }
    return detector.map;
}

RunMap line_detect(Arena *arena, Arena *scratch, const PlacedPicture *placed, LineStyle style,
                   Diagnostics *diags) {
    if (!placed->extent.is_given) {
        return detect(arena, scratch, placed->picture, style, diags);
    }
    Sampling sampling;
    if (!sampling_create(scratch, placed, (SamplingOptions){0}, &sampling, diags)) {
        return (RunMap){0};
    }
    RunMap lines = detect(scratch, scratch, placed->picture, style, diags);
    return lines.bottom == lines.canvas.height
               ? resample_runs(arena, scratch, &lines, &sampling, placed->canvas, RESAMPLE_LINES)
               : (RunMap){0};
}
