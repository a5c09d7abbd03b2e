#include "console.h"
#include "help.h"
#include "os/tuning.h"

typedef struct {
    Invocation call;
    char **words;
    int count;
} Program;

static const Command *find_command(Invocation *call, const char *name) {
    Strings names = {0};
    FOR_VALUES (command, call->commands) {
        if (string_equal(name, command->name)) {
            return command;
        }
        PUSH(call->arena, names, command->name);
    }
    diag_error(call->diags, DIAG_BAD_USAGE, (Where){0}, "there is no command \"%s\"", name);
    diag_suggest(call->diags, string_nearest(name, names.items, names.count),
                 "mapc --help lists the commands");
    return NULL;
}

static void dispatch(Invocation *call, char **words, int count) {
    if (count == 0) {
        diag_error(call->diags, DIAG_BAD_USAGE, (Where){0}, "a command is needed");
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
        add_program_help(&call->out, call->commands);
        return;
    }
    call->command = find_command(call, words[asks_help]);
    if (!call->command || (!asks_help && !command_parse(call, words + 1, count - 1))) {
        return;
    }
    if (asks_help || call->help) {
        add_command_help(&call->out, call->command);
    } else {
        call->command->run(call);
    }
}

static void run(void *context) {
    Program *program = context;
    Invocation *call = &program->call;
    Arena *guarded = arena_child(call->arena);
    call->signals = signal_guard_begin(guarded);
    call->rollback = signal_guard_rollback(call->signals);
    dispatch(call, program->words, program->count);
    arena_destroy(guarded);
    console_flush(call);
}

int main(int argc, char **argv) {
    tuning_keep_freed_memory();
    Arena *arena = arena_create();
    Diagnostics diags = {.arena = arena};
    const Command *all[] = {
        &INIT_COMMAND,       &BUILD_COMMAND,  &EDIT_COMMAND,  &VIEW_COMMAND,   &SERVE_COMMAND,
        &DIFF_COMMAND,       &REPORT_COMMAND, &SHOW_COMMAND,  &MERGE_COMMAND,  &UPGRADE_COMMAND,
        &CHECK_COMMAND,      &DATA_COMMAND,   &QUERY_COMMAND, &IMPORT_COMMAND, &EXPORT_COMMAND,
        &COMPLETION_COMMAND, &MANUAL_COMMAND,
    };
    Commands commands = {all, COUNT_OF(all)};
    Program program = {
        {arena, commands, .out = {.arena = arena}, .diags = &diags}, argv + 1, argc - 1};
    if (!arena || !arena_guard(arena, run, &program)) {
        console_clear_progress();
        console_say("mapc: out of memory\n  free some, or try fewer --threads\n");
        diags.worst = SEVERITY_SYSTEM;
    }
    if (arena) {
        arena_destroy(arena);
    }
    return (int)diags.worst;
}
