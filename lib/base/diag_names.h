// Every diagnostic's name. Scripts rely on them, so none changes. docs/messages.md explains each.
#pragma once

// clang-format off
#define EACH_DIAGNOSTIC(X) \
    X(ADJACENCY_DROPPED, "adjacency-dropped")     X(AMBIGUOUS_NUMBER, "ambiguous-number") \
    X(BAD_ADJACENCY, "bad-adjacency")             X(BAD_COLOR, "bad-color") \
    X(BAD_CONTINENT, "bad-continent")             X(BAD_COORDINATES, "bad-coordinates") \
    X(BAD_DRAFT, "bad-draft")                     X(BAD_GEOJSON, "bad-geojson") \
    X(BAD_HEIR, "bad-heir")                       X(BAD_HIERARCHY, "bad-hierarchy") \
    X(BAD_ID, "bad-id")                           X(BAD_JSON, "bad-json") \
    X(BAD_KEY, "bad-key")                         X(BAD_KIND, "bad-kind") \
    X(BAD_LEVEL, "bad-level")                     X(BAD_NESTING, "bad-nesting") \
    X(BAD_NUMBER, "bad-number")                   X(BAD_OVERRIDE, "bad-override") \
    X(BAD_PACK, "bad-pack")                       X(BAD_PATH, "bad-path") \
    X(BAD_PATTERN, "bad-pattern")                 X(BAD_PROPERTY, "bad-property") \
    X(BAD_RANGE, "bad-range")                     X(BAD_RETIRED, "bad-retired") \
    X(BAD_RULE, "bad-rule")                       X(BAD_SCRIPT, "bad-script") \
    X(BAD_STRAIT, "bad-strait")                   X(BAD_TARGET, "bad-target") \
    X(BAD_USAGE, "bad-usage")                     X(BAD_VALUE, "bad-value") \
    X(BLACK_LOCATION, "black-location")           X(BUILDS_REVERSED, "builds-reversed") \
    X(BUILDS_UNRELATED, "builds-unrelated")       X(CANVAS_CHANGED, "canvas-changed") \
    X(CANVAS_MISMATCH, "canvas-mismatch")         X(CANVASES_DIFFER, "canvases-differ") \
    X(CHANGED_LINK, "changed-link") \
    X(CHECK_FAILED, "check-failed")               X(COLOR_HELD, "color-held") \
    X(CORNER_LEFT, "corner-left")                 X(COUNT_TOO_HIGH, "count-too-high") \
    X(COUNT_TOO_LOW, "count-too-low")             X(DAMAGED_BMP, "damaged-bmp") \
    X(DAMAGED_LEDGER, "damaged-ledger")           X(DAMAGED_PNG, "damaged-png") \
    X(CHERRY_PICK, "cherry-pick")                 X(PUBLISHED_ID, "published-id") \
    X(NO_TRUNK, "no-trunk") \
    X(DISPUTED_KEY, "disputed-key")               X(DRAFT_PACK, "draft-pack") \
    X(EMPTY_LAYER, "empty-layer")                 X(EMPTY_PICTURE, "empty-picture") \
    X(EXTRA_CELLS, "extra-cells")                 X(FAULTS_MARKED, "faults-marked") \
    X(FILE_CHANGED, "file-changed")               X(FILE_EXISTS, "file-exists") \
    X(FILE_HELD, "file-held")                     X(WRONG_CASE, "wrong-case") \
    X(FILE_TOO_LARGE, "file-too-large")           X(FIRST_LEDGER, "first-ledger") \
    X(HIDDEN_COLOR, "hidden-color")               X(HISTORY_LOST, "history-lost") \
    X(ID_CHANGED, "id-changed")                   X(ID_HELD, "id-held") \
    X(IDLE_PATTERN, "idle-pattern")               X(IDLE_PICK, "idle-pick") \
    X(ILL_FITTING_BOUNDS, "ill-fitting-bounds")   X(KEY_HELD, "key-held") \
    X(LANDMARK_AT_SEA, "landmark-at-sea")         X(LEDGER_CUT_SHORT, "ledger-cut-short") \
    X(LEDGER_EXISTS, "ledger-exists")             X(LEDGER_OUTDATED, "ledger-outdated") \
    X(LEDGER_TOO_LARGE, "ledger-too-large")       X(LEGACY_ENCODING, "legacy-encoding") \
    X(LINE_TOO_LONG, "line-too-long")             X(LISTED_TWICE, "listed-twice") \
    X(LOCK_HELD, "lock-held")                     X(LONG_EDGE, "long-edge") \
    X(LOST_PORT, "lost-port")                     X(LOST_STRAIT, "lost-strait") \
    X(LOST_NEIGHBORS, "lost-neighbors")           X(MISPLACED_FIELD, "misplaced-field") \
    X(MISSING_COLUMN, "missing-column")           X(MISSING_FIELD, "missing-field") \
    X(MISSING_FILE, "missing-file")               X(MISSING_LEDGER, "missing-ledger") \
    X(MISSING_SUBMODULE, "missing-submodule")     X(NOT_CHECKED, "not-checked") \
    X(MIXED_ENCODING, "mixed-encoding")           X(MIXED_PARENT, "mixed-parent") \
    X(MIXED_PROVINCE, "mixed-province")           X(MORE_FAULTS, "more-faults") \
    X(MORE_UNKNOWN_COLORS, "more-unknown-colors") X(MORE_UNLISTED_COLORS, "more-unlisted-colors") \
    X(MOSTLY_LINES, "mostly-lines")               X(NAME_RETIRES, "name-retires") \
    X(MOVED_LEDGER, "moved-ledger") \
    X(NAME_TOO_LONG, "name-too-long")             X(NAMES_CLASH, "names-clash") \
    X(NEWER_LEDGER, "newer-ledger")               X(NO_BUILD, "no-build") \
    X(NO_DEFINITIONS, "no-definitions")           X(NO_KINDS, "no-kinds") \
    X(NO_LAYERS, "no-layers")                     X(NO_PACK, "no-pack") \
    X(NO_POLYGONS, "no-polygons")                 X(NO_REPOSITORY, "no-repository") \
    X(NO_SUCH_LEVEL, "no-such-level")             X(NOT_A_LEDGER, "not-a-ledger") \
    X(NOT_A_PAGE, "not-a-page")                   X(NOT_LINES, "not-lines") \
    X(NOT_PNG, "not-png")                         X(NOT_POINTS, "not-points") \
    X(NOT_POLYGONS, "not-polygons")               X(NOT_TEXT, "not-text") \
    X(NOTHING_CHECKED, "nothing-checked")         X(NOTHING_TO_MARK, "nothing-to-mark") \
    X(OFF_THE_MAP, "off-the-map")                 X(OPEN_QUOTE, "open-quote") \
    X(OTHER_NAMES, "other-names")                 X(OUTPUT_IS_INPUT, "output-is-input") \
    X(OUTSIDE_BOUNDS, "outside-bounds")           X(OUTSIZED_LOCATION, "outsized-location") \
    X(PICTURE_TOO_LARGE, "picture-too-large")     X(PIN_IGNORED, "pin-ignored") \
    X(PIN_OFF_MAP, "pin-off-map")                 X(PLACES_OFF_MAP, "places-off-map") \
    X(PROJECTION_CHANGED, "projection-changed")   X(PROJECTION_MISMATCH, "projection-mismatch") \
    X(PROTECTED_DORMANT, "protected-dormant")     X(PROTECTED_KEY, "protected-key") \
    X(PROVINCE_TOO_LARGE, "province-too-large")   X(PROVINCE_TOO_SMALL, "province-too-small") \
    X(PROVINCES_KEPT, "provinces-kept")           X(READ_FAILED, "read-failed") \
    X(REISSUED_ID, "reissued-id")                 X(REPEATED_COLOR, "repeated-color") \
    X(REPEATED_COLUMN, "repeated-column")         X(REPEATED_FIELD, "repeated-field") \
    X(REPEATED_ID, "repeated-id")                 X(REPEATED_KEY, "repeated-key") \
    X(REPEATED_STRAIT, "repeated-strait")         X(RETIRED_KEY, "retired-key") \
    X(RETIRED_NAME, "retired-name")               X(ROW_WITHOUT_PIXELS, "row-without-pixels") \
    X(RUN_FAILED, "run-failed")                   X(SCATTERED_AREA, "scattered-area") \
    X(SERVE_FAILED, "serve-failed")               X(SHAPES_UNKNOWN, "shapes-unknown") \
    X(SHALLOW_CLONE, "shallow-clone")             X(SHORT_ROW, "short-row") \
    X(SIZE_MISMATCH, "size-mismatch")             X(SIZE_NOT_MULTIPLE, "size-not-multiple") \
    X(SLUG_CLASH, "slug-clash")                   X(SNAPPED_PATCH, "snapped-patch") \
    X(SOFT_EDGES, "soft-edges")                   X(STALE_OVERRIDE, "stale-override") \
    X(STALE_STRAIT, "stale-strait")               X(STRAY_BRACE, "stray-brace") \
    X(STRAYED_KEY, "strayed-key")                 X(TINY_WATER, "tiny-water") \
    X(TOO_MANY_COLORS, "too-many-colors")         X(TOO_MANY_FEATURES, "too-many-features") \
    X(TOO_MANY_GAPS, "too-many-gaps") \
    X(TOO_MANY_LAYERS, "too-many-layers")         X(TOO_MANY_LINES, "too-many-lines") \
    X(TOO_MANY_LOCATIONS, "too-many-locations")   X(TOO_MANY_PATCHES, "too-many-patches") \
    X(TOO_MANY_PIXELS, "too-many-pixels")         X(TOO_MANY_PROVINCES, "too-many-provinces") \
    X(TOO_MANY_RETIRED, "too-many-retired")       X(TOO_MANY_RUNS, "too-many-runs") \
    X(TWO_CANVASES, "two-canvases")               X(TWO_PARENTS, "two-parents") \
    X(UNKNOWN_COLOR, "unknown-color")             X(UNKNOWN_COLUMN, "unknown-column") \
    X(UNKNOWN_FIELD, "unknown-field")             X(UNKNOWN_FORMAT, "unknown-format") \
    X(UNKNOWN_KEY, "unknown-key")                 X(UNKNOWN_MEMBER, "unknown-member") \
    X(UNKNOWN_PROPERTY, "unknown-property")       X(UNKNOWN_REVISION, "unknown-revision") \
    X(UNKNOWN_TARGET, "unknown-target")           X(UNLISTED_COLOR, "unlisted-color") \
    X(UNMERGED_LEDGER, "unmerged-ledger")         X(UNPAINTED_AREA, "unpainted-area") \
    X(UNREACHABLE_LAND, "unreachable-land")       X(UNRELATED_LEDGERS, "unrelated-ledgers") \
    X(UNSUPPORTED_BMP, "unsupported-bmp")         X(WRITE_FAILED, "write-failed") \
    X(BAD_CELL, "bad-cell")                       X(BAD_DATA, "bad-data") \
    X(STALE_DATA, "stale-data")                   X(STALE_LINK, "stale-link") \
    X(BAD_EDIT, "bad-edit")                       X(EDIT_REFUSED, "edit-refused") \
    X(NEEDS_OUTLINES, "needs-outlines")           X(NOTHING_TO_UNDO, "nothing-to-undo") \
    X(STALE_EDIT, "stale-edit")                   X(DOUBTFUL_EDIT, "doubtful-edit") \
    X(WRONG_LEDGER, "wrong-ledger")               X(WRONG_TYPE, "wrong-type") \
    X(CUT_OFF_SEA, "cut-off-sea")                 X(TOWN_ON_IMPASSABLE, "town-on-impassable") \
    X(PIN_MOVED, "pin-moved")                     X(DOUBTFUL_COORDINATES, "doubtful-coordinates") \
    X(DOUBTFUL_HEIGHTS, "doubtful-heights")       X(UNLISTED_VALUE, "unlisted-value") \
    X(NOTHING_MATCHES, "nothing-matches")         X(STRAY_PART, "stray-part") \
    X(STRICT, "strict")                           X(OLDER_RULES, "older-rules") \
    X(FAINT_DENSITY, "faint-density")             X(BAD_BASELINE, "bad-baseline") \
    X(CHANGED_IN_BOTH, "changed-in-both")         X(CHANGED_IN_MOD, "changed-in-mod") \
    X(EMPTY_GROUP, "empty-group")                 X(LEFT_FOR_PERSON, "left-for-person") \
    X(OTHER_GAME, "other-game")                   X(NOT_UNDERSTOOD, "not-understood") \
    X(DOUBTFUL_ADJACENCY, "doubtful-adjacency")   X(WRONG_COASTAL, "wrong-coastal") \
    X(RULE_DEFINITIONS, "rule-definitions")       X(RULE_PICTURE, "rule-picture") \
    X(RULE_ADJACENCY, "rule-adjacency")           X(RULE_HIERARCHY, "rule-hierarchy") \
    X(RULE_POSITIONS, "rule-positions")           X(STALE_ID, "stale-id") \
    X(UNKNOWN_ID, "unknown-id")                   X(BAD_ID_MAP, "bad-id-map") \
    X(MISSING_ENTRY, "missing-entry")             X(IDS_NOT_SOUGHT, "ids-not-sought")
// clang-format on

#define AS_CONSTANT(constant, name) DIAG_##constant,
typedef enum { EACH_DIAGNOSTIC(AS_CONSTANT) DIAG_COUNT } DiagId;
#undef AS_CONSTANT

// Such as "unknown-color".
const char *diag_name(DiagId id);
