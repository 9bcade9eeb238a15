/* Reading and writing an element of any type as a complex number. */

number {
    real re, im;
};

SHARED_INLINE number TYPED(make)(real re, real im) {
    number value = {re, im};
    return value;
}

SHARED_INLINE number TYPED(load_from)(const char *element, imdft_type type) {
    switch (type) {
    case IMDFT_U8: return TYPED(make)(*(const uint8_t *)element, 0);
    case IMDFT_U16: return TYPED(make)(*(const uint16_t *)element, 0);
    case IMDFT_S16: return TYPED(make)(*(const int16_t *)element, 0);
    case IMDFT_S32: return TYPED(make)((real)(*(const int32_t *)element), 0);
    case IMDFT_F32: return TYPED(make)(*(const float *)element, 0);
    case IMDFT_F64: return TYPED(make)((real)(*(const double *)element), 0);
    case IMDFT_CF32: return TYPED(make)(((const float *)element)[0], ((const float *)element)[1]);
    default: return TYPED(make)((real)((const double *)element)[0], (real)((const double *)element)[1]);
    }
}

SHARED_INLINE number TYPED(load)(const struct grid *grid, struct place place) {
    return TYPED(load_from)(grid_at(grid, place), grid->type);
}

/* Half to even, saturating, NaN to 0. */
SHARED_INLINE int32_t TYPED(round_into)(real value, int32_t lowest, int32_t highest) {
    if (value >= (real)highest)
        return highest;
    if (value > (real)lowest)
        return (int32_t)MATH(rint)(value);
    return value <= (real)lowest ? lowest : 0;
}

SHARED_INLINE void TYPED(store_to)(char *element, imdft_type type, number value) {
    switch (type) {
    case IMDFT_U8: *(uint8_t *)element = (uint8_t)TYPED(round_into)(value.re, 0, UINT8_MAX); break;
    case IMDFT_U16: *(uint16_t *)element = (uint16_t)TYPED(round_into)(value.re, 0, UINT16_MAX); break;
    case IMDFT_S16: *(int16_t *)element = (int16_t)TYPED(round_into)(value.re, INT16_MIN, INT16_MAX); break;
    case IMDFT_S32: *(int32_t *)element = TYPED(round_into)(value.re, INT32_MIN, INT32_MAX); break;
    case IMDFT_F32: *(float *)element = (float)value.re; break;
    case IMDFT_F64: *(double *)element = value.re; break;
    case IMDFT_CF32:
        ((float *)element)[0] = (float)value.re;
        ((float *)element)[1] = (float)value.im;
        break;
    default:
        ((double *)element)[0] = value.re;
        ((double *)element)[1] = value.im;
        break;
    }
}

SHARED_INLINE void TYPED(store)(const struct grid *grid, struct place place, number value) {
    TYPED(store_to)(grid_at(grid, place), grid->type, value);
}
