// Prints the way by land between the locations at two pixels.
#include <mapc/pack.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 6) {
        fprintf(stderr, "usage: route PACK X Y X Y\n");
        return 2;
    }
    MapcError error;
    MapcPack *pack = mapc_open_file(argv[1], NULL, &error);
    MapcPathfinder *finder = pack ? mapc_pathfinder_create(pack, &error) : NULL;
    if (!finder) {
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
        mapc_close(pack);
        return 1;
    }
    MapcPlace from = mapc_location_at(pack, atoi(argv[2]), atoi(argv[3]));
    MapcPlace to = mapc_location_at(pack, atoi(argv[4]), atoi(argv[5]));
    MapcPath path = mapc_find_path(finder, from, to, NULL);
    for (uint32_t i = 0; i < path.count; i++) {
        MapcPlace area = mapc_ancestor(pack, path.places[i], MAPC_AREA);
        printf("%s in %s\n", mapc_key(pack, path.places[i]), mapc_name(pack, area));
    }
    mapc_pathfinder_destroy(finder);
    mapc_close(pack);
    return 0;
}
