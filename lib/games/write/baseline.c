#include "games/write/baseline.h"

#include "source/text/decode.h"

#define FIRST_LINE "# mapc baseline 1"

static Slice fact_line(Arena *arena, SaidBy by, const char *subject, const char *field,
                       const char *value) {
    const Slice parts[] = {{&(char){(char)by}, 1}, slice_of(subject), slice_of("\t"),
                           slice_of(field),        slice_of("\t"),    slice_of(value ? value : "")};
    return slices_join(arena, parts, COUNT_OF(parts));
}

// False if the line has no value.
static bool index_line(Baseline *baseline, Slice line) {
    const char *subject_end = memchr(line.bytes, '\t', line.size);
    Slice rest = slice_from(line, subject_end ? (size_t)(subject_end + 1 - line.bytes) : line.size);
    const char *field_end = memchr(rest.bytes, '\t', rest.size);
    if (!field_end) {
        return false;
    }
    Slice start = {line.bytes, (size_t)(field_end + 1 - line.bytes)};
    if (*line.bytes == SAID_BY_EXPORT) {
        table_claim(&baseline->lines, line);
    } else if (table_claim(&baseline->imported, start)) {
        PUSH(baseline->arena, baseline->values,
             line.size > start.size ? slice_copy(baseline->arena, slice_from(line, start.size))
                                    : NULL);
    }
    return *line.bytes == SAID_BY_MAP || *line.bytes == SAID_BY_MOD ||
           *line.bytes == SAID_BY_EXPORT;
}

static void add_line(Baseline *baseline, Slice line) {
    text_add_slice(&baseline->text, line);
    text_add_char(&baseline->text, '\n');
}

Baseline baseline_create(Arena *arena) {
    Baseline baseline = {arena, {.arena = arena}, {.arena = arena}, .text.arena = arena};
    text_add(&baseline.text, FIRST_LINE "\n");
    return baseline;
}

bool baseline_read(Arena *arena, const char *path, Baseline *baseline, Diagnostics *diags) {
    Slice rest;
    *baseline = baseline_create(arena);
    if (!text_file_read(arena, path, (Where){0}, &rest, diags)) {
        return false;
    }
    Slice line = {0};
    Where where = {path, 1, 0};
    bool sound = slice_next_line(&rest, &line) && slice_is(line, FIRST_LINE);
    for (; sound && slice_next_line(&rest, &line); where.line++) {
        sound = !line.size || index_line(baseline, line);
        add_line(baseline, line);
    }
    if (!sound) {
        diag_error(diags, DIAG_BAD_BASELINE, where, "mapc did not write this line");
        diag_hint(diags, "restore the file from git; after a merge, keep the lines of both sides "
                         "and remove the conflict markers");
    }
    return sound;
}

void baseline_add(Baseline *baseline, SaidBy by, const char *subject, const char *field,
                  const char *value) {
    Slice line = fact_line(baseline->arena, by, subject, field, value);
    uint32_t count = baseline->lines.count + baseline->imported.count;
    index_line(baseline, line);
    if (baseline->lines.count + baseline->imported.count > count) {
        add_line(baseline, line);
        baseline->has_grown = true;
    }
}

const char *baseline_imported(const Baseline *baseline, SaidBy by, const char *subject,
                              const char *field) {
    uint32_t index =
        table_get(&baseline->imported, fact_line(baseline->arena, by, subject, field, NULL));
    return index != NONE       ? baseline->values.items[index]
           : by == SAID_BY_MOD ? baseline_imported(baseline, SAID_BY_MAP, subject, field)
                               : NULL;
}

bool baseline_was_exported(const Baseline *baseline, const char *subject, const char *field,
                           const char *value) {
    return table_get(&baseline->lines,
                     fact_line(baseline->arena, SAID_BY_EXPORT, subject, field, value)) != NONE;
}

ExportedFacts baseline_exports_of(const Baseline *baseline, const char *field) {
    const char *middle = string_format(baseline->arena, "\t%s\t", field);
    ExportedFacts facts = {0};
    for (Slice rest = text_slice(&baseline->text), line; slice_next_line(&rest, &line);) {
        const char *tab =
            line.size && *line.bytes == SAID_BY_EXPORT ? memchr(line.bytes, '\t', line.size) : NULL;
        size_t end = tab ? (size_t)(tab - line.bytes) : line.size;
        if (slice_starts_with(slice_from(line, end), middle)) {
            PUSH(baseline->arena, facts,
                 (ExportedFact){{line.bytes + 1, end - 1}, slice_from(line, end + strlen(middle))});
        }
    }
    return facts;
}
