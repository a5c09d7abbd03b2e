#include "source/pictures/picture.h"

#include "source/pictures/decoder.h"

static const char SMEARS[] =
    "export the original as PNG: this format smears colors, and converting "
    "it does not bring them back";
static const char LAYERED[] = "export each layer that the map needs as a PNG of its own";
static const char DRAWN[] = "export it as PNG at the map's size, with anti-aliasing off";
static const char PLAIN[] = "export it as PNG";

static const struct {
    const char *name;
    size_t offset;
    const char *mark;
    const char *advice;
} OTHER_FORMATS[] = {
    {"a JPEG file", 0, "\xff\xd8\xff", SMEARS},
    {"a JPEG 2000 file", 4, "jP  ", SMEARS},
    {"a JPEG XL file", 0, "\xff\x0a", SMEARS},
    {"a JPEG XL file", 4, "JXL ", SMEARS},
    {"an AVIF or HEIF file", 4, "ftyp", SMEARS},
    {"a WebP file", 8, "WEBP", PLAIN},
    {"a GIF file", 0, "GIF8", PLAIN},
    {"a TIFF file", 0, "II*", PLAIN},
    {"a TIFF file", 0, "II+", PLAIN},
    {"a TIFF file", 0, "MM", PLAIN},
    {"a DDS file", 0, "DDS ", PLAIN},
    {"a layered Photoshop file", 0, "8BPS", LAYERED},
    {"a layered GIMP file", 0, "gimp xcf", LAYERED},
    {"a layered Paint.NET file", 0, "PDN3", LAYERED},
    {"a layered Clip Studio file", 0, "CSFCHUNK", LAYERED},
    {"a layered Affinity file", 1, "\xffKA", LAYERED},
    {"a layered Aseprite file", 4, "\xe0\xa5", LAYERED},
    {"a layered Krita file", 38, "application/x-krita", LAYERED},
    {"a layered OpenRaster file", 38, "image/openraster", LAYERED},
    {"a ZIP archive or a layered file", 0, "PK\3\4", "unpack it, or export a PNG"},
    {"an SVG file", 0, "<svg", DRAWN},
    {"an SVG or XML file", 0, "<?xml", DRAWN},
    {"a PDF file", 0, "%PDF", DRAWN},
    {"a JSON file", 0, "{", "name it under \"geojson\", or let its name end in .geojson"},
    {"a Git LFS pointer", 0, "version https://git-lfs", "run: git lfs pull"},
};

static bool has_mark(Slice start, size_t offset, const char *mark) {
    return start.size >= offset + strlen(mark) &&
           memcmp(start.bytes + offset, mark, strlen(mark)) == 0;
}

static void refuse_format(Slice start, const char *path, Diagnostics *diags) {
    Where where = {.file = path};
    for (size_t i = 0; i < COUNT_OF(OTHER_FORMATS); i++) {
        if (has_mark(start, OTHER_FORMATS[i].offset, OTHER_FORMATS[i].mark)) {
            diag_error(diags, DIAG_NOT_PNG, where, "this is %s, not a PNG or a BMP",
                       OTHER_FORMATS[i].name);
            diag_hint(diags, "%s", OTHER_FORMATS[i].advice);
            return;
        }
    }
    diag_error(diags, DIAG_NOT_PNG, where,
               start.size ? "this is not a PNG or a BMP" : "the file is empty");
    diag_hint(diags, "export the picture as PNG");
}

bool picture_open(Arena *arena, const char *path, Where wanted_by, Picture *picture,
                  Diagnostics *diags) {
    *picture = (Picture){.path = path};
    if (!file_open(arena, path, wanted_by, &picture->file, diags)) {
        return false;
    }
    char bytes[64];
    Slice start = {bytes, (size_t)MIN(picture->file.size, sizeof bytes)};
    if (!file_read_at(&picture->file, 0, bytes, start.size, diags)) {
        return false;
    }
    if (has_mark(start, 0, "\x89PNG")) {
        return png_reader_open(arena, picture, diags);
    }
    if (has_mark(start, 0, "BM")) {
        return bmp_reader_open(arena, picture, diags);
    }
    refuse_format(start, path, diags);
    return false;
}
