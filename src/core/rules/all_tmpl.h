/* The templates of one precision; see rules.h. */
#include "core/rules/number_tmpl.h"

#include "core/rules/pixels_tmpl.h"
#include "core/rules/spectrum_tmpl.h"

#include "core/rules/arithmetic_tmpl.h"
#include "core/rules/deconvolve_tmpl.h"
#include "core/rules/filter_tmpl.h"
#include "core/rules/match_tmpl.h"
#include "core/rules/register_tmpl.h"
