#include "base/hash.h"
#include "ledger/slug.h"
#include "model/levels.h"
#include "support/support.h"

#include <glib.h>
#include <inttypes.h>

SUITE(slug);

static const char *slug(const char *name) {
    return slug_of(test_arena(), name);
}

static void expect_slugs(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        cr_expect_str_eq(slug(cases[i][0]), cases[i][1], "%s gave %s", cases[i][0],
                         slug(cases[i][0]));
    }
}

static const char *character(uint32_t code_point) {
    Text text = {.arena = test_arena()};
    text_add_utf8(&text, code_point);
    return text.bytes;
}

Test(slug, spells_latin) {
    static const char *const CASES[][2] = {
        {"Diyarbakır", "diyarbakir"},
        {"İzmir", "izmir"},
        {"Łódź", "lodz"},
        {"Entre Ríos", "entre_rios"},
        {"Şərur", "serur"},
        {"Əli Bayramlı", "eli_bayramli"},
        {"Đắk Lắk", "dak_lak"},
        {"Thừa Thiên–Huế", "thua_thien_hue"},
        {"Gießen", "giessen"},
        {"Ærø", "aero"},
        {"Þórshöfn, Norðurþing", "thorshofn_nordurthing"},
        {"Ħal Għargħur", "hal_gharghur"},
        {"Ĳsselmeer", "ijsselmeer"},
        {"Ｒｏｕｔｅ　６６", "route_66"},
        {"Region Ⅻ", "region_xii"},
    };
    expect_slugs(CASES, COUNT_OF(CASES));
}

Test(slug, spells_greek_and_cyrillic) {
    static const char *const CASES[][2] = {
        {"Θεσσαλονίκη", "thessaloniki"},
        {"Κέρκυρα", "kerkyra"},
        {"Λουτράκι", "loutraki"},
        {"Ἅγιον Ὄρος", "agion_oros"},
        {"Москва", "moskva"},
        {"Нижний Новгород", "nizhnii_novgorod"},
        {"Пермь", "perm"},
        {"Євпаторія", "yevpatoriya"},
        {"Ђердап", "djerdap"},
        {"Қызылорда", "qyzylorda"},
        {"Өвөрхангай", "ovorkhangai"},
    };
    expect_slugs(CASES, COUNT_OF(CASES));
}

Test(slug, apostrophes_vanish_and_other_punctuation_parts_words) {
    static const char *const CASES[][2] = {
        {"Côte d'Ivoire", "cote_divoire"},
        {"Côte d’Ivoire", "cote_divoire"},
        {"Hawaiʻi", "hawaii"},
        {"Ṣanʿāʾ", "sana"},
        {"ǁKaras", "karas"},
        {"  St. John's -- (East)_ ", "st_johns_east"},
        {"«Big\u00a0Sur»\u2014North\tEnd", "big_sur_north_end"},
        {"\ufeffNord\u00adsee", "nordsee"},
        {"Ari\u0301\u0323ca", "arica"},
    };
    expect_slugs(CASES, COUNT_OF(CASES));
}

Test(slug, what_cannot_be_spelled_is_hashed) {
    static const char *const CASES[][2] = {
        {"東京", "x469b7ab587"},    {"東京 1", "1_x5c34ec4a17"}, {"北京 1", "1_xf5c4f141e8"},
        {"القاهرة", "xb6c9db4e55"}, {"?", "x8b72305f19"},        {"!", "x5fbb498e55"},
    };
    expect_slugs(CASES, COUNT_OF(CASES));
    cr_expect_str_eq(slug("Ürümqi 市"), slug("U\u0308ru\u0308mqi 市"));
    cr_expect_str_neq(slug("A\xff"), slug("A\xfe"));
}

// Those that the table lacks are hashed as they come, which is why sources are normalized first.
Test(slug, case_and_composition_change_nothing_that_is_spelled) {
    uint32_t compared = 0;
    for (uint32_t code_point = 1; code_point < 0xd800; code_point++) {
        const char *name = string_format(test_arena(), "ο%sο", character(code_point));
        if (strstr(slug(name), "_x")) {
            continue;
        }
        char *decomposed = g_utf8_normalize(name, -1, G_NORMALIZE_NFD);
        cr_assert_str_eq(slug(name), slug(decomposed), "U+%04X", code_point);
        g_free(decomposed);
        const char *lower = character(g_unichar_tolower(code_point));
        cr_assert_str_eq(slug(name), slug(string_format(test_arena(), "ο%sο", lower)), "U+%04X",
                         code_point);
        compared++;
    }
    cr_assert_gt(compared, 2000);
}

Test(slug, any_bytes_give_a_tidy_key_that_is_its_own_slug) {
    uint64_t state = 1;
    for (int round = 0; round < 5000; round++) {
        static const uint32_t LIMITS[] = {0x7f, 0x7f, 0x52f, 0xffff};
        Text name = {.arena = test_arena()};
        text_add(&name, "");
        for (uint32_t left = test_random(&state, 8); left > 0; left--) {
            text_add_utf8(&name, 1 + test_random(&state, LIMITS[test_random(&state, 4)]));
        }
        name.bytes[test_random(&state, (uint32_t)name.size + 1)] = '\0'; // maybe in mid-letter
        const char *key = slug(name.bytes);
        cr_assert(key_is_valid(slice_of(key)), "%s", key);
        cr_assert(key[0] != '_' && key[strlen(key) - 1] != '_' && !strstr(key, "__"), "%s", key);
        cr_assert_str_eq(slug(key), key);
    }
}

// A surrogate goes in as the three bad bytes that it would be.
static void add_any_code_point(Text *name, uint32_t code) {
    if (code >= 0xd800 && code <= 0xdfff) {
        text_addf(name, "\xed%c%c", 0x80 | (code >> 6 & 0x3f), 0x80 | (code & 0x3f));
    } else {
        text_add_utf8(name, code);
    }
}

// If this fails, undo the change: it would rename places in ledgers that exist.
Test(slug, the_table_is_frozen) {
    Arena *scratch = arena_child(test_arena());
    uint64_t hash = 0;
    for (uint32_t code_point = 1; code_point <= 0x10ffff; code_point++) {
        Text name = {.arena = scratch};
        text_add_char(&name, 'b');
        add_any_code_point(&name, code_point);
        text_add_char(&name, 'a');
        add_any_code_point(&name, code_point);
        hash = hash_slice(slice_of(slug_of(scratch, name.bytes)), hash);
        arena_reset(scratch);
    }
    cr_assert_eq(hash, 0x69f3bf3acb0021ecU, "got 0x%016" PRIx64, hash);
}
