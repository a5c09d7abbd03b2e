#include "games/entries/place_names.h"

static const char *key_of(const GameExport *job, NameKeys keys, uint32_t row) {
    const char *word = row == NONE ? NULL : keys.words ? keys.words[row] : job->rows[row].word;
    return word && (!keys.only_land || row_kind(job, row) == KIND_LAND)
               ? string_format(job->arena, "%s%s", keys.prefix, word)
               : NULL;
}

// Until `check --fix` has run, the texts of a rekeyed location are under a former key.
static const char *model_key(Localisation *names, NameKeys keys, uint32_t model) {
    const GameExport *job = names->job;
    const char *key = key_of(job, keys, model);
    if (!key || job->game->refers_to_locations != BY_NAME) {
        return key;
    }
    const Record *record = ledger_record(job->ledger, job->rows[model].record);
    while (!localisation_has(names, key) && (record = record_before_rekey(job->ledger, record))) {
        key = record->key;
    }
    return key;
}

static void name_location(const NewRows *added, Localisation *names, NameKeys keys, uint32_t row) {
    const GameExport *job = added->job;
    const char *key = key_of(job, keys, row);
    if (!key) {
        return;
    }
    uint32_t model = added->models[row];
    const char *beside = model_key(names, keys, model);
    const char *own = row_own_name(job, row);
    bool takes_after = !own && job->rows[row].is_split;
    if (takes_after && localisation_copy(names, key, beside)) {
        return;
    }
    if (own || !keys.is_optional) {
        uint32_t location = job->rows[takes_after ? model : row].location;
        localisation_add(names, key, localisation_title(job, LEVEL_LOCATION, location), beside);
    }
}

// A name that was only invented never replaces one of the mod's.
static void follow_location(const GameExport *job, Localisation *names, NameKeys keys,
                            uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    const char *key = key_of(job, keys, row);
    if (!key || exported->is_added || exported->is_padding || exported->location == NONE) {
        return;
    }
    bool goes_by_id = job->ids && !keys.words && job->game->refers_to_locations == BY_ID;
    const char *subject =
        goes_by_id ? string_format(job->arena, "%s%s", keys.prefix, exported->subject) : key;
    if (exported->is_new && row_own_name(job, row)) {
        localisation_update(names, key, subject, row_own_name(job, row));
    } else if (!exported->is_new && keys.follows_renaming) {
        localisation_follow_as(
            names, key, subject,
            facts_own_name(&ledger_record(job->ledger, exported->record)->facts));
    }
}

// It may be left over from the base game, as an entry may.
static void tell_of_older_texts(const NewRows *added, Localisation *names, NameKeys keys) {
    const GameExport *job = added->job;
    Diagnostics found = {.arena = job->arena};
    FOR_VALUES (row, added->rows) {
        Where where = localisation_where(names, key_of(job, keys, row));
        if (where.file) {
            diag_warning(&found, DIAG_LEFT_FOR_PERSON, where,
                         "%s is new, and keeps this text, which the mod had for it already",
                         job->rows[row].word);
        }
    }
    diag_append_capped(&found, job->destination, "such texts", job->diags);
    if (found.list.count) {
        diag_hint(job->diags, "correct it, if it is left over from another map");
    }
}

void name_locations(const NewRows *added, Localisation *names, NameKeys keys) {
    const GameExport *job = added->job;
    if (job->came_from_game) {
        tell_of_older_texts(added, names, keys);
    }
    FOR_VALUES (row, added->rows) {
        name_location(added, names, keys, row);
    }
    FOR_VALUES (row, job->order) {
        follow_location(job, names, keys, row);
    }
}

static const GameFile *file_of_field(const GameExport *job, const char *field) {
    uint32_t index = 0;
    while (index + 1 < MAX_GAME_FILES && !string_equal(job->game->files[index].field, field)) {
        index++;
    }
    return job->map_files.items[index];
}

static bool is_new_place(const GameExport *job, Level level, uint32_t place) {
    const Record *record = record_find(job->ledger, level, job->atlas.places[level][place].key);
    return !job->came_from_game || (record->born != ledger_record(job->ledger, 0)->born &&
                                    !record_has_key_by_rekey(job->ledger, record));
}

// A group with a new key keeps the texts of the latest key that has any.
static void carry_texts(Localisation *names, Level level, uint32_t place, const char *word) {
    const Ledger *ledger = names->job->ledger;
    const Record *record = record_find(ledger, level, names->job->atlas.places[level][place].key);
    const Record *former = record_before_rekey(ledger, record);
    while (former && !localisation_copy(names, word, former->key)) {
        former = record_before_rekey(ledger, former);
    }
}

void name_groups(Localisation *names, Level level, const char *field) {
    const GameExport *job = names->job;
    const GameFile *file = file_of_field(job, field);
    if (!file->is_written) {
        return;
    }
    Table places = {.arena = job->arena};
    for (uint32_t place = 0; place < job->atlas.counts[level]; place++) {
        table_add(&places, slice_of(job->words[level][place]), place);
    }
    FOR_EACH (group, file->script) {
        uint32_t place = table_get(&places, slice_of(group->name));
        if (place != NONE && is_new_place(job, level, place)) {
            localisation_add(names, group->name, localisation_title(job, level, place), NULL);
        } else if (place != NONE) {
            carry_texts(names, level, place, group->name);
        } else if (!job->came_from_game && string_equal(group->name, NO_CONTINENT)) {
            localisation_add(names, group->name, "World", NULL);
        }
    }
}
