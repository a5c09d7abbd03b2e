#include "soundness.h"

#include "base/sort.h"
#include "model/adjacency.h"

#include <stdlib.h>

enum { MIN_PIXELS = 9 };

static int by_key(const void *key, const void *place) {
    return strcmp(key, ((const AtlasPlace *)place)->key);
}

const AtlasPlace *find_place(const Atlas *atlas, Level level, const char *key) {
    return atlas->counts[level] ? bsearch(key, atlas->places[level], atlas->counts[level],
                                          sizeof(AtlasPlace), by_key)
                                : NULL;
}

// For each pixel, the first one that is joined to it by sides of equal value.
static uint32_t *label(Arena *arena, const MapFixture *fixture, const uint32_t *values) {
    uint32_t width = (uint32_t)fixture->width;
    uint32_t count = width * (uint32_t)fixture->height;
    uint32_t *sets = sets_create(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t east = (i + 1) % width ? i + 1 : fixture->wrap ? i + 1 - width : i;
        uint32_t south = i + width < count ? i + width : i;
        sets_join(sets, i, values[i] == values[east] ? east : i);
        sets_join(sets, i, values[i] == values[south] ? south : i);
    }
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = sets_find(sets, i);
    }
    return sets;
}

// Rows of one kind and name count as one where they touch.
static uint32_t *label_pieces(Arena *arena, const MapFixture *fixture, uint32_t count) {
    uint32_t *first_row = sets_create(arena, fixture->rows.count);
    for (uint32_t i = 0; i < fixture->rows.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const Row *a = &fixture->rows.items[i];
            const Row *b = &fixture->rows.items[j];
            if (a->area && a->kind == b->kind && string_equal(a->area, b->area) &&
                string_equal(a->key, b->key)) {
                first_row[i] = first_row[j];
            }
        }
    }
    uint32_t *areas = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        areas[i] = first_row[fixture->paint[i]];
    }
    return label(arena, fixture, areas);
}

// A province keeps its islands, though an edit may join them to the mainland elsewhere.
static bool was_in_parts(Arena *arena, const Atlas *before, const char *province) {
    const AtlasPlace *place = find_place(before, LEVEL_PROVINCE, province);
    const AtlasPlace *locations = before->places[LEVEL_LOCATION];
    uint32_t *sets = sets_create(arena, before->counts[LEVEL_LOCATION]);
    int parts = 0;
    for (uint32_t i = 0; place && i < before->counts[LEVEL_LOCATION]; i++) {
        if (&before->places[LEVEL_PROVINCE][locations[i].parent] != place) {
            continue;
        }
        parts++;
        FOR_LINKS (link, before->neighbors, i) {
            if (locations[link->to].parent == locations[i].parent &&
                sets_find(sets, i) != sets_find(sets, link->to)) {
                sets_join(sets, i, link->to);
                parts--;
            }
        }
    }
    return parts > 1;
}

static void expect_joined(Arena *arena, const MapFixture *fixture, Level level,
                          const uint32_t *pieces, const uint32_t *sizes) {
    uint32_t count = (uint32_t)(fixture->width * fixture->height);
    const AtlasPlace *places = fixture->built.atlas.places[level];
    uint32_t *owners = NEW(arena, uint32_t, count);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        owners[i] =
            (uint32_t)(map_fixture_at(fixture, level, i % fixture->width, i / fixture->width) -
                       places);
    }
    const uint32_t *parts = label(arena, fixture, owners);
    Table first_part = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = (uint64_t)owners[i] << 32 | (level == LEVEL_LOCATION ? 0 : pieces[i]);
        if (sizes[pieces[i]] >= MIN_PIXELS &&
            table_add_number(&first_part, key, parts[i]) != parts[i] &&
            (level == LEVEL_LOCATION ||
             !was_in_parts(arena, &fixture->previous, places[owners[i]].key))) {
            cr_assert_fail("the %s %s is in several parts", LEVEL_NAMES[level],
                           places[owners[i]].key);
        }
    }
}

static void expect_as_painted(const MapFixture *fixture, int32_t x, int32_t y, bool solid) {
    const Row *row = &fixture->rows.items[fixture->paint[y * fixture->width + x]];
    Kind kind = map_fixture_at(fixture, LEVEL_LOCATION, x, y)->kind;
    bool right = solid ? kind == row->kind : kind_is_ground(kind) || !kind_is_ground(row->kind);
    const char *names[] = {row->area, row->region, row->subcontinent, row->continent};
    for (Level level = LEVEL_AREA; solid && level < LEVEL_COUNT; level++) {
        const char *name = names[level - LEVEL_AREA];
        right &= !name || string_equal(name, map_fixture_at(fixture, level, x, y)->name);
    }
    if (!right) {
        cr_assert_fail("the pixel %d,%d is in a place of another kind or name", x, y);
    }
}

static void expect_sound_places(const MapFixture *fixture, Level level) {
    const Atlas *atlas = &fixture->built.atlas;
    for (uint32_t i = 0; i < atlas->counts[level]; i++) {
        const AtlasPlace *place = &atlas->places[level][i];
        bool sound = place == map_fixture_at(fixture, level, place->center.x, place->center.y) &&
                     key_is_valid(slice_of(place->key)) &&
                     (i == 0 || strcmp(place[-1].key, place->key) < 0);
        if (level < LEVEL_AREA) {
            Kind above = atlas->places[level + 1][place->parent].kind;
            sound &=
                level == LEVEL_LOCATION ? above == place->kind : kinds_alike(above, place->kind);
        }
        if (!sound) {
            cr_assert_fail("the %s %s has a bad center, key or parent", LEVEL_NAMES[level],
                           place->key);
        }
    }
}

void expect_sound_map(const MapFixture *fixture) {
    Arena *arena = arena_child(test_arena());
    uint32_t count = (uint32_t)(fixture->width * fixture->height);
    const uint32_t *pieces = label_pieces(arena, fixture, count);
    uint32_t *sizes = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sizes[pieces[i]]++;
    }
    for (int32_t i = 0; i < (int32_t)count; i++) {
        expect_as_painted(fixture, i % fixture->width, i / fixture->width,
                          sizes[pieces[i]] >= MIN_PIXELS);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        expect_sound_places(fixture, level);
    }
    expect_joined(arena, fixture, LEVEL_LOCATION, pieces, sizes);
    // A designer may move a location to any province of its area.
    if (!fixture->settings || !strstr(fixture->settings, "\"move\"")) {
        expect_joined(arena, fixture, LEVEL_PROVINCE, pieces, sizes);
    }
    arena_destroy(arena);
}

static void expect_true_record(const Atlas *before, const Atlas *after, const Ledger *ledger,
                               const Record *record, uint32_t counts[CHANGE_TYPE_COUNT]) {
    const AtlasPlace *old = find_place(before, record->level, record->key);
    const AtlasPlace *now = find_place(after, record->level, record->key);
    uint32_t heir = ledger_final_heir(ledger, record->heir);
    counts[CHANGE_NEW] += now && !old;
    counts[CHANGE_RETIRED] += old && !now;
    bool is_true = !now == !record_is_live(record) &&
                   (!old || !now ||
                    (old->id == now->id &&
                     (old->color == now->color || record->facts.match == MATCH_PAINT))) &&
                   (heir == NONE || !record_is_retired(ledger_record(ledger, heir)));
    if (!is_true) {
        cr_assert_fail("the map and the ledger disagree on %s", record->key);
    }
}

void expect_true_changes(const Atlas *before, const Atlas *after, const Changes *changes) {
    const Ledger *ledger = changes->ledger;
    uint32_t counts[LEVEL_COUNT][CHANGE_TYPE_COUNT] = {0};
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        expect_true_record(before, after, ledger, record, counts[record->level]);
    }
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        const Record *record = changes->lists[CHANGE_RETIRED].items[i].before;
        counts[record->level][CHANGE_RETIRED] += record->facts.dormant;
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const uint32_t *told = changes->levels[level].counts;
        cr_assert_eq(changes->levels[level].live, after->counts[level]);
        cr_assert_eq(told[CHANGE_NEW] + told[CHANGE_WOKEN], counts[level][CHANGE_NEW]);
        cr_assert_eq(told[CHANGE_RETIRED] + told[CHANGE_DORMANT], counts[level][CHANGE_RETIRED]);
    }
}
