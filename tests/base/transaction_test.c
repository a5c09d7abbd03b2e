#include "os/file.h"
#include "os/transaction.h"
#include "support/support.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

SUITE(transaction);

typedef struct {
    Arena *scope;
    Diagnostics *diags;
    Transaction *transaction;
} Attempt;

static Attempt begin(void) {
    Attempt attempt = {arena_child(test_arena()), test_diags(), NULL};
    attempt.transaction = transaction_begin(attempt.scope, NULL, attempt.diags);
    return attempt;
}

static bool stage(Attempt attempt, const char *name, const char *text) {
    Slice parts[] = {{text, 1}, slice_of(""), slice_of(text + 1)};
    return transaction_stage(attempt.transaction, test_path(name), parts, COUNT_OF(parts));
}

static bool holds(const char *name, const char *text) {
    return slice_is(test_read(test_path(name)), text);
}

static int count_entries(void) {
    DIR *folder = opendir(test_path("."));
    int count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    cr_assert(folder && closedir(folder) == 0);
    return count;
}

Test(transaction, files_change_only_at_the_commit) {
    test_write_text("keys", "old and long");
    Attempt attempt = begin();
    cr_assert(transaction_lock(attempt.transaction, test_path("keys")));
    cr_assert(stage(attempt, "keys", "new") && stage(attempt, "out/deep/map", "map"));
    cr_expect(holds("keys", "old and long") && !file_exists(test_path("out/deep/map")));
    cr_assert(transaction_commit(attempt.transaction));
    arena_destroy(attempt.scope);
    cr_expect(holds("keys", "new") && holds("out/deep/map", "map") && count_entries() == 2);
}

Test(transaction, without_a_commit_nothing_is_left) {
    test_write_text("keys", "old");
    Attempt attempt = begin();
    cr_assert(transaction_lock(attempt.transaction, test_path("locks/keys")));
    cr_assert(stage(attempt, "keys", "new") && stage(attempt, "out/deep/map", "map"));
    arena_destroy(attempt.scope);
    cr_expect(holds("keys", "old") && count_entries() == 1);
}

Test(transaction, a_lock_holds_by_any_name_until_its_end) {
    const char *path = test_write_text("keys", "old");
    cr_assert_eq(symlink("keys", test_path("link")), 0);
    Attempt first = begin();
    cr_assert(transaction_lock(first.transaction, path));
    for (int i = 0; i < 2; i++) {
        Attempt second = begin();
        cr_expect_not(transaction_lock(second.transaction, i ? test_path("link") : path));
        cr_expect_eq(test_expect_diag(second.diags, "lock-held")->severity, SEVERITY_SYSTEM);
        arena_destroy(second.scope);
    }
    arena_destroy(first.scope);
    Attempt third = begin();
    cr_expect(transaction_lock(third.transaction, path));
    arena_destroy(third.scope);
}

Test(transaction, what_a_dead_process_left_is_no_obstacle) {
    const char *path = test_write_text("keys", "old");
    cr_assert_eq(chmod(path, 0444), 0); // as Perforce keeps its files
    pid_t child = fork();
    if (child == 0) {
        Attempt attempt = begin();
        _exit(!transaction_lock(attempt.transaction, path) || !stage(attempt, "keys", "half done"));
    }
    int status = 1;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    cr_assert(holds("keys", "old") && count_entries() == 3);
    struct stat left;
    cr_expect(stat(test_path("keys.partial"), &left) == 0 && left.st_mode & S_IWUSR);
    Attempt attempt = begin();
    cr_assert(transaction_lock(attempt.transaction, path) && stage(attempt, "keys", "new"));
    cr_assert(transaction_commit(attempt.transaction));
    arena_destroy(attempt.scope);
    cr_expect(holds("keys", "new") && count_entries() == 1);
}

Test(transaction, links_and_permissions_are_kept) {
    const char *path = test_write_text("real/keys", "old");
    cr_assert(chmod(path, 0440) == 0 && symlink("real/keys", test_path("link")) == 0);
    test_write_text("link", "new");
    struct stat status;
    cr_expect(holds("real/keys", "new") && file_is_same(path, test_path("link")));
    cr_expect(stat(path, &status) == 0 && (status.st_mode & 0777) == 0440);
}

Test(transaction, a_file_or_folder_in_the_way_is_found_before_the_commit) {
    test_write_text("folder/file", "old");
    static const char *const NAMES[] = {"folder", "folder/file/map"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Attempt attempt = begin();
        cr_expect_not(stage(attempt, NAMES[i], "new"));
        cr_expect(strstr(test_expect_diag(attempt.diags, "write-failed")->message, "folder"));
        arena_destroy(attempt.scope);
    }
    cr_expect(holds("folder/file", "old") && count_entries() == 1);
}

Test(transaction, a_write_that_breaks_off_leaves_the_old_file) {
    test_write_text("keys", "old");
    struct rlimit usual;
    cr_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    Attempt attempt = begin();
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool staged = stage(attempt, "keys", "more than fits");
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_expect_not(staged);
    cr_expect_eq(test_expect_diag(attempt.diags, "write-failed")->severity, SEVERITY_SYSTEM);
    arena_destroy(attempt.scope);
    cr_expect(holds("keys", "old") && count_entries() == 1);
}

Test(transaction, a_file_is_removed_only_at_the_commit_and_a_link_is_not_followed) {
    test_write_text("old", "text");
    test_write_text("real", "text");
    cr_assert_eq(symlink("real", test_path("link")), 0);
    for (int commits = 0; commits < 2; commits++) {
        Attempt attempt = begin();
        cr_assert(transaction_remove(attempt.transaction, test_path("old")));
        cr_assert(transaction_remove(attempt.transaction, test_path("link")));
        cr_assert(stage(attempt, "new", "text") && holds("old", "text"));
        cr_assert(!commits || transaction_commit(attempt.transaction));
        arena_destroy(attempt.scope);
        cr_expect_eq(count_entries(), commits ? 2 : 3);
    }
    cr_expect(holds("new", "text") && holds("real", "text"));
}

Test(transaction, more_files_are_staged_than_can_be_open) {
    enum { FILES = 60 };
    test_write_text("0", "old");
    pid_t child = fork(); // a hard limit cannot be raised again
    if (child == 0) {
        bool sound = setrlimit(RLIMIT_NOFILE, &(struct rlimit){48, 48}) == 0;
        for (int commits = 0; commits < 2; commits++) {
            Attempt attempt = begin();
            for (int i = 0; i < FILES; i++) {
                sound &= stage(attempt, string_format(attempt.scope, "%d", i), "new");
            }
            sound &= !commits || transaction_commit(attempt.transaction);
            arena_destroy(attempt.scope);
            sound &= count_entries() == (commits ? FILES : 1);
        }
        _exit(!sound);
    }
    int status = 1;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    cr_expect(holds("0", "new") && holds("59", "new"));
}
