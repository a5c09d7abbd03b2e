#include "play.h"

SUITE(sameness);

typedef struct {
    uint64_t tick, frames, dropped;
} Counts;

static Counts counts_of(Outcome outcome) {
    char *at = strchr(outcome.out, ' ');
    Counts counts = {.tick = strtoull(at, &at, 10)};
    counts.frames = strtoull(at + strlen(", after"), &at, 10);
    counts.dropped = strtoull(at + strlen(" frames;"), NULL, 10);
    return counts;
}

static void expect_one_hash(const char *pack) {
    const char *hash = hash_of(pack, "--ticks=10000", "--threads=1", "--record=replay");
    const char *rates[] = {"20", "60", "240"};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Outcome run = test_play(0, pack, "--ticks", "10000", "--fps", rates[i], "--threads=1");
        cr_expect_str_eq(last_line(run.out), hash);
        cr_expect_eq(counts_of(run).tick, 10000);
        cr_expect_eq(counts_of(run).frames, 400 * strtoull(rates[i], NULL, 10));
    }
    Outcome stalled = test_play(0, pack, "--ticks=10000", "--fps=60", "--stall=7", "--threads=2");
    cr_expect_str_eq(last_line(stalled.out), hash);
    cr_expect_gt(counts_of(stalled).dropped, 10000);
    cr_expect_str_eq(hash_of(pack, "--replay=replay", "--threads=3"), hash);
    const char *half = hash_of(pack, "--ticks=4321", "--threads=16", "--save=save");
    cr_expect_str_eq(hash_of(pack, "--ticks=5679", "--load=save"), hash);
    cr_expect_str_neq(hash_of(pack, "--ticks=4321", "--seed=1"), half);

    // The war is still on, or the hash would prove little.
    Campaign *start = open_campaign(open_pack(pack), (CampaignStart){0});
    Campaign *later = open_campaign(start->board.pack, (CampaignStart){.load = test_path("save")});
    uint32_t taken = 0;
    uint32_t marching = 0;
    for (uint32_t i = 0; i < mapc_count(start->board.pack, MAPC_LOCATION); i++) {
        taken += start->board.owner[i] && later->board.owner[i] != start->board.owner[i];
    }
    for (uint32_t army = 0; army < MAX_ARMIES; army++) {
        marching += later->board.next[army].handle != 0;
    }
    cr_expect(taken > 50 && marching > 5, "%u taken, %u marching", taken, marching);
}

Test(sameness, on_the_example) {
    expect_one_hash(example_pack());
}

// Under a sanitizer, the example covers the same code in a fraction of the time.
#ifndef SANITIZED
Test(sameness, on_the_world) {
    build_map(test_world("painted.json"), "world");
    expect_one_hash(test_path("world/map.pack"));
}
#endif

// The replay holds a player's orders, and the save is where it ended.
Test(sameness, the_frozen_save_and_replay_still_play) {
    const char *hash = hash_of(FROZEN("map.pack"), "--replay", FROZEN("game.replay"));
    cr_expect_str_eq(hash, "abadc7144ae1bd21");
    cr_expect_str_eq(hash_of(FROZEN("map.pack"), "--load", FROZEN("game.save"), "--ticks=0"), hash);
    Campaign *campaign = open_campaign(open_pack(FROZEN("map.pack")),
                                       (CampaignStart){.replay = FROZEN("game.replay")});
    cr_expect_gt(mapc_sim_pending(campaign->sim).count, 0);
}

Test(sameness, a_run_that_parts_from_its_replay_names_the_tick) {
    Campaign *campaign =
        open_campaign(open_pack(FROZEN("map.pack")), (CampaignStart){.record = true});
    for (int tick = 1; tick <= 200; tick++) {
        *campaign->board.seed += tick == 123;
        cr_assert(campaign_tick(campaign, NULL));
    }
    cr_assert(mapc_replay_write(campaign->recording, test_path("replay"), NULL));
    Outcome run = test_play(1, FROZEN("map.pack"), "--replay=replay");
    expect_contains(run.err, "parts from the replay at tick 123;");
}
