/* All of the support files. Start with test.h. */
#ifndef IMDFT_TESTS_SUPPORT_H
#define IMDFT_TESTS_SUPPORT_H

#include "support/algorithms.h"
#include "support/compare.h"
#include "support/contents.h"
#include "support/device.h"
#include "support/folder.h"
#include "support/guarded.h"
#include "support/test.h"
#include "support/threads.h"
#include "support/values.h"
#include "support/watch.h"

#endif
