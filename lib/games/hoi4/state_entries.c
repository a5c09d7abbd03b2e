// The entries of a state's history that are about one province: its victory points, buildings and
// strategic locations.
#include "games/common/script_edit.h"
#include "games/hoi4/division_plan.h"

typedef struct {
    uint32_t state;   // the group that gets it
    const char *date; // of the block that it stood in, or NULL
    bool is_building;
    const char *lines;
} CarriedEntry;

typedef struct {
    const DivisionPlan *plan;
    const ModGroup *state; // that is being read
    VEC(CarriedEntry) entries;
} EntryCarrier;

const char *division_block(Arena *arena, const char *name, const char *lines) {
    Text text = {.arena = arena};
    text_addf(&text, "%s = {\n", name);
    for (Slice rest = slice_of(lines), line; slice_next_line(&rest, &line);) {
        text_addf(&text, "\t%.*s\n", (int)line.size, line.bytes);
    }
    text_add(&text, "}\n");
    return text.bytes;
}

bool state_entry_is_dated(const ScriptEntry *entry) {
    return entry->is_block && *entry->name >= '0' && *entry->name <= '9' &&
           strchr(entry->name, '.');
}

// The state to which this export takes the province of that id, or NONE if it takes it to no other.
// The id of one that has retired stays for `check --fix`, in the state of its heir.
static uint32_t destination(const EntryCarrier *carrier, const char *id) {
    const DivisionPlan *plan = carrier->plan;
    uint32_t row = game_table_find(&plan->job->table, id);
    uint32_t state =
        row != NONE && plan->level.members.items[row].leaves ? division_of_heir(plan, row) : NONE;
    return state == carrier->state->first ? NONE : state;
}

// Removes the entry, with a comment after it if it has its lines to itself, and returns those.
static const char *cut_entry(GameFile *file, ScriptEntry entry) {
    const char *text = file->text.bytes;
    size_t line = game_file_lines(file, entry.span).start;
    const char *after = text + entry.span.end + strspn(text + entry.span.end, " \t");
    if (*after == '#' && line + strspn(text + line, " \t") == entry.span.start) {
        entry.span.end = (size_t)(after - text) + strcspn(after, "\r\n");
    }
    script_remove(file, &entry);
    return script_copy(file, &entry, NULL);
}

// One block may have several pairs of a province and its worth.
static void take_points(EntryCarrier *carrier, const ScriptEntry *block, const char *date) {
    GameFile *file = carrier->state->file;
    const ScriptEntry *words = block->children.items;
    uint32_t pairs = block->children.count / 2;
    uint32_t taken = 0;
    for (const ScriptEntry *pair = words; pair < words + 2 * (size_t)pairs; pair += 2) {
        CarriedEntry carried = {destination(carrier, pair[0].name), .date = date};
        if (carried.state == NONE) {
            continue;
        }
        carried.lines = pairs == 1 ? cut_entry(file, *block)
                                   : string_format(file->arena, "victory_points = { %s %s }\n",
                                                   pair[0].name, pair[1].name);
        PUSH(file->arena, carrier->entries, carried);
        if (pairs > 1 && ++taken == pairs) {
            script_remove(file, block);
        } else if (pairs > 1) {
            game_file_remove(file, (TextSpan){pair[0].span.start, pair[1].span.end});
        }
    }
}

// `strategic_province_location = { natural_harbor = 12 }`, perhaps with more of them.
static void take_locations(EntryCarrier *carrier, const ScriptEntry *block, const char *date) {
    GameFile *file = carrier->state->file;
    uint32_t taken = 0;
    FOR_EACH (site, block->children) {
        CarriedEntry carried = {site->value ? destination(carrier, site->value) : NONE,
                                .date = date};
        if (carried.state == NONE) {
            continue;
        }
        carried.lines = block->children.count == 1
                            ? cut_entry(file, *block)
                            : division_block(file->arena, block->name, cut_entry(file, *site));
        PUSH(file->arena, carrier->entries, carried);
        if (++taken > 1 && taken == block->children.count) {
            script_remove(file, block);
        }
    }
}

static void take_entries(EntryCarrier *carrier, Script history, const char *date) {
    GameFile *file = carrier->state->file;
    FOR_EACH (entry, history) {
        if (script_is_named(entry, "victory_points") && entry->children.count && !entry->is_open) {
            take_points(carrier, entry, date);
        } else if (!entry->is_open && (script_is_named(entry, "strategic_province_location") ||
                                       script_is_named(entry, "strategic_state_location"))) {
            take_locations(carrier, entry, date);
        } else if (!date && state_entry_is_dated(entry)) {
            take_entries(carrier, entry->children, entry->name);
        }
        Script buildings = script_is_named(entry, "buildings") ? entry->children : (Script){0};
        FOR_EACH (own, buildings) {
            uint32_t state =
                own->is_block && !own->is_open ? destination(carrier, own->name) : NONE;
            if (state != NONE) {
                PUSH(file->arena, carrier->entries,
                     (CarriedEntry){state, date, true, cut_entry(file, *own)});
            }
        }
    }
}

// Goes as deep as the state has the blocks, and wraps the lines in the others. False if the
// state has to be read again before it takes another entry.
static bool put_entry(const DivisionPlan *plan, const CarriedEntry *carried) {
    const PlannedDivision *state = &plan->divisions[carried->state];
    GameFile *file = state->file;
    const char *path[3] = {"history", carried->date};
    uint32_t depth = carried->date ? 2 : 1;
    if (carried->is_building) {
        path[depth++] = "buildings";
    }
    const ScriptEntry *block = &file->script.items[state->entry];
    uint32_t found = 0;
    for (; found < depth; found++) {
        const ScriptEntry *inner = script_find(block->children, path[found]);
        if (!inner || !inner->is_block) {
            break;
        }
        block = inner;
    }
    bool keeps_form = found == depth && script_has_closing_line(file, block);
    const char *lines = carried->lines;
    while (depth > found) {
        lines = division_block(file->arena, path[--depth], lines);
    }
    script_add_lines(file, block, lines);
    return keeps_form;
}

// In rounds, since a file is parsed anew each time that its edits are applied.
static void put_entries(EntryCarrier *carrier) {
    const DivisionPlan *plan = carrier->plan;
    uint32_t *changed_in = NEW(plan->job->arena, uint32_t, plan->level.groups.count); // a round
    for (uint32_t round = 1, waiting = 0; carrier->entries.count; round++, waiting = 0) {
        FOR_EACH (carried, carrier->entries) {
            game_file_apply(plan->divisions[carried->state].file);
        }
        FOR_EACH (carried, carrier->entries) {
            if (changed_in[carried->state] == round) {
                carrier->entries.items[waiting++] = *carried;
            } else if (!put_entry(plan, carried)) {
                changed_in[carried->state] = round;
            }
        }
        carrier->entries.count = waiting;
    }
}

void state_carry_entries(const DivisionPlan *states) {
    EntryCarrier carrier = {.plan = states};
    FOR_EACH (state, states->level.groups) {
        carrier.state = state;
        Script entries = state->is_new ? (Script){0} : state->entry->children;
        FOR_EACH (entry, entries) {
            if (script_is_named(entry, "history")) {
                take_entries(&carrier, entry->children, NULL);
            }
        }
    }
    put_entries(&carrier);
}
