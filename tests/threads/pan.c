// Draws the sample game from tiles that come and go on several threads, for run.sh. A headless
// mapc-play draws nothing.
#include "view/map_view.h"

#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 100, FRAMES = 120, THREADS = 3 };

int main(int count, char **words) {
    MapcPack *pack = count == 2 ? mapc_open_file(words[1], NULL, NULL) : NULL;
    if (!pack) {
        return 2;
    }
    MapcWorkers *workers = mapc_workers_create(THREADS);
    MapcTiles *tiles =
        mapc_tiles_create(pack, (MapcTileOptions){300000, 16, .threads = THREADS}, NULL);
    Campaign *campaign = campaign_open(pack, (CampaignStart){0}, workers, stderr, NULL);
    Shallows *shallows = shallows_create(pack);
    MapView *view = map_view_create(pack, tiles, shallows, workers, WIDTH, HEIGHT);
    uint32_t pixels[WIDTH * HEIGHT];
    bool drawn = tiles && campaign && shallows && view;
    for (int i = 0; drawn && i < FRAMES; i++) {
        view->camera.zoom = 3.0F / (float)(1 + i / 3 % 9);
        view->wait_for_tiles = i % 10 == 0;
        camera_pan(&view->camera, i % 40 < 20 ? 50 : -50, i % 14 < 7 ? 30 : -30);
        drawn = campaign_tick(campaign, NULL) &&
                map_view_draw(view, campaign, (MapcFrame){pixels, WIDTH, HEIGHT},
                              mapc_default_pace(), 0);
    }
    // Unless slots were used again, the run proves little.
    bool reused = drawn && mapc_tiles_usage(tiles).decoded > 2 * mapc_tiles_usage(tiles).slots;
    map_view_destroy(view);
    free(shallows);
    campaign_close(campaign);
    mapc_tiles_destroy(tiles);
    mapc_workers_destroy(workers);
    mapc_close(pack);
    return !reused;
}
