/* The templates of one precision; see rules.h. */
#include "core/rules/number_tmpl.h"

#include "core/rules/pixels_tmpl.h"
#include "core/rules/spectrum_tmpl.h"
