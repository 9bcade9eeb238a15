/* Facts about element types. */
#ifndef IMDFT_CORE_TYPES_H
#define IMDFT_CORE_TYPES_H

#include "core/inline.h"
#include <imdft/mat.h>

SHARED_INLINE bool type_is_complex(imdft_type type) {
    return type == IMDFT_CF32 || type == IMDFT_CF64;
}

SHARED_INLINE bool type_is_double(imdft_type type) {
    return type == IMDFT_F64 || type == IMDFT_CF64;
}

SHARED_INLINE bool type_is_integer(imdft_type type) {
    return type < IMDFT_F32;
}

/* The floating-point types that work on `type` is done in: integers count as F32. */
SHARED_INLINE imdft_type real_type_for(imdft_type type) {
    return type_is_double(type) ? IMDFT_F64 : IMDFT_F32;
}

SHARED_INLINE imdft_type complex_type_for(imdft_type type) {
    return type_is_double(type) ? IMDFT_CF64 : IMDFT_CF32;
}

SHARED_INLINE int64_t type_bytes(imdft_type type) {
    switch (type) {
    case IMDFT_U8: return 1;
    case IMDFT_U16:
    case IMDFT_S16: return 2;
    case IMDFT_S32:
    case IMDFT_F32: return 4;
    case IMDFT_F64:
    case IMDFT_CF32: return 8;
    case IMDFT_CF64: return 16;
    }
    return 0;
}

#endif
