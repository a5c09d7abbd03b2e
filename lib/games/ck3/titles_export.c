// Landed titles, on the way out.
#include "base/hash.h"
#include "games/ck3/titles.h"
#include "games/common/script_edit.h"

#define OWN_TITLES TITLES_FOLDER "/00_mapc_titles.txt"

// A group's first member with land, once the export is done. NONE if it has none.
static uint32_t first_member(const ModGroup *group) {
    if (!group->is_new && group->first_listed != NONE) {
        return group->first_listed;
    }
    return group->joining.count ? group->joining.items[0] : NONE;
}

static const char *first_county(const Nesting *nesting, Level level, uint32_t group) {
    for (; group != NONE && level > LEVEL_PROVINCE; level--) {
        group = first_member(&nesting->levels[level].groups.items[group]);
    }
    return group == NONE ? NULL : nesting->names[LEVEL_PROVINCE][group].after;
}

// The color comes from the key, so it is the same in each export.
static void add_title_fields(const Nesting *nesting, Level level, uint32_t index, Text *lines) {
    enum { DARKEST = 40, RANGE = 200 };
    if (level == LEVEL_LOCATION) {
        text_addf(lines, "province = %s\n", nesting->job->rows[index].word);
    }
    uint64_t bits = hash_slice(slice_of(nesting->names[level][index].after), 0);
    text_add(lines, "color = {");
    for (int channel = 0; channel < 3; channel++, bits /= RANGE) {
        text_addf(lines, " %u", DARKEST + (uint32_t)(bits % RANGE));
    }
    text_add(lines, " }\n");
    const char *capital = level > LEVEL_PROVINCE ? first_county(nesting, level, index) : NULL;
    if (capital) {
        text_addf(lines, "capital = %s\n", capital);
    }
}

static const NestingForm TITLES = {
    .titles = {"barony", "county", "duchy", "kingdom", "empire", "hegemony"},
    .prefixes = {"b_", "c_", "d_", "k_", "e_", "h_"},
    .level_of = title_level,
    .find_rows = title_rows,
    .add_fields = add_title_fields,
    .needed = LEVEL_AREA,
    .only_land = true,
    .topic = "titles",
    .adjective = "_adj",
};

// A capital follows its county's new key, and a duchy whose capital has left takes its first
// county.
static void follow_capitals(const Nesting *nesting, NestedBlocks titles) {
    const GroupLevel *duchies = &nesting->levels[LEVEL_AREA];
    const BlockName *names = nesting->names[LEVEL_PROVINCE];
    Table counties = {.arena = nesting->job->arena};
    for (uint32_t i = 0; i < duchies->members.count; i++) {
        if (names[i].before) {
            table_add(&counties, slice_of(names[i].before), i);
        }
    }
    FOR_EACH (title, titles) {
        const ScriptEntry *field = script_find(title->entry->children, "capital");
        uint32_t county =
            field && field->value ? table_get(&counties, slice_of(field->value)) : NONE;
        if (county == NONE) {
            continue;
        }
        const GroupMember *member = &duchies->members.items[county];
        bool has_left =
            member->from != NONE && member->from != member->to &&
            string_equal(title->entry->name, nesting->names[LEVEL_AREA][member->from].after);
        const char *first = has_left ? first_county(nesting, LEVEL_AREA, member->from) : NULL;
        const char *capital = first ? first : names[county].after;
        if (!string_equal(capital, field->value)) {
            script_set_value(title->file, field, capital);
        }
    }
}

// By row: the block of its barony if that is the first of its county, and else NONE.
static const uint32_t *find_seats(const GameExport *job, NestedBlocks titles,
                                  const uint32_t *rows) {
    uint32_t *seats = arena_nones(job->arena, job->table.rows.count);
    Table counties = {.arena = job->arena};
    for (uint32_t i = 0; i < titles.count; i++) {
        uint32_t parent = titles.items[i].parent;
        if (titles.items[i].level == LEVEL_LOCATION && rows[i] != NONE && parent != NONE &&
            table_claim(&counties, slice_of(titles.items[parent].entry->name))) {
            seats[rows[i]] = i;
        }
    }
    return seats;
}

// A province that is added gets its history later in the export. An old one has the modder's.
static void report_new_seats(const Nesting *nesting, NestedBlocks titles) {
    const GameExport *job = nesting->job;
    const uint32_t *before = find_seats(job, nesting->blocks, nesting->indexes);
    const uint32_t *after = find_seats(job, titles, title_rows(&job->table, titles));
    Diagnostics found = {.arena = job->arena};
    FOR_VALUES (row, job->order) {
        if (after[row] != NONE && before[row] == NONE && !job->rows[row].is_added) {
            const NestedBlock *barony = &titles.items[after[row]];
            diag_warning(&found, DIAG_LEFT_FOR_PERSON, barony->entry->where,
                         "%s, the province %s, is now the capital of %s", barony->entry->name,
                         job->rows[row].word, titles.items[barony->parent].entry->name);
        }
    }
    diag_append_capped(&found, job->destination, "new capitals", job->diags);
    if (found.list.count) {
        diag_hint(job->diags, "see that history/provinces gives it a holding, a culture and a "
                              "religion");
    }
}

static GameFileList begin_own_file(GameExport *job) {
    game_file_begin(mod_file_from(job->mod, OWN_TITLES, NULL),
                    BYTE_ORDER_MARK "# Each export of the map replaces this file.\n");
    GameFileList files = {0};
    PUSH(job->arena, files, mod_script(job->mod, OWN_TITLES));
    return files;
}

// By row: whether the modder has given it a barony, in another file than ours. NULL if none has.
static const bool *modders_baronies(const GameExport *job) {
    Strings names = mod_list(job->mod, TITLES_FOLDER, ".txt");
    GameFileList files = {0};
    FOR_VALUES (name, names) {
        if (!string_equal(name, OWN_TITLES)) {
            PUSH(job->arena, files, mod_script(job->mod, name));
        }
    }
    NestedBlocks titles = nested_blocks(job->arena, files, title_level);
    const uint32_t *rows = title_rows(&job->table, titles);
    bool *has_one = NULL;
    for (uint32_t i = 0; i < titles.count; i++) {
        if (rows[i] != NONE) {
            has_one = has_one ? has_one : NEW(job->arena, bool, job->table.rows.count);
            has_one[rows[i]] = true;
        }
    }
    return has_one;
}

void ck3_write_titles(GameExport *job) {
    const bool *has_modders_block = job->came_from_game ? NULL : modders_baronies(job);
    if (has_modders_block && !mod_find(job->mod, OWN_TITLES)) {
        text_add(&job->notes, "The mod has baronies of its own, so no titles are made.\n");
        return;
    }
    Nesting nesting = {job,
                       &TITLES,
                       job->came_from_game ? mod_scripts(job->mod, TITLES_FOLDER)
                                           : begin_own_file(job),
                       LEVEL_SUBCONTINENT,
                       .is_whole = !job->came_from_game,
                       .has_modders_block = has_modders_block};
    NestedBlocks titles = nested_blocks(job->arena, nesting.files, title_level);
    bool has_land = false;
    FOR_EACH (title, titles) {
        has_land |= title->level == LEVEL_LOCATION;
        nesting.top = MAX(nesting.top, title->level);
    }
    if (!has_land && !nesting.is_whole) {
        nesting_tell_inherited(job, &TITLES, "baronies in " TITLES_FOLDER);
        return;
    }
    nesting_write(&nesting);
    if (!nesting.is_whole && !job->diags->failures) {
        titles = nested_blocks(job->arena, nesting.files, title_level);
        follow_capitals(&nesting, titles);
        report_new_seats(&nesting, titles);
        titles_report_mentions(&nesting, titles);
    }
}
