#include "os/background.h"
#include "os/parallel.h"
#include "os/parallel_ranges.h"
#include "support/support.h"

SUITE(parallel);

enum { TASKS = 300, INNER_TASKS = 5 };

typedef struct {
    uint32_t runs[TASKS];
    const char *results[TASKS];
} Work;

static void spell_index(void *context, Task task) {
    Work *work = context;
    work->runs[task.index]++;
    const char *digits = string_format(task.scratch, "%u", task.index);
    work->results[task.index] = slice_copy(task.keep, slice_of(digits));
}

Test(parallel, each_task_runs_once_and_its_result_lasts) {
    static const int THREADS[] = {-1, 0, 1, 2, 16};
    static const uint32_t COUNTS[] = {0, 1, 3, TASKS};
    for (size_t i = 0; i < COUNT_OF(THREADS) * COUNT_OF(COUNTS); i++) {
        Work work = {0};
        uint32_t count = COUNTS[i % COUNT_OF(COUNTS)];
        parallel_for(test_arena(), THREADS[i / COUNT_OF(COUNTS)], count, spell_index, &work);
        for (uint32_t task = 0; task < TASKS; task++) {
            cr_assert_eq(work.runs[task], task < count);
            cr_assert(task >= count ||
                      string_equal(work.results[task], string_format(test_arena(), "%u", task)));
        }
    }
    cr_expect_geq(parallel_processors(), 1);
}

static void count_visits(void *context, TaskRange range) {
    uint8_t *visits = context;
    for (uint32_t i = range.first; i < range.end; i++) {
        visits[i]++;
    }
}

Test(parallel, ranges_hold_each_index_once) {
    static const uint32_t COUNTS[] = {0, 1, 511, 512, 1500, 100003};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        uint8_t *visits = NEW(test_arena(), uint8_t, COUNTS[i] + 1);
        parallel_ranges(test_arena(), 3, COUNTS[i], count_visits, visits);
        uint32_t wrong = 0;
        for (uint32_t index = 0; index <= COUNTS[i]; index++) {
            wrong += visits[index] != (index < COUNTS[i]);
        }
        cr_expect_eq(wrong, 0, "of %u", COUNTS[i]);
    }
}

static void run_inner_tasks(void *context, Task task) {
    parallel_for(task.keep, 2, INNER_TASKS, spell_index, (Work *)context + task.index);
}

Test(parallel, a_task_may_have_tasks) {
    Work *works = NEW(test_arena(), Work, 8);
    parallel_for(test_arena(), 3, 8, run_inner_tasks, works);
    for (int i = 0; i < 8; i++) {
        cr_expect_str_eq(works[i].results[INNER_TASKS - 1], "4");
    }
}

static void fail_at_seven(void *context, Task task) {
    spell_index(context, task);
    if (task.index == 7) {
        NEW(task.scratch, char, SIZE_MAX);
    }
}

typedef struct {
    int threads;
    Work work;
} Job;

static void run_failing_tasks(void *context) {
    Job *job = context;
    parallel_for(test_arena(), job->threads, TASKS, fail_at_seven, &job->work);
}

Test(parallel, a_task_out_of_memory_fails_the_caller) {
    for (int threads = 1; threads <= 4; threads++) {
        Job job = {.threads = threads};
        cr_expect_not(arena_guard(test_arena(), run_failing_tasks, &job));
        cr_expect(job.work.runs[7] && (threads > 1 || !job.work.runs[8]));
    }
}

static void fail_second_time(void *context, Arena *own) {
    int *runs = context;
    NEW(own, char, ++*runs == 2 ? SIZE_MAX : 1);
}

static void start_and_wait(void *context) {
    background_start(context);
    background_wait(context);
}

Test(parallel, a_background_job_is_awaited_and_passes_its_failure_on) {
    Arena *arena = arena_child(test_arena());
    int runs = 0;
    Background *background = background_create(arena, fail_second_time, &runs);
    cr_expect(arena_guard(arena, start_and_wait, background));
    cr_expect_not(arena_guard(arena, start_and_wait, background));
    background_start(background);
    arena_destroy(arena);
    cr_expect_eq(runs, 3);
}
