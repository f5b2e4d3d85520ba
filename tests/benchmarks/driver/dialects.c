/* The same messages, as each framework's own client would frame them. Tables are t0, t1, ... */
#include "driver.h"

enum { MAP = 0x80, LONGEST = 256 };

static char *put_digits(char *out, int64_t number) {
    if (number > 9) out = put_digits(out, number / 10);
    *out = '0' + number % 10;
    return out + 1;
}

static char *pack_table(char *out, const Client *client) {
    char name[16] = "t";
    put_digits(name + 1, client->table);
    return pack_text(pack_text(out, "table"), name);
}

static char *pack_round(char *out, const Client *client) {
    return pack_number(pack_text(pack_table(out, client), "round"), client->round);
}

static char *pack_bet(char *out, const Client *client, int64_t stake) {
    out = pack_number(pack_text(pack_round(out, client), "rev"), client->rev);
    out = pack_text(out, "stakes");
    *out++ = MAP | 1;
    return pack_number(pack_text(out, "banker"), stake);
}

/* This project's protocol, which the stock `websockets` peer and the floor speak too. */

static char *pack_request(char *out, const char *type, int fields) {
    *out++ = MAP | (1 + fields);
    return pack_text(pack_text(out, "type"), type);
}

static void native_greet(Client *client) {
    char out[LONGEST], name[32], *end;
    if (run.players) {
        sprintf(name, "Player %d", client->number);
        end = pack_text(pack_request(out, "login", 1), *client->token ? "token" : "name");
        end = pack_text(end, *client->token ? client->token : name);
        connection_send(client, BINARY, out, end - out);
    }
    end = pack_table(pack_request(out, "join", 1), client);
    connection_send(client, BINARY, out, end - out);
}

static void native_receive(Client *client, const char *payload, size_t size) {
    Message message = {0};
    unpack_fields(&message, payload, payload + size);
    player_hears(client, &message);
}

static void native_bet(Client *client, int64_t stake) {
    char out[LONGEST], *end = pack_bet(pack_request(out, "bet", 4), client, stake);
    connection_send(client, BINARY, out, end - out);
}

void react(Client *client) {
    static const char *const emotes[] = {"clap", "cheer", "fire", "laugh", "wow", "cry", "luck", "monkey"};
    char out[LONGEST], *end = pack_text(pack_table(pack_request(out, "react", 2), client), "emote");
    end = pack_text(end, emotes[random() % 8]);
    connection_send(client, BINARY, out, end - out);
}

void press_deal(Client *client) {
    char out[LONGEST], *end = pack_round(pack_request(out, "ready", 2), client);
    connection_send(client, BINARY, out, end - out);
}

/* Colyseus: a code, the type, then a map. The login went with the seat's reservation. */

enum { JOIN_ROOM = 10, ROOM_DATA = 13 };

static void await_greeting(Client *client) { (void)client; }

static void colyseus_receive(Client *client, const char *payload, size_t size) {
    const char *at = payload + 1, *end = payload + size;
    if (*payload == JOIN_ROOM) {
        connection_send(client, BINARY, payload, 1);
        return;
    }
    if (*payload != ROOM_DATA) fail("Colyseus sent code %d: %.*s", *payload, (int)size - 1, at);
    Message message = {.type = unpack_text(&at, end)};
    unpack_fields(&message, at, end);
    player_hears(client, &message);
}

static void colyseus_bet(Client *client, int64_t stake) {
    char out[LONGEST], *end = pack_text(out + 1, "bet");
    out[0] = ROOM_DATA;
    *end++ = MAP | 4;
    end = pack_bet(end, client, stake);
    connection_send(client, BINARY, out, end - out);
}

/* Socket.IO: an Engine.IO digit, a Socket.IO digit, an acknowledgement's id, then JSON. */

static void socketio_receive(Client *client, const char *payload, size_t size) {
    char out[LONGEST] = "40";
    Message message = {0};
    Text kind = {payload, payload[0] == '4' ? 2 : 1};
    if (is(kind, "42") || is(kind, "43")) {
        json_fields(&message, payload, payload + size);
        player_hears(client, &message);
        return;
    }
    if (is(kind, "0")) {
        if (*client->token) sprintf(out, "40{\"token\":\"%s\"}", client->token);
        else if (run.players) sprintf(out, "40{\"name\":\"Player %d\"}", client->number);
    } else if (is(kind, "40")) {
        sprintf(out, "42[\"join\",{\"table\":\"t%d\"}]", client->table);
    } else if (is(kind, "2")) {
        strcpy(out, "3");
    } else {
        fail("Socket.IO sent %.*s", (int)size, payload);
    }
    connection_send(client, TEXT, out, strlen(out));
}

static void socketio_bet(Client *client, int64_t stake) {
    char out[LONGEST], *end = put_digits(stpcpy(out, "42"), client->rev);
    end = put_digits(stpcpy(end, "[\"bet\",{\"table\":\"t"), client->table);
    end = put_digits(stpcpy(end, "\",\"round\":"), client->round);
    end = put_digits(stpcpy(end, ",\"rev\":"), client->rev);
    end = stpcpy(put_digits(stpcpy(end, ",\"stakes\":{\"banker\":"), stake), "}}]");
    connection_send(client, TEXT, out, end - out);
}

static const Dialect dialects[] = {
    {"native", "/ws", "Sec-WebSocket-Protocol: baccarat.v1.msgpack\r\n", false,
     native_greet, native_receive, native_bet},
    {"colyseus", NULL, "", true, await_greeting, colyseus_receive, colyseus_bet},
    {"socket.io", "/socket.io/?EIO=4&transport=websocket", "", false,
     await_greeting, socketio_receive, socketio_bet},
};

const Dialect *dialect_named(const char *name) {
    for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++)
        if (!strcmp(dialects[i].name, name)) return &dialects[i];
    fail("no dialect is called %s", name);
}
