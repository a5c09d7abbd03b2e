// Random verbs among random edits of the sources and merges, on a map with every feature.
#include "random_verb.h"

#include "edits/soundness.h"
#include "edits/stored_maps.h"
#include "os/file.h"

#include <stdio.h>
#include <stdlib.h>

SUITE(verb_series);

enum { STEPS = 40, SERIES_PER_TEST = 2 };

// What a branch has committed, beside its sources.
typedef struct {
    Slice ledger, edits, people;
} Files;

typedef struct {
    RandomMap *map;
    uint64_t seed;      // of the last step
    Slice before_verbs; // the ledger, before the verbs that nothing else has followed
    int64_t people;     // in all
    uint32_t verbs;     // that were carried out
} Series;

static Files read_files(void) {
    return (Files){test_read(test_path("keys.jsonl")), test_read(test_path("edits.txt")),
                   test_read(test_path("people.csv"))};
}

static void restore(Files files) {
    test_write("keys.jsonl", files.ledger);
    test_write("edits.txt", files.edits);
    test_write("people.csv", files.people);
    (void)remove(test_path("build/map.pack"));
}

static void note(const char *step) {
    if (getenv("MAPC_SERIES")) {
        cr_log_info("%s", step);
    }
}

static void prepare(RandomMap *map) {
    random_map_prepare(map);
    map_fixture_set(
        map->fixture,
        "%s, \"data\": [{\"csv\": \"people.csv\", \"level\": \"location\", \"columns\": "
        "{\"people\": {\"type\": \"integer\", \"carry\": \"share\"}}}]",
        map->fixture->settings);
}

static bool is_refused(RandomMap *map) {
    prepare(map);
    return map_fixture_is_refused(map->fixture);
}

static void expect_sound_levels(const Atlas *atlas) {
    for (Level level = 0; level <= LEVEL_SUBCONTINENT; level++) {
        for (const AtlasPlace *place = atlas->places[level];
             place < atlas->places[level] + atlas->counts[level]; place++) {
            uint32_t center = (uint32_t)(place->center.y * MAP_WIDTH + place->center.x);
            bool fits = place->parent == NONE ||
                        kind_fits_group(place->kind, level + 1,
                                        atlas->places[level + 1][place->parent].kind);
            cr_assert(fits && place_of_pixel(atlas, level, center) == place, "%s is not sound",
                      place->key);
        }
    }
}

// The fixture checks that a second build finds nothing to do.
static const Changes *build(RandomMap *map) {
    prepare(map);
    map->fixture->options.retire_names = !map->fixture->options.edit.count;
    const Changes *changes = map_fixture_build(map->fixture);
    expect_true_outlines(&map->fixture->built.atlas, changes->ledger);
    expect_sound_levels(&map->fixture->built.atlas);
    expect_stored_maps_agree(map->fixture);
    return changes;
}

static void try_verb(Series *series, RandomMap **map) {
    Atlas before = (*map)->fixture->built.atlas;
    const RandomVerb *verb = random_verb(&before, ++series->seed);
    RandomMap *next = random_map_copy(*map);
    cr_assert(edit_words_split(test_arena(), slice_of(verb->line), &next->fixture->options.edit));
    if (is_refused(next)) {
        return;
    }
    note(verb->line);
    const Changes *changes = build(next);
    expect_only_named_changed(verb, &before, &next->fixture->built.atlas, changes->ledger);
    expect_true_shares(&before, &next->fixture->built.atlas, changes);
    series->verbs++;
    *map = next;
}

// Whether the sources differ on a pixel, or beside it.
static bool differ_near(const RandomMap *one, const RandomMap *other, uint32_t pixel) {
    bool differ = false;
    Point at = {(int32_t)(pixel % MAP_WIDTH), (int32_t)(pixel / MAP_WIDTH)};
    for (int32_t y = MAX(at.y - 2, 0); y <= MIN(at.y + 2, MAP_HEIGHT - 1); y++) {
        for (int32_t dx = -2; dx <= 2; dx++) {
            int32_t i = y * MAP_WIDTH + (at.x + dx + MAP_WIDTH) % MAP_WIDTH;
            differ |= one->fixture->paint[i] != other->fixture->paint[i] ||
                      one->mountains[i] != other->mountains[i] || one->hand[i] != other->hand[i] ||
                      one->lines[i] != other->lines[i];
        }
    }
    return differ;
}

// Pins, redraws and overrides ask for change on ground that they do not paint, and slivers go by
// size.
static bool asks_for_change(const RandomMap *before, const RandomMap *after) {
    bool asks = after->fixture->options.redraw.count || before->override != after->override ||
                before->min_pixels != after->min_pixels;
    for (size_t i = 0; i < MAP_TOWNS; i++) {
        asks |=
            after->towns[i].pin && memcmp(&before->towns[i], &after->towns[i], sizeof(Town)) != 0;
    }
    return asks;
}

// Whatever else has changed: counts, density, rivers, wander, towns, or ground further off.
static void expect_hand_edits_kept(const RandomMap *before, const RandomMap *after) {
    const Atlas *was = &before->fixture->built.atlas;
    const Atlas *now = &after->fixture->built.atlas;
    const Ledger *ledger = before->fixture->built.changes.ledger;
    Table touched = {.arena = test_arena()};
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        for (Level level = 0; level <= LEVEL_SUBCONTINENT && differ_near(before, after, i);
             level++) {
            table_claim_number(&touched, (uintptr_t)place_of_pixel(was, level, i));
        }
    }
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        for (Level level = 0; level < LEVEL_SUBCONTINENT; level++) {
            const AtlasPlace *old = place_of_pixel(was, level, i);
            const AtlasPlace *place = find_place(now, level, old->key);
            const Facts *facts = &record_find(ledger, level, old->key)->facts;
            if (table_get_number(&touched, (uintptr_t)old) != NONE ||
                (!place && !facts->held.count)) {
                continue;
            }
            bool has_ground = !facts->held.count ||
                              (place_of_pixel(now, level, i) == place && place->kind == old->kind);
            bool has_name = !facts->title || (place && string_equal(place->name, facts->title));
            bool has_parent =
                !facts->under ||
                (place && string_equal(now->places[level + 1][place->parent].key, facts->parent));
            if (!has_ground || !has_name || !has_parent) {
                cr_assert_fail("the %s %s has lost its %s at pixel %u", LEVEL_NAMES[level],
                               old->key,
                               !has_ground ? "ground"
                               : has_name  ? "parent"
                                           : "name",
                               i);
            }
        }
    }
}

// False if it is refused.
static bool try_source_edit(Series *series, RandomMap **map) {
    RandomMap *next = random_map_copy(*map);
    const char *sort = random_map_edit(next, ++series->seed);
    if (is_refused(next)) {
        return false;
    }
    note(sort);
    bool asks = asks_for_change(*map, next);
    build(next);
    if (!asks) {
        expect_hand_edits_kept(*map, next);
    }
    *map = next;
    return true;
}

static void expect_replay_agrees(Series *series) {
    Files files = read_files();
    const Atlas *atlas = &series->map->fixture->built.atlas;
    RandomMap *replay = random_map_copy(series->map);
    restore((Files){series->before_verbs, files.edits, slice_of("key,people\n")});
    note("replay");
    replay->fixture->unrelated = true;
    const Changes *changes = build(replay);
    const Ledger *base = ledger_read(test_arena(), "base", series->before_verbs, test_diags());
    cr_assert_leq(ledger_history(changes->ledger)->revisions.count,
                  ledger_history(base)->revisions.count + 1);
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        for (Level level = 0; level <= LEVEL_SUBCONTINENT; level++) {
            const AtlasPlace *one = place_of_pixel(atlas, level, i);
            const AtlasPlace *other = place_of_pixel(&replay->fixture->built.atlas, level, i);
            if (!string_equal(one->key, other->key) || one->id != other->id ||
                one->kind != other->kind) {
                cr_assert_fail("the replay has %s for %s at pixel %u", other->key, one->key, i);
            }
        }
    }
    restore(files);
}

// The locations that a branch has changed by hand, or that lie where it has changed the sources.
static void mark_disturbed(Table *keys, const RandomMap *base, const RandomMap *branch,
                           const Atlas *shown) {
    const Atlas *atlas = &branch->fixture->built.atlas;
    const Ledger *ledger = branch->fixture->built.changes.ledger;
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        const AtlasPlace *own = place_of_pixel(atlas, LEVEL_LOCATION, i);
        const Facts *now = &record_find(ledger, LEVEL_LOCATION, own->key)->facts;
        const Record *was =
            record_find(base->fixture->built.changes.ledger, LEVEL_LOCATION, own->key);
        bool by_hand = now->held.count && (!was || facts_differing(&was->facts, now));
        if (by_hand || differ_near(base, branch, i)) {
            table_claim(keys, slice_of(place_of_pixel(shown, LEVEL_LOCATION, i)->key));
        }
    }
}

// The pixels that one branch has moved by hand are still so, unless the other has been there too.
static void expect_branch_kept(const RandomMap *base, const RandomMap *branch,
                               const RandomMap *other, const RandomMap *merged) {
    const Atlas *atlas = &branch->fixture->built.atlas;
    Table disturbed = {.arena = test_arena()};
    mark_disturbed(&disturbed, base, other, atlas);
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        const char *key = place_of_pixel(atlas, LEVEL_LOCATION, i)->key;
        const Record *own = record_find(branch->fixture->built.changes.ledger, LEVEL_LOCATION, key);
        const Record *theirs =
            record_find(other->fixture->built.changes.ledger, LEVEL_LOCATION, key);
        const Ledger *ledger = merged->fixture->built.changes.ledger;
        const char *now = place_of_pixel(&merged->fixture->built.atlas, LEVEL_LOCATION, i)->key;
        const Ledger *before = branch->fixture->built.changes.ledger;
        const char *was = place_of_pixel(&base->fixture->built.atlas, LEVEL_LOCATION, i)->key;
        bool has_moved = own != record_rekeyed_to(before, record_find(before, LEVEL_LOCATION, was));
        if (has_moved && own->facts.held.count && table_get(&disturbed, slice_of(key)) == NONE &&
            !(theirs && record_is_retired(theirs)) &&
            !string_equal(
                now, record_rekeyed_to(ledger, record_find(ledger, LEVEL_LOCATION, key))->key)) {
            cr_assert_fail("the merge has given pixel %u of %s to %s", i, key, now);
        }
    }
}

// Two branches make a few steps each, and the merged files have both.
static void branch_and_merge(Series *series) {
    static const char *const SIDES[] = {"ours.jsonl", "theirs.jsonl"};
    Files base = read_files();
    RandomMap *both = random_map_copy(series->map);
    RandomMap *ends[COUNT_OF(SIDES)];
    bool asks = false;
    Text lines = {.arena = test_arena()};
    text_add_slice(&lines, base.edits);
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        RandomMap *side = series->map;
        note(SIDES[i]);
        if (series->seed % 3 == 0 && try_source_edit(series, &side)) {
            random_map_edit(both, series->seed);
            asks |= asks_for_change(series->map, side);
        }
        for (int verbs = 0; verbs < 3; verbs++) {
            try_verb(series, &side);
        }
        ends[i] = side;
        Files own = read_files();
        test_write(SIDES[i], own.ledger);
        text_add_slice(&lines, slice_from(own.edits, base.edits.size));
        restore(base);
    }
    note("merge");
    both->fixture->options = build_defaults();
    test_write("base.jsonl", base.ledger);
    test_write("edits.txt", text_slice(&lines));
    test_mapc(0, "merge", "base.jsonl", SIDES[0], SIDES[1], "--out", "keys.jsonl", "--pick",
              "ours");
    drawn_ledger(test_arena(), test_path("keys.jsonl"));
    if (is_refused(both)) {
        restore(base);
        return;
    }
    both->fixture->unrelated = true;
    build(both);
    cr_assert_eq(both->fixture->built.edits.list.count, 0, "a line was applied again");
    for (size_t i = 0; !asks && i < COUNT_OF(SIDES); i++) {
        expect_branch_kept(series->map, ends[i], ends[!i], both);
    }
    series->map = both;
}

static void start_table(Series *series) {
    const Atlas *atlas = &series->map->fixture->built.atlas;
    Text table = {.arena = test_arena()};
    text_add(&table, "key,people\n");
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        uint32_t people = 7919 * i % 100003;
        text_addf(&table, "%s,%u\n", atlas->places[LEVEL_LOCATION][i].key, people);
        series->people += people;
    }
    test_write("people.csv", text_slice(&table));
}

// The table keeps its total, and the outputs had its values before it was fixed.
static void expect_total_kept(const Series *series) {
    const Atlas *atlas = &series->map->fixture->built.atlas;
    prepare(series->map);
    map_fixture_save(series->map->fixture);
    cr_assert_leq(test_run((const char *[]){MAPC_PROGRAM, "data", "--fix", NULL}).status, 1);
    Slice rest = test_read(test_path("people.csv"));
    int64_t total = 0;
    for (Slice line; slice_next_line(&rest, &line);) {
        const char *comma = memchr(line.bytes, ',', line.size);
        const char *key =
            slice_copy(test_arena(), (Slice){line.bytes, (size_t)(comma - line.bytes)});
        int64_t people = strtoll(comma + 1, NULL, 10);
        uint32_t location = atlas_find(atlas, LEVEL_LOCATION, key);
        total += people;
        cr_assert(location == NONE ||
                      atlas->data[LEVEL_LOCATION].items->values[location].number == people,
                  "%s", key);
    }
    cr_assert_eq(total, series->people);
}

static void run_series(Series *series, uint64_t seed) {
    note(string_format(test_arena(), "series %llu", (unsigned long long)seed));
    series->map = random_map_create(seed);
    series->people = 0;
    map_fixture_forget(series->map->fixture);
    test_write_text("edits.txt", "");
    test_write_text("people.csv", "key,people\n");
    build(series->map);
    series->seed = 5000 * seed;
    for (int i = 0; i < 6; i++) {
        try_source_edit(series, &series->map);
    }
    start_table(series);
    build(series->map);
    series->before_verbs = read_files().ledger;
    for (int step = 1; step <= STEPS; step++) {
        if (step % 10 < 6 && step % 10) {
            try_verb(series, &series->map);
            try_verb(series, &series->map);
            continue;
        }
        if (step % 10 == 6) {
            expect_replay_agrees(series);
        }
        if (step % 10) {
            try_source_edit(series, &series->map);
        } else {
            branch_and_merge(series);
        }
        if (step % 15 == 0 || step == STEPS) {
            expect_total_kept(series);
        }
        series->before_verbs = read_files().ledger;
    }
}

// MAPC_SERIES=N tries other series than the usual ones.
static void run_some(uint64_t test) {
    const char *text = getenv("MAPC_SERIES");
    uint64_t first = SERIES_PER_TEST * (test + (text ? 4 * strtoull(text, NULL, 10) : 0));
    Series series = {0};
    for (uint64_t seed = first; seed < first + SERIES_PER_TEST; seed++) {
        run_series(&series, seed);
    }
    cr_assert_geq(series.verbs, STEPS, "too many verbs were refused");
}

Test(verb_series, first) {
    run_some(0);
}

Test(verb_series, second) {
    run_some(1);
}

Test(verb_series, third) {
    run_some(2);
}

Test(verb_series, fourth) {
    run_some(3);
}
