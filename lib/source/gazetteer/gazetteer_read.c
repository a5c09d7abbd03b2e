// The places of a gazetteer, as its file gives them.
#include "source/gazetteer/gazetteer.h"

#include "source/tables/number.h"
#include "source/tables/sheet.h"
#include "source/text/names.h"
#include "source/vectors/properties.h"

enum { COLUMN_X = PLACE_PROPERTY_COUNT, COLUMN_Y, COLUMN_LONGITUDE, COLUMN_LATITUDE };

typedef struct {
    Arena *arena, *scratch;
    const GazetteerSource *source;
    GazetteerFile *places;
    Properties properties;
    uint32_t skipped; // places that lie nowhere
    Where first_skipped;
} GazetteerReader;

static bool is_required(const GazetteerSource *source, size_t property) {
    return source->property[property] &&
           (source->is_stated[property] || property == PLACE_NAME ||
            (property == PLACE_RANK && source->importance == IMPORTANT_BY_RANK));
}

// Any mark counts, such as an x, unless it says no.
static bool is_yes(Arena *scratch, Slice text) {
    static const char *const NOES[] = {"0", "0.0", "-", "n", "no", "false"};
    Slice word = slice_of(name_lower(scratch, name_trim(text)));
    return word.size && slice_index(word, NOES, COUNT_OF(NOES)) == COUNT_OF(NOES);
}

static void skip(GazetteerReader *reader, Where where) {
    reader->first_skipped = reader->skipped++ ? reader->first_skipped : where;
}

static void add_place(GazetteerReader *reader, GazetteerRow place,
                      const Slice texts[PLACE_PROPERTY_COUNT], NumberStyle style,
                      Diagnostics *faults) {
    const char *const *property = reader->source->property;
    place.name = name_clean(reader->arena, texts[PLACE_NAME]);
    place.has_rank = number_read(name_trim(texts[PLACE_RANK]), style, property[PLACE_RANK],
                                 place.where, &place.rank, faults);
    place.marked = texts[PLACE_MARK].size && is_yes(reader->scratch, texts[PLACE_MARK]);
    // A property that happens to be called "key" may be where the names come from.
    if (reader->source->is_stated[PLACE_KEY] ||
        !string_equal(property[PLACE_KEY], property[PLACE_NAME])) {
        place.key =
            name_as_key(reader->arena, texts[PLACE_KEY], property[PLACE_KEY], place.where, faults);
    }
    if (place.name || place.key || !property[PLACE_NAME]) {
        PUSH(reader->scratch, reader->places->list, place);
    }
}

static void add_feature(void *context, const Feature *feature) {
    GazetteerReader *reader = context;
    const char *const *property = reader->source->property;
    properties_note(&reader->properties, feature);
    if (feature->points.count == 0) {
        skip(reader, feature->where);
        return;
    }
    const Property *mark = feature_property(feature, property[PLACE_MARK]);
    Slice texts[PLACE_PROPERTY_COUNT] = {[PLACE_MARK] = mark ? mark->text : slice_of("")};
    for (size_t i = 0; i < PLACE_MARK; i++) {
        texts[i] = properties_text(&reader->properties, feature, property[i]);
    }
    add_place(reader, (GazetteerRow){.at = feature->points.positions[0], .where = feature->where},
              texts, NUMBER_PLAIN, &reader->properties.faults);
}

static void read_geojson(GazetteerReader *reader, Diagnostics *diags) {
    const GazetteerSource *source = reader->source;
    Properties *properties = &reader->properties;
    *properties = properties_begin(reader->scratch, source->path, source->where);
    bool sound =
        geojson_read(reader->scratch, source->path, source->where, add_feature, reader, diags);
    diag_append_capped(&properties->faults, source->path, "faults", diags);
    for (size_t i = 0; sound && properties->seen.count && i < PLACE_PROPERTY_COUNT; i++) {
        properties_require(properties, is_required(source, i) ? source->property[i] : NULL, diags);
    }
}

static bool check_columns(const GazetteerReader *reader, const Sheet *sheet) {
    uint32_t failures = sheet->diags->failures;
    if (!sheet_has(sheet, sheet->form.vital) || !sheet_has(sheet, sheet->form.vital - 1)) {
        diag_error(sheet->diags, DIAG_MISSING_COLUMN, sheet_where(sheet),
                   "the table has no columns that say where a place is");
        diag_hint(sheet->diags, "name them \"longitude\" and \"latitude\", or \"x\" and \"y\" for "
                                "pixels from the top left");
    }
    for (size_t i = 0; i < PLACE_PROPERTY_COUNT; i++) {
        if (is_required(reader->source, i) && !sheet_has(sheet, i)) {
            diag_error(sheet->diags, DIAG_MISSING_COLUMN, sheet_where(sheet),
                       "the table has no \"%s\" column", reader->source->property[i]);
            diag_hint(sheet->diags, "add it, or name the right one under \"%s\" in the map file",
                      reader->source->gives_values ? "fill" : "names");
        }
    }
    return sheet->diags->failures == failures;
}

static void read_row(GazetteerReader *reader, const Sheet *sheet) {
    // Where commas do not part the cells, they may well be decimal marks.
    NumberStyle style = sheet->csv.separator == ',' ? NUMBER_PLAIN : NUMBER_UNSURE;
    GazetteerRow place = {.where = sheet_where(sheet)};
    uint32_t failures = sheet->diags->failures;
    bool is_placed = true;
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t column = sheet->form.vital - 1 + axis;
        is_placed &= number_read(sheet_cell(sheet, column),
                                 reader->places->in_pixels ? style : NUMBER_FRACTION,
                                 sheet_column_name(sheet, column), place.where,
                                 axis ? &place.at.y : &place.at.x, sheet->diags);
    }
    Slice texts[PLACE_PROPERTY_COUNT];
    for (size_t i = 0; i < PLACE_PROPERTY_COUNT; i++) {
        texts[i] = sheet_cell(sheet, i);
    }
    if (is_placed) {
        add_place(reader, place, texts, style, sheet->diags);
    } else if (sheet->diags->failures == failures) {
        skip(reader, place.where);
    }
}

static void read_table(GazetteerReader *reader, Diagnostics *diags) {
    const GazetteerSource *source = reader->source;
    const ColumnTitle titles[] = {
        {source->property[PLACE_NAME], PLACE_NAME},
        {source->property[PLACE_RANK], PLACE_RANK},
        {source->property[PLACE_KEY], PLACE_KEY},
        {source->property[PLACE_MARK], PLACE_MARK},
        {"x", COLUMN_X},
        {"y", COLUMN_Y},
        {"longitude", COLUMN_LONGITUDE},
        {"lon", COLUMN_LONGITUDE},
        {"lng", COLUMN_LONGITUDE},
        {"long", COLUMN_LONGITUDE},
        {"latitude", COLUMN_LATITUDE},
        {"lat", COLUMN_LATITUDE},
    };
    Diagnostics faults = {.arena = reader->scratch};
    Sheet sheet;
    if (sheet_open(reader->scratch, source->path, source->where,
                   (SheetForm){titles, COUNT_OF(titles), COLUMN_LATITUDE}, &sheet, &faults)) {
        reader->places->in_pixels = !sheet_has(&sheet, COLUMN_LATITUDE);
        reader->places->separator = sheet.csv.separator;
        sheet.form.vital = reader->places->in_pixels ? COLUMN_Y : COLUMN_LATITUDE;
        bool usable = check_columns(reader, &sheet);
        while (usable && sheet_next(&sheet)) {
            read_row(reader, &sheet);
        }
    }
    diag_append_capped(&faults, source->path, "faults", diags);
}

bool gazetteer_read(Arena *arena, Arena *scratch, const GazetteerSource *source,
                    GazetteerFile *places, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    *places = (GazetteerFile){0};
    GazetteerReader reader = {arena, scratch, source, .places = places};
    (source->is_table ? read_table : read_geojson)(&reader, diags);
    if (reader.skipped) {
        diag_warning(diags, DIAG_NOT_POINTS, reader.first_skipped,
                     "%u place%s without a point %s ignored, the first here", reader.skipped,
                     plural(reader.skipped), reader.skipped == 1 ? "is" : "are");
        diag_hint(diags, "give each one point, or remove it");
    } else if (places->list.count == 0 && diags->failures == failures) {
        diag_warning(diags, DIAG_EMPTY_LAYER, source->where, "%s %s", source->path,
                     source->gives_values ? "has no point with a value" : "names no place");
        diag_hint(diags, "export it again with its points and their %s",
                  source->gives_values ? "values" : "names");
    }
    return diags->failures == failures;
}
