#include "games/write/export_tree.h"

ExportTree export_tree_create(GameExport *job) {
    const Atlas *atlas = &job->atlas;
    ExportTree tree = {.job = job};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        tree.parents[level] = NEW(job->arena, uint32_t, atlas->counts[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            tree.parents[level][i] = atlas->places[level][i].parent;
        }
    }
    // What an import had to split by kind goes back where the game had it.
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        const char *province_key = export_kept(job, job->row_of[i], KEPT_PROVINCE);
        const char *area_key = export_kept(job, job->row_of[i], KEPT_AREA);
        uint32_t province = province_key ? atlas_find(atlas, LEVEL_PROVINCE, province_key) : NONE;
        uint32_t area = area_key ? atlas_find(atlas, LEVEL_AREA, area_key) : NONE;
        if (province != NONE) {
            tree.parents[LEVEL_LOCATION][i] = province;
        } else if (area != NONE) {
            tree.parents[LEVEL_PROVINCE][tree.parents[LEVEL_LOCATION][i]] = area;
        }
    }
    return tree;
}

void export_tree_gather(ExportTree *tree) {
    const Atlas *atlas = &tree->job->atlas;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        uint32_t count = atlas->counts[level - 1];
        for (uint32_t i = 0; level > LEVEL_PROVINCE && i < count; i++) {
            if (!bucket_size(tree->children[level - 1], i)) {
                tree->parents[level - 1][i] = NONE;
            }
        }
        tree->children[level] = sort_into_buckets(tree->job->arena, tree->parents[level - 1], count,
                                                  atlas->counts[level]);
    }
}

Strings export_tree_words(const ExportTree *tree, Level level, uint32_t place) {
    const GameExport *job = tree->job;
    Buckets children = tree->children[level];
    Strings words = {0};
    for (uint32_t i = children.first[place]; i < children.first[place + 1]; i++) {
        PUSH(job->arena, words, job->words[level - 1][children.items[i]]);
    }
    return words;
}
