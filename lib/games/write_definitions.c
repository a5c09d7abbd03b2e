#include "games/kinds.h"
#include "games/writers.h"
#include "ledger/slug.h"
#include "source/tables/csv.h"

static void add_id_and_color(Text *text, const Release *release, uint32_t row) {
    uint32_t color = release_row(release, row)->color;
    text_addf(text, "%u;%u;%u;%u;", release->slots[row].id, color >> 16, color >> 8 & 255,
              color & 255);
}

// The game shows none of these. A key lets a later import find the place again.
static const char *title_of(const Release *release, uint32_t index) {
    const SourceRow *row = release_row(release, index);
    const Slot *slot = &release->slots[index];
    if (release->came_from_game && !row->unlisted) {
        return row->name[LEVEL_LOCATION] ? row->name[LEVEL_LOCATION] : "";
    }
    return slot->location == NONE ? "x" : row->key[LEVEL_LOCATION];
}

static void write_titled(Release *release) {
    Text text = {.arena = release->arena};
    text_add(&text, release->game == GAME_EU4 ? "province;red;green;blue;x;x\n" : "0;0;0;0;x;x\n");
    for (uint32_t i = 0; i < release->order.count; i++) {
        add_id_and_color(&text, release, release->order.items[i]);
        csv_add_game_cell(&text, title_of(release, release->order.items[i]));
        text_add(&text, ";x\n");
    }
    release_add(release, GAME_FORMS[release->game].definitions, &text);
}

// From the table, else from the map's terrain picture. NULL if neither has one.
static const char *terrain_of(const Release *release, uint32_t row) {
    const Slot *slot = &release->slots[row];
    const Geography *geography = release->geography;
    const char *name = release->listing.rows.items[slot->model].kept[KEPT_TERRAIN];
    if (!name && slot->location != NONE) {
        uint32_t terrain = geography->facts[LEVEL_LOCATION][slot->location].terrain;
        name = terrain == NONE ? NULL : geography->terrain_names.items[terrain];
    }
    if (!name || (release->came_from_game && script_is_word(name))) {
        return name;
    }
    return slug_of(release->arena, name);
}

static const char *hoi4_terrain(const Release *release, uint32_t row) {
    static const char *const USUAL[KIND_COUNT] = {"plains", "mountain", "ocean", "lakes"};
    Kind kind = release_row(release, row)->kind;
    const char *terrain = terrain_of(release, row);
    bool is_wet = string_equal(terrain, "ocean") || string_equal(terrain, "lakes");
    // The game gives its water one terrain of each kind, unless the files that we took said
    // otherwise.
    bool fits = kind_is_ground(kind) ? !is_wet : release_kept(release, row, KEPT_TERRAIN) != NULL;
    return terrain && fits ? terrain : USUAL[kind];
}

// NULL for none.
static const char *hoi4_continent(const Release *release, uint32_t row) {
    const char *kept = release_kept(release, row, KEPT_CONTINENT);
    const SourceRow *source = release_row(release, row);
    if (kept || !kind_is_ground(source->kind)) {
        return script_is_word(kept) ? kept : NULL;
    }
    const Atlas *atlas = &release->atlas;
    uint32_t place = release->slots[row].location;
    for (Level level = LEVEL_LOCATION; place != NONE && level < LEVEL_CONTINENT; level++) {
        place = atlas->places[level][place].parent;
    }
    if (place != NONE) {
        return release->words[LEVEL_CONTINENT][place];
    }
    const char *named = release->came_from_game ? source->name[LEVEL_CONTINENT] : NULL;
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
static Continents list_continents(const Release *release) {
    Continents continents = {.numbers.arena = release->arena};
    const ScriptEntry *block =
        script_find(release->kept.files[SIDE_CONTINENTS].script, "continents");
    Script kept = block ? block->children : (Script){0};
    FOR_ENTRIES (entry, kept) {
        number_continent(&continents, script_is_word(entry->name)
                                          ? entry->name
                                          : slug_of(release->arena, entry->name));
    }
    for (uint32_t i = 0; i < release->order.count; i++) {
        uint32_t row = release->order.items[i];
        const char *name =
            release->slots[row].location == NONE ? NULL : hoi4_continent(release, row);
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
static const bool *find_coasts(const Release *release) {
    uint32_t count = release->atlas.counts[LEVEL_LOCATION];
    Kind *kinds = NEW(release->arena, Kind, count);
    for (uint32_t i = 0; i < count; i++) {
        kinds[i] = release->atlas.places[LEVEL_LOCATION][i].kind;
    }
    return kinds_coastal(release->arena, &release->atlas.owners, kinds, count);
}

static void write_hoi4(Release *release) {
    Continents continents = list_continents(release);
    const bool *coastal = find_coasts(release);
    Text text = {.arena = release->arena};
    text_add(&text, "0;0;0;0;land;false;unknown;0\r\n");
    for (uint32_t i = 0; i < release->order.count; i++) {
        uint32_t row = release->order.items[i];
        const Slot *slot = &release->slots[row];
        Kind kind = release_row(release, row)->kind;
        const char *stated = slot->model == row ? release_kept(release, row, KEPT_COASTAL) : NULL;
        bool is_coastal =
            stated ? (*stated | 0x20) == 't' : slot->location != NONE && coastal[slot->location];
        const char *continent = hoi4_continent(release, row);
        uint32_t number = continent ? table_get(&continents.numbers, slice_of(continent)) : 0;
        add_id_and_color(&text, release, row);
        text_addf(&text, "%s;%s;%s;%u\r\n", KIND_NAMES[kind_is_ground(kind) ? KIND_LAND : kind],
                  is_coastal ? "true" : "false", hoi4_terrain(release, row),
                  number == NONE ? 1 : number);
    }
    release_add(release, GAME_FORMS[GAME_HOI4].definitions, &text);
    text = release_begin_script(release);
    script_open_block(&text, "continents", 0);
    for (uint32_t i = 0; i < continents.names.count; i++) {
        text_addf(&text, "\t%s\n", continents.names.items[i]);
    }
    script_close_block(&text, 0);
    release_add(release, SIDE_FORMS[SIDE_CONTINENTS].name, &text);
}

static void write_named(Release *release) {
    Text text = release_begin_script(release);
    for (uint32_t i = 0, next = 1; i < release->order.count; i++) {
        const Slot *slot = &release->slots[release->order.items[i]];
        if (slot->id != next) {
            text_addf(&text, NEXT_ID_COMMENT "%u\n", slot->id);
        }
        text_addf(&text, "%s = %06x\n", slot->word,
                  release_row(release, release->order.items[i])->color);
        next = slot->id + 1;
    }
    release_add(release, GAME_FORMS[GAME_EU5].definitions, &text);
}

static void write_templates(Release *release) {
    Script kept = release->kept.files[SIDE_TEMPLATES].script;
    uint32_t *entry_of = arena_nones(release->arena, release->listing.rows.count);
    for (uint32_t i = kept.count; i-- > 0;) {
        uint32_t row =
            kept.items[i].is_block ? listing_find(&release->listing, kept.items[i].name) : NONE;
        if (row != NONE) {
            entry_of[row] = i;
        }
    }
    Text text = release_begin_script(release);
    for (uint32_t i = 0; i < release->order.count; i++) {
        uint32_t row = release->order.items[i];
        const Slot *slot = &release->slots[row];
        uint32_t at = entry_of[row] != NONE ? entry_of[row] : entry_of[slot->model];
        const char *terrain = terrain_of(release, row);
        if (at < kept.count) {
            ScriptEntry entry = kept.items[at];
            entry.name = slot->word;
            script_write(&text, &entry, 0);
        } else if (terrain) {
            text_addf(&text, "%s = { topography = %s }\n", slot->word, terrain);
        } else {
            text_addf(&text, "%s = { }\n", slot->word);
        }
    }
    release_add(release, SIDE_FORMS[SIDE_TEMPLATES].name, &text);
}

void write_definitions(Release *release) {
    if (release->game == GAME_EU5) {
        write_named(release);
        write_templates(release);
    } else if (release->game == GAME_HOI4) {
        write_hoi4(release);
    } else {
        write_titled(release);
    }
}
