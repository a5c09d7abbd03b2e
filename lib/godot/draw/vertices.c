#include "vertices.h"

#include <stdlib.h>

bool vertices_reserve(VertexList *list, size_t count) {
    if (count > list->room && !list->failed) {
        size_t room = 2 * count + 64;
        MapcVertex *items = realloc(list->items, room * sizeof *items);
        list->failed = !items;
        if (items) {
            list->items = items;
            list->room = room;
        }
    }
    return !list->failed;
}

void vertices_add(VertexList *list, MapcVertex vertex) {
    if (vertices_reserve(list, list->count + 1)) {
        list->items[list->count++] = vertex;
    }
}

bool vertices_free(VertexList *list) {
    bool whole = !list->failed;
    free(list->items);
    *list = (VertexList){0};
    return whole;
}
