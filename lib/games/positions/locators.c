// The locators of CK3, EU5 and Imperator: `{ id=12 position={ x height z } ... }`.
#include "games/positions/formats.h"
#include "source/text/names.h"

#define LOCATOR "game_object_locator"

typedef struct {
    Survey *survey;
    const LocatorForm *forms;
    size_t count;
    bool *is_found; // by form
} LocatorWriter;

static void read_instances(MarkFile *file) {
    Diagnostics unread = {.arena = file->survey->job->arena};
    FOR_EACH (instance, file->block->children) {
        const ScriptEntry *id = script_find(instance->children, "id");
        Script position = script_block(instance->children, "position");
        Mark mark = marks_begin(file, 0, instance->span, 1);
        if (id && id->value && position.count == 3 &&
            marks_read_point(file, &mark, position.items[0].name_span,
                             position.items[2].name_span)) {
            mark.fields[MARK_LOCATION] = id->value_span;
            mark.row = marks_row_at(file, id->value_span);
            PUSH(file->scratch, file->marks, mark);
        } else {
            marks_tell_unread(file, &unread, instance->where, "{ id=12 position={ x height z } }");
        }
    }
    marks_tell_all_unread(file, &unread);
}

// Some mods have their docks on land, and some at sea.
static bool are_mostly_ashore(const MarkFile *file) {
    uint32_t ashore = 0;
    FOR_EACH (mark, file->marks) {
        ashore += runmap_at(&file->survey->formers[0], mark->points[0].at) == mark->row;
    }
    return 2 * ashore > file->marks.count;
}

// A locator of another name, such as that of volcanoes, gets no new instances.
static MarkRole role_of(const LocatorWriter *writer, const char *name) {
    MarkRole role = {.pattern = "{\n\tid=$i\n\tposition={ $x.$h00000 0.000000 $y.$h00000 }\n"
                                "\trotation={ 0.000000 0.000000 0.000000 1.000000 }\n"
                                "\tscale={ 1.000000 1.000000 1.000000 }\n}\n"};
    for (uint32_t i = 0; name && i < writer->count; i++) {
        const LocatorForm *form = &writer->forms[i];
        if (string_equal(name_lower(writer->survey->job->arena, slice_of(name)), form->name)) {
            writer->is_found[i] = true;
            role.covers = form->covers;
            role.spots[0] = form->spot;
            role.seat = form->spot == SPOT_AROUND ? i : 0;
        }
    }
    return role;
}

static void follow_locator(const LocatorWriter *writer, MarkFile file, Script locator) {
    MarkRole role = role_of(writer, script_value(locator, "name"));
    file.roles = &role;
    file.role_count = 1;
    file.block = script_find(locator, "instances");
    if (file.block && file.block->is_block) {
        read_instances(&file);
        if (role.spots[0] == SPOT_OFFSHORE && are_mostly_ashore(&file)) {
            role.spots[0] = SPOT_COAST;
        }
        marks_follow(&file);
        marks_write(&file);
    }
}

// The parsed script is many times the size of the file, so it is not kept.
static void follow_file(const LocatorWriter *writer, GameFile *edited) {
    MarkFile file = {writer->survey, arena_child(edited->arena), .file = edited};
    Script script;
    marks_script(&file, &script);
    FOR_EACH (entry, script) {
        if (script_is_named(entry, LOCATOR)) {
            follow_locator(writer, file, entry->children);
        }
    }
    arena_destroy(file.scratch);
}

static const char *first_text(Arena *arena, const LocatorForm *form) {
    const char *zero = "\t\t{\n\t\t\tid=0\n\t\t\tposition={ 0.000000 0.000000 0.000000 }\n"
                       "\t\t\trotation={ 0.000000 0.000000 0.000000 1.000000 }\n"
                       "\t\t\tscale={ 1.000000 1.000000 1.000000 }\n\t\t}\n";
    return string_format(
        arena,
        BYTE_ORDER_MARK LOCATOR "={\n\tname=\"%s\"\n\tclamp_to_water_level=%s\n"
                                "\trender_under_water=no\n\tgenerated_content=no\n\tlayer=\"%s\"\n"
                                "\tinstances={\n%s\t}\n}\n",
        form->name, form->clamps ? "yes" : "no", form->layer, form->has_zero ? zero : "");
}

static bool has_locator(const GameFile *file) {
    size_t matched = 0;
    for (const char *at = file->text.bytes; *at && LOCATOR[matched]; at++) {
        matched = (*at | 0x20) == (LOCATOR[matched] | 0x20) ? matched + 1 : 0;
    }
    return !LOCATOR[matched];
}

static void follow_named(const LocatorWriter *writer, const char *name) {
    const GameExport *job = writer->survey->job;
    GameFile *file = mod_file(job->mod, name);
    if (has_locator(file)) {
        file->is_kept = true;
        if (!job->is_importing) {
            follow_file(writer, file);
        }
    }
}

// The folders below hold trees and rocks, by the million.
static void follow_folder(const LocatorWriter *writer, const char *folder) {
    Strings names = mod_list(writer->survey->job->mod, folder, ".txt");
    FOR_VALUES (name, names) {
        if (!strchr(name + strlen(folder) + 1, '/')) {
            follow_named(writer, name);
        }
    }
}

void follow_locator_file(Survey *survey, const LocatorForm *form) {
    follow_named(&(LocatorWriter){survey, form, 1, &(bool){false}}, form->file);
}

void write_locators(Survey *survey, const char *folder, const LocatorForm *forms, size_t count) {
    Arena *arena = survey->job->arena;
    LocatorWriter writer = {survey, forms, count, NEW(arena, bool, count)};
    follow_folder(&writer, folder);
    for (const LocatorForm *form = forms; form < forms + count; form++) {
        const char *name = string_format(arena, "%s/%s", folder, form->file);
        if (form->is_rare || writer.is_found[form - forms]) {
            continue;
        }
        if (survey->job->came_from_game) {
            marks_lack_file(survey, name, form->covers);
        } else if (!mod_file(survey->job->mod, name)->text.size) {
            follow_file(&writer, marks_open(survey, name, first_text(arena, form), form->covers));
        }
    }
}
