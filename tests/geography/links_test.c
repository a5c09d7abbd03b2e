// Links set by hand, from the ledger's events to the loader's paths.
#include "scene.h"

#include "ledger/ledger_fixture.h"
#include "model/adjacency.h"
#include "output/build_files.h"
#include "output/packing/map_pack.h"
#include "output/sketch.h"
#include "pack/packs.h"
#include "project/history/connections.h"

SUITE(links);

#define LINK(from, to, type) "'link':'" type "','from':'" from "','to':'" to "'\n"

// Each location's key is its letter, and `old`, `older` and `lost` are there to be retired.
static Slice ledger_of(Scene *scene) {
    Text events = {.arena = test_arena()};
    text_add(&events, CANVAS);
    const Atlas *atlas = scene->atlas;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    for (Level level = LEVEL_CONTINENT; level-- > 0;) {
        for (uint32_t i = 0; i < atlas->counts[level] + (level ? 0 : 3); i++) {
            static const char *const SPARE[] = {"old", "older", "lost"};
            bool is_spare = i >= atlas->counts[level];
            AtlasPlace *place = &atlas->places[level][is_spare ? 0 : i];
            if (!level && !is_spare && key_is_valid((Slice){&scene->letters[i], 1})) {
                place->key = string_format(test_arena(), "%c", scene->letters[i]);
            } else if (!level && !is_spare && scene->letters[i]) {
                place->key = string_format(test_arena(), "_%u", i);
            }
            text_addf(&events, "'new':'%s','key':'%s','id':%u,'kind':'land'", LEVEL_NAMES[level],
                      is_spare ? SPARE[i - count] : place->key, i + 1);
            if (place->parent != NONE) {
                text_addf(&events, ",'parent':'%s'", atlas->places[level + 1][place->parent].key);
            }
            text_addf(&events, level ? "%.0u" : ",'color':'#%06u'", level ? 0 : i + 1);
            text_add(&events, ",'center':[1,1],'size':1\n");
        }
    }
    return ledger_fixture_add(ledger_fixture_empty(), events.bytes);
}

static Scene *with_events(Scene *scene, const char *events) {
    scene->ledger = ledger_fixture_read(ledger_fixture_add(ledger_of(scene), events));
    return scene;
}

static Scene *linked(const char *rows, const char *events) {
    Scene *scene = scene_draw(rows, 4, false);
    scene->map.strait_reach = 4;
    return with_events(scene, events);
}

// Of their border or else of the way between them, or "none". It is the same from both ends.
static const char *type_between(Scene *scene, const char *letters) {
    const Geography *geography = scene_describe(scene);
    uint32_t a = scene_location(scene, letters[0]);
    uint32_t b = scene_location(scene, letters[1]);
    uint32_t link = adjacency_find(scene->atlas->neighbors, a, b);
    if (link != NONE) {
        cr_expect_eq(geography->link_types[link],
                     geography->link_types[adjacency_find(scene->atlas->neighbors, b, a)]);
        return link_type_name(geography->link_types[link]);
    }
    FOR_EACH (strait, geography->straits) {
        if (adjacency_pair(strait->from, strait->to) == adjacency_pair(a, b)) {
            return link_type_name(strait->type);
        }
    }
    return "none";
}

static bool warns(Scene *scene, DiagId id) {
    scene_describe(scene);
    test_expect_no_failure(scene->diags);
    return diag_find(scene->diags, id) != NULL;
}

Test(links, each_type_takes_a_border_or_makes_a_way) {
    static const char *const CASES[][3] = {
        {LINK("a", "b", "closed"), "ab", "closed"}, {LINK("b", "a", "river"), "ab", "river"},
        {LINK("a", "b", "bridge"), "ab", "bridge"}, {LINK("a", "b", "strait"), "ab", "strait"},
        {LINK("a", "b", "canal"), "ab", "canal"},   {LINK("b", "1", "closed"), "b1", "closed"},
        {LINK("b", "c", "auto"), "bc", "strait"},   {LINK("b", "c", "bridge"), "bc", "bridge"},
        {LINK("c", "b", "closed"), "bc", "none"},   {LINK("c", "d", "strait"), "cd", "strait"},
        {LINK("1", "2", "canal"), "12", "canal"},   {LINK("1", "2", "strait"), "12", "strait"},
        {LINK("a", "2", "canal"), "a2", "canal"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = linked("ab1c222d ", CASES[i][0]);
        cr_expect_str_eq(type_between(scene, CASES[i][1]), CASES[i][2], "%s", CASES[i][0]);
        cr_expect_not(warns(scene, DIAG_STALE_LINK), "%s", CASES[i][0]);
    }
}

Test(links, a_canal_runs_from_water_to_water_through_the_ground_between) {
    Scene *scene = linked("1aaa2 11b22 1ccc2 ", LINK("2", "1", "canal"));
    scene->map.strait_reach = 0;
    cr_assert_str_eq(scene_straits(scene), "12");
    Strait canal = scene_describe(scene)->straits.items[0];
    cr_expect_eq(canal.through, scene_location(scene, 'b'));
    FileParts json = hierarchy_json(test_arena(), scene->atlas, scene_describe(scene), 1);
    expect_contains(file_parts_join(test_arena(), json).bytes, "\"type\": \"canal\"}");
}

Test(links, the_latest_wins_and_auto_gives_back_what_the_map_file_has) {
    Scene *scene = linked("a111b ", LINK("a", "b", "bridge") LINK("b", "a", "closed"));
    PUSH(test_arena(), scene->map.straits, (StraitRule){"a", .to = "b"});
    cr_expect_str_eq(type_between(scene, "ab"), "none");
    with_events(scene, LINK("a", "b", "closed") LINK("b", "a", "bridge"));
    cr_expect_str_eq(type_between(scene, "ab"), "bridge");
    with_events(scene, LINK("a", "b", "closed") LINK("a", "b", "bridge") LINK("b", "a", "auto"));
    cr_expect_str_eq(type_between(scene, "ab"), "strait");
}

#define OLDER_TO_A RETIRE("location", "older", "'old'") RETIRE("location", "old", "'a'")

Test(links, one_passes_along_the_chain_of_heirs) {
    cr_expect_str_eq(type_between(linked("ab ", LINK("older", "b", "closed") OLDER_TO_A), "ab"),
                     "closed");
    Scene *undone = linked("ab ", LINK("older", "b", "closed") OLDER_TO_A LINK("b", "a", "auto"));
    cr_expect_str_eq(type_between(undone, "ab"), "land");
    Scene *other = linked("ab ", LINK("a", "b", "closed") LINK("old", "b", "auto") OLDER_TO_A);
    cr_expect_str_eq(type_between(other, "ab"), "closed");
}

Test(links, one_whose_ends_became_one_place_lapses_in_silence) {
    Scene *scene = linked("ab ", LINK("older", "a", "bridge") OLDER_TO_A);
    cr_expect_not(warns(scene, DIAG_STALE_LINK));
    cr_expect_eq(scene_describe(scene)->hand_links.count, 0);
}

Test(links, one_that_no_longer_fits_warns_until_the_hint_is_followed) {
    static const char *const CASES[][3] = {
        {LINK("lost", "b", "bridge") RETIRE("location", "lost", "null"), "b", "lost"},
        {LINK("older", "c", "river") OLDER_TO_A, "a", "c"},
        {LINK("a", "1", "bridge"), "1", "a"},
        {LINK("a", "1", "strait"), "1", "a"},
        {LINK("_1", "c", "canal"), "_1", "c"},
        {LINK("a", "c", "closed"), "a", "c"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = linked("Aabc1 ", CASES[i][0]);
        cr_expect_eq(scene_describe(scene)->straits.count, 0);
        expect_contains(test_expect_diag(scene->diags, "stale-link")->hint,
                        string_format(test_arena(), "link %s %s auto", CASES[i][1], CASES[i][2]));
        with_events(scene, string_format(test_arena(), "%s" LINK("%s", "%s", "auto"), CASES[i][0],
                                         CASES[i][1], CASES[i][2]));
        cr_expect_not(warns(scene, DIAG_STALE_LINK), "%s", CASES[i][0]);
    }
}

Test(links, a_port_leaves_a_closed_coast) {
    Scene *scene = linked("11a2 ", LINK("a", "1", "closed"));
    uint32_t a = scene_location(scene, 'a');
    cr_expect_eq(scene_describe(scene)->ports[a].sea, scene_location(scene, '2'));
    with_events(scene, LINK("a", "1", "closed") LINK("a", "2", "closed"));
    const Geography *geography = scene_describe(scene);
    cr_expect(geography->ports[a].sea == NONE && !geography->facts[LEVEL_LOCATION][a].coastal);
}

Test(links, they_decide_what_land_can_be_reached) {
    cr_expect(warns(linked("aab ", LINK("a", "b", "closed")), DIAG_UNREACHABLE_LAND));
    cr_expect_not(warns(linked("aaAb ", LINK("a", "b", "bridge")), DIAG_UNREACHABLE_LAND));
}

static Slice pack_of_scene(Scene *scene) {
    return file_parts_join(test_arena(), map_pack(test_arena(), scene->atlas, scene_describe(scene),
                                                  scene->ledger, false, 1));
}

static StoredMap stored(Scene *scene) {
    return unpack(test_arena(), "build", open_bytes(pack_of_scene(scene)), false);
}

Test(links, a_diff_lists_them_and_sees_no_loss_in_a_new_key) {
    StoredMap before = stored(linked("ab1c2d ", LINK("a", "b", "auto")));
    StoredMap after =
        stored(linked("ab1c2d ", LINK("a", "b", "closed") LINK("b", "c", "bridge")
                                     LINK("c", "d", "closed") LINK("1", "2", "canal")));
    Connections found = connections_compare(test_arena(), &before, &after);
    Text text = {.arena = test_arena()};
    FOR_EACH (link, found.lists[CONNECTION_LINK][CONNECTION_CHANGED]) {
        text_addf(&text, "%s%s %s %s, ", link->first, link->second,
                  link->from ? link->from : "none", link->to);
    }
    cr_expect_str_eq(text.bytes, "12 none canal, ab land closed, bc strait bridge, ");
    cr_expect_eq(found.lists[CONNECTION_STRAIT][CONNECTION_LOST].count, 1);

    after = stored(linked("ab1c2d ", LINK("a", "b", "auto")));
    after.atlas.places[LEVEL_LOCATION][0].key = "1_new";
    after.atlas.places[LEVEL_LOCATION][4].key = "c_new";
    found = connections_compare(test_arena(), &before, &after);
    for (ConnectionType type = 0; type < CONNECTION_TYPE_COUNT; type++) {
        for (ConnectionFate fate = 0; fate < CONNECTION_FATE_COUNT; fate++) {
            cr_expect_eq(found.lists[type][fate].count, 0);
        }
    }
}

enum { PLOTS = 24 };

// With links of every type, most of them between neighbors, and many that do not fit.
static Scene *random_scene(uint64_t seed) {
    Scene *scene = scene_draw("a ", 1, false);
    Canvas canvas = {48, 32, seed % 2};
    scene->letters[0] = '\0';
    uint32_t *owners = sketch_cells(canvas, PLOTS, seed);
    for (uint32_t i = 0; i < PLOTS; i++) {
        owners[(size_t)i * 61] = i; // two cells may have had one point
    }
    scene->atlas = sketch_atlas(canvas, owners, sketch_plots(PLOTS, seed), PLOTS, LEVEL_CONTINENT);
    const Atlas *atlas = scene->atlas;
    Text events = {.arena = test_arena()};
    for (int i = 0; i < 40; i++) {
        uint32_t from = test_random(&seed, PLOTS);
        const uint32_t *first = &atlas->neighbors.first[from];
        uint32_t to =
            i % 3 ? atlas->neighbors.links[first[0] + test_random(&seed, first[1] - first[0])].to
                  : (from + 1 + test_random(&seed, PLOTS - 1)) % PLOTS;
        text_addf(&events, LINK("%s", "%s", "%s"),
                  HAND_LINK_NAMES[test_random(&seed, HAND_LINK_TYPE_COUNT)],
                  atlas->places[LEVEL_LOCATION][from].key, atlas->places[LEVEL_LOCATION][to].key);
    }
    return with_events(scene, events.bytes);
}

static uint64_t distance_of(const Atlas *atlas, uint32_t a, uint32_t b) {
    const AtlasPlace *places = atlas->places[LEVEL_LOCATION];
    int64_t square = canvas_distance2(atlas->owners.canvas, places[a].center, places[b].center);
    return (uint64_t)floor_sqrt(square - 1) + 1;
}

// Floyd and Warshall's way, from the geography alone. UINT32_MAX where there is no path.
static uint64_t *all_costs(const Atlas *atlas, const Geography *geography, uint32_t kinds) {
    const AtlasPlace *places = atlas->places[LEVEL_LOCATION];
    uint64_t *costs = NEW(test_arena(), uint64_t, (size_t)PLOTS * PLOTS);
    for (uint32_t i = 0; i < PLOTS * PLOTS; i++) {
        uint32_t a = i / PLOTS;
        uint32_t b = i % PLOTS;
        uint32_t link = adjacency_find(atlas->neighbors, a, b);
        LinkType type = link == NONE ? LINK_CLOSED : geography->link_types[link];
        FOR_EACH (strait, geography->straits) {
            type = adjacency_pair(strait->from, strait->to) == adjacency_pair(a, b) ? strait->type
                                                                                    : type;
        }
        bool is_open = type != LINK_CLOSED && (type != LINK_STRAIT || kinds & MAPC_BY_STRAIT) &&
                       kinds >> places[b].kind & 1;
        costs[i] = a == b ? 0 : is_open ? distance_of(atlas, a, b) : UINT32_MAX;
    }
    for (uint32_t by = 0; by < PLOTS; by++) {
        for (uint32_t i = 0; i < PLOTS * PLOTS; i++) {
            costs[i] = MIN(costs[i], costs[i - i % PLOTS + by] + costs[by * PLOTS + i % PLOTS]);
        }
    }
    return costs;
}

static bool has_these_costs(const MapcPack *pack, uint32_t kinds, const uint64_t *costs) {
    MapcPathfinder *finder = pathfinder_for(pack);
    bool same = true;
    for (uint32_t i = 0; i < PLOTS * PLOTS; i++) {
        MapcPath path = mapc_find_path(finder, mapc_place(pack, MAPC_LOCATION, i / PLOTS),
                                       mapc_place(pack, MAPC_LOCATION, i % PLOTS),
                                       &(MapcTravel){.kinds = kinds});
        uint64_t steps = 0;
        for (uint32_t n = 1; n < path.count; n++) {
            steps += mapc_step(pack, path.places[n - 1], path.places[n]).distance;
        }
        same &= steps == path.cost && costs[i] == (path.count ? path.cost : UINT32_MAX);
    }
    return same;
}

Test(links, paths_obey_them) {
    static const uint32_t KINDS[] = {MAPC_BY_LAND, MAPC_BY_SEA, MAPC_BY_LAND | MAPC_BY_STRAIT,
                                     MAPC_BY_LAND | MAPC_BY_SEA | MAPC_BY_STRAIT};
    for (uint64_t seed = 0; seed < 30; seed++) {
        Scene *scene = random_scene(seed);
        const Geography *geography = scene_describe(scene);
        const MapcPack *pack = open_bytes(pack_of_scene(scene));
        for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
            cr_assert(has_these_costs(pack, KINDS[i], all_costs(scene->atlas, geography, KINDS[i])),
                      "seed %d, kinds %x", (int)seed, KINDS[i]);
        }
    }
}

// An older loader passes over the new sections, and checks the others as today's still does.
Test(links, a_loader_from_before_them_opens_the_pack_and_finds_the_same_paths) {
    static const char *const NEW_SECTIONS[] = {"link_as", "cross_is", "shut_at",
                                               "shut_to", "shut_len", "shut_px"};
    uint32_t hidden = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Scene *scene = random_scene(seed);
        Copy copy = copy_of(test_write("map.pack", pack_of_scene(scene)));
        for (size_t i = 0; i < COUNT_OF(NEW_SECTIONS); i++) {
            PackEntry *entry = entry_of(copy, NEW_SECTIONS[i]);
            if (entry) {
                entry->name[0] = '?';
                hidden |= 1U << i;
            }
        }
        const PackEntry *types = entry_of(copy, "link_is");
        for (size_t i = 0; i < types->size; i++) {
            cr_assert(copy.bytes[types->offset + i] >= 1 && copy.bytes[types->offset + i] <= 5);
        }
        uint32_t kinds = (seed % 2 ? MAPC_BY_LAND : MAPC_BY_SEA) | MAPC_BY_STRAIT;
        cr_assert_eq(header_of(copy)->format, 1);
        cr_assert(has_these_costs(open_bytes(resealed(copy)), kinds,
                                  all_costs(scene->atlas, scene_describe(scene), kinds)));
    }
    cr_expect_eq(hidden, (1U << COUNT_OF(NEW_SECTIONS)) - 1);
}

Test(links, the_pack_gives_back_every_neighbor_and_type) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        Scene *scene = random_scene(seed);
        const Geography *geography = scene_describe(scene);
        StoredMap map = stored(scene);
        uint32_t count = scene->atlas->neighbors.first[PLOTS];
        cr_assert_eq(map.atlas.neighbors.first[PLOTS], count);
        cr_assert_arr_eq(map.atlas.neighbors.links, scene->atlas->neighbors.links,
                         count * sizeof(Link));
        cr_assert_arr_eq(map.geography->link_types, geography->link_types, count);
        cr_assert_eq(map.geography->straits.count, geography->straits.count);
        for (uint32_t i = 0; i < geography->straits.count; i++) {
            cr_assert_arr_eq(&map.geography->straits.items[i], &geography->straits.items[i],
                             sizeof(Strait));
        }
    }
}

static MapcLink link_of_first_provinces(const char *events) {
    Scene *scene = scene_draw("ac bd ", 4, false);
    AtlasPlace *locations = scene->atlas->places[LEVEL_LOCATION];
    locations[1].parent = 0;
    locations[2].parent = locations[3].parent = 1;
    const MapcPack *pack = open_bytes(pack_of_scene(with_events(scene, events)));
    MapcNeighbor neighbor = mapc_neighbor(pack, mapc_place(pack, MAPC_PROVINCE, 0), 0);
    cr_expect_eq(neighbor.border, 8);
    return neighbor.link;
}

Test(links, two_provinces_have_the_easiest_link_of_their_locations) {
    cr_expect_eq(link_of_first_provinces(LINK("a", "c", "closed")), MAPC_LINK_LAND);
    cr_expect_eq(link_of_first_provinces(LINK("a", "c", "river") LINK("b", "d", "closed")),
                 MAPC_LINK_RIVER);
    cr_expect_eq(link_of_first_provinces(LINK("a", "c", "closed") LINK("b", "d", "closed")),
                 MAPC_LINK_CLOSED);
}

Test(links, a_damaged_section_is_named) {
    static const char *const NAMES[] = {"link_as", "cross_is", "shut_at", "shut_to", "shut_px"};
    Scene *scene =
        linked("abc1d ", LINK("a", "b", "closed") LINK("b", "c", "canal") LINK("c", "d", "bridge"));
    const char *path = test_write("map.pack", pack_of_scene(scene));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *quoted = string_format(test_arena(), "\"%s\"", NAMES[i]);
        Copy copy = copy_of(path);
        memset(copy.bytes + entry_of(copy, NAMES[i])->offset, 0x7f, 4);
        expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED), quoted);
        copy = copy_of(path);
        entry_of(copy, NAMES[i])->size /= 2;
        expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED);
    }
    change_each_byte(copy_of(path));
}
