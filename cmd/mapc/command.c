#include "command.h"

#include "os/parallel.h"
#include "os/path.h"

enum { MOST_THREADS = 1024 };

const Option COMMON_OPTIONS[] = {
    {"github", NULL, "write findings, warnings and errors as GitHub annotations"},
    {"verbose", NULL, "list everything, however much there is of one kind"},
    {"help", NULL, "show the command's help"},
    {0},
};

void usage_error(const Invocation *call, const char *format, ...) {
    Text message = {.arena = call->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&message, format, arguments);
    va_end(arguments);
    diag_error(call->diags, DIAG_BAD_USAGE, (Where){0}, "%s", message.bytes);
    diag_hint(call->diags, "see mapc %s --help", call->command->name);
}

static uint32_t count_options(const Option *options) {
    uint32_t count = 0;
    while (options[count].name) {
        count++;
    }
    return count;
}

static uint32_t find_option(const Option *options, Slice name) {
    for (uint32_t i = 0; options[i].name; i++) {
        if (slice_is(name, options[i].name)) {
            return i;
        }
    }
    return NONE;
}

static void refuse_option(const Invocation *call, const char *word, Slice name) {
    Strings names = {0};
    for (const Option *option = call->command->options; option->name; option++) {
        PUSH(call->arena, names, option->name);
    }
    const char *nearest = string_nearest(slice_copy(call->arena, name), names.items, names.count);
    usage_error(call, "mapc %s has no option %s%s", call->command->name, word,
                nearest ? string_format(call->arena, "; did you mean --%s?", nearest) : "");
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && (word[1] < '0' || word[1] > '9');
}

// `form` is what help shows for the word. The words of an edit stay as they are typed.
static const char *argument_of(const Invocation *call, const char *form, const char *word) {
    static const char *const PATHS[] = {"FILE", "DIR",   "PATH", "MAP",  "LEDGER",
                                        "OLD",  "IMAGE", "PACK", "BUILD"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        if (!strstr(form, PATHS[i])) {
            continue;
        }
        const char *path = path_from_argument(call->arena, word);
        if (!path) {
            diag_error(call->diags, DIAG_BAD_USAGE, (Where){0}, "this came as one word: %s", word);
            diag_hint(call->diags, "leave out the backslash before the path's closing quote");
        }
        return path ? path : word;
    }
    return word;
}

// Returns how many words it took, or 0 after an error.
static int take_option(Invocation *call, char **words, int count) {
    const char *start = words[0] + (words[0][1] == '-' ? 2 : 1);
    const char *equals = strchr(start, '=');
    Slice name = {start, equals ? (size_t)(equals - start) : strlen(start)};
    uint32_t index = find_option(call->command->options, name);
    if (index == NONE) {
        bool *const flags[] = {&call->github, &call->verbose, &call->help};
        index = find_option(COMMON_OPTIONS, slice_is(name, "h") ? slice_of("help") : name);
        if (index >= COUNT_OF(flags) || equals) {
            refuse_option(call, words[0], name);
            return 0;
        }
        *flags[index] = true;
        return 1;
    }
    const Option *option = &call->command->options[index];
    Strings *values = &call->values[index];
    bool has_value = equals ? equals[1] : count > 1 && !is_option(words[1]) && words[1][0];
    if (option->value ? !has_value : equals != NULL) {
        usage_error(call, "--%s takes %s", option->name,
                    option->value ? option->value : "no value");
        return 0;
    }
    if (!option->value || equals) {
        PUSH(call->arena, *values,
             option->value ? argument_of(call, option->value, equals + 1) : "");
        return 1;
    }
    int taken = 1;
    do {
        PUSH(call->arena, *values, argument_of(call, option->value, words[taken++]));
    } while (strstr(option->value, "...") && taken < count && !is_option(words[taken]));
    return taken;
}

bool command_parse(Invocation *call, char **words, int count) {
    const Command *command = call->command;
    call->values = NEW(call->arena, Strings, count_options(command->options));
    bool options_ended = false;
    for (int at = 0, taken = 1; at < count; at += taken) {
        taken = 1;
        if (options_ended || !is_option(words[at])) {
            PUSH(call->arena, call->operands, argument_of(call, command->operands, words[at]));
        } else if (string_equal(words[at], "--")) {
            options_ended = true;
        } else {
            taken = take_option(call, words + at, count - at);
        }
        if (!taken) {
            return false;
        }
    }
    if (!call->help && call->operands.count < command->least_operands) {
        usage_error(call, "mapc %s takes %s", command->name, command->operands);
    } else if (!call->help && call->operands.count > command->most_operands) {
        usage_error(call, "mapc %s takes %s, so \"%s\" is one too many", command->name,
                    command->operands, call->operands.items[command->most_operands]);
    }
    return !call->diags->failures;
}

Strings option_list(const Invocation *call, const char *name) {
    uint32_t index = find_option(call->command->options, slice_of(name));
    return index == NONE ? (Strings){0} : call->values[index];
}

bool option_given(const Invocation *call, const char *name) {
    return option_list(call, name).count > 0;
}

const char *option_text(const Invocation *call, const char *name, const char *fallback) {
    Strings values = option_list(call, name);
    return values.count ? values.items[values.count - 1] : fallback;
}

int64_t option_number(const Invocation *call, const char *name, int64_t least, int64_t most,
                      int64_t fallback) {
    const char *text = option_text(call, name, NULL);
    if (!text) {
        return fallback;
    }
    int64_t number = 0;
    const char *at = text;
    for (; *at >= '0' && *at <= '9' && number <= most; at++) {
        number = 10 * number + (*at - '0');
    }
    if (*at || number < least || number > most) {
        usage_error(call, "--%s takes a whole number from %lld to %lld, not \"%s\"", name,
                    (long long)least, (long long)most, text);
        return fallback;
    }
    return number;
}

int option_threads(const Invocation *call) {
    return (int)option_number(call, "threads", 1, MOST_THREADS, parallel_processors());
}
