#include "cpu/fft.h"
#include <math.h>

struct root unit_root(int64_t numerator, int64_t denominator) {
    /* Whole quarter turns are taken out in integers, so that they are exact. */
    int64_t quarters = 4 * ((numerator % denominator + denominator) % denominator);
    int64_t turns = (quarters + denominator / 2) / denominator;
    double angle = M_PI_2 * (double)(quarters - turns * denominator) / (double)denominator;
    struct root root = {cos(angle), -sin(angle)};
    for (; turns > 0; turns--)
        root = (struct root){root.im, -root.re};
    return root;
}

struct root chirp_root(int64_t index, int64_t length) {
    __extension__ typedef __int128 wide;
    return unit_root((int64_t)((wide)index * index % ((wide)2 * length)), 2 * length);
}

void put_root(void *table, imdft_type precision, int64_t index, struct root root) {
    if (precision == IMDFT_F64) {
        ((double *)table)[2 * index] = root.re;
        ((double *)table)[2 * index + 1] = root.im;
    } else {
        ((float *)table)[2 * index] = (float)root.re;
        ((float *)table)[2 * index + 1] = (float)root.im;
    }
}

static bool has_butterfly(int radix) {
    return radix <= 6 || radix == 8;
}

/* The radix of the first stage, or 0 for none. */
static int first_radix(int64_t length) {
    int twos = __builtin_ctzll((uint64_t)length);
    int64_t odd = length >> twos;
    if (odd % 3 == 0)
        return twos % 3 == 1 && twos > 1 ? 6 : 3;
    for (int prime = 5; odd > 1 && prime <= MAX_RADIX; prime += 2)
        if (odd % prime == 0)
            return prime;
    if (odd > 1)
        return 0;
    return twos == 1 ? 2 : twos == 2 || twos == 4 ? 4 : 8;
}

double fft_cost(int64_t length) {
    static const double butterfly_costs[] = {[2] = 2.5, [3] = 3.6, [4] = 2.8, [5] = 4.8, [6] = 4.7, [8] = 4.0};
    double cost = 0;
    while (length > 1) {
        int radix = first_radix(length);
        if (radix == 0)
            return INFINITY;
        cost += has_butterfly(radix) ? butterfly_costs[radix] : 5 + 0.57 * radix;
        length /= radix;
    }
    return cost;
}

int64_t fft_fast_length(int64_t at_least) {
    int64_t best = 0;
    double best_cost = INFINITY;
    for (int64_t fives = 1; fives < 2 * at_least; fives *= 5)
        for (int64_t odd = fives; odd < 2 * at_least; odd *= 3) {
            int64_t length = odd;
            while (length < at_least)
                length *= 2;
            double cost = (double)length * (fft_cost(length) + 2);
            if (cost < best_cost) {
                best = length;
                best_cost = cost;
            }
        }
    return best;
}

static int64_t root_count(int radix) {
    return has_butterfly(radix) ? 0 : round_up(radix / 2, ODD_BINS_AT_ONCE) * (radix / 2);
}

int64_t fft_table_bytes(int64_t length, imdft_type precision) {
    int64_t count = length;
    for (; length > 1; length /= first_radix(length))
        count += root_count(first_radix(length));
    return count * 2 * type_bytes(precision);
}

/* In the order of the odd butterfly's loops: groups of bins, then terms, then the bins of the group. */
static void fill_roots(void *table, imdft_type precision, int radix) {
    int64_t index = 0;
    for (int64_t group = 1; group <= radix / 2; group += ODD_BINS_AT_ONCE)
        for (int64_t term = 1; term <= radix / 2; term++)
            for (int64_t bin = group; bin < group + ODD_BINS_AT_ONCE; bin++)
                put_root(table, precision, index++, unit_root(bin * term, radix));
}

/* The lowest bin that comes from a block, before the stage of this index. */
static int64_t first_bin_of_block(const struct fft *fft, int stage, int64_t block) {
    int64_t bin = 0;
    while (stage-- > 0) {
        bin = bin * fft->stages[stage].radix + block % fft->stages[stage].radix;
        block /= fft->stages[stage].radix;
    }
    return bin;
}

void fft_init(struct fft *fft, int64_t length, bool twisted, imdft_type precision, void *tables) {
    char *next = tables;
    fft->length = length;
    fft->stage_count = 0;
    for (int64_t blocks = 1; blocks < length; fft->stage_count++) {
        int radix = first_radix(length / blocks);
        struct fft_stage stage = {radix, length / blocks / radix, next, !twisted, NULL};
        for (int64_t block = 0; block < blocks; block++) {
            int64_t quarter_bins = 4 * first_bin_of_block(fft, fft->stage_count, block) - twisted;
            for (int term = 1; term < radix; term++, next += 2 * type_bytes(precision))
                put_root(next, precision, 0, unit_root(quarter_bins * term, 4 * blocks * radix));
        }
        if (!has_butterfly(radix)) {
            stage.roots = next;
            fill_roots(next, precision, radix);
            next += root_count(radix) * 2 * type_bytes(precision);
        }
        fft->stages[fft->stage_count] = stage;
        blocks *= radix;
    }
}

int64_t fft_position(const struct fft *fft, int64_t bin) {
    int64_t position = 0;
    for (int i = 0; i < fft->stage_count; i++) {
        position += bin % fft->stages[i].radix * fft->stages[i].span;
        bin /= fft->stages[i].radix;
    }
    return position;
}

int64_t fft_bin_at(const struct fft *fft, int64_t position) {
    return first_bin_of_block(fft, fft->stage_count, position);
}
