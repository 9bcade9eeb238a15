#include "io/exif.h"

#include <string.h>

enum { TIFF_HEADER_BYTES = 8, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112, TYPE_SHORT = 3, TYPE_LONG = 4 };

static int entry_orientation(const uint8_t *entry, bool big_endian) {
    uint64_t type = load_unsigned(entry + 2, 2, big_endian);
    if (type != TYPE_SHORT && type != TYPE_LONG)
        return 0;
    uint64_t value = load_unsigned(entry + 8, type == TYPE_SHORT ? 2 : 4, big_endian);
    return value <= 8 ? (int)value : 0;
}

int exif_orientation(const uint8_t *segment, size_t size) {
    static const char label[] = "Exif\0";
    if (size < sizeof label + TIFF_HEADER_BYTES || memcmp(segment, label, sizeof label) != 0)
        return 0;
    const uint8_t *tiff = segment + sizeof label;
    size -= sizeof label;
    bool big_endian = memcmp(tiff, "MM", 2) == 0;
    if (!big_endian && memcmp(tiff, "II", 2) != 0)
        return 0;

    uint64_t offset = load_unsigned(tiff + 4, 4, big_endian);
    if (offset + 2 > size)
        return 0;
    uint64_t entries = load_unsigned(tiff + offset, 2, big_endian);
    for (offset += 2; entries > 0 && offset + ENTRY_BYTES <= size; entries--, offset += ENTRY_BYTES)
        if (load_unsigned(tiff + offset, 2, big_endian) == ORIENTATION_TAG)
            return entry_orientation(tiff + offset, big_endian);
    return 0;
}

static void reverse(struct stored_samples *samples, int axis, int length) {
    samples->first += (length - 1) * samples->steps[axis];
    samples->steps[axis] = -samples->steps[axis];
}

struct stored_samples turned_upright(struct stored_samples stored, int orientation) {
    struct stored_samples upright = stored;
    if (orientation >= 5) {
        upright.shape.rows = stored.shape.cols;
        upright.shape.cols = stored.shape.rows;
        upright.steps[AXIS_ROW] = stored.steps[AXIS_COL];
        upright.steps[AXIS_COL] = stored.steps[AXIS_ROW];
    }
    /* After that transposition, 5 to 8 are mirrored as 1 to 4 are: not at all, sideways, both ways, upside down. */
    int mirroring = (orientation - 1) % 4;
    if (mirroring == 1 || mirroring == 2)
        reverse(&upright, AXIS_COL, upright.shape.cols);
    if (mirroring == 2 || mirroring == 3)
        reverse(&upright, AXIS_ROW, upright.shape.rows);
    return upright;
}
