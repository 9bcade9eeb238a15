/* Which axes a transform runs along, and what shape its spectrum has in each layout. */
#ifndef IMDFT_OPS_SPECTRUM_FORM_H
#define IMDFT_OPS_SPECTRUM_FORM_H

#include "core/element_job.h"
#include "core/mat.h"

/* Replaces NULL by the defaults, and refuses unknown values. */
imdft_status check_dft_options(const imdft_dft_options *options, imdft_dft_options *checked);
imdft_status check_layout(imdft_layout layout, imdft_axes axes);
imdft_status check_no_nonzero_rows(const imdft_dft_options *options);

/* For a transform of this size. */
struct spectrum_form form_of(struct shape size, imdft_axes axes);

/* The size of a forward transform or a complex inverse: the options' where they give one. */
imdft_status form_of_padded(const imdft_mat *source, const imdft_dft_options *options, struct spectrum_form *form);

/* The size of the real data behind a stored spectrum. Refuses a type or size that does not suit the layout. */
imdft_status form_of_stored(const imdft_mat *spectrum, const imdft_dft_options *options, struct spectrum_form *form);

/* With `precision`'s real type for CCS, which is also the shape of the real data, and else its complex type. */
struct shape shape_in_layout(const struct spectrum_form *form, imdft_layout layout, imdft_type precision);

imdft_status repack_spectrum(imdft_ctx *ctx, const struct spectrum_form *form, const struct grid *src,
                             imdft_layout from, const struct grid *dst, imdft_layout to);

#endif
