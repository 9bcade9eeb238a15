#include <imdft/dft.h>
#include <limits.h>

int imdft_next_fast_size(int n) {
    int64_t best = INT64_MAX;
    for (int64_t fives = 1; fives <= INT_MAX; fives *= 5)
        for (int64_t odd = fives; odd <= INT_MAX; odd *= 3) {
            int64_t size = odd;
            while (size < n)
                size *= 2;
            if (size < best)
                best = size;
        }
    return n < 0 || best > INT_MAX ? 0 : (int)best;
}
