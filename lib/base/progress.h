// Tells the caller of a long job how far it has come.
#pragma once

// Told as each step of a job starts, on the thread that called the job. `done` is a percentage.
typedef struct {
    void (*report)(void *context, const char *step, int done);
    void *context;
} Progress;

static inline void progress_report(Progress progress, const char *step, int done) {
    if (progress.report) {
        progress.report(progress.context, step, done);
    }
}
