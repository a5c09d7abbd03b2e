// The gate of diff that an id which the trunk had still means the same place.
#include "project/history/diff.h"
#include "project/history/trunk.h"

static void report(Diff *diff, Breaches breaches, const char *holder, const char *way_out,
                   Diagnostics *diags) {
    diff->breaches = breaches;
    diag_gate(diags, DIAG_PUBLISHED_ID, (Where){diff->newer.name, breaches.items[0].line, 0},
              "%u %s that %s had now %s, such as that of the %s %s", breaches.count,
              breaches.count == 1 ? "id" : "ids", holder,
              breaches.count == 1 ? "means another place" : "mean other places",
              LEVEL_NAMES[breaches.items[0].level], breaches.items[0].key);
    diag_hint(diags, "give them back with `mapc merge %s --trunk %s`, and build%s",
              diff->newer.revision || diff->newer.is_folder ? "LEDGER" : diff->newer.name, holder,
              way_out);
}

// An output folder has no revisions, but it was compared as it stood where the branches parted.
static Breaches changed_ids(Arena *arena, const Changes *changes) {
    Breaches breaches = {0};
    FOR_EACH (change, changes->lists[CHANGE_REISSUED]) {
        const Record *now = change->after;
        if (change->before->facts.id != now->facts.id) {
            PUSH(arena, breaches,
                 (Breach){BREACH_CHANGED, now->level, now->key,
                          facts_describe(arena, &change->before->facts, &now->facts, FACT(ID)), 0});
        }
    }
    return breaches;
}

static bool find_trunk(Arena *arena, const Diff *diff, const char *name, FileRef *trunk,
                       Diagnostics *diags) {
    Repository repository = diff->older.revision ? diff->older.repository : diff->newer.repository;
    const char *complaint = NULL;
    if (!repository.store && !git_find_own(arena, &repository, &complaint, diags)) {
        if (complaint) {
            trunk_refuse_outside_git(name, diags);
        }
        return false;
    }
    return trunk_find(arena, &repository, name, trunk, diags);
}

static bool check_against_trunk(Arena *arena, const FileRef *trunk, Diff *diff,
                                Diagnostics *diags) {
    const Ledger *newer = diff->changes.ledger;
    const Ledger *published = NULL;
    Strings paths = {0};
    const FileRef *const refs[] = {&diff->older, &diff->newer};
    for (size_t i = 0; i < COUNT_OF(refs); i++) {
        const char *path = file_ref_path_in(arena, &trunk->repository, refs[i]);
        if (path) {
            PUSH(arena, paths, path);
        }
    }
    if (!trunk_read(arena, trunk, paths, ledger_history(newer), &published, diags)) {
        return false;
    }
    Breaches breaches = published ? audit_ids(arena, published, newer) : (Breaches){0};
    if (breaches.count) {
        report(diff, breaches, trunk->name, "", diags);
    }
    return true;
}

bool diff_published_ids(Arena *arena, const Ledger *older, const char *trunk_name, Diff *diff,
                        Diagnostics *diags) {
    FileRef trunk;
    if (!diff->older.revision && !trunk_name) {
        return true;
    }
    if (!find_trunk(arena, diff, trunk_name, &trunk, diags)) {
        return false;
    }
    if (!diff->compared || diff->breaches.count) {
        return true;
    }
    if (older && !string_equal(trunk.commit, diff->older.commit) &&
        !check_against_trunk(arena, &trunk, diff, diags)) {
        return false;
    }
    if (diff->breaches.count || !diff->older.commit) {
        return true;
    }
    Breaches breaches =
        older ? audit_ids(arena, older, diff->changes.ledger) : changed_ids(arena, &diff->changes);
    if (breaches.count && trunk_was_at(arena, &trunk, diff->older.commit)) {
        report(diff, breaches, diff->older.revision,
               string_equal(trunk.commit, diff->older.commit)
                   ? ""
                   : "; if that revision was never published, name one that was with --trunk",
               diags);
    }
    return true;
}
