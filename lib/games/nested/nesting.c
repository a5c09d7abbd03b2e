#include "games/nested/nesting_steps.h"

uint32_t nesting_place(const Nesting *nesting, Level level, uint32_t index) {
    return level == LEVEL_LOCATION ? nesting->job->rows[index].location
                                   : nesting->levels[level].groups.items[index].place;
}

static void add_groups(Nesting *nesting, GroupLevel *level, const KeyNames *keys) {
    bool has_words = level->level == LEVEL_PROVINCE && !nesting->form->find_rows;
    for (uint32_t i = 0; i < nesting->blocks.count; i++) {
        const NestedBlock *block = &nesting->blocks.items[i];
        const ScriptEntry *entry = block->entry;
        uint32_t index = nesting->indexes[i];
        if (block->level == level->level) {
            nesting->indexes[i] =
                groups_add(level, (ModGroup){key_of_name(nesting, keys, entry->name), block->file,
                                             entry, .list = has_words ? entry : NULL});
        } else if (block->level + 1 == level->level && index != NONE && block->parent != NONE &&
                   nesting->blocks.items[block->parent].level == level->level) {
            groups_add_listing(level, nesting->indexes[block->parent],
                               level->below ? level->below->groups.items[index].first : index,
                               entry);
        }
    }
}

// An area that was made to keep the sea apart lies where the one that it was parted from does.
static void place_parted_areas(const Nesting *nesting, GroupLevel *areas) {
    FOR_EACH (area, areas->groups) {
        if (area->is_new && area->place == NONE && area->joining.count) {
            uint32_t province = nesting_place(nesting, LEVEL_PROVINCE, area->joining.items[0]);
            area->place = nesting->tree.parents[LEVEL_PROVINCE][province];
        }
    }
}

static void decide_level(Nesting *nesting, GroupLevel *level) {
    KeyNames keys = key_names_create(nesting, level->level);
    groups_begin(level);
    add_groups(nesting, level, &keys);
    nesting_choose_parents(nesting, level);
    groups_decide(level);
    if (level->level == LEVEL_AREA) {
        place_parted_areas(nesting, level);
    }
    nesting_name_blocks(nesting, level->level, &keys);
}

void nesting_write(Nesting *nesting) {
    GameExport *job = nesting->job;
    const NestingForm *form = nesting->form;
    nesting->tree = export_tree_create(job);
    nesting->blocks = nested_blocks(job->arena, nesting->files, form->level_of);
    nesting->indexes = form->find_rows ? form->find_rows(&job->table, nesting->blocks)
                                       : arena_nones(job->arena, nesting->blocks.count);
    if (form->keeps_sea_apart) {
        nesting_part_kinds(nesting);
    }
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        nesting->levels[level] =
            (GroupLevel){&nesting->tree, level, form->titles[level],
                         .below = level > LEVEL_PROVINCE ? &nesting->levels[level - 1] : NULL,
                         .goes_by_name = true};
    }
    for (Level level = LEVEL_PROVINCE; level <= nesting->top; level++) {
        decide_level(nesting, &nesting->levels[level]);
    }
    if (form->find_rows) {
        KeyNames keys = key_names_create(nesting, LEVEL_LOCATION);
        nesting_name_blocks(nesting, LEVEL_LOCATION, &keys);
    }
    nesting_localise(nesting);
    if (!job->is_importing) {
        nesting_edit_blocks(nesting);
    }
}

void nesting_tell_inherited(const GameExport *job, const NestingForm *form, const char *name) {
    const char *first = NULL;
    uint32_t count = 0;
    FOR_VALUES (row, job->order) {
        const ExportRow *exported = &job->rows[row];
        if (exported->is_added && exported->is_new && nesting_takes_row(job, form, row) &&
            !count++) {
            first = exported->word;
        }
    }
    if (count) {
        diag_warning(job->diags, DIAG_LEFT_FOR_PERSON, (Where){.file = job->destination},
                     "%s%s put in no %s, since the mod has no %s", first,
                     count > 1 ? string_format(job->arena, " and %u more are", count - 1) : " is",
                     form->titles[LEVEL_PROVINCE], name);
        diag_hint(job->diags, "copy the game's into the mod, and export again");
    }
}
