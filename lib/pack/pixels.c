// Which location owns a pixel. Rows are kept as runs.
#include "loaded.h"

static bool is_on_map(const MapcInfo *info, int64_t x, int64_t y) {
    return y >= 0 && y < info->height && (info->wrap || (x >= 0 && x < info->width));
}

// A binary search with no branch to guess wrong.
static uint32_t run_at(const PackColumns *columns, int32_t x, int64_t y) {
    uint32_t run = columns->row_at.items[y];
    for (uint32_t count = columns->row_at.items[y + 1] - run; count > 1; count -= count / 2) {
        run += columns->run_end.items[run + count / 2 - 1] <= x ? count / 2 : 0;
    }
    return run;
}

MapcPlace mapc_location_at(const MapcPack *pack, int32_t x, int32_t y) {
    if (!is_on_map(&pack->info, x, y)) {
        return place_of(PACK_NONE);
    }
    const PackColumns *columns = &pack->columns;
    return place_of(pack_run_location(columns, run_at(columns, column_of(&pack->info, x), y)));
}

static void fill(uint32_t *indexes, int64_t count, uint32_t index) {
    for (int64_t i = 0; i < count; i++) {
        indexes[i] = index;
    }
}

// Decodes up to `most` samples from (x, y), and stops at the east edge. Returns how many.
static int64_t decode_span(const MapcPack *pack, int32_t x, int64_t y, uint32_t step, int64_t most,
                           uint32_t *indexes) {
    const PackColumns *columns = &pack->columns;
    int64_t done = 0;
    for (uint32_t run = run_at(columns, x, y); done < most && x + done * step < pack->info.width;
         run++) {
        uint32_t reach = (uint32_t)(columns->run_end.items[run] - x);
        int64_t end = step == 1 ? reach : (reach - 1) / step + 1; // a division would slow step 1
        end = end < most ? end : most;
        fill(indexes + done, end - done, pack_run_location(columns, run));
        done = end;
    }
    return done;
}

void mapc_decode_sampled(const MapcPack *pack, MapcBox box, int32_t step, uint32_t *indexes,
                         size_t stride) {
    step = step > 1 ? step : 1;
    for (int64_t row = 0; row < box.height; row++) {
        int64_t y = box.y + row * step;
        for (int64_t done = 0; done < box.width;) {
            int64_t x = box.x + done * step;
            uint32_t *out = indexes + (size_t)row * stride + done;
            if (is_on_map(&pack->info, x, y)) {
                done += decode_span(pack, column_of(&pack->info, x), y, (uint32_t)step,
                                    box.width - done, out);
            } else {
                *out = MAPC_NO_INDEX;
                done++;
            }
        }
    }
}

void mapc_decode(const MapcPack *pack, MapcBox box, uint32_t *indexes, size_t stride) {
    mapc_decode_sampled(pack, box, 1, indexes, stride);
}
