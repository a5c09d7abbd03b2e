// The real names round a point, whose sound an invented one is to have.
#pragma once

#include "base/grid.h"
#include "compile/names/words.h"
#include "model/surface.h"

typedef struct LocalWords LocalWords;

// NULL if neither the gazetteer nor the areas have enough names that can be used.
LocalWords *local_words_create(Arena *arena, const Surface *surface);

// The nearest first. Unless `widely`, only those of the point's region, if that has enough.
Words local_words_at(LocalWords *local, Point point, bool widely);
