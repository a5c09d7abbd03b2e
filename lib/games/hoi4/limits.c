#include "games/hoi4/hoi4.h"
#include "games/write/game_export.h"

// What modders report that the game refuses or warns of.
enum {
    HOI4_SIDE_STEP = 256,
    HOI4_MOST_PIXELS = 5120 * 2560,
    HOI4_MOST_PROVINCES = 20000,
    HOI4_TOO_SMALL = 8,
    HOI4_BOX_SHARE = 8,
    LISTED = 5, // examples that fit in one message
};

typedef struct {
    int64_t pixels;
    Box box;
    int32_t turned_x0, turned_x1; // with the map turned half way round, for places across the seam
} ProvinceExtent;

static ProvinceExtent *measure_provinces(const GameExport *job) {
    const RunMap *owners = &job->atlas.owners;
    int32_t width = owners->canvas.width;
    ProvinceExtent *extents = NEW(job->arena, ProvinceExtent, job->atlas.counts[LEVEL_LOCATION]);
    FOR_ALL_RUNS (run, y, owners) {
        ProvinceExtent *to = &extents[run->value];
        *to = to->pixels ? *to : (ProvinceExtent){0, {width, y, 0, 0}, width, 0};
        to->pixels += run->x1 - run->x0;
        to->box = (Box){MIN(to->box.x0, run->x0), to->box.y0, MAX(to->box.x1, run->x1), y + 1};
        int32_t x0 = (run->x0 + width / 2) % width;
        int32_t x1 = x0 + run->x1 - run->x0;
        to->turned_x0 = x1 > width ? 0 : MIN(to->turned_x0, x0);
        to->turned_x1 = MAX(to->turned_x1, MIN(x1, width));
    }
    return extents;
}

typedef struct {
    uint32_t count;
    Text examples;
} LimitFaults;

static void add_breach(const GameExport *job, LimitFaults *breaches, uint32_t location,
                       const char *measure) {
    const AtlasPlace *place = &job->atlas.places[LEVEL_LOCATION][location];
    if (breaches->count++ < LISTED) {
        text_addf(&breaches->examples, "%s%s (id %s at %d,%d: %s)",
                  breaches->examples.size ? ", " : "", place->key, export_word_of(job, location),
                  place->center.x, place->center.y, measure);
    }
}

static void check_hoi4_provinces(const GameExport *job, Severity severity) {
    Canvas canvas = job->atlas.owners.canvas;
    const ProvinceExtent *extents = measure_provinces(job);
    LimitFaults small = {.examples.arena = job->arena};
    LimitFaults large = small;
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        ProvinceExtent extent = extents[i];
        int32_t width = MIN(extent.box.x1 - extent.box.x0, extent.turned_x1 - extent.turned_x0);
        int32_t height = extent.box.y1 - extent.box.y0;
        if (extent.pixels <= HOI4_TOO_SMALL) {
            add_breach(job, &small, i, string_format(job->arena, "%d", (int)extent.pixels));
        }
        if (width * HOI4_BOX_SHARE > canvas.width || height * HOI4_BOX_SHARE > canvas.height) {
            add_breach(job, &large, i, string_format(job->arena, "%d x %d", width, height));
        }
    }
    Where where = {.file = job->map->path};
    if (small.count) {
        diag_add(job->diags, severity, DIAG_PROVINCE_TOO_SMALL, where,
                 "HOI4 wants over %d pixels in a province, and the map has %u with no more: %s%s",
                 HOI4_TOO_SMALL, small.count, small.examples.bytes,
                 small.count > LISTED ? ", ..." : "");
        diag_hint(job->diags, "paint them larger, or join them to a neighbor");
    }
    if (large.count) {
        diag_add(job->diags, severity, DIAG_PROVINCE_TOO_LARGE, where,
                 "HOI4 wants a province's box within 1/%d of the map, %d x %d, and the map has %u "
                 "beyond that: %s%s",
                 HOI4_BOX_SHARE, canvas.width / HOI4_BOX_SHARE, canvas.height / HOI4_BOX_SHARE,
                 large.count, large.examples.bytes, large.count > LISTED ? ", ..." : "");
        diag_hint(job->diags, "ask for more locations of their kind, or split them");
    }
}

static void fix_corners(GameExport *job) {
    CornerFixes fixes = corners_fix(job->arena, &job->atlas);
    uint32_t fixed = fixes.corners - MIN(fixes.corners, fixes.left.count);
    job->atlas.owners = fixes.owners;
    text_addf(&job->notes, "Mended %u four-way corner%s by changing %u pixel%s.\n", fixed,
              plural(fixed), fixes.changed_pixels, plural(fixes.changed_pixels));
    if (fixes.left.count) {
        diag_add(job->diags, job->limit_severity, DIAG_CORNER_LEFT, (Where){.file = job->map->path},
                 "HOI4 wants no corner where four provinces meet, and the map has %u that cannot "
                 "be fixed, the first at %d,%d",
                 fixes.left.count, fixes.left.items[0].x, fixes.left.items[0].y);
        diag_hint(job->diags, "paint the provinces there larger than a pixel");
    }
}

void hoi4_fit_to_limits(GameExport *job) {
    fix_corners(job);
    Severity severity = job->limit_severity;
    Canvas canvas = job->atlas.owners.canvas;
    Diagnostics *diags = job->diags;
    Where where = {.file = job->map->path};
    if (canvas.width % HOI4_SIDE_STEP || canvas.height % HOI4_SIDE_STEP) {
        diag_add(diags, severity, DIAG_SIZE_NOT_MULTIPLE, where,
                 "the map is %d x %d, and HOI4 wants multiples of %d", canvas.width, canvas.height,
                 HOI4_SIDE_STEP);
        diag_hint(diags, "extend it to %d x %d",
                  (canvas.width + HOI4_SIDE_STEP - 1) / HOI4_SIDE_STEP * HOI4_SIDE_STEP,
                  (canvas.height + HOI4_SIDE_STEP - 1) / HOI4_SIDE_STEP * HOI4_SIDE_STEP);
    }
    if (canvas.width * canvas.height > HOI4_MOST_PIXELS) {
        diag_add(diags, severity, DIAG_TOO_MANY_PIXELS, where,
                 "the map has %d pixels, and HOI4 takes about %d", canvas.width * canvas.height,
                 HOI4_MOST_PIXELS);
        diag_hint(diags, "make it smaller, such as 5120 x 2560");
    }
    if (job->last_id > HOI4_MOST_PROVINCES) {
        diag_add(diags, severity, DIAG_TOO_MANY_PROVINCES, where,
                 "the map has %u provinces, and HOI4 takes about %d", job->last_id,
                 HOI4_MOST_PROVINCES);
        diag_hint(
            diags,
            "lower the counts in \"locations\", and leave out the placeholders with --renumber");
    }
    check_hoi4_provinces(job, severity);
}
