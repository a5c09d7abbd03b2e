#include "games/common/kind_lists.h"
#include "games/write/writers.h"
#include "ledger/slug.h"
#include "source/tables/csv.h"

static void add_id_and_color(Text *text, const GameExport *job, uint32_t row) {
    uint32_t color = export_source(job, row)->color;
    text_addf(text, "%u;%u;%u;%u;", job->rows[row].id, color >> 16, color >> 8 & 255, color & 255);
}

// The game shows none of these. A key lets a later import find the place again.
static const char *title_of(const GameExport *job, uint32_t index) {
    const SourceRow *row = export_source(job, index);
    const ExportRow *exported = &job->rows[index];
    if (job->came_from_game && !row->unlisted) {
        return row->name[LEVEL_LOCATION] ? row->name[LEVEL_LOCATION] : "";
    }
    return exported->location == NONE ? "x" : row->key[LEVEL_LOCATION];
}

static void write_titled(GameExport *job) {
    Text text = {.arena = job->arena};
    text_add(&text, job->game == GAME_EU4 ? "province;red;green;blue;x;x\n" : "0;0;0;0;x;x\n");
    for (uint32_t i = 0; i < job->order.count; i++) {
        add_id_and_color(&text, job, job->order.items[i]);
        csv_add_game_cell(&text, title_of(job, job->order.items[i]));
        text_add(&text, ";x\n");
    }
    export_add_text(job, GAME_FORMS[job->game].definitions, &text);
}

// From the table, else from the map's terrain picture. NULL if neither has one.
static const char *terrain_of(const GameExport *job, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    const Geography *geography = job->geography;
    const char *name = job->table.rows.items[exported->model].kept[KEPT_TERRAIN];
    if (!name && exported->location != NONE) {
        uint32_t terrain = geography->facts[LEVEL_LOCATION][exported->location].terrain;
        name = terrain == NONE ? NULL : geography->terrain_names.items[terrain];
    }
    if (!name || (job->came_from_game && script_is_word(name))) {
        return name;
    }
    return slug_of(job->arena, name);
}

static const char *hoi4_terrain(const GameExport *job, uint32_t row) {
    static const char *const USUAL[KIND_COUNT] = {"plains", "mountain", "ocean", "lakes"};
    Kind kind = export_source(job, row)->kind;
    const char *terrain = terrain_of(job, row);
    bool is_wet = string_equal(terrain, "ocean") || string_equal(terrain, "lakes");
    // The game gives its water one terrain of each kind, unless the files that we took said
    // otherwise.
    bool fits = kind_is_ground(kind) ? !is_wet : export_kept(job, row, KEPT_TERRAIN) != NULL;
    return terrain && fits ? terrain : USUAL[kind];
}

// NULL for none.
static const char *hoi4_continent(const GameExport *job, uint32_t row) {
    const char *kept = export_kept(job, row, KEPT_CONTINENT);
    const SourceRow *source = export_source(job, row);
    if (kept || !kind_is_ground(source->kind)) {
        return script_is_word(kept) ? kept : NULL;
    }
    const Atlas *atlas = &job->atlas;
    uint32_t place = job->rows[row].location;
    for (Level level = LEVEL_LOCATION; place != NONE && level < LEVEL_CONTINENT; level++) {
        place = atlas->places[level][place].parent;
    }
    if (place != NONE) {
        return job->words[LEVEL_CONTINENT][place];
    }
    const char *named = job->came_from_game ? source->name[LEVEL_CONTINENT] : NULL;
    return script_is_word(named) ? named : NO_CONTINENT;
}

typedef struct {
    Strings names;
    Table numbers;
} Continents;

static uint32_t number_continent(Continents *continents, const char *name) {
    uint32_t number = table_add(&continents->numbers, slice_of(name), continents->names.count + 1);
    if (number > continents->names.count) {
        PUSH(continents->numbers.arena, continents->names, name);
    }
    return number;
}

// Those that the game had keep their numbers. A placeholder opens none of its own.
static Continents list_continents(const GameExport *job) {
    Continents continents = {.numbers.arena = job->arena};
    const ScriptEntry *block = script_find(job->kept.files[SIDE_CONTINENTS].script, "continents");
    Script kept = block ? block->children : (Script){0};
    FOR_ENTRIES (entry, kept) {
        number_continent(&continents, script_is_word(entry->name)
                                          ? entry->name
                                          : slug_of(job->arena, entry->name));
    }
    for (uint32_t i = 0; i < job->order.count; i++) {
        uint32_t row = job->order.items[i];
        const char *name = job->rows[row].location == NONE ? NULL : hoi4_continent(job, row);
        if (name) {
            number_continent(&continents, name);
        }
    }
    if (!continents.names.count) {
        number_continent(&continents, NO_CONTINENT);
    }
    return continents;
}

// Of the mended picture, which is the one that the game checks the column against.
static const bool *find_coasts(const GameExport *job) {
    uint32_t count = job->atlas.counts[LEVEL_LOCATION];
    Kind *kinds = NEW(job->arena, Kind, count);
    for (uint32_t i = 0; i < count; i++) {
        kinds[i] = job->atlas.places[LEVEL_LOCATION][i].kind;
    }
    return kinds_coastal(job->arena, &job->atlas.owners, kinds, count);
}

static void write_hoi4(GameExport *job) {
    Continents continents = list_continents(job);
    const bool *coastal = find_coasts(job);
    Text text = {.arena = job->arena};
    text_add(&text, "0;0;0;0;land;false;unknown;0\r\n");
    for (uint32_t i = 0; i < job->order.count; i++) {
        uint32_t row = job->order.items[i];
        const ExportRow *exported = &job->rows[row];
        Kind kind = export_source(job, row)->kind;
        const char *stated = exported->model == row ? export_kept(job, row, KEPT_COASTAL) : NULL;
        bool is_coastal = stated ? (*stated | 0x20) == 't'
                                 : exported->location != NONE && coastal[exported->location];
        const char *continent = hoi4_continent(job, row);
        uint32_t number = continent ? table_get(&continents.numbers, slice_of(continent)) : 0;
        add_id_and_color(&text, job, row);
        text_addf(&text, "%s;%s;%s;%u\r\n", KIND_NAMES[kind_is_ground(kind) ? KIND_LAND : kind],
                  is_coastal ? "true" : "false", hoi4_terrain(job, row),
                  number == NONE ? 1 : number);
    }
    export_add_text(job, GAME_FORMS[GAME_HOI4].definitions, &text);
    text = export_begin_script(job);
    script_open_block(&text, "continents", 0);
    for (uint32_t i = 0; i < continents.names.count; i++) {
        text_addf(&text, "\t%s\n", continents.names.items[i]);
    }
    script_close_block(&text, 0);
    export_add_text(job, SIDE_FORMS[SIDE_CONTINENTS].name, &text);
}

static void write_named(GameExport *job) {
    Text text = export_begin_script(job);
    for (uint32_t i = 0, next = 1; i < job->order.count; i++) {
        const ExportRow *exported = &job->rows[job->order.items[i]];
        if (exported->id != next) {
            text_addf(&text, NEXT_ID_COMMENT "%u\n", exported->id);
        }
        text_addf(&text, "%s = %06x\n", exported->word,
                  export_source(job, job->order.items[i])->color);
        next = exported->id + 1;
    }
    export_add_text(job, GAME_FORMS[GAME_EU5].definitions, &text);
}

static void write_templates(GameExport *job) {
    Script kept = job->kept.files[SIDE_TEMPLATES].script;
    uint32_t *entry_of = arena_nones(job->arena, job->table.rows.count);
    for (uint32_t i = kept.count; i-- > 0;) {
        uint32_t row =
            kept.items[i].is_block ? game_table_find(&job->table, kept.items[i].name) : NONE;
        if (row != NONE) {
            entry_of[row] = i;
        }
    }
    Text text = export_begin_script(job);
    for (uint32_t i = 0; i < job->order.count; i++) {
        uint32_t row = job->order.items[i];
        const ExportRow *exported = &job->rows[row];
        uint32_t at = entry_of[row] != NONE ? entry_of[row] : entry_of[exported->model];
        const char *terrain = terrain_of(job, row);
        if (at < kept.count) {
            ScriptEntry entry = kept.items[at];
            entry.name = exported->word;
            script_write(&text, &entry, 0);
        } else if (terrain) {
            text_addf(&text, "%s = { topography = %s }\n", exported->word, terrain);
        } else {
            text_addf(&text, "%s = { }\n", exported->word);
        }
    }
    export_add_text(job, SIDE_FORMS[SIDE_TEMPLATES].name, &text);
}

void write_definitions(GameExport *job) {
    if (job->game == GAME_EU5) {
        write_named(job);
        write_templates(job);
    } else if (job->game == GAME_HOI4) {
        write_hoi4(job);
    } else {
        write_titled(job);
    }
}
