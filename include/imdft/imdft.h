/* imdft: Fourier transforms and convolution of images, on CUDA and on the CPU.
 *
 * Rules for every call
 *  - Shapes are rows, then cols. Steps are bytes. Sizes round down when halved.
 *  - A call returns a status and never aborts, exits or prints. Arguments are checked before anything is
 *    written, so a refused call leaves dst as it was.
 *  - Options: NULL or a zero field means the default. `reserved` must be zero; new fields take its place.
 *  - Sources are never changed, unless dst overlaps them. Any overlap gives the right result.
 *  - Every matrix may be pitched or a view at any element offset. What a back end cannot take as it is
 *    goes through scratch memory. Bytes between the rows of a view are never written.
 *  - dst: an empty one is allocated where the first source lives. One of the right shape and type is written.
 *    Another is reallocated if it has an owner and is not a view, and refused otherwise. dst never chooses the
 *    result's size or type, and may be the same struct as a source.
 *  - A matrix may be on the host or on ctx's device. With device matrices a CUDA context queues work and
 *    returns. With a host image or dst it moves the data and waits; a host kernel is copied before the call returns.
 *  - A repeat of a call (same shapes, types, steps, alignment, overlap and options, dst already there) neither
 *    plans, allocates nor waits, unless trim or a limit evicted what it used. A repeat can be captured in a CUDA
 *    graph; what it uses is then kept until trim or destroy. A call that would plan, allocate or wait during a
 *    capture is refused.
 *  - Each channel, alpha too, and each plane is its own signal. In convolution no value or NaN crosses between
 *    them. A batched transform may pair signals, so one's NaN or rounding error can reach another.
 *  - A context, and what was made from it, serves one thread at a time. Contexts are independent.
 *
 * Accuracy, in F32 (in F64 every factor is 1e-13)
 *  - Transforms: relative L2 error at most 2e-6.
 *  - Convolution: no pixel is off by more than 2e-6 sum|k| max|src|. On noise, and on photographs under
 *    non-negative kernels, relative L2 error is at most 2e-6 too. A result that nearly cancels wants F64.
 *    Integer results round as imdft_convert does, so methods and back ends may differ by one level. */
#ifndef IMDFT_IMDFT_H
#define IMDFT_IMDFT_H

#include <imdft/arithmetic.h>
#include <imdft/context.h>
#include <imdft/convolve.h>
#include <imdft/deconvolve.h>
#include <imdft/dft.h>
#include <imdft/filter.h>
#include <imdft/io.h>
#include <imdft/kernels.h>
#include <imdft/mat.h>
#include <imdft/match.h>
#include <imdft/pixels.h>
#include <imdft/spectrum.h>
#include <imdft/status.h>

#endif
