// What must hold after every build, checked pixel by pixel and apart from the compiler's own code.
#pragma once

#include "map_fixture.h"

void expect_sound_map(const MapFixture *fixture);

// The changes tell exactly how the two maps differ, and no key or id has come round again.
void expect_true_changes(const Atlas *before, const Atlas *after, const Changes *changes);

// NULL if the map has no such key.
const AtlasPlace *find_place(const Atlas *atlas, Level level, const char *key);
