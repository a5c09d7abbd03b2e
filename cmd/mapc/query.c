#include "model/place_word.h"
#include "reports.h"

static const Option OPTIONS[] = {
    {"at", "X,Y", "the location at a pixel"},
    {"key", "KEY", "what became of KEY or LEVEL/KEY, and its facts if it is live"},
    {"level", "LEVEL", "for --at and --key, in place of location"},
    {"path", "KEY...", "the shortest way between two locations"},
    {"by", "land|sea|both", "for --path; by default, what its two ends need"},
    {"no-straits", NULL, "for --path: go round, or not at all"},
    {"json", NULL, "answer as JSON"},
    {0},
};

static void close_pack(void *pack) {
    mapc_close(pack);
}

static void destroy_pathfinder(void *pathfinder) {
    mapc_pathfinder_destroy(pathfinder);
}

static Where in_pack(const Invocation *call) {
    return (Where){.file = call->operands.items[0]};
}

static const MapcPack *open_pack(Invocation *call) {
    MapcError error;
    MapcPack *pack = mapc_open_file(call->operands.items[0], NULL, &error);
    if (pack) {
        arena_defer(call->arena, close_pack, pack);
    } else if (error.status == MAPC_ERROR_MEMORY) {
        arena_fail(call->arena);
    } else {
        diag_error(call->diags, DIAG_BAD_PACK, in_pack(call), "%s", error.message);
        if (error.status == MAPC_ERROR_FILE) {
            diag_hint(call->diags, "mapc build writes map.pack to its output folder");
        }
    }
    return pack;
}

// Numbers too large for any map all come out alike.
static bool take_number(const char **text, int32_t *number) {
    enum { FAR_OFF = 100000000 };
    const char *at = *text + strspn(*text, " ");
    int32_t sign = *at == '-' ? -1 : 1;
    at += sign < 0;
    size_t digits = strspn(at, "0123456789");
    int32_t size = 0;
    for (size_t i = 0; i < digits && size < FAR_OFF; i++) {
        size = 10 * size + (at[i] - '0');
    }
    *number = sign * size;
    *text = at + digits + strspn(at + digits, " ");
    return digits > 0;
}

static void ask_pixel(Invocation *call, const MapcPack *pack, MapcLevel level) {
    const char *text = option_text(call, "at", "");
    const char *rest = text;
    MapcPoint point;
    if (!take_number(&rest, &point.x) || *rest++ != ',' || !take_number(&rest, &point.y) || *rest) {
        usage_error(call, "--at takes two whole numbers, as in 640,271, not \"%s\"", text);
        return;
    }
    MapcInfo info = mapc_info(pack);
    MapcPlace location = mapc_location_at(pack, point.x, point.y);
    if (!location.handle || point.x < 0 || point.x >= info.width) {
        diag_error(call->diags, DIAG_OFF_THE_MAP, in_pack(call), "the pixel %s is off the map",
                   text);
        diag_hint(call->diags, "pixels go from 0,0 in the north-west to %d,%d", info.width - 1,
                  info.height - 1);
        return;
    }
    MapcPlace place = mapc_ancestor(pack, location, level);
    if (!place.handle) {
        diag_error(call->diags, DIAG_NO_SUCH_LEVEL, in_pack(call), "the map has no %ss",
                   mapc_level_name(level));
        diag_hint(call->diags, "ask for a lower --level");
        return;
    }
    query_report_key(&call->out, pack, level, mapc_key(pack, place), &point,
                     option_given(call, "json"));
}

static void ask_key(Invocation *call, const MapcPack *pack, Level level) {
    const char *word = option_text(call, "key", "");
    PlaceWord place = place_word_read(word);
    if (place.has_level && place.level == LEVEL_COUNT) {
        usage_error(call, "--key takes KEY or LEVEL/KEY, as in area/ankara, not \"%s\"", word);
    } else if (place.has_level && option_given(call, "level") && place.level != level) {
        usage_error(call, "--key and --level name two levels");
    } else {
        query_report_key(&call->out, pack, (MapcLevel)(place.has_level ? place.level : level),
                         place.key, NULL, option_given(call, "json"));
    }
}

static MapcPlace find_end(Invocation *call, const MapcPack *pack, const char *word) {
    PlaceWord place = place_word_read(word);
    const char *key = place.level == LEVEL_LOCATION ? place.key : word;
    MapcResolved found = mapc_resolve(pack, MAPC_LOCATION, key);
    if (found.status == MAPC_KEY_LIVE) {
        return found.place;
    }
    diag_error(call->diags, DIAG_UNKNOWN_KEY, in_pack(call), "the location %s is %s", key,
               mapc_key_status_name(found.status));
    if (found.place.handle) {
        diag_hint(call->diags, "its heir is %s", mapc_key(pack, found.place));
    } else {
        diag_hint(call->diags, "hierarchy.json lists the live locations, and --at finds one");
    }
    return (MapcPlace){0};
}

static uint32_t kinds_around(const MapcPack *pack, MapcPlace end) {
    return kind_is_ground((Kind)mapc_kind(pack, end)) ? MAPC_BY_LAND : MAPC_BY_SEA;
}

static void ask_path(Invocation *call, const MapcPack *pack) {
    static const char *const WAYS[] = {"land", "sea", "both"};
    static const uint32_t KINDS[] = {MAPC_BY_LAND, MAPC_BY_SEA, MAPC_BY_LAND | MAPC_BY_SEA};
    const char *by = option_text(call, "by", NULL);
    size_t way = by ? slice_index(slice_of(by), WAYS, COUNT_OF(WAYS)) : 0;
    Strings keys = option_list(call, "path");
    if (way == COUNT_OF(WAYS)) {
        usage_error(call, "--by takes land, sea or both, not \"%s\"", by);
        return;
    }
    if (keys.count != 2) {
        usage_error(call, "--path takes two keys, not %u", keys.count);
        return;
    }
    MapcPlace from = find_end(call, pack, keys.items[0]);
    MapcPlace to = find_end(call, pack, keys.items[1]);
    if (!from.handle || !to.handle) {
        return;
    }
    MapcPathfinder *pathfinder = mapc_pathfinder_create(pack, NULL);
    if (!pathfinder) {
        arena_fail(call->arena);
    }
    arena_defer(call->arena, destroy_pathfinder, pathfinder);
    MapcTravel travel = {.kinds =
                             by ? KINDS[way] : kinds_around(pack, from) | kinds_around(pack, to)};
    travel.kinds |= option_given(call, "no-straits") ? 0 : MAPC_BY_STRAIT;
    // The loader lets a path start anywhere, but the answer here is the same in both directions.
    bool may_start = travel.kinds >> mapc_kind(pack, from) & 1 || from.handle == to.handle;
    MapcPath path = may_start ? mapc_find_path(pathfinder, from, to, &travel) : (MapcPath){0};
    query_report_path(&call->out, pack, path, option_given(call, "json"));
}

static bool check_usage(Invocation *call, Level level) {
    bool asks_path = option_given(call, "path");
    bool asks_place = option_given(call, "at") || option_given(call, "key");
    if (option_given(call, "at") + option_given(call, "key") + asks_path > 1) {
        usage_error(call, "mapc query takes only one of --at, --key and --path");
    } else if (option_given(call, "by") && !asks_path) {
        usage_error(call, "--by goes with --path");
    } else if (option_given(call, "no-straits") && !asks_path) {
        usage_error(call, "--no-straits goes with --path");
    } else if (level == LEVEL_COUNT) {
        usage_error(
            call,
            "--level takes location, province, area, region, subcontinent or continent, not \"%s\"",
            option_text(call, "level", ""));
    } else if (level != LEVEL_LOCATION && !asks_place) {
        usage_error(call, "--level goes with --at or --key");
    }
    return !call->diags->failures;
}

static void run(Invocation *call) {
    Level level = level_from_name(slice_of(option_text(call, "level", "location")));
    const MapcPack *pack = check_usage(call, level) ? open_pack(call) : NULL;
    if (!pack) {
        return;
    }
    if (mapc_is_draft(pack)) {
        diag_warning(call->diags, DIAG_DRAFT_PACK, in_pack(call),
                     "this is a draft, and its new keys are not issued");
    }
    if (option_given(call, "at")) {
        ask_pixel(call, pack, (MapcLevel)level);
    } else if (option_given(call, "key")) {
        ask_key(call, pack, level);
    } else if (option_given(call, "path")) {
        ask_path(call, pack);
    } else {
        query_report_pack(&call->out, pack, option_given(call, "json"));
    }
}

const Command QUERY_COMMAND = {
    .name = "query",
    .operands = "PACK",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Asks a compiled map, through the engine's loader.\n"
               "With no question, it describes the pack.",
    .example = "mapc query build/map.pack --at 640,271",
    .options = OPTIONS,
    .run = run,
};
