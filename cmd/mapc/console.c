#include "console.h"

#include "escape.h"

#include <errno.h>
#include <stdio.h>

enum { WARNINGS_OF_A_KIND = 10, BAR_WIDTH = 25 };

void add_style(Text *text, Stream stream, Style style) {
    static const char *const CODES[] = {[STYLE_PLAIN] = "0",
                                        [STYLE_HEADING] = "1",
                                        [STYLE_GOOD] = "32",
                                        [STYLE_WARNING] = "33",
                                        [STYLE_ERROR] = "1;31"};
    if (terminal_takes_color(stream)) {
        text_addf(text, "\033[%sm", CODES[style]);
    }
}

static void add_diagnostic(Text *text, const Diagnostic *diag, bool github) {
    bool is_warning = diag->severity == SEVERITY_WARNING;
    if (github) {
        const char *message = diag->hint
                                  ? string_format(text->arena, "%s; %s", diag->message, diag->hint)
                                  : diag->message;
        add_annotation(text, is_warning ? "warning" : "error", diag->where, diag_name(diag->id),
                       message);
        return;
    }
    add_style(text, STREAM_ERROR, is_warning ? STYLE_WARNING : STYLE_ERROR);
    add_where(text, diag->where.file ? diag->where : (Where){.file = "mapc"});
    text_add(text, is_warning ? "warning: " : "");
    add_style(text, STREAM_ERROR, STYLE_PLAIN);
    // "allow" takes the name.
    add_plain_line(text, is_warning ? "%s [%s]" : "%s", diag->message, diag_name(diag->id));
    if (diag->hint) {
        add_plain_line(text, "  %s", diag->hint);
    }
}

// Warnings come first, so that what stopped the run is the last thing on the screen.
static void print_diagnostics(const Invocation *call) {
    const Diagnostic *list = call->diags->list.items;
    uint32_t count = call->diags->list.count;
    Text text = {.arena = call->arena};
    uint32_t seen[DIAG_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].severity == SEVERITY_WARNING &&
            (++seen[list[i].id] <= WARNINGS_OF_A_KIND || call->verbose)) {
            add_diagnostic(&text, &list[i], call->github);
        }
    }
    for (DiagId id = 0; id < DIAG_COUNT; id++) {
        if (seen[id] > WARNINGS_OF_A_KIND && !call->verbose) {
            text_addf(&text, "mapc: %u more %s warnings; --verbose lists them\n",
                      seen[id] - WARNINGS_OF_A_KIND, diag_name(id));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].severity != SEVERITY_WARNING) {
            add_diagnostic(&text, &list[i], call->github);
        }
    }
    stream_write(STREAM_ERROR, text_slice(&text));
}

void console_say(const char *text) {
    stream_write(STREAM_ERROR, slice_of(text));
}

static void draw_bar(void *context, const char *step, int done) {
    (void)context;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(done * BAR_WIDTH / 100));
    char line[128];
    snprintf(line, sizeof line, "\r[%s] %.80s\033[K", bar, step);
    console_say(line);
}

Progress console_progress(void) {
    return (Progress){.report = terminal_is_capable(STREAM_ERROR) ? draw_bar : NULL};
}

void console_clear_progress(void) {
    if (terminal_is_capable(STREAM_ERROR)) {
        console_say("\r\033[K");
    }
}

bool console_flush(Invocation *call) {
    bool is_written = stream_write(STREAM_OUT, text_slice(&call->out));
    if (!is_written) {
        diag_system(call->diags, DIAG_WRITE_FAILED, (Where){0},
                    "cannot write to standard output: %s", error_text(call->arena, errno));
    }
    print_diagnostics(call);
    return is_written;
}
