// The bars and boxes of text around the map.
#include "view/font.h"
#include "view/map_view.h"

#include <inttypes.h>

enum { BAR = 32, INSET = 12, ROW = 20, CARD_WIDTH = 300, VALUE_AT = 114, LEADERS = 6 };
enum { HEADING_TEXT = 12 };

static TextStyle plain(uint32_t color, float room) {
    return (TextStyle){.size = SMALL_TEXT, .color = color, .room = room};
}

static void draw_swatch(const Board *board, MapcFrame frame, Vec2 at, uint32_t realm) {
    draw_box(frame, (Vec2){at.x, at.y - 1}, (Vec2){12, 12}, 3,
             OPAQUE | (uint32_t)board->color[realm - 1]);
}

static void draw_top_bar(const MapView *view, const Campaign *campaign, MapcFrame frame,
                         MapcPace pace) {
    draw_box(frame, (Vec2){-2, -2}, (Vec2){(float)frame.width + 4, BAR + 2}, 1, 0xf0141a22);
    float x = INSET;
    for (int key = 0; key <= MAPC_LEVEL_COUNT; key++) {
        MapcLevel mode = key ? (MapcLevel)(key - 1) : MODE_OWNER;
        if (key && !mapc_count(view->pack, mode)) {
            continue;
        }
        char text[32];
        snprintf(text, sizeof text, "%d %s", key, key ? mapc_level_name(mode) : "owner");
        TextStyle style = plain(mode == view->mode ? COLOR_GOLD : COLOR_DIM, 0);
        draw_text(frame, (Vec2){x, 10}, style, text);
        x += text_width(style, text) + 22;
    }
    char clock[80];
    snprintf(clock, sizeof clock, "%s%sspeed %u%%    tick %" PRIu64,
             campaign_replaying(campaign) ? "replay    " : "", pace.paused ? "halted    " : "",
             pace.speed, mapc_state_tick(campaign_state(campaign)));
    TextStyle style = plain(COLOR_TEXT, 0);
    // In a narrow window it gives way to the modes.
    float left = (float)frame.width - INSET - text_width(style, clock);
    draw_text(frame, (Vec2){left > x ? left : x, 10}, style, clock);
}

static void draw_leaders(const Board *board, MapcFrame frame) {
    uint32_t leaders[LEADERS];
    uint32_t count = 0;
    bool listed[MAX_REALMS] = {false};
    for (; count < LEADERS; count++) {
        uint32_t best = MAX_REALMS;
        for (uint32_t i = 0; i < MAX_REALMS; i++) {
            if (!listed[i] && board->land[i] > (best < MAX_REALMS ? board->land[best] : 0)) {
                best = i;
            }
        }
        if (best == MAX_REALMS) {
            break;
        }
        // The player always has a line.
        leaders[count] = count == LEADERS - 1 && !listed[PLAYER - 1] ? PLAYER - 1 : best;
        listed[best] = true;
    }
    Vec2 at = {(float)frame.width - 220 - INSET, BAR + INSET};
    if (count) {
        draw_panel(frame, at, (Vec2){220, (float)(count * ROW + 14)});
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = leaders[i];
        float y = at.y + INSET + (float)(i * ROW);
        TextStyle style = plain(slot + 1 == PLAYER ? COLOR_GOLD : COLOR_TEXT, 128);
        draw_swatch(board, frame, (Vec2){at.x + INSET, y}, slot + 1);
        draw_text(frame, (Vec2){at.x + 32, y}, style, realm_title(board, slot + 1).text);
        char land[16];
        snprintf(land, sizeof land, "%d", board->land[slot]);
        style.align = ALIGN_RIGHT;
        draw_text(frame, (Vec2){at.x + 220 - INSET, y}, style, land);
    }
}

enum { MOST_ROWS = MAPC_LEVEL_COUNT + 4 + MAPC_MAX_FACTS };

typedef struct {
    const char *labels[MOST_ROWS], *values[MOST_ROWS];
    int32_t count;
} Card;

static void add_row(Card *card, const char *label, const char *value) {
    card->labels[card->count] = label;
    card->values[card->count++] = value;
}

// Returns the top of the card.
static float draw_card(MapcFrame frame, float bottom, const char *title, const Card *card) {
    float height = (float)(card->count * ROW + 44);
    float top = bottom - height;
    draw_panel(frame, (Vec2){INSET, top}, (Vec2){CARD_WIDTH, height});
    TextStyle heading = plain(COLOR_GOLD, CARD_WIDTH - 3 * INSET);
    heading.size = HEADING_TEXT;
    draw_text(frame, (Vec2){2 * INSET, top + 13}, heading, title);
    for (int32_t i = 0; i < card->count; i++) {
        float y = top + 40 + (float)(i * ROW);
        draw_text(frame, (Vec2){2 * INSET, y}, plain(COLOR_DIM, VALUE_AT - INSET - 4),
                  card->labels[i]);
        draw_text(frame, (Vec2){INSET + VALUE_AT, y},
                  plain(COLOR_TEXT, CARD_WIDTH - VALUE_AT - 2 * INSET), card->values[i]);
    }
    return top;
}

static float describe_location(const MapView *view, const Campaign *campaign, MapcFrame frame,
                               float bottom) {
    const Board *board = &campaign->board;
    const MapcPack *pack = view->pack;
    uint32_t index = mapc_index(pack, view->picked);
    Card card = {0};
    add_row(&card, "key", mapc_key(pack, view->picked));
    add_row(&card, "kind", mapc_kind_name(mapc_kind(pack, view->picked)));
    for (MapcPlace up = mapc_parent(pack, view->picked); up.handle; up = mapc_parent(pack, up)) {
        add_row(&card, mapc_level_name(mapc_level(pack, up)), legible_title(pack, up));
    }
    char levy[16];
    MapcLabel owner;
    if (board->owner[index]) {
        owner = realm_title(board, board->owner[index]);
        add_row(&card, "owner", owner.text);
    }
    if (board->owner[index] && !campaign->scripted) {
        snprintf(levy, sizeof levy, "%d", board->levy[index]);
        add_row(&card, "levy", levy);
    }
    for (uint32_t i = 0; i < campaign->facts.count; i++) {
        add_row(&card, campaign->facts.names[i].text, campaign->facts.values[i].text);
    }
    return draw_card(frame, bottom, legible_title(pack, view->picked), &card);
}

static void describe_army(const MapView *view, const Campaign *campaign, MapcFrame frame,
                          float bottom) {
    const Board *board = &campaign->board;
    uint32_t slot = view->army.slot;
    MapcPlace goal = campaign_goal(campaign, view->army);
    Card card = {0};
    MapcLabel realm = realm_title(board, board->realm[slot]);
    add_row(&card, "realm", realm.text);
    add_row(&card, "at", legible_title(view->pack, board->at[slot]));
    if (goal.handle) {
        add_row(&card, "bound for", legible_title(view->pack, goal));
    }
    char title[32];
    snprintf(title, sizeof title, "Army of %d", board->men[slot]);
    draw_card(frame, bottom, title, &card);
}

static void draw_strip(MapcFrame frame, Vec2 top_middle, uint32_t color, const char *text) {
    TextStyle style = plain(color, (float)frame.width - 4 * INSET);
    style.align = ALIGN_MIDDLE;
    float width = text_width(style, text) + 2 * INSET;
    draw_panel(frame, (Vec2){top_middle.x - width / 2, top_middle.y}, (Vec2){width, 28});
    draw_text(frame, (Vec2){top_middle.x, top_middle.y + 8}, style, text);
}

void draw_panels(const MapView *view, const Campaign *campaign, MapcFrame frame, MapcPace pace) {
    draw_top_bar(view, campaign, frame, pace);
    draw_leaders(&campaign->board, frame);
    float middle = (float)frame.width / 2;
    float bottom = (float)frame.height - 36;
    char help[160];
    snprintf(help, sizeof help,
             "drag: pan     wheel: zoom     click: pick     %s     Tab: next army     "
             "Space: halt     , . speed     Esc: menu",
             campaign->scripted ? "Enter: command" : "right click: march");
    draw_strip(frame, (Vec2){middle, bottom}, COLOR_DIM, help);
    bottom -= 8;
    if (view->picked.handle) {
        bottom = describe_location(view, campaign, frame, bottom) - 8;
    }
    if (mapc_alive(campaign->board.state, ARMIES, view->army)) {
        describe_army(view, campaign, frame, bottom);
    }
    if (*view->notice) {
        draw_strip(frame, (Vec2){middle, BAR + INSET}, COLOR_GOLD, view->notice);
    }
}
