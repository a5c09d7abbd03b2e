// Splits a piece of land along the lines that the designer drew.
#include "compile/pieces/steps.h"

#include "compile/cells/fragments.h"

// A joined part of an outline.
typedef struct {
    uint32_t record;
    uint32_t side;        // that has the most of it, or NONE if it is all line
    int64_t pixels, rest; // on that side, and on the others
    bool stays_whole;
} OutlinePart;

static RunMap with_whole_parts(Arena *arena, const RunMap *outlines, const OutlinePart *parts,
                               const RunMap *sides) {
    RunMap map = runmap_begin_like(arena, sides, sides->runs.count);
    for (int32_t y = map.top; y < sides->bottom; y++, runmap_end_row(&map)) {
        FOR_OVERLAPS(at, outlines, sides, y) {
            const OutlinePart *part = &parts[at.a->value];
            runmap_add(arena, &map, at.x0, at.x1, part->stays_whole ? part->side : at.b->value);
        }
    }
    return map;
}

// A line may be closed by an edit far away, which must move no border along it. So a location keeps
// its pixels on the line, and also a speck beyond a line that is as it was.
static RunMap flood_by_outlines(Arena *arena, Arena *scratch, const LineSource *source,
                                const RunMap *shape, const RunMap *sides) {
    RunMap outlines = runmap_stamp(scratch, shape, &source->input->former->owners);
    const uint32_t *part_of = runmap_parts(scratch, &outlines);
    OutlinePart *parts = NEW_RAW(scratch, OutlinePart, outlines.runs.count);
    for (uint32_t i = 0; i < outlines.runs.count; i++) {
        parts[i] = (OutlinePart){outlines.runs.items[i].value, .side = NONE};
        outlines.runs.items[i].value = part_of[i];
    }
    ValuePairs pairs = runmap_pairs(scratch, &outlines, sides, NULL);
    FOR_EACH (pair, pairs) {
        OutlinePart *part = &parts[pair->a];
        if (pair->b != NONE && part->record != NONE) {
            part->rest += MIN(part->pixels, pair->pixels);
            part->side = pair->pixels > part->pixels ? pair->b : part->side;
            part->pixels = MAX(part->pixels, pair->pixels);
            part->stays_whole = !part->rest || (part->rest < source->input->map->min_pixels &&
                                                !source->restyled[part->record]);
        }
    }
    RunMap map = with_whole_parts(scratch, &outlines, parts, sides);
    map = fragments_flood(scratch, scratch, &map, NULL);
    pairs = runmap_pairs(scratch, &outlines, &map, NULL);
    FOR_EACH (pair, pairs) {
        OutlinePart *part = &parts[pair->a];
        if (part->side == NONE && part->record != NONE) {
            part->side = pair->b;
            part->stays_whole = true;
        }
    }
    return with_whole_parts(arena, &outlines, parts, &map);
}

uint32_t line_split(Arena *arena, Arena *scratch, const LineSource *source, const RunMap *shape,
                    RunMap *split) {
    const CompileInput *input = source->input;
    RunMap map = runmap_stamp(scratch, shape, &source->lines);
    Run *runs = map.runs.items;
    const uint32_t *parts = runmap_parts(scratch, &map);
    int64_t *pixels = NEW(scratch, int64_t, map.runs.count);
    bool crossed = false;
    for (uint32_t i = 0; i < map.runs.count; i++) {
        pixels[parts[i]] += runs[i].x1 - runs[i].x0;
        crossed |= runs[i].value == NONE;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < map.runs.count; i++) {
        bool is_kept = runs[i].value != NONE && pixels[parts[i]] >= input->map->min_pixels;
        runs[i].value = !is_kept ? NONE : parts[i] == i ? count++ : runs[parts[i]].value;
    }
    *split = count <= 1      ? *shape
             : input->former ? flood_by_outlines(arena, scratch, source, shape, &map)
                             : fragments_flood(arena, scratch, &map, NULL);
    return crossed ? MAX(count, 1) : 0;
}
