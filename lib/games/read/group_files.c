#include "games/read/group_files.h"

#include "games/read/readers.h"
#include "os/file.h"

typedef struct {
    GameTable *table;
    const GroupFile *own;
    const GameFile *below; // NULL for the areas
    Table known;           // the names of the groups there
    ParentNames parents;
    Diagnostics found;
} GroupFileReader;

static void read_list(GroupFileReader *reader, const ScriptEntry *group, ScriptEntry list) {
    GameTable *table = reader->table;
    if (!reader->below) {
        list.name = group->name;
        name_parent_of_members(table, &list, LEVEL_AREA, &reader->found);
        return;
    }
    FOR_EACH (word, list.children) {
        if (!script_is_bare(word) || string_equal(word->name, reader->own->flag)) {
            continue;
        }
        // A mod that lacks the file has the game's groups, which are not known here.
        if (reader->below->exists && table_get(&reader->known, slice_of(word->name)) == NONE) {
            diag_warning(&reader->found, DIAG_UNKNOWN_MEMBER, word->where,
                         "%s lists %s, which %s lacks", group->name, word->name,
                         path_name(reader->below->path));
        }
        parent_names_add(&reader->parents, entry_place_name(table, word),
                         entry_place_name(table, group), group, &reader->found);
    }
}

static void read_group(GroupFileReader *reader, const ScriptEntry *group, Diagnostics *unread) {
    const char *list_name = reader->own->list_name;
    if (!list_name) {
        read_list(reader, group, *group);
        return;
    }
    const ScriptEntry *loose = NULL;
    FOR_EACH (child, group->children) {
        if (script_is_bare(child)) {
            loose = loose ? loose : child;
        } else if (script_is_named(child, list_name)) {
            read_list(reader, group, *child);
        }
    }
    if (loose) {
        diag_warning(unread, DIAG_NOT_UNDERSTOOD, loose->where,
                     "%s has %s outside `%s = { }`, so the map does not take it as a member",
                     group->name, loose->name, list_name);
    }
}

static void read_level(GroupFileReader *reader, Diagnostics *diags) {
    const GameFile *file = reader->own->file;
    Diagnostics unread = {.arena = reader->table->arena};
    Script lower = reader->below ? reader->below->script : (Script){0};
    FOR_EACH (group, lower) {
        table_claim(&reader->known, slice_of(group->name));
    }
    FOR_EACH (group, file->script) {
        read_group(reader, group, &unread);
    }
    diag_append_capped(&reader->found, file->path, "faults in the lists", diags);
    diag_append_capped(&unread, file->path, "such groups", diags);
    if (unread.list.count) {
        diag_hint(diags, "move the members into that block, and import again; an export leaves "
                         "them as they are");
    }
}

void read_group_files(GameTable *table, const GroupFile *files, size_t count, Diagnostics *diags) {
    Arena *arena = table->arena;
    for (size_t i = 0; i < count; i++) {
        GroupFileReader reader = {table,
                                  &files[i],
                                  i ? files[i - 1].file : NULL,
                                  .known.arena = arena,
                                  .parents.index.arena = arena,
                                  .found.arena = arena};
        read_level(&reader, diags);
        if (i) {
            parent_names_apply(&reader.parents, table, (Level)(LEVEL_AREA + i - 1));
        }
    }
}
