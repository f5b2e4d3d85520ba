/* The benchmark's load: many websocket clients on one epoll loop. See main.c for its commands. */
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { const char *at; size_t size; } Text;

static inline bool is(Text text, const char *word) {
    return text.size == strlen(word) && !memcmp(text.at, word, text.size);
}

/* The fields that the driver reads. `stake` is the amount on Banker, the one spot that it plays. */
typedef struct {
    Text type, token, code;
    int64_t seq, round, rev, stake, balance, closes_at, played, chips;
} Message;

typedef enum { CLOSED, RESERVING, UPGRADING, JOINING, SEATED } Stage;

typedef struct Client {
    int number, table, socket;
    Stage stage;
    char *unread;
    size_t unread_size;
    char token[128], path[160];
    int64_t seq, round, closes_at, settled_round;
    int64_t funds; /* The balance plus the stake: no bet may change it. */
    int64_t rev, bet_round, acked_rev, acked_stake;
    double bet_due; /* When the unanswered bet was meant to leave, or 0. */
    bool scheduled;
    struct Client *next_due;
} Client;

/* How one framework carries the same messages. */
typedef struct {
    const char *name, *path, *headers;
    bool reserves_seat;
    void (*greet)(Client *);
    void (*receive)(Client *, const char *payload, size_t size);
    void (*bet)(Client *, int64_t stake);
} Dialect;

typedef struct {
    const Dialect *dialect;
    int port, tables, epoll;
    bool players;
    Client *clients;
    int opened, seated, *seated_at;
    long bets, acks, refusals, wrong_acks, wrong_places, restored, messages, bytes, gaps, retries;
    char last_refusal[40];
} Run;

extern Run run;

/* main.c */
double now_ms(void);
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* connection.c */
enum { TEXT = 1, BINARY = 2 };
void connection_open(Client *);
void connection_drop(Client *);
void connection_ready(Client *, uint32_t events);
void connection_send(Client *, int opcode, const char *payload, size_t size);

/* dialects.c */
const Dialect *dialect_named(const char *name);
void press_deal(Client *);
void react(Client *);

/* msgpack.c and json.c */
char *pack_text(char *out, const char *text);
char *pack_number(char *out, int64_t number);
Text unpack_text(const char **at, const char *end);
void unpack_fields(Message *, const char *at, const char *end);
void json_fields(Message *, const char *at, const char *end);
Text json_text(const char *at, const char *end, const char *quoted_key);

/* player.c */
void player_hears(Client *, const Message *);
void players_flood(void);
void players_play(int from_ms, int to_ms);
void players_stop(void);
bool players_bet_when_due(void);
void players_react(int every_ms);
bool players_react_when_due(void);

/* tally.c */
void tally_latency(double ms);
void tally_wave(const Client *, const Message *);
void tally_report(void);
