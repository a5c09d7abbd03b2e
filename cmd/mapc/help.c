#include "help.h"

enum { LINE_WIDTH = 80, COMMAND_COLUMN = 14, OPTION_COLUMN = 24 };

const char *const EXIT_STATUSES[] = {
    [SEVERITY_WARNING] = "done, perhaps with warnings",
    [SEVERITY_GATE] = "a gate or check found something",
    [SEVERITY_ERROR] = "bad usage or bad input",
    [SEVERITY_SYSTEM] = "the system failed: disk, memory, or a lock that another run holds",
};

const char *command_headline(Arena *arena, const Command *command) {
    return slice_copy(arena, (Slice){command->summary, strcspn(command->summary, "\n")});
}

const char *command_usage(Arena *arena, const Command *command) {
    return string_format(arena, "mapc %s %s [OPTION...]", command->name, command->operands);
}

const char *option_usage(Arena *arena, const Option *option) {
    return option->value ? string_format(arena, "--%s %s", option->name, option->value)
                         : string_format(arena, "--%s", option->name);
}

// A term, and its meaning in a column of its own.
static void add_entry(Text *out, const char *term, size_t column, const char *meaning) {
    text_addf(out, "  %-*s", (int)column - 3, term);
    size_t used = strlen(term) + 2 < column ? column - 1 : LINE_WIDTH;
    for (const char *word = meaning; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " ");
        if (used + 1 + size >= LINE_WIDTH) {
            used = column - 1;
            text_addf(out, "\n%*s", (int)used, "");
        }
        text_addf(out, " %.*s", (int)size, word);
        used += 1 + size;
        word += size;
    }
    text_add_char(out, '\n');
}

void add_program_help(Text *out, Commands commands) {
    text_add(out, "usage: mapc COMMAND [ARGUMENT...]\n\n" PROGRAM_SUMMARY "\n\n");
    FOR_VALUES (command, commands) {
        add_entry(out, command->name, COMMAND_COLUMN, command_headline(out->arena, command));
    }
    text_add(out, "\nmapc COMMAND --help tells more, and mapc --version gives the version.\n"
                  "\nexit status:\n");
    for (size_t status = 0; status < COUNT_OF(EXIT_STATUSES); status++) {
        text_addf(out, "  %zu  %s\n", status, EXIT_STATUSES[status]);
    }
    text_add(out, "\nexample: mapc init world.png && mapc build\n");
}

static void add_options(Text *out, const Option *options) {
    for (const Option *option = options; option->name; option++) {
        add_entry(out, option_usage(out->arena, option), OPTION_COLUMN, option->help);
    }
}

void add_command_help(Text *out, const Command *command) {
    text_addf(out, "usage: %s\n\n%s\n\n", command_usage(out->arena, command), command->summary);
    add_options(out, command->options);
    add_options(out, COMMON_OPTIONS);
    text_addf(out, "\nexample: %s\n", command->example);
}
