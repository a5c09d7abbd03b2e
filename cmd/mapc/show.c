#include "ledger/totals.h"
#include "project/history/ledger_file.h"
#include "reports.h"

static const Option OPTIONS[] = {
    {"ledger", "FILE", "or REV:PATH; by default that of ./map.json, or else keys.jsonl"},
    {"level", "LEVEL", "only the key of this level"},
    {"id", "N", "in place of KEY: the place with this id, a location unless --level is given"},
    {"json", NULL, "report as JSON"},
    {0},
};

typedef struct {
    Level level;     // LEVEL_COUNT for any
    const char *key; // NULL to go by the id
    uint32_t id;
} KeyQuery;

static KeyQuery wanted_of(const Invocation *call) {
    const char *level = option_text(call, "level", NULL);
    KeyQuery wanted = {LEVEL_COUNT, call->operands.count ? call->operands.items[0] : NULL,
                       (uint32_t)option_number(call, "id", 1, INT32_MAX, 0)};
    const char *slash = wanted.key ? strchr(wanted.key, '/') : NULL;
    if (slash) {
        level = slice_copy(call->arena, (Slice){wanted.key, (size_t)(slash - wanted.key)});
        wanted.key = slash + 1;
    }
    if (option_given(call, "id") == (wanted.key != NULL)) {
        usage_error(call, "mapc show takes either KEY or --id N");
    } else if (level || !wanted.key) {
        wanted.level = level ? level_from_name(slice_of(level)) : LEVEL_LOCATION;
    }
    if (level && level_from_name(slice_of(level)) == LEVEL_COUNT) {
        usage_error(call,
                    "\"%s\" is not a level: location, province, area, region, subcontinent or "
                    "continent",
                    level);
    }
    return wanted;
}

static Indexes find_records(Arena *arena, const Ledger *ledger, KeyQuery wanted) {
    Indexes found = {0};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        uint32_t record = ledger_find(ledger, level, wanted.key);
        if (record != NONE && (wanted.level == level || wanted.level == LEVEL_COUNT)) {
            PUSH(arena, found, record);
        }
    }
    for (uint32_t i = 0; !wanted.key && i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        if (record->level == wanted.level && record->facts.id == wanted.id) {
            PUSH(arena, found, i);
        }
    }
    return found;
}

// A number in a log or a save from a branch may have meant another place.
static void warn_of_former_holders(const Invocation *call, const Ledger *ledger, KeyQuery wanted) {
    Totals totals = totals_of(call->arena, ledger);
    FOR_EACH (reissue, totals.reissues) {
        const Record *record = ledger_record(ledger, reissue->record);
        if (record->level == wanted.level && reissue->before.id == wanted.id &&
            record->facts.id != wanted.id) {
            diag_warning(
                call->diags, DIAG_REISSUED_ID, (Where){0},
                "on a branch, %s had this id until the merge in revision %u; it now has %u",
                record->key, reissue->revision + 1, record->facts.id);
        }
    }
}

static void refuse(const Invocation *call, const Ledger *ledger, KeyQuery wanted) {
    Where where = {.file = ledger_path(ledger)};
    const char *level = wanted.level < LEVEL_COUNT ? LEVEL_NAMES[wanted.level] : "place";
    if (!wanted.key) {
        diag_error(call->diags, DIAG_UNKNOWN_KEY, where, "no %s has the id %u", level, wanted.id);
        diag_hint(call->diags, "each level counts its own ids, and this one's last is %u",
                  ledger_last_id(ledger, wanted.level));
        return;
    }
    const char *nearest = ledger_nearest_key(call->arena, ledger, wanted.level, wanted.key);
    diag_error(call->diags, DIAG_UNKNOWN_KEY, where, "no %s ever had the key %s", level,
               wanted.key);
    diag_suggest(call->diags, nearest,
                 "hierarchy.json lists the live keys; for a number, use --id");
}

static void run(Invocation *call) {
    KeyQuery wanted = wanted_of(call);
    const char *name = option_text(call, "ledger", NULL);
    const Ledger *ledger =
        call->diags->failures ? NULL : ledger_file_read(call->arena, name, call->diags);
    if (!ledger) {
        return;
    }
    if (!wanted.key) {
        warn_of_former_holders(call, ledger, wanted);
    }
    Indexes records = find_records(call->arena, ledger, wanted);
    if (records.count == 0) {
        refuse(call, ledger, wanted);
        return;
    }
    (option_given(call, "json") ? add_lives_json : add_lives_text)(&call->out, ledger, records);
}

const Command SHOW_COMMAND = {
    .name = "show",
    .operands = "KEY",
    .most_operands = 1,
    .summary = "Tells one key's whole life.\n"
               "KEY may be LEVEL/KEY; without a level, each level that has the key is shown.",
    .example = "mapc show area/ankara --ledger game/keys.jsonl",
    .options = OPTIONS,
    .run = run,
};
