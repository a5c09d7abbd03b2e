// `set`, and the way of its values from the edits file into the outputs and the tables.
#include "shires.h"

#include "data/amounts.h"
#include "project/data/apply.h"
#include "project/data/data_job.h"

#include <stdio.h>

static const char PEOPLE[] = "key;people;culture;rain;port;note\r\n"
                             "ash;1000;celt;1,5;No;old\r\n"
                             "birch;400;saxon;2,5;No;\r\n"
                             "# the east\r\n"
                             "cedar;10;dane;;;\r\n";

static void start(void) {
    shires_start();
    test_write_text("people.csv", PEOPLE);
    test_write_text("owners.csv", "key,owner\n");
    replace_in("map.json", "\"format\": 1,",
               "\"format\": 1, \"data\": [{\"csv\": \"people.csv\", \"columns\": {"
               "\"people\": {\"type\": \"integer\", \"carry\": \"share\"}, "
               "\"culture\": {\"type\": \"text\"}, \"port\": {\"type\": \"boolean\"}, "
               "\"rain\": {\"type\": \"decimal\", \"carry\": \"copy\"}}}, "
               "{\"csv\": \"owners.csv\", \"level\": \"province\", "
               "\"columns\": {\"owner\": {\"type\": \"text\"}}}],");
}

TestSuite(set, .init = start, .fini = test_clean_up);

// Such as "ash=1000 birch=400", for the places that have a value.
static const char *values_of(Level level, const char *name) {
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.draft = options.dry_run = true;
    Diagnostics *diags = test_diags();
    Atlas atlas = build_run(test_arena(), &options, diags).atlas;
    test_expect_no_failure(diags);
    Text text = {.arena = test_arena()};
    FOR_EACH (column, atlas.data[level]) {
        for (uint32_t i = 0; string_equal(column->name, name) && i < atlas.counts[level]; i++) {
            DataValue value = column->values[i];
            if (value.is_set) {
                text_addf(&text, "%s%s=%s", text.size ? " " : "", atlas.places[level][i].key,
                          value.text ? value.text
                                     : string_format(test_arena(), "%g",
                                                     (double)value.number /
                                                         (double)amount_unit(column->decimals)));
            }
        }
    }
    return text_slice(&text).bytes;
}

// The values must be these in a draft, once the other lines are recorded, and after the fix.
static void expect_values(const char *lines, const char *column, const char *values) {
    test_write_text("edits.txt", lines);
    cr_expect_str_eq(values_of(LEVEL_LOCATION, column), values);
    cr_expect(!strstr(test_mapc(0, "build").err, "doubtful"));
    cr_expect_str_eq(text_of("people.csv"), PEOPLE);
    cr_expect_str_eq(values_of(LEVEL_LOCATION, column), values);
    test_mapc(0, "data", "--fix");
    cr_expect(!strstr(text_of("edits.txt"), "set "));
    cr_expect_str_eq(values_of(LEVEL_LOCATION, column), values);
    test_mapc(0, "data");
}

// It cuts a quarter off ash.
#define SPLIT_ASH "split ash --line 14,5 14,25 --key twig\n"

Test(set, an_edit_writes_the_value_in_the_tables_own_form_and_nothing_to_the_ledger) {
    const char *ledger = text_of("keys.jsonl");
    Outcome outcome = edit_ending(0, "set rain -0.125 birch elm --locked");
    expect_contains(outcome.out, "Set rain to -0.125 for birch and elm.\nWrote the values to");
    cr_expect_str_empty(outcome.err);
    edit("set port true location/ash");
    edit("set culture \"Pict; \\\"old\\\"\" birch");
    edit("set people \"\" cedar holly");
    cr_expect_str_eq(text_of("people.csv"), "key;people;culture;rain;port;note\r\n"
                                            "ash;1000;celt;1,5;Yes;old\r\n"
                                            "birch;400;\"Pict; \"\"old\"\"\";-0,125;No;\r\n"
                                            "# the east\r\n"
                                            "cedar;;dane;;;\r\n"
                                            "elm;;;-0,125;;\r\n");
    cr_expect_str_empty(text_of("edits.txt"));
    cr_expect_str_eq(text_of("keys.jsonl"), ledger);
    cr_expect_str_eq(values_of(LEVEL_LOCATION, "rain"), "ash=1.5 birch=-0.125 elm=-0.125");
}

Test(set, a_line_stands_until_a_fix_and_can_be_taken_back) {
    edit("set people 1.000 ash --draft");
    edit("set people 7 birch --draft");
    expect_contains(test_mapc(0, "build", "--locked").err, "the edits file sets 2 values");
    expect_contains(test_mapc(1, "data").out, "edits.txt:2: Set people to 7 for birch.");
    edit("undo");
    test_mapc(1, "data", "--fix", "--dry-run");
    cr_expect_str_eq(text_of("people.csv"), PEOPLE);
    cr_expect_str_eq(values_of(LEVEL_LOCATION, "people"), "ash=1 birch=400 cedar=10");
}

Test(set, any_later_edit_writes_only_the_tables_that_lines_set) {
    edit("set owner Alfred north_west --draft");
    edit("join birch ash");
    cr_expect_str_eq(text_of("owners.csv"), "key,owner\nnorth_west,Alfred\n");
    cr_expect_str_eq(text_of("people.csv"), PEOPLE);
    cr_expect_str_eq(text_of("edits.txt"), "join birch ash\n");
}

Test(set, a_fix_leaves_what_follows_a_pending_line) {
    test_write_text("edits.txt", "set people 100 ash\n" SPLIT_ASH "set culture manx twig\n");
    Outcome outcome = test_mapc(1, "data", "--fix", "--json");
    expect_contains(outcome.err, "edits.txt:3: ");
    expect_contains(outcome.out, "\"waits\": true");
    cr_expect_str_eq(text_of("edits.txt"), SPLIT_ASH "set culture manx twig\n");
    cr_expect_str_eq(values_of(LEVEL_LOCATION, "people"), "ash=75 birch=400 cedar=10 twig=25");
}

Test(set, a_later_split_shares_the_value) {
    expect_values("set people 100 ash\n" SPLIT_ASH, "people", "ash=75 birch=400 cedar=10 twig=25");
}

Test(set, a_later_split_copies_the_value) {
    expect_values("set culture manx ash\n" SPLIT_ASH, "culture",
                  "ash=manx birch=saxon cedar=dane twig=manx");
}

Test(set, an_earlier_split_does_not) {
    expect_values(SPLIT_ASH "set people 100 ash\nrename elm Elm\n", "people",
                  "ash=100 birch=400 cedar=10 twig=250");
}

Test(set, a_key_without_a_row_hands_its_value_on) {
    expect_values(
        "set people 100 elm gum\nsplit elm --line 14,15 14,35 --key twig\njoin gum cedar\n",
        "people", "ash=1000 birch=400 cedar=110 elm=75 twig=25");
}

Test(set, a_join_adds_to_what_was_set_before_it) {
    expect_values("set people 5 ash birch\njoin birch ash\njoin gum cedar\nset people 1 cedar\n",
                  "people", "ash=10 cedar=1");
}

Test(set, a_join_takes_what_was_set_after_a_split) {
    expect_values("split ash --line 4,5 4,25 --key twig\nset people 100 ash\njoin ash birch\n",
                  "people", "birch=500 cedar=10 twig=200");
}

Test(set, a_rekey_carries_the_value_of_a_new_key) {
    expect_values(SPLIT_ASH "set people 1 twig\nrekey twig bough\njoin birch bough\n", "people",
                  "ash=750 bough=401 cedar=10");
}

Test(set, a_place_is_the_same_under_both_its_keys) {
    expect_values("rekey ash oak\nset people 100 oak\nsplit oak --line 14,5 14,25 --key twig\n",
                  "people", "birch=400 cedar=10 oak=75 twig=25");
}

Test(set, a_brush_carries_only_what_it_covers) {
    expect_values("give cedar --line 58,20 --width 3\nset people 5 ash cedar\n"
                  "give ash --polygon 20,10 40,10 40,20 20,20\ngive cedar --line 50,20 --width 3\n",
                  "people", "ash=405 cedar=5");
}

Test(set, a_line_that_lingers_keeps_its_place_among_the_revisions) {
    test_write_text("edits.txt", SPLIT_ASH "set people 100 ash\n");
    test_mapc(0, "build");
    expect_values(SPLIT_ASH "set people 100 ash\nsplit ash --line 2,5 2,25 --key leaf\n", "people",
                  "ash=87 birch=400 cedar=10 leaf=13 twig=250");
}

Test(set, a_line_between_two_splits_of_one_build_is_warned_of) {
    test_write_text("edits.txt", SPLIT_ASH "set people 100 ash\n");
    expect_contains(edit_ending(0, "split ash --line 2,5 2,25 --key leaf --draft").err,
                    "edits.txt:2: warning: ash is split or joined both before and after");
    expect_contains(values_of(LEVEL_LOCATION, "people"), "ash=100 ");
    test_write_text("edits.txt", SPLIT_ASH "set people 100 twig\n");
    expect_contains(edit_ending(0, "join twig ash --draft").err, "twig is split or joined both");
    edit("undo");
    expect_contains(edit_ending(0, "join ash twig --draft").err, "twig is split or joined both");
}

Test(set, a_place_that_another_verb_makes_without_the_value_is_warned_of) {
    edit("set owner Alfred north_west --draft");
    edit("set people 100 ash --draft");
    expect_contains(edit_ending(0, "group province Weald ash --draft").err,
                    "edits.txt:1: warning: north_west gives ground to a new place");
    test_write_text("edits.txt", "group province Weald ash\nset owner Alfred north_west\n");
    cr_expect(!strstr(test_mapc(0, "build", "--draft").err, "doubtful"));
}

Test(set, a_place_that_paint_covers_without_adding_to_the_value_is_warned_of) {
    Copy copy = copy_open();
    copy_fill(copy, (Box){20, 10, 40, 20}, copy.pixels[15 * SHIRES_WIDTH + 5]);
    copy_save(copy);
    edit("set culture manx ash --draft");
    edit("set people 100 ash --draft");
    const char *printed = edit_ending(0, "paint copy.png --draft").err;
    expect_contains(printed, "edits.txt:2: warning: ash gives ground to a new place or covers");
    cr_expect(!strstr(printed, "edits.txt:1"));
}

Test(set, a_line_between_a_brush_that_covers_and_a_join_is_warned_of) {
    edit("give ash --polygon 20,10 40,10 40,20 20,20 --draft");
    edit("set people 100 ash --draft");
    expect_contains(edit_ending(0, "join ash elm --draft").err, "edits.txt:2: warning: ash ");
}

Test(set, a_parent_stands_for_what_it_holds_at_that_line) {
    edit("set culture manx west --draft");
    edit("set owner Alfred area/east --draft");
    edit("move birch north_east --draft");
    expect_contains(text_of("edits.txt"), "set culture manx ash birch elm fir\n");
    cr_expect_str_eq(values_of(LEVEL_PROVINCE, "owner"),
                     "isles=Alfred north_east=Alfred south_east=Alfred");
    test_write_text("edits.txt", "set culture manx north_west\nmove birch north_east\n");
    expect_contains(test_mapc(0, "build").err, "a parent in this line stands for");
    cr_expect_str_eq(values_of(LEVEL_LOCATION, "culture"), "ash=manx birch=saxon cedar=dane");
}

Test(set, what_cannot_be_meant_is_refused) {
    edit("join fir elm");
    expect_refusal(2, "set people 5", "set lacks a word");
    expect_refusal(2, "set peple 5 ash", "did you mean people");
    expect_refusal(2, "set people 5 birk", "the map has no place birk");
    expect_refusal(2, "set people 5 fir", "its heir is elm");
    expect_refusal(2, "set people 1,250 ash", "more than one number");
    expect_refusal(2, "set people 1.250 ash", "is not an integer");
    expect_refusal(2, "set people 9000000000000000000 ash elm", "more than 18 digits");
    expect_refusal(2, "set port perhaps ash", "is not a boolean");
    expect_refusal(2, "set owner Alfred ash", "is a column of provinces");
    test_write_text("edits.txt", "join birch ash\nset people 5 birch\nrename elm Elm\n");
    expect_contains(test_mapc(2, "build").err, "edits.txt:2: the location birch is retired");
}

Test(set, a_column_needs_a_table_that_can_take_the_value) {
    test_write_text("owners.csv", "key,owner\nisles,\xc6thel\n");
    expect_refusal(2, "set owner Łokietek isles", "save owners.csv as UTF-8");
    replace_in("map.json", "\"data\": [",
               "\"data\": [{\"columns\": {\"light\": {\"type\": \"integer\", \"fill\": "
               "{\"image\": \"shires.png\", \"combine\": \"sum\"}}}}, {\"csv\": \"shires.csv\", "
               "\"columns\": {\"region\": {\"type\": \"text\"}}}, ");
    expect_refusal(2, "set light 5 ash", "give it a \"csv\" in the map file");
    expect_refusal(2, "set region Mercia ash", "the map is built from shires.csv too");
}

static const char *all_values(void) {
    return string_format(test_arena(), "%s\n%s", values_of(LEVEL_LOCATION, "people"),
                         values_of(LEVEL_LOCATION, "culture"));
}

// False if it is refused. A line that is no draft is followed by a fix of all tables.
static bool run_line(const char *line, bool is_draft, Diagnostics *diags) {
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.threads = 1;
    options.draft = is_draft;
    cr_assert(edit_words_split(test_arena(), slice_of(line), &options.edit));
    DataResult fixed;
    bool is_done = edits_apply_all(test_arena(), &options, diags).written;
    options.edit = (EditWords){0};
    return is_done && (is_draft || data_run(test_arena(), &options, DATA_FIX, &fixed, diags));
}

typedef struct {
    uint64_t state;
    Strings keys;
    Table reshaped; // keys
    bool is_plain;  // no place is split or joined twice
} LineMaker;

// It is often one that cannot be done.
static const char *random_line(LineMaker *maker) {
    const char *one = maker->keys.items[test_random(&maker->state, maker->keys.count)];
    const char *other = maker->keys.items[test_random(&maker->state, maker->keys.count)];
    const char *fresh = string_format(test_arena(), "new_%u", maker->keys.count);
    uint32_t choice = test_random(&maker->state, 8);
    uint32_t number = test_random(&maker->state, 1000);
    if (choice < 4) {
        return string_format(test_arena(), "set %s %s %s %s", choice % 2 ? "people" : "culture",
                             number % 8 ? string_format(test_arena(), "%u", number) : "''", one,
                             other);
    }
    bool is_first = table_claim(&maker->reshaped, slice_of(one));
    is_first &= table_claim(&maker->reshaped, slice_of(choice > 5 ? other : fresh));
    if (maker->is_plain && !is_first) {
        return string_format(test_arena(), "rename %s Other", one);
    }
    if (choice > 5) {
        return string_format(test_arena(), "join %s %s", one, other);
    }
    PUSH(test_arena(), maker->keys, fresh);
    return string_format(test_arena(), choice == 4 ? "split %s --key %s" : "rekey %s %s", one,
                         fresh);
}

static void start_again(const char *ledger, bool is_sparse) {
    test_write_text("keys.jsonl", ledger);
    test_write_text("people.csv", string_format(test_arena(), "%s%s", PEOPLE,
                                                is_sparse ? "" : "elm;7;;;;\r\nfir;;pict;;;\r\n"));
    test_write_text("edits.txt", "");
    (void)remove(test_path("build/map.pack"));
    (void)remove(test_path("build/hierarchy.json"));
}

// A draft's values last through a build and a fix. Where no place changes twice, they are also
// those that the same lines give one at a time.
Test(set, random_lines_give_the_same_values_however_they_are_applied) {
    const char *ledger = text_of("keys.jsonl");
    for (uint64_t seed = 1; seed <= 10; seed++) {
        start_again(ledger, seed % 2 == 0);
        const char *keys[] = {"ash", "birch", "cedar", "elm", "fir"};
        LineMaker maker = {
            seed, {keys, COUNT_OF(keys), COUNT_OF(keys)}, {.arena = test_arena()}, seed % 2};
        Strings lines = {0};
        for (int step = 0; step < 12; step++) {
            const char *line = random_line(&maker);
            if (run_line(line, true, test_diags())) {
                PUSH(test_arena(), lines, line);
            }
        }
        const char *edits = text_of("edits.txt");
        const char *drafted = all_values();
        test_mapc(0, "build");
        cr_assert_str_eq(all_values(), drafted, "after a build of\n%s", edits);
        test_mapc(0, "data", "--fix");
        cr_assert_str_eq(all_values(), drafted, "after a fix of\n%s", edits);
        start_again(ledger, seed % 2 == 0);
        for (uint32_t i = 0; maker.is_plain && i < lines.count; i++) {
            cr_assert(run_line(lines.items[i], false, test_diags()), "%s", lines.items[i]);
        }
        const char *in_turn = maker.is_plain ? all_values() : drafted;
        cr_assert_str_eq(in_turn, drafted, "%s\ngives\n%s\nand in turn\n%s", edits, drafted,
                         in_turn);
    }
}
