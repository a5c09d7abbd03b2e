// Completion scripts for shells, written from the table of commands.
#include "help.h"
#include "model/levels.h"

typedef enum { OFFER_NOTHING, OFFER_WORDS, OFFER_FOLDERS, OFFER_FILES } OfferType;

typedef struct {
    OfferType type;
    const char *words; // with spaces between
} Offer;

static Offer offer_words(Arena *arena, const char *const *words, size_t count) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        text_addf(&text, "%s%s", i ? " " : "", words[i]);
    }
    return (Offer){OFFER_WORDS, text_slice(&text).bytes};
}

// What fits a value, going by how help shows it.
static Offer offer_for(Arena *arena, const char *shown) {
    if (shown[0] >= 'a' && shown[0] <= 'z') {
        char *words = slice_copy(arena, (Slice){shown, strcspn(shown, " ")});
        for (char *bar = strchr(words, '|'); bar; bar = strchr(bar, '|')) {
            *bar = ' ';
        }
        return (Offer){OFFER_WORDS, words};
    }
    if (string_equal(shown, "LEVEL")) {
        return offer_words(arena, LEVEL_NAMES, LEVEL_COUNT);
    }
    bool is_path = strstr(shown, "FILE") || strstr(shown, "PATH");
    return (Offer){is_path                ? OFFER_FILES
                   : strstr(shown, "DIR") ? OFFER_FOLDERS
                                          : OFFER_NOTHING,
                   NULL};
}

static Offer offer_for_first_operand(Arena *arena, const Command *command) {
    if (command->choices) {
        Strings choices = command->choices(arena);
        return offer_words(arena, choices.items, choices.count);
    }
    Offer offer = offer_for(arena, command->operands);
    return offer.type == OFFER_WORDS ? offer : (Offer){OFFER_FILES, NULL};
}

static Offer offer_commands(Arena *arena, Commands commands) {
    Strings names = {0};
    FOR_VALUES (command, commands) {
        PUSH(arena, names, command->name);
    }
    return offer_words(arena, names.items, names.count);
}

typedef VEC(Option) OptionList;

static OptionList all_options(Arena *arena, const Command *command) {
    const Option *lists[] = {command->options, COMMON_OPTIONS};
    OptionList options = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Option *option = lists[i]; option->name; option++) {
            PUSH(arena, options, *option);
        }
    }
    return options;
}

// For use within single quotes, with a backslash before each of `special`.
static const char *quoted(Arena *arena, const char *string, const char *special) {
    Text text = {.arena = arena};
    for (const char *at = string; *at; at++) {
        if (*at == '\'') {
            text_add(&text, "'\\''");
        } else {
            text_addf(&text, "%s%c", strchr(special, *at) ? "\\" : "", *at);
        }
    }
    return text_slice(&text).bytes;
}

static void add_bash_case(Text *out, const char *pattern, Offer offer) {
    static const char *const ACTIONS[] = {[OFFER_NOTHING] = "",
                                          [OFFER_FOLDERS] = "compopt -o dirnames",
                                          [OFFER_FILES] = "compopt -o default"};
    text_addf(out, "    %s) %s ;;\n", pattern,
              offer.type == OFFER_WORDS ? string_format(out->arena, "offers='%s'", offer.words)
                                        : ACTIONS[offer.type]);
}

static void add_bash(Text *out, Commands commands) {
    Arena *arena = out->arena;
    const char *names = offer_commands(arena, commands).words;
    text_addf(out,
              "# shellcheck shell=bash\n"
              "_mapc() {\n"
              "    local word=$2 before=$3 offers=\n"
              "    if [[ $before == = ]]; then\n"
              "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
              "    fi\n"
              "    case \"${COMP_WORDS[1]} $before $word\" in\n"
              "    \"$word $1 \"*) offers='%s help --help --version' ;;\n"
              "    'help help '*) offers='%s' ;;\n",
              names, names);
    FOR_VALUES (command, commands) {
        OptionList options = all_options(arena, command);
        Strings flags = {0};
        FOR_EACH (option, options) {
            PUSH(arena, flags, string_format(arena, "--%s", option->name));
            if (option->value) {
                add_bash_case(out, string_format(arena, "'%s --%s '*", command->name, option->name),
                              offer_for(arena, option->value));
            }
        }
        add_bash_case(out, string_format(arena, "'%s '*' -'*", command->name),
                      offer_words(arena, flags.items, flags.count));
        add_bash_case(out, string_format(arena, "'%s %s '*", command->name, command->name),
                      offer_for_first_operand(arena, command));
    }
    add_bash_case(out, "*", (Offer){OFFER_FILES, NULL});
    text_add(out, "    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$word\")\n"
                  "}\n"
                  "complete -F _mapc mapc\n");
}

static const char *zsh_action(Arena *arena, Offer offer) {
    static const char *const ACTIONS[] = {
        [OFFER_NOTHING] = " ", [OFFER_FOLDERS] = "_files -/", [OFFER_FILES] = "_files"};
    return offer.type == OFFER_WORDS ? string_format(arena, "(%s)", offer.words)
                                     : ACTIONS[offer.type];
}

static void add_zsh_command(Text *out, const Command *command) {
    Arena *arena = out->arena;
    text_addf(out, "    %s) _arguments -S \\\n", command->name);
    OptionList options = all_options(arena, command);
    FOR_EACH (option, options) {
        const char *help = quoted(arena, option->help, "[]:\\");
        if (option->value) {
            text_addf(out, "        '*--%s=[%s]:%s:%s' \\\n", option->name, help,
                      quoted(arena, option->value, ":\\"),
                      zsh_action(arena, offer_for(arena, option->value)));
        } else {
            text_addf(out, "        '--%s[%s]' \\\n", option->name, help);
        }
    }
    text_addf(out, "        '1:operand:%s'%s ;;\n",
              zsh_action(arena, offer_for_first_operand(arena, command)),
              command->most_operands > 1 ? " '*:file:_files'" : "");
}

static void add_zsh(Text *out, Commands commands) {
    text_add(out, "#compdef mapc\n_mapc() {\n    local -a subcommands=(\n");
    FOR_VALUES (command, commands) {
        text_addf(out, "        '%s:%s'\n", command->name,
                  quoted(out->arena, command_headline(out->arena, command), "\\"));
    }
    text_add(out, "    )\n"
                  "    if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then\n"
                  "        compadd -- --help --version\n"
                  "        return\n"
                  "    elif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
                  "        _describe command subcommands\n"
                  "        return\n"
                  "    fi\n"
                  "    shift words\n"
                  "    ((CURRENT--))\n"
                  "    case $words[1] in\n");
    FOR_VALUES (command, commands) {
        add_zsh_command(out, command);
    }
    text_add(out, "    esac\n}\n"
                  "# Loaded from fpath, or sourced?\n"
                  "if [[ $funcstack[1] == _mapc ]]; then\n"
                  "    _mapc \"$@\"\n"
                  "else\n"
                  "    compdef _mapc mapc\n"
                  "fi\n");
}

static const char *fish_action(Arena *arena, Offer offer) {
    static const char *const ACTIONS[] = {[OFFER_NOTHING] = " -x",
                                          [OFFER_FOLDERS] = " -xa '(__fish_complete_directories)'",
                                          [OFFER_FILES] = " -rF"};
    return offer.type == OFFER_WORDS ? string_format(arena, " -xa '%s'", offer.words)
                                     : ACTIONS[offer.type];
}

static void add_fish(Text *out, Commands commands) {
    Arena *arena = out->arena;
    text_addf(out,
              "function __mapc_words_match\n"
              "    string join ' ' -- (commandline -opc)[2..] '' | string match -q -- $argv\n"
              "end\n"
              "complete -c mapc -n '__mapc_words_match \"\"' -l help -d 'list the commands'\n"
              "complete -c mapc -n '__mapc_words_match \"\"' -l version -d 'give the version'\n"
              "complete -c mapc -n '__mapc_words_match \"help \"'%s\n",
              fish_action(arena, offer_commands(arena, commands)));
    FOR_VALUES (command, commands) {
        text_addf(out, "complete -c mapc -n '__mapc_words_match \"\"' -xa %s -d '%s'\n",
                  command->name, quoted(arena, command_headline(arena, command), "\\"));
        Offer first = offer_for_first_operand(arena, command);
        if (first.type == OFFER_WORDS) {
            text_addf(out, "complete -c mapc -n '__mapc_words_match \"%s \"'%s\n", command->name,
                      fish_action(arena, first));
        }
        OptionList options = all_options(arena, command);
        FOR_EACH (option, options) {
            text_addf(out, "complete -c mapc -n '__mapc_words_match \"%s *\"' -l %s%s -d '%s'\n",
                      command->name, option->name,
                      option->value ? fish_action(arena, offer_for(arena, option->value)) : "",
                      quoted(arena, option->help, "\\"));
        }
    }
}

static void run(Invocation *call) {
    const char *shell = call->operands.items[0];
    if (string_equal(shell, "bash")) {
        add_bash(&call->out, call->commands);
    } else if (string_equal(shell, "zsh")) {
        add_zsh(&call->out, call->commands);
    } else if (string_equal(shell, "fish")) {
        add_fish(&call->out, call->commands);
    } else {
        usage_error(call, "mapc completion takes %s, not \"%s\"", call->command->operands, shell);
    }
}

const Command COMPLETION_COMMAND = {
    .name = "completion",
    .operands = "bash|zsh|fish",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Prints a script with which a shell completes mapc's words.\n"
               "An installed mapc has these in place already.",
    .example = "source <(mapc completion bash)",
    .options = (const Option[]){{0}},
    .run = run,
};
