#include "steadiness.h"

#include "ledger/outline_map.h"
#include "model/adjacency.h"
#include "soundness.h"

enum { MIN_PIXELS = 9 };

static uint32_t above(const Atlas *atlas, uint32_t location, Level level) {
    for (Level below = 0; below < level && location != NONE; below++) {
        location = atlas->places[below][location].parent;
    }
    return location;
}

static Point pixel_at(const Atlas *atlas, uint32_t index) {
    int32_t width = atlas->owners.canvas.width;
    return (Point){(int32_t)index % width, (int32_t)index / width};
}

static uint32_t pixel_count(const Atlas *atlas) {
    return (uint32_t)(atlas->owners.canvas.width * atlas->owners.canvas.height);
}

// For each location, the strongest edit within two pixels of it.
static PixelEdit *find_touched(Arena *arena, const Atlas *atlas, const PixelEdit *edits) {
    PixelEdit *touched = NEW(arena, PixelEdit, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < pixel_count(atlas); i++) {
        for (int32_t step = 0; edits[i] && step < 25; step++) {
            Point at = pixel_at(atlas, i);
            Point offset = {step % 5 - 2, step / 5 - 2};
            at = (Point){canvas_column(atlas->owners.canvas, at.x + offset.x), at.y + offset.y};
            uint32_t owner = runmap_at(&atlas->owners, at);
            if (owner != NONE && offset.x * offset.x + offset.y * offset.y <= 4) {
                touched[owner] = MAX(touched[owner], edits[i]);
            }
        }
    }
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        FOR_LINKS (link, atlas->neighbors, i) {
            if (touched[i] == PIXEL_BARRED) {
                touched[link->to] = MAX(touched[link->to], PIXEL_ASKED);
            }
        }
    }
    return touched;
}

static void expect_same_parents(Arena *arena, const Atlas *before, const Atlas *after,
                                const PixelEdit *touched) {
    for (Level level = LEVEL_PROVINCE; level < LEVEL_CONTINENT; level++) {
        bool *stirred = NEW(arena, bool, before->counts[level]);
        for (uint32_t i = 0; i < before->counts[LEVEL_LOCATION]; i++) {
            stirred[above(before, i, level)] |= touched[i] != PIXEL_UNEDITED;
        }
        for (uint32_t i = 0; i < before->counts[LEVEL_LOCATION]; i++) {
            uint32_t group = above(before, i, level);
            const char *key = before->places[LEVEL_LOCATION][i].key;
            if (!stirred[group]) {
                uint32_t location = atlas_find(after, LEVEL_LOCATION, key);
                const AtlasPlace *old = &before->places[level][group];
                const AtlasPlace *now = &after->places[level][above(after, location, level)];
                cr_assert_str_eq(now->key, old->key, "%s has left the %s %s for %s", key,
                                 LEVEL_NAMES[level], old->key, now->key);
            }
        }
    }
}

// Whether a pixel is unedited, and like its location's center: no sliver of another area or kind.
static bool is_own_ground(const Atlas *atlas, EditedPixels pixels, uint32_t index) {
    Point center =
        atlas->places[LEVEL_LOCATION][runmap_at(&atlas->owners, pixel_at(atlas, index))].center;
    int32_t middle = center.y * atlas->owners.canvas.width + center.x;
    return !pixels.edits[index] && !pixels.edits[middle] &&
           pixels.ground[index] == pixels.ground[middle];
}

// For each location, how many pixels its own ground has if that is one part, and else under 1.
static int64_t *find_uncut(Arena *arena, const Atlas *atlas, EditedPixels edited) {
    RunMap rest = runmap_begin_like(arena, &atlas->owners, 0);
    for (uint32_t i = 0; i < pixel_count(atlas); i++) {
        Point at = pixel_at(atlas, i);
        if (is_own_ground(atlas, edited, i)) {
            runmap_add(arena, &rest, at.x, at.x + 1, runmap_at(&atlas->owners, at));
        }
        if (at.x + 1 == rest.canvas.width) {
            runmap_end_row(&rest);
        }
    }
    const uint32_t *parts = runmap_parts(arena, &rest);
    int64_t *pixels = NEW(arena, int64_t, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < rest.runs.count; i++) {
        Run run = rest.runs.items[i];
        bool is_cut = pixels[run.value] < 0 || (parts[i] == i && pixels[run.value]);
        pixels[run.value] = is_cut ? -1 : pixels[run.value] + run.x1 - run.x0;
    }
    return pixels;
}

// Whether it is a new location on a sliver, for a named place that has lost all its others.
static bool stands_in(const Atlas *before, const Atlas *after, uint32_t location) {
    const AtlasPlace *place = &after->places[LEVEL_LOCATION][location];
    const AtlasPlace *area = &after->places[LEVEL_AREA][above(after, location, LEVEL_AREA)];
    const AtlasPlace *region = &after->places[LEVEL_REGION][above(after, location, LEVEL_REGION)];
    return !find_place(before, LEVEL_LOCATION, place->key) && area->pixels == place->pixels &&
           (find_place(before, LEVEL_AREA, area->key) ||
            find_place(before, LEVEL_REGION, region->key));
}

void expect_steady(const Atlas *before, const Atlas *after, EditedPixels pixels) {
    Arena *arena = arena_child(test_arena());
    const PixelEdit *touched = find_touched(arena, before, pixels.edits);
    const int64_t *uncut = find_uncut(arena, before, pixels);
    const AtlasPlace *olds = before->places[LEVEL_LOCATION];
    int64_t *lost = NEW(arena, int64_t, before->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < pixel_count(before); i++) {
        Point at = pixel_at(before, i);
        uint32_t old = runmap_at(&before->owners, at);
        const char *now = after->places[LEVEL_LOCATION][runmap_at(&after->owners, at)].key;
        if (!string_equal(olds[old].key, now)) {
            cr_assert(touched[old] || stands_in(before, after, runmap_at(&after->owners, at)),
                      "%s has lost %d,%d to %s", olds[old].key, at.x, at.y, now);
            lost[old] += is_own_ground(before, pixels, i);
        }
    }
    for (uint32_t i = 0; i < before->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *now = find_place(after, LEVEL_LOCATION, olds[i].key);
        if (touched[i] == PIXEL_REPAINTED && uncut[i] >= MIN_PIXELS &&
            2 * uncut[i] > olds[i].pixels) {
            cr_assert(now && !lost[i], "%s was not cut, but lost its ground", olds[i].key);
        }
        bool town_is_gone = false;
        FOR_VALUES (name, pixels.gone_towns) {
            town_is_gone |= string_equal(name, olds[i].name);
        }
        // One that gains ground may gain its first town.
        cr_assert(touched[i] || town_is_gone || now->pixels > olds[i].pixels ||
                      string_equal(olds[i].name, now->name),
                  "%s was %s, and is %s", olds[i].key, olds[i].name, now->name);
    }
    expect_same_parents(arena, before, after, touched);
    arena_destroy(arena);
}

void expect_true_outlines(const Atlas *atlas, const Ledger *ledger) {
    Arena *arena = arena_child(test_arena());
    const OutlineMap *map = outline_map(arena, ledger, 1);
    ValuePairs pairs = runmap_pairs(arena, &map->owners, &atlas->owners, NULL);
    FOR_EACH (pair, pairs) {
        cr_assert(pair->a != NONE && map->covered_by[pair->a] == NONE);
        cr_assert_str_eq(ledger_record(ledger, pair->a)->key,
                         atlas->places[LEVEL_LOCATION][pair->b].key);
    }
    arena_destroy(arena);
}

// The shares of `key` in the map `own`, by the places of the map `other`.
static void expect_shares(const Atlas *own, const Atlas *other, const Record *record,
                          Shares shares) {
    Arena *arena = arena_child(test_arena());
    int64_t *pixels = NEW(arena, int64_t, other->counts[record->level]);
    ValuePairs pairs = runmap_pairs(arena, &own->owners, &other->owners, NULL);
    uint32_t count = 0;
    FOR_EACH (pair, pairs) {
        uint32_t place = above(own, pair->a, record->level);
        uint32_t partner = above(other, pair->b, record->level);
        if (place != NONE && partner != NONE &&
            string_equal(own->places[record->level][place].key, record->key) &&
            kinds_alike(own->places[LEVEL_LOCATION][pair->a].kind,
                        other->places[LEVEL_LOCATION][pair->b].kind)) {
            count += !pixels[partner];
            pixels[partner] += pair->pixels;
        }
    }
    cr_assert_eq(shares.count, count, "%s has the wrong number of shares", record->key);
    FOR_EACH (share, shares) {
        uint32_t partner = atlas_find(other, record->level, share->key);
        cr_assert(partner != NONE && share->pixels == pixels[partner] &&
                      (record_is_retired(record) ||
                       share->whole == other->places[record->level][partner].pixels),
                  "%s has a wrong share for %s", record->key, share->key);
    }
    arena_destroy(arena);
}

void expect_true_shares(const Atlas *before, const Atlas *after, const Changes *changes) {
    FOR_EACH (change, changes->lists[CHANGE_NEW]) {
        const Facts *facts = &change->after->facts;
        expect_shares(after, before, change->after, facts->from);
        cr_assert(string_equal(facts->origin, facts->from.count ? facts->from.items->key : NULL));
    }
    FOR_EACH (change, changes->lists[CHANGE_RETIRED]) {
        expect_shares(before, after, change->after, change->after->facts.to);
    }
}
