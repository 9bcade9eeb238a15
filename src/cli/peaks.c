/* A photograph's own largest magnitudes lie round zero frequency, on a slope. A pattern is a spike that stands clear
 * of its surroundings, so spikes come first, strongest first, and other local maxima only after them. */
#include "peaks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Under a Hann window a pure frequency reaches less than two bins, so its surroundings start at three. */
enum { RING_RADIUS = 3, RING_SIZE = 8 * RING_RADIUS, SPIKE_RATIO = 5, SHORTEST_WINDOW = 4 };

struct table {
    double *values;
    int rows, cols;
};

struct peak {
    double fy, fx, strength;
    bool is_spike;
};

static double hann(int index, int length) {
    return length < SHORTEST_WINDOW ? 1 : 0.5 - 0.5 * cos(2 * M_PI * index / length);
}

/* Measured from the first value, so that a flat image loses all of it. */
static double windowed_mean_above_first(struct table image) {
    double sum = 0, weights = 0;
    const double *value = image.values;
    for (int row = 0; row < image.rows; row++) {
        double row_weight = hann(row, image.rows);
        for (int col = 0; col < image.cols; col++, value++) {
            double weight = row_weight * hann(col, image.cols);
            sum += weight * (*value - image.values[0]);
            weights += weight;
        }
    }
    return sum / weights;
}

/* Without the window, the jump between opposite edges would draw a cross over the spectrum. */
static void remove_mean_and_window(struct table image) {
    double first = image.values[0], mean = windowed_mean_above_first(image), *value = image.values;
    for (int row = 0; row < image.rows; row++) {
        double row_weight = hann(row, image.rows);
        for (int col = 0; col < image.cols; col++, value++)
            *value = row_weight * hann(col, image.cols) * (*value - first - mean);
    }
}

static size_t index_of(struct table table, int64_t row, int64_t col) {
    return (size_t)((row % table.rows + table.rows) % table.rows * table.cols +
                    (col % table.cols + table.cols) % table.cols);
}

static double at(struct table table, int64_t row, int64_t col) {
    return table.values[index_of(table, row, col)];
}

/* Of equal neighbours, the first counts. */
static bool is_summit(struct table magnitude, int row, int col) {
    size_t here = index_of(magnitude, row, col);
    for (int i = 0; i < 9; i++) {
        size_t there = index_of(magnitude, row + i / 3 - 1, col + i % 3 - 1);
        double lead = magnitude.values[here] - magnitude.values[there];
        if (!(lead > 0 || (lead == 0 && here <= there)))
            return false;
    }
    return magnitude.values[here] > 0;
}

/* Whether three quarters of the ring round it are far lower. The rest may be its mirror or another pattern. */
static bool is_spike(struct table magnitude, int row, int col) {
    double level = at(magnitude, row, col) / SPIKE_RATIO;
    int high = 0;
    for (int y = -RING_RADIUS; y <= RING_RADIUS; y++)
        for (int x = -RING_RADIUS; x <= RING_RADIUS; x += abs(y) == RING_RADIUS ? 1 : 2 * RING_RADIUS)
            high += at(magnitude, row + y, col + x) > level;
    return high <= RING_SIZE / 4;
}

/* Finds a frequency between bins from the Hann window's shape, and makes up for what its strength loses there. */
static double refine(double before, double middle, double after, int index, int length, double *strength) {
    double offset = length < SHORTEST_WINDOW ? 0 : 2 * (after - before) / (before + 2 * middle + after);
    if (offset != 0)
        *strength *= M_PI * offset / sin(M_PI * offset) * (1 - offset * offset);
    double frequency = round((index + offset) / length * 1e6) / 1e6; /* as printed, so that there is no -0 */
    return (frequency > 0.5 ? frequency - 1 : frequency) + 0.0;
}

static struct peak measure(struct table magnitude, int row, int col) {
    double middle = at(magnitude, row, col);
    struct peak peak = {.strength = middle, .is_spike = is_spike(magnitude, row, col)};
    peak.fy =
        refine(at(magnitude, row - 1, col), middle, at(magnitude, row + 1, col), row, magnitude.rows, &peak.strength);
    peak.fx =
        refine(at(magnitude, row, col - 1), middle, at(magnitude, row, col + 1), col, magnitude.cols, &peak.strength);
    return peak;
}

static int compare_peaks(const void *left, const void *right) {
    const struct peak *a = left, *b = right;
    return a->is_spike != b->is_spike ? b->is_spike - a->is_spike
                                      : (a->strength < b->strength) - (a->strength > b->strength);
}

static bool print_summits(struct job *job, struct table magnitude, int wanted) {
    /* No two summits touch. */
    struct peak *peaks = malloc((size_t)(magnitude.rows / 4 + 1) * (size_t)(magnitude.cols / 2 + 1) * sizeof *peaks);
    if (!peaks)
        return job_fail(job, "out of memory");
    size_t count = 0;
    for (int row = 0; row <= magnitude.rows / 2; row++) {
        for (int col = row == 0; col < magnitude.cols; col++) {
            bool is_mirror = index_of(magnitude, -row, -col) < index_of(magnitude, row, col);
            if (!is_mirror && is_summit(magnitude, row, col))
                peaks[count++] = measure(magnitude, row, col);
        }
    }
    qsort(peaks, count, sizeof *peaks, compare_peaks);
    for (size_t i = 0; i < count && i < (size_t)wanted; i++)
        printf("%.6f,%.6f\n", peaks[i].fy, peaks[i].fx);
    free(peaks);
    return true;
}

/* A pattern half-way between two bins ties with its neighbour, and its mirror must settle the tie the same way. */
static void make_symmetric(struct table magnitude) {
    for (int row = 0; row <= magnitude.rows / 2; row++)
        for (int col = 0; col < magnitude.cols; col++)
            magnitude.values[index_of(magnitude, -row, -col)] = at(magnitude, row, col);
}

static struct table table_of(const imdft_mat *mat) {
    return (struct table){mat->data, mat->rows, mat->cols};
}

bool print_peaks(struct job *job, int count) {
    if (job->source.planes > 1 || is_complex(job->source.type))
        return job_fail(job, "--peaks needs one real image, but this is %s", describe(&job->source).text);
    imdft_mat *work = &job->result;
    imdft_dft_options full = {.layout = IMDFT_LAYOUT_FULL};
    if (!job_check(job, imdft_convert(job->ctx, &job->source, work, IMDFT_F64, 1, 0)))
        return false;
    remove_mean_and_window(table_of(work));
    if (!job_computed(job, imdft_dft(job->ctx, work, work, &full)) ||
        !job_check(job, imdft_magnitude(job->ctx, work, work)))
        return false;
    if (!isfinite(at(table_of(work), 0, 0)))
        return job_fail(job, "--peaks needs finite values, but the image holds NaN or infinity");
    make_symmetric(table_of(work));
    return print_summits(job, table_of(work), count);
}
