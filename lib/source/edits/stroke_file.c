#include "source/edits/stroke_file.h"

#include "base/hash.h"
#include "ledger/outline.h"
#include "source/text/decode.h"
#include "source/text/names.h"

#define HEADING "mapc paint 1"

static const char *heading_for(Arena *arena, Canvas canvas) {
    return string_format(arena, HEADING " %dx%d", canvas.width, canvas.height);
}

bool stroke_file_is_one(const char *path) {
    return string_equal(strrchr(path, '.'), ".txt");
}

const char *stroke_file_name(Arena *arena, Slice contents) {
    return string_format(arena, "paint-%012llx.txt",
                         (unsigned long long)(hash_slice(contents, 0) >> 16));
}

Slice stroke_file_text(Arena *arena, const Stroke *stroke) {
    uint32_t count = stroke->owners.count;
    bool *all = memset(NEW_RAW(arena, bool, count), true, count);
    const Slice *outlines = outlines_trace(arena, &stroke->pixels, count, all);
    Text text = {.arena = arena};
    text_addf(&text, "%s\n", heading_for(arena, stroke->pixels.canvas));
    for (uint32_t i = 0; i < count; i++) {
        text_addf(&text, "%s %s\n", stroke->owners.items[i], outlines[i].bytes);
    }
    return text_slice(&text);
}

static bool is_owner(Slice word) {
    uint64_t color = 0;
    return key_is_valid(word) ||
           (word.size == 7 && word.bytes[0] == '#' && slice_as_hex(slice_from(word, 1), &color));
}

static RunMap without_gaps(Arena *arena, const RunMap *map) {
    RunMap shape = runmap_begin_like(arena, map, 0);
    for (int32_t y = 0; y < map->bottom; y++, runmap_end_row(&shape)) {
        FOR_RUNS (run, map, y) {
            if (run->value != NONE) {
                runmap_add(arena, &shape, run->x0, run->x1, run->value);
            }
        }
    }
    return shape;
}

static bool refuse_damage(Where where, Diagnostics *diags) {
    diag_error(diags, DIAG_BAD_EDIT, where, "this is not a line that mapc edit paint wrote");
    diag_hint(diags, "restore the file from version control; to paint, name a PNG");
    return false;
}

bool stroke_file_read(Arena *arena, const char *path, Where wanted_by, Canvas canvas,
                      Stroke *stroke, Diagnostics *diags) {
    Slice rest;
    Slice line = {"", 0};
    Where where = {path, 1, 0};
    if (!text_file_read(arena, path, wanted_by, &rest, diags)) {
        return false;
    }
    if (!slice_next_line(&rest, &line) || !slice_starts_with(line, HEADING " ")) {
        return refuse_damage(where, diags);
    }
    if (!slice_is(name_trim(line), heading_for(arena, canvas))) {
        diag_error(diags, DIAG_SIZE_MISMATCH, wanted_by,
                   "%s was painted on another canvas than %d x %d", path, canvas.width,
                   canvas.height);
        diag_hint(diags, "take this line out, and paint it again");
        return false;
    }
    VEC(Slice) outlines = {0};
    for (where.line++; slice_next_line(&rest, &line); where.line++) {
        line = name_trim(line);
        const char *blank = memchr(line.bytes, ' ', line.size);
        Slice owner = {line.bytes, blank ? (size_t)(blank - line.bytes) : 0};
        if (line.size &&
            (!is_owner(owner) || !outline_is_sound(slice_from(line, owner.size + 1), canvas))) {
            return refuse_damage(where, diags);
        }
        if (line.size) {
            PUSH(arena, stroke->owners, slice_copy(arena, owner));
            PUSH(arena, outlines, slice_from(line, owner.size + 1));
        }
    }
    RunMap map = outlines_draw(arena, canvas, outlines.items, outlines.count,
                               arena_nones(arena, outlines.count));
    stroke->pixels = without_gaps(arena, &map);
    return true;
}
