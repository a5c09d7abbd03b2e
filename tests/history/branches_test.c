// Real git branches that edit a painted map, and are merged in each of the ways that git has.
#include "ledger/ledger_fixture.h"
#include "mapc/pack.h"
#include "team.h"

SUITE(branches);

typedef struct {
    uint32_t row;
    Box box;
} BoxStroke;

typedef struct {
    MapFixture *fixture;
    BoxStroke strokes[2]; // main's, and the branch's
    Changes changes[2];
    Slice ledgers[2];
} Fork;

static const BoxStroke NORTH_ISLAND = {EAST, {125, 8, 150, 35}};
static const BoxStroke SOUTH_ISLAND = {WEST, {125, 60, 150, 90}};

// Ends on main, with one commit on each of main and "branch" since they parted.
static Fork fork_map(MapFixture *fixture, const char *attributes, BoxStroke ours,
                     BoxStroke theirs) {
    Fork fork = {fixture, .strokes = {ours, theirs}};
    team_init();
    test_write_text(".gitattributes", attributes);
    git(0, "config", "merge.mapc.driver",
        string_format(test_arena(), "'%s' merge %%O %%A %%B --out %%A --name %%P", MAPC_PROGRAM));
    team_commit("Start the map");
    git(0, "branch", "branch");
    const uint32_t *paint = team_copy_paint(fixture);
    for (int side = 1; side >= 0; side--) {
        team_switch(fixture, side ? "branch" : "main", paint);
        map_fixture_paint(fixture, fork.strokes[side].row, fork.strokes[side].box);
        team_build(fixture);
        fork.changes[side] = fixture->built.changes;
        fork.ledgers[side] = team_read("keys.jsonl");
        team_commit("Edit the map");
    }
    return fork;
}

static void expect_saves_load(const Fork *fork) {
    MapcPack *pack = mapc_open_file(test_path("build/map.pack"), NULL, NULL);
    cr_assert_not_null(pack);
    for (int side = 0; side < 2; side++) {
        const History *history = ledger_history(fork->changes[side].ledger);
        uint64_t revision = history->revisions.items[history->heads.items[0]].id;
        cr_expect_eq(mapc_lineage(pack, revision, NULL), MAPC_REVISION_OLDER);
    }
    mapc_close(pack);
}

// Git cannot merge pictures, so the designer paints the other stroke again.
static void finish_merge(const Fork *fork) {
    cr_assert(begins_with(team_read("keys.jsonl"), fork->ledgers[0]));
    map_fixture_paint(fork->fixture, fork->strokes[1].row, fork->strokes[1].box);
    team_build(fork->fixture);
    test_mapc(0, "diff", "main:keys.jsonl", "keys.jsonl");
    cr_assert_eq(
        int_at(team_json(test_mapc(0, "diff", "branch:keys.jsonl", "keys.jsonl", "--json").out),
               "behind"),
        0);
    team_commit("Merge the branch");
    test_mapc(0, "build", "--locked");
    expect_saves_load(fork);
    for (int side = 0; side < 2; side++) {
        const Changes *changes = &fork->changes[side];
        for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
            const Record *record = changes->lists[CHANGE_RETIRED].items[i].after;
            cr_assert(
                record_is_retired(map_fixture_record(fork->fixture, record->level, record->key)));
        }
    }
}

static void expect_new_keys_live(const Fork *fork) {
    for (int side = 0; side < 2; side++) {
        const Changes *changes = &fork->changes[side];
        cr_assert_gt(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 3);
        for (uint32_t i = 0; i < changes->lists[CHANGE_NEW].count; i++) {
            const Record *record = changes->lists[CHANGE_NEW].items[i].after;
            const AtlasPlace *place = map_fixture_find(fork->fixture, record->level, record->key);
            cr_assert(place, "%s is not live", record->key);
            cr_assert(point_equal(place->center, record->facts.center));
            cr_assert(side == 1 || place->id == record->facts.id);
        }
    }
}

static void merge_by_hand(const char *attributes, const char *style) {
    Fork fork = fork_map(map_fixture_of_two_areas(), attributes, NORTH_ISLAND, SOUTH_ISLAND);
    git(1, "-c", style, "merge", "branch");
    Slice mixed = team_read("keys.jsonl");
    expect_contains(test_mapc(2, "build").err, "run `mapc merge keys.jsonl`");
    expect_contains(test_mapc(2, "diff", "main:keys.jsonl", "keys.jsonl").err, "mapc merge");
    test_mapc(0, "merge", "keys.jsonl", "--dry-run");
    cr_assert(same_bytes(team_read("keys.jsonl"), mixed));
    expect_contains(test_mapc(0, "merge", "keys.jsonl").out, "reissued");
    expect_contains(test_mapc(0, "merge", "keys.jsonl").out, "needs no merging");
    finish_merge(&fork);
    expect_new_keys_live(&fork);
}

Test(branches, conflict_markers_are_fixed) {
    merge_by_hand("", "merge.conflictStyle=merge");
}

Test(branches, conflict_markers_with_the_base_are_fixed) {
    merge_by_hand("", "merge.conflictStyle=diff3");
}

Test(branches, a_union_is_fixed) {
    merge_by_hand("keys.jsonl merge=union\n", "merge.conflictStyle=merge");
}

Test(branches, the_driver_merges_edits_of_different_places) {
    Fork fork =
        fork_map(map_fixture_of_two_areas(), "keys.jsonl merge=mapc\n", NORTH_ISLAND, SOUTH_ISLAND);
    git(1, "merge", "branch");
    cr_assert_str_eq(git(0, "diff", "--name-only", "--diff-filter=U").out, "areas.png\n");
    finish_merge(&fork);
    expect_new_keys_live(&fork);
}

Test(branches, the_stages_of_the_index_can_be_merged) {
    Fork fork = fork_map(map_fixture_of_two_areas(), "", NORTH_ISLAND, SOUTH_ISLAND);
    git(1, "merge", "branch");
    test_mapc(0, "merge", ":1:keys.jsonl", ":2:keys.jsonl", ":3:keys.jsonl", "--out", "keys.jsonl");
    finish_merge(&fork);
}

Test(branches, a_rebase_keeps_the_ids_of_main) {
    Fork fork =
        fork_map(map_fixture_of_two_areas(), "keys.jsonl merge=mapc\n", NORTH_ISLAND, SOUTH_ISLAND);
    git(1, "rebase", "main", "branch");
    finish_merge(&fork);
    expect_new_keys_live(&fork);
}

Test(branches, both_edit_the_same_coast) {
    static const BoxStroke STROKES[] = {{EAST, {100, 20, 135, 60}}, {OCEAN, {90, 35, 120, 80}}};
    Fork fork =
        fork_map(map_fixture_of_two_areas(), "keys.jsonl merge=mapc\n", STROKES[0], STROKES[1]);
    cr_assert(count_of(&fork.changes[0], LEVEL_LOCATION, CHANGE_NEW) &&
              count_of(&fork.changes[1], LEVEL_LOCATION, CHANGE_RETIRED));
    git(1, "merge", "branch");
    finish_merge(&fork);
}

Test(branches, both_raise_nearly_the_same_ground) {
    Fork fork = fork_map(map_fixture_of_two_areas(), "", (BoxStroke){EAST, {100, 20, 140, 60}},
                         (BoxStroke){EAST, {100, 22, 142, 64}});
    git(1, "merge", "branch");
    test_mapc(0, "merge", "keys.jsonl");
    finish_merge(&fork);
}

Test(branches, one_name_at_two_places_waits_for_a_pick) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t row = map_fixture_add(fixture, (Row){KIND_LAND, "Atlantis", .region = "Realm"});
    Fork fork = fork_map(fixture, "keys.jsonl merge=mapc\n", (BoxStroke){row, NORTH_ISLAND.box},
                         (BoxStroke){row, SOUTH_ISLAND.box});
    expect_contains(git(1, "merge", "branch").err, "keys.jsonl: both sides issued the area key");
    expect_contains(git(0, "diff", "--name-only", "--diff-filter=U").out, "keys.jsonl");
    expect_contains(test_mapc(2, "build").err, "mapc merge");
    expect_contains(test_mapc(1, "merge", "keys.jsonl").err, "--pick area/atlantis=ours");
    expect_contains(test_mapc(0, "merge", "keys.jsonl", "--pick", "area/atlantis=theirs").out,
                    "is now atlantis_");
    finish_merge(&fork);
    cr_assert_gt(map_fixture_record(fixture, LEVEL_AREA, "atlantis")->birthplace.y, 50);
    cr_assert_str_eq(map_fixture_at(fixture, LEVEL_AREA, 130, 20)->key, "atlantis");
}
