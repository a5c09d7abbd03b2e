#include "games/rules/map_rules.h"

void ck3_check_rules(GameExport *job) {
    (void)job;
}

void eu4_check_rules(GameExport *job) {
    (void)job;
}

void eu5_check_rules(GameExport *job) {
    (void)job;
}

void hoi4_check_rules(GameExport *job) {
    (void)job;
}

void imperator_check_rules(GameExport *job) {
    (void)job;
}
