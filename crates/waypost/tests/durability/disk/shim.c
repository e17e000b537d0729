// A disk for tests, loaded into the server with LD_PRELOAD. It keeps its own copy of what was synced, and no more than
// POSIX promises: a file's bytes count once the file is synced, and its name once its folder is.
//
// TEST_DISK_ROOT is the folder that it stands in for. TEST_DISK_STATE holds:
//   synced/INODE   a file's bytes, or a folder's lines of "d|f INODE NAME"
//   pinned/INODE   keeps an inode's number from being used again
//   full, failing, stalled, lying   switches that a test sets. Each acts on the paths that contain its text.
//   kill_at        a number: the process is killed before that step. A step syncs, renames, removes or overwrites.
//   waiting        made when a sync meets `stalled`

#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_DIRTY_FILES 256
#define SECTOR_BYTES 512
#define MUST(condition) do { if (!(condition)) { perror("test disk: " #condition); abort(); } } while (0)

// What was written to a file since its last sync.
struct dirty { ino_t inode; off_t start, end; };

static const char *root;
static int state, synced, pinned;
static struct dirty dirty_files[MAX_DIRTY_FILES];
static bool room_is_gone;
static atomic_int steps, scratch_steps;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_on_disk(int fd, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t length = root ? readlink(link, path, PATH_MAX - 1) : -1;
    if (length < 0) return false;
    path[length] = 0;
    return strncmp(path, root, strlen(root)) == 0;
}

// A switch is a symbolic link, so that it comes whole or not at all.
static bool is_switched(const char *name, const char *path) {
    char text[PATH_MAX] = {0};
    return readlinkat(state, name, text, sizeof text - 1) > 0 && strstr(path, text);
}

// Most steps are in `scratch`, which a start removes unread. One in ten of those counts, or all with TEST_EVERY_STEP.
static void take_step(const char *path) {
    char text[16] = {0};
    if (strstr(path, "/scratch") && !getenv("TEST_EVERY_STEP") && ++scratch_steps % 10 != 0) return;
    if (root && readlinkat(state, "kill_at", text, sizeof text - 1) > 0 && ++steps == atoi(text)) raise(SIGKILL);
}

static struct dirty *dirty_part(ino_t inode) {
    struct dirty *unused = NULL;
    for (struct dirty *file = dirty_files; file < dirty_files + MAX_DIRTY_FILES; file++) {
        if (file->inode == inode) return file;
        if (file->inode == 0) unused = file;
    }
    MUST(unused);
    *unused = (struct dirty){inode, LLONG_MAX, 0};
    return unused;
}

// A file is pinned by a link, and a folder by staying open. False if it has just been removed.
static bool pin(const char *path, const struct stat *status) {
    char name[32];
    snprintf(name, sizeof name, "%lu", (unsigned long)status->st_ino);
    if (!S_ISDIR(status->st_mode)) return linkat(AT_FDCWD, path, pinned, name, 0) == 0 || errno == EEXIST;
    return mkdirat(pinned, name, 0700) != 0 || open(path, O_RDONLY) >= 0;
}

static void save_file(int fd, const struct stat *status, off_t start, off_t end) {
    static char block[1 << 16];
    char name[32];
    snprintf(name, sizeof name, "/proc/self/fd/%d", fd);
    int from = open(name, O_RDONLY);
    snprintf(name, sizeof name, "%lu", (unsigned long)status->st_ino);
    int to = openat(synced, name, O_WRONLY | O_CREAT, 0600);
    MUST(from >= 0 && to >= 0 && ftruncate(to, status->st_size) == 0);
    while (start < end) {
        ssize_t length = pread(from, block, end - start < (off_t)sizeof block ? (size_t)(end - start) : sizeof block, start);
        if (length <= 0) break;
        MUST(pwrite(to, block, length, start) == length);
        start += length;
    }
    close(from);
    close(to);
}

static void save_folder(const char *path, const struct stat *status, bool with_contents) {
    char name[32], draft[40], inner[PATH_MAX];
    snprintf(name, sizeof name, "%lu", (unsigned long)status->st_ino);
    snprintf(draft, sizeof draft, "%s.new", name);
    DIR *folder = opendir(path);
    FILE *lines = fdopen(openat(synced, draft, O_WRONLY | O_CREAT | O_TRUNC, 0600), "w");
    MUST(folder && lines);
    for (struct dirent *entry; (entry = readdir(folder));) {
        struct stat found;
        snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        if (stat(inner, &found) != 0 || !pin(inner, &found)) continue;
        fprintf(lines, "%c %lu %s\n", S_ISDIR(found.st_mode) ? 'd' : 'f', (unsigned long)found.st_ino, entry->d_name);
        if (with_contents && S_ISDIR(found.st_mode)) {
            save_folder(inner, &found, true);
        } else if (with_contents) {
            int fd = open(inner, O_RDONLY);
            save_file(fd, &found, 0, found.st_size);
            close(fd);
        }
    }
    closedir(folder);
    MUST(fclose(lines) == 0 && renameat(synced, draft, synced, name) == 0);
}

// All that is there at the start counts as synced.
__attribute__((constructor)) static void start(void) {
    struct stat status;
    const char *folder = getenv("TEST_DISK_ROOT");
    state = open(getenv("TEST_DISK_STATE"), O_RDONLY);
    mkdirat(state, "synced", 0700);
    mkdirat(state, "pinned", 0700);
    synced = openat(state, "synced", O_RDONLY);
    pinned = openat(state, "pinned", O_RDONLY);
    MUST(synced >= 0 && pinned >= 0 && stat(folder, &status) == 0);
    save_folder(folder, &status, true);
    root = folder;
}

// `at` is negative for the file's own position.
static ssize_t real_write(int fd, const void *bytes, size_t length, off_t at) {
    return at < 0 ? syscall(SYS_write, fd, bytes, length) : syscall(SYS_pwrite64, fd, bytes, length, at);
}

static ssize_t write_at(int fd, const void *bytes, size_t length, off_t at) {
    char path[PATH_MAX];
    struct stat status;
    if (!is_on_disk(fd, path)) return real_write(fd, bytes, length, at);
    if (at >= 0) take_step(path);
    pthread_mutex_lock(&lock);
    // Room runs out at the end of a sector: the write that crosses it is cut short, and the next one fails.
    if (is_switched("full", path)) {
        size_t room = SECTOR_BYTES - (at < 0 ? lseek(fd, 0, SEEK_CUR) : at) % SECTOR_BYTES;
        length = room_is_gone || length <= room ? 0 : room;
        room_is_gone = true;
    }
    ssize_t written = length == 0 && room_is_gone ? -1 : real_write(fd, bytes, length, at);
    int error = length == 0 ? ENOSPC : errno;
    if (written > 0) {
        MUST(fstat(fd, &status) == 0);
        pin(path, &status);
        off_t end = at < 0 ? lseek(fd, 0, SEEK_CUR) : at + written;
        struct dirty *dirty = dirty_part(status.st_ino);
        if (end - written < dirty->start) dirty->start = end - written;
        if (end > dirty->end) dirty->end = end;
    }
    pthread_mutex_unlock(&lock);
    errno = error;
    return written;
}

ssize_t write(int fd, const void *bytes, size_t length) { return write_at(fd, bytes, length, -1); }

ssize_t pwrite64(int fd, const void *bytes, size_t length, off64_t at) { return write_at(fd, bytes, length, at); }

int rename(const char *from, const char *to) {
    take_step(to);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlinkat(int folder, const char *name, int flags) {
    char path[PATH_MAX];
    take_step(is_on_disk(folder, path) ? path : name);
    return syscall(SYS_unlinkat, folder, name, flags);
}

int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }

// Without these two, a copy goes through `write`.
ssize_t copy_file_range(int from, off64_t *from_at, int to, off64_t *to_at, size_t length, unsigned flags) {
    errno = ENOSYS;
    return -1;
}

ssize_t sendfile64(int to, int from, off64_t *from_at, size_t length) {
    errno = ENOSYS;
    return -1;
}

int fsync(int fd) {
    char path[PATH_MAX];
    struct stat status;
    if (!is_on_disk(fd, path)) return syscall(SYS_fsync, fd);
    take_step(path);
    while (is_switched("stalled", path)) {
        mkdirat(state, "waiting", 0700);
        usleep(1000);
    }
    if (is_switched("lying", path)) return 0;
    if (is_switched("failing", path)) {
        errno = EIO;
        return -1;
    }
    pthread_mutex_lock(&lock);
    MUST(fstat(fd, &status) == 0);
    pin(path, &status);
    if (S_ISDIR(status.st_mode)) {
        save_folder(path, &status, false);
    } else {
        struct dirty *dirty = dirty_part(status.st_ino);
        save_file(fd, &status, dirty->start, dirty->end);
        dirty->inode = 0;
    }
    pthread_mutex_unlock(&lock);
    return 0;
}

int fdatasync(int fd) { return fsync(fd); }
