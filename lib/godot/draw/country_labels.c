#include "country_labels.h"

#include <stdlib.h>

#include "tile.h"

// A location of one part. Its x goes on past the seam, so that the part stays in one piece.
typedef struct PartMember {
    MapcPlace place;
    double x, y, pixels;
} PartMember;

static PartMember member_near(const MapcPack *pack, MapcPlace place, double near_x) {
    MapcInfo info = mapc_info(pack);
    MapcPoint point = mapc_label_point(pack, place);
    double laps = info.wrap ? round((near_x - point.x) / info.width) : 0;
    return (PartMember){place, point.x + 0.5 + laps * info.width, point.y + 0.5,
                        mapc_pixels(pack, place)};
}

// Returns how many members the part has.
static size_t gather(const MapcPack *pack, const int32_t *countries, uint32_t first, bool *is_seen,
                     PartMember *members) {
    MapcPlace start = mapc_place(pack, MAPC_LOCATION, first);
    members[0] = member_near(pack, start, mapc_label_point(pack, start).x);
    is_seen[first] = true;
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t nth = 0; nth < mapc_neighbor_count(pack, members[i].place); nth++) {
            MapcPlace next = mapc_neighbor(pack, members[i].place, nth).place;
            uint32_t index = mapc_index(pack, next);
            if (!is_seen[index] && countries[index] == countries[first] && is_ground(pack, next)) {
                is_seen[index] = true;
                members[count++] = member_near(pack, next, members[i].x);
            }
        }
    }
    return count;
}

// Fits a rectangle with the same second moments.
static CountryLabel fit(const PartMember *members, size_t count, double pixels) {
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < count; i++) {
        x += members[i].x * members[i].pixels / pixels;
        y += members[i].y * members[i].pixels / pixels;
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (size_t i = 0; i < count; i++) {
        PartMember each = members[i];
        double own = each.pixels / 12; // as if it were a square
        xx += ((each.x - x) * (each.x - x) + own) * each.pixels / pixels;
        yy += ((each.y - y) * (each.y - y) + own) * each.pixels / pixels;
        xy += (each.x - x) * (each.y - y) * each.pixels / pixels;
    }
    // Level text reads best, so a country must be well longer another way to turn it.
    double angle = atan2(2 * xy, 1.6 * xx - yy) / 2;
    double c = cos(angle);
    double s = sin(angle);
    double length = sqrt(12 * (xx * c * c + 2 * xy * c * s + yy * s * s));
    return (CountryLabel){
        {(float)x, (float)y}, {(float)c, (float)s}, {(float)length, (float)(pixels / length)}};
}

static double squared_distance(const PartMember *member, MapcVertex to) {
    return (member->x - to.x) * (member->x - to.x) + (member->y - to.y) * (member->y - to.y);
}

static MapcVertex nearest_member(const PartMember *members, size_t count, MapcVertex to) {
    const PartMember *best = members;
    for (const PartMember *each = members; each < members + count; each++) {
        if (squared_distance(each, to) < squared_distance(best, to)) {
            best = each;
        }
    }
    return (MapcVertex){(float)best->x, (float)best->y};
}

static void label_part(const MapcPack *pack, const int32_t *countries, const PartMember *members,
                       size_t count, CountryLabel *label) {
    double pixels = 0;
    for (size_t i = 0; i < count; i++) {
        pixels += members[i].pixels;
    }
    if (pixels <= label->room.x * label->room.y) {
        return;
    }
    *label = fit(members, count, pixels);
    // The middle of a crescent lies outside it.
    MapcPoint pixel = pixel_under(mapc_info(pack), label->middle.x, label->middle.y);
    uint32_t there = mapc_index(pack, mapc_location_at(pack, pixel.x, pixel.y));
    if (there == MAPC_NO_INDEX || countries[there] != countries[mapc_index(pack, members->place)]) {
        label->middle = nearest_member(members, count, label->middle);
    }
}

bool country_labels(const MapcPack *pack, const int32_t *countries, int32_t count,
                    CountryLabel *labels) {
    uint32_t locations = mapc_count(pack, MAPC_LOCATION);
    bool *is_seen = calloc((size_t)locations + 1, sizeof *is_seen);
    PartMember *members = calloc((size_t)locations + 1, sizeof *members);
    bool done = is_seen && members;
    for (int32_t country = 0; country < count; country++) {
        labels[country] = (CountryLabel){{0, 0}, {0, 0}, {0, 0}};
    }
    for (uint32_t i = 0; done && i < locations; i++) {
        if (!is_seen[i] && countries[i] >= 0 && countries[i] < count &&
            is_ground(pack, mapc_place(pack, MAPC_LOCATION, i))) {
            size_t size = gather(pack, countries, i, is_seen, members);
            label_part(pack, countries, members, size, &labels[countries[i]]);
        }
    }
    free(is_seen);
    free(members);
    return done;
}
