// Gathers places into compact groups of about a wanted size, around the groups that exist.
#pragma once

#include "model/atlas.h"

typedef struct {
    Point center;
    uint32_t domain;      // a group stays within one. NONE for a place that takes no part
    uint32_t domain_size; // how many places the domain has
    uint32_t target;      // the wanted size of its group
    int64_t reach2;       // how far it may look for a group that it does not touch
    uint32_t anchor;      // the member that holds its existing group's key, or NONE if it is free
    bool must_stay;       // its group must not be split
    bool is_untouched;    // so it keeps its parent: its group may grow large, but is split only to
                          // resize
    bool is_new;          // though it has an anchor
    bool is_on_island;    // it counts only with `ties`
} ClusterMember;

typedef struct {
    Canvas canvas;
    const ClusterMember *members; // in reading order, which breaks ties
    uint32_t count;
    Adjacency links; // only within domains
    // The links, and straits. If there are any, a group is joined by them or lies all on islands.
    Adjacency ties;
    bool resize; // split every group that is too large, and not only those that grow now
} ClusterInput;

// For each place, one member of its group: the anchor if there is one. NONE outside every domain.
// A group that was joined by `links` wherever it could be stays so, and new ones are so too.
uint32_t *cluster(Arena *arena, const ClusterInput *input);
