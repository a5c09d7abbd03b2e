// The add-on's tiles without Godot, so that the sanitizers see them too.
#include <criterion/criterion.h>

#include "../../lib/godot/draw/country_labels.h"
#include "../../lib/godot/draw/fill.h"
#include "../../lib/godot/draw/hillshade.h"
#include "../../lib/godot/draw/raster.h"
#include "../../lib/godot/draw/strokes.h"

typedef struct Drawn {
    MapcPack *pack;
    MapcInfo info;
    LineBands borders;
    int32_t *own_indexes; // each location is a country
} Drawn;

// The last has no lines.
static const char *const PACKS[] = {
    TESTDATA "/frozen/merge/outputs/map.pack", TESTDATA "/formats/1-raw/map.pack",
    TESTDATA "/formats/1-edits/map.pack", TESTDATA "/formats/1/map.pack"};

static void for_each_pack(void (*check)(const Drawn *)) {
    for (size_t i = 0; i < sizeof PACKS / sizeof *PACKS; i++) {
        Drawn map = {.pack = mapc_open_file(PACKS[i], NULL, NULL)};
        cr_assert(map.pack && line_bands_make(&map.borders, map.pack, false), "%s", PACKS[i]);
        map.info = mapc_info(map.pack);
        uint32_t count = mapc_count(map.pack, MAPC_LOCATION);
        map.own_indexes = calloc(count, sizeof *map.own_indexes);
        for (uint32_t location = 0; location < count; location++) {
            map.own_indexes[location] = (int32_t)location;
        }
        check(&map);
        free(map.own_indexes);
        line_bands_free(&map.borders);
        mapc_close(map.pack);
    }
}

static void check_middles(const Drawn *map) {
    const double step = 1.0 / 128;
    for (int32_t y = -1; y <= map->info.height; y++) {
        for (int32_t x = -2; x < map->info.width + 2; x++) {
            TexelSquare texel = {x + 0.5 - step / 2, y + 0.5 - step / 2, step, 1};
            uint32_t index;
            if (!raster_locations(&map->borders, texel, &index) ||
                index != mapc_index(map->pack, mapc_location_at(map->pack, x, y))) {
                cr_assert_fail("the pixel %d,%d", x, y);
            }
        }
    }
}

Test(tiles, the_middle_of_each_pixel_stays_in_its_location) {
    for_each_pack(check_middles);
}

// Their last two columns and their first two are the same texels.
static void check_overlap(const Drawn *map) {
    uint32_t(*fills)[FILL_SIZE][FILL_SIZE] = malloc(2 * sizeof *fills);
    for (int power = -6; power <= 3; power++) {
        double step = pow(2, power);
        double side = TILE_SIZE * step;
        double y = floor(map->info.height / 2.0 / side) * side;
        for (int column = -1; column < 3; column++) {
            for (int i = 0; i < 2; i++) {
                TexelSquare tile = {(column + i) * side, y, step, TILE_SIZE};
                cr_assert(fill_tile(&map->borders, tile, map->own_indexes, fills[i][0]));
            }
            int differences = 0;
            for (int row = 0; row < FILL_SIZE; row++) {
                differences += fills[0][row][TILE_SIZE] != fills[1][row][0];
                differences += fills[0][row][TILE_SIZE + 1] != fills[1][row][1];
            }
            cr_assert_eq(differences, 0, "column %d at the power %d", column, power);
        }
    }
    free(fills);
}

Test(tiles, neighbors_agree_where_they_meet) {
    for_each_pack(check_overlap);
}

static void check_strokes(const Drawn *map) {
    for (int power = -2; power <= 2; power++) {
        StrokeStrip strip = {0};
        TexelSquare tile = {0, 0, pow(2, power), TILE_SIZE};
        cr_assert(stroke_borders(&strip, &map->borders, tile, map->own_indexes, ~0));
        cr_assert_eq(strip.vertices.count > 0, mapc_line_count(map->pack) > 0);
        cr_assert_eq(strip.offsets.count, strip.vertices.count);
        for (size_t i = 0; i < strip.offsets.count; i++) {
            MapcVertex offset = strip.offsets.items[i];
            float squared = offset.x * offset.x + offset.y * offset.y;
            if (!(fabsf(squared - 1) < 0.001F || fabsf(squared - 2) < 0.001F)) {
                cr_assert_fail("an offset of %g, %g", offset.x, offset.y);
            }
        }
        stroke_free(&strip);
    }
}

Test(tiles, a_stroke_has_no_spikes) {
    for_each_pack(check_strokes);
}

static void check_labels(const Drawn *map) {
    uint32_t count = mapc_count(map->pack, MAPC_LOCATION);
    CountryLabel *labels = calloc(count, sizeof *labels);
    cr_assert(country_labels(map->pack, map->own_indexes, (int32_t)count, labels));
    for (uint32_t i = 0; i < count; i++) {
        MapcPlace place = mapc_place(map->pack, MAPC_LOCATION, i);
        bool is_water = kind_is_water(mapc_kind(map->pack, place));
        cr_assert_float_eq(labels[i].room.x * labels[i].room.y,
                           is_water ? 0 : (float)mapc_pixels(map->pack, place), 0.1);
    }
    free(labels);
}

Test(tiles, a_country_has_as_much_room_as_ground) {
    for_each_pack(check_labels);
}

static void check_flat(const Drawn *map) {
    enum { AREA = HILLSHADE_SIZE * HILLSHADE_SIZE };
    float *light = malloc(AREA * sizeof *light);
    cr_assert(hillshade_tile(map->pack, (TexelSquare){-512, 0, 2, TILE_SIZE}, light));
    int lit = 0;
    for (int at = 0; at < AREA; at++) {
        lit += light[at] != 0;
    }
    cr_assert_eq(lit, 0);
    free(light);
}

Test(tiles, a_map_without_heights_has_no_shade) {
    for_each_pack(check_flat);
}
