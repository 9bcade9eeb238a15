/* Argument checks that several operations share. */
#ifndef IMDFT_OPS_CHECKS_H
#define IMDFT_OPS_CHECKS_H

#include <imdft/mat.h>

/* b has a's rows and cols, and one channel or a's, and one plane or a's. */
imdft_status check_serves(const char *a_name, const imdft_mat *a, const char *b_name, const imdft_mat *b);

imdft_status check_real(const char *name, const imdft_mat *mat);
imdft_status check_complex(const char *name, const imdft_mat *mat);

/* A result's rows or cols, which must fit an int. */
imdft_status check_length(const char *axis_name, int64_t length, int *checked);

/* The count that two of planes, rows, cols or channels come to when a 1 serves any other; 0 if they do not agree. */
int paired_count(int a, int b);

/* The types of a real result and of the work, from options.type, which may be 0. */
struct real_types {
    imdft_type result, work;
};
imdft_status check_real_type(imdft_type asked);
struct real_types real_types_for(imdft_type source, imdft_type asked);
/* Both of those. */
imdft_status choose_real_types(imdft_type source, imdft_type asked, struct real_types *types);

#endif
