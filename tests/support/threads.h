/* Running a function in several threads at once. Inside them use EXPECT, never REQUIRE. */
#ifndef IMDFT_TESTS_THREADS_H
#define IMDFT_TESTS_THREADS_H

#include <stddef.h>

/* Thread i gets `arguments` plus i times `argument_bytes`. Returns when all have ended. */
void run_in_threads(int count, void *(*function)(void *), void *arguments, size_t argument_bytes);

#endif
