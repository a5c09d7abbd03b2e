#include "output/packing/unpack.h"

static Point point_of(MapcPoint point) {
    return (Point){point.x, point.y};
}

static void unpack_level(Arena *arena, const MapcPack *pack, MapcLevel level, Atlas *atlas,
                         Geography *geography) {
    uint32_t count = atlas->counts[level] = mapc_count(pack, level);
    atlas->places[level] = NEW_RAW(arena, AtlasPlace, count);
    geography->facts[level] = NEW_RAW(arena, PlaceFacts, count);
    for (uint32_t i = 0; i < count; i++) {
        MapcPlace place = mapc_place(pack, level, i);
        atlas->places[level][i] = (AtlasPlace){.key = mapc_key(pack, place),
                                               .name = mapc_name(pack, place),
                                               .id = mapc_id(pack, place),
                                               .kind = (Kind)mapc_kind(pack, place),
                                               .parent = mapc_index(pack, mapc_parent(pack, place)),
                                               .color = mapc_color(pack, place),
                                               .center = point_of(mapc_center(pack, place)),
                                               .pixels = mapc_pixels(pack, place),
                                               .invented = mapc_name_is_invented(pack, place)};
        geography->facts[level][i] =
            (PlaceFacts){point_of(mapc_label_point(pack, place)), mapc_terrain(pack, place),
                         mapc_elevation(pack, place), mapc_is_coastal(pack, place)};
    }
}

DataColumns unpack_data(Arena *arena, const MapcPack *pack, MapcLevel level) {
    DataColumns columns = {0};
    for (uint32_t n = 0, count = mapc_data_count(pack, level); n < count; n++) {
        MapcData column = mapc_data_column(pack, level, n);
        MapcDataInfo info = mapc_data_info(pack, column);
        DataValue *values = NEW_RAW(arena, DataValue, mapc_count(pack, level));
        for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
            MapcValue value = mapc_data_value(pack, column, mapc_place(pack, level, i));
            bool has_text = value.is_set && info.type == MAPC_DATA_TEXT;
            values[i] = (DataValue){value.is_set, value.number, has_text ? value.text : NULL};
        }
        PUSH(arena, columns,
             (DataColumn){info.name, (DataType)info.type, (int)info.decimals, values});
    }
    return columns;
}

static void unpack_links(Arena *arena, const MapcPack *pack, Atlas *atlas, Geography *geography) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *first = NEW(arena, uint32_t, (size_t)count + 1);
    VEC(Link) links = {0};
    VEC(uint8_t) types = {0};
    geography->ports = NEW_RAW(arena, Port, count);
    for (uint32_t i = 0; i < count; first[++i] = links.count) {
        MapcPlace location = mapc_place(pack, MAPC_LOCATION, i);
        for (uint32_t n = 0; n < mapc_neighbor_count(pack, location); n++) {
            MapcNeighbor neighbor = mapc_neighbor(pack, location, n);
            PUSH(arena, links, (Link){mapc_index(pack, neighbor.place), neighbor.border});
            // A link whose type the pack does not tell counts as land.
            PUSH(arena, types, (uint8_t)(MAX(neighbor.link, MAPC_LINK_LAND) - MAPC_LINK_LAND));
        }
        for (uint32_t n = 0; n < mapc_strait_count(pack, location); n++) {
            MapcStrait strait = mapc_strait(pack, location, n);
            if (strait.place.handle > location.handle) {
                PUSH(arena, geography->straits,
                     (Strait){i, mapc_index(pack, strait.place), mapc_index(pack, strait.through),
                              point_of(strait.start), point_of(strait.end),
                              (LinkType)(mapc_strait_link(pack, location, n) - MAPC_LINK_LAND)});
            }
        }
        MapcPort port = mapc_port(pack, location);
        geography->ports[i] = (Port){mapc_index(pack, port.sea), point_of(port.point)};
    }
    atlas->neighbors = (Adjacency){first, links.items};
    geography->link_types = types.items;
    // A pack may leave its geography out, and then tells no link's type.
    MapcNeighbor any = mapc_neighbor(pack, mapc_place(pack, MAPC_LOCATION, 0), 0);
    if (any.place.handle && any.link == MAPC_LINK_UNKNOWN) {
        geography->ports = NULL;
    }
}

static RunMap unpack_owners(Arena *arena, const MapcPack *pack, Canvas canvas) {
    RunMap owners = runmap_begin(arena, canvas, 0, canvas.height, (uint32_t)canvas.height);
    uint32_t *row = NEW_RAW(arena, uint32_t, (size_t)canvas.width);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&owners)) {
        mapc_decode(pack, (MapcBox){0, y, canvas.width, 1}, row, (size_t)canvas.width);
        for (int32_t start = 0, x = 1; x <= canvas.width; x++) {
            if (x == canvas.width || row[x] != row[start]) {
                runmap_add(arena, &owners, start, x, row[start]);
                start = x;
            }
        }
    }
    return owners;
}

StoredMap unpack(Arena *arena, const char *name, const MapcPack *pack, bool wants_pixels) {
    MapcInfo info = mapc_info(pack);
    Canvas canvas = {info.width, info.height, info.wrap};
    Atlas atlas = {.owners = wants_pixels ? unpack_owners(arena, pack, canvas)
                                          : (RunMap){.canvas = canvas}};
    Geography *geography = NEW(arena, Geography, 1);
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        unpack_level(arena, pack, level, &atlas, geography);
        atlas.data[level] = unpack_data(arena, pack, level);
    }
    unpack_links(arena, pack, &atlas, geography);
    for (uint32_t i = 0; i < mapc_terrain_count(pack); i++) {
        PUSH(arena, geography->terrain_names, mapc_terrain_name(pack, i));
    }
    geography->has_elevation = mapc_has_elevation(pack);
    StoredRevision revision = {mapc_is_draft(pack) ? 0 : info.revision_number, info.revision};
    return (StoredMap){name, atlas, geography, pack, .revision = revision};
}
