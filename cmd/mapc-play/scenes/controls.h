// Turns the mouse and the keys into moves of the view, and into orders.
#pragma once

#include "view/map_view.h"

typedef struct {
    bool held[4]; // left, right, up, down
    bool pressed, dragging;
    Vec2 pointer;
    Vec2 pivot;
    float zoom_left; // in doublings, still to be eased in around the pivot
} Controls;

// Returns the goal if the player ordered the selected army somewhere, else none.
MapcPlace controls_input(Controls *controls, MapView *view, const Board *board, MapcPace *pace,
                         MapcInput input);

void controls_update(Controls *controls, MapView *view, int64_t elapsed);

// Selects the player's next army, and brings it into sight.
void select_next_army(MapView *view, const Board *board);
