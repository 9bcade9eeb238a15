/* Seeded random numbers, the same on every machine. */
#ifndef IMDFT_TESTS_RANDOM_H
#define IMDFT_TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

/* Any state is a good seed. */
struct random {
    uint64_t state;
};

/* The SplitMix64 generator of Steele, Lea and Flood. */
static inline uint64_t random_bits(struct random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* From `low` to `high`, both included. */
static inline int random_int(struct random *random, int low, int high) {
    return low + (int)(random_bits(random) % (uint64_t)((int64_t)high - low + 1));
}

static inline double random_real(struct random *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline bool random_one_in(struct random *random, int count) {
    return random_int(random, 1, count) == 1;
}

#endif
