#include "stored_maps.h"

#include "model/adjacency.h"
#include "output/viewer/page_map.h"
#include "project/files/ledger_map.h"
#include "project/files/stored_map.h"
#include "source/settings/map_file.h"

static void expect_same_page(Arena *arena, StoredMap read, StoredMap built, const char *source) {
    read.name = built.name;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        cr_assert_eq(read.atlas.counts[level], built.atlas.counts[level]);
        for (uint32_t i = 0; i < built.atlas.counts[level]; i++) {
            const AtlasPlace *place = &built.atlas.places[level][i];
            const char *name = read.atlas.places[level][i].name;
            if (!string_equal(name, place->name)) {
                cr_assert_fail("the %s calls the %s %s %s, and not %s", source, LEVEL_NAMES[level],
                               place->key, name, place->name);
            }
        }
    }
    cr_assert(slice_equal(page_map_whole(arena, page_map_of(arena, &read, 1)),
                          page_map_whole(arena, page_map_of(arena, &built, 1))),
              "the %s gives another map", source);
}

static void expect_pack_agrees(Arena *arena, StoredMap built) {
    const char *path = test_path("build/map.pack");
    StoredMap map;
    MapFile file;
    cr_assert(map_file_read(arena, test_path("map.json"), &file, test_diags()));
    cr_assert(
        stored_map_read(arena, &(FileRef){path, path, .exists = true}, true, &map, test_diags()));
    stored_map_find_warnings(arena, &map, &file);
    expect_same_page(arena, map, built, "pack");
}

static void expect_hand_links(const StoredMap *map, Straits built) {
    const Geography *geography = map->geography;
    cr_assert_eq(geography->hand_links.count, built.count);
    for (uint32_t i = 0; i < built.count; i++) {
        Strait link = geography->hand_links.items[i];
        uint32_t border = adjacency_find(map->atlas.neighbors, link.from, link.to);
        cr_assert(link.from == built.items[i].from && link.to == built.items[i].to &&
                  link.type == built.items[i].type &&
                  (border == NONE || geography->link_types[border] == link.type));
    }
}

static void expect_ledger_agrees(Arena *arena, StoredMap built) {
    const Ledger *ledger = ledger_read(arena, "", test_read(test_path("keys.jsonl")), test_diags());
    StoredMap map;
    cr_assert_eq(stored_map_of_ledger(arena, "", ledger, &map, test_diags()),
                 ledger_has_outlines(ledger));
    if (ledger_has_outlines(ledger)) {
        cr_assert_eq(map.gap_pixels, 0);
        expect_hand_links(&map, built.geography->hand_links);
        map.geography = built.geography = NULL;
        memset(built.atlas.data, 0, sizeof built.atlas.data);
        expect_same_page(arena, map, built, "ledger");
    }
}

void expect_stored_maps_agree(const MapFixture *fixture) {
    Arena *arena = arena_child(test_arena());
    const Ledger *ledger = fixture->built.changes.ledger;
    StoredMap built = {"map", fixture->built.atlas, fixture->built.geography, .ledger = ledger,
                       .revision = stored_revision_of(ledger)};
    expect_pack_agrees(arena, built);
    expect_ledger_agrees(arena, built);
    arena_destroy(arena);
}

static void expect_parents(const Atlas *atlas) {
    for (Level level = 0; level + 1 < LEVEL_COUNT; level++) {
        bool is_top = level + 1 == LEVEL_CONTINENT && !atlas->counts[LEVEL_CONTINENT];
        for (uint32_t i = 0; !is_top && i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
            if (place->parent >= atlas->counts[level + 1]) {
                cr_assert_fail("the %s %s has no parent", LEVEL_NAMES[level], place->key);
            }
        }
    }
}

StoredMap drawn_ledger(Arena *arena, const char *path) {
    StoredMap map;
    cr_assert(
        stored_map_read(arena, &(FileRef){path, path, .exists = true}, true, &map, test_diags()));
    expect_parents(&map.atlas);
    int64_t pixels = 0;
    FOR_EACH (run, map.atlas.owners.runs) {
        pixels += run->value < map.atlas.counts[LEVEL_LOCATION] ? run->x1 - run->x0 : 0;
    }
    cr_assert_eq(pixels, (int64_t)map.atlas.owners.canvas.width * map.atlas.owners.canvas.height);
    return map;
}
