// What each game asks of adjacencies.csv.
#pragma once

#include "games/rules/breaches.h"

// Checks the file as the export leaves it.
void check_adjacencies(RuleCheck *check);
