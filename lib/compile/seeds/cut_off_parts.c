// Finds a location for each part of an outline that did not keep its key.
#include "compile/seeds/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// A part may touch only other such parts. A fixed number of rounds bounds the time.
enum { JOINING_ROUNDS = 3 };

typedef struct {
    Arena *arena;
    const KeptPiece *kept;
    const Overrides *overrides;
    SeededPiece *seeded;
    Adjacency touching; // of parts
    uint32_t *cell_of;  // by part
    bool *has_town;     // by part: an important one
    bool is_reframed;
} PartJoiner;

typedef enum { ONLY_AS_TOLD, ONLY_WITH_ROOM, WHEREVER } Joining;

// Large is two fifths of the location that it was in, and of the one that it would join.
static bool has_room(const Seed *seed, const GroundPart *part) {
    return part->pixels <= seed->spare &&
           5 * part->pixels < 2 * MAX(part->record->facts.size, seed->kept_pixels);
}

// The longest border decides among those that have room, and else the most room.
static bool join(PartJoiner *joiner, uint32_t index, Joining joining) {
    const GroundPart *part = &joiner->kept->parts.items[index];
    const Record *host = joiner->overrides->joined_to[part->record->index];
    Seed *best = NULL;
    int64_t best_score = INT64_MIN;
    FOR_LINKS (link, joiner->touching, index) {
        if (joiner->cell_of[link->to] == NONE || part->is_vacant) {
            continue;
        }
        Seed *seed = &joiner->seeded->seeds.items[joiner->cell_of[link->to]];
        // A pixel that the sources have brought into line with the rest of a held location.
        bool is_own = seed->is_held && seed->record == part->record &&
                      (!seed->is_annex || joiner->is_reframed);
        bool may = joining == ONLY_AS_TOLD     ? is_own || (host && seed->record == host)
                   : joining == ONLY_WITH_ROOM ? !joiner->has_town[index] && has_room(seed, part)
                                               : true;
        int64_t score = joining == WHEREVER ? seed->spare : link->sides;
        if (may && score > best_score) {
            best = seed;
            best_score = score;
        }
    }
    if (best) {
        joiner->cell_of[index] = (uint32_t)(best - joiner->seeded->seeds.items);
        best->spare -= part->pixels;
        best->kept_pixels += part->pixels;
    }
    return best;
}

// Leaves in `waiting` those that found no location. Returns whether any did.
static bool join_all(PartJoiner *joiner, Indexes *waiting, Joining joining) {
    uint32_t count = waiting->count;
    waiting->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = waiting->items[i];
        if (joiner->cell_of[part] == NONE && !join(joiner, part, joining)) {
            waiting->items[waiting->count++] = part;
        }
    }
    return waiting->count < count;
}

// A speck too becomes one if it would swamp every location of a tiny piece, and there is enough
// other ground to make it up to `min_pixels`.
static void make_locations(PartJoiner *joiner, Indexes waiting, int64_t min_pixels) {
    SeededPiece *seeded = joiner->seeded;
    int64_t free_pixels = seeded->piece->pixels;
    int64_t most_spare = seeded->seeds.count ? 0 : INT64_MAX;
    FOR_EACH (seed, seeded->seeds) {
        free_pixels -= seed->kept_pixels;
        most_spare = MAX(most_spare, seed->spare);
    }
    FOR_VALUES (index, waiting) {
        const GroundPart *part = &joiner->kept->parts.items[index];
        bool swamps = part->unedited > most_spare && free_pixels >= min_pixels;
        bool is_needed =
            swamps || (!part->is_vacant && (part->pixels >= min_pixels || joiner->has_town[index]));
        if (!join(joiner, index, ONLY_WITH_ROOM) && is_needed) {
            joiner->cell_of[index] = seeded->seeds.count;
            PUSH(joiner->arena, seeded->seeds,
                 (Seed){part->first, .kept_pixels = part->pixels, .spare = part->pixels,
                        .lost_center = true});
            most_spare = INT64_MAX;
        }
    }
}

static Adjacency parts_touching(Arena *arena, const KeptPiece *kept) {
    RunMap map = runmap_copy(arena, &kept->map);
    FOR_EACH (run, map.runs) {
        run->value = MIN(run->value, kept->parts.count);
    }
    return adjacency_of_map(arena, &map, kept->parts.count + 1);
}

void cut_off_parts_join(Arena *arena, Arena *scratch, const SeedSources *sources,
                        SeededPiece *seeded, uint32_t *cell_of) {
    const KeptPiece *kept = &sources->kept.pieces[seeded->piece->index];
    Indexes waiting = {0};
    VEC(uint64_t) smallness = {0};
    for (uint32_t i = 0; i < kept->parts.count; i++) {
        if (cell_of[i] == NONE && kept->parts.items[i].unedited) {
            PUSH(scratch, waiting, i);
            PUSH(scratch, smallness, ~(uint64_t)kept->parts.items[i].pixels);
        }
    }
    if (!waiting.count) {
        return;
    }
    waiting.items =
        sort_items(scratch, waiting.items, sizeof(uint32_t), smallness.items, waiting.count);
    PartJoiner joiner = {arena,
                         kept,
                         sources->fixed.overrides,
                         seeded,
                         parts_touching(scratch, kept),
                         .has_town = NEW(scratch, bool, kept->parts.count + 1),
                         .is_reframed = sources->input->reframed};
    joiner.cell_of = cell_of;
    FOR_VALUES (entry, seeded->entries) {
        joiner.has_town[MIN(runmap_at(&kept->map, entry->point), kept->parts.count)] |=
            entry->important && !entry->pin;
    }
    while (join_all(&joiner, &waiting, ONLY_AS_TOLD)) {
    }
    for (int round = 0; round < JOINING_ROUNDS; round++) {
        join_all(&joiner, &waiting, ONLY_WITH_ROOM);
    }
    make_locations(&joiner, waiting, sources->input->map->min_pixels);
    for (int round = 0; round < JOINING_ROUNDS; round++) {
        join_all(&joiner, &waiting, ONLY_WITH_ROOM);
        join_all(&joiner, &waiting, WHEREVER);
    }
}
