#include "compile/kept/kept_ground.h"

#include "base/hash.h"
#include "compile/lagoons/lagoons.h"
#include "os/parallel.h"

typedef struct {
    const CompileInput *input;
    const Pieces *pieces;
    const Slivers *slivers;
    FixedSeeds fixed;
    KeptPiece *kept;
    KeptLocation *locations;
    RunMap held_owners;
    uint64_t land_hash; // of its weights, if there is a memo
} KeptJob;

static const Record *owner_of_sliver(Arena *arena, const KeptJob *job, const Piece *piece) {
    ValuePairs pairs = piece_former_shares(arena, job->input, piece);
    const ValuePair *most = pairs.items;
    FOR_EACH (pair, pairs) {
        most = pair->pixels > most->pixels ? pair : most;
    }
    const Record *host = most->b == NONE ? NULL : job->fixed.overrides->joined_to[most->b];
    return host ? host : record_or_null(job->input->ledger, most->b);
}

// Set in the value of a run that is held, beside its record's index.
enum { HELD_BIT = 1 << 30 };

// Puts the indexes of parts in the place of the owners. What they have from records is left out.
static KeptPiece cut_into_parts(Arena *arena, Arena *scratch, RunMap owners,
                                const Weights *weights) {
    const uint32_t *first_runs = runmap_parts(scratch, &owners);
    uint32_t most = 0;
    for (uint32_t i = 0; i < owners.runs.count; i++) {
        most += first_runs[i] == i;
    }
    GroundPart *parts = NEW_RAW(arena, GroundPart, most);
    uint32_t count = 0;
    Run *runs = owners.runs.items;
    for (int32_t y = owners.top; y < owners.bottom; y++) {
        for (uint32_t i = runmap_row(&owners, y), end = runmap_row(&owners, y + 1); i < end; i++) {
            Run run = runs[i];
            if (run.value == NONE) {
                continue;
            }
            if (first_runs[i] == i) {
                parts[count] = (GroundPart){.first = {run.x0, y},
                                            .owner = run.value & ~(uint32_t)HELD_BIT,
                                            .is_held = run.value & HELD_BIT};
                runs[i].value = count++;
            }
            GroundPart *part = &parts[runs[i].value = runs[first_runs[i]].value];
            part->pixels += run.x1 - run.x0;
            part->mass += run_mass(weights, run, y);
        }
    }
    return (KeptPiece){owners, .parts = {parts, count, most}};
}

typedef struct {
    Arena *scratch;
    RunMap owners;
    const Weights *weights;
} PartsRequest;

static const void *make_parts(Arena *arena, void *context) {
    const PartsRequest *request = context;
    KeptPiece kept = cut_into_parts(arena, request->scratch, runmap_copy(arena, &request->owners),
                                    request->weights);
    return arena_copy(arena, &kept, 1, sizeof kept);
}

static KeptPiece find_parts(Task task, const KeptJob *job, const Piece *piece) {
    enum { LEAST_TO_REMEMBER = 256 }; // runs. Fewer are cut sooner than they are looked up
    Memo *memo = piece->former_count < LEAST_TO_REMEMBER ? NULL : job->input->memo;
    Arena *arena = memo ? task.scratch : task.keep;
    RunMap owners = piece_former_owners(arena, job->input, piece);
    if (job->fixed.held->in_piece[piece->index]) {
        owners = runmap_stamp(arena, &owners, &job->held_owners);
    }
    if (!memo) {
        return cut_into_parts(task.keep, task.scratch, owners, &piece->weights);
    }
    // Any new coast changes some weights of the sea, so only those near the piece count.
    uint64_t key =
        piece->kind == KIND_LAND ? job->land_hash : weights_hash(&piece->weights, piece->box);
    key = runmap_hash(&owners, hash_slice(slice_of("kept ground"), key));
    KeptPiece kept = *(const KeptPiece *)memo_get(
        memo, key, task.keep, make_parts, &(PartsRequest){task.scratch, owners, &piece->weights});
    kept.parts.items =
        arena_copy(task.keep, kept.parts.items, kept.parts.count, sizeof(GroundPart));
    kept.parts.capacity = kept.parts.count;
    return kept;
}

// An outline holds slivers of other kinds too: they are its pixels beyond its recorded size. In a
// part of many times their size they do not matter.
static int64_t count_unedited(const CompileInput *input, const GroundPart *part) {
    enum { MOST_SIZES = 4 };
    const Record *record = part->record;
    int64_t largest = input->map->min_pixels - 1;
    int64_t in_slivers = MAX(input->former->pixels[record->index] - record->facts.size, 0);
    if (!part->is_vacant) {
        return part->pixels;
    }
    return part->pixels > MOST_SIZES * largest ? 0 : MIN(MIN(part->pixels, largest), in_slivers);
}

static void lay_over_piece(void *context, Task task) {
    const KeptJob *job = context;
    const Piece *piece = &job->pieces->items[task.index];
    KeptPiece *kept = &job->kept[piece->index];
    if (!piece->painted || job->fixed.held->in_piece[piece->index]) {
        *kept = find_parts(task, job, piece);
    }
    FOR_EACH (part, kept->parts) {
        part->record = ledger_record(job->input->ledger, part->owner);
        part->is_vacant = lagoon_kind(job->input, part->record) != piece->kind;
        part->unedited = count_unedited(job->input, part);
    }
    for (uint32_t i = 0; i < kept->parts.count; i++) {
        GroundPart *part = &kept->parts.items[i];
        part->holds_center = runmap_at(&kept->map, part->record->facts.center) == i;
    }
    if (job->slivers->is_sliver[piece->index]) {
        kept->owner = owner_of_sliver(task.scratch, job, piece);
    }
}

// Where both branches of a merge made locations on one ground, those that show stay.
static void find_yielding(Arena *arena, const CompileInput *input, KeptLocation *locations) {
    const History *history = ledger_history(input->ledger);
    const bool **ancestors = NEW(arena, const bool *, history->revisions.count);
    for (uint32_t i = 0, count = ledger_record_count(input->ledger); i < count; i++) {
        if (input->former->covered_by[i] == NONE) {
            continue;
        }
        const Record *record = ledger_record(input->ledger, i);
        const Record *other = ledger_record(input->ledger, input->former->covered_by[i]);
        if (2 * input->former->pixels[i] >= record->facts.size) {
            continue;
        }
        if (!ancestors[other->born]) {
            ancestors[other->born] = history_ancestors(arena, history, &other->born, 1);
        }
        locations[record->index].yields = !ancestors[other->born][record->born];
    }
}

// All that is left of one outline.
typedef struct {
    int64_t pixels, in_slivers;
    bool holds_center;
    const PlacedEntry *pin;
} Remains;

static Remains *choose_largest_parts(Arena *arena, const KeptJob *job) {
    Remains *remains = NEW(arena, Remains, ledger_record_count(job->input->ledger));
    FOR_EACH (entry, job->fixed.gazetteer->entries) {
        if (entry->pin && entry->record) {
            remains[entry->record->index].pin = entry;
        }
    }
    FOR_EACH (piece, *job->pieces) {
        const KeptPiece *kept = &job->kept[piece->index];
        for (uint32_t i = 0; i < kept->parts.count; i++) {
            const GroundPart *part = &kept->parts.items[i];
            KeptLocation *location = &job->locations[part->owner];
            Remains *left = &remains[part->owner];
            if (part->is_vacant || part->is_held || piece->painted) {
                continue;
            }
            if (job->slivers->is_sliver[piece->index]) {
                left->in_slivers += part->pixels;
                continue;
            }
            left->pixels += part->pixels;
            left->holds_center |= part->holds_center;
            bool leads =
                !location->part || 2 * part->pixels + part->holds_center >
                                       2 * location->part->pixels + location->part->holds_center;
            if (left->pin ? runmap_at(&kept->map, left->pin->point) == i : leads) {
                location->piece = piece;
                location->part = part;
            }
        }
    }
    return remains;
}

// A few pixels at its edge are no place, unless the location was never more, or they are a
// fair part of enough remains.
static bool survives(const KeptJob *job, const GroundPart *part, const Remains *left) {
    int64_t least = job->input->map->min_pixels;
    if (left->pin || left->holds_center || part->pixels >= least) {
        return true;
    }
    int64_t size = part->record->facts.size;
    int64_t all = left->pixels + left->in_slivers;
    return (size < least && 2 * part->pixels >= size) || (all >= least && 4 * part->pixels >= all);
}

// The part with the center stands for a held location, or else the largest.
static void choose_held_parts(const KeptJob *job) {
    FOR_EACH (piece, *job->pieces) {
        FOR_EACH (part, job->kept[piece->index].parts) {
            KeptLocation *location = &job->locations[part->owner];
            const GroundPart *best = location->part;
            if (part->is_held && (!best || part->holds_center ||
                                  (!best->holds_center && part->pixels > best->pixels))) {
                *location = (KeptLocation){piece, .part = part};
            }
        }
    }
}

// Those of a location that yields, or whose pin has left its outline.
static void vacate_parts(const KeptJob *job, const Remains *remains) {
    FOR_EACH (piece, *job->pieces) {
        FOR_EACH (part, job->kept[piece->index].parts) {
            const KeptLocation *location = &job->locations[part->owner];
            bool has_left = location->yields || (remains[part->owner].pin && !location->part);
            part->is_vacant |= has_left;
            part->unedited = has_left ? 0 : part->unedited;
        }
    }
}

KeptGround kept_ground_find(Arena *arena, const CompileInput *input, const Pieces *pieces,
                            const Slivers *slivers, FixedSeeds fixed) {
    if (!input->former) {
        return (KeptGround){0};
    }
    uint32_t records = ledger_record_count(input->ledger);
    KeptJob job = {input,
                   pieces,
                   slivers,
                   fixed,
                   NEW(arena, KeptPiece, pieces->count),
                   NEW(arena, KeptLocation, records),
                   runmap_copy(arena, &fixed.held->map),
                   input->memo ? weights_hash(&(Weights){.density = input->surface->density},
                                              canvas_box(pieces->map.canvas))
                               : 0};
    FOR_EACH (run, job.held_owners.runs) {
        run->value |= HELD_BIT;
    }
    parallel_for(arena, input->threads, pieces->count, lay_over_piece, &job);
    find_yielding(arena, input, job.locations);
    const Remains *remains = choose_largest_parts(arena, &job);
    bool any_may_leave = false;
    for (uint32_t i = 0; i < records; i++) {
        KeptLocation *location = &job.locations[i];
        any_may_leave |= location->yields || remains[i].pin;
        location->yields &= !remains[i].pin && !fixed.held->holds[i];
        if (location->part && !fixed_seeds_settle(fixed, i) && !location->yields &&
            survives(&job, location->part, &remains[i])) {
            location->spare = 2 * location->part->pixels - remains[i].pixels;
        } else {
            *location = (KeptLocation){.yields = location->yields};
        }
    }
    if (fixed.held->map.runs.count) {
        choose_held_parts(&job);
    }
    if (any_may_leave) {
        vacate_parts(&job, remains);
    }
    return (KeptGround){job.kept, job.locations};
}
