// What the four calls of build.h are made of.
#pragma once

#include "ledger/ledger.h"
#include "model/surface.h"
#include "os/memo.h"
#include "source/settings/map_file.h"

typedef struct {
    const History *history; // as it is on disk
    const char *folder;     // of the outputs, and not of a draft
    bool would_append;
    bool is_draft; // which issues nothing, and so is only warned
    Memo *memo;    // or NULL. With one, a pack is opened again only when it changes
} LossCheck;

void ledger_loss_check(Arena *arena, LossCheck check, Diagnostics *diags);

// By the bounds if the ledger and the map both have them, else by the map's "canvas". A canvas of
// another size with neither is an error, and every change is a warning.
bool reframe(Arena *arena, const Ledger *ledger, const MapFile *map, const Surface *surface,
             Frame *frame, Diagnostics *diags);

// Whether the location's center, brought to `frame`, lies on ground of its kind and area.
bool location_fits(const Ledger *ledger, const Record *location, const Frame *frame,
                   const Surface *surface);

// Whether the bounds can be in degrees, so that x and x + 360 are one place.
bool frame_is_on_globe(const Frame *frame);

// Sets the turn of a frame that follows the ledger's, if ground leaves the canvas at one side and
// comes back at the other.
void seam_find_turn(const Ledger *ledger, const Surface *surface, Frame *frame);

// A ledger's rules, or 0 if it has no keys. The sources are read while the ledger is, so this looks
// at its text alone.
int32_t rules_recorded(const char *text);

// Fills in the map's rules: those that it asks for, else those that the ledger at that path
// records.
bool rules_settle(const char *ledger, int32_t recorded, int32_t for_new_ledger, MapFile *map,
                  Diagnostics *diags);

// Takes out those that the map file allows.
void warnings_drop_allowed(const MapFile *map, Diagnostics *diags);

// Stops a build that has any.
void warnings_gate(const MapFile *map, Diagnostics *diags);
