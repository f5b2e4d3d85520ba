/* What a client does at the table, whichever dialect it speaks. */
#include "driver.h"

enum { WHEEL_MS = 1 << 16 };

static enum { WATCHING, FLOODING, PLAYING, REACTING } mode;
static int earliest_ms, latest_ms, waiting;
static Client *wheel[WHEEL_MS]; /* Planned bets, by their millisecond. */
static int64_t wheel_at;
static double reaction_due, between_reactions;

/* $3 to $7, and never the same twice running. */
static int64_t stake_for(int64_t rev) { return 300 + rev % 5 * 100; }

static void bet(Client *client, double due) {
    client->bet_due = due;
    client->bet_round = client->round;
    run.bets++;
    run.dialect->bet(client, stake_for(++client->rev));
}

static void plan_bet(Client *client) {
    int64_t due = client->closes_at - latest_ms - random() % (earliest_ms - latest_ms + 1);
    int64_t now = now_ms();
    if (!waiting) wheel_at = now;
    if (client->scheduled || client->closes_at - latest_ms < now) return;
    if (due < now) due = now;
    if (due - wheel_at >= WHEEL_MS) fail("cannot plan a bet %ld ms ahead", (long)(due - wheel_at));
    if (due < wheel_at) due = wheel_at;
    client->scheduled = true;
    client->next_due = wheel[due % WHEEL_MS];
    wheel[due % WHEEL_MS] = client;
    waiting++;
}

/* Latency counts from the planned time, so a late driver cannot flatter the server. */
bool players_bet_when_due(void) {
    for (int64_t now = waiting ? now_ms() : 0; waiting && wheel_at <= now; wheel_at++) {
        for (Client *client = wheel[wheel_at % WHEEL_MS]; client; client = client->next_due) {
            client->scheduled = false;
            waiting--;
            if (mode == PLAYING && !client->bet_due) bet(client, wheel_at);
        }
        wheel[wheel_at % WHEEL_MS] = NULL;
    }
    return waiting;
}

void players_flood(void) {
    mode = FLOODING;
    for (int i = 0; i < run.opened; i++) bet(&run.clients[i], now_ms());
}

void players_play(int from_ms, int to_ms) {
    mode = PLAYING;
    earliest_ms = from_ms;
    latest_ms = to_ms;
}

void players_react(int every_ms) {
    mode = REACTING;
    reaction_due = now_ms();
    between_reactions = (double)every_ms / run.opened;
}

bool players_react_when_due(void) {
    static int next;
    if (mode != REACTING) return false;
    for (double now = now_ms(); reaction_due <= now; reaction_due += between_reactions)
        react(&run.clients[next++ % run.opened]);
    return true;
}

void players_stop(void) { mode = WATCHING; }

static void hear_ack(Client *client, const Message *ack) {
    bool funds_hold = ack->balance + ack->stake == client->funds;
    if (!client->bet_due) fail("client %d got an ack for no bet", client->number);
    double now = now_ms();
    if (ack->round == client->bet_round && ack->rev == client->rev &&
        ack->stake == stake_for(client->rev) && (funds_hold || client->settled_round == ack->round)) {
        run.acks++;
        client->acked_rev = ack->rev;
        client->acked_stake = ack->stake;
        tally_latency(now - client->bet_due);
    } else {
        run.wrong_acks++;
    }
    client->bet_due = 0;
    if (mode == FLOODING) bet(client, now);
}

static void hear_refusal(Client *client, const Message *error) {
    snprintf(run.last_refusal, sizeof run.last_refusal, "%.*s", (int)error->code.size, error->code.at);
    if (!client->bet_due) fail("client %d was refused: %s", client->number, run.last_refusal);
    client->bet_due = 0;
    run.refusals++;
}

static void hear_window(Client *client, const Message *message) {
    client->round = message->round;
    client->closes_at = message->closes_at;
    if (mode == PLAYING) plan_bet(client);
}

static void hear_snapshot(Client *client, const Message *snapshot) {
    if (client->stage == SEATED) {
        /* Unasked: events were skipped, unless it only brings a contest's chips. */
        run.gaps += snapshot->seq != client->seq;
        tally_wave(client, &(Message){.type = snapshot->type, .round = snapshot->round});
    } else {
        client->stage = SEATED;
        run.seated++;
        run.seated_at[client->table]++;
        run.restored += snapshot->rev == client->acked_rev && snapshot->stake == client->acked_stake &&
                        snapshot->balance + snapshot->stake == client->funds;
    }
    client->funds = snapshot->balance + snapshot->stake;
    client->seq = snapshot->seq;
    hear_window(client, snapshot);
}

void player_hears(Client *client, const Message *message) {
    run.messages++;
    if (is(message->type, "bet_ok")) {
        hear_ack(client, message);
    } else if (is(message->type, "snapshot")) {
        hear_snapshot(client, message);
    } else if (message->seq) {
        run.gaps += message->seq != client->seq + 1;
        client->seq = message->seq;
        if (is(message->type, "betting_open")) hear_window(client, message);
        tally_wave(client, message);
    } else if (is(message->type, "settled")) {
        client->funds = message->balance;
        client->settled_round = message->round;
        client->acked_rev = client->acked_stake = 0;
        tally_wave(client, message);
    } else if (is(message->type, "place")) {
        run.wrong_places += message->chips != client->funds;
        tally_wave(client, &(Message){.type = message->type, .round = message->played});
    } else if (is(message->type, "welcome")) {
        snprintf(client->token, sizeof client->token, "%.*s", (int)message->token.size, message->token.at);
    } else if (is(message->type, "error")) {
        hear_refusal(client, message);
    }
}
