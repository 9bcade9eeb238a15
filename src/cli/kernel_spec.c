#include "kernel_spec.h"

#include "numbers.h"
#include <string.h>
#include <strings.h>

struct kernel_maker {
    const char *form;
    int count;
    bool is_whole;
    imdft_status (*make)(imdft_mat *kernel, const double *values);
};

static imdft_status make_gaussian(imdft_mat *kernel, const double *values) {
    return imdft_kernel_gaussian(kernel, values[0]);
}

static imdft_status make_disk(imdft_mat *kernel, const double *values) {
    return imdft_kernel_disk(kernel, values[0]);
}

static imdft_status make_box(imdft_mat *kernel, const double *values) {
    return imdft_kernel_box(kernel, (int)values[0]);
}

static imdft_status make_motion(imdft_mat *kernel, const double *values) {
    return imdft_kernel_motion(kernel, values[0], values[1]);
}

static const struct kernel_maker makers[] = {
    {"gaussian:SIGMA", 1, false, make_gaussian},
    {"disk:RADIUS", 1, false, make_disk},
    {"box:SIZE", 1, true, make_box},
    {"motion:LENGTH,DEGREES", 2, false, make_motion},
    {0},
};

enum spec_reading kernel_spec_parse(const char *text, struct kernel_spec *spec) {
    size_t length = strcspn(text, ":");
    for (const struct kernel_maker *maker = makers; maker->form; maker++) {
        if (strncasecmp(text, maker->form, length) != 0 || maker->form[length] != ':')
            continue;
        *spec = (struct kernel_spec){.maker = maker, .form = maker->form};
        bool is_good = text[length] && parse_numbers(text + length + 1, spec->values, maker->count) &&
                       (!maker->is_whole || fits_int(spec->values[0]));
        return is_good ? SPEC_IS_GOOD : SPEC_IS_MALFORMED;
    }
    return SPEC_IS_NO_SPEC;
}

imdft_status kernel_spec_make(const struct kernel_spec *spec, imdft_mat *kernel) {
    return spec->maker->make(kernel, spec->values);
}
