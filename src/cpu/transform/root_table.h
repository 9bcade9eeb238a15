/* Every power of a root of unity, as the product of entries in two short tables. */
#ifndef IMDFT_CPU_TRANSFORM_ROOT_TABLE_H
#define IMDFT_CPU_TRANSFORM_ROOT_TABLE_H

#include "cpu/cpu.h"

struct root_table {
    int fine_bits;
    const struct root *fine, *coarse;
};

imdft_status root_table_find(imdft_ctx *ctx, int64_t order, struct root_table *table);

static inline struct root root_product(struct root a, struct root b) {
    return (struct root){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* unit_root(power, order), for a power below the order. */
static inline struct root root_table_at(const struct root_table *table, int64_t power) {
    return root_product(table->coarse[power >> table->fine_bits],
                        table->fine[power & (((int64_t)1 << table->fine_bits) - 1)]);
}

#endif
