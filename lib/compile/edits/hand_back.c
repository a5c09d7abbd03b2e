// Hands the edited map back to the later stages: the open places as they are now, and the others
// as they were.
#include "compile/edits/state.h"

#include "compile/locations/held_facts.h"
#include "model/adjacency.h"
#include "os/parallel.h"

typedef struct {
    Editor *editor;
    KeyedMap old;
    Locations *locations;
    uint32_t *index_of[LEVEL_COUNT]; // the new one of each place. NONE if it is gone
} HandBack;

// Leaves out the places that are gone. The level above has its numbers.
static void number_level(HandBack *job, Level level) {
    Editor *editor = job->editor;
    MatchedMap *map = &editor->keyed->map;
    EditedPlaces places = editor->levels[level];
    const uint32_t *records = editor->sources.index->levels[level].records;
    uint32_t *index_of = job->index_of[level] = NEW_RAW(editor->scratch, uint32_t, places.count);
    uint32_t *parents =
        level < editor->top ? NEW_RAW(editor->scratch, uint32_t, places.count) : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < places.count; i++) {
        const EditedPlace *open = places.items[i];
        index_of[i] = open && open->is_gone ? NONE : count++;
        uint32_t record = !open                 ? records[i]
                          : open->place->record ? open->place->record->index
                                                : NONE;
        if (record != NONE) {
            map->place_of[record] = index_of[i];
        }
        if (parents && index_of[i] != NONE) {
            parents[index_of[i]] =
                job->index_of[level + 1][open ? open->parent->index : map->parents[level][i]];
        }
    }
    if (editor->sources.is_shared || count > map->counts[level]) {
        map->places[level] = NEW_RAW(editor->scratch, Place, count);
        editor->keyed->places[level] = NEW_RAW(editor->scratch, KeyedPlace, count);
    }
    map->counts[level] = count;
    map->parents[level] = parents;
}

static void move_places(const HandBack *job, Level level) {
    EditedPlaces edited = job->editor->levels[level];
    Place *places = job->editor->keyed->map.places[level];
    KeyedPlace *keyed = job->editor->keyed->places[level];
    for (uint32_t i = 0, end = 1; i < edited.count; i = end++) {
        const EditedPlace *open = edited.items[i];
        uint32_t to = job->index_of[level][i];
        while (!open && end < edited.count && !edited.items[end]) {
            end++;
        }
        if (open && !open->is_gone) {
            places[to] = *open->place;
            places[to].facts = *open->facts;
            keyed[to] = (KeyedPlace){open->key, .facts = *open->facts};
        } else if (!open && places + to != job->old.map.places[level] + i) {
            memmove(places + to, job->old.map.places[level] + i, (end - i) * sizeof *places);
            memmove(keyed + to, job->old.places[level] + i, (end - i) * sizeof *keyed);
        }
    }
}

static void renumber_rows(const HandBack *job, Arena *arena) {
    const Editor *editor = job->editor;
    const RunMap *old = &job->old.map.owners;
    const uint32_t *index_of = job->index_of[LEVEL_LOCATION];
    bool *is_changed = NEW_RAW(arena, bool, (size_t)old->bottom);
    uint32_t count = 0;
    for (int32_t y = 0; y < old->bottom; y++) {
        is_changed[y] = editor->rows[y].capacity;
        count += editor->rows[y].count;
    }
    RunMap owners = runmap_begin_like(arena, old, count);
    for (int32_t y = 0; y < old->bottom; y++, runmap_end_row(&owners)) {
        Run *out = owners.runs.items + owners.runs.count;
        FOR_EACH (run, editor->rows[y]) {
            *out++ = (Run){run->x0, run->x1, index_of[run->value]};
        }
        owners.runs.count += editor->rows[y].count;
    }
    MapRevision revision = {old,
                            &owners,
                            is_changed,
                            index_of,
                            job->old.map.counts[LEVEL_LOCATION],
                            editor->keyed->map.counts[LEVEL_LOCATION]};
    job->locations->neighbors = adjacency_revise(arena, job->locations->neighbors, &revision);
    job->locations->owners = editor->keyed->map.owners = owners;
}

static void hand_back_part(void *context, Task task) {
    const HandBack *job = context;
    if (task.index) {
        move_places(job, task.index - 1);
    } else if (job->editor->has_new_ground) {
        renumber_rows(job, task.keep);
    }
}

typedef struct {
    int32_t x0, x1; // both 0 in a row that has none
} ColumnSpan;

static void widen_spans(ColumnSpan *spans, Box box) {
    for (ColumnSpan *span = spans + box.y0; span < spans + box.y1; span++) {
        *span = (ColumnSpan){span->x1 ? MIN(span->x0, box.x0) : box.x0, MAX(span->x1, box.x1)};
    }
}

// A map with gaps. It has all the ground that is held, or that the ledger gives to another record.
static RunMap ground_of_note(Editor *editor) {
    const RunMap *owners = &editor->keyed->map.owners;
    const EditIndex *index = editor->sources.index;
    ColumnSpan *spans = NEW(editor->step, ColumnSpan, (size_t)owners->bottom);
    FOR_VALUES (location, index->reshaped) {
        widen_spans(spans, index->extents[location].box);
    }
    FOR_VALUES (location, editor->open[LEVEL_LOCATION]) {
        if (!location->is_gone && (location->place->by_hand || location->place->rekeyed)) {
            widen_spans(spans, location->extent.box);
        }
    }
    RunMap ground = runmap_begin_like(editor->step, owners, 0);
    for (int32_t y = 0; y < owners->bottom; y++, runmap_end_row(&ground)) {
        uint32_t end = runmap_row(owners, y + 1);
        for (uint32_t i = spans[y].x1 ? runmap_find(owners, (Point){spans[y].x0, y}) : end;
             i < end && owners->runs.items[i].x0 < spans[y].x1; i++) {
            PUSH(editor->step, ground.runs, owners->runs.items[i]);
        }
    }
    return ground;
}

static void measure_ground(const HandBack *job) {
    Editor *editor = job->editor;
    const CompileInput *input = editor->sources.input;
    Locations *locations = job->locations;
    locations->places = editor->keyed->map.places[LEVEL_LOCATION];
    locations->count = editor->keyed->map.counts[LEVEL_LOCATION];
    Locations of_note = *locations;
    of_note.owners = ground_of_note(editor);
    held_facts_add(editor->scratch, input, editor->sources.pieces, &of_note.owners,
                   locations->places, locations->count);
    FOR_VALUES (location, editor->open[LEVEL_LOCATION]) {
        uint32_t i = job->index_of[LEVEL_LOCATION][location->index];
        if (i != NONE && location->place->by_hand) {
            editor->keyed->places[LEVEL_LOCATION][i].facts = locations->places[i].facts;
        }
    }
    if (input->former) {
        of_note.transfers = (ValuePairs){0};
        transfers_find(editor->scratch, input, &of_note);
        locations->transfers = of_note.transfers;
    }
}

// Only an open group has a member that is open.
static void sum_groups(const HandBack *job, Level level) {
    const Editor *editor = job->editor;
    const MatchedMap *map = &editor->keyed->map;
    Place *groups = map->places[level];
    bool *is_open = NEW(editor->step, bool, map->counts[level]);
    FOR_VALUES (group, editor->open[level]) {
        uint32_t i = job->index_of[level][group->index];
        if (i != NONE) {
            is_open[i] = true;
            groups[i].facts.size = editor->keyed->places[level][i].facts.size = 0;
            groups[i].town = NULL;
        }
    }
    for (uint32_t i = 0; i < map->counts[level - 1]; i++) {
        uint32_t parent = map->parents[level - 1][i];
        if (is_open[parent]) {
            place_add_member(&groups[parent], &map->places[level - 1][i]);
            editor->keyed->places[level][parent].facts.size = groups[parent].facts.size;
        }
    }
}

void editor_hand_back(Editor *editor, Locations *locations) {
    HandBack job = {editor, *editor->keyed, .locations = locations};
    FOR_EACH (place, editor->keyed->removed) {
        if (place->record) {
            editor->keyed->map.place_of[place->record->index] = NONE;
        }
    }
    for (Level level = editor->top + 1; level-- > 0;) {
        number_level(&job, level);
    }
    parallel_for(editor->scratch, editor->sources.input->threads, editor->top + 2, hand_back_part,
                 &job);
    measure_ground(&job);
    for (Level level = LEVEL_PROVINCE; level <= editor->top; level++) {
        sum_groups(&job, level);
    }
}
