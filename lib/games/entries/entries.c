#include "games/entries/entries.h"

void ck3_write_entries(GameExport *job) {
    (void)job;
}

void eu4_write_entries(GameExport *job) {
    (void)job;
}

void eu5_write_entries(GameExport *job) {
    (void)job;
}

void hoi4_write_entries(GameExport *job) {
    (void)job;
}

void imperator_write_entries(GameExport *job) {
    (void)job;
}
