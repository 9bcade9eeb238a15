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

#endif
