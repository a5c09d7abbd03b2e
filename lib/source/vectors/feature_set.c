#include "source/vectors/feature_set.h"

#include "base/limits.h"
#include "base/suggestions.h"
#include "os/path.h"
#include "source/settings/file_set.h"
#include "source/vectors/value_tally.h"

typedef struct {
    const FeatureSet *set;
    VEC(ValueTally) tallies;
    Properties *properties;
    FeatureVisit *visit;
    void *context;
    uint32_t read, passed;
} SetReader;

static void sift(void *context, const Feature *feature) {
    SetReader *reader = context;
    if (!reader->set->ignores || !reader->set->ignores(reader->context, feature)) {
        properties_note(reader->properties, feature);
    }
    bool passes = true;
    FOR_EACH (tally, reader->tallies) {
        passes &= value_tally_add(tally, feature) != NULL;
    }
    reader->read++;
    if (passes && reader->passed++ < MAX_RECORDS) {
        reader->visit(reader->context, feature);
    }
}

// One value of several that nothing has is likely a slip, but leaves something to build.
static void report_unused(const ValueTally *tally, const char *title, Diagnostics *diags) {
    const ValueList *list = tally->list;
    Text unused = {.arena = tally->listed.arena};
    const char *nearest = NULL;
    uint32_t count = 0;
    FOR_EACH (value, list->values) {
        const char *spelling = value_tally_unused(tally, value);
        if (spelling) {
            const char *quote = value->type == JSON_STRING ? "\"" : "";
            text_addf(&unused, "%s%s%s%s", count++ ? " or " : "", quote, spelling, quote);
            if (!nearest && count <= MAX_SUGGESTIONS) {
                nearest = string_nearest(spelling, tally->seen.items, tally->seen.count);
            }
        }
    }
    if (count) {
        diag_add(diags, count == list->values.count ? SEVERITY_ERROR : SEVERITY_WARNING,
                 DIAG_NOTHING_MATCHES, list->where, "no feature of %s has %s as its \"%s\"", title,
                 unused.bytes, list->property);
        diag_hint(diags, "%sthe values there are %s",
                  nearest ? string_format(unused.arena, "did you mean \"%s\"? ", nearest) : "",
                  value_tally_text(tally, false));
    }
}

static void check_filter(const SetReader *reader, Diagnostics *diags) {
    const Properties *properties = reader->properties;
    uint32_t failures = diags->failures;
    Text values = {.arena = properties->seen_index.arena};
    FOR_EACH (tally, reader->tallies) {
        uint32_t before = diags->failures;
        properties_require(properties, tally->list->property, diags);
        if (diags->failures == before) {
            report_unused(tally, properties->path, diags);
        }
        if (!reader->passed) {
            text_addf(&values, "; \"%s\" has %s", tally->list->property,
                      value_tally_text(tally, false));
        }
    }
    if (!reader->passed && diags->failures == failures) {
        diag_error(diags, DIAG_NOTHING_MATCHES, properties->wanted_by,
                   "no feature of %s has all that \"where\" asks for at once", properties->path);
        diag_hint(diags, "to take features that have either, give each a layer%s", values.bytes);
    }
}

static bool read_file(Arena *scratch, const char *path, SetReader *reader, Diagnostics *diags) {
    Where wanted_by = reader->properties->wanted_by;
    if (reader->set->takes_patterns && file_set_is_pattern(path)) {
        diag_error(diags, DIAG_NOTHING_MATCHES, wanted_by, "no file matches %s", path);
        diag_hint(diags,
                  "a pattern starts at the map file's folder, and only ** goes into folders");
        return false;
    }
    return geojson_read(scratch, path, wanted_by, sift, reader, diags);
}

bool feature_set_read(Arena *scratch, FeatureSet set, Properties *properties, FeatureVisit *visit,
                      void *context, Diagnostics *diags) {
    uint32_t others = set.path_count - 1;
    const char *title = others ? string_format(scratch, "%s (with %u more file%s)", set.paths[0],
                                               others, plural(others))
                               : set.paths[0];
    *properties = properties_begin(scratch, title, set.wanted_by);
    SetReader reader = {&set, .properties = properties, .visit = visit, .context = context};
    FOR_EACH (list, set.filter) {
        PUSH(scratch, reader.tallies, value_tally_begin(scratch, list));
    }
    uint32_t failures = diags->failures;
    bool sound = true;
    for (uint32_t i = 0; i < set.path_count; i++) {
        sound &= read_file(scratch, set.paths[i], &reader, diags);
    }
    if (sound && reader.passed > MAX_RECORDS) {
        diag_error(diags, DIAG_TOO_MANY_FEATURES, set.wanted_by,
                   "these files have more features than the limit of %d", MAX_RECORDS);
        diag_hint(diags, "take fewer files, or fewer features with \"where\"");
    } else if (sound && reader.read) {
        check_filter(&reader, diags);
    }
    return sound && diags->failures == failures;
}
