// continent.txt, on the way out. definition.csv counts its names from 1, so they keep their order.
#include "games/common/script_edit.h"
#include "games/entries/localisation.h"
#include "games/hoi4/hoi4.h"
#include "games/write/game_export.h"
#include "ledger/slug.h"

// NULL for none. An imported map is never given a continent that mapc made up.
static const char *continent_of(const GameExport *job, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    const SourceRow *source = export_source(job, exported->model);
    uint32_t place = export_continent(job, row);
    bool is_named =
        place != NONE && !(job->came_from_game && export_is_made_up(job, LEVEL_CONTINENT, place));
    if (exported->origin != NONE && !job->table.rows.items[row].kept[KEPT_CONTINENT] &&
        (!is_named || place == export_continent(job, exported->origin))) {
        return continent_of(job, exported->origin);
    }
    const char *kept = export_kept(job, row, KEPT_CONTINENT);
    if (kept || !kind_is_ground(source->kind)) {
        return script_is_word(kept) && !string_equal(kept, LISTED_NOWHERE) ? kept : NULL;
    }
    if (is_named) {
        return job->words[LEVEL_CONTINENT][place];
    }
    const char *stated = job->came_from_game ? source->name[LEVEL_CONTINENT] : NULL;
    return script_is_word(stated) ? stated : NO_CONTINENT;
}

typedef struct {
    Table numbers; // by name
    uint32_t count;
    Text added; // lines
} ContinentNumbers;

static void number_listed(const GameExport *job, GameFile *file, ContinentNumbers *continents,
                          Localisation *names) {
    Script listed = script_block(file->script, "continents");
    FOR_EACH (entry, listed) {
        uint32_t number = ++continents->count;
        const char *key =
            key_is_valid(slice_of(entry->name)) ? entry->name : slug_of(job->arena, entry->name);
        const Record *record = record_find(job->ledger, LEVEL_CONTINENT, key);
        table_add(&continents->numbers, slice_of(entry->name), number);
        if (record && record_is_rekeyed(record)) {
            const char *today = record_rekeyed_to(job->ledger, record)->key;
            table_add(&continents->numbers, slice_of(today), number);
            script_set_name(file, entry, today);
            localisation_copy(names, today, entry->name);
        }
    }
}

// 0 if it has none.
static uint32_t known_number(const GameExport *job, const ContinentNumbers *continents,
                             const char *name) {
    uint32_t number = table_get(&continents->numbers, slice_of(name));
    if (number == NONE && job->came_from_game &&
        slice_starts_with(slice_of(name), UNNAMED_CONTINENT)) {
        number = cell_as_whole(slice_of(name + strlen(UNNAMED_CONTINENT)), MAX_CONTINENTS);
    }
    return number == NONE ? 0 : number;
}

static uint32_t add_continent(ContinentNumbers *continents, const char *name) {
    text_addf(&continents->added, "%s\n", name);
    return table_add(&continents->numbers, slice_of(name), ++continents->count);
}

static void fill_up_to(ContinentNumbers *continents, uint32_t highest) {
    while (continents->count < highest) {
        add_continent(continents, string_format(continents->added.arena, UNNAMED_CONTINENT "%u",
                                                continents->count + 1));
    }
}

static void write_added(GameExport *job, GameFile *file, const char *lines) {
    if (job->is_in_mod && !file->exists) {
        diag_warning(job->diags, DIAG_LEFT_FOR_PERSON, (Where){.file = file->path},
                     "the map has a continent of its own, so this file takes the place of the "
                     "game's, whose names are not known");
        diag_hint(job->diags, "put the game's names in place of " UNNAMED_CONTINENT "1 and so on");
    }
    if (!script_find(file->script, "continents")) {
        game_file_append(file, "continents = {\n}\n");
        game_file_apply(file);
    }
    script_add_lines(file, script_find(file->script, "continents"), lines);
}

static const char *continent_title(const GameExport *job, uint32_t row, const char *name) {
    uint32_t place = export_continent(job, row);
    return place != NONE && string_equal(name, job->words[LEVEL_CONTINENT][place])
               ? localisation_title(job, LEVEL_CONTINENT, place)
           : string_equal(name, NO_CONTINENT) ? "World"
                                              : name;
}

const uint32_t *hoi4_write_continents(GameExport *job) {
    GameFile *file = job->map_files.items[CONTINENTS_FILE];
    ContinentNumbers continents = {.numbers.arena = job->arena, .added.arena = job->arena};
    Localisation names = {job, .topic = "continents"};
    number_listed(job, file, &continents, &names);
    uint32_t *numbers = NEW(job->arena, uint32_t, job->table.rows.count);
    uint32_t highest = 1;
    Indexes unlisted = {0};
    FOR_VALUES (row, job->order) {
        const char *name = continent_of(job, row);
        numbers[row] = name ? known_number(job, &continents, name) : 0;
        highest = MAX(highest, numbers[row]);
        // A placeholder opens no continent, and neither does land that the map has in none.
        bool is_opened = job->rows[row].location != NONE &&
                         !(job->came_from_game && string_equal(name, NO_CONTINENT));
        if (name && !numbers[row] && is_opened) {
            PUSH(job->arena, unlisted, row);
        } else if (name && !numbers[row]) {
            numbers[row] = 1;
        }
    }
    if (job->came_from_game && (unlisted.count || (!job->is_in_mod && !file->exists))) {
        fill_up_to(&continents, highest);
    }
    FOR_VALUES (row, unlisted) {
        const char *name = continent_of(job, row);
        numbers[row] = known_number(job, &continents, name);
        if (!numbers[row]) {
            numbers[row] = add_continent(&continents, name);
            localisation_add(&names, name, continent_title(job, row, name), NULL);
        }
    }
    if (!continents.count && !job->came_from_game) {
        add_continent(&continents, NO_CONTINENT);
    }
    if (continents.added.size && !job->is_importing) {
        write_added(job, file, continents.added.bytes);
    }
    return numbers;
}
