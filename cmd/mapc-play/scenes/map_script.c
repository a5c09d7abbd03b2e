// What the map's scene does only for a script: input, typed commands, printing and reloading.
#include "scenes/map.h"

#include <inttypes.h>

#define WATCH_TIME (MAPC_SECOND / 10) // between two looks at the script's file

void map_type_command(MapScene *map, MapcInput event) {
    Campaign *campaign = map->world->campaign;
    MapcFault fault;
    if (prompt_input(&map->prompt, event, mapc_scene_modifiers(map->scene)) &&
        !campaign->ruleset->send(campaign, map->prompt.text, &fault)) {
        map_report(map, &fault);
    } else {
        map_notify(map, "", "");
    }
}

void map_tell_script(MapScene *map, MapcInput event) {
    Campaign *campaign = map->world->campaign;
    if (event.kind == MAPC_INPUT_KEY_DOWN && event.code == MAPC_KEYBOARD_ENTER) {
        map->prompt = (Prompt){.is_open = true};
        return;
    }
    Vec2 pointer = {(float)event.x + 0.5F, (float)event.y + 0.5F};
    MapcScriptFocus focus = {.modifiers = mapc_scene_modifiers(map->scene),
                             .pointed = map_view_location_at(map->view, pointer),
                             .picked = map->view->picked,
                             .selected = map->view->army};
    MapcFault fault;
    if (!campaign->ruleset->input(campaign, event, focus, &fault)) {
        map_report(map, &fault);
    }
}

// A replay has one script from its start to its end.
static void watch_script(MapScene *map) {
    Campaign *campaign = map->world->campaign;
    int64_t now = mapc_real_clock().now(NULL);
    if (now - map->watched < WATCH_TIME || campaign->recording || campaign_replaying(campaign)) {
        return;
    }
    map->watched = now;
    MapcFault fault;
    MapcReload result = campaign->ruleset->watch(campaign, &fault);
    if (result == MAPC_RELOAD_REFUSED) {
        map_report(map, &fault);
    } else if (result == MAPC_RELOAD_DONE) {
        mapc_raise(&fault, MAPC_FAULT_NONE, "Reloaded %s at tick %" PRIu64,
                   map->app->settings.start.rules, mapc_state_tick(campaign_state(campaign)));
        map_report(map, &fault);
        mapc_scene_loop(map->scene)->pace.paused &= !map->failure.kind;
        map->failure = (MapcFault){0};
    }
}

void map_update_script(MapScene *map) {
    Campaign *campaign = map->world->campaign;
    watch_script(map);
    MapcFault fault;
    if (!campaign->ruleset->describe(campaign, map->view->picked, &fault)) {
        map_report(map, &fault);
        map->view->picked = (MapcPlace){0}; // or it would fail in every frame
    }
    if (map->prompt.is_open) {
        map_notify(map, "Command: ", map->prompt.text);
    } else if (map->failure.kind && map->notice_left <= 0) {
        map_notify(map, "", map->failure.message);
    } else if (*campaign->printed && !map->failure.kind) {
        map_notify(map, "", campaign->printed);
    }
    campaign->printed[0] = 0;
}
