#include "io/output.h"

#include "io/input.h"
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, NAME_ATTEMPTS = 100, MOST_LINKS = 40 };

void output_note_failure(struct output *output, int error) {
    if (!output->error)
        output->error = error ? error : EIO;
}

imdft_status output_check(const struct output *output) {
    if (!output->error)
        return IMDFT_OK;
    record_file_error(output->path, "%s", strerror(output->error));
    return output->error == ENOMEM ? IMDFT_ERROR_MEMORY : IMDFT_ERROR_IO;
}

static imdft_status system_failure(struct output *output) {
    output_note_failure(output, errno);
    return output_check(output);
}

/* The path of `name` in the folder that holds `file`. Like all below, it sets errno when it fails. */
static bool path_beside(const char *file, const char *name, char path[PATH_MAX]) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash - file) + 1 : 0;
    if (snprintf(path, PATH_MAX, "%.*s%s", folder_length, file, name) < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* The file that a link names is replaced, not the link. That file need not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    if (!path_beside("", path, target))
        return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX], next[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!path_beside(target, link, next))
            return false;
        memcpy(target, next, strlen(next) + 1);
    }
    errno = ELOOP;
    return false;
}

struct descriptor_path {
    char text[32];
};

static struct descriptor_path path_of_descriptor(int descriptor) {
    struct descriptor_path path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Gives a free temporary name to the open file `nameless`, or to a new file if that is -1. Returns the file or -1. */
static int take_temporary_name(struct output *output, int nameless) {
    static atomic_uint serial;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char name[48];
        (void)snprintf(name, sizeof name, ".imdft-%ld-%u.tmp", (long)getpid(), atomic_fetch_add(&serial, 1));
        if (!path_beside(output->target, name, output->temporary))
            break;
        int descriptor = nameless;
        if (nameless < 0)
            descriptor = open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        else if (linkat(AT_FDCWD, path_of_descriptor(nameless).text, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW))
            descriptor = -1;
        if (descriptor >= 0)
            return descriptor;
        if (errno != EEXIST)
            break;
    }
    output->temporary[0] = '\0';
    return -1;
}

/* A file without a name leaves nothing behind when the process is killed. Not every file system has them. */
static int create_beside_target(struct output *output) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (!path_beside(output->target, ".", folder))
        return -1;
    int descriptor = open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor >= 0 && access(path_of_descriptor(descriptor).text, F_OK) == 0)
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
#endif
    return take_temporary_name(output, -1);
}

static int open_descriptor(struct output *output) {
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return open(output->path, O_WRONLY | O_CLOEXEC);
    /* A rename would replace a file that its owner has made read-only. */
    if (exists && faccessat(AT_FDCWD, output->path, W_OK, AT_EACCESS) != 0)
        return -1;
    if (!follow_links(output->path, output->target))
        return -1;
    int descriptor = create_beside_target(output);
    if (descriptor >= 0 && exists) { /* as far as this user and this file system allow */
        (void)!fchown(descriptor, old.st_uid, old.st_gid);
        (void)fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    return descriptor;
}

imdft_status output_open(struct output *output, const char *path) {
    *output = (struct output){.path = path};
    int descriptor = open_descriptor(output);
    if (descriptor < 0)
        return system_failure(output);
    output->stream = fdopen(descriptor, output->target[0] ? "w+b" : "wb");
    if (!output->stream) {
        output_note_failure(output, errno);
        close(descriptor);
    }
    return output_check(output);
}

void output_write(struct output *output, const void *bytes, size_t count) {
    if (!output->error && fwrite(bytes, 1, count, output->stream) != count)
        output_note_failure(output, errno);
}

imdft_status output_commit(struct output *output) {
    TRY(output_check(output));
    if (fflush(output->stream) != 0)
        return system_failure(output);
    if (!output->target[0])
        return IMDFT_OK;
    /* Some file systems report a full disk only here. */
    int descriptor = fileno(output->stream);
    if (fsync(descriptor) != 0 && errno != EINVAL)
        return system_failure(output);
    if (!output->temporary[0] && take_temporary_name(output, descriptor) < 0)
        return system_failure(output);
    if (rename(output->temporary, output->target) != 0)
        return system_failure(output);
    output->temporary[0] = '\0';
    return IMDFT_OK;
}

void output_close(struct output *output) {
    if (output->stream)
        (void)fclose(output->stream);
    if (output->temporary[0])
        unlink(output->temporary);
    output->stream = NULL;
    output->temporary[0] = '\0';
}
