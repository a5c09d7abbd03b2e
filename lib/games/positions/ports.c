// ports.csv of EU5 and Imperator: a coastal location, its sea, and a point in that.
#include "games/positions/formats.h"
#include "games/positions/spots.h"

static const char *ports_name(const GameExport *job) {
    return mod_stated_name(job->mod, &job->map_files, "ports", "ports.csv");
}

// Imperator's mods have either separator, and a spreadsheet may have changed it.
static CsvReader ports_reader(const GameFile *file, const PortsForm *form) {
    CsvReader csv = game_file_csv(file);
    CsvReader first = csv;
    bool has_row = csv_next(&first);
    csv.separator = (char)(!has_row ? form->separator : first.cells.count > 1 ? ';' : ',');
    return csv;
}

// As in `end,end,-1,-1,`, where the game may stop reading. EU5 may have a location of that name.
static bool is_end_row(const CsvReader *csv) {
    Slice land = csv_cell(csv, 0);
    return slice_is(land, "-1") || (slice_is(land, "end") && slice_is(csv_cell(csv, 1), "end"));
}

static void read_ports(MarkFile *file, CsvReader csv, Diagnostics *unread) {
    for (bool is_first = true; csv_next(&csv); is_first = false) {
        Mark mark = marks_begin(file, 0, game_file_row(file->file, &csv), 1);
        if (is_end_row(&csv)) {
            file->end_row = file->end_row ? file->end_row : mark.span.start;
            continue;
        }
        mark.fields[MARK_LOCATION] = marks_cell(file->file, &csv, 0);
        mark.fields[MARK_SEA] = marks_cell(file->file, &csv, 1);
        mark.row = marks_row_at(file, mark.fields[MARK_LOCATION]);
        mark.sea = marks_row_at(file, mark.fields[MARK_SEA]);
        if (marks_read_point(file, &mark, marks_cell(file->file, &csv, 2),
                             marks_cell(file->file, &csv, 3)) &&
            mark.fields[MARK_LOCATION].end > mark.fields[MARK_LOCATION].start &&
            mark.fields[MARK_SEA].end > mark.fields[MARK_SEA].start) {
            PUSH(file->scratch, file->marks, mark);
        } else if (!is_first || mark.row != NONE) {
            marks_tell_unread(file, unread, (Where){.line = csv.line}, "land, sea, x, y");
        }
    }
}

// By row: whether a port names it as its sea.
static bool *seas_served(const MarkFile *file) {
    bool *served = NEW(file->scratch, bool, file->survey->row_count);
    FOR_EACH (mark, file->marks) {
        if (mark->sea != NONE && mark->row != NONE && !mark->is_removed) {
            served[mark->sea] = true;
        }
    }
    return served;
}

// Two seas that were merged may each have had a port in one location.
static void drop_doubles(MarkFile *file) {
    Table pairs = {.arena = file->scratch};
    for (int is_changed = 0; is_changed < 2; is_changed++) {
        FOR_EACH (mark, file->marks) {
            if (!mark->is_removed && mark->has_new_sea == is_changed &&
                !table_claim_number(&pairs, (uint64_t)mark->row << 32 | mark->sea)) {
                mark->is_removed = is_changed;
            }
        }
    }
}

// What a sea has of passable land.
typedef struct {
    uint32_t land, sides; // the location with the longest shore on it, if there are any sides
    bool is_old;          // it had such a shore before the edits
} SeaShore;

static SeaShore *sea_shores(const MarkFile *file) {
    const Survey *survey = file->survey;
    const GameExport *job = survey->job;
    SeaShore *shores = NEW(file->scratch, SeaShore, survey->row_count);
    FOR_VALUES (land, job->order) {
        Adjacency neighbors = job->atlas.neighbors;
        uint32_t location = job->rows[land].location;
        if (!(survey->sites[land] & SITES_PASSABLE)) {
            continue;
        }
        for (uint32_t i = neighbors.first[location]; i < neighbors.first[location + 1]; i++) {
            uint32_t sea = job->row_of[neighbors.links[i].to];
            SeaShore *shore = &shores[sea];
            if (survey->sites[sea] == SITE_SEA && survey->sites[land] == SITE_COAST &&
                neighbors.links[i].sides > shore->sides) {
                shore->land = land;
                shore->sides = neighbors.links[i].sides;
            }
            shore->is_old |= survey->past_sites && survey_had_shore(survey, land, sea) &&
                             !survey_entered(survey, land, SITES_PASSABLE);
        }
    }
    return shores;
}

static void serve_seas(MarkFile *file, const bool *were_served) {
    const Survey *survey = file->survey;
    const bool *served = seas_served(file);
    const SeaShore *shores = sea_shores(file);
    FOR_VALUES (sea, survey->job->order) {
        SeaShore shore = shores[sea];
        if (shore.sides && !served[sea] &&
            (survey->fills || were_served[sea] || !shore.is_old ||
             survey_entered(survey, sea, SITE_SEA))) {
            Mark *mark = marks_add(file, 0, shore.land);
            mark->sea = sea;
            mark->points[0].at = spot_middle(survey, shore.land);
            marks_place(file, mark, 0);
        }
    }
}

static GameFile *open_ports(Survey *survey, const PortsForm *form) {
    const GameExport *job = survey->job;
    const char *name = ports_name(job);
    // Our default.map names the file, so a folder that holds no mod must have it.
    if (job->came_from_game && !job->is_in_mod && !mod_file(job->mod, name)->exists) {
        game_file_begin(mod_file(job->mod, name), form->header);
        survey->fills = true;
    }
    return marks_open(survey, name, form->header, SITES_COASTAL);
}

void write_ports(Survey *survey, const PortsForm *form) {
    bool fills = survey->fills;
    MarkRole role = {.covers = SITES_COASTAL, {SPOT_OFFSHORE}, .pattern = form->pattern};
    MarkFile file = {survey, survey->job->arena, open_ports(survey, form), &role, .role_count = 1};
    if (file.file) {
        Diagnostics unread = {.arena = survey->job->arena};
        read_ports(&file, ports_reader(file.file, form), &unread);
        marks_tell_all_unread(&file, &unread);
        role.is_required = !file.marks.count;
        const bool *were_served = seas_served(&file);
        marks_follow(&file);
        drop_doubles(&file);
        if (form->serves_every_sea) {
            serve_seas(&file, were_served);
        }
        marks_write(&file);
    }
    survey->fills = fills;
}

static void check_ends(RuleCheck *check, const GameFile *ports) {
    static const GameRule RULE = {DIAG_RULE_POSITIONS, "faults in how ports.csv is saved",
                                  "save it without that"};
    Slice saved = ports->decoded.saved;
    Where where = {.file = ports->path};
    if (slice_without_bom(saved).size < saved.size) {
        rule_breach(check, &RULE, "start", where, "this file starts with a byte order mark");
    }
    if (saved.size && saved.bytes[saved.size - 1] == '\n') {
        rule_breach(check, &RULE, "end", where, "this file ends with a line end");
    }
}

void check_ports(RuleCheck *check, const PortsForm *form) {
    static const GameRule RULE = {DIAG_RULE_POSITIONS, "sea zones without a port",
                                  "add a row with that sea zone, or export with --mend"};
    GameExport *job = check->job;
    GameFile *ports = mod_file(job->mod, ports_name(job));
    if (!ports->exists) {
        return;
    }
    check_ends(check, ports);
    Survey survey = survey_now(job);
    MarkFile file = {&survey, job->arena, .file = ports};
    read_ports(&file, ports_reader(ports, form), &(Diagnostics){.arena = job->arena});
    const bool *served = seas_served(&file);
    const SeaShore *shores = sea_shores(&file);
    FOR_VALUES (sea, job->order) {
        if (shores[sea].sides && !served[sea]) {
            rule_row_breach(check, &RULE, sea, (Where){.file = ports->path},
                            "the sea zone %s touches passable land (%s), but no port is on it",
                            job->rows[sea].word, job->rows[shores[sea].land].word);
        }
    }
}
