#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char USAGE[] =
    "usage: mapc-play PACK [OPTION...]\n"
    "\n"
    "Plays the sample game on a map.pack that mapc build wrote.\n"
    "\n"
    "  --rules FILE     play by a Lua script, which is reloaded whenever it is saved\n"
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
    "  --tile-memory N  the most megabytes for the map's tiles (default 64)\n"
    "  --version        give the version\n"
    "  --help           show this\n"
    "\n"
    "example: mapc-play build/map.pack --headless --ticks 1000\n";

#define SEE_HELP "; see mapc-play --help"

// In the order of FLAGS, and above the characters that getopt_long() returns for other things.
enum {
    SCENARIO = 256,
    LOAD,
    REPLAY,
    SAVE,
    RECORD,
    RULES,
    SEED,
    TICKS,
    FPS,
    STALL,
    THREADS,
    TILE_MEMORY,
    HEADLESS,
    VERSION,
    HELP
};

static const struct option FLAGS[] = {
    {"scenario", required_argument, NULL, SCENARIO},
    {"load", required_argument, NULL, LOAD},
    {"replay", required_argument, NULL, REPLAY},
    {"save", required_argument, NULL, SAVE},
    {"record", required_argument, NULL, RECORD},
    {"rules", required_argument, NULL, RULES},
    {"seed", required_argument, NULL, SEED},
    {"ticks", required_argument, NULL, TICKS},
    {"fps", required_argument, NULL, FPS},
    {"stall", required_argument, NULL, STALL},
    {"threads", required_argument, NULL, THREADS},
    {"tile-memory", required_argument, NULL, TILE_MEMORY},
    {"headless", no_argument, NULL, HEADLESS},
    {"version", no_argument, NULL, VERSION},
    {"help", no_argument, NULL, HELP},
    {0},
};

static int64_t read_number(const char *name, const char *text, int64_t least, int64_t most,
                           MapcFault *fault) {
    char *end;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (!*text || *end || errno || number < least || number > most) {
        mapc_raise(fault, MAPC_FAULT_INPUT,
                   "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name,
                   least, most, text);
    }
    return number;
}

static void read_flag(Options *options, int flag, const char *value, MapcFault *fault) {
    Settings *settings = &options->settings;
    const char *name = FLAGS[flag - SCENARIO].name;
    const char **paths[] = {&settings->start.scenario, &settings->start.load,
                            &settings->start.replay,   &settings->save,
                            &settings->record,         &settings->start.rules};
    switch (flag) {
    case HEADLESS:
        settings->headless = true;
        break;
    case SEED:
        settings->start.seed = read_number(name, value, INT64_MIN, INT64_MAX, fault);
        break;
    case TICKS:
        settings->ticks = (uint64_t)read_number(name, value, 0, INT64_MAX, fault);
        break;
    case FPS:
        options->fps = (uint32_t)read_number(name, value, 1, 10000, fault);
        break;
    case STALL:
        options->stall = (uint32_t)read_number(name, value, 1, INT32_MAX, fault);
        break;
    case THREADS:
        options->threads = (uint32_t)read_number(name, value, 1, MAPC_MAX_WORKERS, fault);
        break;
    case TILE_MEMORY:
        settings->tile_budget = (size_t)read_number(name, value, 1, 4000, fault) * 1000000;
        break;
    default:
        *paths[flag - SCENARIO] = value;
        if (!*value || strncmp(value, "--", 2) == 0) {
            mapc_raise(fault, MAPC_FAULT_INPUT, "--%s takes a file" SEE_HELP, name);
        }
    }
}

static bool check(Settings *settings, MapcFault *fault) {
    CampaignStart *start = &settings->start;
    start->record = settings->record != NULL;
    start->unseen = settings->headless;
    if (!settings->pack) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "name a pack, such as build/map.pack" SEE_HELP);
    }
    if (!!start->scenario + !!start->load + !!start->replay > 1) {
        return mapc_raise(fault, MAPC_FAULT_INPUT,
                          "a game has one start; give only one of --scenario, --load and --replay");
    }
    if (start->rules && start->scenario) {
        return mapc_raise(fault, MAPC_FAULT_INPUT,
                          "a script sets up its own game; give only one of --rules and --scenario");
    }
    if (settings->save && settings->record && strcmp(settings->save, settings->record) == 0) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "give --save and --record a file each");
    }
    return true;
}

bool options_parse(Options *options, int count, char **words, MapcFault *fault) {
    *options = (Options){.settings = {.ticks = UNTIL_STOPPED, .width = 1280, .height = 720}};
    Settings *settings = &options->settings;
    while (optind < count && !fault->kind) {
        const char *word = words[optind];
        int found = getopt_long(count, words, "-:", FLAGS, NULL); // in order, and silently
        bool lacks_value = found == ':';
        int flag = lacks_value ? optopt : found;
        // No abbreviation is taken, since a later option could change what it means.
        bool is_flag =
            flag >= SCENARIO && strcspn(word + 2, "=") == strlen(FLAGS[flag - SCENARIO].name);
        options->help = (is_flag && flag == HELP) || strcmp(word, "-h") == 0;
        options->version = is_flag && flag == VERSION;
        if (options->help || options->version) {
            return true;
        }
        if (is_flag) {
            read_flag(options, flag, lacks_value ? "" : optarg, fault);
        } else if (word[0] == '-') {
            mapc_raise(fault, MAPC_FAULT_INPUT, "there is no option %s" SEE_HELP, word);
        } else if (settings->pack) {
            mapc_raise(fault, MAPC_FAULT_INPUT, "\"%s\" is a second pack" SEE_HELP, word);
        } else {
            settings->pack = word;
        }
    }
    return !fault->kind && check(settings, fault);
}
