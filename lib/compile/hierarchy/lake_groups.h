// Under rules 2, lakes are grouped with those near them, and all make one subcontinent.
#pragma once

#include "compile/hierarchy/cluster.h"
#include "compile/hierarchy/grouping.h"

// For areas and regions. Lakes seldom touch, so this links each to a few in the same land region,
// and lets none reach far for a group.
void lakes_link(Arena *arena, const Grouping *grouping, ClusterMember *members,
                ClusterInput *input);

// For subcontinents: changes the clustering's `leaders`, so that the new groups of lakes in a
// domain go into the largest that exists. When the rules have just changed, so do the other old
// ones.
void lakes_unite(Arena *arena, const Grouping *grouping, const ClusterMember *members,
                 const FormerGroups *former, uint32_t *leaders);
