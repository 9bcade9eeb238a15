/* Between values and the bytes of any matrix, on the host or the device, without the library's copies. */
#ifndef IMDFT_TESTS_CONTENTS_H
#define IMDFT_TESTS_CONTENTS_H

#include "support/values.h"

struct values mat_values(const imdft_mat *mat);
void mat_store(const imdft_mat *mat, struct values values);

/* A matrix that the library allocated on the back end under test. */
imdft_mat *owned_input(struct values values);

/* ---- For a matrix with no field left 0 ---- */

/* From the first element to the end of the last. */
size_t span_bytes(const imdft_mat *mat);
size_t row_offset(const imdft_mat *mat, size_t row_of_all);

/* A copy on the host, which the caller frees. */
char *fetch_bytes(int device, const void *from, size_t bytes);

/* `start` is the host's copy of the bytes at mat->data. */
void encode_values(const imdft_mat *mat, char *start, struct values values);
struct values decode_values(const imdft_mat *mat, const char *start);

#endif
