// Divides a number of seeds among plots by their masses, as seats are among states (Webster's
// method).
#pragma once

#include "compile/seeds/plot.h"

// In the order of their pieces, which breaks ties.
typedef VEC(Plot *) PlotList;

uint32_t plots_planned(PlotList plots);

// The scale at which bare plots would get `budget` seeds, or as near as they can.
int64_t apportion_scale(PlotList plots, uint32_t budget);

// Changes the plots' plans so that they total `budget`, by only adding or only removing.
void apportion_seeds(PlotList plots, uint32_t budget);
