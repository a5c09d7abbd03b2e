#include "session.h"

void frames(Session *session, int count) {
    for (int i = 0; i < count; i++) {
        cr_assert(mapc_scheduler_frame(session->scheduler), "%s", session->fault.message);
    }
}

bool is_running(const Session *session, const MapcSceneType *scene) {
    return mapc_scheduler_state(session->scheduler, scene) == MAPC_SCENE_RUN;
}

const char *plain_pack(void) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, 800 * 500);
    for (int32_t i = 0; i < 800 * 500; i++) {
        pixels[i] = abs(i % 800 - 400) < 100 && abs(i / 800 - 250) < 50;
    }
    test_write_png("map.png", pixels, 800, 500);
    test_write_text("legend.csv", "color,kind,area\n#000000,land,Abroad\n#000001,land,Home\n");
    test_write_text("map.json", "{\"format\": 1, \"locations\": {\"land\": 400}, \"layers\": "
                                "[{\"image\": \"map.png\", \"legend\": \"legend.csv\"}]}");
    build_map("map.json", "plain");
    return test_path("plain/map.pack");
}

Session *start_session(Settings settings) {
    Session *session = NEW(test_arena(), Session, 1);
    settings.start.record = settings.record != NULL;
    settings.save = test_path("save");
    settings.ticks = UNTIL_STOPPED;
    settings.width = WIDTH;
    settings.height = HEIGHT;
    settings.wait_for_tiles = true;
    session->app = (App){.settings = settings, .notes = tmpfile()};
    cr_assert(mapc_open_headless(WIDTH, HEIGHT, &session->platform, NULL));
    MapcServices services = {
        .platform = &session->platform, .pace = mapc_default_pace(), .game = &session->app};
    services.pace.frame_cap = FPS;
    session->scheduler = mapc_scheduler_create(services, &LOADING_SCENE, &session->fault);
    while (!is_running(session, &MAP_SCENE)) {
        frames(session, 1);
    }
    cr_expect_eq(mapc_scheduler_state(session->scheduler, &LOADING_SCENE), MAPC_SCENE_END);
    return session;
}

RunResult finish(Session *session) {
    mapc_scheduler_destroy(session->scheduler);
    session->platform.close(session->platform.context);
    fclose(session->app.notes);
    cr_expect_str_eq(session->fault.message, "");
    return session->app.result;
}

void send_input(Session *session, MapcInputKind kind, int32_t code, int32_t x, int32_t y) {
    cr_assert(mapc_headless_send(&session->platform, (MapcInput){kind, code, x, y}));
}

void type(Session *session, const char *keys) {
    for (; *keys; keys++) {
        send_input(session, MAPC_INPUT_KEY_DOWN, *keys, 0, 0);
        send_input(session, MAPC_INPUT_KEY_UP, *keys, 0, 0);
    }
    frames(session, 1);
}

void click(Session *session, int32_t button, int32_t x, int32_t y) {
    send_input(session, MAPC_INPUT_BUTTON_DOWN, button, x, y);
    send_input(session, MAPC_INPUT_BUTTON_UP, button, x, y);
    frames(session, 1);
}

uint32_t pixel(Session *session, int32_t x, int32_t y) {
    return session->platform.frame(session->platform.context).pixels[y * WIDTH + x];
}

bool is_red(uint32_t color) {
    return (color >> 16) > 2 * (color >> 8 & 0xff);
}

uint32_t red_pixels(Session *session) {
    uint32_t count = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        count += is_red(pixel(session, i % WIDTH, i / WIDTH));
    }
    return count;
}
