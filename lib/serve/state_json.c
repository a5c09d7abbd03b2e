#include "serve/state_json.h"

#include "base/json_writer.h"

static void put_diagnostic(JsonWriter *json, const Diagnostic *diag) {
    static const char *const SEVERITIES[] = {[SEVERITY_WARNING] = "warning",
                                             [SEVERITY_GATE] = "gate",
                                             [SEVERITY_ERROR] = "error",
                                             [SEVERITY_SYSTEM] = "system"};
    json_open_object(json, NULL);
    json_put_word(json, "severity", SEVERITIES[diag->severity]);
    json_put_word(json, "name", diag_name(diag->id));
    json_put_string(json, "file", diag->where.file);
    json_put_int(json, "line", diag->where.line);
    json_put_string(json, "message", diag->message);
    json_put_string(json, "hint", diag->hint);
    json_put_strings(json, "keys", diag->keys);
    if (diag->has_point) {
        json_put_point(json, "at", diag->point);
    } else {
        json_put_string(json, "at", NULL);
    }
    json_close_object(json);
}

static void put_diagnostics(JsonWriter *json, const Diagnostics *diags) {
    json_open_array(json, "diagnostics");
    FOR_EACH (diag, diags->list) {
        put_diagnostic(json, diag);
    }
    json_close_array(json);
}

static void put_cost(JsonWriter *json, const Tally levels[LEVEL_COUNT]) {
    json_open_array(json, "cost");
    for (const Tally *tally = levels; tally < levels + LEVEL_COUNT; tally++) {
        json_open_object(json, NULL);
        json_put_int(json, "issued", tally->counts[CHANGE_NEW]);
        json_put_int(json, "retired", tally->counts[CHANGE_RETIRED]);
        json_put_int(json, "dormant", tally->counts[CHANGE_DORMANT]);
        json_put_int(json, "woken", tally->counts[CHANGE_WOKEN]);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_line(JsonWriter *json, const DraftLine *line) {
    json_open_object(json, NULL);
    json_put_int(json, "number", line->number);
    json_put_string(json, "words", line->words);
    json_put_strings(json, "did", line->report.sentences);
    json_put_strings(json, "issued", line->report.issued);
    json_put_strings(json, "retired", line->report.retired);
    json_close_object(json);
}

static void put_state(JsonWriter *json, const char *name, const SessionState *state) {
    json_open_object(json, name);
    json_put_int(json, "serial", state->serial);
    json_put_string(json, "version", state->version);
    json_put_string(json, "title", state->title);
    json_put_int(json, "revision", state->revision);
    json_put_string(json, "before", state->before ? page_map_id(state->before) : NULL);
    json_put_string(json, "after", state->after ? page_map_id(state->after) : NULL);
    json_put_raw(json, "patch", state->patch.size ? state->patch : slice_of("null"));
    json_put_bool(json, "isDrafted", state->is_drafted);
    json_put_bool(json, "canApply", state->can_apply);
    json_put_string(json, "redo", state->redo);
    put_cost(json, state->levels);
    json_open_array(json, "lines");
    FOR_EACH (line, state->lines) {
        put_line(json, line);
    }
    json_close_array(json);
    put_diagnostics(json, &state->diags);
    json_close_object(json);
}

Slice state_json(Arena *arena, const SessionState *state) {
    Text text = {.arena = arena};
    put_state(&(JsonWriter){.text = &text}, NULL, state);
    return text_slice(&text);
}

Slice outcome_json(Arena *arena, SessionOutcome outcome, const Diagnostics *diags,
                   const SessionState *state) {
    static const char *const OUTCOMES[] = {
        [OUTCOME_DONE] = "done", [OUTCOME_REFUSED] = "refused", [OUTCOME_OUTDATED] = "outdated"};
    Text text = {.arena = arena};
    JsonWriter json = {.text = &text};
    json_open_object(&json, NULL);
    json_put_word(&json, "outcome", OUTCOMES[outcome]);
    put_diagnostics(&json, diags);
    put_state(&json, "state", state);
    json_close_object(&json);
    return text_slice(&text);
}
