#include "progress.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

/* A line that wrapped could not be erased. */
enum { BAR_WIDTH = 20, LONGEST_NAME = 32 };

static const char *end_of_name(const char *name) {
    while (strlen(name) > LONGEST_NAME || (*name & 0xc0) == 0x80) /* nor the middle of a UTF-8 letter */
        name++;
    return name;
}

void progress_draw(double fraction, void *user) {
    struct progress *progress = user;
    int percent = (int)(100 * fraction);
    if ((progress->is_drawn && percent == progress->percent) || !isatty(STDERR_FILENO))
        return;
    double whole = (progress->index + fraction) / progress->count;
    char bar[BAR_WIDTH + 1] = "", files[32] = "";
    memset(bar, '#', (size_t)(whole * BAR_WIDTH));
    if (progress->count > 1)
        snprintf(files, sizeof files, "%d/%d ", progress->index + 1, progress->count);
    fprintf(stderr, ERASE_LINE "[%-*s] %3d%% %s%s", BAR_WIDTH, bar, (int)(100 * whole), files,
            end_of_name(progress->name));
    progress->percent = percent;
    progress->is_drawn = true;
}

void progress_erase(struct progress *progress) {
    if (progress->is_drawn)
        fputs(ERASE_LINE, stderr);
    progress->is_drawn = false;
}
