// Finds each sliver a location to be part of.
#include "compile/locations/steps.h"

#include "base/sort.h"
#include "base/span_tree.h"
#include "model/adjacency.h"
#include "os/parallel.h"

typedef struct {
    Arena *arena;
    const Slivers *slivers;
    const CellMap *cells;
    uint32_t *host;
    bool *has_location; // by division: on ground
    Indexes waiting;    // cells without a host
} SliverJoiner;

static const Piece *piece_of(const SliverJoiner *joiner, uint32_t cell) {
    return joiner->cells->piece_of[cell];
}

static bool are_alike(const SliverJoiner *joiner, uint32_t one, uint32_t other) {
    return kinds_alike(piece_of(joiner, one)->kind, piece_of(joiner, other)->kind);
}

// Its former host counts most, then its own province, its own area, its own kind, then the longest
// border. A scrap is large enough to matter, so its region and its kind come before its area.
static uint32_t best_host(const SliverJoiner *joiner, uint32_t cell, bool only_alike) {
    const Piece *sliver = piece_of(joiner, cell);
    uint32_t best = NONE;
    uint64_t best_score = 0;
    FOR_LINKS (link, joiner->cells->adjacency, cell) {
        uint32_t host = joiner->host[link->to];
        if (host == NONE || (only_alike && !are_alike(joiner, cell, link->to))) {
            continue;
        }
        const Piece *piece = piece_of(joiner, host);
        bool is_scrap = joiner->slivers->is_scrap[sliver->index];
        uint64_t score = (uint64_t)(host == joiner->cells->former_host[cell]) << 37 |
                         (uint64_t)(is_scrap && piece->area->parent == sliver->area->parent) << 36 |
                         (uint64_t)(is_scrap && piece->kind == sliver->kind) << 35 |
                         (uint64_t)(sliver->province && piece->province == sliver->province) << 34 |
                         (uint64_t)(piece->area == sliver->area) << 33 |
                         (uint64_t)(piece->kind == sliver->kind) << 32 | link->sides;
        if (score > best_score) {
            best = host;
            best_score = score;
        }
    }
    return best;
}

static void list_waiting(SliverJoiner *joiner) {
    joiner->waiting.count = 0;
    for (uint32_t cell = joiner->cells->locations; cell < joiner->cells->count; cell++) {
        if (joiner->host[cell] == NONE) {
            PUSH(joiner->arena, joiner->waiting, cell);
        }
    }
}

// In rounds, since a sliver may touch only other slivers. After the first, a round asks only those
// beside the ones that have just found a host.
static void join_touching(SliverJoiner *joiner, bool only_alike) {
    Arena *scratch = arena_child(joiner->arena);
    uint32_t *choices = NEW_RAW(scratch, uint32_t, joiner->waiting.count);
    bool *is_reached = NEW(scratch, bool, joiner->cells->count);
    Indexes asked = joiner->waiting;
    for (uint32_t first = 0, end; first < asked.count; first = end) {
        end = asked.count;
        for (uint32_t i = first; i < end; i++) {
            choices[i - first] = best_host(joiner, asked.items[i], only_alike);
        }
        for (uint32_t i = first; i < end; i++) {
            joiner->host[asked.items[i]] = choices[i - first];
        }
        for (uint32_t i = first; i < end; i++) {
            uint32_t cell = asked.items[i];
            FOR_LINKS (link, joiner->cells->adjacency, cell) {
                if (joiner->host[cell] != NONE && joiner->host[link->to] == NONE &&
                    !is_reached[link->to] && (!only_alike || are_alike(joiner, cell, link->to))) {
                    is_reached[link->to] = true;
                    PUSH(scratch, asked, link->to);
                }
            }
        }
    }
    arena_destroy(scratch);
    list_waiting(joiner);
}

typedef struct {
    const CellMap *cells;
    bool needs_land;
    const Division *home; // the lowest division around the islet that has a location, or NULL
} HostSearch;

static bool may_host_islet(const void *context, uint32_t cell) {
    const HostSearch *search = context;
    const Piece *piece = search->cells->piece_of[cell];
    return cell < search->cells->locations &&
           (search->needs_land ? piece->kind == KIND_LAND : kind_is_ground(piece->kind)) &&
           (!search->home ||
            division_from(piece_division(piece), search->home->level) == search->home);
}

static const Division *home_of(const SliverJoiner *joiner, const Piece *islet, bool only_named) {
    const Division *home = piece_division(islet);
    while (home &&
           (!joiner->has_location[home->index] || (only_named && !division_is_named(home)))) {
        home = home->parent;
    }
    return home;
}

// An islet stays with its host, however far off, unless the sources name it as another's.
static bool is_kept_islet(const SliverJoiner *joiner, uint32_t cell) {
    const CellMap *cells = joiner->cells;
    bool is_islet = kind_is_ground(piece_of(joiner, cell)->kind);
    FOR_LINKS (link, cells->adjacency, cell) {
        is_islet &=
            link->to >= cells->locations || !kind_is_ground(piece_of(joiner, link->to)->kind);
    }
    HostSearch search = {cells, false, home_of(joiner, piece_of(joiner, cell), true)};
    return is_islet && cells->former_host[cell] != NONE &&
           may_host_islet(&search, cells->former_host[cell]);
}

// Held ground is never a sliver, so it changes what the slivers around it seem to touch. They stay
// as the edit left them, though ground does not stay with water.
static void keep_beside_held(SliverJoiner *joiner) {
    const CellMap *cells = joiner->cells;
    Indexes reached = {0};
    bool *is_reached = NEW(joiner->arena, bool, cells->count);
    for (uint32_t cell = 0; cell < cells->locations; cell++) {
        if (cells->places[cell].by_hand) {
            PUSH(joiner->arena, reached, cell);
        }
    }
    for (uint32_t i = 0; i < reached.count; i++) {
        FOR_LINKS (link, cells->adjacency, reached.items[i]) {
            if (link->to < cells->locations || is_reached[link->to]) {
                continue;
            }
            uint32_t host = cells->former_host[link->to];
            is_reached[link->to] = true;
            PUSH(joiner->arena, reached, link->to);
            if (host != NONE && (kind_is_ground(cells->places[host].facts.kind) ||
                                 !kind_is_ground(piece_of(joiner, link->to)->kind))) {
                joiner->host[link->to] = host;
            }
        }
    }
}

// Places those that still hang together with their former hosts.
static void keep_hosts(SliverJoiner *joiner, bool only_alike) {
    const CellMap *cells = joiner->cells;
    Indexes reached = {0};
    for (uint32_t cell = 0; cell < cells->count; cell++) {
        if (joiner->host[cell] != NONE) {
            PUSH(joiner->arena, reached, cell);
        }
    }
    for (uint32_t i = 0; i < reached.count; i++) {
        uint32_t cell = reached.items[i];
        FOR_LINKS (link, cells->adjacency, cell) {
            if (link->to >= cells->locations && joiner->host[link->to] == NONE &&
                cells->former_host[link->to] == joiner->host[cell] &&
                (!only_alike || are_alike(joiner, cell, link->to))) {
                joiner->host[link->to] = joiner->host[cell];
                PUSH(joiner->arena, reached, link->to);
            }
        }
    }
    list_waiting(joiner);
}

// A rock may be several slivers. Only the largest looks for a host, and the others follow it.
static bool *choose_leads(const SliverJoiner *joiner) {
    const CellMap *cells = joiner->cells;
    uint32_t *rocks = sets_create(joiner->arena, cells->count);
    uint32_t *largest = arena_nones(joiner->arena, cells->count);
    bool *leads = NEW(joiner->arena, bool, cells->count);
    for (int pass = 0; pass < 2; pass++) {
        FOR_VALUES (cell, joiner->waiting) {
            const Piece *piece = piece_of(joiner, cell);
            FOR_LINKS (link, cells->adjacency, cell) {
                if (kind_is_ground(piece->kind) &&
                    kind_is_ground(piece_of(joiner, link->to)->kind)) {
                    sets_join(rocks, cell, link->to);
                }
            }
            uint32_t *best = &largest[sets_find(rocks, cell)];
            if (pass && (*best == NONE || piece->pixels > piece_of(joiner, *best)->pixels)) {
                leads[*best == NONE ? cell : *best] = false;
                leads[ *best = cell] = kind_is_ground(piece->kind);
            }
        }
    }
    return leads;
}

// The ground that may take the islets of one home, for those that lie far from all of it.
typedef struct {
    PixelSpans spans;
    SpanTree tree;
} HostGround;

typedef struct {
    uint32_t cell;
    HostGround *ground;
} FarIslet;

typedef struct {
    SliverJoiner *joiner;
    const bool *leads;    // by cell
    HostGround **grounds; // by ground_slot(), or NULL where no islet needs it
} IsletJob;

static size_t ground_slot(const Division *home, bool needs_land) {
    return 2 * (home ? (size_t)home->index + 1 : 0) + needs_land;
}

static HostSearch search_for(const SliverJoiner *joiner, uint32_t cell) {
    const Piece *islet = piece_of(joiner, cell);
    return (HostSearch){joiner->cells, joiner->slivers->in_archipelago[islet->index],
                        home_of(joiner, islet, false)};
}

static void find_near_host(void *context, Task task) {
    enum { CLOSE_BY = 16 }; // pixels
    const IsletJob *job = context;
    const RunMap *map = &job->joiner->cells->map;
    uint32_t cell = job->joiner->waiting.items[task.index];
    if (job->leads[cell]) {
        HostSearch search = search_for(job->joiner, cell);
        Point from = piece_inner_pixel(piece_of(job->joiner, cell));
        uint32_t run = runmap_nearest(map, from, CLOSE_BY, may_host_islet, &search).run;
        job->joiner->host[cell] = run == NONE ? NONE : map->runs.items[run].value;
    }
}

static void add_span(Arena *arena, PixelSpans *spans, Run run, int32_t y) {
    PixelSpan *last = spans->count ? &spans->items[spans->count - 1] : NULL;
    if (last && last->y == y && last->x1 == run.x0) {
        last->x1 = run.x1;
    } else {
        PUSH(arena, *spans, (PixelSpan){run.x0, run.x1, y});
    }
}

static void gather_grounds(Arena *arena, const IsletJob *job) {
    const CellMap *cells = job->joiner->cells;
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

// Each islet goes to the nearest location that may take it.
static void join_islets(SliverJoiner *joiner, uint32_t division_count, int threads) {
    Arena *scratch = arena_child(joiner->arena);
    IsletJob job = {joiner, choose_leads(joiner),
                    NEW(scratch, HostGround *, 2 * ((size_t)division_count + 1))};
    parallel_for(scratch, threads, joiner->waiting.count, find_near_host, &job);
    VEC(FarIslet) far_off = {0};
    FOR_VALUES (cell, joiner->waiting) {
        if (job.leads[cell] && joiner->host[cell] == NONE) {
            HostSearch search = search_for(joiner, cell);
            HostGround **ground = &job.grounds[ground_slot(search.home, search.needs_land)];
            *ground = *ground ? *ground : NEW(scratch, HostGround, 1);
            PUSH(scratch, far_off, (FarIslet){cell, *ground});
        }
    }
    if (far_off.count) {
        gather_grounds(scratch, &job);
    }
    const RunMap *map = &joiner->cells->map;
    FOR_EACH (islet, far_off) {
        HostGround *ground = islet->ground;
        if (!ground->spans.count) {
            continue;
        }
        if (!ground->tree.count) {
            ground->tree = span_tree_create(scratch, map->canvas, ground->spans);
        }
        Point from = piece_inner_pixel(piece_of(joiner, islet->cell));
        joiner->host[islet->cell] =
            runmap_at(map, span_tree_nearest(&ground->tree, from, NULL).point);
    }
    arena_destroy(scratch);
    list_waiting(joiner);
}

uint32_t *sliver_hosts(Arena *arena, const Divisions *divisions, const Slivers *slivers,
                       const CellMap *cells, int threads) {
    SliverJoiner joiner = {arena, slivers, cells, arena_nones(arena, cells->count),
                           .has_location = NEW(arena, bool, divisions->list.count)};
    for (uint32_t cell = 0; cell < cells->locations; cell++) {
        joiner.host[cell] = cell;
        const Piece *piece = piece_of(&joiner, cell);
        for (const Division *at = piece_division(piece); at; at = at->parent) {
            joiner.has_location[at->index] |= kind_is_ground(piece->kind);
        }
    }
    for (uint32_t cell = cells->locations; cell < cells->count; cell++) {
        joiner.host[cell] = is_kept_islet(&joiner, cell) ? cells->former_host[cell] : NONE;
    }
    keep_beside_held(&joiner);
    keep_hosts(&joiner, true);
    join_touching(&joiner, true);
    join_islets(&joiner, divisions->list.count, threads);
    join_touching(&joiner, true);
    keep_hosts(&joiner, false);
    join_touching(&joiner, false);
    return joiner.host;
}
