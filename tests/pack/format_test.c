// What keeps packs and loaders of different releases working together.
#include "built_maps.h"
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

#define EDITED_FOLDER TESTDATA "/formats/1-edits"

static Copy rebuild_edited(void) {
    test_write("keys.jsonl", test_read(EDITED_FOLDER "/keys.jsonl"));
    const char *map = EDITED_FOLDER "/map.json";
    test_mapc(0, "build", map, "--locked", "--ledger", "keys.jsonl", "--out", "build");
    return copy_of(test_path("build/map.pack"));
}

static MapcPlace location(const MapcPack *pack, const char *key) {
    MapcPlace place = mapc_resolve(pack, MAPC_LOCATION, key).place;
    cr_assert(place.handle, "there is no %s", key);
    return place;
}

static MapcValue value_of(const MapcPack *pack, const char *column, const char *key) {
    return mapc_data_value(pack, mapc_data_find(pack, MAPC_LOCATION, column), location(pack, key));
}

static MapcLink link_between(const MapcPack *pack, MapcPlace from, MapcPlace to) {
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, from); i++) {
        if (mapc_neighbor(pack, from, i).place.handle == to.handle) {
            return mapc_neighbor(pack, from, i).link;
        }
    }
    return mapc_step(pack, from, to).link;
}

static void expect_the_frozen_edits(const MapcPack *pack) {
    static const struct {
        const char *from, *to;
        MapcLink link;
    } LINKS[] = {{"west_1872", "west_b986", MAPC_LINK_CLOSED},
                 {"west_b986", "good_hope", MAPC_LINK_BRIDGE},
                 {"west_1872", "west_60k9", MAPC_LINK_BRIDGE},
                 {"mere_7xd0", "ocean_g29h", MAPC_LINK_CANAL},
                 {"east_520b", "east_hz64", MAPC_LINK_RIVER},
                 {"good_hope", "old_isle_q58z", MAPC_LINK_STRAIT},
                 {"east_520b", "east_z96n", MAPC_LINK_LAND},
                 {"east_n7d7", "north_isle", MAPC_LINK_UNKNOWN}};
    for (size_t i = 0; i < COUNT_OF(LINKS); i++) {
        MapcPlace from = location(pack, LINKS[i].from);
        cr_expect_eq(link_between(pack, from, location(pack, LINKS[i].to)), LINKS[i].link, "%s %s",
                     LINKS[i].from, LINKS[i].to);
    }
    MapcPlace cape = location(pack, "cape_5t68");
    const MapcPack *before = open_file(OUTLINED_FOLDER "/map.pack");
    cr_expect_str_eq(mapc_key(pack, cape), "good_hope");
    cr_expect_eq(mapc_id(pack, cape), mapc_id(before, location(before, "cape_5t68")));
    cr_expect_str_eq(mapc_name(pack, cape), "Cabo \"Boa\" Esperança");
    cr_expect_str_eq(value_of(pack, "culture", "good_hope").text, "khoi");
    cr_expect_eq(value_of(pack, "port", "good_hope").number, 1);
    cr_expect_eq(value_of(pack, "tax", "good_hope").number, 125);
    cr_expect_eq(value_of(pack, "people", "east_n7d7").number, 400);
    cr_expect_eq(value_of(pack, "people", "north_isle").number, 160);
}

Test(format, the_frozen_edits_give_the_map_that_they_always_gave) {
    expect_true_pack(EDITED_FOLDER);
    expect_the_frozen_edits(open_file(EDITED_FOLDER "/map.pack"));
    expect_the_frozen_edits(open_bytes(resealed(rebuild_edited())));
    test_write("build/locations.png", test_read(EDITED_FOLDER "/locations.png"));
    test_write("build/hierarchy.json", test_read(EDITED_FOLDER "/hierarchy.json"));
    expect_true_pack(test_path("build"));
}

// The ledger of the outlined sample is the one that these edits were made on.
Test(format, the_frozen_lines_and_their_paint_file_can_still_be_applied) {
    test_write("keys.jsonl", test_read(OUTLINED_FOLDER "/keys.jsonl"));
    const char *map = EDITED_FOLDER "/map.json";
    test_mapc(0, "build", map, "--ledger", "keys.jsonl", "--out", "build");
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    expect_the_frozen_edits(pack);
    cr_expect_eq(mapc_pixels(pack, mapc_location_at(pack, 2, 17)), 18);
}

// The released loader opens the frozen pack. It knows these sections, and no others that an edit
// changes, so it reads today's pack just as it reads that one.
Test(format, the_released_loader_finds_the_same_in_todays_pack_of_edits) {
    static const char *const RELEASED[] = {
        "groups", "born",    "origin",  "dormant", "heir",    "id",       "kind",     "parent",
        "color",  "link_at", "link_to", "border",  "link_is", "cross_at", "cross_to", "rev_id"};
    Copy frozen = copy_of(EDITED_FOLDER "/map.pack");
    Copy fresh = rebuild_edited();
    cr_assert_eq(header_of(fresh)->format, 1);
    for (size_t i = 0; i < COUNT_OF(RELEASED); i++) {
        cr_expect(slice_equal(section_of(frozen, RELEASED[i]), section_of(fresh, RELEASED[i])),
                  "%s differs", RELEASED[i]);
    }
    // This one has every section that the release knew.
    Copy released = copy_of(TESTDATA "/frozen/merge/outputs/map.pack");
    for (uint32_t i = 0; i < header_of(fresh)->section_count; i++) {
        PackEntry *entry = &directory_of(fresh)[i];
        if (!entry_of(released, entry->name)) {
            entry->name[0] = '?';
        }
    }
    const MapcPack *pack = open_bytes(resealed(fresh));
    cr_expect(ask_everything(pack) && !mapc_data_count(pack, MAPC_LOCATION));
    MapcPath path = mapc_find_path(pathfinder_for(pack), location(pack, "west_1872"),
                                   location(pack, "west_b986"), NULL);
    cr_expect_eq(path.count, 3);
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

#define RAW_FOLDER TESTDATA "/formats/1-raw"

static void expect_the_frozen_names(const MapcPack *pack) {
    cr_expect_not(mapc_name_is_invented(pack, location(pack, "alder")));
    cr_expect_not(mapc_name_is_invented(pack, location(pack, "port_royal")));
    MapcPlace lagoon = mapc_location_at(pack, 124, 42);
    cr_expect(mapc_name_is_invented(pack, lagoon) && mapc_kind(pack, lagoon) == MAPC_LAKE);
    cr_expect_str_eq(mapc_key(pack, mapc_ancestor(pack, mapc_location_at(pack, 22, 88), MAPC_AREA)),
                     "avon");
}

Test(format, the_frozen_raw_sources_give_the_map_that_they_always_gave) {
    expect_true_pack(RAW_FOLDER);
    expect_the_frozen_names(open_file(RAW_FOLDER "/map.pack"));
    test_write("keys.jsonl", test_read(RAW_FOLDER "/keys.jsonl"));
    const char *map = RAW_FOLDER "/map.json";
    test_mapc(0, "build", map, "--locked", "--ledger", "keys.jsonl", "--out", "build");
    expect_the_frozen_names(open_file(test_path("build/map.pack")));
    test_write("build/locations.png", test_read(RAW_FOLDER "/locations.png"));
    test_write("build/hierarchy.json", test_read(RAW_FOLDER "/hierarchy.json"));
    expect_true_pack(test_path("build"));
}

Test(format, the_frozen_rivers_and_heights_give_the_answers_that_they_always_gave) {
    expect_true_pack(RIVERS_FOLDER);
    const MapcPack *pack = open_file(RIVERS_FOLDER "/map.pack");
    cr_expect(mapc_height_range(pack).lowest == -40 && mapc_height_range(pack).highest == 65);
    cr_expect(mapc_height_at(pack, 30, 5) == 0 && mapc_height_at(pack, 30, 19) == -40);
    uint64_t answers = ask_everything(pack);
    cr_expect_eq(answers, 0xc1b6b12507752273, "they hash to %llx", (unsigned long long)answers);
    test_write("keys.jsonl", test_read(RIVERS_FOLDER "/keys.jsonl"));
    const char *map = RIVERS_FOLDER "/map.json";
    test_mapc(0, "build", map, "--locked", "--ledger", "keys.jsonl", "--out", "build");
    cr_expect_eq(ask_everything(open_file(test_path("build/map.pack"))), answers);
}
