// Marks as text: their numbers, and new ones in the layout of those that a file has.
#include "games/common/script_edit.h"
#include "games/positions/marks.h"

static Slice text_at(const GameFile *file, TextSpan span) {
    return (Slice){file->text.bytes + span.start, span.end - span.start};
}

void marks_lack_file(Survey *survey, const char *name, uint8_t covers) {
    for (uint32_t row = 0; !survey->job->is_importing && row < survey->row_count; row++) {
        uint8_t first = survey->first_sites[row];
        if (!(survey->sites[row] & covers) != !(first & covers)) {
            PUSH(survey->job->arena, survey->lacking, name);
            return;
        }
    }
}

GameFile *marks_open(Survey *survey, const char *name, const char *first_text, uint8_t covers) {
    GameExport *job = survey->job;
    GameFile *file = mod_file(job->mod, name);
    if (!job->came_from_game && !file->text.size) {
        game_file_begin(file, first_text);
    }
    if (!job->came_from_game) {
        return file;
    }
    if (!file->text.size) {
        marks_lack_file(survey, name, covers);
    }
    return file->text.size && !job->is_importing ? file : NULL;
}

bool marks_script(const MarkFile *file, Script *script) {
    Diagnostics *diags = file->survey->job->diags;
    Diagnostics found = {.arena = diags->arena};
    if (script_read(file->scratch, file->file->path, file->file->text, script, &found)) {
        return true;
    }
    const Diagnostic *fault = diag_find(&found, DIAG_BAD_SCRIPT);
    diag_warning(diags, DIAG_NOT_UNDERSTOOD, fault->where,
                 "%s, so the positions in this file do not follow the map", fault->message);
    diag_hint(diags, "%s, and export with --mend", fault->hint);
    *script = (Script){0};
    return false;
}

TextSpan marks_cell(const GameFile *file, const CsvReader *csv, uint32_t column) {
    if (column >= csv->spans.count) {
        return (TextSpan){0};
    }
    Slice cell = csv->spans.items[column];
    size_t start = (size_t)(cell.bytes - file->text.bytes);
    size_t end = start + cell.size;
    start = MIN(end, start + strspn(cell.bytes, " \t\""));
    return (TextSpan){start, MIN(end, start + strcspn(file->text.bytes + start, " \t\"#\r\n"))};
}

uint32_t marks_row_at(const MarkFile *file, TextSpan span) {
    const GameExport *job = file->survey->job;
    return game_table_find(&job->table, slice_copy(job->arena, text_at(file->file, span)));
}

// Rounded down. What is far off the map is brought nearer, but stays off it.
static bool read_floor(Slice text, int32_t *number) {
    enum { FAR_OFF = 2 * MAX_CANVAS_SIDE };
    bool is_negative = slice_starts_with(text, "-");
    bool has_digit = false;
    bool has_dot = false;
    bool has_fraction = false;
    int32_t whole = 0;
    for (size_t i = is_negative; i < text.size; i++) {
        char byte = text.bytes[i];
        if (byte >= '0' && byte <= '9') {
            has_digit = true;
            has_fraction |= has_dot && byte != '0';
            whole = has_dot ? whole : MIN(FAR_OFF, whole * 10 + (byte - '0'));
        } else if (byte == '.' && !has_dot) {
            has_dot = true;
        } else {
            return false;
        }
    }
    *number = is_negative ? -whole - has_fraction : whole;
    return has_digit;
}

bool marks_read_point(const MarkFile *file, Mark *mark, TextSpan x, TextSpan y) {
    Point at;
    if (!read_floor(text_at(file->file, x), &at.x) || !read_floor(text_at(file->file, y), &at.y)) {
        return false;
    }
    at.y = file->survey->now.canvas.height - 1 - at.y;
    mark->points[mark->point_count++] = (MarkPoint){at, x, y, false};
    return true;
}

Mark marks_begin(const MarkFile *file, uint32_t role, TextSpan span, uint32_t points) {
    return (Mark){role,         NONE,         NONE, .points = NEW(file->scratch, MarkPoint, points),
                  .span = span, .model = NONE};
}

void marks_tell_unread(const MarkFile *file, Diagnostics *unread, Where where, const char *form) {
    where.file = file->file->path;
    diag_warning(unread, DIAG_NOT_UNDERSTOOD, where,
                 "this is not of the form %s, so it does not follow the map", form);
}

void marks_tell_all_unread(const MarkFile *file, const Diagnostics *unread) {
    Diagnostics *diags = file->survey->job->diags;
    diag_append_capped(unread, file->file->path, "such entries", diags);
    if (unread->list.count) {
        diag_hint(diags, "put it in that form, with a dot before any decimals, or remove it");
    }
}

// "$x", and as many decimals as the number has.
static const char *number_pattern(Arena *arena, char axis, Slice number) {
    const char *dot = memchr(number.bytes, '.', number.size);
    size_t decimals = dot ? (size_t)(number.bytes + number.size - dot - 1) : 0;
    Text pattern = {.arena = arena};
    text_addf(&pattern, "$%c%s", axis, decimals ? ".$h" : "");
    for (size_t i = 1; i < decimals; i++) {
        text_add_char(&pattern, '0');
    }
    return pattern.bytes;
}

static const char *const FIELD_PATTERNS[MARK_FIELD_COUNT] = {"$i", "$s", "$g", "$r"};

// What stands for the part of a mark that starts there, which is then passed. Else NULL.
static const char *pattern_at(const MarkFile *file, const Mark *mark, size_t *at) {
    for (size_t i = 0; i < MARK_FIELD_COUNT; i++) {
        if (mark->fields[i].start == *at && mark->fields[i].end > *at) {
            *at = mark->fields[i].end;
            return FIELD_PATTERNS[i];
        }
    }
    for (uint32_t i = 0; i < 2 * mark->point_count; i++) {
        TextSpan span = i % 2 ? mark->points[i / 2].y : mark->points[i / 2].x;
        if (span.start == *at) {
            *at = span.end;
            return number_pattern(file->scratch, "xy"[i % 2], text_at(file->file, span));
        }
    }
    return NULL;
}

// The mark's lines without their indent, and without its comments, which speak of another place.
static const char *pattern_of(const MarkFile *file, const Mark *mark) {
    const char *text = file->file->text.bytes;
    size_t indent = strspn(text + game_file_lines(file->file, mark->span).start, " \t");
    Text pattern = {.arena = file->scratch};
    for (size_t at = mark->span.start; at < mark->span.end;) {
        const char *part = pattern_at(file, mark, &at);
        size_t blanks = strspn(text + at, " \t");
        if (part) {
            text_add(&pattern, part);
        } else if (text[at + blanks] == '#') {
            at += strcspn(text + at, "\r\n");
        } else if (text[at] == '\r' || text[at] == '\n') {
            at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
            at += file->block ? MIN(indent, strspn(text + at, " \t")) : 0;
            text_add_char(&pattern, '\n');
        } else {
            text_add_slice(&pattern, text[at] == '$' ? slice_of("$$") : (Slice){text + at, 1});
            at++;
        }
    }
    text_add(&pattern, pattern.size && pattern.bytes[pattern.size - 1] == '\n' ? "" : "\n");
    return pattern.bytes;
}

// Measured in a mod's file: what is ashore faces the sea, and what floats faces the land.
static const char *rotation_of(const MarkFile *file, const Mark *mark) {
    static const char *const BY_SIDE[PIXEL_SIDES] = {"-3.14", "-1.57", "1.57", "0.00"};
    size_t side = mark->berth ? mark->berth->side : PIXEL_SIDES - 1;
    bool floats = file->roles[mark->role].spots[0] == SPOT_OFFSHORE;
    return BY_SIDE[floats ? PIXEL_SIDES - 1 - side : side];
}

// `next` is the point of the pattern's first $x.
static void fill_pattern(const MarkFile *file, const Mark *mark, const char *pattern, uint32_t next,
                         Text *text) {
    const Survey *survey = file->survey;
    for (const char *at = pattern; *at; at++) {
        switch (*at == '$' ? *++at : '$') {
        case 'i':
            text_add(text, survey->job->rows[mark->row].word);
            break;
        case 's':
            text_add(text, survey->job->rows[mark->sea].word);
            break;
        case 'g':
            text_add_int(text, mark->group);
            break;
        case 'r':
            text_add(text, rotation_of(file, mark));
            break;
        case 'x':
            text_add_int(text, mark->points[next].at.x);
            break;
        case 'y':
            text_add_int(text, survey->now.canvas.height - 1 - mark->points[next++].at.y);
            break;
        case 'h':
            // From the middle of its pixel, no way of rounding takes a port off its coast.
            text_add_char(text, mark->berth && mark->point_count == 1 ? '5' : '0');
            break;
        default:
            text_add_char(text, *at);
        }
    }
}

static void rewrite(const MarkFile *file, const Mark *mark, TextSpan span, const char *pattern,
                    uint32_t point) {
    Text text = {.arena = file->scratch};
    fill_pattern(file, mark, pattern, point, &text);
    if (!slice_equal(text_slice(&text), text_at(file->file, span))) {
        game_file_replace(file->file, span, text.bytes);
    }
}

static bool is_rekeyed(const GameExport *job, uint32_t row) {
    return row != NONE && job->rows[row].is_rekeyed && job->rows[row].word &&
           job->game->refers_to_locations == BY_NAME;
}

static void write_changes(const MarkFile *file, const Mark *mark) {
    const GameExport *job = file->survey->job;
    const bool is_due[MARK_FIELD_COUNT] = {is_rekeyed(job, mark->row),
                                           mark->has_new_sea || is_rekeyed(job, mark->sea),
                                           mark->has_new_group, mark->berth != NULL};
    for (size_t i = 0; i < MARK_FIELD_COUNT; i++) {
        if (is_due[i] && mark->fields[i].end) {
            rewrite(file, mark, mark->fields[i], FIELD_PATTERNS[i], 0);
        }
    }
    for (uint32_t i = 0; i < 2 * mark->point_count; i++) {
        const MarkPoint *point = &mark->points[i / 2];
        TextSpan span = i % 2 ? point->y : point->x;
        if (point->is_moved) {
            rewrite(file, mark, span,
                    number_pattern(file->scratch, "xy"[i % 2], text_at(file->file, span)), i / 2);
        }
    }
}

// A last line end is an empty row to some games, so a file that had none gets none.
static void add_at_end(GameFile *file, const char *lines, bool ends_open) {
    game_file_apply(file);
    game_file_append(file, lines);
    game_file_apply(file);
    size_t end = file->text.size;
    while (ends_open && end && strchr("\r\n", file->text.bytes[end - 1])) {
        end--;
    }
    if (end < file->text.size) {
        game_file_replace(file, (TextSpan){end, file->text.size}, "");
        game_file_apply(file);
    }
}

void marks_write(MarkFile *file) {
    Survey *survey = file->survey;
    GameFile *edited = file->file;
    Text added = {.arena = file->scratch};
    FOR_EACH (mark, file->marks) {
        uint32_t edits = edited->edits.count;
        if (mark->is_new && mark->is_removed) {
            continue;
        }
        if (mark->is_new) {
            const char *pattern = mark->model == NONE
                                      ? file->roles[mark->role].pattern
                                      : pattern_of(file, &file->marks.items[mark->model]);
            fill_pattern(file, mark, pattern, 0, &added);
            survey->added++;
        } else if (mark->is_removed) {
            game_file_remove(edited, mark->span);
            survey->removed++;
        } else {
            write_changes(file, mark);
            survey->changed += edited->edits.count > edits;
        }
    }
    if (file->end_row) {
        game_file_insert_lines(edited, file->end_row, text_slice(&added).bytes);
        game_file_apply(edited);
    } else if (file->block && added.size) {
        script_add_lines(edited, file->block, added.bytes);
    } else if (!file->block && (added.size || edited->edits.count)) {
        Slice text = edited->text;
        add_at_end(edited, text_slice(&added).bytes,
                   !text.size || !strchr("\r\n", text.bytes[text.size - 1]));
    }
}

void marks_finish(const Survey *survey) {
    GameExport *job = survey->job;
    if (job->came_from_game && survey->added + survey->changed + survey->removed) {
        text_addf(&job->notes, "Positions: %u added, %u changed, %u removed.\n", survey->added,
                  survey->changed, survey->removed);
    }
    Text names = {.arena = job->arena};
    FOR_VALUES (name, survey->lacking) {
        text_addf(&names, "%s%s", names.size ? ", " : "", name);
    }
    if (names.size) {
        diag_warning(
            job->diags, DIAG_LEFT_FOR_PERSON, (Where){.file = job->destination},
            "no positions follow the map's changes in %s, which the mod lacks or has empty",
            names.bytes);
        diag_hint(job->diags, "copy the game's own into the mod and export with --mend, or make "
                              "them with the game's map editor");
    }
}
