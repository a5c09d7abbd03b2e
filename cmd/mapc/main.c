#include "console.h"

#include <errno.h>
#include <stdio.h>

static const Command *const COMMANDS[] = {
    &INIT_COMMAND,  &BUILD_COMMAND, &DIFF_COMMAND,  &REPORT_COMMAND, &SHOW_COMMAND,
    &MERGE_COMMAND, &CHECK_COMMAND, &QUERY_COMMAND, &EXPORT_COMMAND,
};

typedef struct {
    Invocation call;
    char **words;
    int count;
} Program;

static void list_commands(Text *out) {
    text_add(out, "usage: mapc COMMAND [ARGUMENT...]\n\n"
                  "Compiles a painted or GeoJSON world into locations whose keys never slip.\n\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *summary = COMMANDS[i]->summary;
        text_addf(out, "  %-8s %.*s\n", COMMANDS[i]->name, (int)strcspn(summary, "\n"), summary);
    }
    text_add(out, "\nmapc COMMAND --help tells more, and mapc --version gives the version.\n"
                  "Exit status: 0 done, 1 a gate or check found something, 2 bad usage or input,\n"
                  "3 the system failed.\n");
}

static const Command *find_command(Invocation *call, const char *name) {
    const char *names[COUNT_OF(COMMANDS)];
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i]->name;
        if (string_equal(name, names[i])) {
            return COMMANDS[i];
        }
    }
    const char *nearest = string_nearest(name, names, COUNT_OF(COMMANDS));
    diag_error(call->diags, "bad-usage", (Where){0}, "there is no command \"%s\"", name);
    if (nearest) {
        diag_hint(call->diags, "did you mean %s?", nearest);
    } else {
        diag_hint(call->diags, "mapc --help lists the commands");
    }
    return NULL;
}

static void dispatch(Invocation *call, char **words, int count) {
    if (count == 0) {
        diag_error(call->diags, "bad-usage", (Where){0}, "a command is needed");
        diag_hint(call->diags, "mapc --help lists the commands");
        return;
    }
    bool asks_help = string_equal(words[0], "help") || string_equal(words[0], "--help") ||
                     string_equal(words[0], "-h");
    if (string_equal(words[0], "--version")) {
        text_add(&call->out, "mapc " MAPC_VERSION "\n");
        return;
    }
    if (asks_help && count == 1) {
        list_commands(&call->out);
        return;
    }
    call->command = find_command(call, words[asks_help]);
    if (!call->command || (!asks_help && !command_parse(call, words + 1, count - 1))) {
        return;
    }
    if (asks_help || call->help) {
        command_help(call->command, &call->out);
    } else {
        call->command->run(call);
    }
}

static void run(void *context) {
    Program *program = context;
    Invocation *call = &program->call;
    dispatch(call, program->words, program->count);
    Slice out = text_slice(&call->out);
    if (fwrite(out.bytes, 1, out.size, stdout) != out.size || fflush(stdout) != 0) {
        diag_system(call->diags, "write-failed", (Where){0}, "cannot write to standard output: %s",
                    strerror(errno));
    }
    console_diagnostics(call);
}

int main(int argc, char **argv) {
    Arena *arena = arena_create();
    Diagnostics diags = {.arena = arena};
    Program program = {{arena, .out = {.arena = arena}, .diags = &diags}, argv + 1, argc - 1};
    if (!arena || !arena_guard(arena, run, &program)) {
        console_clear_progress();
        fputs("mapc: out of memory\n  free some, or try fewer --threads\n", stderr);
        diags.worst = SEVERITY_SYSTEM;
    }
    if (arena) {
        arena_destroy(arena);
    }
    return (int)diags.worst;
}
