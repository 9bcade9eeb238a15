/* Kernels by name, such as gaussian:2.5 or motion:15,30. */
#ifndef IMDFT_CLI_KERNEL_SPEC_H
#define IMDFT_CLI_KERNEL_SPEC_H

#include <imdft/kernels.h>

#define KERNEL_SPEC_FORMS "gaussian:SIGMA, disk:RADIUS, box:SIZE or motion:LENGTH,DEGREES"

enum spec_reading { SPEC_IS_GOOD, SPEC_IS_MALFORMED, SPEC_IS_NO_SPEC };

struct kernel_spec {
    const struct kernel_maker *maker;
    const char *form; /* such as "disk:RADIUS", for a malformed one too */
    double values[2];
};

enum spec_reading kernel_spec_parse(const char *text, struct kernel_spec *spec);
imdft_status kernel_spec_make(const struct kernel_spec *spec, imdft_mat *kernel);

#endif
