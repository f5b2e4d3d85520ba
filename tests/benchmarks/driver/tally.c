/* What the driver saw, as JSON lines. */
#include "driver.h"

enum { BUCKETS_PER_MS = 50, BUCKETS = 10000 * BUCKETS_PER_MS, WAVES_IN_FLIGHT = 32 };

static uint32_t latencies[BUCKETS];
static long samples;
static double slowest;

void tally_latency(double ms) {
    long bucket = ms < 0 ? 0 : ms * BUCKETS_PER_MS;
    latencies[bucket < BUCKETS ? bucket : BUCKETS - 1]++;
    samples++;
    if (ms > slowest) slowest = ms;
}

static double percentile(double fraction) {
    long seen = 0;
    for (int bucket = 0; samples && bucket < BUCKETS - 1; bucket++)
        if ((seen += latencies[bucket]) >= fraction * samples) return (bucket + 1.0) / BUCKETS_PER_MS;
    return slowest;
}

/* Counts run from the start, and latencies from the last report. */
void tally_report(void) {
    printf("{\"at\":%.3f,\"seated\":%d,\"bets\":%ld,\"acks\":%ld,\"refusals\":%ld,"
           "\"last_refusal\":\"%s\",\"wrong_acks\":%ld,\"restored\":%ld,\"gaps\":%ld,"
           "\"wrong_places\":%ld,\"bytes\":%ld,"
           "\"retries\":%ld,\"messages\":%ld,\"p50\":%.2f,\"p99\":%.2f,\"slowest\":%.2f}\n",
           now_ms(), run.seated, run.bets, run.acks, run.refusals, run.last_refusal, run.wrong_acks,
           run.restored, run.gaps, run.wrong_places, run.bytes, run.retries, run.messages, percentile(0.5),
           percentile(0.99), slowest);
    if (samples) memset(latencies, 0, sizeof latencies);
    samples = slowest = 0;
}

/* One event on its way to everyone at a table. Three kinds have no seq, and take the last slots. */
typedef struct { int64_t number; int heard; double first; } Wave;

void tally_wave(const Client *client, const Message *message) {
    static Wave (*waves)[WAVES_IN_FLIGHT + 3];
    if (!waves) waves = calloc(run.tables, sizeof *waves);
    int last = WAVES_IN_FLIGHT + (is(message->type, "settled") ? 0 : is(message->type, "place") ? 1 : 2);
    Wave *wave = &waves[client->table][message->seq ? message->seq % WAVES_IN_FLIGHT : last];
    int64_t number = message->seq ? message->seq : message->round + 1;
    if (wave->number != number) *wave = (Wave){number, 0, now_ms()};
    if (++wave->heard != run.seated_at[client->table]) return;
    printf("{\"wave\":\"%.*s\",\"table\":%d,\"round\":%ld,\"heard\":%d,\"first\":%.3f,\"last\":%.3f,"
           "\"closes_at\":%ld,\"messages\":%ld,\"bytes\":%ld}\n",
           (int)message->type.size, message->type.at, client->table, (long)message->round,
           wave->heard, wave->first, now_ms(), (long)client->closes_at, run.messages, run.bytes);
}
