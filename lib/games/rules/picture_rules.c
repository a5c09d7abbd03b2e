#include "games/rules/map_rules.h"
#include "os/file.h"

static const GameRule WRONG_FORMAT = {DIAG_RULE_PICTURE, "faults of the picture's format",
                                      "save it so; an export does, once it changes a pixel"};
static const GameRule STRAY_COLOR = {DIAG_RULE_PICTURE, "colors without a definition",
                                     "paint it over, or define it and import again"};

// Where the headers have their fields.
enum { BMP_HEADER_SIZE = 14, BMP_HEIGHT_SIGN = 25, BMP_BITS = 28, BMP_COMPRESSION = 30 };
enum { PNG_BITS = 24, PNG_COLOR_TYPE = 25, PNG_RGB = 2, HEADER_BYTES = 34 };

// Each returns what is wrong, or NULL.
static const char *bmp_fault(const uint8_t *header) {
    return memcmp(header, "BM", 2) != 0    ? "is no BMP"
           : header[BMP_HEADER_SIZE] != 40 ? "has another header"
           : header[BMP_BITS] != 24        ? "has another depth"
           : header[BMP_COMPRESSION]       ? "is compressed"
           : header[BMP_HEIGHT_SIGN] >> 7  ? "is top-down"
                                           : NULL;
}

static const char *png_fault(const uint8_t *header) {
    return memcmp(header, "\x89PNG", 4) != 0   ? "is no PNG"
           : header[PNG_COLOR_TYPE] != PNG_RGB ? "has alpha, a palette or only grey"
           : header[PNG_BITS] != 8             ? "has another depth"
                                               : NULL;
}

static void check_format(ModMap *map) {
    const GameExport *job = map->job;
    Arena *scope = arena_child(job->arena);
    Diagnostics ignored = {.arena = scope};
    ReadableFile file;
    uint8_t header[HEADER_BYTES];
    bool is_read = file_open(scope, job->picture_path, (Where){0}, &file, &ignored) &&
                   file.size >= sizeof header &&
                   file_read_at(&file, 0, header, sizeof header, &ignored);
    arena_destroy(scope);
    bool wants_bmp = strstr(job->game->picture, ".bmp") != NULL;
    const char *fault = !is_read ? NULL : wants_bmp ? bmp_fault(header) : png_fault(header);
    if (fault) {
        rule_breach(&map->check, &WRONG_FORMAT, fault, (Where){.file = job->picture_path},
                    "%s wants %s, and this %s", job->game->title,
                    wants_bmp ? "a plain bottom-up BMP of 24 bits with the 40-byte header"
                              : "an RGB PNG of 8 bits",
                    fault);
    }
}

void check_picture(ModMap *map) {
    const GameExport *job = map->job;
    if (job->picture_stays) {
        check_format(map);
    }
    FOR_EACH (stray, map->strays) {
        uint32_t color = stray->color;
        rule_breach(&map->check, &STRAY_COLOR, string_format(job->arena, "%06x", color),
                    (Where){.file = job->picture_path},
                    "the color %u;%u;%u is no %s's, and has %lld pixel%s, the first at %d,%d",
                    color >> 16, color >> 8 & 255, color & 255, map->noun, (long long)stray->pixels,
                    plural((uint64_t)stray->pixels), stray->first.x, stray->first.y);
    }
}
