// What --fix does about each finding.
#include "check/definition_scope.h"
#include "check/fix.h"
#include "os/file.h"

// What would stand for one place in one scope or list, once all is rewritten.
typedef struct {
    const char *key;    // that the first mention means today
    Where where, other; // that mention, and the first that means another
    Where taken;        // where the place itself stands, or a member was rewritten to it
} PlaceEntry;

typedef struct {
    Arena *arena;
    const KeyWords *words;
    VEC(PlaceEntry) entries;
    Table index;
} FixPlan;

// NULL unless --fix would rewrite it, clashes aside.
static const char *heir_of(const KeyWords *words, const Mention *mention) {
    bool is_due = mention->verdict == VERDICT_RETIRED && !mention->waived;
    return is_due ? key_use_heir(words, mention->use) : NULL;
}

static const char *key_of(const Mention *mention) {
    return mention->use.key ? mention->use.key->word : mention->use.word;
}

static const char *place_of(const KeyWords *words, const Mention *mention) {
    const char *heir = heir_of(words, mention);
    return heir ? heir : key_of(mention);
}

static const char *mod_scope(Arena *arena, const CheckedFile *file, const char *defines) {
    return string_format(arena, "mod %s %s", defines, file->scan.mod);
}

// A name for the files or brackets that may hold one such entry for a place. NULL for a mere use.
static const char *scope_of(Arena *arena, const CheckedFile *file, const Mention *mention) {
    static const KeyPattern BARE = {.before = {""}, .prefix = {""}, .suffix = {""}, .every = 1};
    const PatternMatch *match = &mention->match;
    const KeyPattern *pattern = match->pattern ? match->pattern : &BARE;
    const char *path = file->path.absolute;
    if (pattern->defines) {
        return mod_scope(arena, file, pattern->defines);
    }
    if (!pattern->once && pattern->every == 1 && !match->in_name && mention->scope == NONE) {
        return NULL;
    }
    bool is_said = mention->scope == NONE;
    return string_format(
        arena, "%s %u %.*s %.*s %.*s %s",
        match->in_name ? "name"
        : is_said      ? "said"
                       : "shape",
        !is_said                      ? mention->scope
        : pattern->once == ONCE_BLOCK ? match->block
                                      : 0,
        is_said ? (int)pattern->before.size : 0, pattern->before.bytes, (int)pattern->prefix.size,
        pattern->prefix.bytes, (int)pattern->suffix.size, pattern->suffix.bytes,
        mention->scope == SCOPE_FOLDER || match->in_name ? path_folder(arena, path) : path);
}

// NULL unless it can be dropped from a list.
static const char *list_of(Arena *arena, const CheckedFile *file, const Mention *mention) {
    const PatternMatch *match = &mention->match;
    bool is_member = match->list && mention->scope == NONE &&
                     (!match->pattern || key_pattern_is_group(match->pattern));
    return is_member ? string_format(arena, "list %u %s", match->list, file->path.absolute) : NULL;
}

// It lasts until the next call.
static PlaceEntry *entry_of(FixPlan *plan, const char *scope, const Mention *mention) {
    const char *name = string_format(plan->arena, "%s %s", place_of(plan->words, mention), scope);
    uint32_t index = table_add(&plan->index, slice_of(name), plan->entries.count);
    if (index >= plan->entries.count) {
        index = plan->entries.count;
        PUSH(plan->arena, plan->entries, (PlaceEntry){0});
    }
    return &plan->entries.items[index];
}

static void note_entry(FixPlan *plan, const char *scope, const Mention *mention, Where where) {
    PlaceEntry *entry = entry_of(plan, scope, mention);
    if (!entry->key) {
        entry->key = key_of(mention);
        entry->where = where;
    } else if (!entry->other.file && !string_equal(entry->key, key_of(mention))) {
        entry->other = where;
    }
    if (!entry->taken.file && !heir_of(plan->words, mention)) {
        entry->taken = where;
    }
}

static void note_entries(FixPlan *plan, const CheckedFile *file) {
    FOR_EACH (mention, file->scan.mentions) {
        if (!mention->use.key ||
            (mention->verdict == VERDICT_SOUND && !mention->use.key->is_heir)) {
            continue;
        }
        const char *scopes[] = {scope_of(plan->arena, file, mention),
                                list_of(plan->arena, file, mention)};
        for (size_t i = 0; i < COUNT_OF(scopes); i++) {
            if (scopes[i]) {
                note_entry(plan, scopes[i], mention, mention_where(file, mention));
            }
        }
    }
}

const char *fix_new_path(Arena *arena, const KeyWords *words, const Finding *finding) {
    const char *path = finding->file->path.shown;
    const char *name = path_name(path);
    TextSpan span = finding->mention->match.span;
    return string_format(arena, "%.*s%s%s", (int)(name + span.start - path), path,
                         key_use_heir_word(arena, words, finding->mention->use), name + span.end);
}

// Why an id cannot simply become its heir's, or NULL.
static const char *doubt_of_id(FixPlan *plan, const Mention *mention) {
    const KeyWords *words = plan->words;
    const char *word = key_use_heir_word(plan->arena, words, mention->use);
    if (!word) {
        return "the heir has no id in the game until the map is exported";
    }
    if (!mention->match.pattern->only_ids && record_find(words->ledger, LEVEL_LOCATION, word)) {
        return "the heir's id would be read as a key";
    }
    const Record *heir = record_find(words->ledger, LEVEL_LOCATION, heir_of(words, mention));
    bool is_ground = kind_is_ground(heir->facts.kind);
    if (is_ground !=
        kind_is_ground(key_use_record(words, mention->use, LEVEL_LOCATION)->facts.kind)) {
        return is_ground ? "the heir is not water" : "the heir is water";
    }
    return NULL;
}

// Why a person must decide what could otherwise be rewritten, or NULL.
static const char *doubt_of(Arena *arena, FixPlan *plan, const Finding *finding) {
    const Mention *mention = finding->mention;
    const KeyPattern *pattern = mention->match.pattern;
    const CheckedFile *file = finding->file;
    if (!pattern) {
        return NULL;
    }
    if ((pattern->defines || mention->match.in_name) && file->path.is_named) {
        return "the heir may have its own in a file that was not checked, so name the folder";
    }
    // A state's victory point must not go to a province of another state.
    if (file->scan.defines && !key_pattern_is_group(pattern) &&
        (pattern->once || pattern->every > 1)) {
        Where home =
            entry_of(plan, mod_scope(plan->arena, file, file->scan.defines), mention)->taken;
        if (home.file && home.file != file->path.shown) {
            return string_format(arena, "the heir is in another %s (%s:%u)", file->scan.defines,
                                 home.file, home.line);
        }
    }
    return mention->use.id ? doubt_of_id(plan, mention) : NULL;
}

// Where the heir stands already, or would. The file is NULL if it is nowhere.
static Where rival_of(FixPlan *plan, const Mention *mention, const char *scope, const char *list) {
    Where rival = list ? entry_of(plan, list, mention)->taken : (Where){0};
    if (rival.file || !scope) {
        return rival;
    }
    const PlaceEntry *entry = entry_of(plan, scope, mention);
    if (list || entry->taken.file || !entry->other.file) {
        return entry->taken;
    }
    return string_equal(entry->key, key_of(mention)) ? entry->other : entry->where;
}

static void choose_remedy(Arena *arena, FixPlan *plan, Finding *finding) {
    const Mention *mention = finding->mention;
    const KeyPattern *pattern = mention->match.pattern;
    if (!heir_of(plan->words, mention)) {
        finding->remedy = mention->verdict == VERDICT_AMBIGUOUS ? REMEDY_AMBIGUOUS
                          : mention->verdict == VERDICT_RETIRED ? REMEDY_NO_HEIR
                                                                : REMEDY_NONE;
        return;
    }
    const char *scope = scope_of(plan->arena, finding->file, mention);
    const char *list = list_of(plan->arena, finding->file, mention);
    finding->reason = pattern ? pattern->by_hand : NULL;
    if (!finding->reason) {
        finding->rival = rival_of(plan, mention, scope, list);
        finding->reason = finding->rival.file ? NULL : doubt_of(arena, plan, finding);
    }
    if (!finding->reason && !finding->rival.file && mention->match.in_name) {
        const char *path = fix_new_path(arena, plan->words, finding);
        finding->rival = (Where){file_exists(path) ? path : NULL, 1, 1};
    }
    bool can_go = list || (pattern && pattern->is_removable && !mention->match.lacks_brace &&
                           entry_of(plan, scope, mention)->taken.file);
    finding->remedy = finding->reason        ? REMEDY_BY_HAND
                      : !finding->rival.file ? REMEDY_REWRITE
                      : can_go               ? REMEDY_DROP
                                             : REMEDY_DUPLICATE;
    if (finding->remedy == REMEDY_REWRITE && list) {
        Where here = mention_where(finding->file, mention);
        entry_of(plan, list, mention)->taken = here;
        entry_of(plan, scope ? scope : list, mention)->taken = here;
    }
}

// The stops of one path, and the finding of each that would be rewritten, or else NULL.
typedef struct {
    const Mention *stops;
    Finding **findings;
    uint32_t count;
} PathStops;

static const char *place_after(const KeyWords *words, PathStops path, uint32_t stop) {
    return path.findings[stop] ? heir_of(words, &path.stops[stop]) : key_of(&path.stops[stop]);
}

// Of neighbors that become one place, one stays. Returns why the path needs a person, or NULL.
static const char *shorten_path(FixPlan *plan, PathStops path) {
    Table places = {.arena = plan->arena}; // to 1 where a stop is rewritten
    const char *reason = NULL;
    uint32_t left = path.stops->match.list_size;
    for (uint32_t first = 0, end; first < path.count; first = end) {
        const char *place = place_after(plan->words, path, first);
        uint32_t kept = first;
        for (end = first;
             end < path.count && string_equal(place_after(plan->words, path, end), place); end++) {
            kept = path.findings[end] ? kept : end;
        }
        for (uint32_t i = first; i < end; i++) {
            if (i != kept && path.findings[i]) {
                path.findings[i]->remedy = REMEDY_DROP;
                path.findings[i]->rival = mention_where(path.findings[i]->file, &path.stops[kept]);
                left--;
            }
        }
        uint32_t is_rewritten = path.findings[kept] != NULL;
        uint32_t earlier = table_get(&places, slice_of(place));
        table_add(&places, slice_of(place), is_rewritten);
        if (earlier != NONE && (earlier || is_rewritten)) {
            reason = "the path would pass the heir twice";
        }
    }
    return left < 2 && left < path.stops->match.list_size ? "the path would have only one stop"
                                                          : reason;
}

// `first` is the first finding on the path.
static void plan_path(FixPlan *plan, Finding *first, const Finding *end) {
    const Mention *all = first->file->scan.mentions.items;
    const Mention *last = all + first->file->scan.mentions.count;
    uint32_t list = first->mention->match.list;
    PathStops path = {.stops = first->mention};
    while (path.stops > all && path.stops[-1].match.list == list) {
        path.stops--;
    }
    while (path.stops + path.count < last && path.stops[path.count].match.list == list) {
        path.count++;
    }
    path.findings = NEW(plan->arena, Finding *, path.count);
    for (Finding *finding = first; finding < end; finding++) {
        size_t stop = (size_t)(finding->mention - path.stops);
        if (stop < path.count && finding->remedy == REMEDY_REWRITE) {
            path.findings[stop] = finding;
        }
    }
    const char *reason = shorten_path(plan, path);
    for (uint32_t i = 0; reason && i < path.count; i++) {
        if (path.findings[i]) {
            *path.findings[i] =
                (Finding){first->file, &path.stops[i], .remedy = REMEDY_BY_HAND, .reason = reason};
        }
    }
}

// Looks at the findings of each list together.
static void plan_lists(FixPlan *plan, Check *check) {
    for (uint32_t at = 0, count; at < check->findings.count; at += count) {
        Finding *first = &check->findings.items[at];
        const PatternMatch *match = &first->mention->match;
        uint32_t drops = 0;
        for (count = 0; at + count < check->findings.count && first[count].file == first->file &&
                        first[count].mention->match.list == match->list;
             count++) {
            drops += first[count].remedy == REMEDY_DROP;
        }
        first[count - 1].empties_list = match->list && drops && drops == match->list_size;
        if (match->list && match->pattern && match->pattern->is_path) {
            plan_path(plan, first, first + count);
        }
    }
}

void fix_plan(Arena *arena, Check *check) {
    Arena *scratch = arena_child(arena);
    FixPlan plan = {scratch, &check->words, .index = {.arena = scratch}};
    for (uint32_t i = 0; i < check->file_count; i++) {
        note_entries(&plan, &check->files[i]);
    }
    FOR_EACH (finding, check->findings) {
        choose_remedy(arena, &plan, finding);
    }
    plan_lists(&plan, check);
    arena_destroy(scratch);
}
