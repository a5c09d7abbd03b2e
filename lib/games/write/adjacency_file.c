#include "games/common/adjacencies.h"
#include "games/write/writers.h"

enum { COORDINATES = 4 };

void add_game_point(const GameExport *job, Text *text, Point point) {
    text_addf(text, "%d;%d;", point.x, job->atlas.owners.canvas.height - 1 - point.y);
}

static void write_strait_row(const GameExport *job, AdjacencyStyle style, Text *text,
                             const Strait *strait) {
    const AtlasPlace *places = job->atlas.places[LEVEL_LOCATION];
    text_addf(text, "%s;%s;sea;%s;", export_word_of(job, strait->from),
              export_word_of(job, strait->to),
              strait->through == NONE ? style.no_through : export_word_of(job, strait->through));
    if (style.has_points) {
        add_game_point(job, text, strait->start);
        add_game_point(job, text, strait->end);
    } else {
        text_add(text, "-1;-1;-1;-1;");
    }
    text_addf(text, "%s%s-%s\n", style.extra_title ? ";" : "", places[strait->from].key,
              places[strait->to].key);
}

static void write_kept_adjacency(const GameExport *job, AdjacencyStyle style, Text *text,
                                 const AdjacencyRow *adjacency, const Strait *strait) {
    const char *through = export_live_word(job, adjacency->through);
    if (strait && strait->through != NONE && adjacency->through != NONE &&
        !kind_is_ground(export_source(job, adjacency->through)->kind)) {
        through = export_word_of(job, strait->through);
    }
    text_addf(text, "%s;%s;", export_live_word(job, adjacency->from),
              export_live_word(job, adjacency->to));
    csv_add_game_cell(text, adjacency->cells.items[ADJACENCY_TYPE]);
    text_addf(text, ";%s", through ? through : style.no_through);
    uint32_t width = ADJACENCY_REST + COORDINATES + (style.extra_title ? 2 : 1);
    for (uint32_t i = ADJACENCY_REST; i < width; i++) {
        text_add_char(text, ';');
        csv_add_game_cell(text, i < adjacency->cells.count         ? adjacency->cells.items[i]
                                : i < ADJACENCY_REST + COORDINATES ? "-1"
                                                                   : "");
    }
    text_add_char(text, '\n');
}

// The straits are the map's to decide. Any other row stays for as long as both its ends do.
static void write_kept_adjacencies(const GameExport *job, AdjacencyStyle style, Text *text,
                                   bool *written) {
    const Geography *geography = job->geography;
    Table straits = {.arena = job->arena};
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        const Strait *strait = &geography->straits.items[i];
        table_add_number(&straits,
                         adjacency_pair(job->row_of[strait->from], job->row_of[strait->to]), i);
    }
    const GameFile *file = &job->kept.items[ADJACENCIES_FILE];
    AdjacencyRows kept = adjacencies_read(&job->table, file);
    Diagnostics found = {.arena = job->arena};
    FOR_EACH (adjacency, kept) {
        const char *from = export_live_word(job, adjacency->from);
        const char *to = export_live_word(job, adjacency->to);
        uint32_t strait =
            table_get_number(&straits, adjacency_pair(adjacency->from, adjacency->to));
        if (adjacency->is_strait && strait != NONE) {
            written[strait] = true;
            write_kept_adjacency(job, style, text, adjacency, &geography->straits.items[strait]);
        } else if (!adjacency->is_strait && from && to && from != to) {
            write_kept_adjacency(job, style, text, adjacency, NULL);
        } else if (!adjacency->is_strait) {
            diag_warning(&found, DIAG_ADJACENCY_DROPPED, adjacency->where,
                         "%s and %s are not two locations on the map, so this row is left out",
                         adjacency->cells.items[ADJACENCY_FROM],
                         adjacency->cells.items[ADJACENCY_TO]);
        }
    }
    diag_append_capped(&found, file->path, "such rows", job->diags);
}

void write_adjacencies(GameExport *job, AdjacencyStyle style) {
    const Geography *geography = job->geography;
    bool *written = NEW(job->arena, bool, geography->straits.count);
    Text text = {.arena = job->arena};
    text_addf(&text, "From;To;Type;Through;start_x;start_y;stop_x;stop_y;%sComment\n",
              style.extra_title ? style.extra_title : "");
    write_kept_adjacencies(job, style, &text, written);
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        if (!written[i]) {
            write_strait_row(job, style, &text, &geography->straits.items[i]);
        }
    }
    text_add(&text, style.last_row);
    export_add_file(job, ADJACENCIES_FILE, &text);
}
