#include "source/tables/id_swaps.h"

#include "base/sort.h"
#include "base/table.h"
#include "source/tables/csv.h"
#include "source/text/decode.h"

static bool stays_within(Arena *arena, const char *name) {
    return *name && *name != '/' && !strpbrk(name, "\\:") &&
           !strstr(string_format(arena, "/%s/", name), "/../");
}

// Takes the next cell off the line.
static Slice next_cell(Slice *line) {
    const char *end = memchr(line->bytes, ';', line->size);
    Slice cell = {line->bytes, end ? (size_t)(end - line->bytes) : line->size};
    *line = slice_from(*line, cell.size + (end != NULL));
    return cell;
}

static bool read_line(Arena *arena, Slice line, IdSwaps *swaps, Table *seen) {
    if (!line.size || line.bytes[0] == '#') {
        return true;
    }
    Slice type = next_cell(&line);
    if (slice_is(type, "file")) {
        const char *name = slice_copy(arena, line);
        PUSH(arena, swaps->files, name);
        return stays_within(arena, name);
    }
    uint32_t id = cell_as_whole(next_cell(&line), INT32_MAX);
    if (slice_is(type, "row") || slice_is(type, "list")) {
        PUSH(arena, swaps->left_out, (LeftOut){id, slice_is(type, "row"), slice_copy(arena, line)});
        return id != NONE && line.size;
    }
    IdMove move = {id, cell_as_whole(line, INT32_MAX)};
    PUSH(arena, swaps->moves, move);
    return slice_is(type, "swap") && move.from != NONE && move.to != NONE &&
           table_claim_number(seen, move.from) && table_claim_number(seen, move.to);
}

bool id_swaps_read(Arena *arena, const char *path, IdSwaps *swaps, Diagnostics *diags) {
    Slice rest;
    *swaps = (IdSwaps){0};
    if (!text_file_read(arena, path, (Where){0}, &rest, diags)) {
        return false;
    }
    Table seen = {.arena = arena};
    Where where = {path, 1, 0};
    for (Slice line; slice_next_line(&rest, &line); where.line++) {
        if (!read_line(arena, line, swaps, &seen)) {
            diag_error(diags, DIAG_BAD_ID_MAP, where, "mapc did not write this line");
            diag_hint(diags, "restore the file from git, or export to an empty folder");
            return false;
        }
    }
    return true;
}

Slice id_swaps_write(Arena *arena, IdSwaps swaps) {
    Text text = {.arena = arena};
    text_add(&text,
             "# mapc export --renumber has swapped these ids, in these files alone.\n"
             "# The next export into this folder first swaps them back, and restores the rows.\n");
    FOR_EACH (move, swaps.moves) {
        text_addf(&text, "swap;%u;%u\n", move->from, move->to);
    }
    const uint32_t *order = sort_by_string(arena, swaps.files.items, swaps.files.count);
    for (uint32_t i = 0; i < swaps.files.count; i++) {
        text_addf(&text, "file;%s\n", swaps.files.items[order[i]]);
    }
    FOR_EACH (one, swaps.left_out) {
        text_addf(&text, "%s;%u;%s\n", one->is_row ? "row" : "list", one->id, one->text);
    }
    return text_slice(&text);
}
