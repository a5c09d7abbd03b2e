#include "compile/names/lookalikes.h"
#include "compile/names/styles.h"
#include "ledger/slug.h"
#include "stages.h"

SUITE(names);

static const char *word_in(const char *name) {
    const Word *word = word_of_name(test_arena(), name);
    return word ? slice_copy(test_arena(), word->text) : "";
}

Test(names, a_name_lends_its_longest_word) {
    cr_expect_str_eq(word_in("Santiago de Compostela"), "Compostela");
    cr_expect_str_eq(word_in("Southend-on-Sea"), "Southend");
    cr_expect_str_eq(word_in("L'Aquila"), "Aquila");
    cr_expect_str_eq(word_in("Нижний Новгород"), "Новгород");
    cr_expect_str_eq(word_in("Ulm"), "");
    cr_expect_str_eq(word_in("McAllen"), "");
    cr_expect_str_eq(word_in("北京"), "");
    cr_expect_str_eq(word_in("Llanfairpwllgwyngyllgogerychwyrndrobwll"), "");
}

Test(names, a_splice_is_whole_letters_of_one_script_and_no_copy) {
    static const char *const REAL[] = {"Jyväskylä", "Kemijärvi", "Tampere", "Kouvola", "Mikkeli",
                                       "Самара",    "Калуга",    "Воронеж", "Кострома"};
    Words words = {0};
    for (size_t i = 0; i < COUNT_OF(REAL); i++) {
        PUSH(test_arena(), words, word_of_name(test_arena(), REAL[i]));
    }
    Dice dice = {.seed = 1};
    uint32_t made[2] = {0};
    for (uint32_t i = 0; i < 6000; i++) {
        const char *word = words_splice(test_arena(), words, (Splice)(i % SPLICE_COUNT), &dice);
        if (word) {
            bool has_cyrillic = strpbrk(word, "\xd0\xd1");
            cr_assert(utf8_valid(slice_of(word)));
            cr_assert_not(has_cyrillic && strpbrk(word, "aeiouy"), "%s", word);
            cr_assert_eq(slice_index(slice_of(word), REAL, COUNT_OF(REAL)), COUNT_OF(REAL));
            made[has_cyrillic]++;
        }
    }
    cr_expect(made[0] > 50 && made[1] > 50, "%u and %u", made[0], made[1]);
}

Test(names, words_that_cannot_be_said_are_refused) {
    static const char *const UNFIT[] = {"karstkva",  "louaia", "kokkkola", "sarara",
                                        "manshiton", "assmar", "bordello", "castle"};
    for (size_t i = 0; i < COUNT_OF(UNFIT); i++) {
        cr_expect_not(word_is_fit(UNFIT[i]), "%s", UNFIT[i]);
    }
    cr_expect(word_is_fit("jiangshan") && word_is_fit("kassel") && word_is_fit("ostrava"));
}

Test(names, a_long_word_with_a_usual_ending_is_best) {
    static const char *const REAL[] = {"Plymouth", "Weymouth", "Carlisle", "Dover", "Coventry"};
    Words words = {0};
    for (size_t i = 0; i < COUNT_OF(REAL); i++) {
        PUSH(test_arena(), words, word_of_name(test_arena(), REAL[i]));
    }
    cr_expect_lt(word_score(words, "Cover"), FAIR_WORD_SCORE);
    cr_expect_lt(word_score(words, "Dontry"), FAIR_WORD_SCORE);
    cr_expect_geq(word_score(words, "Carventry"), FAIR_WORD_SCORE);
    cr_expect_gt(word_score(words, "Carmouth"), word_score(words, "Carventry"));
}

Test(names, a_typo_away_is_alike_and_only_the_nearest_rhyme) {
    Lookalikes known = lookalikes_create(test_arena(), (Canvas){100, 100, false}, 10);
    lookalikes_add(&known, "kirsehir", (Point){0, 0});
    cr_expect(looks_alike(&known, "sirsehir") && looks_alike(&known, "kirisehir") &&
              looks_alike(&known, "kisehir") && looks_alike(&known, "kirsheir"));
    cr_expect_not(looks_alike(&known, "porsehir"));
    for (int32_t i = 0; i < MOST_RHYMES; i++) {
        lookalikes_add(&known, "ankara", (Point){90, 90 + i});
    }
    Rhymes near = rhymes_near(&known, (Point){5, 5});
    Rhymes far = rhymes_near(&known, (Point){80, 80});
    cr_expect(rhymes_with(&near, "porsehir") && !rhymes_with(&near, "kirsemir"));
    cr_expect_not(rhymes_with(&far, "porsehir"));
}

Test(names, most_words_of_every_style_are_fit) {
    Dice dice = {.seed = 2};
    for (NameStyle style = 0; style < STYLE_COUNT; style++) {
        uint32_t fit = 0;
        for (uint32_t i = 0; i < 200; i++) {
            fit +=
                word_is_fit(slug_of(test_arena(), style_word(test_arena(), style, i % 2, &dice)));
        }
        cr_expect_gt(fit, 140, "style %d", style);
    }
}

Test(names, a_style_holds_over_a_zone_and_the_map_has_several) {
    Frame frame = frame_first((Canvas){900, 600, false});
    for (int32_t i = 0; i < 50; i++) {
        cr_assert_eq(style_at(&frame, 0, (Point){100 + i, 100}), style_at(&frame, 0, (Point){0}));
    }
    cr_expect_neq(style_at(&frame, 0, (Point){450, 100}), style_at(&frame, 0, (Point){0}));
    cr_expect_neq(style_at(&frame, 0, (Point){100, 450}), style_at(&frame, 0, (Point){0}));
}

static const char *invent(Stages *stages, uint32_t before) {
    Inventor *inventor = inventor_create(test_arena(), &stages->input);
    Issuer issuer = issuer_create(test_arena(), stages->input.ledger);
    const char *name = NULL;
    for (uint32_t i = 0; i <= before; i++) {
        name = invent_name(inventor, &issuer, &(NameSite){.center = {5, 5}});
    }
    return name;
}

Test(names, a_name_follows_from_its_position_unless_it_is_taken) {
    Stages *stages = stages_run(stages_sketch("u."), STAGE_PIECES);
    const char *first = invent(stages, 0);
    const char *second = invent(stages, 1);
    cr_expect_str_eq(invent(stages, 0), first);
    cr_expect_str_neq(second, first);
    PUSH(test_arena(), stages->surface.towns_off_map, first);
    cr_expect_str_eq(invent(stages, 0), second);
    stages_row(stages, 'c')->name[LEVEL_REGION] = second;
    cr_expect_str_neq(invent(stages, 0), second);
}
