#include "cli/shell.h"

#include <limits.h>
#include <unistd.h>

const char *build_path(const char *name) {
    char program[PATH_MAX] = "";
    REQUIRE(readlink("/proc/self/exe", program, sizeof program - 1) > 0, "cannot find this program");
    *strrchr(program, '/') = '\0';
    return test_path(test_path(program, ".."), name);
}

static const char *take_text(const char *path) {
    const char *text = (const char *)file_bytes(path).data;
    remove(path);
    return text;
}

struct outcome shell(const char *lines) {
    char *script = NULL;
    REQUIRE(asprintf(&script, "exec >.out 2>.err\nimdft() { '%s' --device %s \"$@\"; }\n%s",
                     build_path("src/cli/imdft"), test_backend(), lines) > 0,
            "out of memory");
    test_defer(free, script);
    int status = run_script(script);
    return (struct outcome){status, take_text(".out"), take_text(".err")};
}

const char *shell_ok(const char *lines) {
    struct outcome outcome = shell(lines);
    REQUIRE(outcome.status == 0 && !outcome.err[0], "`%s` gave %d: %s", lines, outcome.status, outcome.err);
    return outcome.out;
}

struct outcome shell_fails(const char *lines, int status, const char *message) {
    struct outcome outcome = shell(lines);
    EXPECT(outcome.status == status && strstr(outcome.err, message), "`%s` gave %d: %s", lines, outcome.status,
           outcome.err);
    return outcome;
}
