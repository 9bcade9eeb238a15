/* What dft, idft and mul share. */
#ifndef IMDFT_CLI_TRANSFORM_H
#define IMDFT_CLI_TRANSFORM_H

#include "job.h"

/* --axes and --layout; and --scale with the sizes. */
extern const struct option layout_options[], transform_options[];

/* With 3d, files of three axes are read as stacks. */
imdft_axes axes_from_options(struct job *job);
imdft_layout layout_from_options(struct job *job);

typedef imdft_status (*transform_call)(imdft_ctx *, const imdft_mat *, imdft_mat *, const imdft_dft_options *);

/* From the first file to the second. */
bool run_transform(struct job *job, transform_call transform);

#endif
