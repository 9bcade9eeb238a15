#include "cpu/cpu.h"
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static int64_t cores_by_affinity(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
}

/* The file holds "QUOTA PERIOD", or "max PERIOD" for no limit. */
static int64_t cores_by_quota(void) {
    char text[64] = {0};
    int file = open("/sys/fs/cgroup/cpu.max", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return MAX_WORKERS;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    char *rest;
    int64_t quota = strtoll(text, &rest, 10);
    int64_t period = strtoll(rest, NULL, 10);
    return length > 0 && quota > 0 && period > 0 ? ceil_div(quota, period) : MAX_WORKERS;
}

int count_usable_cores(void) {
    return (int)max64(1, min64(cores_by_affinity(), cores_by_quota()));
}
