// The lines of a mod that name a title which is no more. Only a person can say what they should
// name in its stead.
#include "games/ck3/titles.h"

// Of the baseline. By it, a mention is told in each export until it is mended.
#define BARONY_FIELD "barony"

static const char *const SCRIPT_FOLDERS[] = {"common", "events", "history", "map_data"};

typedef struct {
    const GameExport *job;
    Table present;
    Table lost; // to an index in `fates`
    Strings fates;
    Diagnostics found;
} MentionSearch;

static void note_lost(MentionSearch *search, const char *title, const char *fate) {
    if (title && table_get(&search->present, slice_of(title)) == NONE &&
        table_claim(&search->lost, slice_of(title))) {
        PUSH(search->job->arena, search->fates, fate);
    }
}

static void note_barony(MentionSearch *search, const BlockName *names, uint32_t row) {
    const GameExport *job = search->job;
    const char *imported = job->baseline ? baseline_imported(job->baseline, SAID_BY_MOD,
                                                             job->rows[row].subject, BARONY_FIELD)
                                         : NULL;
    const char *now = names[row].after;
    if (string_equal(now, names[row].before) && (!imported || string_equal(now, imported))) {
        return;
    }
    uint32_t heir = export_live_location(job, row);
    const char *heirs = heir == NONE ? NULL : names[job->row_of[heir]].after;
    const char *fate = now     ? string_format(job->arena, "is now called %s", now)
                       : heirs ? string_format(job->arena, "is gone, and %s has its land", heirs)
                               : "is gone";
    note_lost(search, names[row].before, fate);
    note_lost(search, imported, fate);
}

// A group's subject is the key that it had first.
static void note_groups(MentionSearch *search, const GroupLevel *level, const BlockName *names) {
    for (uint32_t i = 0; i < level->groups.count; i++) {
        const ModGroup *group = &level->groups.items[i];
        if (group->first != i || string_equal(group->subject, names[i].after)) {
            continue;
        }
        const char *fate = string_format(search->job->arena, "is now called %s", names[i].after);
        note_lost(search, names[i].before, fate);
        if (group->place != NONE && strncmp(group->subject, names[i].after, 2) == 0 &&
            !string_equal(group->subject,
                          search->job->atlas.places[level->level][group->place].key)) {
            note_lost(search, group->subject, fate);
        }
    }
}

static bool is_in_key(char byte) {
    return (uint8_t)byte >= 0x80 || (byte >= '0' && byte <= '9') ||
           ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' || byte == '-';
}

static void search_line(MentionSearch *search, Slice line, Where where) {
    for (size_t at = 0; at < line.size && line.bytes[at] != '#';) {
        Slice word = {line.bytes + at, 0};
        while (at + word.size < line.size && is_in_key(word.bytes[word.size])) {
            word.size++;
        }
        uint32_t lost =
            word.size > 2 && word.bytes[1] == '_' ? table_get(&search->lost, word) : NONE;
        if (lost != NONE) {
            diag_warning(&search->found, DIAG_LEFT_FOR_PERSON, where, "%.*s %s", (int)word.size,
                         word.bytes, search->fates.items[lost]);
        }
        at += MAX(word.size, 1);
    }
}

static void search_folder(MentionSearch *search, const char *folder) {
    Mod *mod = search->job->mod;
    Strings names = mod_list(mod, folder, ".txt");
    FOR_VALUES (name, names) {
        GameFile *file = mod_file(mod, name);
        game_file_apply(file);
        Where where = {.file = file->path};
        for (Slice rest = file->text, line; slice_next_line(&rest, &line);) {
            where.line++;
            search_line(search, line, where);
        }
    }
}

static void record_baronies(const GameExport *job, const BlockName *names) {
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        if (names[row].before) {
            baseline_add(job->baseline, SAID_BY_MOD, job->rows[row].subject, BARONY_FIELD,
                         names[row].before);
        }
    }
}

void titles_report_mentions(const Nesting *nesting, NestedBlocks titles) {
    const GameExport *job = nesting->job;
    if (job->is_importing) {
        record_baronies(job, nesting->names[LEVEL_LOCATION]);
        return;
    }
    MentionSearch search = {job, .present.arena = job->arena, .lost.arena = job->arena,
                            .found.arena = job->arena};
    FOR_EACH (title, titles) {
        table_claim(&search.present, slice_of(title->entry->name));
    }
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        note_barony(&search, nesting->names[LEVEL_LOCATION], row);
    }
    for (Level level = LEVEL_PROVINCE; level <= nesting->top; level++) {
        note_groups(&search, &nesting->levels[level], nesting->names[level]);
    }
    for (size_t i = 0; search.fates.count && i < COUNT_OF(SCRIPT_FOLDERS); i++) {
        search_folder(&search, SCRIPT_FOLDERS[i]);
    }
    diag_append(job->diags, &search.found);
    if (search.found.list.count) {
        diag_hint(job->diags, "name another title in each of these lines, or delete it");
    }
}
