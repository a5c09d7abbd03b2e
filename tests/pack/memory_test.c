#include "truth.h"

#include <stdlib.h>
#include <unistd.h>

SUITE(memory);

// Fails one allocation, and keeps the books.
typedef struct {
    uint32_t calls, failing_call;
    size_t held;
} Books;

static void *allocate(void *context, size_t size) {
    Books *books = context;
    cr_assert_gt(size, 0);
    if (++books->calls == books->failing_call) {
        return NULL;
    }
    books->held += size;
    return memset(malloc(size), 0xa5, size);
}

static void release(void *context, void *memory, size_t size) {
    ((Books *)context)->held -= size;
    free(memory);
}

typedef MapcPack *Opener(const MapcAllocator *allocator, MapcError *error);

static MapcPack *open_mapped(const MapcAllocator *allocator, MapcError *error) {
    return mapc_open_file(SAMPLE_PACK, allocator, error);
}

static MapcPack *open_in_place(const MapcAllocator *allocator, MapcError *error) {
    Copy copy = copy_of_sample();
    return mapc_open_memory(copy.bytes, copy.size, allocator, error);
}

static MapcPack *open_unaligned(const MapcAllocator *allocator, MapcError *error) {
    Slice file = test_read(SAMPLE_PACK);
    char *bytes = (char *)NEW(test_arena(), uint64_t, file.size / 8 + 1) + 1;
    return mapc_open_memory(memcpy(bytes, file.bytes, file.size), file.size, allocator, error);
}

static MapcPack *open_through_pipe(Slice file, const MapcAllocator *allocator, MapcError *error) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    cr_assert_eq(write(ends[1], file.bytes, file.size), (ssize_t)file.size);
    close(ends[1]);
    MapcPack *pack =
        mapc_open_file(string_format(test_arena(), "/dev/fd/%d", ends[0]), allocator, error);
    close(ends[0]);
    return pack;
}

static MapcPack *open_piped(const MapcAllocator *allocator, MapcError *error) {
    return open_through_pipe(test_read(SAMPLE_PACK), allocator, error);
}

// Calls every function that allocates.
static bool use(const MapcPack *pack, MapcError *error) {
    const char **keys = NEW(test_arena(), const char *, mapc_count(pack, MAPC_AREA));
    MapcSavedKey result;
    MapcPathfinder *pathfinder = mapc_pathfinder_create(pack, error);
    bool done = pathfinder &&
                mapc_keys_at(pack, MAPC_AREA, mapc_info(pack).revision, keys, error) &&
                mapc_resolve_all(pack, MAPC_AREA, keys, 1, &result, error);
    mapc_pathfinder_destroy(pathfinder);
    MapcDivider *divider =
        done ? mapc_divider_create(pack, MAPC_AREA, mapc_info(pack).revision, keys, 1, error)
             : NULL;
    done = divider != NULL;
    mapc_divider_destroy(divider);
    return done;
}

// Returns how many allocations opening takes.
static uint32_t fail_each_allocation(Opener *opener) {
    uint64_t answers = ask_everything(open_file(SAMPLE_PACK));
    for (uint32_t nth = 1;; nth++) {
        Books books = {.failing_call = nth};
        MapcError error;
        MapcPack *pack = opener(&(MapcAllocator){allocate, release, &books}, &error);
        uint32_t to_open = books.calls;
        bool done = pack && use(pack, &error);
        cr_assert_eq(done, books.calls < nth);
        cr_assert_eq(error.status, done ? MAPC_OK : MAPC_ERROR_MEMORY);
        books.failing_call = 0;
        cr_assert(!pack || ask_everything(pack) == answers);
        mapc_close(pack);
        cr_assert_eq(books.held, 0);
        if (done) {
            cr_assert_gt(nth, to_open + 3);
            return to_open;
        }
    }
}

Test(memory, every_allocation_may_fail) {
    uint32_t in_place = fail_each_allocation(open_in_place);
    cr_expect_eq(fail_each_allocation(open_mapped), in_place);
    cr_expect_eq(fail_each_allocation(open_unaligned), in_place + 1);
    cr_expect_eq(fail_each_allocation(open_piped), in_place + 2);
}

Test(memory, a_pack_of_today_opens_with_one_allocation) {
    Books books = {0};
    build_random_map(1, false);
    mapc_close(mapc_open_file(test_path("build/map.pack"),
                              &(MapcAllocator){allocate, release, &books}, NULL));
    cr_expect(books.calls == 1 && !books.held);
}

Test(memory, the_callers_bytes_are_used_in_place) {
    Copy copy = copy_of_sample();
    const MapcPack *pack = open_bytes(resealed(copy));
    const char *key = mapc_key(pack, mapc_place(pack, MAPC_LOCATION, 0));
    cr_expect(key > copy.bytes && key < copy.bytes + copy.size);
}

Test(memory, a_search_allocates_nothing) {
    Books books = {0};
    MapcPack *pack = open_mapped(&(MapcAllocator){allocate, release, &books}, NULL);
    MapcPathfinder *pathfinder = mapc_pathfinder_create(pack, NULL);
    uint32_t calls = books.calls;
    cr_expect(mapc_find_path(pathfinder, mapc_location_at(pack, 4, 10),
                             mapc_location_at(pack, 44, 10), NULL)
                  .count);
    cr_expect_eq(books.calls, calls);
    mapc_pathfinder_destroy(pathfinder);
    mapc_close(pack);
}

Test(memory, a_stream_is_not_believed_about_its_size) {
    Copy copy = copy_of_sample();
    Books books = {0};
    MapcError error;
    header_of(copy)->size = UINT64_C(1) << 60;
    cr_expect_null(
        open_through_pipe(resealed(copy), &(MapcAllocator){allocate, release, &books}, &error));
    cr_expect_eq(error.status, MAPC_ERROR_CUT);
    cr_expect_eq(books.held, 0);
}

Test(memory, an_open_pack_outlives_the_replacement_of_its_file) {
    const MapcPack *pack = open_file(test_write("map.pack", test_read(SAMPLE_PACK)));
    test_write_text("map.pack", "something else");
    cr_expect_eq(ask_everything(pack), ask_everything(open_file(SAMPLE_PACK)));
}
