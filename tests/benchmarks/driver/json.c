/* Reads the peers' JSON, which is compact, has no escapes, and uses each key once. */
#include "driver.h"

static const char *value_of(const char *at, const char *end, const char *quoted_key) {
    const char *key = memmem(at, end - at, quoted_key, strlen(quoted_key));
    return key ? key + strlen(quoted_key) + 1 : NULL;
}

static Text quoted(const char *quote, const char *end) {
    const char *close = memchr(quote + 1, '"', end - quote - 1);
    if (!close) fail("a message ends in the middle of a string");
    return (Text){quote + 1, close - quote - 1};
}

Text json_text(const char *at, const char *end, const char *quoted_key) {
    const char *value = value_of(at, end, quoted_key);
    if (!value) fail("no %s in %.*s", quoted_key, (int)(end - at), at);
    return quoted(value, end);
}

/* Reads `["type",{...}]`. */
void json_fields(Message *message, const char *at, const char *end) {
    while ((at = memchr(at, '"', end - at))) {
        Text key = quoted(at, end), text = {0};
        at = key.at + key.size + 1;
        if (*at != ':') {
            message->type = key;
            continue;
        }
        int64_t number = 0;
        for (at++; *at >= '0' && *at <= '9'; at++) number = number * 10 + *at - '0';
        if (*at == '"') text = quoted(at, end), at = text.at + text.size + 1;

        if (is(key, "seq")) message->seq = number;
        else if (is(key, "round")) message->round = number;
        else if (is(key, "rev")) message->rev = number;
        else if (is(key, "banker")) message->stake = number;
        else if (is(key, "balance")) message->balance = number;
        else if (is(key, "closes_at")) message->closes_at = number;
        else if (is(key, "token")) message->token = text;
        else if (is(key, "code")) message->code = text;
    }
}
