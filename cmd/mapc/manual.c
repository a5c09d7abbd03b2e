// The man page and docs/commands.md, written from the table of commands.
#include "help.h"

#define ARGUMENTS                                                                                \
    "Options may stand before or after operands, as --name VALUE or --name=VALUE. Words after\n" \
    "-- are operands. Results go to standard output; progress, warnings and errors go to\n"      \
    "standard error.\n"

static const struct {
    const char *name, *effect;
} ENVIRONMENT[] = {
    {"NO_COLOR", "unless it is empty, turns off color, which is only ever used on a terminal"},
    {"TERM", "if it is dumb, turns off color and the progress bar"},
};

static void add_roff(Text *out, const char *string) {
    for (const char *at = string; *at; at++) {
        if (*at == '.' && (at == string || at[-1] == '\n')) {
            text_add(out, "\\&"); // or the line would be a request
        }
        const char *spelling = *at == '-'    ? "\\-"
                               : *at == '\\' ? "\\e"
                               : *at == '\'' ? "\\(aq"
                                             : NULL;
        text_add_slice(out, spelling ? slice_of(spelling) : (Slice){at, 1});
    }
}

static void add_roff_entry(Text *out, const char *term, const char *meaning) {
    text_add(out, ".TP\n\\fB");
    add_roff(out, term);
    text_add(out, "\\fR\n");
    add_roff(out, meaning);
    text_add_char(out, '\n');
}

static void add_roff_options(Text *out, const Option *options) {
    for (const Option *option = options; option->name; option++) {
        add_roff_entry(out, option_usage(out->arena, option), option->help);
    }
}

static void add_man_page(Text *out, Commands commands) {
    text_add(out, ".TH MAPC 1 \"\" \"mapc " MAPC_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
                  ".SH NAME\nmapc \\- a map compiler for grand-strategy games\n"
                  ".SH SYNOPSIS\n\\fBmapc\\fR \\fICOMMAND\\fR [\\fIARGUMENT\\fR...]\n.br\n"
                  "\\fBmapc \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
                  ".SH DESCRIPTION\n" PROGRAM_SUMMARY "\n.PP\n");
    add_roff(out, ARGUMENTS);
    text_add(out, ".SH OPTIONS\nEvery command takes these.\n");
    add_roff_options(out, COMMON_OPTIONS);
    text_add(out, ".SH COMMANDS\n");
    FOR_VALUES (command, commands) {
        text_add(out, ".SS \"");
        add_roff(out, command_usage(out->arena, command));
        text_add(out, "\"\n");
        add_roff(out, command->summary);
        text_add_char(out, '\n');
        add_roff_options(out, command->options);
        text_add(out, ".PP\nExample: \\fB");
        add_roff(out, command->example);
        text_add(out, "\\fR\n");
    }
    text_add(out, ".SH EXIT STATUS\n");
    for (size_t status = 0; status < COUNT_OF(EXIT_STATUSES); status++) {
        add_roff_entry(out, string_format(out->arena, "%zu", status), EXIT_STATUSES[status]);
    }
    text_add(out, ".SH ENVIRONMENT\n");
    for (size_t i = 0; i < COUNT_OF(ENVIRONMENT); i++) {
        add_roff_entry(out, ENVIRONMENT[i].name, ENVIRONMENT[i].effect);
    }
    text_add(out, ".SH SEE ALSO\n.BR mapc\\-play (1)\n.PP\n"
                  "The tutorial and the rest of the manual are installed in share/doc/mapc.\n");
}

// Lighter than add_markdown(), since these words are our own and the page is also read as text.
static void add_prose(Text *out, const char *string) {
    for (const char *at = string; *at; at++) {
        if (strchr("\\`*<|", *at)) {
            text_add_char(out, '\\');
        }
        text_add_char(out, *at);
    }
}

static void add_table_row(Text *out, const char *code, const char *meaning) {
    text_add(out, "| `");
    for (const char *at = code; *at; at++) {
        text_add_slice(out, *at == '|' ? slice_of("\\|") : (Slice){at, 1});
    }
    text_add(out, "` | ");
    add_prose(out, meaning);
    text_add(out, " |\n");
}

static void add_option_table(Text *out, const Option *options) {
    text_add(out, options->name ? "\n| Option | Meaning |\n|---|---|\n" : "");
    for (const Option *option = options; option->name; option++) {
        add_table_row(out, option_usage(out->arena, option), option->help);
    }
}

// Its indented lines are set in columns.
static void add_summary(Text *out, const char *summary) {
    const char *columns = strstr(summary, "\n  ");
    add_prose(out, columns ? slice_copy(out->arena, (Slice){summary, (size_t)(columns - summary)})
                           : summary);
    text_addf(out, columns ? "\n```text%s\n```\n" : "%s\n", columns ? columns : "");
}

static void add_reference(Text *out, Commands commands) {
    text_add(out, "<!-- Written by: mapc manual markdown > docs/commands.md -->\n"
                  "# Commands\n\n| Command | Does |\n|---|---|\n");
    FOR_VALUES (command, commands) {
        const char *name = command->name;
        text_addf(out, "| [`mapc %s`](#mapc-%s) | ", name, name);
        add_prose(out, command_headline(out->arena, command));
        text_add(out, " |\n");
    }
    text_add(out, "\n`mapc --version` gives the version. `mapc-play` has "
                  "[options of its own](sample-game.md#options).\n"
                  "\n## Every command\n\n" ARGUMENTS);
    add_option_table(out, COMMON_OPTIONS);
    text_add(out, "\n| Exit status | Meaning |\n|---|---|\n");
    for (size_t status = 0; status < COUNT_OF(EXIT_STATUSES); status++) {
        add_table_row(out, string_format(out->arena, "%zu", status), EXIT_STATUSES[status]);
    }
    text_add(out, "\n| Variable | Effect |\n|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(ENVIRONMENT); i++) {
        add_table_row(out, ENVIRONMENT[i].name, ENVIRONMENT[i].effect);
    }
    FOR_VALUES (command, commands) {
        text_addf(out, "\n## mapc %s\n\n`%s`\n\n", command->name,
                  command_usage(out->arena, command));
        add_summary(out, command->summary);
        add_option_table(out, command->options);
        text_addf(out, "\n```sh\n%s\n```\n", command->example);
    }
}

static void run(Invocation *call) {
    const char *form = call->operands.items[0];
    if (string_equal(form, "man")) {
        add_man_page(&call->out, call->commands);
    } else if (string_equal(form, "markdown")) {
        add_reference(&call->out, call->commands);
    } else {
        usage_error(call, "mapc manual takes %s, not \"%s\"", call->command->operands, form);
    }
}

const Command MANUAL_COMMAND = {
    .name = "manual",
    .operands = "man|markdown",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Prints the reference of all commands, as a man page or Markdown.",
    .example = "mapc manual man | man -l -",
    .options = (const Option[]){{0}},
    .run = run,
};
