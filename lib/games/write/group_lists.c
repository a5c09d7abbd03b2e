// Groups whose members are words in a list.
#include "games/common/script_edit.h"
#include "games/write/groups.h"

// NULL if the mod's word for it stays.
static const char *changed_word(const GroupLevel *level, uint32_t member) {
    const GameExport *job = level->tree->job;
    if (level->below) {
        const ModGroup *group = &level->below->groups.items[member];
        return string_equal(group->word, group->name) ? NULL : group->word;
    }
    bool is_renamed = job->rows[member].is_rekeyed && job->game->refers_to_locations == BY_NAME;
    return is_renamed ? job->rows[member].word : NULL;
}

Strings groups_joining_words(const GroupLevel *level, const ModGroup *group) {
    const GameExport *job = level->tree->job;
    Strings words = {0};
    FOR_VALUES (member, group->joining) {
        PUSH(job->arena, words,
             level->below ? level->below->groups.items[member].word : job->rows[member].word);
    }
    return words;
}

static void tell_changes(const GroupLevel *level) {
    GameExport *job = level->tree->job;
    uint32_t changed = 0;
    uint32_t made = 0;
    FOR_EACH (member, level->members) {
        changed += member->from != member->to;
    }
    FOR_EACH (group, level->groups) {
        made += group->is_new;
    }
    if (job->came_from_game && changed) {
        text_addf(&job->notes, "%ss: %u member%s added, moved or taken out", level->title, changed,
                  changed == 1 ? "" : "s");
        text_add(&job->notes, made ? string_format(job->arena, "; %u made\n", made) : "\n");
    }
}

void groups_edit_lists(const GroupLevel *level) {
    FOR_EACH (listing, level->listings) {
        const ModGroup *group = &level->groups.items[listing->group];
        const GroupMember *member = &level->members.items[listing->member];
        const char *word = changed_word(level, listing->member);
        if (member->leaves && group->first != member->to) {
            script_remove(group->file, listing->entry);
        } else if (word) {
            script_set_name(group->file, listing->entry, word);
        }
    }
    FOR_EACH (group, level->groups) {
        Strings words = group->is_new ? (Strings){0} : groups_joining_words(level, group);
        bool is_further_list = group > level->groups.items && group[-1].entry == group->entry;
        if (!string_equal(group->word, group->name) && !is_further_list) {
            script_set_name(group->file, group->entry, group->word);
        }
        if (words.count && group->list) {
            script_add_words(group->file, group->list, words);
        } else if (words.count) {
            Text lines = {.arena = group->file->arena};
            script_write_list(&lines, level->list_name, words, 0);
            script_add_lines(group->file, group->entry, lines.bytes);
        }
    }
    tell_changes(level);
}

// A file that the mod lacks is the game's, and a new one would hide all of that. It may do so only
// if the map has a group for everything.
static bool map_groups_everything(const GroupLevel *level) {
    const GameExport *job = level->tree->job;
    for (uint32_t i = 0; i < level->members.count; i++) {
        const GroupMember *member = &level->members.items[i];
        bool needs_group = level->below ? level->below->groups.items[i].size > 0
                                        : job->rows[i].location != NONE &&
                                              export_source(job, i)->kind == KIND_LAND;
        if (needs_group && member->place == NONE && !member->named) {
            return false;
        }
    }
    return true;
}

static void add_block(GroupLevel *level, GameFile *file, const ScriptEntry *block) {
    uint32_t count = level->groups.count;
    FOR_EACH (child, block->children) {
        if (level->list_name && child->is_block && script_is_named(child, level->list_name)) {
            groups_add(level, (ModGroup){block->name, file, block, .list = child});
        }
    }
    if (level->groups.count == count) {
        groups_add(level,
                   (ModGroup){block->name, file, block, .list = level->list_name ? NULL : block});
    }
}

static void write_new_groups(const GroupLevel *level, GameFile *file) {
    const GameExport *job = level->tree->job;
    Text lines = file->exists ? (Text){.arena = job->arena} : export_begin_script(job);
    size_t start = lines.size;
    FOR_EACH (group, level->groups) {
        if (group->is_new && level->list_name) {
            script_open_block(&lines, group->word, 0);
            script_write_list(&lines, level->list_name, groups_joining_words(level, group), 1);
            script_close_block(&lines, 0);
        } else if (group->is_new) {
            script_write_list(&lines, group->word, groups_joining_words(level, group), 0);
        }
    }
    if (file->exists && lines.size) {
        game_file_append(file, lines.bytes);
    } else if (!file->exists && (lines.size > start || !job->came_from_game)) {
        game_file_begin(file, text_slice(&lines).bytes);
    }
}

void groups_write_file(GroupLevel *level, GameFile *file, const char *other) {
    if (!level->by_name.arena) {
        groups_begin(level);
    }
    level->goes_by_name = true;
    level->is_closed =
        level->tree->job->came_from_game && !file->exists && !map_groups_everything(level);
    FOR_EACH (entry, file->script) {
        if (entry->is_block && *entry->name && !(other && script_is_named(entry, other))) {
            add_block(level, file, entry);
        }
    }
    groups_decide(level);
    groups_edit_lists(level);
    write_new_groups(level, file);
}
