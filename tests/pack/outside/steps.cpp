// From C++: counts the steps between two keys, with the pack in the program's own memory.
#include <mapc/pack.h>

#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <new>
#include <vector>

int main(int argc, char **argv) {
    if (argc != 4) {
        std::cerr << "usage: steps PACK KEY KEY\n";
        return 2;
    }
    std::ifstream file(argv[1], std::ios::binary);
    std::vector<char> bytes{std::istreambuf_iterator<char>(file), {}};
    MapcAllocator allocator{[](void *, size_t size) { return operator new(size, std::nothrow); },
                            [](void *, void *memory, size_t) { operator delete(memory); }, nullptr};
    MapcError error;
    std::unique_ptr<MapcPack, decltype(&mapc_close)> pack(
        mapc_open_memory(bytes.data(), bytes.size(), &allocator, &error), mapc_close);
    std::unique_ptr<MapcPathfinder, decltype(&mapc_pathfinder_destroy)> finder(
        pack ? mapc_pathfinder_create(pack.get(), &error) : nullptr, mapc_pathfinder_destroy);
    if (!finder) {
        std::cerr << argv[1] << ": " << error.message << '\n';
        return 1;
    }
    MapcTravel travel{};
    travel.kinds = MAPC_BY_LAND;
    travel.cost = [](void *, MapcPlace, MapcNeighbor) -> uint32_t { return 1; };
    MapcPlace from = mapc_resolve(pack.get(), MAPC_LOCATION, argv[2]).place;
    MapcPlace to = mapc_resolve(pack.get(), MAPC_LOCATION, argv[3]).place;
    std::cout << mapc_find_path(finder.get(), from, to, &travel).cost << " steps\n";
}
