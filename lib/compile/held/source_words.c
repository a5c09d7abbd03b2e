#include "compile/held/source_words.h"

#include "ledger/slug.h"

// Not the matched row, which takes after the ledger.
static const SourceRow *row_at(const CompileInput *input, Point point) {
    return &input->surface->rows.items[paint_row(runmap_at(&input->surface->paint, point))];
}

const char *source_of_ground(Arena *arena, const CompileInput *input, const Piece *piece) {
    if (piece->painted) {
        const SourceRow *row = row_at(input, piece_inner_pixel(piece));
        const char *name = row->name[LEVEL_LOCATION];
        const char *key = row->key[LEVEL_LOCATION];
        return row->is_feature
                   ? string_format(arena, "%s location/%s", KIND_NAMES[row->kind],
                                   key    ? key
                                   : name ? slug_of(arena, name)
                                          : "")
                   : string_format(arena, "%s #%06x", KIND_NAMES[row->kind], row->color);
    }
    // How lines part a piece depends on the outlines.
    const char *key = kind_is_ground(piece->kind) ? piece->row_area->key : NULL;
    if (piece->province) {
        key = string_format(arena, "province/%s", piece->province->key);
    }
    return string_format(arena, "%s%s%s%s", KIND_NAMES[piece->kind],
                         piece->is_large || piece->on_line ? "" : "-sliver", key ? " " : "",
                         key ? key : "");
}

static const char *parent_words(Arena *arena, Level level, const char *key, const char *name) {
    return string_format(arena, "%s/%s", LEVEL_NAMES[level], key ? key : slug_of(arena, name));
}

const Piece *piece_under(const Pieces *pieces, const Facts *place) {
    const Piece *piece = piece_at(pieces, place->center);
    for (Point at = place->center;
         at.x > 0 && !piece->is_large && !kinds_alike(piece->kind, place->kind);) {
        at.x--;
        piece = piece_at(pieces, at);
    }
    return piece;
}

const char *source_of_parent(Arena *arena, const CompileInput *input, const Pieces *pieces,
                             Level level, const Division *own, const Facts *place) {
    const Piece *piece = piece_under(pieces, place);
    if (!own && piece->painted) {
        const SourceRow *row = row_at(input, piece_inner_pixel(piece));
        for (Level above = level + 1; above < LEVEL_COUNT; above++) {
            if (row->key[above] || row->name[above]) {
                return parent_words(arena, above, row->key[above], row->name[above]);
            }
        }
        return "";
    }
    const Division *parent = division_from(own               ? own
                                           : piece->province ? piece->province
                                                             : piece->row_area,
                                           level + 1);
    while (parent && !division_is_named(parent)) {
        parent = parent->parent;
    }
    return parent ? parent_words(arena, parent->level, parent->key, parent->name) : "";
}
