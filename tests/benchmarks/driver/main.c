/* driver DIALECT PORT CLIENTS TABLES players|spectators
 *
 * Commands come one a line, and each is answered by a JSON line of counts when it is done:
 *   seat N         bring the number of seated clients up to N, a few at a time
 *   leave          drop every connection; players keep their tokens for the next `seat`
 *   storm          drop every connection, and come back all at once
 *   flood          every player bets again as soon as their last bet is answered
 *   play FROM TO   every player bets once a round, FROM to TO milliseconds before the deadline
 *   react MS       every player reacts once in each MS milliseconds, one after another
 *   deal           every player presses Deal
 *   stop           bet and react no more, and wait for the answers
 *   report         only answer
 * A line with "wave" comes unasked whenever an event has reached everyone at its table.
 */
#include "driver.h"

#include <stdarg.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum { FEW = 128, EVENTS = 256, NAP_MICROSECONDS = 150, NAPS_BEFORE_SLEEP = 20 };

Run run;
static int capacity, wanted, joining_at_once;
static bool answer_owed, draining;

double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time); /* The clock of `closes_at`. */
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    exit(1);
}

static void drop_everyone(void) {
    for (int i = 0; i < run.opened; i++) connection_drop(&run.clients[i]);
    run.opened = run.restored = 0;
}

static void obey(void) {
    char line[80] = {0};
    int from, to;
    if (read(STDIN_FILENO, line, sizeof line - 1) <= 0) {
        drop_everyone();
        exit(0);
    }
    answer_owed = true;
    draining = false;
    joining_at_once = strcmp(line, "storm\n") ? FEW : capacity;
    if (sscanf(line, "seat %d", &wanted) == 1) {
        if (wanted > capacity) fail("cannot seat %d of %d clients", wanted, capacity);
    } else if (!strcmp(line, "storm\n")) {
        drop_everyone();
    } else if (!strcmp(line, "flood\n")) {
        players_flood();
    } else if (sscanf(line, "play %d %d", &from, &to) == 2) {
        players_play(from, to);
    } else if (sscanf(line, "react %d", &from) == 1) {
        players_react(from);
    } else if (!strcmp(line, "deal\n")) {
        for (int i = 0; i < run.opened; i++) press_deal(&run.clients[i]);
    } else if (!strcmp(line, "stop\n")) {
        players_stop();
        draining = true;
    } else if (!strcmp(line, "leave\n")) {
        drop_everyone();
        wanted = 0;
    } else if (strcmp(line, "report\n")) {
        fail("unknown command: %s", line);
    }
}

/* Returns whether more can be opened straight away. */
static bool open_some(void) {
    for (int i = 0; i < FEW; i++) {
        if (run.opened >= wanted || run.opened - run.seated >= joining_at_once) return false;
        connection_open(&run.clients[run.opened++]);
    }
    return true;
}

static void set_up(char **arguments) {
    run.dialect = dialect_named(arguments[1]);
    run.port = atoi(arguments[2]);
    capacity = atoi(arguments[3]);
    run.tables = atoi(arguments[4]);
    run.players = !strcmp(arguments[5], "players");
    run.clients = calloc(capacity, sizeof *run.clients);
    run.seated_at = calloc(run.tables, sizeof *run.seated_at);
    for (int i = 0; i < capacity; i++) {
        run.clients[i].number = i;
        run.clients[i].table = (long)i * run.tables / capacity;
    }
    run.epoll = epoll_create1(0);
    epoll_ctl(run.epoll, EPOLL_CTL_ADD, STDIN_FILENO, &(struct epoll_event){.events = EPOLLIN});
}

int main(int count, char **arguments) {
    if (count != 6) fail("usage: driver DIALECT PORT CLIENTS TABLES players|spectators");
    set_up(arguments);
    for (int naps = 0;;) {
        bool opening = open_some(), work_ahead = players_bet_when_due() || players_react_when_due();
        bool answered = run.bets == run.acks + run.refusals + run.wrong_acks;
        if (answer_owed && run.seated == wanted && (answered || !draining)) {
            tally_report();
            answer_owed = false;
        }
        fflush(stdout);

        /* On loopback the sender pays for waking a blocked reader, which no server with remote
         * clients does. So while traffic flows the driver naps and polls instead of blocking. */
        int timeout = opening || naps < NAPS_BEFORE_SLEEP ? 0 : work_ahead ? 1 : -1;
        struct epoll_event events[EVENTS];
        int ready = epoll_wait(run.epoll, events, EVENTS, timeout);
        bool commanded = false;
        for (int i = 0; i < ready; i++) {
            if (events[i].data.ptr) connection_ready(events[i].data.ptr, events[i].events);
            else commanded = true;
        }
        if (commanded) obey(); /* Last, as it may close sockets that `events` names. */
        if (ready > 0) {
            naps = 0;
        } else if (!timeout && !opening) {
            naps++;
            usleep(NAP_MICROSECONDS);
        }
    }
}
