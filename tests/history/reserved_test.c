// A merge hands out nothing that the map's sources hold or keep for later.
#include "ledgers.h"
#include "os/path.h"

#include <stdio.h>

SUITE(reserved);

#define MERGE "merge", "base", "ours", "theirs", "--out", "out"
#define RYE PLACE("rye", 3, "#000003", "[40,20]")
#define HYTHE PLACE("hythe", 3, "#000003", "[70,9]")
#define PAINTED_HYTHE                                                                             \
    "'new':'location','key':'hythe','id':3,'kind':'land','match':'paint','parent':'kent','color'" \
    ":'#ff0000','paint':'#ff0000','center':[70,9],'size':10\n"

static void write_map(const char *path, const char *rows, const char *more) {
    const char *folder = path_folder(test_arena(), path);
    uint32_t pixel = 0x123456;
    test_write_png(path_join(test_arena(), folder, "hand.png"), &pixel, 1, 1);
    test_write_text(path_join(test_arena(), folder, "table.csv"),
                    string_format(test_arena(), "color,kind,id,key,area\n%s", rows));
    test_write_text(path, string_format(test_arena(),
                                        "{\"layers\": [{\"locations\": \"hand.png\", "
                                        "\"definitions\": \"table.csv\"}]%s}\n",
                                        more));
}

static void write_sides(const char *ours, const char *theirs) {
    Slice base = write_first("base");
    write_revision("ours", base, ours);
    write_revision("theirs", base, theirs);
}

static const Facts *facts_in(const char *ledger, const char *key) {
    return &ledger_fixture_record(ledger_fixture_read(team_read(ledger)), LEVEL_LOCATION, key)
                ->facts;
}

Test(reserved, a_new_id_or_color_is_in_no_table) {
    write_sides(RYE, HYTHE);
    test_mapc(0, MERGE);
    Facts first = *facts_in("out", "hythe");
    write_map(
        "map.json",
        string_format(test_arena(), "#%06x,land,%u,,\n#010101,land,9,,\n", first.color, first.id),
        "");
    test_mapc(0, MERGE);
    cr_expect(facts_in("out", "hythe")->id == 10 && facts_in("out", "hythe")->color != first.color);
}

Test(reserved, a_new_key_is_no_pin_nor_in_a_table) {
    write_sides(RYE, PLACE("rye", 3, "#000004", "[90,40]"));
    const char *first = text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key");
    write_map("map.json", string_format(test_arena(), "#010101,land,,%s,\n", first), "");
    const char *second = text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key");
    write_map(
        "map.json", string_format(test_arena(), "#010101,land,,%s,\n", first),
        string_format(test_arena(), ", \"pins\": [{\"key\": \"%s\", \"at\": [0, 0]}]", second));
    const char *third = text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key");
    cr_expect(!string_equal(first, second) && !string_equal(third, first) &&
              !string_equal(third, second));
}

Test(reserved, a_new_key_is_the_slug_of_no_name) {
    write_sides(GROUP("area", "wales", 2, "britain"),
                "'new':'area','key':'wales','id':2,'kind':'land','parent':'britain',"
                "'center':[90,40],'size':10\n");
    const char *first = text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key");
    write_map("map.json", string_format(test_arena(), "#010101,land,,,Wales %s\n", first + 6), "");
    cr_expect_str_neq(text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key"), first);
}

Test(reserved, the_map_is_found_by_its_ledger_or_named) {
    write_sides(RYE, HYTHE);
    write_map("world.json", "#010101,land,20,,\n", ", \"ledger\": \"out\"");
    write_map("other/map.json", "#010101,land,30,,\n", "");
    test_write("out", team_read("ours"));
    test_mapc(0, MERGE);
    cr_expect_eq(facts_in("out", "hythe")->id, 21);
    test_mapc(0, MERGE, "--map", "other/map.json");
    cr_expect_eq(facts_in("out", "hythe")->id, 31);
    expect_contains(test_mapc(2, MERGE, "--map", "none.json").err, "none.json");
}

Test(reserved, an_id_that_one_side_keeps_for_later_is_given_up_if_it_can_be) {
    write_map("map.json", "#010101,land,3,,\n", "");
    write_sides("", HYTHE);
    test_mapc(0, MERGE);
    cr_expect_eq(facts_in("out", "hythe")->id, 4);
    write_sides(RYE, "");
    expect_contains(test_mapc(0, MERGE).err, "table.csv:2: warning: this line keeps the id 3");
    cr_expect_eq(facts_in("out", "rye")->id, 3);
}

Test(reserved, a_table_that_has_to_change_is_named) {
    write_sides(RYE, PAINTED_HYTHE);
    expect_contains(test_mapc(0, MERGE).err, "if a table gives its id, write 4");
    write_map("map.json", "#ff0000,land,3,,\n", "");
    const char *warning = test_mapc(0, MERGE).err;
    expect_contains(warning, "table.csv:2: warning: this line gives the location hythe the id 3");
    expect_contains(warning, "write 4");
    write_map("map.json", "#ff0000,land,,,\n", "");
    cr_expect_str_eq(test_mapc(0, MERGE).err, "");
    write_map("map.json", "#ff0000,land,50,hythe,\n", "");
    cr_expect_str_eq(test_mapc(0, MERGE).err, "");
    cr_expect_eq(facts_in("out", "hythe")->id, 50);
}

// Ends on "mine", which has Rye. The ledger is game/keys.jsonl, and its map lies elsewhere.
static void fork_in_git(const char *events, const char *rows) {
    team_init();
    test_write_text(".gitattributes", "keys.jsonl merge=mapc\n");
    Slice base = write_first("game/keys.jsonl");
    write_map("maps/world.json", "", ", \"ledger\": \"../game/keys.jsonl\"");
    team_commit("Start the map");
    git(0, "switch", "--quiet", "--create", "other");
    write_revision("game/keys.jsonl", base, events);
    team_commit("Add Hythe");
    write_map("maps/world.json", rows, ", \"ledger\": \"../game/keys.jsonl\"");
    team_commit("Change only the table");
    git(0, "switch", "--quiet", "--create", "mine", "main");
    write_revision("game/keys.jsonl", base, RYE);
    team_commit("Add Rye");
}

static void merge_by_driver(void) {
    git(0, "config", "merge.mapc.driver",
        string_format(test_arena(), "'%s' merge %%O %%A %%B --out %%A --name %%P", MAPC_PROGRAM));
    git(0, "merge", "--no-edit", "other");
}

// Git has not merged the table yet when it runs the driver.
Test(reserved, the_driver_reads_the_tables_of_theirs) {
    fork_in_git(HYTHE, "#010101,land,40,,\n");
    merge_by_driver();
    cr_expect_eq(facts_in("game/keys.jsonl", "hythe")->id, 41);
}

Test(reserved, sources_in_conflict_are_read_from_git) {
    fork_in_git(HYTHE, "#010101,land,40,,\n");
    git(1, "merge", "other");
    test_write_text("maps/world.json", "<<<<<<< HEAD\n{\"layers\": [\n");
    test_mapc(0, "merge", "game/keys.jsonl");
    cr_expect_eq(facts_in("game/keys.jsonl", "hythe")->id, 41);
}

Test(reserved, a_table_outranks_a_side_that_is_not_published) {
    fork_in_git(PAINTED_HYTHE, "#ff0000,land,3,,\n");
    merge_by_driver();
    cr_expect(facts_in("game/keys.jsonl", "hythe")->id == 3 &&
              facts_in("game/keys.jsonl", "rye")->id == 4);
}

static void paint_and_build(MapFixture *fixture, uint32_t row, Box box, const char *id) {
    const Row *rows = fixture->rows.items;
    map_fixture_paint(fixture, row, box);
    test_write_text("table.csv",
                    string_format(test_arena(),
                                  "color,kind,id\n#%06x,sea,\n#%06x,land,\n#%06x,land,%s\n",
                                  rows[OCEAN].color, rows[WEST].color, rows[EAST].color, id));
    team_build(fixture);
}

Test(reserved, a_line_with_its_old_id_repaints_no_other_place) {
    MapFixture *fixture = map_fixture_create(60, 30);
    map_fixture_add(fixture, (Row){.kind = KIND_LAND});
    map_fixture_add(fixture, (Row){.kind = KIND_LAND});
    fixture->layers = "{\"locations\": \"areas.png\", \"definitions\": \"table.csv\"}";
    fixture->unchecked = true;
    test_write("keys.jsonl", ledger_fixture_empty());
    paint_and_build(fixture, OCEAN, (Box){0}, "");
    Slice base = team_read("keys.jsonl");
    paint_and_build(fixture, EAST, (Box){45, 0, 60, 10}, "2");
    test_write("theirs", team_read("keys.jsonl"));
    test_write("keys.jsonl", base);
    cr_assert_eq(remove(test_path("build/map.pack")), 0);
    map_fixture_paint(fixture, OCEAN, (Box){45, 0, 60, 10});
    paint_and_build(fixture, WEST, (Box){0, 0, 15, 10}, "");
    test_mapc(0, "merge", "/dev/null", "keys.jsonl", "theirs", "--out", "keys.jsonl");
    map_fixture_paint(fixture, EAST, (Box){45, 0, 60, 10});
    test_write("table.csv", replaced(team_read("table.csv"), "1e,land,\n", "1e,land,2\n"));
    expect_contains(map_fixture_refuse(fixture, "id-changed")->hint, "write 3");
    paint_and_build(fixture, OCEAN, (Box){0}, "3");
}

Test(reserved, above_the_highest_id_there_are_only_the_gaps) {
    write_sides(RYE, HYTHE);
    write_map("map.json", "#010101,land,2147483647,,\n#020202,land,4,,\n", "");
    test_mapc(0, MERGE);
    cr_expect_eq(facts_in("out", "hythe")->id, 5);
}

Test(reserved, a_key_that_the_map_file_names_is_no_double) {
    write_sides(RYE, PLACE("hythe", 3, "#000004", "[41,20]"));
    cr_expect_str_eq(text_at(mapc_json(0, MERGE), "doubled.0.heir"), "rye");
    const char *const settings[] = {
        ", \"overrides\": [{\"join\": \"deal\", \"to\": \"hythe\"}]",
        ", \"straits\": {\"add\": [[\"dover\", \"hythe\"]]}",
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        write_map("map.json", "", settings[i]);
        cr_expect_eq(size_at(mapc_json(0, MERGE), "doubled"), 0);
    }
}
