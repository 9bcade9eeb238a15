/* Declaring tests and reporting failures. A file named test_NAME.c is the suite NAME:
 *
 *     TEST(copy_keeps_values, ON_EVERY_BACKEND) {
 *         struct values input = values_random(image_shape(5, 7, IMDFT_F32), 1);
 *         imdft_mat *dst = guarded_output(input.shape, PLACE_ODD);
 *         REQUIRE_OK(imdft_copy(test_ctx(), guarded_input(input, PLACE_PITCHED), dst));
 *         expect_equal(guarded_result(dst), input);
 *     }
 *
 * Check's own assertions work too, but each one that passes writes to a file: keep them out of long loops. */
#ifndef IMDFT_TESTS_TEST_H
#define IMDFT_TESTS_TEST_H

/* Check and the library each have a macro of this name. */
#pragma push_macro("fail")
#undef fail
#include <check.h>
#undef fail
#pragma pop_macro("fail")

#include "core/error.h"
#include <imdft/imdft.h>

enum {
    ON_CPU = 1,  /* in a process of its own; also for tests that need no back end */
    ON_CUDA = 2, /* in a process that other tests share */
    ON_EVERY_BACKEND = ON_CPU | ON_CUDA,
    LONG = 4, /* only with --long */
    SMOKE = 8 /* also in the small set that --smoke runs under compute-sanitizer */
};

/* The body runs `count` times, with _i from 0 up. Each run counts as a test, and may go to another process. */
#define TEST_TABLE(name, flags, count)                                                                                 \
    static const TTest *name;                                                                                          \
    __attribute__((constructor)) static void register_##name(void) {                                                   \
        test_register(name, flags, (int)(count));                                                                      \
    }                                                                                                                  \
    START_TEST(name)
#define TEST(name, flags) TEST_TABLE(name, flags, 1)

void test_register(const TTest *test, int flags, int count);

/* ---- The back end under test ---- */

/* Made on first use, for this test alone. */
imdft_ctx *test_ctx(void);
/* Another one, destroyed by the clean-up. */
imdft_ctx *test_new_ctx(void);
const char *test_backend(void); /* "cpu" or "cuda" */
int test_device(void);          /* IMDFT_HOST or IMDFT_CUDA(0) */

/* For sizes and counts: the GPU's tiles are larger, and its plans slower to make. */
static inline int by_backend(int on_cpu, int on_cuda) {
    return test_device() == IMDFT_HOST ? on_cpu : on_cuda;
}

/* ---- Outcomes: EXPECT records a failure and goes on, from any thread; REQUIRE ends the test ---- */

#define EXPECT(condition, ...) ((condition) || (test_record_failure(__FILE__, __LINE__, __VA_ARGS__), false))
#define REQUIRE(condition, ...) (EXPECT(condition, __VA_ARGS__) ? (void)0 : test_abort())

/* `text`, unless NULL, must be part of imdft_last_error(). */
#define EXPECT_STATUS(call, status, text) test_check_status(__FILE__, __LINE__, #call, call, status, text)
#define EXPECT_REFUSED(call, text) EXPECT_STATUS(call, IMDFT_ERROR_ARGUMENT, text)
#define EXPECT_OK(call) EXPECT_STATUS(call, IMDFT_OK, NULL)
#define REQUIRE_OK(call) (EXPECT_OK(call) ? (void)0 : test_abort())

#define SKIP(reason)                                                                                                   \
    do {                                                                                                               \
        test_skip(reason);                                                                                             \
        return;                                                                                                        \
    } while (0)

/* Describes the case that this thread's next failures belong to. */
void test_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints a finding, whatever the outcome. */
void test_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

void test_record_failure(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
bool test_check_status(const char *file, int line, const char *call, imdft_status got, imdft_status wanted,
                       const char *text);
void test_skip(const char *reason);
_Noreturn void test_abort(void);

/* ---- Clean-up: all that the support files hand out lasts until the test ends, or until an unwind ---- */

void test_defer(void (*release)(void *), void *object);
void *test_allocate(size_t bytes); /* zeroed */
imdft_mat *test_empty_mat(void);   /* released by the clean-up */

/* For loops, and for threads, which each have a list of their own. */
int test_mark(void);
void test_unwind(int mark);

#endif
