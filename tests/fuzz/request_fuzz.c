// After its first byte the input is the body of a POST to the editor's server.
#include "harness.h"
#include "serve/request_read.h"

void fuzz_one(Arena *arena, Slice input) {
    SessionRequest request = {.action = (SessionAction)fuzz_choice(&input, ACTION_APPLY + 1)};
    if (request_read(arena, input, &request)) {
        return;
    }
    REQUIRE(request.seen && (request.words.count > 0) == (request.action == ACTION_EDIT));
    Diagnostics diags = {.arena = arena};
    bool is_accepted = request_check_words(request.words, &diags);
    fuzz_require_verdict(is_accepted, &diags);
    FOR_EACH (word, request.words) {
        REQUIRE(utf8_valid(slice_of(word->text)));
        REQUIRE(!is_accepted || !strpbrk(word->text, word->is_option ? "\r\n \"#" : "\r\n"));
    }
}
