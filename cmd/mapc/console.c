#include "console.h"

#include "escape.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WARNINGS_OF_A_KIND = 10, BAR_WIDTH = 25 };

void add_where(Text *text, Where where) {
    if (!where.file) {
        return;
    }
    add_plain(text, where.file);
    if (where.line) {
        text_addf(text, ":%u", where.line);
    }
    if (where.line && where.column) {
        text_addf(text, ":%u", where.column);
    }
    text_add(text, ": ");
}

static void add_diagnostic(Text *text, const Diagnostic *diag, bool github) {
    bool is_warning = diag->severity == SEVERITY_WARNING;
    if (github) {
        const char *message = diag->hint
                                  ? string_format(text->arena, "%s; %s", diag->message, diag->hint)
                                  : diag->message;
        add_annotation(text, is_warning ? "warning" : "error", diag->where, diag->name, message);
        return;
    }
    add_where(text, diag->where.file ? diag->where : (Where){.file = "mapc"});
    text_add(text, is_warning ? "warning: " : "");
    add_plain(text, diag->message);
    text_add_char(text, '\n');
    if (diag->hint) {
        text_add(text, "  ");
        add_plain(text, diag->hint);
        text_add_char(text, '\n');
    }
}

// Warnings come first, so that what stopped the run is the last thing on the screen.
void console_diagnostics(const Invocation *call) {
    const Diagnostic *list = call->diags->list.items;
    uint32_t count = call->diags->list.count;
    Text text = {.arena = call->arena};
    Table firsts = {.arena = call->arena};
    uint32_t *seen = NEW(call->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].severity == SEVERITY_WARNING &&
            (++seen[table_add(&firsts, slice_of(list[i].name), i)] <= WARNINGS_OF_A_KIND ||
             call->verbose)) {
            add_diagnostic(&text, &list[i], call->github);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (seen[i] > WARNINGS_OF_A_KIND && !call->verbose) {
            text_addf(&text, "mapc: %u more %s warnings; --verbose lists them\n",
                      seen[i] - WARNINGS_OF_A_KIND, list[i].name);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].severity != SEVERITY_WARNING) {
            add_diagnostic(&text, &list[i], call->github);
        }
    }
    fputs(text_slice(&text).bytes, stderr);
}

static bool has_terminal(void) {
    return isatty(STDERR_FILENO) && !string_equal(getenv("TERM"), "dumb");
}

static void draw_bar(void *context, const char *step, int done) {
    (void)context;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(done * BAR_WIDTH / 100));
    fprintf(stderr, "\r[%s] %s\033[K", bar, step);
}

Progress console_progress(void) {
    return (Progress){.report = has_terminal() ? draw_bar : NULL};
}

void console_clear_progress(void) {
    if (has_terminal()) {
        fputs("\r\033[K", stderr);
    }
}
