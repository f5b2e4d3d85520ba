/* As much MessagePack as the driver's messages need. */
#include "driver.h"

static char *pack_big_endian(char *out, int tag, uint64_t number, int size) {
    *out++ = tag;
    while (size--) *out++ = number >> 8 * size;
    return out;
}

char *pack_number(char *out, int64_t number) {
    if (number < 128) return pack_big_endian(out, number, 0, 0);
    return number < 65536 ? pack_big_endian(out, 0xcd, number, 2)
                          : pack_big_endian(out, 0xce, number, 4);
}

char *pack_text(char *out, const char *text) {
    size_t size = strlen(text);
    out = size < 32 ? pack_big_endian(out, 0xa0 | size, 0, 0) : pack_big_endian(out, 0xd9, size, 1);
    return mempcpy(out, text, size);
}

/* The head of one value. A map or an array is followed by `inner` more values. */
typedef struct { int64_t number; Text text; size_t inner; } Value;

static uint64_t big_endian(const char **at, int size) {
    uint64_t number = 0;
    while (size--) number = number << 8 | (uint8_t)*(*at)++;
    return number;
}

static inline Value next(const char **at, const char *end) {
    if (*at >= end) fail("a message ends in the middle of a value");
    Value value = {0};
    uint8_t tag = *(*at)++;
    switch (tag) {
    case 0x00 ... 0x7f: case 0xe0 ... 0xff: value.number = (int8_t)tag; break;
    case 0x80 ... 0x8f: value.inner = 2 * (tag & 15); break;
    case 0x90 ... 0x9f: value.inner = tag & 15; break;
    case 0xa0 ... 0xbf: value.text.size = tag & 31; break;
    case 0xc0: case 0xc2: case 0xc3: break;
    case 0xcb: { /* JavaScript writes large integers as doubles. */
        union { uint64_t bits; double real; } wide = {big_endian(at, 8)};
        value.number = wide.real;
        break;
    }
    case 0xcc ... 0xcf: value.number = big_endian(at, 1 << (tag - 0xcc)); break;
    case 0xd0 ... 0xd3: {
        int size = 1 << (tag - 0xd0), spare = 64 - 8 * size;
        value.number = (int64_t)(big_endian(at, size) << spare) >> spare;
        break;
    }
    case 0xd9 ... 0xdb: value.text.size = big_endian(at, 1 << (tag - 0xd9)); break;
    case 0xdc: case 0xdd: value.inner = big_endian(at, 2 << (tag - 0xdc)); break;
    case 0xde: case 0xdf: value.inner = 2 * big_endian(at, 2 << (tag - 0xde)); break;
    default: fail("a message has the MessagePack tag 0x%02x", tag);
    }
    value.text.at = *at;
    *at += value.text.size;
    return value;
}

Text unpack_text(const char **at, const char *end) { return next(at, end).text; }

void unpack_fields(Message *message, const char *at, const char *end) {
    for (size_t pairs = next(&at, end).inner / 2; pairs--;) {
        Text key = next(&at, end).text;
        Value value = next(&at, end);
        if (is(key, "type")) message->type = value.text;
        else if (is(key, "seq")) message->seq = value.number;
        else if (is(key, "round")) message->round = value.number;
        else if (is(key, "rev")) message->rev = value.number;
        else if (is(key, "balance")) message->balance = value.number;
        else if (is(key, "closes_at")) message->closes_at = value.number;
        else if (is(key, "played")) message->played = value.number;
        else if (is(key, "chips")) message->chips = value.number;
        else if (is(key, "token")) message->token = value.text;
        else if (is(key, "code")) message->code = value.text;
        else if (is(key, "stakes") && value.inner == 2) {
            bool banker = is(next(&at, end).text, "banker");
            message->stake = banker * next(&at, end).number;
            continue;
        }
        if (is(message->type, "pool") || is(message->type, "leaderboard")) return; /* Long, and unused. */
        for (size_t left = value.inner; left; left--) left += next(&at, end).inner;
    }
}
