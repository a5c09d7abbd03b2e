// The bars and boxes of text around the map.
#include "view/font.h"
#include "view/view.h"

#include <inttypes.h>

enum { BAR = 32, INSET = 12, ROW = 20, CARD_WIDTH = 300, VALUE_AT = 114, LEADERS = 6 };
enum { HEADING_TEXT = 12 };

static Pen plain(uint32_t ink, float room) {
    return (Pen){.size = SMALL_TEXT, .ink = ink, .room = room};
}

static void draw_swatch(const Board *board, MapcFrame frame, Spot at, uint32_t realm) {
    draw_box(frame, (Spot){at.x, at.y - 1}, (Spot){12, 12}, 3,
             OPAQUE | (uint32_t)board->color[realm - 1]);
}

static void draw_top_bar(const View *view, const Match *match, MapcFrame frame, MapcPace pace) {
    draw_box(frame, (Spot){-2, -2}, (Spot){(float)frame.width + 4, BAR + 2}, 1, 0xf0141a22);
    float x = INSET;
    for (int key = 0; key <= MAPC_LEVEL_COUNT; key++) {
        MapcLevel mode = key ? (MapcLevel)(key - 1) : MODE_OWNER;
        if (key && !mapc_count(view->pack, mode)) {
            continue;
        }
        char text[32];
        snprintf(text, sizeof text, "%d %s", key, key ? mapc_level_name(mode) : "owner");
        Pen pen = plain(mode == view->mode ? INK_GOLD : INK_DIM, 0);
        draw_text(frame, (Spot){x, 10}, pen, text);
        x += text_width(pen, text) + 22;
    }
    char clock[80];
    snprintf(clock, sizeof clock, "%s%sspeed %u%%    tick %" PRIu64,
             match_replaying(match) ? "replay    " : "", pace.paused ? "halted    " : "",
             pace.speed, mapc_state_tick(match->board.state));
    Pen pen = plain(INK_TEXT, 0);
    // In a narrow window it gives way to the modes.
    float left = (float)frame.width - INSET - text_width(pen, clock);
    draw_text(frame, (Spot){left > x ? left : x, 10}, pen, clock);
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
    Spot at = {(float)frame.width - 220 - INSET, BAR + INSET};
    if (count) {
        draw_panel(frame, at, (Spot){220, (float)(count * ROW + 14)});
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = leaders[i];
        float y = at.y + INSET + (float)(i * ROW);
        Pen pen = plain(slot + 1 == PLAYER ? INK_GOLD : INK_TEXT, 128);
        draw_swatch(board, frame, (Spot){at.x + INSET, y}, slot + 1);
        draw_text(frame, (Spot){at.x + 32, y}, pen, realm_title(board, slot + 1).text);
        char land[16];
        snprintf(land, sizeof land, "%d", board->land[slot]);
        pen.align = ALIGN_RIGHT;
        draw_text(frame, (Spot){at.x + 220 - INSET, y}, pen, land);
    }
}

typedef struct {
    const char *labels[MAPC_LEVEL_COUNT + 4], *values[MAPC_LEVEL_COUNT + 4];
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
    draw_panel(frame, (Spot){INSET, top}, (Spot){CARD_WIDTH, height});
    Pen heading = plain(INK_GOLD, CARD_WIDTH - 3 * INSET);
    heading.size = HEADING_TEXT;
    draw_text(frame, (Spot){2 * INSET, top + 13}, heading, title);
    for (int32_t i = 0; i < card->count; i++) {
        float y = top + 40 + (float)(i * ROW);
        draw_text(frame, (Spot){2 * INSET, y}, plain(INK_DIM, 0), card->labels[i]);
        draw_text(frame, (Spot){INSET + VALUE_AT, y},
                  plain(INK_TEXT, CARD_WIDTH - VALUE_AT - 2 * INSET), card->values[i]);
    }
    return top;
}

static float describe_location(const View *view, const Board *board, MapcFrame frame,
                               float bottom) {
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
        snprintf(levy, sizeof levy, "%d", board->levy[index]);
        add_row(&card, "owner", owner.text);
        add_row(&card, "levy", levy);
    }
    return draw_card(frame, bottom, legible_title(pack, view->picked), &card);
}

static void describe_army(const View *view, const Match *match, MapcFrame frame, float bottom) {
    const Board *board = &match->board;
    uint32_t slot = view->army.slot;
    MapcPlace goal = match_goal(match, view->army);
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

static void draw_strip(MapcFrame frame, Spot top_middle, uint32_t ink, const char *text) {
    Pen pen = plain(ink, (float)frame.width - 4 * INSET);
    pen.align = ALIGN_MIDDLE;
    float width = text_width(pen, text) + 2 * INSET;
    draw_panel(frame, (Spot){top_middle.x - width / 2, top_middle.y}, (Spot){width, 28});
    draw_text(frame, (Spot){top_middle.x, top_middle.y + 8}, pen, text);
}

void draw_panels(const View *view, const Match *match, MapcFrame frame, MapcPace pace) {
    draw_top_bar(view, match, frame, pace);
    draw_leaders(&match->board, frame);
    float middle = (float)frame.width / 2;
    float bottom = (float)frame.height - 36;
    draw_strip(frame, (Spot){middle, bottom}, INK_DIM,
               "drag: pan     wheel: zoom     click: pick     right click: march     "
               "Tab: next army     Space: halt     , . speed     Esc: menu");
    bottom -= 8;
    if (view->picked.handle) {
        bottom = describe_location(view, &match->board, frame, bottom) - 8;
    }
    if (mapc_alive(match->board.state, ARMIES, view->army)) {
        describe_army(view, match, frame, bottom);
    }
    if (*view->notice) {
        draw_strip(frame, (Spot){middle, BAR + INSET}, INK_GOLD, view->notice);
    }
}
