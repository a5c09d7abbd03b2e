#include "compile/kept/kept_ground.h"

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
} KeptJob;

static const Record *owner_of_sliver(Arena *arena, const KeptJob *job, const Piece *piece) {
    ValuePairs pairs = runmap_pairs(arena, &piece->shape, &job->input->former->owners, NULL);
    const ValuePair *most = pairs.items;
    FOR_EACH (pair, pairs) {
        most = pair->pixels > most->pixels ? pair : most;
    }
    const Record *host = most->b == NONE ? NULL : job->fixed.overrides->joined_to[most->b];
    return host ? host : record_or_null(job->input->ledger, most->b);
}

// Set in the value of a run that is held, beside its record's index.
enum { HELD_BIT = 1 << 30 };

static KeptPiece find_parts(Task task, const KeptJob *job, const Piece *piece) {
    const CompileInput *input = job->input;
    bool has_held = job->fixed.held->in_piece[piece->index];
    RunMap owners = runmap_stamp(task.scratch, &piece->shape, &input->former->owners);
    owners = has_held ? runmap_stamp(task.scratch, &owners, &job->held_owners) : owners;
    KeptPiece kept = {.map = runmap_copy(task.keep, &owners)};
    const uint32_t *first_runs = runmap_parts(task.scratch, &kept.map);
    Run *runs = kept.map.runs.items;
    for (int32_t y = kept.map.top; y < kept.map.bottom; y++) {
        for (uint32_t i = runmap_row(&kept.map, y); i < runmap_row(&kept.map, y + 1); i++) {
            if (first_runs[i] != i) {
                runs[i].value = runs[first_runs[i]].value;
            } else {
                const Record *record =
                    record_or_null(input->ledger, runs[i].value & ~(uint32_t)HELD_BIT);
                bool is_held = runs[i].value & HELD_BIT;
                runs[i].value = record ? kept.parts.count : NONE;
                if (runs[i].value != NONE) {
                    PUSH(task.keep, kept.parts,
                         (GroundPart){record, .first = {runs[i].x0, y}, .is_held = is_held});
                }
            }
            if (runs[i].value < kept.parts.count) {
                kept.parts.items[runs[i].value].pixels += runs[i].x1 - runs[i].x0;
            }
        }
    }
    for (uint32_t i = 0; i < kept.parts.count; i++) {
        GroundPart *part = &kept.parts.items[i];
        part->holds_center = runmap_at(&kept.map, part->record->facts.center) == i;
    }
    return kept;
}

static void lay_over_piece(void *context, Task task) {
    const KeptJob *job = context;
    const Piece *piece = &job->pieces->items[task.index];
    if (!piece->painted || job->fixed.held->in_piece[piece->index]) {
        job->kept[piece->index] = find_parts(task, job, piece);
    }
    if (job->slivers->is_sliver[piece->index]) {
        job->kept[piece->index].owner = owner_of_sliver(task.scratch, job, piece);
    }
}

// Where both branches of a merge made locations on one ground, those that show stay.
static void find_yielding(Arena *arena, const CompileInput *input, KeptLocation *locations) {
    const History *history = ledger_history(input->ledger);
    const bool **ancestors = NEW(arena, const bool *, history->revisions.count);
    FOR_RECORDS (record, input->ledger) {
        const Record *other =
            record_or_null(input->ledger, input->former->covered_by[record->index]);
        if (!other || 2 * input->former->pixels[record->index] >= record->facts.size) {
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
            KeptLocation *location = &job->locations[part->record->index];
            Remains *left = &remains[part->record->index];
            if (lagoon_kind(job->input, part->record) != piece->kind || part->is_held ||
                piece->painted) {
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
    int64_t size = part->record->facts.size;
    int64_t all = left->pixels + left->in_slivers;
    return left->pin || left->holds_center || part->pixels >= least ||
           (size < least && 2 * part->pixels >= size) || (all >= least && 4 * part->pixels >= all);
}

// An outline holds slivers of other kinds too: they are its pixels beyond its recorded size. In a
// part of many times their size they do not matter.
static int64_t count_unedited(const CompileInput *input, const GroundPart *part, Kind kind) {
    enum { MOST_SIZES = 4 };
    const Record *record = part->record;
    int64_t largest = input->map->min_pixels - 1;
    int64_t in_slivers = MAX(input->former->pixels[record->index] - record->facts.size, 0);
    if (lagoon_kind(input, record) == kind) {
        return part->pixels;
    }
    return part->pixels > MOST_SIZES * largest ? 0 : MIN(MIN(part->pixels, largest), in_slivers);
}

// The part with the center stands for a held location, or else the largest.
static void choose_held_parts(const KeptJob *job) {
    FOR_EACH (piece, *job->pieces) {
        FOR_EACH (part, job->kept[piece->index].parts) {
            KeptLocation *location = &job->locations[part->record->index];
            const GroundPart *best = location->part;
            if (part->is_held && (!best || part->holds_center ||
                                  (!best->holds_center && part->pixels > best->pixels))) {
                *location = (KeptLocation){piece, .part = part};
            }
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
                   runmap_copy(arena, &fixed.held->map)};
    FOR_EACH (run, job.held_owners.runs) {
        run->value |= HELD_BIT;
    }
    parallel_for(arena, input->threads, pieces->count, lay_over_piece, &job);
    find_yielding(arena, input, job.locations);
    const Remains *remains = choose_largest_parts(arena, &job);
    for (uint32_t i = 0; i < records; i++) {
        KeptLocation *location = &job.locations[i];
        bool is_settled = fixed.painted->row_of[i] != NONE || fixed.painted->rekeyed[i] ||
                          fixed.overrides->joined_to[i] || fixed.held->holds[i];
        location->yields &= !remains[i].pin && !fixed.held->holds[i];
        if (location->part && !is_settled && !location->yields &&
            survives(&job, location->part, &remains[i])) {
            location->spare = 2 * location->part->pixels - remains[i].pixels;
        } else {
            *location = (KeptLocation){.yields = location->yields};
        }
    }
    choose_held_parts(&job);
    FOR_EACH (piece, *pieces) {
        FOR_EACH (part, job.kept[piece->index].parts) {
            const KeptLocation *location = &job.locations[part->record->index];
            bool has_left =
                location->yields || (remains[part->record->index].pin && !location->part);
            part->is_vacant = has_left || lagoon_kind(input, part->record) != piece->kind;
            part->unedited = has_left ? 0 : count_unedited(input, part, piece->kind);
        }
    }
    return (KeptGround){job.kept, job.locations};
}
