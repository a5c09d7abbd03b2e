// From bytes to an open pack: the header, the checksum and the directory.
#include "errors.h"
#include "loaded.h"

#include <string.h>

#define WHAT_TO_DO "; build the map again, or get a fresh copy"

static bool is_little_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

static bool fail_as_damaged(MapcError *error, const char *fault) {
    return mapc__fail(error, MAPC_ERROR_DAMAGED, "the pack is damaged: %s" WHAT_TO_DO, fault);
}

static void bad_section(MapcError *error, const char *name) {
    mapc__fail(error, MAPC_ERROR_DAMAGED,
               "the pack is damaged: its section \"%s\" is missing or wrong" WHAT_TO_DO, name);
}

static bool read_pack_header(const void *bytes, size_t size, PackHeader *header, MapcError *error) {
    if (size && memcmp(bytes, PACK_MAGIC, size < PACK_NAME_SIZE ? size : PACK_NAME_SIZE) != 0) {
        return mapc__fail(error, MAPC_ERROR_NOT_A_PACK,
                          "this is not a map pack; give the map.pack that mapc build writes");
    }
    if (size < sizeof *header) {
        return mapc__fail(error, MAPC_ERROR_CUT, "the pack is cut short, at %u bytes" WHAT_TO_DO,
                          (unsigned)size);
    }
    if (!is_little_endian()) {
        return mapc__fail(error, MAPC_ERROR_MACHINE, "the loader needs a little-endian processor");
    }
    memcpy(header, bytes, sizeof *header);
    if (header->format > PACK_NEWEST_FORMAT) {
        return mapc__fail(error, MAPC_ERROR_NEWER,
                          "the pack has format %lu, and this program reads up to format %d; "
                          "update the program",
                          (unsigned long)header->format, PACK_NEWEST_FORMAT);
    }
    if (size < header->size) {
        return mapc__fail(error, MAPC_ERROR_CUT,
                          "the pack is cut short, at %llu of %llu bytes" WHAT_TO_DO,
                          (unsigned long long)size, (unsigned long long)header->size);
    }
    if (size > header->size) {
        return fail_as_damaged(error, "there are bytes after its end");
    }
    if (pack_checksum(bytes, size) != header->checksum) {
        return fail_as_damaged(error, "its checksum does not match");
    }
    if (header->format == 0 ||
        header->section_count > (size - sizeof *header) / sizeof(PackEntry)) {
        return fail_as_damaged(error, "its header is wrong");
    }
    return true;
}

typedef struct {
    const void *items; // NULL if the section is missing or empty
    size_t count;
    bool is_sound;
} FoundSection;

// Sections are found by name, so their order is free and unknown ones are passed over.
static FoundSection find_section(const char *bytes, const PackHeader *header, const char *name,
                                 size_t item_size, bool required) {
    for (size_t i = 0; i < header->section_count; i++) {
        PackEntry entry;
        memcpy(&entry, bytes + sizeof *header + i * sizeof entry, sizeof entry);
        if (strncmp(entry.name, name, sizeof entry.name) == 0) {
            bool fits = entry.offset % PACK_ALIGNMENT == 0 && entry.offset <= header->size &&
                        entry.size <= header->size - entry.offset && entry.size % item_size == 0 &&
                        entry.size / item_size < PACK_NONE;
            return fits ? (FoundSection){entry.size ? bytes + entry.offset : NULL,
                                         (size_t)(entry.size / item_size), true}
                        : (FoundSection){0};
        }
    }
    return (FoundSection){.is_sound = !required};
}

static bool read_columns(const char *bytes, const PackHeader *header, PackColumns *columns,
                         MapcError *error) {
    const char *fault = NULL;
    FoundSection found;
#define FIND(name, Type, required)                                      \
    found = find_section(bytes, header, #name, sizeof(Type), required); \
    columns->name.items = found.items;                                  \
    columns->name.count = found.count;                                  \
    fault = found.is_sound ? fault : #name;
#define FIND_REQUIRED(name, Type) FIND(name, Type, true)
#define FIND_OPTIONAL(name, Type) FIND(name, Type, false)
    PACK_REQUIRED_SECTIONS(FIND_REQUIRED)
    PACK_OPTIONAL_SECTIONS(FIND_OPTIONAL)
#undef FIND_OPTIONAL
#undef FIND_REQUIRED
#undef FIND
    fault = fault ? fault : mapc__find_fault(columns);
    if (fault) {
        bad_section(error, fault);
    }
    return !fault;
}

static void read_info(MapcPack *pack, const PackHeader *header) {
    const PackColumns *columns = &pack->columns;
    pack->info = (MapcInfo){
        .width = (int32_t)columns->canvas.items[CANVAS_WIDTH],
        .height = (int32_t)columns->canvas.items[CANVAS_HEIGHT],
        .wrap = columns->canvas.items[CANVAS_WRAP] != 0,
        .fingerprint = header->checksum,
        .revision = columns->rev_id.items[columns->rev_id.count - 1],
        .revision_number = (uint32_t)columns->rev_id.count,
    };
    pack->location_count = columns->groups.items[MAPC_LOCATION + 1];
    pack->place_count = columns->groups.items[MAPC_LEVEL_COUNT];
}

// Takes over `storage`, on failure too.
static MapcPack *open_storage(PackStorage storage, MapcAllocator allocator, MapcError *error) {
    PackHeader header = {0};
    PackColumns columns;
    MapcPack *pack = NULL;
    if (read_pack_header(storage.bytes, storage.size, &header, error) &&
        read_columns(storage.bytes, &header, &columns, error)) {
        pack = mapc__allocate(&allocator, 1, sizeof *pack, error);
    }
    if (!pack) {
        mapc__storage_release(&storage, &allocator);
        return NULL;
    }
    *pack = (MapcPack){.columns = columns, .storage = storage, .allocator = allocator};
    read_info(pack, &header);
    if (!columns.near_at.count &&
        !mapc__find_group_borders(&pack->columns, &allocator, &pack->group_borders, error)) {
        mapc_close(pack);
        return NULL;
    }
    mapc__clear_error(error);
    return pack;
}

MapcPack *mapc_open_file(const char *path, const MapcAllocator *allocator, MapcError *error) {
    MapcAllocator chosen = mapc__choose_allocator(allocator);
    PackStorage storage;
    if (!mapc__storage_load(&storage, path, &chosen, error)) {
        mapc__storage_release(&storage, &chosen);
        return NULL;
    }
    return open_storage(storage, chosen, error);
}

MapcPack *mapc_open_memory(const void *bytes, size_t size, const MapcAllocator *allocator,
                           MapcError *error) {
    MapcAllocator chosen = mapc__choose_allocator(allocator);
    PackStorage storage = {.bytes = bytes, .size = size};
    if (size && (uintptr_t)bytes % PACK_ALIGNMENT != 0) {
        storage.allocated = mapc__allocate(&chosen, size, 1, error);
        if (!storage.allocated) {
            return NULL;
        }
        storage.bytes = memcpy(storage.allocated, bytes, size);
        storage.allocated_size = size;
    }
    return open_storage(storage, chosen, error);
}

void mapc_close(MapcPack *pack) {
    if (pack) {
        MapcAllocator allocator = pack->allocator;
        mapc__release_group_borders(&pack->group_borders, &allocator);
        mapc__storage_release(&pack->storage, &allocator);
        mapc__release(&allocator, pack, 1, sizeof *pack);
    }
}

MapcInfo mapc_info(const MapcPack *pack) {
    return pack->info;
}

bool mapc_is_draft(const MapcPack *pack) {
    return pack->columns.draft.count != 0;
}
