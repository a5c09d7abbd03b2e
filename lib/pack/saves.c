// What a save made on an older map needs: revisions, heirs, origins and shares.
#include "errors.h"
#include "loaded.h"

#include <string.h>

uint32_t mapc__find_revision(const MapcPack *pack, uint64_t id, MapcError *error) {
    for (uint32_t i = 0; i < pack->info.revision_number; i++) {
        if (pack->columns.rev_id.items[i] == id) {
            mapc__clear_error(error);
            return i;
        }
    }
    mapc__fail(error, MAPC_ERROR_REVISION,
               "the save was made on a newer or unrelated map: its revision %016llx is not in the "
               "history of this map's %016llx; load it with the map that it was made on",
               (unsigned long long)id, (unsigned long long)pack->info.revision);
    return PACK_NONE;
}

MapcLineage mapc_lineage(const MapcPack *pack, uint64_t revision, MapcError *error) {
    if (mapc__find_revision(pack, revision, error) == PACK_NONE) {
        return MAPC_REVISION_UNKNOWN;
    }
    return revision == pack->info.revision ? MAPC_REVISION_SAME : MAPC_REVISION_OLDER;
}

const char *mapc_key_status_name(MapcKeyStatus status) {
    static const char *const NAMES[] = {"unknown", "live", "retired", "dormant"};
    return (unsigned)status <= MAPC_KEY_DORMANT ? NAMES[status] : "";
}

uint32_t mapc__find_key(const MapcPack *pack, MapcLevel level, const char *key) {
    if (!is_level(level)) {
        return PACK_NONE;
    }
    uint32_t live = mapc__search_group(pack, level, key);
    return live != PACK_NONE ? live : mapc__search_group(pack, MAPC_LEVEL_COUNT + level, key);
}

static MapcResolved resolve_number(const MapcPack *pack, uint32_t number) {
    if (number == PACK_NONE || number < pack->place_count) {
        return (MapcResolved){number == PACK_NONE ? MAPC_KEY_UNKNOWN : MAPC_KEY_LIVE,
                              place_of(number)};
    }
    uint32_t former = number - pack->place_count;
    return (MapcResolved){pack->columns.dormant.items[former] ? MAPC_KEY_DORMANT : MAPC_KEY_RETIRED,
                          place_of(pack->columns.heir.items[former])};
}

MapcResolved mapc_resolve(const MapcPack *pack, MapcLevel level, const char *key) {
    return resolve_number(pack, mapc__find_key(pack, level, key));
}

uint32_t mapc_former_count(const MapcPack *pack, MapcLevel level) {
    const uint32_t *groups = pack->columns.groups.items + MAPC_LEVEL_COUNT;
    return is_level(level) ? groups[level + 1] - groups[level] : 0;
}

const char *mapc_former_key(const MapcPack *pack, MapcLevel level, uint32_t nth) {
    return nth < mapc_former_count(pack, level)
               ? key_text(pack, pack->columns.groups.items[MAPC_LEVEL_COUNT + level] + nth)
               : "";
}

// What a list holds of one key and, if that is live, of those that fall to it.
typedef struct {
    uint32_t sharers, first_choice;
    bool is_listed;
} ListedKey;

bool mapc_resolve_all(const MapcPack *pack, MapcLevel level, const char *const *keys,
                      uint32_t count, MapcSavedKey *results, MapcError *error) {
    size_t key_count = pack->columns.key.count;
    ListedKey *listed = mapc__allocate(&pack->allocator, key_count, sizeof *listed, error);
    if (!listed) {
        return false;
    }
    memset(listed, 0, key_count * sizeof *listed);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = mapc__find_key(pack, level, keys[i]);
        MapcResolved resolved = resolve_number(pack, number);
        results[i] = (MapcSavedKey){resolved.status, resolved.place, 0, i};
        if (resolved.place.handle && !listed[number].is_listed) {
            listed[number].is_listed = true;
            ListedKey *shared = &listed[key_number(resolved.place)];
            if (shared->sharers++ == 0 || resolved.status == MAPC_KEY_LIVE) {
                shared->first_choice = i;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (results[i].place.handle) {
            const ListedKey *shared = &listed[key_number(results[i].place)];
            results[i].sharers = shared->sharers;
            results[i].first_choice = shared->first_choice;
        }
    }
    mapc__release(&pack->allocator, listed, key_count, sizeof *listed);
    mapc__clear_error(error);
    return true;
}

const char *mapc_origin(const MapcPack *pack, MapcLevel level, const char *key) {
    uint32_t number = mapc__find_key(pack, level, key);
    uint32_t origin = number == PACK_NONE ? PACK_NONE : pack->columns.origin.items[number];
    return origin == PACK_NONE ? NULL : key_text(pack, origin);
}

static ListRange find_shares(const MapcPack *pack, MapcLevel level, const char *key,
                             MapcShareSide side) {
    uint32_t number = mapc__find_key(pack, level, key);
    return number == PACK_NONE || (unsigned)side > MAPC_SHARES_TO
               ? (ListRange){0, 0}
               : shares_of_key(&pack->columns, number, side);
}

uint32_t mapc_share_count(const MapcPack *pack, MapcLevel level, const char *key,
                          MapcShareSide side) {
    ListRange shares = find_shares(pack, level, key, side);
    return shares.end - shares.first;
}

MapcShare mapc_share(const MapcPack *pack, MapcLevel level, const char *key, MapcShareSide side,
                     uint32_t nth) {
    const PackColumns *columns = &pack->columns;
    ListRange shares = find_shares(pack, level, key, side);
    if (nth >= shares.end - shares.first) {
        return (MapcShare){"", 0, 0};
    }
    uint32_t at = shares.first + nth;
    return (MapcShare){key_text(pack, columns->share_of.items[at]), columns->share_px.items[at],
                       columns->share_in.items[at]};
}

// Parents stand before their children, so one pass backwards finds all that led to `last`.
void mapc__mark_history(const MapcPack *pack, uint32_t last, bool *known) {
    memset(known, 0, pack->info.revision_number * sizeof *known);
    known[last] = true;
    for (size_t i = PACK_REVISION_PARENTS * ((size_t)last + 1); i-- > 0;) {
        uint32_t parent = pack->columns.rev_from.items[i];
        if (known[i / PACK_REVISION_PARENTS] && parent != PACK_NONE) {
            known[parent] = true;
        }
    }
}

// A key that two branches both issued is known from either birth on.
void mapc__mark_keys(const PackColumns *columns, const bool *known_revisions, bool *known) {
    for (size_t i = 0; i < columns->born.count; i++) {
        known[i] = known_revisions[columns->born.items[i]];
    }
    for (size_t i = 0; i < columns->twin.count; i += 2) {
        known[columns->twin.items[i]] |= known_revisions[columns->twin.items[i + 1]];
    }
}

static const char *first_known_key(const MapcPack *pack, uint32_t number, const bool *known) {
    // A circle comes back to a mark that is moved at every power of two (Brent, 1980).
    for (uint32_t step = 1, mark = PACK_NONE; number != PACK_NONE && number != mark; step++) {
        if (known[number]) {
            return key_text(pack, number);
        }
        mark = step & (step - 1) ? mark : number;
        number = pack->columns.origin.items[number];
    }
    return NULL;
}

bool mapc_keys_at(const MapcPack *pack, MapcLevel level, uint64_t revision, const char **keys,
                  MapcError *error) {
    uint32_t last = mapc__find_revision(pack, revision, error);
    size_t count = pack->columns.key.count + pack->info.revision_number;
    bool *known =
        last == PACK_NONE ? NULL : mapc__allocate(&pack->allocator, count, sizeof *known, error);
    if (!known) {
        return false;
    }
    bool *known_revisions = known + pack->columns.key.count;
    mapc__mark_history(pack, last, known_revisions);
    mapc__mark_keys(&pack->columns, known_revisions, known);
    for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
        keys[i] = first_known_key(pack, key_number(mapc_place(pack, level, i)), known);
    }
    mapc__release(&pack->allocator, known, count, sizeof *known);
    return true;
}
