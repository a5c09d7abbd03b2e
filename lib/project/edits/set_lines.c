#include "project/edits/set_lines.h"

#include "base/index_set.h"
#include "base/sort.h"
#include "base/suggestions.h"
#include "data/settings.h"
#include "project/edits/set_order.h"
#include "source/edits/edit_read.h"

// A column of one table, and the value that the line at hand has for it.
typedef struct {
    DataTable *table; // NULL on a level without that column
    Setting setting;
    bool is_read;
} SetTarget;

typedef struct {
    Arena *arena, *scratch;
    const Ledger *ledger;
    const SetOrder *order;
    Buckets children; // by record

    DataTables tables;
    Diagnostics *diags;
    // These are of the line at hand.
    uint32_t index;
    Edit edit;
    SetTarget targets[LEVEL_COUNT];
    uint32_t target_count;
    Table seen;          // records
    Strings keys;        // as the line is to have them
    const char *missed;  // the first key whose value is not carried in the order of the lines
    SetOrderFault fault; // of that
} SetLineReader;

#define refuse_set(reader, id, ...) \
    diag_error((reader)->diags, id, (reader)->edit.where, __VA_ARGS__)

static bool find_targets(SetLineReader *reader) {
    Strings names = {0};
    FOR_EACH (table, reader->tables) {
        for (uint32_t i = 0; i < table->columns.count; i++) {
            PUSH(reader->scratch, names, table->columns.items[i].source->name);
            if (string_equal(names.items[names.count - 1], reader->edit.column)) {
                reader->targets[table->source->level] =
                    (SetTarget){table, .setting = {i, reader->edit.where}};
                reader->target_count++;
            }
        }
    }
    if (!reader->target_count) {
        refuse_set(reader, DIAG_EDIT_REFUSED, "the map has no column \"%s\"", reader->edit.column);
        diag_suggest(reader->diags, string_nearest(reader->edit.column, names.items, names.count),
                     "name its table and its type under \"data\" in the map file first");
    }
    return reader->target_count;
}

static bool read_value(SetLineReader *reader, SetTarget *target) {
    const DataTable *table = target->table;
    const char *path = table->source->path;
    if (!column_is_in_table(&table->columns.items[target->setting.column])) {
        refuse_set(reader, DIAG_EDIT_REFUSED, "no table holds the column \"%s\"%s",
                   reader->edit.column, path ? " yet" : ": it is filled anew on every build");
        diag_hint(reader->diags, "%srun mapc data --fix, which writes it",
                  path ? "" : "give it a \"csv\" in the map file, and ");
    } else if (table->is_source) {
        refuse_set(reader, DIAG_EDIT_REFUSED,
                   "the map is built from %s too, so no edit writes to it", path);
        diag_hint(reader->diags, "move its columns of data to a table of their own");
    } else {
        target->is_read = target->is_read || setting_read(reader->arena, table, reader->edit.value,
                                                          &target->setting, reader->diags);
    }
    return target->is_read;
}

// The highest level with the column that is not above this one, or LEVEL_COUNT.
static Level level_to_set(const SetLineReader *reader, Level level) {
    while (level > 0 && !reader->targets[level].table) {
        level--;
    }
    return reader->targets[level].table ? level : LEVEL_COUNT;
}

// How well a record serves as what a key in the line means.
typedef enum { FIT_NONE, FIT_RETIRED, FIT_TOO_LOW, FIT_PARENT, FIT_OWN } KeyFit;

static KeyFit fit_of(const SetLineReader *reader, const Record *record) {
    Level level = level_to_set(reader, record->level);
    if (level == record->level) {
        return set_order_allows(reader->order, reader->index, record) ? FIT_OWN : FIT_RETIRED;
    }
    return record_is_retired(record_rekeyed_to(reader->ledger, record)) ||
                   !set_order_allows(reader->order, reader->index, record)
               ? FIT_RETIRED
           : level == LEVEL_COUNT ? FIT_TOO_LOW
                                  : FIT_PARENT;
}

static void refuse_place(SetLineReader *reader, const char *word, const Record *record,
                         KeyFit fit) {
    Level lowest = 0;
    while (lowest + 1 < LEVEL_COUNT && !reader->targets[lowest].table) {
        lowest++;
    }
    if (!record) {
        refuse_set(reader, DIAG_UNKNOWN_KEY, "the map has no place %s", word);
        diag_suggest(reader->diags,
                     suggestion_is_due(reader->diags)
                         ? ledger_nearest_key(reader->scratch, reader->ledger, lowest, word)
                         : NULL,
                     "mapc view shows the keys, and mapc query --at X,Y finds one");
    } else if (fit == FIT_RETIRED) {
        const char *heir = record_last_heir(reader->ledger, record);
        refuse_set(reader, DIAG_EDIT_REFUSED, "the %s %s is retired", LEVEL_NAMES[record->level],
                   record->key);
        diag_hint(reader->diags, "%s%s",
                  heir ? "its heir is " : "mapc query --at X,Y tells what is there now",
                  heir ? heir : "");
    } else if (fit == FIT_TOO_LOW) {
        refuse_set(reader, DIAG_EDIT_REFUSED, "\"%s\" is a column of %ss, and %s is a %s",
                   reader->edit.column, LEVEL_NAMES[lowest], record->key,
                   LEVEL_NAMES[record->level]);
        diag_hint(reader->diags, "name the %s that it lies in", LEVEL_NAMES[lowest]);
    } else {
        refuse_set(reader, DIAG_EDIT_REFUSED, "%s is the key of more than one place", word);
        diag_hint(reader->diags, "write its level too, as in %s/%s", LEVEL_NAMES[record->level],
                  word);
    }
}

// NULL after an error.
static const Record *find_place(SetLineReader *reader, const char *word) {
    const Record *best = NULL;
    KeyFit best_fit = FIT_NONE;
    bool is_tied = false;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = record_of_place_word(reader->ledger, level, word);
        KeyFit fit = record ? fit_of(reader, record) : FIT_NONE;
        is_tied = fit == best_fit || (is_tied && fit < best_fit);
        best = fit > best_fit ? record : best;
        best_fit = MAX(best_fit, fit);
    }
    if (best_fit < FIT_PARENT || is_tied) {
        refuse_place(reader, word, best, best_fit);
        return NULL;
    }
    return best;
}

static void add_setting(SetLineReader *reader, const Record *record) {
    if (!table_claim_number(&reader->seen, record->index)) {
        return;
    }
    const SetTarget *target = &reader->targets[record->level];
    Setting setting = target->setting;
    bool is_shared = target->table->columns.items[setting.column].source->is_shared;
    SetOrderFault fault =
        set_order_place(reader->order, reader->index, record, is_shared, &setting);
    if (fault != SET_IN_ORDER && !reader->missed) {
        reader->missed = record->key;
        reader->fault = fault;
    }
    PUSH(reader->arena, target->table->settings, setting);
    PUSH(reader->arena, reader->keys,
         reader->target_count == 1
             ? record->key
             : string_format(reader->arena, "%s/%s", LEVEL_NAMES[record->level], record->key));
}

// The places with the column that lie below `parent`, with no such level between.
static void list_members(const SetLineReader *reader, uint32_t parent, Indexes *members) {
    for (uint32_t i = reader->children.first[parent]; i < reader->children.first[parent + 1]; i++) {
        const Record *child = ledger_record(reader->ledger, reader->children.items[i]);
        if (!reader->targets[child->level].table) {
            list_members(reader, child->index, members);
        } else if (record_is_live(child)) {
            PUSH(reader->scratch, *members, child->index);
        }
    }
}

// The older first.
static void add_members(SetLineReader *reader, Indexes parents) {
    Indexes members = {0};
    FOR_VALUES (parent, parents) {
        list_members(reader, parent, &members);
    }
    members = sort_unique(reader->scratch, members);
    FOR_VALUES (member, members) {
        add_setting(reader, ledger_record(reader->ledger, member));
    }
}

static void warn_of_order(const SetLineReader *reader, bool has_parents) {
    Where where = reader->edit.where;
    if (reader->missed) {
        diag_warning(
            reader->diags, DIAG_DOUBTFUL_EDIT, where,
            "%s %s does not carry \"%s\" as it is set here", reader->missed,
            reader->fault == SET_BETWEEN_CHANGES
                ? "is split or joined both before and after this line in one build, so the later "
                  "change"
                : "gives ground to a new place or covers an old one in this build, and that change",
            reader->edit.column);
        diag_hint(reader->diags, "check the values there, and set them again at the end");
        diag_about(reader->diags, reader->missed);
    } else if (has_parents && set_order_has_later(reader->order, reader->index)) {
        diag_warning(reader->diags, DIAG_DOUBTFUL_EDIT, where,
                     "a parent in this line stands for all that it holds after the later lines");
        diag_hint(reader->diags, "give the line to mapc edit, which writes out the members");
    }
}

// Returns whether there is a parent among them.
static bool add_places(SetLineReader *reader) {
    Indexes parents = {0};
    FOR_VALUES (word, reader->edit.places) {
        const Record *record = find_place(reader, word);
        if (!record || !read_value(reader, &reader->targets[level_to_set(reader, record->level)])) {
            reader->keys.count = 0;
            return false;
        }
        if (reader->targets[record->level].table) {
            add_setting(reader, record);
        } else {
            PUSH(reader->scratch, parents, record_rekeyed_to(reader->ledger, record)->index);
        }
    }
    add_members(reader, sort_unique(reader->scratch, parents));
    if (!reader->keys.count) {
        refuse_set(reader, DIAG_EDIT_REFUSED, "%s is dormant, and holds no place",
                   reader->edit.places.items[0]);
        diag_hint(reader->diags, "paint it, or move a place into it first");
    }
    return parents.count;
}

static EditWords words_of_setting(Arena *arena, const char *column, const char *value,
                                  Strings keys) {
    EditWords words = {0};
    PUSH(arena, words, (EditWord){verb_name(VERB_SET), false});
    PUSH(arena, words, (EditWord){column, false});
    PUSH(arena, words, (EditWord){value, false});
    FOR_VALUES (key, keys) {
        PUSH(arena, words, (EditWord){key, false});
    }
    return words;
}

// It takes a copy of the reader, in which to keep what is of this line.
static void read_set_line(SetLineReader reader, const EditLine *line, Where where, SetLines *sets) {
    const Edit *edit = &reader.edit;
    reader.seen.arena = reader.scratch;
    if (!edit_read(reader.arena, line->words, (EditContext){.where = where}, &reader.edit,
                   reader.diags) ||
        !find_targets(&reader)) {
        return;
    }
    bool has_parents = add_places(&reader);
    if (!reader.keys.count) {
        return;
    }
    warn_of_order(&reader, has_parents);
    const char *places = strings_in_short(reader.scratch, reader.keys);
    PUSH(reader.arena, *sets,
         (SetLine){line->number,
                   has_parents
                       ? words_of_setting(reader.arena, edit->column, edit->value, reader.keys)
                       : line->words,
                   *edit->value
                       ? string_format(reader.arena, "Set %s to %s for %s.", edit->column,
                                       edit->value, places)
                       : string_format(reader.arena, "Cleared %s for %s.", edit->column, places)});
}

static Buckets children_of_records(Arena *arena, const Ledger *ledger) {
    uint32_t count = ledger_record_count(ledger);
    uint32_t *parents = NEW_RAW(arena, uint32_t, count);
    FOR_RECORDS (record, ledger) {
        parents[record->index] = record->parent;
    }
    return sort_into_buckets(arena, parents, count, count);
}

SetLines set_lines_read(Arena *arena, const char *path, EditLines lines, const Ledger *ledger,
                        DataTables *tables, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    Diagnostics found = {.arena = scratch};
    SetLineReader reader = {arena, scratch, ledger, .diags = &found};
    FOR_EACH (table, *tables) {
        PUSH(arena, reader.tables, *table);
    }
    *tables = reader.tables;
    SetLines sets = {0};
    for (reader.index = 0; reader.index < lines.count; reader.index++) {
        const EditLine *line = &lines.items[reader.index];
        if (line->is_set && !reader.order) {
            reader.order = set_order_read(scratch, lines, ledger);
            reader.children = children_of_records(scratch, ledger);
        }
        if (line->is_set) {
            read_set_line(reader, line, (Where){line->number ? path : NULL, line->number, 0},
                          &sets);
        }
    }
    FOR_EACH (table, *tables) {
        settings_fit(arena, table, &found);
    }
    diag_append_capped(&found, path, "wrong lines", diags);
    arena_destroy(scratch);
    return found.failures ? (SetLines){0} : sets;
}

void set_lines_add_carried(Arena *arena, const Carried *carried, Strings *lines) {
    const DataTable *table = carried->table;
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        for (uint32_t row = 0; row < carried->rows.count; row++) {
            const Record *record = carried->rows.items[row].record;
            if (!carried_setting(carried, i, row) || record_is_retired(record)) {
                continue;
            }
            const char *key =
                string_format(arena, "%s/%s", LEVEL_NAMES[record->level], record->key);
            const char *value = setting_word(arena, column, carried_value(carried, i, row));
            PUSH(arena, *lines,
                 edit_words_join(arena, words_of_setting(arena, column->source->name, value,
                                                         (Strings){&key, 1, 1})));
        }
    }
}
