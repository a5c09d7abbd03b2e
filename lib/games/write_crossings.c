#include "games/crossings.h"
#include "games/writers.h"
#include "source/text/capped_diags.h"

enum { COORDINATES = 4, PORT_CELLS = 4 };

// The games count rows from the bottom.
static void add_point(const Release *release, Text *text, Point point) {
    text_addf(text, "%d;%d;", point.x, release->atlas.owners.canvas.height - 1 - point.y);
}

static const char *through_word(const Release *release, const char *word) {
    return word ? word : release->game == GAME_EU5 ? "" : "-1";
}

static void write_strait(const Release *release, Text *text, const Strait *strait) {
    const AtlasPlace *places = release->atlas.places[LEVEL_LOCATION];
    text_addf(text, "%s;%s;sea;%s;", release_word_of(release, strait->from),
              release_word_of(release, strait->to),
              through_word(release, strait->through == NONE
                                        ? NULL
                                        : release_word_of(release, strait->through)));
    // The older games draw the crossing between the provinces' own positions.
    if (release->game == GAME_EU5 || release->game == GAME_CK3) {
        add_point(release, text, strait->start);
        add_point(release, text, strait->end);
    } else {
        text_add(text, release->game == GAME_HOI4 ? "-1;-1;-1;-1;;" : "-1;-1;-1;-1;");
    }
    text_addf(text, "%s-%s\n", places[strait->from].key, places[strait->to].key);
}

static void write_kept_crossing(const Release *release, Text *text, const Crossing *crossing,
                                const Strait *strait) {
    const char *through = release_live_word(release, crossing->through);
    if (strait && strait->through != NONE && crossing->through != NONE &&
        !kind_is_ground(release_row(release, crossing->through)->kind)) {
        through = release_word_of(release, strait->through);
    }
    text_addf(text, "%s;%s;", release_live_word(release, crossing->from),
              release_live_word(release, crossing->to));
    csv_add_game_cell(text, crossing->cells.items[CROSSING_TYPE]);
    text_addf(text, ";%s", through_word(release, through));
    uint32_t width = CROSSING_REST + COORDINATES + (release->game == GAME_HOI4 ? 2 : 1);
    for (uint32_t i = CROSSING_REST; i < width; i++) {
        text_add_char(text, ';');
        csv_add_game_cell(text, i < crossing->cells.count         ? crossing->cells.items[i]
                                : i < CROSSING_REST + COORDINATES ? "-1"
                                                                  : "");
    }
    text_add_char(text, '\n');
}

// The straits are the map's to decide. Any other row stays for as long as both its ends do.
static void write_kept_crossings(const Release *release, Text *text, bool *written) {
    const Geography *geography = release->geography;
    Table straits = {.arena = release->arena};
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        const Strait *strait = &geography->straits.items[i];
        table_add_number(
            &straits, crossing_pair(release->row_of[strait->from], release->row_of[strait->to]), i);
    }
    const SideFile *file = &release->kept.files[SIDE_ADJACENCIES];
    Crossings kept = crossings_read(&release->listing, file);
    Diagnostics found = {.arena = release->arena};
    for (uint32_t i = 0; i < kept.count; i++) {
        const Crossing *crossing = &kept.items[i];
        const char *from = release_live_word(release, crossing->from);
        const char *to = release_live_word(release, crossing->to);
        uint32_t strait = table_get_number(&straits, crossing_pair(crossing->from, crossing->to));
        if (crossing->is_strait && strait != NONE) {
            written[strait] = true;
            write_kept_crossing(release, text, crossing, &geography->straits.items[strait]);
        } else if (!crossing->is_strait && from && to && from != to) {
            write_kept_crossing(release, text, crossing, NULL);
        } else if (!crossing->is_strait) {
            diag_warning(&found, "adjacency-dropped", crossing->where,
                         "%s and %s are not two locations on the map, so this row is left out",
                         crossing->cells.items[CROSSING_FROM], crossing->cells.items[CROSSING_TO]);
        }
    }
    diag_append_capped(&found, file->path, "such rows", release->diags);
}

static void write_adjacencies(Release *release) {
    const Geography *geography = release->geography;
    bool *written = NEW(release->arena, bool, geography->straits.count);
    Text text = {.arena = release->arena};
    text_addf(&text, "From;To;Type;Through;start_x;start_y;stop_x;stop_y;%sComment\n",
              release->game == GAME_HOI4 ? "adjacency_rule_name;" : "");
    write_kept_crossings(release, &text, written);
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        if (!written[i]) {
            write_strait(release, &text, &geography->straits.items[i]);
        }
    }
    if (release->game != GAME_EU5) {
        text_addf(&text, "-1;-1;;-1;-1;-1;-1;-1;%s\n", release->game == GAME_HOI4 ? "-1" : "");
    }
    release_add(release, SIDE_FORMS[SIDE_ADJACENCIES].name, &text);
}

static const char *word_today(const Release *release, const char *word) {
    return release_live_word(release, listing_find(&release->listing, word));
}

// A rule names provinces, which may have been retired or renumbered.
static ScriptEntry rule_today(const Release *release, ScriptEntry rule) {
    Script children = rule.children;
    bool lists_provinces = string_equal(rule.name, "required_provinces");
    if (string_equal(rule.name, "icon") && rule.value && word_today(release, rule.value)) {
        rule.value = word_today(release, rule.value);
    }
    rule.children = (Script){0};
    FOR_ENTRIES (child, children) {
        ScriptEntry entry = rule_today(release, *child);
        entry.name = lists_provinces ? word_today(release, entry.name) : entry.name;
        if (entry.name) {
            PUSH(release->arena, rule.children, entry);
        }
    }
    return rule;
}

static void write_rules(Release *release) {
    Text text = release_begin_script(release);
    FOR_ENTRIES (kept, release->kept.files[SIDE_RULES].script) {
        ScriptEntry rule = rule_today(release, *kept);
        script_write(&text, &rule, 0);
    }
    release_add(release, SIDE_FORMS[SIDE_RULES].name, &text);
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
static void write_kept_ports(const Release *release, Text *text, bool *written) {
    CsvReader csv = csv_game_reader(release->arena, release->kept.files[SIDE_PORTS].text);
    while (csv_next(&csv)) {
        uint32_t ends[2];
        for (uint32_t i = 0; i < 2; i++) {
            uint32_t row =
                listing_find(&release->listing, slice_copy(release->arena, csv_cell(&csv, i)));
            ends[i] = row == NONE ? NONE : release->slots[row].location;
        }
        if (ends[0] == NONE || ends[1] == NONE || csv.cells.count < PORT_CELLS ||
            !are_neighbors(&release->atlas, ends[0], ends[1]) ||
            kind_is_ground(release->atlas.places[LEVEL_LOCATION][ends[1]].kind)) {
            continue;
        }
        written[ends[0]] = true;
        text_addf(text, "\n%s;%s;", release_word_of(release, ends[0]),
                  release_word_of(release, ends[1]));
        for (uint32_t i = 2; i < PORT_CELLS; i++) {
            csv_add_game_cell(text, slice_copy(release->arena, csv_cell(&csv, i)));
            text_add_char(text, ';');
        }
        text_add_char(text, 'x');
    }
}

static void write_ports(Release *release) {
    uint32_t count = release->atlas.counts[LEVEL_LOCATION];
    bool *written = NEW(release->arena, bool, count);
    Text text = {.arena = release->arena};
    text_add(&text, "LandProvince;SeaZone;x;y;");
    write_kept_ports(release, &text, written);
    for (uint32_t i = 0; i < count; i++) {
        Port port = release->geography->ports[i];
        if (port.sea != NONE && !written[i]) {
            text_addf(&text, "\n%s;%s;", release_word_of(release, i),
                      release_word_of(release, port.sea));
            add_point(release, &text, port.point);
            text_add_char(&text, 'x');
        }
    }
    release_add(release, SIDE_FORMS[SIDE_PORTS].name, &text);
}

void write_crossings(Release *release) {
    write_adjacencies(release);
    if (release->game == GAME_HOI4) {
        write_rules(release);
    } else if (release->game == GAME_EU5) {
        write_ports(release);
    }
}
