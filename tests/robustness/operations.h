/* Every operation in one form, for the rules that all of them share. */
#ifndef IMDFT_TESTS_OPERATIONS_H
#define IMDFT_TESTS_OPERATIONS_H

#include "support/support.h"

enum second_operand { NO_SECOND, SECOND_ALIKE, SECOND_KERNEL, SECOND_MASK };

enum {
    USUAL = 0,
    ALLOCATES = 1,   /* makes an object, or a new dst, on every call */
    KEEPS_DST = 2,   /* what dst held matters */
    ONE_SIGNAL = 4,  /* the test form takes one plane and channel */
    APPROXIMATE = 8, /* compared with the CPU's result for the transposed operands; its own suite checks values */
};

struct operation {
    const char *name;
    imdft_type type; /* of the first operand */
    enum second_operand second;
    int traits;
    imdft_status (*run)(imdft_ctx *ctx, const imdft_mat *a, const imdft_mat *b, imdft_mat *dst);
    struct values (*answer)(struct values a, struct values b);
};

enum { OPERATION_COUNT = 44, OPERATION_SHARDS = 8 };
extern const struct operation operations[OPERATION_COUNT];
const struct operation *operation_named(const char *name);

struct operands {
    const struct operation *operation;
    struct values a_values, b_values, wanted;
    imdft_mat *a, *b;
};

/* Seeded operands of this size (its type is ignored), and the right answer. */
struct operands operands_prepare(const struct operation *operation, struct shape size, int place);
imdft_status operands_run(imdft_ctx *ctx, const struct operands *operands, imdft_mat *dst);
void operands_expect(const struct operands *operands, struct values got);

/* A guarded dst of the right shape. */
imdft_mat *operands_dst(const struct operands *operands, int place);

/* A test whose body runs for each `operation` that has none of the traits `left_out`. */
#define TEST_EACH_OPERATION(name, flags, left_out)                                                                     \
    static void name##_for(const struct operation *operation);                                                         \
    TEST_TABLE(name, flags, OPERATION_SHARDS) {                                                                        \
        check_operations(name##_for, _i, left_out);                                                                    \
    }                                                                                                                  \
    static void name##_for(const struct operation *operation)

void check_operations(void (*check)(const struct operation *), int shard, int left_out);

#endif
