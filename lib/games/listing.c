#include "games/listing.h"

#include "source/tables/sheet.h"

void listing_index(Listing *listing) {
    listing->by_id = listing->by_word = (Table){.arena = listing->arena};
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const SourceRow *row = &listing->rows.items[i].source;
        if (row->id) {
            table_add_number(&listing->by_id, row->id, i);
        }
        if (row->key[LEVEL_LOCATION]) {
            table_add(&listing->by_word, slice_of(row->key[LEVEL_LOCATION]), i);
        }
    }
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const char *name = listing->rows.items[i].source.name[LEVEL_LOCATION];
        if (name) {
            table_add(&listing->by_word, slice_of(name), i);
        }
    }
}

static uint32_t word_as_id(const char *word) {
    return cell_as_whole(slice_of(word), INT32_MAX);
}

uint32_t listing_find(const Listing *listing, const char *word) {
    bool takes_names = listing->game == GAME_EU5 || listing->game == GAME_TABLE;
    uint32_t row = takes_names ? table_get(&listing->by_word, slice_of(word)) : NONE;
    return row == NONE && listing->game != GAME_EU5
               ? table_get_number(&listing->by_id, word_as_id(word))
               : row;
}

static Indexes range_members(const Listing *listing, const ScriptEntry *block,
                             Diagnostics *unknown) {
    Script ends = block->children;
    uint32_t first = ends.count ? word_as_id(ends.items[0].name) : NONE;
    uint32_t last = ends.count ? word_as_id(ends.items[ends.count - 1].name) : NONE;
    Indexes members = {0};
    if (first == NONE || last == NONE || first > last || ends.count > 2) {
        if (unknown) {
            diag_warning(unknown, "bad-range", block->where, "this RANGE is ignored");
            diag_hint(unknown, "write RANGE { first last }, with the lower id first");
        }
        return members;
    }
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        uint32_t id = listing->rows.items[i].source.id;
        if (id >= first && id <= last) {
            PUSH(listing->arena, members, i);
        }
    }
    return members;
}

Indexes listing_members(const Listing *listing, const ScriptEntry *block, Diagnostics *unknown) {
    if (string_equal(block->value, "RANGE") || string_equal(block->value, "range")) {
        return range_members(listing, block, unknown);
    }
    Indexes members = {0};
    FOR_ENTRIES (child, block->children) {
        uint32_t row = script_is_bare(child) ? listing_find(listing, child->name) : NONE;
        if (row != NONE) {
            PUSH(listing->arena, members, row);
        } else if (unknown && script_is_bare(child)) {
            diag_warning(unknown, "unknown-member", child->where,
                         "%s lists %s, which the definitions lack", block->name, child->name);
        }
    }
    return members;
}
