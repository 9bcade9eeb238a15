/* Running one case on each of the back end's convolution algorithms:
 *
 *     FOR_EACH_ALGORITHM(test_ctx()) {
 *         if (algorithm_accepted(imdft_convolve(test_ctx(), ...)))
 *             ...check the result...
 *     }
 *
 * The first round is the automatic choice, which may not decline. Failures name the round. */
#ifndef IMDFT_TESTS_ALGORITHMS_H
#define IMDFT_TESTS_ALGORITHMS_H

#include "support/test.h"

#define FOR_EACH_ALGORITHM(ctx) for (int algorithm_round = 0; algorithm_select(ctx, algorithm_round); algorithm_round++)

/* Round 0 is the automatic choice. False, with that choice restored, past the last. */
bool algorithm_select(imdft_ctx *ctx, int round);

/* False if a forced algorithm declined, or, with a failure recorded, if the call failed. */
bool algorithm_accepted(imdft_status status);

/* Whether a direct sum is being forced. */
bool algorithm_is_direct(const imdft_ctx *ctx);

/* What is selected, for messages. */
const char *selection_text(void);

/* How many cases each algorithm took and declined, over all processes. */
void algorithms_start_tally(void);
void algorithms_print_tally(void);

#endif
