#include "base/diag.h"

const char *diag_name(DiagId id) {
#define AS_NAME(constant, name) name,
    static const char *const NAMES[DIAG_COUNT] = {EACH_DIAGNOSTIC(AS_NAME)};
    return NAMES[id];
}

void diag_add(Diagnostics *diags, Severity severity, DiagId id, Where where, const char *format,
              ...) {
    Text message = {.arena = diags->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&message, format, arguments);
    va_end(arguments);
    where.file = where.file ? slice_copy(diags->arena, slice_of(where.file)) : NULL;
    PUSH(diags->arena, diags->list, (Diagnostic){severity, id, where, .message = message.bytes});
    diags->failures += severity != SEVERITY_WARNING;
    diags->worst = MAX(diags->worst, severity);
}

void diag_hint(Diagnostics *diags, const char *format, ...) {
    Text hint = {.arena = diags->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&hint, format, arguments);
    va_end(arguments);
    diags->list.items[diags->list.count - 1].hint = hint.bytes;
}

void diag_about(Diagnostics *diags, const char *key) {
    PUSH(diags->arena, diags->list.items[diags->list.count - 1].keys,
         slice_copy(diags->arena, slice_of(key)));
}

void diag_at(Diagnostics *diags, Point point) {
    Diagnostic *latest = &diags->list.items[diags->list.count - 1];
    latest->has_point = true;
    latest->point = point;
}

void diag_suggest(Diagnostics *diags, const char *nearest, const char *otherwise) {
    diag_hint(diags, nearest ? "did you mean %s?" : "%s", nearest ? nearest : otherwise);
}

void diag_append(Diagnostics *diags, const Diagnostics *more) {
    FOR_EACH (one, more->list) {
        diag_add(diags, one->severity, one->id, one->where, "%s", one->message);
        if (one->hint) {
            diag_hint(diags, "%s", one->hint);
        }
        FOR_VALUES (key, one->keys) {
            diag_about(diags, key);
        }
        if (one->has_point) {
            diag_at(diags, one->point);
        }
    }
}

void diag_append_capped(const Diagnostics *found, const char *path, const char *things,
                        Diagnostics *diags) {
    Diagnostics first = *found;
    first.list.count = MIN(found->list.count, MAX_LISTED_FAULTS);
    diag_append(diags, &first);
    if (found->list.count > MAX_LISTED_FAULTS) {
        diag_add(diags, found->worst, DIAG_MORE_FAULTS, (Where){.file = path}, "and %u more %s",
                 found->list.count - MAX_LISTED_FAULTS, things);
    }
}

const Diagnostic *diag_find(const Diagnostics *diags, DiagId id) {
    FOR_EACH (one, diags->list) {
        if (one->id == id) {
            return one;
        }
    }
    return NULL;
}

const char *where_from(Arena *arena, Where from, Where other) {
    if (!other.file || string_equal(from.file, other.file)) {
        return other.line == from.line && other.column
                   ? string_format(arena, "column %u", other.column)
                   : string_format(arena, "line %u", other.line);
    }
    return other.line ? string_format(arena, "%s:%u", other.file, other.line) : other.file;
}
