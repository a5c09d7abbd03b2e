#include "games/game_list.h"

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

const Game *game_recognize(Arena *arena, Slice definitions, Script default_map) {
    const Game *best = &TABLE_FORMAT;
    Evidence most = EVIDENCE_NONE;
    for (const Game *const *game = GAMES; *game; game++) {
        CsvReader csv = csv_game_reader(arena, definitions);
        Evidence evidence = (*game)->recognize && csv_next(&csv)
                                ? (*game)->recognize(&csv, default_map)
                                : EVIDENCE_NONE;
        best = evidence > most ? *game : best;
        most = MAX(most, evidence);
    }
    return best;
}
