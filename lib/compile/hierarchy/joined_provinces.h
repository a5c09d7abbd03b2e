// Under rules 2, a province is joined by land, water or straits, or lies on islands near each
// other.
#pragma once

#include "compile/hierarchy/cluster.h"
#include "compile/hierarchy/grouping.h"

typedef struct {
    Arena *arena;
    const Grouping *grouping;
    uint32_t *landmass_size; // by location, in locations. NONE for water
    int64_t reach2;          // from an island to the next
    Adjacency ties;          // neighbors and straits; found when they are first needed
} ProvinceTies;

ProvinceTies province_ties_begin(Arena *arena, const Grouping *grouping);

// Of each province that an edit has touched and that has come apart, only the largest part stays.
void provinces_keep_joined(ProvinceTies *ties, const FormerGroups *former);

// Tells the clustering which locations are on islands, and what ties them to others.
void provinces_limit_reach(ProvinceTies *ties, ClusterMember *members, const uint32_t *domain_of,
                           ClusterInput *input);
