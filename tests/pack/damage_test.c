#include "built_maps.h"
#include "ledger_packs.h"

#include <stdlib.h>
#include <unistd.h>

SUITE(damage);

static MapcStatus status_of_file(const char *path) {
    MapcError error;
    mapc_close(mapc_open_file(path, NULL, &error));
    return error.status;
}

Test(damage, every_truncation_is_reported_as_one) {
    Slice whole = test_read(SAMPLE_PACK);
    const char *path = test_write("cut.pack", whole);
    for (size_t size = whole.size; size-- > 0;) {
        expect_refusal((Slice){whole.bytes, size}, MAPC_ERROR_CUT);
        if (truncate(path, (off_t)size) != 0 || status_of_file(path) != MAPC_ERROR_CUT) {
            cr_assert_fail("a file of %zu bytes", size);
        }
    }
    expect_contains(expect_refusal((Slice){whole.bytes, 100}, MAPC_ERROR_CUT), "at 100 of");
}

Test(damage, every_truncation_fails_with_a_fixed_header_too) {
    Copy copy = copy_of_sample();
    const PackEntry *last = &directory_of(copy)[header_of(copy)->section_count - 1];
    for (copy.size = last->offset + last->size - 1; copy.size >= sizeof(PackHeader); copy.size--) {
        header_of(copy)->size = copy.size;
        expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED);
    }
}

Test(damage, every_flipped_bit_is_noticed) {
    Copy copy = copy_of_sample();
    uint8_t *bytes = (uint8_t *)copy.bytes;
    for (size_t bit = 0; bit < 8 * copy.size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        MapcStatus status = bit / 8 < PACK_NAME_SIZE                       ? MAPC_ERROR_NOT_A_PACK
                            : header_of(copy)->format > PACK_NEWEST_FORMAT ? MAPC_ERROR_NEWER
                            : header_of(copy)->size > copy.size            ? MAPC_ERROR_CUT
                                                                           : MAPC_ERROR_DAMAGED;
        expect_refusal((Slice){copy.bytes, copy.size}, status);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

static Copy copy_with_shares(void) {
    return copy_of(test_write("shares.pack", pack_bytes_of(ledger_with_shares())));
}

Test(damage, any_byte_changed_under_a_fixed_checksum_is_refused_or_safe) {
    change_each_byte(copy_of_sample());
}

Test(damage, any_byte_changed_in_a_pack_with_shares_is_refused_or_safe) {
    change_each_byte(copy_with_shares());
}

Test(damage, any_byte_changed_in_a_pack_with_rivers_and_heights_is_refused_or_safe) {
    change_each_byte(copy_of(RIVERS_FOLDER "/map.pack"));
}

Test(damage, several_numbers_changed_under_a_fixed_checksum_are_refused_or_safe) {
    Copy sound = copy_of_sample();
    Copy copy = exact_copy(sound);
    uint64_t seed = 0;
    uint32_t opened = 0;
    for (int trial = 0; trial < 20000; trial++) {
        memcpy(copy.bytes, sound.bytes, sound.size);
        size_t at = 0;
        for (int i = 0; i <= trial % 3; i++) {
            uint32_t value = test_random(&seed, 64) - 2;
            at = 4 * (size_t)test_random(&seed, (uint32_t)copy.size / 4);
            memcpy(copy.bytes + at, &value, sizeof value);
        }
        opened += expect_refused_or_safe(copy, at);
    }
    cr_expect_gt(opened, 1000);
}

static uint32_t *numbers_of(Copy copy, const char *name) {
    return (uint32_t *)(copy.bytes + entry_of(copy, name)->offset);
}

Test(damage, a_number_out_of_range_names_its_section) {
    static const char *const NAMES[] = {
        "canvas",  "groups",   "key",    "born",    "origin",   "heir",     "name",
        "kind",    "parent",   "center", "box",     "child_at", "child",    "link_at",
        "link_to", "distance", "row_at", "run_end", "run_of",   "rev_from", "twin"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Copy copy = copy_of_sample();
        *numbers_of(copy, NAMES[i]) = 0x7fff7fff;
        const char *message = expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED);
        expect_contains(message, string_format(test_arena(), "\"%s\"", NAMES[i]));
    }
}

Test(damage, a_bad_share_names_its_section) {
    static const struct {
        const char *name;
        uint32_t value;
    } FAULTS[] = {{"share_at", 1}, {"share_of", 3}, {"share_px", 0},       {"share_in", 1},
                  {"retired", 5},  {"next", 3},     {"retired", PACK_NONE}};
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        const char *quoted = string_format(test_arena(), "\"%s\"", FAULTS[i].name);
        Copy copy = copy_with_shares();
        *numbers_of(copy, FAULTS[i].name) = FAULTS[i].value;
        expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED), quoted);
        copy = copy_with_shares();
        entry_of(copy, FAULTS[i].name)->size = 0;
        expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED);
    }
}

Test(damage, bad_rivers_or_heights_name_their_section) {
    static const struct {
        const char *name;
        uint32_t item, value;
    } FAULTS[] = {{"riv_name", 0, 1 << 20},
                  {"riv_size", 0, 0},
                  {"riv_wide", 0, 0},
                  {"riv_at", 1, 0},
                  {"grid", GRID_COLUMNS, 2},
                  {"grid", GRID_BLENDS_Y, 2},
                  {"grid", GRID_STEP, 0},
                  {"grid", GRID_LOWEST, 9999},
                  {"grid", GRID_HIGHEST, 65536},
                  {"grid_x", 0, 1},
                  {"grid_x", 0, 22 * GRID_UNIT},
                  {"grid_y", 0, 11 * GRID_UNIT},
                  {"tile_at", 1, 1}};
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        Copy copy = copy_of(RIVERS_FOLDER "/map.pack");
        numbers_of(copy, FAULTS[i].name)[FAULTS[i].item] = FAULTS[i].value;
        expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED),
                        string_format(test_arena(), "\"%s\"", FAULTS[i].name));
    }
}

Test(damage, rivers_and_heights_need_all_their_sections) {
    static const char *const NAMES[] = {"riv_name", "riv_size", "riv_wide", "riv_xy",
                                        "riv_at",   "riv_step", "grid",     "grid_x",
                                        "grid_y",   "tile_low", "tile_at",  "tile"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Copy copy = copy_of(RIVERS_FOLDER "/map.pack");
        entry_of(copy, NAMES[i])->name[0] = '?';
        expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED);
    }
}

Test(damage, origins_that_go_in_a_circle_end) {
    Copy copy = copy_of_sample();
    uint64_t first = *(uint64_t *)(copy.bytes + entry_of(copy, "rev_id")->offset);
    numbers_of(copy, "origin")[0] = 0;
    numbers_of(copy, "born")[0] = 1;
    const MapcPack *pack = open_bytes(resealed(copy));
    const char **keys = NEW(test_arena(), const char *, mapc_count(pack, MAPC_LOCATION));
    cr_assert(mapc_keys_at(pack, MAPC_LOCATION, first, keys, NULL));
    cr_expect_null(keys[0]);
}

Test(damage, bytes_after_the_end_are_refused) {
    Slice file = test_read(SAMPLE_PACK);
    file.size++; // its terminator
    expect_contains(expect_refusal(file, MAPC_ERROR_DAMAGED), "after its end");
}

Test(damage, a_newer_format_asks_for_an_update) {
    Copy copy = copy_of_sample();
    header_of(copy)->format = PACK_NEWEST_FORMAT + 1;
    expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_NEWER), "update the program");
}

Test(damage, other_files_are_told_apart) {
    cr_expect_eq(status_of_file(SAMPLE_FOLDER "/locations.png"), MAPC_ERROR_NOT_A_PACK);
    cr_expect_eq(status_of_file(SAMPLE_FOLDER), MAPC_ERROR_FILE);
    cr_expect_eq(status_of_file(test_path("missing")), MAPC_ERROR_FILE);
    cr_expect_null(mapc_open_file(test_path("missing"), NULL, NULL));
}
