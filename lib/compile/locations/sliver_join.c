// Finds each sliver a location to be part of.
#include "compile/locations/steps.h"

#include "base/sort.h"
#include "compile/locations/islet_hosts.h"
#include "model/adjacency.h"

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

static void join_islets(SliverJoiner *joiner, const Divisions *divisions, int threads) {
    const bool *leads = choose_leads(joiner);
    LoneIslets islets = {0};
    FOR_VALUES (cell, joiner->waiting) {
        const Piece *piece = piece_of(joiner, cell);
        if (leads[cell]) {
            HostSearch search = {joiner->cells, joiner->slivers->in_archipelago[piece->index],
                                 home_of(joiner, piece, false)};
            PUSH(joiner->arena, islets, (LoneIslet){cell, search});
        }
    }
    islet_hosts_find(joiner->arena, joiner->cells, divisions, islets, threads, joiner->host);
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
    join_islets(&joiner, divisions, threads);
    join_touching(&joiner, true);
    keep_hosts(&joiner, false);
    join_touching(&joiner, false);
    return joiner.host;
}
