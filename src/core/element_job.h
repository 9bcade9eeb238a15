/* Work in which each element of dst is a function of its place and some inputs. The functions, "rules", are
 * written once in rules/ and compiled into both back ends: to add one, list it here and write it there. */
#ifndef IMDFT_CORE_ELEMENT_JOB_H
#define IMDFT_CORE_ELEMENT_JOB_H

#include "core/grid.h"
#include <imdft/dft.h>
#include <imdft/filter.h>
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
    X(phase)                                                                                                           \
    X(add)                                                                                                             \
    X(partial_dot)                                                                                                     \
    X(divide)                                                                                                          \
    X(extend)                                                                                                          \
    X(wrap_kernel)                                                                                                     \
    X(filter_gain)                                                                                                     \
    X(notch_roughness)                                                                                                 \
    X(blur_roughness)                                                                                                  \
    X(fold)                                                                                                            \
    X(positive_part)                                                                                                   \
    X(excess_ratio)                                                                                                    \
    X(rescale_estimate)                                                                                                \
    X(moments)                                                                                                         \
    X(window_sum)                                                                                                      \
    X(match_score)                                                                                                     \
    X(channel_mean)                                                                                                    \
    X(gradient)                                                                                                        \
    X(overlap_score)                                                                                                   \
    X(start_shift)                                                                                                     \
    X(warp)                                                                                                            \
    X(fit_products)                                                                                                    \
    X(step_shift)

#define RULE_ENUMERATOR(name) RULE_##name,
enum rule { FOR_EACH_RULE(RULE_ENUMERATOR) };
#undef RULE_ENUMERATOR

/* The spectrum of real data of `size`, however it is stored. */
struct spectrum_form {
    int64_t size[AXIS_COUNT];
    unsigned axes;
    int halved_axis;
};

enum { JOB_INPUTS = 4, JOB_NOTCHES = 8 };

/* The gain of imdft_filter, or a factor of it, on the spectrum of a rows x cols image. */
struct filter_factor {
    int64_t rows, cols;
    double lowpass, highpass;
    imdft_filter_shape shape;
    int order, notch_count;
    imdft_notch notches[JOB_NOTCHES];
};

struct window_run {
    int axis;
    int64_t first, length, block;
};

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
        struct {
            double b_scale;
        } add;
        struct {
            int64_t unblended[AXIS_COUNT]; /* how far the border alone reaches from each edge */
            imdft_border border;
            double border_value;
        } extend;
        struct filter_factor filter;
        struct {
            int64_t rows, cols; /* of the image whose spectrum this is */
            double noise;
        } roughness;
        struct {
            int axis;
            imdft_border border;
        } fold;
        struct window_run window;
        struct {
            double pixels; /* in one channel of the pattern */
        } match;
        struct {
            double row_scale, col_scale;
        } start;
    } with;
};

#endif
