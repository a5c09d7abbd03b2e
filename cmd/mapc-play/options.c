#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char USAGE[] =
    "usage: mapc-play PACK [OPTION...]\n"
    "\n"
    "Plays the sample game on a map.pack that mapc build wrote.\n"
    "\n"
    "  --scenario FILE  start from a file of realms, keys and armies\n"
    "  --seed N         for the dice, and for the scenario if none is given (default 0)\n"
    "  --load FILE      start from a save, which may be of an older revision of the map\n"
    "  --save FILE      save there at the end, and from the menu\n"
    "  --record FILE    write a replay at the end\n"
    "  --replay FILE    play a replay, and stop at the first tick that differs\n"
    "  --headless       no window; the last line printed is the state's hash\n"
    "  --ticks N        stop after N ticks\n"
    "  --fps N          the most frames a second (default 60). Headless, the rate of a\n"
    "                   simulated clock (default: flat out)\n"
    "  --stall N        lose two seconds after every Nth frame\n"
    "  --threads N      default: one for each processor\n"
    "  --version        give the version\n"
    "  --help           show this\n"
    "\n"
    "example: mapc-play build/map.pack --headless --ticks 1000\n";

#define SEE_HELP "; see mapc-play --help"

typedef struct {
    const char *name; // up to any '='
    int size;
    const char *value; // NULL if there is none
} Flag;

static bool is_named(Flag flag, const char *name) {
    return strlen(name) == (size_t)flag.size && strncmp(flag.name, name, strlen(name)) == 0;
}

static bool read_number(Flag flag, int64_t least, int64_t most, int64_t *number, MapcFault *fault) {
    const char *text = flag.value ? flag.value : "";
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    if (!*text || *end || errno || *number < least || *number > most) {
        return mapc_raise(fault, MAPC_FAULT_INPUT,
                          "%.*s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                          flag.size, flag.name, least, most, text);
    }
    return true;
}

static bool read_flag(Options *options, Flag flag, MapcFault *fault) {
    Settings *settings = &options->settings;
    const struct {
        const char *name;
        const char **path;
    } paths[] = {{"--scenario", &settings->opening.scenario},
                 {"--load", &settings->opening.load},
                 {"--replay", &settings->opening.replay},
                 {"--save", &settings->save},
                 {"--record", &settings->record}};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (is_named(flag, paths[i].name)) {
            *paths[i].path = flag.value;
            return (flag.value && *flag.value && strncmp(flag.value, "--", 2) != 0) ||
                   mapc_raise(fault, MAPC_FAULT_INPUT, "%s takes a file" SEE_HELP, paths[i].name);
        }
    }
    const struct {
        const char *name;
        uint32_t *count;
        int64_t most;
    } counts[] = {{"--fps", &options->fps, 10000},
                  {"--threads", &options->threads, MAPC_MAX_WORKERS},
                  {"--stall", &options->stall, INT32_MAX}};
    int64_t number = 0;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        if (is_named(flag, counts[i].name)) {
            bool read = read_number(flag, 1, counts[i].most, &number, fault);
            *counts[i].count = (uint32_t)number;
            return read;
        }
    }
    if (is_named(flag, "--ticks")) {
        bool read = read_number(flag, 0, INT64_MAX, &number, fault);
        settings->ticks = (uint64_t)number;
        return read;
    }
    if (is_named(flag, "--seed")) {
        return read_number(flag, INT64_MIN, INT64_MAX, &settings->opening.seed, fault);
    }
    return mapc_raise(fault, MAPC_FAULT_INPUT, "there is no option %s" SEE_HELP, flag.name);
}

static bool check(Settings *settings, MapcFault *fault) {
    Opening *opening = &settings->opening;
    opening->record = settings->record != NULL;
    if (!settings->pack) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "name a pack, such as build/map.pack" SEE_HELP);
    }
    if (!!opening->scenario + !!opening->load + !!opening->replay > 1) {
        return mapc_raise(fault, MAPC_FAULT_INPUT,
                          "a game has one start; give only one of --scenario, --load and --replay");
    }
    if (settings->save && settings->record && strcmp(settings->save, settings->record) == 0) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "give --save and --record a file each");
    }
    return true;
}

bool options_parse(Options *options, char **words, MapcFault *fault) {
    *options = (Options){.settings = {.ticks = UNTIL_STOPPED, .width = 1280, .height = 720}};
    Settings *settings = &options->settings;
    while (*words) {
        const char *word = *words++;
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            options->help = true;
            return true;
        }
        if (strcmp(word, "--version") == 0) {
            options->version = true;
            return true;
        }
        if (strcmp(word, "--headless") == 0) {
            settings->headless = true;
        } else if (word[0] == '-') {
            Flag flag = {word, (int)strcspn(word, "="), NULL};
            flag.value = word[flag.size] ? word + flag.size + 1 : *words ? *words++ : NULL;
            if (!read_flag(options, flag, fault)) {
                return false;
            }
        } else if (settings->pack) {
            return mapc_raise(fault, MAPC_FAULT_INPUT, "\"%s\" is a second pack" SEE_HELP, word);
        } else {
            settings->pack = word;
        }
    }
    return check(settings, fault);
}
