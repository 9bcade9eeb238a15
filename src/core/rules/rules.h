/* Every rule in both precisions, for a back end to loop over:
 *     store_f32(&job->dst, place, rule_NAME_f32(job, place))     and the same with _f64 */
#ifndef IMDFT_CORE_RULES_RULES_H
#define IMDFT_CORE_RULES_RULES_H

#include "core/border.h"
#include "core/element_job.h"
#include "core/problems.h"
#include "core/rules/ccs.h"
#include <math.h>

/* Each template is included once for each precision. MATH(sqrt) is sqrtf or sqrt. */
#define real float
#define number struct number_f32
#define TYPED(name) name##_f32
#define MATH(name) name##f
#include "core/rules/all_tmpl.h"
#undef real
#undef number
#undef TYPED
#undef MATH

#define real double
#define number struct number_f64
#define TYPED(name) name##_f64
#define MATH(name) name
#include "core/rules/all_tmpl.h"
#undef real
#undef number
#undef TYPED
#undef MATH

#endif
