// A polygon is one side-joined part of a place. Its rings may touch each other at corners, but
// never so as to cut it in two, so there is only one way to split its outline into simple rings.
#include "geography/polygons.h"

#include "base/sort.h"
#include "base/table.h"
#include "geography/lines.h"

static void add_exact(void *lines, const Trace *trace) {
    lines_add_exact(lines, trace);
}

static void add_simplified(void *lines, const Trace *trace) {
    lines_add_simplified(lines, trace);
}

static void number_junctions(Arena *arena, Arena *scratch, Mesh *mesh) {
    Table numbers = {.arena = scratch};
    mesh->ends = NEW_RAW(arena, uint32_t, 2 * (size_t)mesh->borders.count);
    for (uint32_t i = 0; i < 2 * mesh->borders.count; i++) {
        BorderLine line = mesh->borders.lines[i / 2];
        Point end = mesh->borders.points[line.first + (i % 2 ? line.count - 1 : 0)];
        mesh->ends[i] = table_add_number(&numbers, point_number(end), numbers.count);
    }
    mesh->junction_count = numbers.count;
}

Mesh mesh_create(Arena *arena, const Atlas *atlas, bool exact) {
    Arena *scratch = arena_child(arena);
    RunMap parts = runmap_copy(scratch, &atlas->owners);
    parts.canvas.wrap = false;
    const uint32_t *first_runs = runmap_parts(scratch, &parts);
    Indexes locations = {0};
    for (uint32_t i = 0; i < parts.runs.count; i++) {
        if (first_runs[i] == i) {
            PUSH(arena, locations, parts.runs.items[i].value);
            parts.runs.items[i].value = locations.count - 1;
        }
        parts.runs.items[i].value = parts.runs.items[first_runs[i]].value;
    }
    Lines lines = lines_begin(arena, parts.runs.count);
    TraceVisitor *add = exact ? add_exact : add_simplified;
    trace_rows(scratch, &parts, 0, parts.canvas.height, add, &lines);
    trace_frame(&parts, add, &lines);
    FOR_EACH (line, lines.lines) {
        line->left = line->left == NONE ? NONE : parts.runs.items[line->left].value;
        line->right = line->right == NONE ? NONE : parts.runs.items[line->right].value;
    }
    Mesh mesh = {lines_finish(&lines, NULL, locations.count), locations.items,
                 .part_count = locations.count};
    number_junctions(arena, scratch, &mesh);
    arena_destroy(scratch);
    return mesh;
}

// An edge is a line in one direction: 2 * line forwards, and one more backwards. It starts at the
// junction ends[edge] and leads to ends[edge ^ 1].
typedef struct {
    Arena *arena;
    const Mesh *mesh;
    uint32_t *leaving; // for each junction, an edge of this polygon that is not walked yet
    uint32_t *also;    // for each edge, another such from its junction
    uint32_t *depth;   // for each junction, where on the path an edge leaves it
    uint32_t *path;
    Polygons polygons;
} Walker;

static void add_ring(Walker *walker, uint32_t place, const uint32_t *edges, uint32_t count) {
    BorderLines borders = walker->mesh->borders;
    Polygons *polygons = &walker->polygons;
    uint32_t first = polygons->points.count;
    for (uint32_t i = 0; i < count; i++) {
        BorderLine line = borders.lines[edges[i] / 2];
        for (uint32_t p = i > 0; p < line.count; p++) {
            PUSH(walker->arena, polygons->points,
                 borders.points[line.first + (edges[i] % 2 ? line.count - 1 - p : p)]);
        }
        walker->depth[walker->mesh->ends[edges[i]]] = NONE;
    }
    int64_t area = 0;
    for (uint32_t i = first + 1; i < polygons->points.count; i++) {
        const Point *to = &polygons->points.items[i];
        area += (int64_t)to[-1].x * to->y - (int64_t)to[-1].y * to->x;
    }
    PUSH(walker->arena, polygons->rings,
         (PolygonRing){place, area > 0, first, polygons->points.count - first});
}

static void add_polygon(Walker *walker, uint32_t place, const uint32_t *edges, uint32_t count) {
    const uint32_t *ends = walker->mesh->ends;
    for (uint32_t i = 0; i < count; i++) {
        walker->also[edges[i]] = walker->leaving[ends[edges[i]]];
        walker->leaving[ends[edges[i]]] = edges[i];
    }
    uint32_t first = walker->polygons.rings.count;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t at = ends[edges[i]], length = 0; walker->leaving[at] != NONE;) {
            uint32_t edge = walker->leaving[at];
            walker->leaving[at] = walker->also[edge];
            walker->depth[at] = length;
            walker->path[length++] = edge;
            at = ends[edge ^ 1];
            uint32_t start = walker->depth[at];
            if (start != NONE) {
                add_ring(walker, place, walker->path + start, length - start);
                length = start;
            }
        }
    }
    for (uint32_t i = first; i < walker->polygons.rings.count; i++) {
        PolygonRing *rings = walker->polygons.rings.items;
        PolygonRing ring = rings[i];
        if (!ring.is_hole) {
            rings[i] = rings[first];
            rings[first] = ring;
        }
    }
}

// For each edge, the polygon on its left, known by its first part. NONE if it is no outline.
static uint32_t *find_polygons(Arena *arena, const Mesh *mesh, const uint32_t *place_of) {
    const BorderLine *lines = mesh->borders.lines;
    uint32_t *sets = sets_create(arena, mesh->part_count);
    for (uint32_t i = 0; i < mesh->borders.count; i++) {
        if (lines[i].right != NONE && place_of[lines[i].left] == place_of[lines[i].right]) {
            sets_join(sets, lines[i].left, lines[i].right);
        }
    }
    uint32_t *polygons = NEW_RAW(arena, uint32_t, 2 * (size_t)mesh->borders.count);
    for (size_t i = 0; i < mesh->borders.count; i++) {
        uint32_t left = sets_find(sets, lines[i].left);
        uint32_t right = lines[i].right == NONE ? NONE : sets_find(sets, lines[i].right);
        polygons[2 * i] = left == right ? NONE : left;
        polygons[2 * i + 1] = left == right ? NONE : right;
    }
    return polygons;
}

Polygons polygons_of_level(Arena *arena, const Atlas *atlas, const Mesh *mesh, Level level) {
    Arena *scratch = arena_child(arena);
    uint32_t *place_of = arena_copy(scratch, mesh->location_of, mesh->part_count, sizeof *place_of);
    for (Level below = 0; below < level; below++) {
        for (uint32_t i = 0; i < mesh->part_count; i++) {
            place_of[i] = atlas->places[below][place_of[i]].parent;
        }
    }
    uint32_t edge_count = 2 * mesh->borders.count;
    Buckets edges = sort_into_buckets(scratch, find_polygons(scratch, mesh, place_of), edge_count,
                                      mesh->part_count);
    Buckets parts = sort_into_buckets(scratch, place_of, mesh->part_count, atlas->counts[level]);
    Walker walker = {arena,
                     mesh,
                     arena_nones(scratch, mesh->junction_count),
                     NEW_RAW(scratch, uint32_t, edge_count),
                     arena_nones(scratch, mesh->junction_count),
                     .path = NEW_RAW(scratch, uint32_t, edge_count)};
    for (uint32_t i = 0; i < parts.first[atlas->counts[level]]; i++) {
        uint32_t part = parts.items[i];
        add_polygon(&walker, place_of[part], edges.items + edges.first[part],
                    bucket_size(edges, part));
    }
    arena_destroy(scratch);
    return walker.polygons;
}
