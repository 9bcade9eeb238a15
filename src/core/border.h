/* Which pixel a position outside an axis stands for. */
#ifndef IMDFT_CORE_BORDER_H
#define IMDFT_CORE_BORDER_H

#include "core/inline.h"
#include <imdft/pixels.h>

SHARED_INLINE int64_t wrap_index(int64_t index, int64_t period) {
    if (index < 0)
        index += period;
    else if (index >= period)
        index -= period;
    if (index >= 0 && index < period) /* nearly always: spares the division */
        return index;
    index %= period;
    return index < 0 ? index + period : index;
}

/* An index in 0..length-1, or -1 for the constant. `border` is never DEFAULT. */
SHARED_INLINE int64_t border_index(int64_t index, int64_t length, imdft_border border) {
    if (index >= 0 && index < length)
        return index;
    if (border == IMDFT_BORDER_CONSTANT)
        return -1;
    if (border == IMDFT_BORDER_REPLICATE || length == 1)
        return index < 0 ? 0 : length - 1;
    int64_t repeated_edge = border == IMDFT_BORDER_REFLECT;
    int64_t period = border == IMDFT_BORDER_WRAP ? length : 2 * (length - 1 + repeated_edge);
    index = wrap_index(index, period);
    return index < length ? index : period - repeated_edge - index;
}

#endif
