/* Work in which each element of dst is a function of its place and some inputs. The functions, "rules", are
 * written once in rules/ and compiled into both back ends: to add one, list it here and write it there. */
#ifndef IMDFT_CORE_ELEMENT_JOB_H
#define IMDFT_CORE_ELEMENT_JOB_H

#include "core/grid.h"
#include <imdft/dft.h>
#include <imdft/pixels.h>

#define FOR_EACH_RULE(X)                                                                                               \
    X(convert)                                                                                                         \
    X(shift)                                                                                                           \
    X(fill)                                                                                                            \
    X(select)                                                                                                          \
    X(product)                                                                                                         \
    X(quotient)                                                                                                        \
    X(ccs_product)                                                                                                     \
    X(ccs_quotient)                                                                                                    \
    X(repack)                                                                                                          \
    X(magnitude)                                                                                                       \
    X(log_magnitude)                                                                                                   \
    X(phase)

#define RULE_ENUMERATOR(name) RULE_##name,
enum rule { FOR_EACH_RULE(RULE_ENUMERATOR) };
#undef RULE_ENUMERATOR

/* The spectrum of real data of `size`, however it is stored. */
struct spectrum_form {
    int64_t size[AXIS_COUNT];
    unsigned axes;
    int halved_axis;
};

enum { JOB_INPUTS = 4 };

struct element_job {
    enum rule rule;
    bool in_double; /* else the arithmetic is F32 */
    /* Of any type: results are rounded as imdft_convert says. An input that a rule reads only at the element's
     * own place may coincide with dst; others are apart from it. */
    struct grid dst, in[JOB_INPUTS];
    union {
        struct {
            double scale, offset;
        } convert;
        struct {
            int64_t by[AXIS_COUNT];
            imdft_border border;
            double border_value;
        } shift;
        struct {
            double re, im;
        } fill;
        struct {
            double scale, lambda;
            bool conjugate;
            struct spectrum_form form; /* CCS only */
        } product;
        struct {
            imdft_layout from, to;
            struct spectrum_form form;
        } repack;
    } with;
};

#endif
