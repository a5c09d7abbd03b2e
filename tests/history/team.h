// What the tests of a team's commands share: a git repository in the scratch folder, and JSON.
#pragma once

#include "edits/map_fixture.h"

#include <cjson/cJSON.h>

#define git(status, ...) test_program(status, "git", __VA_ARGS__)

// Makes the scratch folder a repository on the branch main, cut off from the user's settings.
void team_init(void);

void team_commit(const char *message);

// Switches branches, and gives the fixture the paint that the branch had.
void team_switch(MapFixture *fixture, const char *branch, const uint32_t *paint);

uint32_t *team_copy_paint(const MapFixture *fixture);

// Saves and builds where the ledger is not the one that the fixture built last. Checks that the map
// is sound, that the ledger only grew, and that a second build has nothing to add.
void team_build(MapFixture *fixture);

// Fails the test unless the text is one JSON value. It is freed with the test's arena.
const cJSON *team_json(const char *text);

// The value at a path such as "levels.location.live" or "new.0.key". Fails the test without one.
const cJSON *json_at(const cJSON *value, const char *path);

#define int_at(value, path) (json_at(value, path)->valueint)
#define text_at(value, path) cJSON_GetStringValue(json_at(value, path))
#define size_at(value, path) cJSON_GetArraySize(json_at(value, path))

Slice team_read(const char *name);
bool begins_with(Slice text, Slice start);
