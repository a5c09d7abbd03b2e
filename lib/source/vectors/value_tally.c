#include "source/vectors/value_tally.h"

#include "base/sort.h"
#include "source/text/names.h"
#include "source/vectors/properties.h"

enum { MAX_LISTED_VALUES = 20 };

static const char *spell(Arena *arena, JsonType type, Slice text) {
    if (type >= JSON_ARRAY) {
        return type == JSON_ARRAY ? "[...]" : "{...}";
    }
    const char *spelling = type == JSON_NULL ? NULL : name_clean(arena, text);
    // Digits alone stay as they are, since an id may have more of them than a double.
    if (spelling && type == JSON_NUMBER && strpbrk(spelling, ".eE")) {
        JsonReader number = json_reader(arena, slice_of(spelling));
        return string_format(arena, "%.15g", json_number(&number));
    }
    return spelling ? spelling : "null";
}

ValueTally value_tally_begin(Arena *scratch, const ValueList *list) {
    ValueTally tally = {list, {.arena = scratch}, .seen_index = {.arena = scratch}};
    for (uint32_t i = 0; i < list->values.count; i++) {
        const ListedValue *value = &list->values.items[i];
        table_add(&tally.listed, slice_of(spell(scratch, value->type, value->text)), i);
    }
    return tally;
}

const ListedValue *value_tally_add(ValueTally *tally, const Feature *feature) {
    Arena *scratch = tally->listed.arena;
    const Property *property = feature_property(feature, tally->list->property);
    const char *spelling = property ? spell(scratch, property->type, property->text) : "null";
    spelling = tally->list->ignores_case ? name_lower(scratch, slice_of(spelling)) : spelling;
    if (table_claim(&tally->seen_index, slice_of(spelling))) {
        PUSH(scratch, tally->seen, spelling);
    }
    uint32_t index = table_get(&tally->listed, slice_of(spelling));
    return index == NONE ? NULL : &tally->list->values.items[index];
}

const char *value_tally_unused(const ValueTally *tally, const ListedValue *value) {
    const char *spelling = spell(tally->listed.arena, value->type, value->text);
    return table_get(&tally->seen_index, slice_of(spelling)) == NONE ? spelling : NULL;
}

const char *value_tally_text(const ValueTally *tally, bool only_unlisted) {
    Text text = {.arena = tally->listed.arena};
    const uint32_t *order = sort_by_string(text.arena, tally->seen.items, tally->seen.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tally->seen.count; i++) {
        const char *spelling = tally->seen.items[order[i]];
        bool shows = !only_unlisted || table_get(&tally->listed, slice_of(spelling)) == NONE;
        if (shows && count++ < MAX_LISTED_VALUES) {
            const char *quote = string_equal(spelling, "null") ? "" : "\"";
            text_addf(&text, "%s%s%s%s", count > 1 ? ", " : "", quote, spelling, quote);
        }
    }
    if (count > MAX_LISTED_VALUES) {
        text_addf(&text, " and %u more", count - MAX_LISTED_VALUES);
    }
    return text_slice(&text).bytes;
}
