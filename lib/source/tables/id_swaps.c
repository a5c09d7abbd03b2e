#include "source/tables/id_swaps.h"

#include "base/table.h"
#include "source/tables/csv.h"
#include "source/text/decode.h"

#define FILE_MARK "file;"

static bool stays_within(Arena *arena, const char *name) {
    return *name && *name != '/' && !strpbrk(name, "\\:") &&
           !strstr(string_format(arena, "/%s/", name), "/../");
}

static bool read_line(Arena *arena, Slice line, IdSwaps *swaps, Table *seen) {
    if (slice_starts_with(line, FILE_MARK)) {
        const char *name = slice_copy(arena, slice_from(line, strlen(FILE_MARK)));
        PUSH(arena, swaps->files, name);
        return stays_within(arena, name);
    }
    CsvReader csv = csv_game_reader(arena, line);
    if (!csv_next(&csv)) {
        return true;
    }
    IdMove move = {csv_game_number(&csv, 1), csv_game_number(&csv, 2)};
    PUSH(arena, swaps->moves, move);
    return slice_is(csv_cell(&csv, 0), "swap") && move.from != NONE && move.to != NONE &&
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
    text_add(&text, "# mapc export --renumber has swapped these ids, in these files alone.\n"
                    "# The next export into this folder first swaps them back.\n");
    FOR_EACH (move, swaps.moves) {
        text_addf(&text, "swap;%u;%u\n", move->from, move->to);
    }
    FOR_VALUES (name, swaps.files) {
        text_addf(&text, FILE_MARK "%s\n", name);
    }
    return text_slice(&text);
}
