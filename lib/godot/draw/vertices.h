// A list of points that grows.
#ifndef GODOT_DRAW_VERTICES_H
#define GODOT_DRAW_VERTICES_H

#include "mapc/pack.h"

// Starts as zeroes. Once memory has run out, it is `failed` and takes no more.
typedef struct VertexList {
    MapcVertex *items;
    size_t count, room;
    bool failed;
} VertexList;

// Makes room for `count` in all.
bool vertices_reserve(VertexList *list, size_t count);

void vertices_add(VertexList *list, MapcVertex vertex);

// False if it had failed.
bool vertices_free(VertexList *list);

#endif
