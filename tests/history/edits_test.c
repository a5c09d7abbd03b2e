// Edits by hand on two branches, and what diff tells of them.
#include "islands.h"
#include "ledgers.h"

SUITE(edits);

#define edit(...) test_mapc(0, "edit", __VA_ARGS__, "--map", ISLAND_MAP)
#define query(...) mapc_json(0, "query", "game/build/map.pack", __VA_ARGS__)

static const char *key_at(const char *point) {
    return text_at(query("--at", point), "key");
}

// The type of their border, as the pack has it.
static const char *link_between(const char *one, const char *other) {
    const cJSON *place = query("--key", one);
    const cJSON *link = json_at(place, "links")->child;
    for (const cJSON *key = json_at(place, "neighbors")->child; key; key = key->next) {
        if (string_equal(key->valuestring, other)) {
            return link->valuestring;
        }
        link = link->next;
    }
    return "none";
}

// Ends on "feature". On both branches `middle` holds the square from 40,40 to 60,60, with `west`
// and `east` beside it.
static void fork_map(void) {
    islands_init("--name %P", false);
    test_write_text(".gitattributes", "keys.jsonl merge=mapc\nedits.txt merge=union\n");
    edit("rekey", key_at("50,50"), "middle");
    edit("give", "middle", "--polygon", "40,40", "60,40", "60,60", "40,60");
    edit("rekey", key_at("20,50"), "west");
    edit("give", "west", "--polygon", "15,40", "40,40", "40,60", "15,60");
    edit("rekey", key_at("80,50"), "east");
    edit("give", "east", "--polygon", "60,40", "85,40", "85,60", "60,60");
    team_commit("Draw three locations");
    git(0, "switch", "--quiet", "--create", "feature");
}

static void go_to_main(void) {
    team_commit("Edit on the branch");
    git(0, "switch", "--quiet", "main");
}

static void merge_feature(void) {
    team_commit("Edit on main");
    git(0, "merge", "--no-edit", "feature");
    islands_build_and_commit();
    test_mapc(0, "build", ISLAND_MAP, "--locked");
    test_mapc(0, "diff", "feature:game/keys.jsonl", ISLAND_KEYS);
    test_mapc(0, "diff", "HEAD~2:game/keys.jsonl", ISLAND_KEYS);
}

Test(edits, both_sides_move_a_border_of_one_location) {
    fork_map();
    edit("give", "middle", "--polygon", "35,44", "45,44", "45,56", "35,56");
    go_to_main();
    edit("give", "east", "--polygon", "55,44", "65,44", "65,56", "55,56");
    merge_feature();
    cr_expect_str_eq(key_at("37,50"), "middle");
    cr_expect_str_eq(key_at("57,50"), "east");
}

Test(edits, a_rekeyed_place_takes_what_the_other_side_did_to_it) {
    fork_map();
    int id = int_at(query("--key", "middle"), "id");
    edit("rekey", "middle", "center");
    go_to_main();
    edit("rename", "middle", "Midtown");
    edit("give", "middle", "--polygon", "35,44", "45,44", "45,56", "35,56");
    edit("link", "middle", "east", "closed");
    merge_feature();
    const cJSON *center = query("--key", "center");
    cr_expect(int_at(center, "id") == id && string_equal(text_at(center, "name"), "Midtown"));
    cr_expect_str_eq(key_at("37,50"), "center");
    cr_expect_str_eq(link_between("center", "east"), "closed");
}

Test(edits, a_picked_commit_brings_its_link_and_its_line_alone) {
    fork_map();
    edit("link", "middle", "west", "river");
    team_commit("Stays behind");
    edit("link", "middle", "east", "closed");
    go_to_main();
    git(1, "-c", "merge.mapc.driver=false", "cherry-pick", "feature");
    git(0, "checkout", "--ours", "game/edits.txt");
    test_mapc(0, "merge", ISLAND_KEYS);
    cr_expect_eq(
        size_at(mapc_json(0, "diff", "main:game/keys.jsonl", ISLAND_KEYS), "links.changed"), 1);
    expect_contains(team_read(ISLAND_KEYS).bytes, "\"edit\":\"link middle east closed\"");
    git(0, "checkout", "HEAD", "--", "game/edits.txt");
    test_mapc(0, "build", ISLAND_MAP);
    cr_expect_str_eq(link_between("middle", "east"), "closed");
    cr_expect_str_eq(link_between("middle", "west"), "land");
}

Test(edits, diff_tells_of_links_under_todays_keys) {
    fork_map();
    edit("link", "middle", "west", "river");
    edit("link", "east", "west", "bridge");
    team_commit("Link them");
    test_program(0, "cp", "-r", "game/build", "old");
    edit("link", "middle", "east", "closed");
    edit("link", "east", "west", "auto");
    edit("rekey", "middle", "center");
    expect_contains(test_mapc(0, "diff", "HEAD:game/keys.jsonl", ISLAND_KEYS).out,
                    "changed links (2)\n  center and east: auto -> closed\n"
                    "  east and west: bridge -> auto\n");
    expect_contains(test_mapc(0, "diff", "old", "game/build").out,
                    "changed links (2)\n  center and east: land -> closed\n"
                    "  east and west: bridge -> none\n");
}

Test(edits, diff_sees_the_neighbors_that_a_rekeyed_place_lost) {
    fork_map();
    edit("rekey", "west", "far_west");
    edit("give", "east", "--polygon", "38,20", "65,20", "65,80", "38,80", "38,58", "44,58", "58,58",
         "58,42", "44,42", "38,42");
    edit("give", "east", "--polygon", "30,20", "44,20", "44,80", "30,80");
    cr_assert_str_eq(link_between("middle", "far_west"), "none");
    const char *report = test_mapc(0, "diff", "main:game/keys.jsonl", ISLAND_KEYS).out;
    expect_contains(strstr(report, "lost neighbors"), "  middle and west\n");
}
