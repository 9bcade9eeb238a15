#include "support/threads.h"

#include "support/test.h"
#include <pthread.h>

void run_in_threads(int count, void *(*function)(void *), void *arguments, size_t argument_bytes) {
    pthread_t *threads = test_allocate(count * sizeof *threads);
    int started = 0;
    while (started < count &&
           pthread_create(&threads[started], NULL, function, (char *)arguments + started * argument_bytes) == 0)
        started++;
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    REQUIRE(started == count, "only %d of %d threads started", started, count);
}
