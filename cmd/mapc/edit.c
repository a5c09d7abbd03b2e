#include "build_options.h"
#include "change_summary.h"
#include "escape.h"
#include "project/edits/undo.h"
#include "source/edits/edit_read.h"

static const Option OPTIONS[] = {
    {"line", "X,Y...", "for split and give: the points of the cut, or of the brush's way"},
    {"polygon", "X,Y...", "for give: the corners of the ground to take"},
    {"width", "N", "for give with --line: the width of the brush, in pixels"},
    {"key", "KEY", "for split and group: the new place's key"},
    {"name", "NAME", "for split: the new location's name"},
    {"map", "FILE", "the map file, map.json by default"},
    BUILD_OPTIONS,
    {0},
};

enum { VERB_OPTIONS = 5 }; // these go into the line

static Strings list_verbs(Arena *arena) {
    Strings verbs = {0};
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        PUSH(arena, verbs, verb_name(verb));
    }
    PUSH(arena, verbs, "undo");
    return verbs;
}

static EditWords words_of(const Invocation *call) {
    EditWords words = {0};
    FOR_VALUES (operand, call->operands) {
        PUSH(call->arena, words, (EditWord){operand, false});
    }
    for (const Option *option = OPTIONS; option < OPTIONS + VERB_OPTIONS; option++) {
        Strings values = option_list(call, option->name);
        if (values.count) {
            PUSH(call->arena, words, (EditWord){option->name, true});
        }
        FOR_VALUES (value, values) {
            PUSH(call->arena, words, (EditWord){value, false});
        }
    }
    return words;
}

static void undo(Invocation *call, BuildOptions build) {
    UndoOptions options = {build.map, build.ledger, build.dry_run, build.rollback};
    Undone undone = edit_undo(call->arena, &options, call->diags);
    if (!undone.words) {
        return;
    }
    // So that the draft no longer shows it.
    bool redrafted = build.draft && !build.dry_run && build_quietly(call, build).written;
    if (option_given(call, "json")) {
        cJSON *report = report_create(call->arena);
        report_add_string(report, "undone", undone.words);
        report_add_int(report, "line", undone.where.line);
        report_add_int(report, "pending", undone.left);
        report_add_bool(report, "written", !build.dry_run);
        report_print(&call->out, report);
        return;
    }
    add_plain_line(&call->out, "%s line %u of %s: %s",
                   build.dry_run ? "Would take back" : "Took back", undone.where.line,
                   undone.where.file, undone.words);
    add_plain_line(&call->out, "That leaves %u line%s to record.%s", undone.left,
                   plural(undone.left), redrafted ? " The draft is made anew." : "");
}

static void run(Invocation *call) {
    BuildOptions options = build_options_all(call, option_text(call, "map", NULL));
    EditWords words = words_of(call);
    bool is_undo = string_equal(words.items[0].text, "undo");
    if (is_undo && words.count > 1) {
        usage_error(call, "mapc edit undo takes no more words; name a map with --map");
    }
    if (call->diags->failures) {
        return;
    }
    if (is_undo) {
        undo(call, options);
        return;
    }
    options.edit = words;
    BuildResult result = build_quietly(call, options);
    build_report(call, &result, &options);
}

const Command EDIT_COMMAND = {
    .name = "edit",
    .operands = "VERB [ARGUMENT...]",
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .choices = list_verbs,
    .summary = "Corrects the map by key: adds a line to the edits file, and builds.\n"
               "A PLACE is KEY or LEVEL/KEY, and a point is X,Y in pixels of locations.png.\n"
               "\n"
               "  rename PLACE NAME            gives a name; the key stays\n"
               "  rekey PLACE KEY              gives a new key; the id and the ground stay\n"
               "  split LOCATION [--line ...]  cuts it along the line, or else evenly\n"
               "  join PLACE... INTO           retires them; the last takes what they had\n"
               "  give LOCATION --polygon ...  moves a border: it takes what is in the polygon\n"
               "  give LOCATION --line ...     the same with a round brush, of --width pixels\n"
               "  paint PICTURE                takes a repainted copy of locations.png\n"
               "  move PLACE... PARENT         gives another parent, such as area/france\n"
               "  group LEVEL NAME PLACE...    makes a named parent of these places\n"
               "  kind PLACE... KIND           land or impassable; lake or sea\n"
               "  link LOCATION LOCATION TYPE  strait, bridge, canal, river, closed or auto\n"
               "  set COLUMN VALUE PLACE...    writes a value to a table of data; \"\" clears it\n"
               "  undo                         takes back the last line that is only a draft",
    .example = "mapc edit split paris --name Meaux --draft",
    .options = OPTIONS,
    .run = run,
};
