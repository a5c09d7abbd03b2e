// What keeps packs and loaders of different releases working together.
#include "truth.h"

SUITE(format);

Test(format, the_frozen_pack_gives_the_answers_it_always_gave) {
    expect_true_pack(SAMPLE_FOLDER);
    const MapcPack *pack = open_file(SAMPLE_PACK);
    MapcInfo info = mapc_info(pack);
    cr_expect_eq(info.fingerprint, 0x3668b0814058591f);
    cr_expect(info.revision == 0xa10017abc65281ac && info.revision_number == 5);
    cr_expect_eq(mapc_lineage(pack, 0x687bdceda040284d, NULL), MAPC_REVISION_OLDER);
    cr_expect_str_eq(mapc_key(pack, mapc_resolve(pack, MAPC_LOCATION, "west_wz59").place),
                     "west_b986");
    cr_expect_str_eq(mapc_origin(pack, MAPC_AREA, "ile_neuve"), "old_isle");
    cr_expect_eq(mapc_resolve(pack, MAPC_AREA, "atoll").status, MAPC_KEY_DORMANT);
    uint64_t answers = ask_everything(pack);
    cr_expect_eq(answers, 0x6a982488876e9f27, "they hash to %llx", (unsigned long long)answers);
}

Test(format, former_keys_are_listed_by_level) {
    const MapcPack *pack = open_file(SAMPLE_PACK);
    uint32_t count = mapc_former_count(pack, MAPC_AREA);
    cr_assert_geq(count, 2);
    cr_expect_str_eq(mapc_former_key(pack, MAPC_AREA, 0), "atoll");
    for (uint32_t i = 0; i < count; i++) {
        MapcKeyStatus status =
            mapc_resolve(pack, MAPC_AREA, mapc_former_key(pack, MAPC_AREA, i)).status;
        cr_expect(status == MAPC_KEY_RETIRED || status == MAPC_KEY_DORMANT);
    }
    cr_expect_str_empty(mapc_former_key(pack, MAPC_AREA, count));
    cr_expect_eq(mapc_former_count(pack, MAPC_LEVEL_COUNT), 0);
}

static Slice section_of(Copy copy, const char *name) {
    const PackEntry *entry = entry_of(copy, name);
    cr_assert_not_null(entry, "there is no section %s", name);
    return (Slice){copy.bytes + entry->offset, entry->size};
}

static Copy rebuild_sample(void) {
    test_write("keys.jsonl", test_read(SAMPLE_FOLDER "/keys.jsonl"));
    const char *map = SAMPLE_FOLDER "/map.json";
    test_mapc(0, "build", map, "--locked", "--ledger", "keys.jsonl", "--out", "build");
    return copy_of(test_path("build/map.pack"));
}

Test(format, the_frozen_ledger_still_passes_locked_and_means_the_same) {
    static const char *const FROM_THE_LEDGER[] = {
        "canvas", "groups", "born",   "origin", "dormant", "heir",     "id",
        "kind",   "parent", "center", "color",  "rev_id",  "rev_from", "twin"};
    Copy fresh = rebuild_sample();
    for (size_t i = 0; i < COUNT_OF(FROM_THE_LEDGER); i++) {
        Slice then = section_of(copy_of_sample(), FROM_THE_LEDGER[i]);
        Slice now = section_of(fresh, FROM_THE_LEDGER[i]);
        cr_expect(then.size == now.size && !memcmp(then.bytes, now.bytes, now.size), "%s differs",
                  FROM_THE_LEDGER[i]);
    }
}

#define OUTLINED_FOLDER TESTDATA "/formats/1-outlines"

Test(format, the_frozen_outlines_give_the_map_that_they_always_gave) {
    test_write("keys.jsonl", test_read(OUTLINED_FOLDER "/keys.jsonl"));
    const char *map = OUTLINED_FOLDER "/map.json";
    test_mapc(0, "build", map, "--locked", "--ledger", "keys.jsonl", "--out", "build");
    test_write("build/locations.png", test_read(OUTLINED_FOLDER "/locations.png"));
    test_write("build/hierarchy.json", test_read(OUTLINED_FOLDER "/hierarchy.json"));
    expect_true_pack(test_path("build"));
}

Test(format, the_frozen_shares_divide_as_they_always_did) {
    expect_true_pack(OUTLINED_FOLDER);
    const MapcPack *pack = open_file(OUTLINED_FOLDER "/map.pack");
    const char *const keys[] = {"east_z96n", "ocean_6m71"};
    MapcDivider *divider =
        mapc_divider_create(pack, MAPC_LOCATION, 0x600e28f2f69ca30e, keys, COUNT_OF(keys), NULL);
    cr_assert(divider);
    int64_t *amounts = NEW(test_arena(), int64_t, mapc_count(pack, MAPC_LOCATION));
    cr_expect_eq(mapc_divide(divider, (int64_t[]){930, 790}, amounts), 0);
    mapc_divider_destroy(divider);
    const char *const takers[] = {"east_z96n", "east_x1rp", "east_n7d7", "ocean_g29h",
                                  "ocean_7xw5"};
    const int64_t parts[] = {530, 230, 170, 400, 390};
    for (size_t i = 0; i < COUNT_OF(takers); i++) {
        MapcPlace place = mapc_resolve(pack, MAPC_LOCATION, takers[i]).place;
        cr_expect_eq(amounts[mapc_index(pack, place)], parts[i], "%s", takers[i]);
    }
}

Test(format, a_loader_that_knows_only_the_first_sections_reads_todays_pack) {
    Copy fresh = rebuild_sample();
    cr_assert_eq(header_of(fresh)->format, 1);
    for (uint32_t i = 0; i < header_of(fresh)->section_count; i++) {
        PackEntry *entry = &directory_of(fresh)[i];
        if (!entry_of(copy_of_sample(), entry->name)) {
            entry->name[0] = '?';
        }
    }
    test_write("build/map.pack", resealed(fresh));
    expect_true_pack(test_path("build"));
}

Test(format, a_draft_is_the_same_pack_with_a_mark_that_a_loader_of_format_1_refuses) {
    const char *map = SAMPLE_FOLDER "/map.json";
    Copy real = rebuild_sample();
    test_mapc(0, "build", map, "--draft", "--ledger", "keys.jsonl", "--out", "build");
    const MapcPack *draft = open_file(test_path("build/draft/map.pack"));
    cr_expect(mapc_is_draft(draft));
    cr_expect_eq(header_of(copy_of(test_path("build/draft/map.pack")))->format, 2);
    cr_expect_not(mapc_is_draft(open_bytes(resealed(real))) || entry_of(real, "draft"));
    cr_expect_eq(ask_everything(draft), ask_everything(open_bytes(resealed(real))));
}

// The sample as a later compiler might write it: its sections backwards, among unknown ones.
static Copy with_later_sections(void) {
    static const char *const LATER[] = {"weather", "keys", "link_to2"};
    Copy old = copy_of_sample();
    uint32_t old_count = header_of(old)->section_count;
    uint32_t count = old_count + COUNT_OF(LATER);
    Copy copy = {(char *)NEW(test_arena(), uint64_t, old.size),
                 sizeof(PackHeader) + count * sizeof(PackEntry)};
    for (uint32_t i = 0; i < count; i++) {
        const char *name = i < COUNT_OF(LATER) ? LATER[i] : directory_of(old)[count - 1 - i].name;
        Slice contents = i < COUNT_OF(LATER) ? slice_of("thirteen more") : section_of(old, name);
        PackEntry *entry = &directory_of(copy)[i];
        *entry = (PackEntry){.offset = copy.size, .size = contents.size};
        memcpy(entry->name, name, strnlen(name, PACK_NAME_SIZE));
        memcpy(copy.bytes + copy.size, contents.bytes, contents.size);
        copy.size += (contents.size + 7) / 8 * 8;
    }
    *header_of(copy) = *header_of(old);
    header_of(copy)->section_count = count;
    header_of(copy)->size = copy.size;
    return copy;
}

Test(format, later_sections_are_passed_over_but_checksummed) {
    const MapcPack *old = open_file(SAMPLE_PACK);
    const MapcPack *later = open_bytes(resealed(with_later_sections()));
    cr_expect_eq(ask_everything(later), ask_everything(old));
    cr_expect_neq(mapc_info(later).fingerprint, mapc_info(old).fingerprint);
    Copy copy = with_later_sections();
    Slice file = resealed(copy);
    copy.bytes[entry_of(copy, "weather")->offset]++;
    expect_refusal(file, MAPC_ERROR_DAMAGED);
}

Test(format, only_an_optional_section_may_be_missing) {
    for (uint32_t i = 0; i < header_of(copy_of_sample())->section_count; i++) {
        Copy copy = copy_of_sample();
        const char *name = string_format(test_arena(), "\"%.8s\"", directory_of(copy)[i].name);
        directory_of(copy)[i].name[0] = '?';
        if (string_equal(name, "\"twin\"")) {
            cr_expect(ask_everything(open_bytes(resealed(copy))));
        } else {
            expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED), name);
        }
    }
}

Test(format, an_optional_section_is_checked_when_it_is_there) {
    Copy copy = copy_of_sample();
    entry_of(copy, "twin")->offset = copy.size;
    expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED), "\"twin\"");
    copy = copy_of_sample();
    PackEntry *entry = entry_of(copy, "twin");
    memcpy(entry->name, "run_high", PACK_NAME_SIZE);
    expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED), "\"run_high\"");
    // The right length, but no location has such a number.
    entry->offset = entry_of(copy, "run_end")->offset;
    entry->size = entry_of(copy, "run_end")->size;
    expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED), "\"run_of\"");
}

Test(format, every_section_is_on_the_formats_page) {
    const char *page = test_read(TESTDATA "/../docs/pack-format.md").bytes;
#define EXPECT_ROW(name, Type) cr_expect(strstr(page, "| `" #name "` |"), "%s is missing", #name);
    PACK_SECTIONS(EXPECT_ROW)
#undef EXPECT_ROW
}
