#include "data/fill.h"

#include "base/sort.h"
#include "data/amounts.h"

// How far a point may lie from a location that counts. Ports often fall in the sea.
enum { POINT_REACH = 10 };

// Of a grey picture's values.
enum { STEP, BASE };

// One of the fill's values, and how often a place has it.
typedef struct {
    uint32_t place, value;
    int64_t weight;
} FillSample;

typedef struct {
    Arena *scratch;
    const Fill *fill;
    const Atlas *atlas;
    uint32_t count;     // of places
    uint32_t *place_of; // each location's, or NONE if it does not count
    VEC(FillSample) samples;
    int64_t *weights; // of each place: its pixels or points that have a value
    DataValue *values;
    bool overflows;
} Measurer;

static void find_places(Measurer *measurer, Level level) {
    const Atlas *atlas = measurer->atlas;
    const FillSource *source = &measurer->fill->source->fill;
    measurer->place_of = arena_nones(measurer->scratch, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        uint32_t place = source->kinds[atlas->places[LEVEL_LOCATION][i].kind] ? i : NONE;
        for (Level below = LEVEL_LOCATION; below < level && place != NONE; below++) {
            place = atlas->places[below][place].parent;
        }
        measurer->place_of[i] = place;
        if (place != NONE && source->combine == COMBINE_SUM) {
            measurer->values[place].is_set = true;
        }
    }
}

static void add_sample(Measurer *measurer, uint32_t location, uint32_t value, int64_t weight) {
    uint32_t place = measurer->place_of[location];
    if (place != NONE && value != NONE && measurer->fill->values.values[value].is_set) {
        PUSH(measurer->scratch, measurer->samples, (FillSample){place, value, weight});
        measurer->weights[place] += weight;
    }
}

static void sample_greys(Measurer *measurer) {
    const Atlas *atlas = measurer->atlas;
    int64_t *sums = NEW(measurer->scratch, int64_t, measurer->count);
    FOR_ALL_RUNS (run, y, &atlas->owners) {
        uint32_t place = measurer->place_of[run->value];
        if (place == NONE) {
            continue;
        }
        uint32_t sum = 0;
        uint32_t pixels = 0;
        for (int32_t x = run->x0; x < run->x1; x++) {
            sum += sample_nearest(&measurer->fill->greys, (Point){x, y});
            pixels += sample_covers(&measurer->fill->greys, (Point){x, y});
        }
        sums[place] += sum;
        measurer->weights[place] += pixels;
    }
    for (uint32_t i = 0; i < measurer->count; i++) {
        if (measurer->weights[i]) {
            PUSH(measurer->scratch, measurer->samples, (FillSample){i, STEP, sums[i]});
            PUSH(measurer->scratch, measurer->samples, (FillSample){i, BASE, measurer->weights[i]});
        }
    }
}

static void sample_paint(Measurer *measurer) {
    ValuePairs pairs =
        runmap_pairs(measurer->scratch, &measurer->atlas->owners, &measurer->fill->paint, NULL);
    FOR_EACH (pair, pairs) {
        add_sample(measurer, pair->a, pair->b, pair->pixels);
    }
}

static bool counts(const void *measurer, uint32_t location) {
    return ((const Measurer *)measurer)->place_of[location] != NONE;
}

static void sample_points(Measurer *measurer, Diagnostics *diags) {
    const RunMap *owners = &measurer->atlas->owners;
    const ValuePoints *points = &measurer->fill->points;
    uint32_t lost = 0;
    Where first = {0};
    for (uint32_t i = 0; i < points->list.count; i++) {
        const GazetteerEntry *entry = &points->list.items[i];
        Nearest nearest = runmap_nearest(owners, entry->point, POINT_REACH, counts, measurer);
        if (nearest.run != NONE) {
            add_sample(measurer, owners->runs.items[nearest.run].value, i, 1);
        } else if (lost++ == 0) {
            first = entry->where;
        }
    }
    if (lost) {
        diag_warning(diags, DIAG_BAD_DATA, first,
                     "the column \"%s\" leaves out %u point%s over %d pixels from the locations "
                     "that it fills, the first here",
                     measurer->fill->source->name, lost, plural(lost), POINT_REACH);
        diag_hint(diags, "move such a point, or name its kind of place in the fill's \"kinds\"");
    }
}

static void add_product(Measurer *measurer, int64_t a, int64_t b, int64_t *sum) {
    int64_t product;
    measurer->overflows |=
        __builtin_mul_overflow(a, b, &product) || __builtin_add_overflow(*sum, product, sum);
}

// A mean is added up as quotients and remainders, since the sum may be too large where it is not.
static void add_up(Measurer *measurer, bool takes_mean) {
    int64_t *remainders = NEW(measurer->scratch, int64_t, measurer->count);
    FOR_EACH (sample, measurer->samples) {
        int64_t number = measurer->fill->values.values[sample->value].number;
        int64_t divisor = takes_mean ? measurer->weights[sample->place] : 1;
        DataValue *value = &measurer->values[sample->place];
        value->is_set = true;
        add_product(measurer, number / divisor, sample->weight, &value->number);
        add_product(measurer, number % divisor, sample->weight, &remainders[sample->place]);
    }
    for (uint32_t i = 0; takes_mean && i < measurer->count; i++) {
        int64_t divisor = MAX(measurer->weights[i], 1);
        int64_t rounded = remainders[i] / divisor + round_div(remainders[i] % divisor, divisor);
        add_product(measurer, rounded, 1, &measurer->values[i].number);
    }
}

// For each of the fill's values, its place in their order. Equal ones have the same.
static uint32_t *rank_values(Arena *scratch, const Fill *fill) {
    const DataValue *values = fill->values.values;
    const char **texts = NEW_RAW(scratch, const char *, fill->value_count);
    uint64_t *numbers = NEW_RAW(scratch, uint64_t, fill->value_count);
    for (uint32_t i = 0; i < fill->value_count; i++) {
        texts[i] = values[i].text ? values[i].text : "";
        numbers[i] = (uint64_t)values[i].number ^ (uint64_t)1 << 63;
    }
    const uint32_t *order = fill->source->type == DATA_TEXT
                                ? sort_by_string(scratch, texts, fill->value_count)
                                : sort_by_key(scratch, numbers, fill->value_count);
    uint32_t *ranks = NEW(scratch, uint32_t, fill->value_count);
    for (uint32_t i = 1; i < fill->value_count; i++) {
        uint32_t last = order[i - 1];
        bool is_same =
            numbers[order[i]] == numbers[last] && string_equal(texts[order[i]], texts[last]);
        ranks[order[i]] = ranks[last] + !is_same;
    }
    return ranks;
}

// A tie goes to the least value, so that the order of rows does not show.
static void take_majority(Measurer *measurer) {
    const uint32_t *ranks = rank_values(measurer->scratch, measurer->fill);
    const FillSample *samples = measurer->samples.items;
    uint32_t count = measurer->samples.count;
    uint64_t *keys = NEW_RAW(measurer->scratch, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)samples[i].place << 32 | ranks[samples[i].value];
    }
    const uint32_t *order = sort_by_key(measurer->scratch, keys, count);
    int64_t *most = NEW(measurer->scratch, int64_t, measurer->count);
    int64_t weight = 0;
    for (uint32_t i = 0; i < count; i++) {
        FillSample sample = samples[order[i]];
        weight = sample.weight + (i && keys[order[i]] == keys[order[i - 1]] ? weight : 0);
        if (weight > most[sample.place]) {
            most[sample.place] = weight;
            measurer->values[sample.place] = measurer->fill->values.values[sample.value];
        }
    }
}

// False if the sums are no weights: one is negative, or all are 0.
static bool scale_to_total(Measurer *measurer) {
    int64_t whole = 0;
    bool is_negative = false;
    for (uint32_t i = 0; i < measurer->count; i++) {
        measurer->weights[i] = measurer->values[i].number;
        is_negative |= measurer->weights[i] < 0;
        add_product(measurer, measurer->weights[i], 1, &whole);
    }
    if (measurer->overflows || is_negative || !whole) {
        return measurer->overflows;
    }
    const int64_t *parts =
        amount_divide(measurer->scratch, measurer->fill->total, measurer->weights, measurer->count);
    for (uint32_t i = 0; i < measurer->count; i++) {
        measurer->values[i].number = parts[i];
    }
    return true;
}

static void settle_values(Measurer *measurer, Diagnostics *diags) {
    const Fill *fill = measurer->fill;
    const ColumnSource *column = fill->source;
    if (column->fill.total && measurer->count && !scale_to_total(measurer)) {
        diag_error(diags, DIAG_BAD_DATA, column->fill.where,
                   "the \"total\" of \"%s\" cannot be divided by sums that are negative or all 0",
                   column->name);
        diag_hint(diags, "check the file, or remove \"total\"");
    }
    for (uint32_t i = 0; !column->fill.total && i < measurer->count; i++) {
        int64_t *number = &measurer->values[i].number;
        measurer->overflows |=
            *number == INT64_MIN || !amount_rescale(number, fill->values.decimals, fill->decimals);
    }
    if (measurer->overflows) {
        diag_error(diags, DIAG_BAD_DATA, column->fill.where, "the sums of \"%s\" are too large",
                   column->name);
        diag_hint(diags, "a number has up to 18 digits: count in a larger unit");
    }
}

DataValue *fill_measure(Arena *arena, const Fill *fill, const Atlas *atlas, Level level,
                        Diagnostics *diags) {
    const FillSource *source = &fill->source->fill;
    Arena *scratch = arena_child(arena);
    uint32_t count = atlas->counts[level];
    Measurer measurer = {scratch,
                         fill,
                         atlas,
                         count,
                         .weights = NEW(scratch, int64_t, count),
                         .values = NEW(arena, DataValue, count)};
    find_places(&measurer, level);
    if (source->type == FILL_POINTS) {
        sample_points(&measurer, diags);
    } else {
        (source->type == FILL_GREY ? sample_greys : sample_paint)(&measurer);
    }
    if (source->combine == COMBINE_MAJORITY) {
        take_majority(&measurer);
    } else {
        add_up(&measurer, source->combine == COMBINE_MEAN);
    }
    settle_values(&measurer, diags);
    arena_destroy(scratch);
    return measurer.values;
}
