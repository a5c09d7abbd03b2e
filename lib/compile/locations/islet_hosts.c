#include "compile/locations/islet_hosts.h"

#include "base/span_tree.h"
#include "os/parallel.h"

bool may_host_islet(const void *context, uint32_t cell) {
    const HostSearch *search = context;
    const Piece *piece = search->cells->piece_of[cell];
    return cell < search->cells->locations &&
           (search->needs_land ? piece->kind == KIND_LAND : kind_is_ground(piece->kind)) &&
           (!search->home ||
            division_from(piece_division(piece), search->home->level) == search->home);
}

// The ground that may take the islets of one home, for those that lie far from all of it.
typedef struct {
    PixelSpans spans;
    SpanTree tree;
} HostGround;

typedef struct {
    const CellMap *cells;
    LoneIslets islets;
    uint32_t *host;
    HostGround **grounds; // by ground_slot(), or NULL where no islet needs it
} IsletJob;

static size_t ground_slot(const Division *home, bool needs_land) {
    return 2 * (home ? (size_t)home->index + 1 : 0) + needs_land;
}

static void find_near_host(void *context, Task task) {
    enum { CLOSE_BY = 16 }; // pixels
    const IsletJob *job = context;
    const RunMap *map = &job->cells->map;
    const LoneIslet *islet = &job->islets.items[task.index];
    Point from = piece_inner_pixel(job->cells->piece_of[islet->cell]);
    uint32_t run = runmap_nearest(map, from, CLOSE_BY, may_host_islet, &islet->search).run;
    job->host[islet->cell] = run == NONE ? NONE : map->runs.items[run].value;
}

static void add_span(Arena *arena, PixelSpans *spans, Run run, int32_t y) {
    uint32_t last = spans->count - 1;
    if (spans->count && spans->items[last].y == y && spans->items[last].x1 == run.x0) {
        spans->items[last].x1 = run.x1;
    } else {
        PUSH(arena, *spans, (PixelSpan){run.x0, run.x1, y});
    }
}

static void gather_grounds(Arena *arena, const IsletJob *job) {
    const CellMap *cells = job->cells;
    // Those that each cell is part of, from its `first` on.
    VEC(HostGround *) grounds = {NEW_RAW(arena, HostGround *, cells->count), 0, cells->count};
    uint32_t *first = NEW(arena, uint32_t, (size_t)cells->count + 1);
    for (uint32_t cell = 0; cell < cells->count; first[++cell] = grounds.count) {
        for (int needs_land = 0; cell < cells->locations && needs_land <= 1; needs_land++) {
            const Division *home = piece_division(cells->piece_of[cell]);
            for (bool more = true; more; more = home, home = home ? home->parent : NULL) {
                HostGround *ground = job->grounds[ground_slot(home, needs_land)];
                if (ground && may_host_islet(&(HostSearch){cells, needs_land, home}, cell)) {
                    PUSH(arena, grounds, ground);
                }
            }
        }
    }
    FOR_ALL_RUNS (run, y, &cells->map) {
        for (uint32_t i = first[run->value]; i < first[run->value + 1]; i++) {
            add_span(arena, &grounds.items[i]->spans, *run, y);
        }
    }
}

void islet_hosts_find(Arena *arena, const CellMap *cells, const Divisions *divisions,
                      LoneIslets islets, int threads, uint32_t *host) {
    Arena *scratch = arena_child(arena);
    IsletJob job = {cells, islets, host,
                    NEW(scratch, HostGround *, 2 * ((size_t)divisions->list.count + 1))};
    parallel_for(scratch, threads, islets.count, find_near_host, &job);
    bool is_any_far = false;
    FOR_EACH (islet, islets) {
        HostGround **ground =
            &job.grounds[ground_slot(islet->search.home, islet->search.needs_land)];
        if (host[islet->cell] == NONE && !*ground) {
            *ground = NEW(scratch, HostGround, 1);
            is_any_far = true;
        }
    }
    if (is_any_far) {
        gather_grounds(scratch, &job);
    }
    FOR_EACH (islet, islets) {
        HostGround *ground = job.grounds[ground_slot(islet->search.home, islet->search.needs_land)];
        if (host[islet->cell] != NONE || !ground || !ground->spans.count) {
            continue;
        }
        if (!ground->tree.count) {
            ground->tree = span_tree_create(scratch, cells->map.canvas, ground->spans);
        }
        Point from = piece_inner_pixel(cells->piece_of[islet->cell]);
        host[islet->cell] =
            runmap_at(&cells->map, span_tree_nearest(&ground->tree, from, NULL).point);
    }
    arena_destroy(scratch);
}
