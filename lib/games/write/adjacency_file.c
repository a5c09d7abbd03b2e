#include "games/write/adjacency_plan.h"

static void remove_row(const AdjacencyPlan *plan, const AdjacencyRow *row) {
    game_file_replace(plan->file, game_file_row(plan->file, &row->csv), "");
}

// The baseline is told, so that the row comes back if the edit is undone.
static void drop_row(AdjacencyPlan *plan, const AdjacencyRow *row, const char *reason) {
    const GameExport *job = plan->job;
    diag_warning(&plan->found, DIAG_ADJACENCY_DROPPED, row->where,
                 "the adjacency from %s to %s is left out, since %s",
                 adjacency_cell(row, ADJACENCY_FROM), adjacency_cell(row, ADJACENCY_TO), reason);
    remove_row(plan, row);
    if (job->baseline && row->ends[0] != NONE && row->ends[1] != NONE) {
        baseline_add(job->baseline, SAID_BY_EXPORT, adjacency_subject(job, row->ends),
                     ADJACENCY_FIELD, NULL);
    }
}

static void place_row(AdjacencyPlan *plan, AdjacencyRows rows, uint32_t index) {
    const GameExport *job = plan->job;
    AdjacencyRow *row = &rows.live.items[index];
    uint32_t moved = adjacency_moved_pair(plan, row);
    if (moved != NONE) {
        PUSH(job->arena, plan->pairs.items[moved].rows, index);
        return;
    }
    uint32_t ends[2];
    for (uint32_t end = 0; end < 2; end++) {
        ends[end] = adjacency_end_today(job, row->ends[end]);
        if (ends[end] == NONE && row->ends[end] != NONE && job->rows[row->ends[end]].is_gone) {
            drop_row(
                plan, row,
                string_format(job->arena, "%s is gone and has no heir", adjacency_cell(row, end)));
            return;
        }
    }
    if (ends[0] == NONE || ends[1] == NONE || row->ends[0] == row->ends[1]) {
        adjacency_follow_words(plan, row);
    } else if (ends[0] == ends[1]) {
        drop_row(plan, row, "the two have become one");
    } else {
        uint32_t pair = adjacency_plan_row(plan, row, ends);
        PUSH(job->arena, plan->pairs.items[pair].rows, index);
    }
}

// An import by mapc 0.1 has no baseline, and put only the rows that say `sea` in the map.
static bool is_beyond_map(const AdjacencyPlan *plan, const PlannedPair *pair,
                          const AdjacencyRow *row) {
    return !plan->job->baseline && pair->way.source != WAY_BY_HAND &&
           (!game_cell_is(&row->csv, ADJACENCY_TYPE, ADJACENCY_STRAIT) ||
            (pair->way.source && !adjacency_plan_type(plan, pair)));
}

// Of the rows of a pair, that which the map speaks for.
static const AdjacencyRow *leading_row(const AdjacencyPlan *plan, const PlannedPair *pair,
                                       AdjacencyRows rows, const char *in_map) {
    const Baseline *baseline = plan->job->baseline;
    const char *imported =
        baseline ? baseline_imported(baseline, SAID_BY_MOD, pair->subject, ADJACENCY_FIELD) : NULL;
    const AdjacencyRow *leading = NULL;
    uint32_t best = 0;
    FOR_VALUES (index, pair->rows) {
        const AdjacencyRow *row = &rows.live.items[index];
        uint32_t rank = string_equal(row->type, in_map) ? 3 : 1 + string_equal(row->type, imported);
        if (rank > best && !is_beyond_map(plan, pair, row)) {
            leading = row;
            best = rank;
        }
    }
    return leading;
}

// A mod that came without the file gets only the straits that lead to new land.
static bool is_unasked(const AdjacencyPlan *plan, const PlannedPair *pair) {
    const GameExport *job = plan->job;
    bool is_new = false;
    for (uint32_t end = 0; end < 2; end++) {
        is_new |= job->rows[pair->ends[end]].is_new && !job->rows[pair->ends[end]].is_split;
    }
    return pair->way.source == WAY_FOUND && job->is_in_mod && !plan->had_file && !is_new &&
           !pair->rows.count;
}

// Whether an export gave the row its type, here or between other ends.
static bool was_exported(const GameExport *job, const PlannedPair *pair, const AdjacencyRow *row) {
    const Baseline *baseline = job->baseline;
    bool found = baseline && baseline_was_exported(baseline, adjacency_subject(job, row->ends),
                                                   ADJACENCY_FIELD, row->type);
    FOR_VALUES (subject, pair->subjects) {
        found |= baseline && baseline_was_exported(baseline, subject, ADJACENCY_FIELD, row->type);
    }
    return found;
}

static bool is_due(const AdjacencyPlan *plan, const PlannedPair *pair, const char *in_map,
                   const AdjacencyRow *row) {
    GameExport *job = plan->job;
    const char *title = string_format(job->arena, "%s and %s", job->rows[pair->ends[0]].word,
                                      job->rows[pair->ends[1]].word);
    const char *in_mod = !row         ? NULL
                         : *row->type ? name_clean(job->arena, slice_of(row->type))
                                      : "blank";
    if (row && was_exported(job, pair, row)) {
        baseline_add(job->baseline, SAID_BY_EXPORT, pair->subject, ADJACENCY_FIELD, row->type);
    }
    return !is_unasked(plan, pair) &&
           export_is_due(job,
                         (SharedFact){pair->subject, ADJACENCY_FIELD, in_map, in_mod,
                                      row ? row->where : (Where){.file = plan->file->path}, title});
}

// Whether a merge has brought the row together with one that says the same, or with the map's own.
static bool has_become_repeat(const AdjacencyPlan *plan, const PlannedPair *pair,
                              AdjacencyRows rows, const AdjacencyRow *row) {
    const char *in_map = adjacency_plan_type(plan, pair);
    bool gives_way = pair->way.source == WAY_BY_HAND || was_exported(plan->job, pair, row);
    FOR_VALUES (index, pair->rows) {
        const AdjacencyRow *other = &rows.live.items[index];
        bool has_met = adjacency_pair(row->ends[0], row->ends[1]) !=
                       adjacency_pair(other->ends[0], other->ends[1]);
        if (has_met && (string_equal(other->type, row->type)
                            ? adjacency_row_is_moved(pair, row) &&
                                  (other < row || !adjacency_row_is_moved(pair, other))
                            : gives_way && string_equal(other->type, in_map))) {
            return true;
        }
    }
    return false;
}

static void keep_row(AdjacencyPlan *plan, const PlannedPair *pair, AdjacencyRows rows,
                     AdjacencyRow *row) {
    bool has_rule = plan->style->has_rules && !adjacency_cell_is_unset(row, ADJACENCY_RULE);
    if (!has_rule && has_become_repeat(plan, pair, rows, row)) {
        diag_warning(&plan->found, DIAG_ADJACENCY_DROPPED, row->where,
                     "the adjacency from %s to %s is left out, since it would repeat another",
                     adjacency_cell(row, ADJACENCY_FROM), adjacency_cell(row, ADJACENCY_TO));
        remove_row(plan, row);
    } else {
        adjacency_follow_row(plan, pair, row, NULL);
        adjacency_doubt_strait(plan, pair, row);
    }
}

static void write_pair(AdjacencyPlan *plan, const PlannedPair *pair, AdjacencyRows rows,
                       Text *added) {
    const char *type = adjacency_plan_type(plan, pair);
    const AdjacencyRow *leading = leading_row(plan, pair, rows, type);
    // A pair whose way has moved on shares its subject with the one that has it now.
    bool is_changed = (pair->moved_to == NONE || type) && is_due(plan, pair, type, leading);
    if (!type) {
        adjacency_tell_no_row(plan, pair);
    } else if (is_changed && !leading) {
        adjacency_add_line(plan, pair, type, added);
    }
    FOR_VALUES (index, pair->rows) {
        AdjacencyRow *row = &rows.live.items[index];
        const char *reason = type ? NULL : adjacency_why_no_row(plan, pair, row);
        if (!is_changed || is_beyond_map(plan, pair, row)) {
            keep_row(plan, pair, rows, row);
        } else if (type && row == leading) {
            adjacency_follow_row(plan, pair, row, type);
        } else if (reason) {
            drop_row(plan, row, reason);
        } else {
            remove_row(plan, row);
        }
    }
}

static void add_lines(const AdjacencyPlan *plan, const char *lines, bool had_rows) {
    const GameExport *job = plan->job;
    const AdjacencyStyle *style = plan->style;
    GameFile *file = plan->file;
    bool is_begun = !file->exists && (*lines || !job->is_in_mod);
    if (is_begun) {
        game_file_begin(file, "");
    }
    AdjacencyRows rows = adjacencies_read(&job->table, file);
    bool is_blank = !rows.header.end && !rows.live.count;
    if (*lines || (is_begun && style->end_row)) {
        Text text = {.arena = job->arena};
        if (is_blank) {
            text_addf(&text, "From;To;Type;Through;start_x;start_y;stop_x;stop_y;%sComment\n",
                      style->has_rules ? "adjacency_rule_name;" : "");
        }
        text_add(&text, lines);
        text_add(&text, is_blank && !rows.end_line && style->end_row ? style->end_row : "");
        game_file_insert_lines(file, rows.next_at, text.bytes);
    } else if (had_rows && !rows.live.count && !rows.end_line && !style->end_row) {
        game_file_replace(file, rows.header, "");
    }
}

void write_adjacencies(GameExport *job) {
    const AdjacencyStyle *style = adjacency_style(job->game);
    AdjacencyPlan plan = {job, style, job->map_files.items[ADJACENCIES_FILE],
                          .found.arena = job->arena};
    adjacency_plan_pairs(&plan);
    AdjacencyRows rows = adjacencies_read(&job->table, plan.file);
    FOR_EACH (row, rows.live) {
        table_claim_number(&plan.in_file, adjacency_pair(row->ends[0], row->ends[1]));
    }
    for (uint32_t i = 0; i < rows.live.count; i++) {
        place_row(&plan, rows, i);
    }
    for (uint32_t i = 0; i < plan.pairs.count; i++) {
        const PlannedPair *pair = &plan.pairs.items[i];
        if (pair->kept && pair->rows.count &&
            string_equal(adjacency_plan_type(&plan, pair), ADJACENCY_CLOSED)) {
            adjacency_plan_walls(&plan, i);
        }
    }
    Text added = {.arena = job->arena};
    FOR_EACH (pair, plan.pairs) {
        write_pair(&plan, pair, rows, &added);
    }
    game_file_apply(plan.file);
    add_lines(&plan, text_slice(&added).bytes, rows.live.count > 0);
    diag_append_capped(&plan.found, plan.file->path, "such adjacencies", job->diags);
}
