/* The version, type names and error messages. */
#include "support/support.h"
#include <string.h>

TEST(version_has_three_numbers, ON_CPU) {
    const char *version = imdft_version();
    EXPECT(strspn(version, "0123456789.") == strlen(version) && strchr(version, '.') != strrchr(version, '.'), "\"%s\"",
           version);
}

TEST(types_have_sizes_and_names, ON_CPU) {
    static const struct {
        size_t size;
        const char *name;
    } types[] = {{0, "unknown"}, {1, "u8"},  {2, "u16"},  {2, "s16"},   {4, "s32"},
                 {4, "f32"},     {8, "f64"}, {8, "cf32"}, {16, "cf64"}, {0, "unknown"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        ck_assert_uint_eq(imdft_type_size((imdft_type)i), types[i].size);
        ck_assert_str_eq(imdft_type_name((imdft_type)i), types[i].name);
    }
}

static void *fail_differently(void *unused) {
    imdft_ctx *ctx = NULL;
    EXPECT(imdft_last_error() && !imdft_last_error()[0], "a new thread starts with \"%s\"", imdft_last_error());
    EXPECT_REFUSED(imdft_ctx_create("second", &ctx), "second");
    return unused;
}

TEST(each_thread_has_its_own_message, ON_CPU) {
    imdft_ctx *ctx = NULL;
    EXPECT_REFUSED(imdft_ctx_create("first", &ctx), "first");
    run_in_threads(1, fail_differently, &ctx, 0);
    ck_assert_ptr_nonnull(strstr(imdft_last_error(), "first"));
}
