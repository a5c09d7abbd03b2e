// What the blocks are called, in the script and to the player.
#include "games/entries/localisation.h"
#include "games/nested/nesting_steps.h"
#include "games/write/group_steps.h"
#include "ledger/slug.h"

// Fields of the baseline: that a block stood for no place, and the name that a place had.
#define LANDLESS_FIELD "landless"
#define SHOWN_FIELD "shown as"

static bool is_free(const Nesting *nesting, const KeyNames *keys, const char *name) {
    const Baseline *baseline = nesting->job->baseline;
    return table_get(&keys->records, slice_of(name)) == NONE &&
           !(baseline && baseline_imported(baseline, SAID_BY_MOD, name, LANDLESS_FIELD));
}

// Keys that have the prefix go first.
KeyNames key_names_create(const Nesting *nesting, Level level) {
    const GameExport *job = nesting->job;
    const char *prefix = nesting->form->prefixes[level];
    KeyNames keys = {.records.arena = job->arena};
    keys.names = prefix ? NEW(job->arena, const char *, ledger_record_count(job->ledger)) : NULL;
    for (int pass = 0; prefix && pass < 2; pass++) {
        FOR_RECORDS (record, job->ledger) {
            if (record->level != level ||
                slice_starts_with(slice_of(record->key), prefix) == pass) {
                continue;
            }
            const char *name =
                pass ? string_format(job->arena, "%s%s", prefix, record->key) : record->key;
            for (uint32_t number = 2; pass && !is_free(nesting, &keys, name); number++) {
                name = string_format(job->arena, "%s%s_%u", prefix, record->key, number);
            }
            table_add(&keys.records, slice_of(name), record->index);
            keys.names[record->index] = name;
        }
    }
    return keys;
}

// A key that mapc made up may fit a name of the modder's by chance.
const char *key_of_name(const Nesting *nesting, const KeyNames *keys, const char *name) {
    const GameExport *job = nesting->job;
    const Record *record = record_or_null(job->ledger, table_get(&keys->records, slice_of(name)));
    if (!record) {
        return name;
    }
    bool is_meant =
        record->level == LEVEL_LOCATION || facts_own_name(&record->facts) ||
        record->facts.match == MATCH_NAME ||
        (job->baseline &&
         baseline_was_exported(job->baseline,
                               group_full_subject(&nesting->levels[record->level], record->key),
                               GROUP_NAME_FIELD, record->key));
    return is_meant ? record->key : name;
}

// Whether the name is that of a key which the row's location has had before.
static bool is_former_name(const Nesting *nesting, const KeyNames *keys, uint32_t row,
                           const char *name) {
    const GameExport *job = nesting->job;
    const char *key = slug_of(job->arena, key_of_name(nesting, keys, name));
    const Record *record = record_find(job->ledger, LEVEL_LOCATION, key);
    return record && record->index != job->rows[row].record &&
           record_rekeyed_to(job->ledger, record)->index == job->rows[row].record;
}

static const char *new_name(const Nesting *nesting, const KeyNames *keys, Level level,
                            uint32_t index, Table *taken) {
    const GameExport *job = nesting->job;
    if (!keys->names) {
        return nesting->levels[level].groups.items[index].word;
    }
    const char *key = job->atlas.places[level][nesting_place(nesting, level, index)].key;
    const char *stem = keys->names[ledger_find(job->ledger, level, key)];
    const char *name = stem;
    for (uint32_t number = 2; !table_claim(taken, slice_of(name)); number++) {
        name = string_format(job->arena, "%s_%u", stem, number);
    }
    return name;
}

static void name_row(const Nesting *nesting, const KeyNames *keys, uint32_t row, Table *taken) {
    const GroupMember *member = &nesting->levels[LEVEL_PROVINCE].members.items[row];
    const ExportRow *exported = &nesting->job->rows[row];
    BlockName *name = &nesting->names[LEVEL_LOCATION][row];
    if (exported->is_gone || (member->leaves && member->to == NONE)) {
        name->after = NULL;
    } else if (name->before
                   ? exported->is_rekeyed && is_former_name(nesting, keys, row, name->before)
                   : member->joins) {
        name->after = new_name(nesting, keys, LEVEL_LOCATION, row, taken);
    }
}

static void name_group(const Nesting *nesting, const KeyNames *keys, Level level, uint32_t index,
                       Table *taken) {
    const GameExport *job = nesting->job;
    const ModGroup *group = &nesting->levels[level].groups.items[index];
    BlockName *name = &nesting->names[level][index];
    if (group->first != index) {
        return;
    }
    if (group->is_new || !string_equal(group->word, group->name)) {
        name->after = new_name(nesting, keys, level, index, taken);
    } else if (job->is_importing && keys->names && group->place == NONE) {
        baseline_add(job->baseline, SAID_BY_MOD, name->before, LANDLESS_FIELD, "yes");
    }
}

void nesting_name_blocks(Nesting *nesting, Level level, const KeyNames *keys) {
    Arena *arena = nesting->job->arena;
    BlockName *names = nesting->names[level] = NEW(arena, BlockName, nesting_count(nesting, level));
    Table taken = {.arena = arena};
    for (uint32_t i = 0; i < nesting->blocks.count; i++) {
        const NestedBlock *block = &nesting->blocks.items[i];
        uint32_t index = nesting->indexes[i];
        table_claim(&taken, slice_of(block->entry->name));
        if (block->level == level && index != NONE && !names[index].before) {
            names[index] = (BlockName){block->entry->name, block->entry->name};
        }
    }
    for (uint32_t i = 0; i < nesting_count(nesting, level); i++) {
        if (level == LEVEL_LOCATION) {
            name_row(nesting, keys, i, &taken);
        } else {
            name_group(nesting, keys, level, i, &taken);
        }
    }
}

// The texts of one block.
typedef struct {
    const char *key;   // in the localisation
    const char *model; // the key that it had, or that of its origin. Or NULL
    const char *text;
    const char *imported; // the text that the map had then, or NULL
    bool is_new, is_own;  // the key; the text, which is else made up
    bool takes_models;    // in the stead of `text`
} BlockText;

static void write_text(Localisation *texts, BlockText block) {
    Baseline *baseline = texts->job->baseline;
    bool is_renamed = block.imported && block.is_own && !string_equal(block.imported, block.text);
    // From its first renaming on, a text that came with the import counts as the export's own.
    if (is_renamed) {
        baseline_add(baseline, SAID_BY_EXPORT, block.key, "text", block.imported);
    }
    if (!block.is_new && block.is_own && baseline &&
        (!block.imported || baseline_was_exported(baseline, block.key, "text", block.imported))) {
        localisation_update(texts, block.key, block.key, block.text);
    }
    bool is_copied = block.is_new && block.takes_models && !is_renamed &&
                     localisation_copy(texts, block.key, block.model);
    if ((block.is_new && !is_copied) || is_renamed) {
        localisation_add(texts, block.key, block.text, block.model);
    }
}

static const char *origin_name(const Nesting *nesting, Level level, uint32_t index) {
    uint32_t origin = level == LEVEL_LOCATION ? nesting->job->rows[index].origin
                                              : nesting->levels[level].groups.items[index].origin;
    return origin == NONE ? NULL : nesting->names[level][origin].before;
}

static void localise_block(const Nesting *nesting, Localisation *texts, Level level,
                           uint32_t index) {
    const GameExport *job = nesting->job;
    const GroupLevel *groups = &nesting->levels[level];
    BlockName name = nesting->names[level][index];
    uint32_t place = nesting_place(nesting, level, index);
    const char *subject = level == LEVEL_LOCATION
                              ? job->rows[index].subject
                              : group_full_subject(groups, groups->groups.items[index].subject);
    BlockText block = {name.after, name.before ? name.before : origin_name(nesting, level, index),
                       localisation_title(job, level, place),
                       .is_new = !string_equal(name.before, name.after),
                       .is_own = !export_is_made_up(job, level, place)};
    if (job->is_importing) {
        baseline_add(job->baseline, SAID_BY_MAP, subject, SHOWN_FIELD, block.text);
        return;
    }
    block.imported =
        job->baseline ? baseline_imported(job->baseline, SAID_BY_MAP, subject, SHOWN_FIELD) : NULL;
    if (level == LEVEL_LOCATION && !block.is_own && job->rows[index].is_split) {
        block.text = localisation_title(job, level, job->rows[job->rows[index].origin].location);
    }
    block.takes_models = (name.before && block.imported) || !block.is_own;
    write_text(texts, block);
    const char *ending = nesting->form->adjective;
    if (ending && level > LEVEL_LOCATION) {
        block.key = string_format(job->arena, "%s%s", block.key, ending);
        block.model = block.model ? string_format(job->arena, "%s%s", block.model, ending) : NULL;
        write_text(texts, block);
    }
}

void nesting_localise(const Nesting *nesting) {
    Localisation texts = {nesting->job, .topic = nesting->form->topic};
    for (Level level = nesting->top + 1; level-- > LEVEL_LOCATION;) {
        for (uint32_t i = 0; nesting->names[level] && i < nesting_count(nesting, level); i++) {
            bool is_first =
                level == LEVEL_LOCATION || nesting->levels[level].groups.items[i].first == i;
            if (is_first && nesting->names[level][i].after &&
                nesting_place(nesting, level, i) != NONE) {
                localise_block(nesting, &texts, level, i);
            }
        }
    }
}
