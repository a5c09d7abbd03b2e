#include "games/positions/positions.h"

void ck3_write_positions(GameExport *job) {
    (void)job;
}

void eu4_write_positions(GameExport *job) {
    (void)job;
}

void eu5_write_positions(GameExport *job) {
    (void)job;
}

void hoi4_write_positions(GameExport *job) {
    (void)job;
}

void imperator_write_positions(GameExport *job) {
    (void)job;
}
