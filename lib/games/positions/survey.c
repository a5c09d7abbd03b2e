#include "games/positions/survey.h"

#include "base/hash.h"

// In the baseline: each row's site, unless that is the first of these, and the pictures that the
// mod's positions have followed.
#define SITE_FIELD "site"
#define POSITIONS "the positions"

static const struct {
    uint8_t site;
    const char *name;
} SITE_NAMES[] = {
    {SITE_INLAND, "inland"},
    {SITE_NONE, "none"},
    {SITE_COAST, "coast"},
    {SITE_WASTE_INLAND, "waste"},
    {SITE_WASTE_COAST, "waste coast"},
    {SITE_SEA, "sea"},
    {SITE_LAKE, "lake"},
};

typedef struct {
    Survey *survey;
    Indexes owners; // by berth
} BerthFinder;

// `here` is the row at the pixel, and `there` that across its side.
static void note_side(BerthFinder *finder, Point at, uint32_t here, uint32_t there, uint8_t side) {
    Survey *survey = finder->survey;
    Arena *arena = survey->job->arena;
    Point across = canvas_beside(survey->now.canvas, at, side);
    if ((survey->sites[here] & SITES_GROUND) && survey->sites[there] == SITE_SEA) {
        PUSH(arena, survey->berths, (Berth){at, across, there, side});
        PUSH(arena, finder->owners, here);
    } else if ((survey->sites[there] & SITES_GROUND) && survey->sites[here] == SITE_SEA) {
        PUSH(arena, survey->berths, (Berth){across, at, here, (uint8_t)(PIXEL_SIDES - 1 - side)});
        PUSH(arena, finder->owners, there);
    }
}

static void find_berths(Survey *survey) {
    enum { NORTH = 0, EAST = 2 };
    BerthFinder finder = {survey, {0}};
    const RunMap *now = &survey->now;
    RunMap lowered = *now;
    lowered.top++;
    lowered.bottom++;
    for (int32_t y = 0; y < now->bottom; y++) {
        FOR_OVERLAPS(overlap, now, &lowered, y) {
            uint32_t here = overlap.a->value;
            uint32_t above = overlap.b->value;
            bool is_shore = (survey->sites[here] == SITE_SEA) != (survey->sites[above] == SITE_SEA);
            for (int32_t x = overlap.x0; is_shore && x < overlap.x1; x++) {
                note_side(&finder, (Point){x, y}, here, above, NORTH);
            }
        }
        FOR_RUNS (run, now, y) {
            bool is_last = run->x1 == now->canvas.width;
            const Run *next = is_last ? &now->runs.items[runmap_row(now, y)] : run + 1;
            if (!is_last || now->canvas.wrap) {
                note_side(&finder, (Point){run->x1 - 1, y}, run->value, next->value, EAST);
            }
        }
    }
    survey->berths_of = sort_into_buckets(survey->job->arena, finder.owners.items,
                                          finder.owners.count, survey->row_count);
}

static uint8_t with_coast(uint8_t site) {
    return site == SITE_INLAND ? SITE_COAST : site == SITE_WASTE_INLAND ? SITE_WASTE_COAST : site;
}

static uint8_t site_of_kind(const GameExport *job, uint32_t row) {
    static const uint8_t SITES[KIND_COUNT] = {[KIND_LAND] = SITE_INLAND,
                                              [KIND_IMPASSABLE] = SITE_WASTE_INLAND,
                                              [KIND_SEA] = SITE_SEA,
                                              [KIND_LAKE] = SITE_LAKE};
    bool is_seen = job->rows[row].location != NONE && !job->rows[row].is_padding;
    return is_seen ? SITES[export_source(job, row)->kind] : SITE_NONE;
}

Survey survey_now(GameExport *job) {
    Survey survey = {job, job->table.rows.count,
                     .now = runmap_copy(job->arena, &job->atlas.owners)};
    // HOI4 and EU4 read the coasts from the picture, across the seam too. The others take them from
    // the ports, so a coast that is closed by hand has none.
    bool goes_by_picture = job->game->always_wraps;
    survey.now.canvas.wrap |= goes_by_picture;
    FOR_EACH (run, survey.now.runs) {
        run->value = job->row_of[run->value];
    }
    survey.sites = NEW(job->arena, uint8_t, survey.row_count);
    for (uint32_t row = 0; row < survey.row_count; row++) {
        survey.sites[row] = site_of_kind(job, row);
    }
    find_berths(&survey);
    for (uint32_t row = 0; row < survey.row_count; row++) {
        if (bucket_size(survey.berths_of, row) &&
            (goes_by_picture || job->geography->ports[job->rows[row].location].sea != NONE)) {
            survey.sites[row] = with_coast(survey.sites[row]);
        }
    }
    return survey;
}

static const char *picture_hash(const GameExport *job) {
    uint64_t hash = 0;
    FOR_EACH (run, job->atlas.owners.runs) {
        uint32_t color = export_source(job, job->row_of[run->value])->color;
        hash = hash_number((uint64_t)run->x1 << 32 | color, hash);
    }
    return string_format(job->arena, "%016llx", (unsigned long long)hash);
}

// The modder may have put the new picture in the mod already, so the baseline says whether the
// positions have followed it.
static void find_formers(Survey *survey) {
    const GameExport *job = survey->job;
    bool is_edited = false;
    for (uint32_t row = 0; job->baseline && row < survey->row_count; row++) {
        is_edited |= job->rows[row].is_reshaped;
    }
    const char *hash = is_edited && job->is_in_mod ? picture_hash(job) : NULL;
    bool have_followed = hash && baseline_was_exported(job->baseline, POSITIONS, "pixels", hash);
    if (hash) {
        baseline_add(job->baseline, SAID_BY_EXPORT, POSITIONS, "pixels", hash);
    }
    bool replaces = (job->is_in_mod || !job->came_from_game) && job->replaced.runs.count;
    bool imported_counts = job->imported.runs.count && (replaces || !have_followed);
    survey->formers[1] = imported_counts ? job->imported : replaces ? job->replaced : survey->now;
    survey->formers[0] = replaces ? job->replaced : survey->formers[1];
    survey->was_painted = NEW(job->arena, bool, survey->row_count);
    FOR_EACH (run, survey->formers[0].runs) {
        if (run->value != NONE) {
            survey->was_painted[run->value] = true;
        }
    }
}

static const char *site_name(uint8_t site) {
    size_t i = 0;
    while (SITE_NAMES[i].site != site) {
        i++;
    }
    return SITE_NAMES[i].name;
}

static void recall_sites(Survey *survey, uint32_t row) {
    const GameExport *job = survey->job;
    const char *subject = job->rows[row].subject;
    const char *first = baseline_imported(job->baseline, SAID_BY_MAP, subject, SITE_FIELD);
    uint8_t site = job->rows[row].is_new ? SITE_NONE : SITE_INLAND;
    for (size_t i = 0; i < COUNT_OF(SITE_NAMES); i++) {
        site = string_equal(first, SITE_NAMES[i].name) ? SITE_NAMES[i].site : site;
        if (baseline_was_exported(job->baseline, subject, SITE_FIELD, SITE_NAMES[i].name)) {
            survey->past_sites[row] |= SITE_NAMES[i].site;
        }
    }
    survey->first_sites[row] = site;
    if (survey->sites[row] != site) {
        baseline_add(job->baseline, SAID_BY_EXPORT, subject, SITE_FIELD,
                     site_name(survey->sites[row]));
    }
}

static void find_past_sites(Survey *survey) {
    const GameExport *job = survey->job;
    survey->first_sites = NEW(job->arena, uint8_t, survey->row_count);
    survey->past_sites = NEW(job->arena, uint8_t, survey->row_count);
    for (uint32_t row = 0; row < survey->row_count; row++) {
        const ExportRow *exported = &job->rows[row];
        uint8_t site = survey->sites[row];
        survey->first_sites[row] = exported->is_new ? SITE_NONE : site_of_kind(job, row);
        if (job->is_importing && exported->record != NONE && site != SITE_INLAND) {
            baseline_add(job->baseline, SAID_BY_MAP, exported->subject, SITE_FIELD,
                         site_name(site));
        } else if (!job->is_importing && job->baseline && exported->record != NONE) {
            recall_sites(survey, row);
        }
        survey->past_sites[row] |= survey->first_sites[row];
    }
}

typedef struct {
    Survey *survey;
    const RunMap *picture;
} FormerShores;

static bool has_been_sea(const Survey *survey, uint32_t row) {
    return (survey->past_sites[row] | survey->sites[row]) & SITE_SEA;
}

static void note_former_shore(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    const FormerShores *shores = context;
    Survey *survey = shores->survey;
    uint32_t rows[2] = {shores->picture->runs.items[a].value, shores->picture->runs.items[b].value};
    for (int i = 0; rows[0] != NONE && rows[1] != NONE && i < 2; i++) {
        uint32_t land = rows[i];
        if (!has_been_sea(survey, rows[1 - i])) {
            continue;
        }
        table_claim_number(&survey->former_shores, (uint64_t)land << 32 | rows[1 - i]);
        // Without a baseline, the picture alone tells what had a coast.
        if (!survey->job->baseline) {
            survey->past_sites[land] = survey->first_sites[land] =
                with_coast(survey->first_sites[land]);
        }
    }
}

Survey survey_with_past(GameExport *job) {
    Survey survey = survey_now(job);
    survey.mends = job->flags.mend || !job->came_from_game;
    survey.fills = survey.mends || (!job->baseline && !job->is_in_mod);
    survey.former_shores.arena = job->arena;
    find_past_sites(&survey);
    if (job->is_importing) {
        return survey;
    }
    find_formers(&survey);
    for (size_t i = 0; i < COUNT_OF(survey.formers); i++) {
        survey.formers[i].canvas = survey.now.canvas;
        if (!i || survey.formers[i].runs.items != survey.formers[0].runs.items) {
            runmap_touches(&survey.formers[i], note_former_shore,
                           &(FormerShores){&survey, &survey.formers[i]});
        }
    }
    return survey;
}

bool survey_had_shore(const Survey *survey, uint32_t land, uint32_t sea) {
    return table_get_number(&survey->former_shores, (uint64_t)land << 32 | sea) != NONE;
}

const Berth *survey_berth(const Survey *survey, uint32_t row, uint32_t sea, Point near) {
    const Berth *best = NULL;
    int64_t least = INT64_MAX;
    for (uint32_t i = survey->berths_of.first[row]; i < survey->berths_of.first[row + 1]; i++) {
        const Berth *berth = &survey->berths.items[survey->berths_of.items[i]];
        int64_t distance2 = canvas_distance2(survey->now.canvas, near, berth->water);
        if ((sea == NONE || berth->sea == sea) && distance2 < least) {
            best = berth;
            least = distance2;
        }
    }
    return best;
}
