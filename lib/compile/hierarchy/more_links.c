#include "compile/hierarchy/more_links.h"

#include "base/sort.h"
#include "model/adjacency.h"

Adjacency links_add(Arena *arena, Adjacency links, uint32_t count, MoreLinks more) {
    uint32_t added = 2 * more.count;
    MoreLink *both_ways = NEW_RAW(arena, MoreLink, added);
    uint64_t *ends = NEW_RAW(arena, uint64_t, added);
    for (uint32_t i = 0; i < added; i++) {
        MoreLink link = more.items[i / 2];
        both_ways[i] = i % 2 ? (MoreLink){link.to, link.from, link.sides} : link;
        ends[i] = (uint64_t)both_ways[i].from << 32 | both_ways[i].to;
    }
    const MoreLink *sorted = sort_items(arena, both_ways, sizeof *both_ways, ends, added);
    Adjacency joined = {NEW(arena, uint32_t, count + 1),
                        NEW_RAW(arena, Link, links.first[count] + added)};
    uint32_t total = 0;
    for (uint32_t place = 0, old = 0, next = 0; place < count; joined.first[++place] = total) {
        for (;;) {
            bool has_old = old < links.first[place + 1];
            bool has_more = next < added && sorted[next].from == place;
            if (!has_old && !has_more) {
                break;
            }
            Link link = {0};
            if (has_old && (!has_more || links.links[old].to <= sorted[next].to)) {
                link = links.links[old++];
            } else {
                link = (Link){sorted[next].to, sorted[next].sides};
                next++;
            }
            if (total == joined.first[place] || joined.links[total - 1].to != link.to) {
                joined.links[total++] = link;
            }
        }
    }
    return joined;
}
