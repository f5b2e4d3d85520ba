/* Preloaded into Redis: adds the seconds in the file CLOCK_SHIFT to the time of day. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>

static const volatile int64_t *shift;

__attribute__((constructor)) static void map_the_shift(void) {
    shift = mmap(0, sizeof *shift, PROT_READ, MAP_SHARED, open(getenv("CLOCK_SHIFT"), O_RDONLY), 0);
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    struct timespec real;
    clock_gettime(CLOCK_REALTIME, &real);
    time->tv_sec = real.tv_sec + (shift ? *shift : 0);
    time->tv_usec = real.tv_nsec / 1000;
    return 0;
}
