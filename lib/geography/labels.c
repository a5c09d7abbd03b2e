// A point for each place's name.
//
// Each place is seen on a few of its rows only, spaced by how thick it is, so that the work follows
// the number of places and not their size. A label depends on nothing but the place's shape.
#include "geography/steps.h"

#include "base/hash.h"
#include "base/sort.h"
#include "geography/label_search.h"
#include "model/adjacency.h"
#include "os/parallel.h"

enum { NEVER = UINT8_MAX, PLACES_PER_TASK = 256 };

// A place of any level. They are numbered through, from the locations up.
typedef struct {
    uint32_t parent;
    uint8_t shift;       // it is seen on the rows that end in so many zero bits, or NEVER
    uint8_t shift_above; // the least of the places above it
    bool is_in_one_band;
} LabelPlace;

// A memo keeps these for the next round.
typedef struct {
    uint64_t shape;
    Point point; // its x is -1 if the place is not seen
} Label;

typedef VEC(Label) Labels;

// What one band has seen of a place that reaches beyond it.
typedef struct {
    uint32_t place, count;
    const LabelSpan *spans;
} PlaceSlice;

typedef VEC(PlaceSlice) PlaceSlices;

typedef struct {
    const Bands *bands;
    const Labels *known; // or NULL
    Arena *scratch;
    uint32_t count;
    LabelPlace *places;
    PlaceFootprint *footprints;
    Label *labels;
    uint8_t *shift_in_band; // the least of the places there
    PlaceSlices *slices_of_band;
    PlaceSlices slices; // of all bands, from the last up
    Buckets by_place;
} Labeler;

static void list_places(Labeler *labeler) {
    const Atlas *atlas = labeler->bands->atlas;
    PlaceFootprint *prints = labeler->footprints =
        NEW_RAW(labeler->scratch, PlaceFootprint, labeler->count);
    labeler->places = NEW_RAW(labeler->scratch, LabelPlace, labeler->count);
    for (uint32_t i = 0; i < labeler->count; i++) {
        prints[i] =
            i < atlas->counts[LEVEL_LOCATION] ? labeler->bands->footprints[i] : NO_FOOTPRINT;
    }
    for (uint32_t level = 0, first = 0; level < LEVEL_COUNT; first += atlas->counts[level++]) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            uint32_t parent = atlas->places[level][i].parent;
            PlaceFootprint own = prints[first + i];
            if (parent != NONE) {
                parent += first + atlas->counts[level];
                footprint_add(&prints[parent], own);
            }
            labeler->places[first + i] = (LabelPlace){parent, 0, NEVER, false};
            labeler->labels[first + i] = (Label){own.shape, {-1, -1}};
        }
    }
}

static uint32_t slot_of(uint64_t shape, uint32_t slots) {
    return (uint32_t)((shape >> 32) * slots >> 32);
}

static void recall_labels(Labeler *labeler) {
    const Labels *known = labeler->known;
    uint32_t slots = known->count / 8 + 1;
    uint32_t *slot_of_label = NEW_RAW(labeler->scratch, uint32_t, known->count);
    for (uint32_t i = 0; i < known->count; i++) {
        slot_of_label[i] = slot_of(known->items[i].shape, slots);
    }
    Buckets filed = sort_into_buckets(labeler->scratch, slot_of_label, known->count, slots);
    for (uint32_t i = 0, next = 0; i < labeler->count; i++) {
        uint64_t shape = labeler->labels[i].shape;
        // Both lists are by key, so most shapes follow the one before.
        uint32_t at = next < known->count && known->items[next].shape == shape ? next : NONE;
        uint32_t slot = slot_of(shape, slots);
        for (uint32_t j = 0; at == NONE && j < bucket_size(filed, slot); j++) {
            uint32_t other = filed.items[filed.first[slot] + j];
            at = known->items[other].shape == shape ? other : NONE;
        }
        if (at != NONE) {
            labeler->labels[i] = known->items[at];
            labeler->places[i].shift = NEVER;
            next = at + 1;
        }
    }
}

static void find_shifts_above(const Labeler *labeler) {
    for (uint32_t i = labeler->count; i-- > 0;) {
        LabelPlace *place = &labeler->places[i];
        if (place->parent != NONE) {
            const LabelPlace *parent = &labeler->places[place->parent];
            place->shift_above = MIN(parent->shift, parent->shift_above);
        }
    }
}

// How many pixel sides each place that needs a label shares with others of its level.
static int64_t *measure_outlines(const Labeler *labeler) {
    const Atlas *atlas = labeler->bands->atlas;
    const LabelPlace *places = labeler->places;
    int64_t *sides = NEW(labeler->scratch, int64_t, labeler->count);
    for (uint32_t from = 0; from < atlas->counts[LEVEL_LOCATION]; from++) {
        if (MIN(places[from].shift, places[from].shift_above) == NEVER) {
            continue;
        }
        uint32_t chain[LEVEL_COUNT];
        int64_t sums[LEVEL_COUNT] = {0};
        uint32_t levels = 0;
        for (uint32_t at = from; at != NONE; at = places[at].parent) {
            chain[levels++] = at;
        }
        FOR_LINKS (link, atlas->neighbors, from) {
            for (uint32_t i = 0, other = link->to; i < levels; i++, other = places[other].parent) {
                sums[i] += (int64_t)link->sides * (other != chain[i]);
            }
        }
        for (uint32_t i = 0; i < levels; i++) {
            sides[chain[i]] += sums[i];
        }
    }
    return sides;
}

// Rows are a third of a disc's radius apart at most, and less in large places, which are few.
// The map's edge has no sides, so those alone would not do.
static uint8_t row_shift(int64_t pixels, int64_t sides) {
    uint8_t shift = 0;
    for (int64_t step = 2;
         5 * step * sides <= 4 * pixels && MAX(25, 6 * step) * step * step <= pixels; step *= 2) {
        shift++;
    }
    return shift;
}

static void choose_rows(Labeler *labeler) {
    const Bands *bands = labeler->bands;
    find_shifts_above(labeler);
    const int64_t *sides = measure_outlines(labeler);
    uint8_t *least = labeler->shift_in_band = NEW_RAW(labeler->scratch, uint8_t, bands->count);
    memset(least, NEVER, bands->count);
    for (uint32_t level = 0, at = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < bands->atlas->counts[level]; i++, at++) {
            LabelPlace *place = &labeler->places[at];
            if (place->shift == NEVER) {
                continue;
            }
            place->shift = row_shift(bands->atlas->places[level][i].pixels, sides[at]);
            PlaceFootprint print = labeler->footprints[at];
            int32_t band = print.top / bands->rows;
            place->is_in_one_band = print.bottom <= (band + 1) * bands->rows;
            for (; band * bands->rows < print.bottom; band++) {
                least[band] = MIN(least[band], place->shift);
            }
        }
    }
    find_shifts_above(labeler);
}

typedef struct {
    LabelSpan span;
    uint32_t place;
} ListedSpan;

typedef struct {
    const LabelPlace *places;
    uint32_t *sizes; // how many spans each place has
    ListedSpan *spans;
    uint32_t count;
    Run *row; // the runs of the level in hand
} Sampler;

// Takes the spans of one level from `runs`, and leaves those of the next in `row`. Returns how many
// those are. Which places are seen cannot be foretold, so nothing here takes a branch.
static uint32_t sample_level(Sampler *sampler, const Run *runs, uint32_t count, int32_t y,
                             uint32_t zero_bits) {
    const LabelPlace *places = sampler->places;
    uint32_t *sizes = sampler->sizes;
    ListedSpan *spans = sampler->spans;
    Run *row = sampler->row;
    uint32_t spans_count = sampler->count;
    uint32_t kept = 0;
    Run open = {0, -1, NONE};
    for (uint32_t i = 0; i < count; i++) {
        Run run = runs[i];
        LabelPlace place = places[run.value];
        uint32_t is_seen = place.shift <= zero_bits;
        spans[spans_count] =
            (ListedSpan){{(uint16_t)run.x0, (uint16_t)run.x1, (uint16_t)y}, run.value};
        sizes[run.value] += is_seen;
        spans_count += is_seen;
        uint32_t is_needed = place.shift_above <= zero_bits;
        uint32_t goes_on = is_needed & (open.value == place.parent) & (open.x1 == run.x0);
        open = (Run){run.x0 + (open.x0 - run.x0) * (int32_t)goes_on, run.x1, place.parent};
        kept -= goes_on;
        row[kept] = open;
        kept += is_needed;
    }
    sampler->count = spans_count;
    return kept;
}

static Sampler sample_band(Arena *arena, const Labeler *labeler, uint32_t index) {
    const RunMap *owners = &labeler->bands->atlas->owners;
    RowBand band = band_at(labeler->bands, index);
    size_t runs = runmap_row(owners, band.bottom) - runmap_row(owners, band.top);
    Sampler sampler = {labeler->places, NEW(arena, uint32_t, labeler->count),
                       NEW_RAW(arena, ListedSpan, LEVEL_COUNT * runs + 1), 0,
                       NEW_RAW(arena, Run, (size_t)owners->canvas.width)};
    for (int32_t y = band.top; y < band.bottom; y++) {
        uint32_t zero_bits = (uint32_t)__builtin_ctz((uint32_t)y | 1U << 16);
        const Run *row = owners->runs.items + runmap_row(owners, y);
        uint32_t count = runmap_row(owners, y + 1) - runmap_row(owners, y);
        for (; count && labeler->shift_in_band[index] <= zero_bits; row = sampler.row) {
            count = sample_level(&sampler, row, count, y, zero_bits);
        }
    }
    return sampler;
}

// Puts the spans of each place together, against reading order.
static PlaceSlices slice_by_place(Arena *arena, const Sampler *sampler) {
    enum { IS_PLACED = 1 << 30 }; // and in place of its size, where its next span goes
    LabelSpan *spans = NEW_RAW(arena, LabelSpan, sampler->count);
    PlaceSlices slices = {0};
    for (uint32_t i = sampler->count, used = 0; i-- > 0;) {
        ListedSpan listed = sampler->spans[i];
        uint32_t *next = &sampler->sizes[listed.place];
        if (*next < IS_PLACED) {
            PUSH(arena, slices, (PlaceSlice){listed.place, *next, spans + used});
            used += *next;
            *next = IS_PLACED + used - *next;
        }
        spans[(*next)++ - IS_PLACED] = listed.span;
    }
    return slices;
}

static void label_band(void *context, Task task) {
    const Labeler *labeler = context;
    if (labeler->shift_in_band[task.index] == NEVER) {
        return;
    }
    Sampler sampler = sample_band(task.scratch, labeler, task.index);
    PlaceSlices slices = slice_by_place(task.scratch, &sampler);
    LabelSearch search =
        label_search_begin(task.scratch, labeler->bands->atlas->owners.canvas, sampler.count);
    FOR_VALUES (slice, slices) {
        LabelPlace place = labeler->places[slice.place];
        if (place.is_in_one_band) {
            labeler->labels[slice.place].point =
                label_search(&search, slice.spans, slice.count, place.shift);
        } else {
            slice.spans = arena_copy(task.keep, slice.spans, slice.count, sizeof *slice.spans);
            PUSH(task.keep, labeler->slices_of_band[task.index], slice);
        }
    }
}

static void file_slices(Labeler *labeler) {
    Indexes places = {0};
    for (uint32_t band = labeler->bands->count; band-- > 0;) {
        FOR_VALUES (slice, labeler->slices_of_band[band]) {
            PUSH(labeler->scratch, labeler->slices, slice);
            PUSH(labeler->scratch, places, slice.place);
        }
    }
    labeler->by_place =
        sort_into_buckets(labeler->scratch, places.items, places.count, labeler->count);
}

static void label_sliced_places(void *context, Task task) {
    const Labeler *labeler = context;
    Buckets filed = labeler->by_place;
    uint32_t first = task.index * PLACES_PER_TASK;
    uint32_t end = MIN(first + PLACES_PER_TASK, labeler->count);
    uint32_t most = 0;
    for (uint32_t i = filed.first[first]; i < filed.first[end]; i++) {
        most += labeler->slices.items[filed.items[i]].count;
    }
    LabelSearch search =
        label_search_begin(task.scratch, labeler->bands->atlas->owners.canvas, most);
    LabelSpan *spans = NEW_RAW(task.scratch, LabelSpan, most);
    for (uint32_t place = first; most && place < end; place++) {
        uint32_t count = 0;
        for (uint32_t i = filed.first[place]; i < filed.first[place + 1]; i++) {
            PlaceSlice slice = labeler->slices.items[filed.items[i]];
            memcpy(spans + count, slice.spans, slice.count * sizeof *spans);
            count += slice.count;
        }
        if (count) {
            labeler->labels[place].point =
                label_search(&search, spans, count, labeler->places[place].shift);
        }
    }
}

static const void *find_labels(Arena *arena, void *context) {
    Labeler *labeler = context;
    const Bands *bands = labeler->bands;
    Arena *scratch = labeler->scratch = arena_child(arena);
    uint32_t count = labeler->count;
    labeler->labels = NEW_RAW(arena, Label, count);
    list_places(labeler);
    if (labeler->known) {
        recall_labels(labeler);
    }
    choose_rows(labeler);
    labeler->slices_of_band = NEW(scratch, PlaceSlices, bands->count);
    parallel_for(scratch, bands->threads, bands->count, label_band, labeler);
    file_slices(labeler);
    parallel_for(scratch, bands->threads, (count + PLACES_PER_TASK - 1) / PLACES_PER_TASK,
                 label_sliced_places, labeler);
    arena_destroy(scratch);
    return arena_copy(arena, &(Labels){labeler->labels, count, count}, 1, sizeof(Labels));
}

void labels_place(Arena *scratch, const Bands *bands, PlaceFacts *const *facts) {
    const Atlas *atlas = bands->atlas;
    Canvas canvas = atlas->owners.canvas;
    uint64_t key =
        hash_slice(slice_of("labels"), hash_pixel(canvas.width, canvas.height, canvas.wrap));
    Labeler labeler = {bands, .known = memo_take(bands->memo, key)};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        labeler.count += atlas->counts[level];
    }
    const Labels *labels = memo_get(bands->memo, key, scratch, find_labels, &labeler);
    for (uint32_t level = 0, at = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++, at++) {
            Point label = labels->items[at].point;
            facts[level][i].label = label.x < 0 ? atlas->places[level][i].center : label;
        }
    }
}
