// Each limit on a map's sources: what is at it works where that is cheap to show, and what is past
// it is refused within little memory and time.
#include "base/limits.h"
#include "limits/capped.h"

#include <unistd.h>
#include <zlib.h>

SUITE(sources);

#define LAYER "{\"image\": \"a.png\", \"legend\": \"a.csv\"}"
#define LEGEND "color,kind,area\n#000000,land,A\n#ffffff,sea,B\n"
#define VECTOR_MAP                                              \
    "{\"size\": [8, 8], \"bounds\": [0, 0, 8, 8], \"layers\": " \
    "[{\"geojson\": \"a.geojson\", \"kind\": \"land\"}]}"

static void add_number(Text *text, uint64_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        text_add_char(text, (char)(number >> shift));
    }
}

static void add_chunk(Text *png, const char *name, Slice data) {
    add_number(png, data.size);
    size_t start = png->size;
    text_add(png, name);
    text_add_slice(png, data);
    add_number(png, crc32_z(0, (const Bytef *)png->bytes + start, png->size - start));
}

// A black and white PNG that has only its first `rows` rows. Each byte of an even row is `even`.
static void write_bits(uint32_t width, uint32_t height, uint32_t rows, int even, int odd) {
    Arena *arena = test_arena();
    size_t pitch = 1 + (width + 7) / 8;
    Bytef *plain = NEW(arena, Bytef, pitch * rows);
    for (size_t y = 0; y < rows; y++) {
        memset(plain + y * pitch + 1, y % 2 ? odd : even, pitch - 1);
    }
    uLongf size = compressBound(pitch * rows);
    char *packed = NEW_RAW(arena, char, size);
    cr_assert_eq(compress2((Bytef *)packed, &size, plain, pitch * rows, 1), Z_OK);
    Text header = {.arena = arena};
    add_number(&header, width);
    add_number(&header, height);
    text_add_slice(&header, (Slice){"\1\0\0\0\0", 5});
    Text png = {.arena = arena};
    text_add(&png, "\x89PNG\r\n\x1a\n");
    add_chunk(&png, "IHDR", text_slice(&header));
    add_chunk(&png, "IDAT", (Slice){packed, size});
    add_chunk(&png, "IEND", slice_of(""));
    test_write("a.png", text_slice(&png));
}

static void write_small_map(void) {
    test_write_text("map.json", "{\"layers\": [" LAYER "]}");
    test_write_text("a.csv", LEGEND);
    write_bits(8, 8, 8, 0x0f, 0x0f);
}

static Outcome build(uint32_t mebibytes, uint32_t seconds) {
    return capped(mebibytes, seconds, "build", "--threads", "2");
}

static void expect_built(void) {
    Outcome outcome = build(200, 5);
    cr_expect_eq(outcome.status, 0, "%.999s", outcome.err);
}

Test(sources, pixels) {
    write_small_map();
    write_bits(65536, 1, 1, 0, 0);
    expect_refusal(build(100, 2), "65536 x 1 pixels is too large");
    write_bits(32768, 16385, 1, 0, 0);
    expect_refusal(build(100, 2), "536870912 in all");
    // A header at the limit is believed no further than the file's data goes.
    write_bits(32768, 16384, 1, 0, 0);
    expect_refusal(build(100, 2), "this PNG is damaged");
    write_bits(65535, 1, 1, 0, 0);
    expect_built();
}

Test(sources, size_and_counts_in_the_map_file) {
    write_small_map();
    test_write_text("map.json", "{\"size\": [32768, 16385], \"layers\": [" LAYER "]}");
    expect_refusal(build(100, 2), "at most 536870912 pixels");
    test_write_text("map.json", "{\"locations\": {\"land\": 2000001}, \"layers\": [" LAYER "]}");
    expect_refusal(build(100, 2), "2000000");
}

Test(sources, locations_in_all) {
    write_small_map();
    write_bits(8192, 8192, 8192, 0, 0);
    test_write_text("a.geojson", "{\"type\": \"Polygon\", \"coordinates\": "
                                 "[[[0, 0], [1, 0], [1, 2], [0, 2]]]}");
    test_write_text("map.json", "{\"locations\": {\"land\": 1500000, \"sea\": 1500000}, "
                                "\"bounds\": [0, 0, 2, 2], \"layers\": [" LAYER
                                ", {\"geojson\": \"a.geojson\", \"kind\": \"sea\"}]}");
    expect_refusal(build(300, 5), "3000000 locations, and the limit is 2000000");
}

Test(sources, runs) {
    write_small_map();
    write_bits(16384, 4200, 4200, 0x55, 0x55);
    expect_refusal(build(1500, 10), "more often than the limit of 67108864");
}

Test(sources, patches) {
    write_small_map();
    write_bits(2048, 2000, 2000, 0x55, 0xaa);
    expect_refusal(build(500, 5), "4096000 separate patches, and the limit is 4000000");
}

Test(sources, layers) {
    write_small_map();
    test_write_text("map.json", repeated("{\"layers\": [", LAYER ",", MAX_LAYERS, LAYER "]}"));
    expect_refusal(build(100, 2), "201 layers, and the limit is 200");
    test_write_text("map.json", repeated("{\"layers\": [", LAYER ",", MAX_LAYERS - 1, LAYER "]}"));
    expect_built();
}

Test(sources, file_size) {
    write_small_map();
    cr_assert_eq(truncate(test_path("a.csv"), (off_t)MAX_FILE_BYTES + 1), 0);
    expect_refusal(build(100, 2), "a.csv is larger than the limit of 1024 MiB");
    expect_refusal(capped(100, 2, "report", "a.csv"), "larger than the limit");
}

Test(sources, lines_of_a_table) {
    write_small_map();
    test_write_text("a.csv", repeated(LEGEND, "\r\n", MAX_RECORDS - 2, ""));
    expect_refusal(build(100, 2), "a.csv:2000001: the table has more lines than the limit");
    test_write_text("a.csv", repeated(LEGEND, "\r\n", MAX_RECORDS - 3, ""));
    expect_built();
}

Test(sources, line_length) {
    write_small_map();
    test_write_text("a.csv", repeated(LEGEND, ",", MAX_LINE_BYTES + 1, "\n"));
    expect_refusal(build(100, 2), "a.csv:4: this line has 1048577 bytes");
    test_write_text("a.csv", repeated(LEGEND, ",", MAX_LINE_BYTES, "\n"));
    expect_built();
}

Test(sources, lines_of_the_edits_file) {
    write_small_map();
    test_write_text("edits.txt", repeated("", "\n", MAX_RECORDS + 1, ""));
    expect_refusal(build(100, 2), "edits.txt: the edits file has more lines than the limit");
    test_write_text("edits.txt", repeated("", "\n", MAX_RECORDS, ""));
    expect_built();
}

Test(sources, length_of_an_edit) {
    write_small_map();
    test_write_text("edits.txt", repeated("give a --polygon", " 1,1", 1 << 20, "\n"));
    expect_refusal(build(100, 2), "edits.txt:1: this edit has 4194320 bytes");
}

Test(sources, name_length) {
    static const char START[] = "color,kind,area\n#ffffff,sea,B\n#000000,land,";
    write_small_map();
    test_write_text("a.csv", repeated(START, "a", MAX_NAME_BYTES + 1, "\n"));
    expect_refusal(build(100, 2), "a.csv:3: a name or key here has 1001 bytes");
    // Marks that are out of order take quadratic time to compose.
    test_write_text("a.csv", repeated(START, "\xcc\x81\xcc\xa3", 200000, "\n"));
    expect_refusal(build(100, 2), "800000 bytes, and the limit is 1000");
    test_write_text("a.csv", repeated(START, "\xc7\x96", MAX_NAME_BYTES / 2, "\n"));
    expect_built();
}

Test(sources, name_length_of_a_pin) {
    write_small_map();
    test_write_text("map.json",
                    repeated("{\"layers\": [" LAYER "],\n\"pins\": [{\"at\": [1, 1], \"key\": \"",
                             "a", MAX_NAME_BYTES + 1, "\"}]}"));
    expect_refusal(build(100, 2), "a name or key here has 1001 bytes");
}

Test(sources, features) {
    test_write_text("map.json", VECTOR_MAP);
    test_write_text("a.geojson", repeated("", "{\"type\":\"Point\"}\n", MAX_RECORDS + 1, ""));
    expect_refusal(build(200, 5), "a.geojson:2000001:1: the file has more features than the limit");
}

Test(sources, nesting_in_a_script) {
    write_small_map();
    test_write_text("default.map", repeated("a = ", "{", 1000000, ""));
    expect_refusal(capped(100, 2, "import", "a.png", "--out", "build"), "nest too deeply");
}

Test(sources, nesting) {
    enum { DEEP = 1000000 };
    test_write_text("map.json", repeated("{\"$schema\": ", "[", DEEP, ""));
    expect_refusal(build(100, 2), "nest");
    test_write_text("map.json", VECTOR_MAP);
    static const char *const NESTS[][2] = {
        {"{\"coordinates\": ", "["},
        {"", "{\"geometries\": ["},
        {"", "{\"features\": ["},
        {"{\"properties\": ", "{\"a\": "},
    };
    for (size_t i = 0; i < COUNT_OF(NESTS); i++) {
        test_write_text("a.geojson", repeated(NESTS[i][0], NESTS[i][1], DEEP, ""));
        expect_refusal(build(100, 2), "nest");
    }
}

Test(sources, a_wide_line_of_many_points_takes_little_memory) {
    test_write_text("map.json",
                    "{\"size\": [8, 1000], \"bounds\": [0, 0, 8, 8], \"layers\": "
                    "[{\"geojson\": \"a.geojson\", \"kind\": \"land\", \"width\": 4}]}");
    test_write_text("a.geojson", repeated("{\"type\": \"LineString\", \"coordinates\": [",
                                          "[3, 0], [5, 8], ", 5000, "[3, 0]]}"));
    expect_built();
}
