#include "source/layer_merge.h"

#include "os/parallel.h"
#include "source/layers/waters.h"
#include "source/pictures/mask.h"
#include "source/tables/definitions.h"
#include "source/vectors/channels.h"

uint32_t **layer_merge_rows(Arena *arena, Arena *scratch, const MapFile *map,
                            const LayerPaint *layers, Surface *surface, Diagnostics *diags) {
    uint32_t **numbers = NEW(scratch, uint32_t *, map->layers.count);
    uint32_t total = 0;
    uint32_t painted_layers = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        total += layers[i].rows.count;
        painted_layers += map->layers.items[i].type == LAYER_LOCATIONS;
    }
    // One table may be huge, and where it is the only one it need not be copied.
    bool in_place = total && layers[0].rows.count == total;
    surface->rows.capacity = in_place ? layers[0].rows.capacity : total + 1;
    surface->rows.items = in_place ? layers[0].rows.items : NEW_RAW(arena, SourceRow, total + 1);
    Arena *tables = arena_child(scratch);
    Table colors = {.arena = tables};
    Diagnostics repeated = {.arena = tables};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        numbers[i] = NEW_RAW(scratch, uint32_t, layers[i].rows.count);
        for (uint32_t j = 0; j < layers[i].rows.count; j++) {
            SourceRow row = layers[i].rows.items[j];
            uint32_t next = surface->rows.count;
            bool may_repeat = row.is_location && !row.is_feature && painted_layers > 1;
            numbers[i][j] = may_repeat ? table_add_number(&colors, row.color, next) : next;
            if (numbers[i][j] == next) {
                surface->rows.items[surface->rows.count++] = row;
            } else {
                definitions_settle_repeat(&surface->rows.items[numbers[i][j]], &row, &repeated);
            }
        }
    }
    diag_append_capped(&repeated, map->path, "repeated colors", diags);
    definitions_check_unique(tables, surface->rows.items, surface->rows.count, diags);
    arena_destroy(tables);
    return numbers;
}

// What speaks for each kind of an unlisted row.
typedef struct {
    uint32_t under[KIND_COUNT];  // pixels of the layers below it
    uint32_t beside[KIND_COUNT]; // sides that it shares with listed locations
} Votes;

typedef struct {
    const RunMap *paint;
    uint32_t first; // of the layer's unlisted rows, which are its last
    Votes *votes;   // for each of them
} KindVoting;

static Votes *votes_for(const KindVoting *voting, uint32_t value) {
    bool unlisted = value != NONE && paint_row(value) >= voting->first;
    return unlisted ? &voting->votes[paint_row(value) - voting->first] : NULL;
}

static void vote_beside(void *context, uint32_t a, uint32_t b, int32_t sides) {
    const KindVoting *voting = context;
    uint32_t values[2] = {voting->paint->runs.items[a].value, voting->paint->runs.items[b].value};
    for (size_t i = 0; i < 2; i++) {
        Votes *votes = votes_for(voting, values[i]);
        if (votes && values[!i] != NONE && !votes_for(voting, values[!i])) {
            votes->beside[paint_kind(values[!i])] += (uint32_t)sides;
        }
    }
}

static void vote_under(const KindVoting *voting, const RunMap *below) {
    const Run *under = below->runs.items;
    const Run *over = voting->paint->runs.items;
    const Run *end = over + voting->paint->runs.count;
    while (over < end) {
        int32_t stop = MIN(under->x1, over->x1);
        Votes *votes = votes_for(voting, over->value);
        if (votes && under->value != NONE) {
            votes->under[paint_kind(under->value)] += (uint32_t)(stop - MAX(under->x0, over->x0));
        }
        under += under->x1 == stop;
        over += over->x1 == stop;
    }
}

static Kind winner(const uint32_t votes[KIND_COUNT], Kind otherwise) {
    Kind best = KIND_LAND;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        best = votes[kind] > votes[best] ? kind : best;
    }
    return votes[best] ? best : otherwise;
}

// `decided` is the first row of the surface that no earlier layer has painted.
static void guess_kinds(Arena *scratch, const RunMap *below, const LayerPaint *layer,
                        const uint32_t *numbers, uint32_t decided, Surface *surface) {
    KindVoting voting = {&layer->paint, .first = layer->rows.count};
    while (voting.first && layer->rows.items[voting.first - 1].unlisted) {
        voting.first--;
    }
    voting.votes = NEW(scratch, Votes, layer->rows.count - voting.first);
    vote_under(&voting, below);
    runmap_touches(&layer->paint, vote_beside, &voting);
    for (uint32_t i = voting.first; i < layer->rows.count; i++) {
        const Votes *votes = &voting.votes[i - voting.first];
        SourceRow *row = &surface->rows.items[numbers[i]];
        if (row->unlisted && numbers[i] >= decided) {
            row->kind = winner(votes->under, winner(votes->beside, KIND_LAND));
        }
    }
}

// Hand-painted seas and channels are taken as they are, so they pass for lakes while the bare
// pixels fill.
static void set_painted_seas(RunMap *paint, const LayerStack *stack, Kind kind) {
    const SourceRow *rows = stack->surface->rows.items;
    if (!stack->has_paint_by_hand) {
        return;
    }
    FOR_EACH (run, paint->runs) {
        const SourceRow *row = run->value == NONE ? NULL : &rows[paint_row(run->value)];
        if (row && (row->is_location || row->is_line) && row->kind == KIND_SEA) {
            run->value = paint_value(paint_row(run->value), kind);
        }
    }
}

static bool holds(const RunMap *map, uint32_t value) {
    FOR_EACH (run, map->runs) {
        if (run->value == value) {
            return true;
        }
    }
    return false;
}

typedef struct {
    Arena *scratch;
    const LayerStack *stack;
    const RunMap *unfilled;
    bool of_polygons;
    uint32_t spare_sea;
    RunMap filled;
    SeaBodies *bodies;
} SeaSettling;

static void fill_bare_pixels(void *context) {
    SeaSettling *seas = context;
    seas->filled = sea_fill(seas->scratch, seas->unfilled, seas->spare_sea);
}

static void find_sea_bodies(void *context, Task task) {
    SeaSettling *seas = context;
    seas->bodies = sealed_seas_find(task.keep, seas->stack, seas->unfilled, seas->of_polygons);
}

// Gives the surface its paint. `is_lowest` tells that `paint` is the lowest layer's own.
static void settle_seas(Arena *arena, Arena *scratch, const LayerStack *stack, RunMap paint,
                        bool is_lowest, bool has_polygons) {
    Surface *surface = stack->surface;
    bool seeks_sealed = has_polygons;
    FOR_EACH (layer, stack->map->layers) {
        seeks_sealed |= layer->lakes;
    }
    bool is_covered = !holds(&paint, NONE);
    if (is_covered && !seeks_sealed) {
        bool lasts = is_lowest && !stack->layers[0].bulk;
        surface->paint = lasts ? paint : runmap_copy(arena, &paint);
        return;
    }
    bool fills = !is_covered || !is_lowest;
    SeaSettling seas = {seeks_sealed ? scratch : arena,
                        stack,
                        &paint,
                        has_polygons,
                        paint_value(surface->rows.count, KIND_SEA),
                        .filled = paint};
    if (fills) {
        set_painted_seas(&paint, stack, KIND_LAKE);
    }
    if (!seeks_sealed) {
        fill_bare_pixels(&seas);
    } else {
        parallel_beside(scratch, stack->threads, fill_bare_pixels, find_sea_bodies, &seas);
    }
    if (!is_covered && holds(&seas.filled, seas.spare_sea)) {
        PUSH(arena, surface->rows,
             (SourceRow){.kind = KIND_SEA, .where = {.file = stack->map->path}});
    }
    set_painted_seas(&seas.filled, stack, KIND_SEA);
    surface->paint = seas.filled;
    if (seeks_sealed) {
        sealed_seas_settle(arena, stack, seas.bodies);
    }
}

// What each of a layer's rows paints on the surface.
static uint32_t *values_of(Arena *scratch, const LayerPaint *layer, const uint32_t *numbers,
                           const Surface *surface) {
    uint32_t *values = NEW_RAW(scratch, uint32_t, layer->rows.count);
    for (uint32_t i = 0; i < layer->rows.count; i++) {
        values[i] = paint_value(numbers[i], surface->rows.items[numbers[i]].kind);
    }
    return values;
}

// The layers so far, which are put together only when one needs to see what lies below it.
typedef struct {
    Arena *scratch;
    Arena *lowest; // holds the first of `paints`, if that is no layer's own
    VEC(ValuedPaint) paints;
} PaintPile;

// A layer that has nothing to cover need not be copied.
static RunMap repaint_in_place(ValuedPaint layer) {
    FOR_EACH (run, layer.paint.runs) {
        run->value = run->value == NONE ? NONE : layer.values[paint_row(run->value)];
    }
    return layer.paint;
}

// `paint` lives in `arena`, and takes the place of all that the pile had.
static void replace_pile(PaintPile *pile, Arena *arena, RunMap paint) {
    arena_destroy(pile->lowest);
    pile->lowest = arena;
    pile->paints.count = 0;
    PUSH(pile->scratch, pile->paints, (ValuedPaint){.paint = paint});
}

static RunMap flatten(PaintPile *pile) {
    if (pile->paints.count > 1) {
        Arena *arena = arena_child(pile->scratch);
        replace_pile(pile, arena, overlay_paints(arena, pile->paints.items, pile->paints.count));
    } else if (pile->paints.items[0].values) {
        replace_pile(pile, NULL, repaint_in_place(pile->paints.items[0]));
    }
    return pile->paints.items[0].paint;
}

static void add_mask(PaintPile *pile, const LayerPaint *layer, const SourceRow *rows) {
    RunMap below = flatten(pile);
    Arena *arena = arena_child(pile->scratch);
    RunMap mask = mask_trim(arena, &below, layer, rows);
    replace_pile(pile, arena, overlay_mask(arena, &below, &mask, rows));
}

void layer_merge_paint(Arena *arena, Arena *scratch, const MapFile *map, const LayerPaint *layers,
                       uint32_t *const *row_numbers, int threads, Memo *memo, Surface *surface,
                       Diagnostics *diags) {
    Canvas canvas = layers[0].paint.canvas;
    PaintPile pile = {.scratch = scratch};
    replace_pile(&pile, NULL, runmap_of_box(scratch, canvas, canvas_box(canvas), NONE));
    uint32_t decided = 0;
    const Layer **layer_of_row = NEW(scratch, const Layer *, surface->rows.count);
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const LayerPaint *layer = &layers[i];
        if (map->layers.items[i].type == LAYER_BORDERS) {
            surface->borders = overlay_greatest(arena, &surface->borders, &layer->paint);
            continue;
        }
        if (!layer_paints(&map->layers.items[i])) {
            add_mask(&pile, layer, surface->rows.items);
            continue;
        }
        if (layer->rows.count && layer->rows.items[layer->rows.count - 1].unlisted) {
            RunMap below = flatten(&pile);
            guess_kinds(scratch, &below, layer, row_numbers[i], decided, surface);
        }
        pile.paints.count -= i == 0;
        PUSH(scratch, pile.paints,
             (ValuedPaint){layer->paint, values_of(scratch, layer, row_numbers[i], surface)});
        for (uint32_t row = 0; row < layer->rows.count; row++) {
            decided = MAX(decided, row_numbers[i][row] + 1);
            layer_of_row[row_numbers[i][row]] = &map->layers.items[i];
        }
    }
    RunMap paint = flatten(&pile);
    LayerStack stack = {map, layers, row_numbers, surface, layer_of_row, false, threads, memo};
    FOR_EACH (row, surface->rows) {
        stack.has_paint_by_hand |= row->is_location || row->is_line;
    }
    bool has_polygons = map_has_rules_2(map) && waters_settle(scratch, &stack, &paint, diags);
    settle_seas(arena, scratch, &stack, paint, paint.runs.items == layers[0].paint.runs.items,
                has_polygons);
    channels_join(arena, scratch, surface);
}
