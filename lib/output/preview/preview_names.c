// A name is drawn in the dark end of the hue under it, on a halo that pales the lines around it.
#include "base/hash.h"
#include "output/preview/steps.h"

enum {
    HALO_TONE = 8,
    HALO_REACH = 2,
    HALO_FILL = 2, // so many pixels of ink nearby give a full halo
    HALO_STRENGTH = 220,
    DARK_TONE = TONES - 1,
    AREA_TONE = 185, // areas stand back behind regions and towns
    SEA_ZONE_TONE = 190,
};

static int mix(int from, int to, int cover) {
    return (from * (FULL_COVER - cover) + to * cover) / FULL_COVER;
}

// The ink of one row and of those about it, summed down each column. It has HALO_REACH spare
// columns at either end.
typedef struct {
    int32_t *near; // within one row
    int32_t *far;  // two rows away
} InkColumns;

static void sum_columns(PenSheet ink, int32_t y, InkColumns sums) {
    int32_t width = ink.canvas.width;
    memset(sums.near, 0, (size_t)width * sizeof *sums.near);
    memset(sums.far, 0, (size_t)width * sizeof *sums.far);
    for (int32_t row = MAX(y - HALO_REACH, 0); row <= MIN(y + HALO_REACH, ink.bottom - 1); row++) {
        const uint8_t *cover = pen_row(ink, row);
        int32_t *restrict sum = row >= y - 1 && row <= y + 1 ? sums.near : sums.far;
        for (int32_t x = 0; x < width; x++) {
            sum[x] += cover[x];
        }
    }
}

// The nine pixels around count four times as much as the twelve beside those.
static int halo_at(InkColumns sums, int32_t x) {
    const int32_t *near = sums.near + x;
    const int32_t *far = sums.far + x;
    int sum = 4 * (near[-1] + near[0] + near[1]) + near[-2] + near[2] + far[-1] + far[0] + far[1];
    return MIN(sum / (2 * HALO_FILL), HALO_STRENGTH);
}

static void draw_name(const PreviewSheet *sheet, const PlacedName *name, Band band,
                      Arena *scratch) {
    Box box = name->box;
    Canvas size = {box.x1 - box.x0, box.y1 - box.y0, false};
    PenSheet ink = pen_sheet(scratch, size, 0, size.height);
    for (size_t i = 0; i < MOST_NAME_LINES; i++) {
        text_draw(ink, name->lines[i].origin, name->lettering, name->lines[i].text, scratch);
    }
    bool on_ground = kind_is_ground(sheet->inputs.atlas->places[name->level][name->place].kind);
    int dark = on_ground ? (name->level == LEVEL_AREA ? AREA_TONE : DARK_TONE)
                         : (name->level == LEVEL_AREA ? DARK_TONE : SEA_ZONE_TONE);
    size_t columns = (size_t)size.width + 2 * HALO_REACH;
    InkColumns sums = {NEW(scratch, int32_t, columns) + HALO_REACH,
                       NEW(scratch, int32_t, columns) + HALO_REACH};
    for (int32_t y = MAX(box.y0, band.top); y < MIN(box.y1, band.bottom); y++) {
        sum_columns(ink, y - box.y0, sums);
        for (int32_t x = 0; x < size.width; x++) {
            int halo = halo_at(sums, x);
            if (!halo) {
                continue;
            }
            uint8_t *pixel = band_row(band, y) + canvas_column(sheet->owners->canvas, box.x0 + x);
            Tint tint = sheet->palette->tints[*pixel];
            // Thin strokes never cover a whole pixel, and would look faint.
            int cover = MIN(pen_row(ink, y - box.y0)[x] * 4 / 3, FULL_COVER);
            int pale = on_ground ? HALO_TONE : OPEN_WATER_TONE;
            int tone = mix(mix(tint.tone, MIN(tint.tone, pale), halo), dark, cover);
            if (2 * cover > FULL_COVER && (tint.ramp < RAMP_WATER) != on_ground) {
                tint.ramp = on_ground ? RAMP_STONE : RAMP_WATER;
            }
            *pixel = sheet->palette->index[tint.ramp][tone];
        }
    }
}

void preview_names_draw(const PreviewSheet *sheet, Band band, Arena *scratch) {
    Arena *letters = arena_child(scratch);
    FOR_EACH (name, sheet->names) {
        if (name->box.y0 < band.bottom && name->box.y1 > band.top) {
            draw_name(sheet, name, band, letters);
            arena_reset(letters);
        }
    }
    arena_destroy(letters);
}

uint64_t preview_names_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom, uint64_t hash) {
    FOR_EACH (name, sheet->names) {
        if (name->box.y0 < bottom && name->box.y1 > top) {
            const int32_t style[] = {(int32_t)name->level, name->lettering.size,
                                     name->lettering.slanted};
            hash = hash_bytes(&name->box, sizeof name->box, hash_bytes(style, sizeof style, hash));
            hash = hash_slice(name->lines[0].text, hash_slice(name->lines[1].text, hash));
        }
    }
    return hash;
}
