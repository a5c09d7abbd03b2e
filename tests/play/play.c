#include "play.h"

const char *last_line(const char *text) {
    Slice rest = slice_of(text);
    Slice last = {0};
    for (Slice line; slice_next_line(&rest, &line);) {
        last = line;
    }
    cr_assert_eq(last.size, 16, "there is no hash at the end of:\n%s", text);
    return slice_copy(test_arena(), last);
}

const char *build_map(const char *map, const char *folder) {
    return test_mapc(0, "build", map, "--out", folder, "--ledger", "keys.jsonl", "--json").out;
}

const char *example_pack(void) {
    test_write("keys.jsonl", test_read(EXAMPLE("keys.jsonl")));
    build_map(EXAMPLE("map.json"), "example");
    return test_path("example/map.pack");
}

static void release_pack(void *pack) {
    mapc_close(pack);
}

static void release_campaign(void *campaign) {
    campaign_close(campaign);
}

const MapcPack *open_pack(const char *path) {
    MapcError error;
    MapcPack *pack = mapc_open_file(path, NULL, &error);
    cr_assert(pack, "%s", error.message);
    arena_defer(test_arena(), release_pack, pack);
    return pack;
}

Campaign *open_campaign(const MapcPack *pack, CampaignStart start) {
    MapcFault fault;
    Campaign *campaign = campaign_open(pack, start, NULL, stderr, &fault);
    cr_assert(campaign, "%s", fault.message);
    arena_defer(test_arena(), release_campaign, campaign);
    return campaign;
}
