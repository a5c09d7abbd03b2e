// What an export says of the ways that get no row, or a doubtful one.
#include "games/write/adjacency_plan.h"

// The field of the baseline for what was odd about a strait at the import.
#define DOUBT_FIELD "ends"

const char *adjacency_why_no_row(const AdjacencyPlan *plan, const PlannedPair *pair,
                                 const AdjacencyRow *row) {
    const GameExport *job = plan->job;
    if (!pair->way.source) {
        return NULL;
    }
    if (pair->way.type == LINK_CLOSED) {
        return row && string_equal(row->type, ADJACENCY_CLOSED) ? "they share no border" : NULL;
    }
    if (adjacency_row_is_ground(job, pair->ends[0]) !=
        adjacency_row_is_ground(job, pair->ends[1])) {
        return "it would join land to water";
    }
    return pair->way.source == WAY_BY_HAND ? NULL : "they share a land border";
}

// The game lets units cross any border, which is all that a bridge or a canal there asks.
void adjacency_tell_no_row(AdjacencyPlan *plan, const PlannedPair *pair) {
    const GameExport *job = plan->job;
    LinkType type = pair->way.type;
    const char *from = export_source(job, pair->ends[0])->key[LEVEL_LOCATION];
    const char *to = export_source(job, pair->ends[1])->key[LEVEL_LOCATION];
    const char *reason = adjacency_why_no_row(plan, pair, NULL);
    bool needs_none = adjacency_is_on_border(plan, pair) ? type == LINK_BRIDGE || type == LINK_CANAL
                                                         : type == LINK_CLOSED;
    if (pair->way.source == WAY_BY_HAND && !needs_none) {
        diag_add(&plan->found, job->limit_severity, DIAG_ADJACENCY_DROPPED,
                 (Where){.file = ledger_path(job->ledger)},
                 "%s has no row for the link %s %s %s, so the game will not know of it",
                 job->game->title, from, to, link_type_name(type));
    } else if (pair->way.source == WAY_NAMED && reason && !pair->rows.count) {
        diag_warning(&plan->found, DIAG_ADJACENCY_DROPPED, (Where){.file = job->map->path},
                     "%s has no row for the strait from %s to %s, since %s", job->game->title, from,
                     to, reason);
    }
}

// The games take a strait that an edit has made senseless, but the modder will want to know.
void adjacency_doubt_strait(AdjacencyPlan *plan, const PlannedPair *pair, const AdjacencyRow *row) {
    const GameExport *job = plan->job;
    bool is_ground = adjacency_row_is_ground(job, pair->ends[0]);
    const char *doubt = is_ground != adjacency_row_is_ground(job, pair->ends[1])
                            ? "are land and water"
                        : is_ground && adjacency_is_on_border(plan, pair) ? "share a land border"
                                                                          : NULL;
    if (!doubt || !job->baseline || pair->way.source != WAY_NAMED) {
        return;
    }
    if (job->is_importing) {
        baseline_add(job->baseline, SAID_BY_MOD, pair->subject, DOUBT_FIELD, doubt);
    } else if (!baseline_imported(job->baseline, SAID_BY_MOD, pair->subject, DOUBT_FIELD) &&
               pair->kept) {
        diag_warning(&plan->found, DIAG_DOUBTFUL_ADJACENCY, row->where,
                     "this strait joins %s and %s, which now %s", job->rows[pair->ends[0]].word,
                     job->rows[pair->ends[1]].word, doubt);
        diag_hint(&plan->found,
                  "if it is no longer meant, take it out of \"straits\" in the map file");
    }
}
