#include "support/running.h"

#include "support/algorithms.h"
#include "support/watch.h"
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FAILURES_PRINTED = 6 };

struct progress {
    atomic_int failures;
    bool skipped;
};

static const struct unit *current;
static struct progress *progress;
static imdft_ctx *own_ctx;
static _Thread_local char case_text[320];

void *shared_allocate(size_t bytes) {
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        perror("mmap");
        exit(EXIT_FAILURE);
    }
    return block;
}

struct unit_name unit_name(const struct unit *unit) {
    struct unit_name name;
    snprintf(name.text, sizeof name.text, "%s %s/%s[%d]", unit->on_cuda ? "cuda" : "cpu", unit->suite, unit->test->name,
             unit->index);
    return name;
}

unsigned unit_timeout_seconds(const struct unit *unit) {
    if (unit->flags & LONG)
        return 3600;
    return unit->on_cuda ? 90 : 600;
}

const char *test_backend(void) {
    return current->on_cuda ? "cuda" : "cpu";
}

int test_device(void) {
    return current->on_cuda ? IMDFT_CUDA(0) : IMDFT_HOST;
}

static void destroy_ctx(void *ctx) {
    imdft_ctx_destroy(ctx);
}

imdft_ctx *test_new_ctx(void) {
    imdft_ctx *ctx = NULL;
    REQUIRE_OK(imdft_ctx_create(test_backend(), &ctx));
    test_defer(destroy_ctx, ctx);
    return ctx;
}

imdft_ctx *test_ctx(void) {
    if (!own_ctx)
        REQUIRE_OK(imdft_ctx_create(test_backend(), &own_ctx));
    return own_ctx;
}

void test_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(case_text, sizeof case_text, format, arguments);
    va_end(arguments);
}

void test_note(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    printf("NOTE %s: %s\n", unit_name(current).text, text);
}

void test_record_failure(const char *file, int line, const char *format, ...) {
    if (atomic_fetch_add(&progress->failures, 1) >= FAILURES_PRINTED)
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *slash = strrchr(file, '/');
    printf("  %s %s:%d: {%s}%s %s\n", unit_name(current).text, slash ? slash + 1 : file, line, case_text,
           selection_text(), text);
}

bool test_check_status(const char *file, int line, const char *call, imdft_status got, imdft_status wanted,
                       const char *text) {
    const char *message = got == IMDFT_OK ? "" : imdft_last_error();
    if (got != wanted)
        test_record_failure(file, line, "%s gave status %d, not %d: %s", call, got, wanted, message);
    else if (got != IMDFT_OK && (!message[0] || (text && !strstr(message, text))))
        test_record_failure(file, line, "%s said \"%s\", without \"%s\"", call, message, text ? text : "a cause");
    else
        return true;
    return false;
}

void test_skip(const char *reason) {
    progress->skipped = true;
    printf("SKIP %s: %s\n", unit_name(current).text, reason);
}

void test_abort(void) {
    ck_abort_msg("cannot go on");
    abort();
}

static void clean_up(void) {
    watch_stop();
    test_unwind(0);
    imdft_ctx_destroy(own_ctx);
    own_ctx = NULL;
    case_text[0] = '\0';
}

static SRunner *runner_for(const struct unit *unit) {
    TCase *tcase = tcase_create(unit->test->name);
    tcase_add_checked_fixture(tcase, NULL, clean_up);
    tcase_add_loop_test(tcase, unit->test, unit->index, unit->index + 1);
    tcase_set_timeout(tcase, unit_timeout_seconds(unit));
    Suite *suite = suite_create(unit->suite);
    suite_add_tcase(suite, tcase);
    SRunner *runner = srunner_create(suite);
    /* Starting CUDA takes about a second, and a forked child cannot use its parent's. */
    if (unit->on_cuda)
        srunner_set_fork_status(runner, CK_NOFORK);
    return runner;
}

static enum outcome judge(const struct unit *unit, SRunner *runner) {
    TestResult **results = srunner_results(runner);
    bool ended_well = tr_rtype(results[0]) == CK_PASS;
    if (!ended_well)
        printf("FAIL %s: %s (at or after %s:%d)\n", unit_name(unit).text, tr_msg(results[0]), tr_lfile(results[0]),
               tr_lno(results[0]));
    else if (progress->failures > 0)
        printf("FAIL %s: %d failed expectations\n", unit_name(unit).text, progress->failures);
    free((void *)results);
    if (!ended_well || progress->failures > 0)
        return OUTCOME_FAILED;
    return progress->skipped ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

enum outcome unit_run(const struct unit *unit) {
    current = unit;
    progress = shared_allocate(sizeof *progress);
    SRunner *runner = runner_for(unit);
    srunner_run_all(runner, CK_SILENT);
    clean_up(); /* Check leaves the fixture out after a failure */
    enum outcome outcome = judge(unit, runner);
    srunner_free(runner);
    munmap(progress, sizeof *progress);
    return outcome;
}
