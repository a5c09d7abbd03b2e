#include "games/game_list.h"

#include "games/read/readers.h"

#define GAME_ADDRESS(name, game) &(game),
const Game *const GAMES[] = {EACH_GAME(GAME_ADDRESS)(&OPENGS_FORMAT), &TABLE_FORMAT,
                             &PICTURE_FORMAT, NULL};

const Game *game_from_name(const char *name) {
    const Game *const *game = GAMES;
    while (*game && !string_equal(name, (*game)->name)) {
        game++;
    }
    return *game;
}

// NULL if the row speaks for no game.
static const Game *recognize_from(Arena *arena, Slice rows, Script default_map) {
    const Game *best = NULL;
    Evidence most = EVIDENCE_NONE;
    for (const Game *const *game = GAMES; *game; game++) {
        CsvReader csv = csv_game_reader(arena, rows);
        Evidence evidence = (*game)->recognize && csv_next(&csv)
                                ? (*game)->recognize(&csv, default_map)
                                : EVIDENCE_NONE;
        best = evidence > most ? *game : best;
        most = MAX(most, evidence);
    }
    return best;
}

const Game *game_recognize(Arena *arena, Slice definitions, Script default_map) {
    enum { MAX_LINES_BEFORE_ROWS = 3 };
    CsvReader csv = csv_game_reader(arena, definitions);
    const Game *game = recognize_from(arena, csv.rest, default_map);
    for (int i = 0; !game && i < MAX_LINES_BEFORE_ROWS && csv_next(&csv); i++) {
        // A title, such as a spreadsheet's "sep=;". Without default.map, an unusual header is
        // that of a plain table.
        if (csv.cells.count > 1 && !(default_map.count && id_definitions_have_titles(&csv))) {
            break;
        }
        game = recognize_from(arena, csv.rest, default_map);
    }
    return game ? game : &TABLE_FORMAT;
}
