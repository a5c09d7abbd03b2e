#include "games/common/adjacencies.h"
#include "games/write/writers.h"
#include "source/text/capped_diags.h"

enum { COORDINATES = 4, PORT_CELLS = 4 };

// The games count rows from the bottom.
static void add_point(const GameExport *job, Text *text, Point point) {
    text_addf(text, "%d;%d;", point.x, job->atlas.owners.canvas.height - 1 - point.y);
}

static const char *through_word(const GameExport *job, const char *word) {
    return word ? word : job->game == GAME_EU5 ? "" : "-1";
}

static void write_strait(const GameExport *job, Text *text, const Strait *strait) {
    const AtlasPlace *places = job->atlas.places[LEVEL_LOCATION];
    text_addf(
        text, "%s;%s;sea;%s;", export_word_of(job, strait->from), export_word_of(job, strait->to),
        through_word(job, strait->through == NONE ? NULL : export_word_of(job, strait->through)));
    // The older games draw the crossing between the provinces' own positions.
    if (job->game == GAME_EU5 || job->game == GAME_CK3) {
        add_point(job, text, strait->start);
        add_point(job, text, strait->end);
    } else {
        text_add(text, job->game == GAME_HOI4 ? "-1;-1;-1;-1;;" : "-1;-1;-1;-1;");
    }
    text_addf(text, "%s-%s\n", places[strait->from].key, places[strait->to].key);
}

static void write_kept_adjacency(const GameExport *job, Text *text, const AdjacencyRow *adjacency,
                                 const Strait *strait) {
    const char *through = export_live_word(job, adjacency->through);
    if (strait && strait->through != NONE && adjacency->through != NONE &&
        !kind_is_ground(export_source(job, adjacency->through)->kind)) {
        through = export_word_of(job, strait->through);
    }
    text_addf(text, "%s;%s;", export_live_word(job, adjacency->from),
              export_live_word(job, adjacency->to));
    csv_add_game_cell(text, adjacency->cells.items[ADJACENCY_TYPE]);
    text_addf(text, ";%s", through_word(job, through));
    uint32_t width = ADJACENCY_REST + COORDINATES + (job->game == GAME_HOI4 ? 2 : 1);
    for (uint32_t i = ADJACENCY_REST; i < width; i++) {
        text_add_char(text, ';');
        csv_add_game_cell(text, i < adjacency->cells.count         ? adjacency->cells.items[i]
                                : i < ADJACENCY_REST + COORDINATES ? "-1"
                                                                   : "");
    }
    text_add_char(text, '\n');
}

// The straits are the map's to decide. Any other row stays for as long as both its ends do.
static void write_kept_adjacencies(const GameExport *job, Text *text, bool *written) {
    const Geography *geography = job->geography;
    Table straits = {.arena = job->arena};
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        const Strait *strait = &geography->straits.items[i];
        table_add_number(&straits,
                         adjacency_pair(job->row_of[strait->from], job->row_of[strait->to]), i);
    }
    const GameFile *file = &job->kept.files[SIDE_ADJACENCIES];
    AdjacencyRows kept = adjacencies_read(&job->table, file);
    Diagnostics found = {.arena = job->arena};
    for (uint32_t i = 0; i < kept.count; i++) {
        const AdjacencyRow *adjacency = &kept.items[i];
        const char *from = export_live_word(job, adjacency->from);
        const char *to = export_live_word(job, adjacency->to);
        uint32_t strait =
            table_get_number(&straits, adjacency_pair(adjacency->from, adjacency->to));
        if (adjacency->is_strait && strait != NONE) {
            written[strait] = true;
            write_kept_adjacency(job, text, adjacency, &geography->straits.items[strait]);
        } else if (!adjacency->is_strait && from && to && from != to) {
            write_kept_adjacency(job, text, adjacency, NULL);
        } else if (!adjacency->is_strait) {
            diag_warning(&found, "adjacency-dropped", adjacency->where,
                         "%s and %s are not two locations on the map, so this row is left out",
                         adjacency->cells.items[ADJACENCY_FROM],
                         adjacency->cells.items[ADJACENCY_TO]);
        }
    }
    diag_append_capped(&found, file->path, "such rows", job->diags);
}

static void write_adjacencies(GameExport *job) {
    const Geography *geography = job->geography;
    bool *written = NEW(job->arena, bool, geography->straits.count);
    Text text = {.arena = job->arena};
    text_addf(&text, "From;To;Type;Through;start_x;start_y;stop_x;stop_y;%sComment\n",
              job->game == GAME_HOI4 ? "adjacency_rule_name;" : "");
    write_kept_adjacencies(job, &text, written);
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        if (!written[i]) {
            write_strait(job, &text, &geography->straits.items[i]);
        }
    }
    if (job->game != GAME_EU5) {
        text_addf(&text, "-1;-1;;-1;-1;-1;-1;-1;%s\n", job->game == GAME_HOI4 ? "-1" : "");
    }
    export_add_text(job, SIDE_FORMS[SIDE_ADJACENCIES].name, &text);
}

static const char *word_today(const GameExport *job, const char *word) {
    return export_live_word(job, game_table_find(&job->table, word));
}

// A rule names provinces, which may have been retired or renumbered.
static ScriptEntry rule_today(const GameExport *job, ScriptEntry rule) {
    Script children = rule.children;
    bool lists_provinces = string_equal(rule.name, "required_provinces");
    if (string_equal(rule.name, "icon") && rule.value && word_today(job, rule.value)) {
        rule.value = word_today(job, rule.value);
    }
    rule.children = (Script){0};
    FOR_ENTRIES (child, children) {
        ScriptEntry entry = rule_today(job, *child);
        entry.name = lists_provinces ? word_today(job, entry.name) : entry.name;
        if (entry.name) {
            PUSH(job->arena, rule.children, entry);
        }
    }
    return rule;
}

static void write_rules(GameExport *job) {
    Text text = export_begin_script(job);
    FOR_ENTRIES (kept, job->kept.files[SIDE_RULES].script) {
        ScriptEntry rule = rule_today(job, *kept);
        script_write(&text, &rule, 0);
    }
    export_add_text(job, SIDE_FORMS[SIDE_RULES].name, &text);
}

static bool are_neighbors(const Atlas *atlas, uint32_t one, uint32_t other) {
    for (uint32_t i = atlas->neighbors.first[one]; i < atlas->neighbors.first[one + 1]; i++) {
        if (atlas->neighbors.links[i].to == other) {
            return true;
        }
    }
    return false;
}

// A port that the game had stays where it was, for as long as its location touches that water.
static void write_kept_ports(const GameExport *job, Text *text, bool *written) {
    CsvReader csv = csv_game_reader(job->arena, job->kept.files[SIDE_PORTS].text);
    while (csv_next(&csv)) {
        uint32_t ends[2];
        for (uint32_t i = 0; i < 2; i++) {
            uint32_t row = game_table_find(&job->table, slice_copy(job->arena, csv_cell(&csv, i)));
            ends[i] = row == NONE ? NONE : job->rows[row].location;
        }
        if (ends[0] == NONE || ends[1] == NONE || csv.cells.count < PORT_CELLS ||
            !are_neighbors(&job->atlas, ends[0], ends[1]) ||
            kind_is_ground(job->atlas.places[LEVEL_LOCATION][ends[1]].kind)) {
            continue;
        }
        written[ends[0]] = true;
        text_addf(text, "\n%s;%s;", export_word_of(job, ends[0]), export_word_of(job, ends[1]));
        for (uint32_t i = 2; i < PORT_CELLS; i++) {
            csv_add_game_cell(text, slice_copy(job->arena, csv_cell(&csv, i)));
            text_add_char(text, ';');
        }
        text_add_char(text, 'x');
    }
}

static void write_ports(GameExport *job) {
    uint32_t count = job->atlas.counts[LEVEL_LOCATION];
    bool *written = NEW(job->arena, bool, count);
    Text text = {.arena = job->arena};
    text_add(&text, "LandProvince;SeaZone;x;y;");
    write_kept_ports(job, &text, written);
    for (uint32_t i = 0; i < count; i++) {
        Port port = job->geography->ports[i];
        if (port.sea != NONE && !written[i]) {
            text_addf(&text, "\n%s;%s;", export_word_of(job, i), export_word_of(job, port.sea));
            add_point(job, &text, port.point);
            text_add_char(&text, 'x');
        }
    }
    export_add_text(job, SIDE_FORMS[SIDE_PORTS].name, &text);
}

void write_crossings(GameExport *job) {
    write_adjacencies(job);
    if (job->game == GAME_HOI4) {
        write_rules(job);
    } else if (job->game == GAME_EU5) {
        write_ports(job);
    }
}
