/* One client's socket: the HTTP before the upgrade, and websocket frames after it. */
#include "driver.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80, MASKED = 0x80, LONGEST_READ = 1 << 20 };

static void dial(Client *client, Stage stage) {
    struct sockaddr_in server = {AF_INET, htons(run.port), {htonl(INADDR_LOOPBACK)}, {0}};
    client->stage = stage;
    client->socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (client->socket < 0) fail("client %d has no socket: %m", client->number);
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* Closing resets, so that no port is left in TIME_WAIT for the next trial. */
    setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    if (connect(client->socket, (void *)&server, sizeof server) && errno != EINPROGRESS)
        fail("client %d cannot connect: %m", client->number);
    epoll_ctl(run.epoll, EPOLL_CTL_ADD, client->socket, &(struct epoll_event){EPOLLOUT, {client}});
}

void connection_open(Client *client) {
    dial(client, run.dialect->reserves_seat ? RESERVING : UPGRADING);
}

void connection_drop(Client *client) {
    if (client->stage == SEATED) run.seated--, run.seated_at[client->table]--;
    close(client->socket);
    client->unread_size = 0;
    client->stage = CLOSED;
}

static void lost(Client *client) {
    if (client->stage == SEATED) fail("the server dropped client %d", client->number);
    if (++run.retries > run.opened) fail("the server keeps dropping clients as they join");
    connection_drop(client);
    connection_open(client);
}

/* Requests are small and few are unanswered, so the socket's buffer always has room. A reset
 * shows in the next read. */
static void put(Client *client, const char *bytes, size_t size) {
    ssize_t sent = send(client->socket, bytes, size, MSG_NOSIGNAL);
    if (sent != (ssize_t)size && (sent >= 0 || errno == EAGAIN))
        fail("the server has stopped reading client %d", client->number);
}

void connection_send(Client *client, int opcode, const char *payload, size_t size) {
    static const char mask[4] = {0x37, 0x7a, 0x21, 0x3d}; /* Not zero, which `ws` would skip. */
    char frame[512], *at = frame;
    *at++ = FINAL | opcode;
    *at++ = MASKED | (size < 126 ? size : 126);
    if (size >= 126) *at++ = size >> 8, *at++ = size;
    at = mempcpy(at, mask, 4);
    for (size_t i = 0; i < size; i++) *at++ = payload[i] ^ mask[i % 4];
    put(client, frame, at - frame);
}

static void ask_for_seat(Client *client) {
    char body[200] = "{}", request[512];
    if (*client->token) sprintf(body, "{\"token\":\"%s\"}", client->token);
    else if (run.players) sprintf(body, "{\"name\":\"Player %d\"}", client->number);
    put(client, request, sprintf(request,
        "POST /matchmake/join/t%d HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n"
        "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
        client->table, run.port, strlen(body), body));
}

static void take_seat(Client *client, const char *body, const char *end) {
    Text process = json_text(body, end, "\"processId\""), room = json_text(body, end, "\"roomId\"");
    Text session = json_text(body, end, "\"sessionId\"");
    snprintf(client->path, sizeof client->path, "/%.*s/%.*s?sessionId=%.*s", (int)process.size,
             process.at, (int)room.size, room.at, (int)session.size, session.at);
    connection_drop(client);
    dial(client, UPGRADING);
}

static void ask_to_upgrade(Client *client) {
    char request[600];
    put(client, request, sprintf(request,
        "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n%s\r\n",
        run.dialect->reserves_seat ? client->path : run.dialect->path, run.port,
        run.dialect->headers));
}

/* This and read_frame return the bytes used, or 0 if more must arrive first. */
static size_t read_response(Client *client, const char *at, const char *end) {
    const char *blank = memmem(at, end - at, "\r\n\r\n", 4);
    if (!blank) return 0;
    if (memcmp(at, client->stage == RESERVING ? "HTTP/1.1 200" : "HTTP/1.1 101", 12))
        fail("client %d was turned away: %.*s", client->number, (int)(end - at), at);
    if (client->stage == RESERVING) {
        if (end[-1] != '}') return 0;
        take_seat(client, blank, end);
        return end - at;
    }
    client->stage = JOINING;
    run.dialect->greet(client);
    return blank + 4 - at;
}

static size_t read_frame(Client *client, const char *at, const char *end) {
    const uint8_t *bytes = (const uint8_t *)at;
    size_t have = end - at;
    if (have < 2) return 0;
    size_t size = bytes[1], header = size < 126 ? 2 : size == 126 ? 4 : 10;
    if (have < header) return 0;
    if (header > 2) size = 0;
    for (size_t i = 2; i < header; i++) size = size << 8 | bytes[i];
    if (have < header + size) return 0;

    switch (bytes[0]) {
    case FINAL | TEXT:
    case FINAL | BINARY: run.dialect->receive(client, at + header, size); break;
    case FINAL | PING: connection_send(client, PONG, at + header, size); break;
    case FINAL | CLOSE:
        fail("the server closed client %d with code %d", client->number,
             size < 2 ? 0 : bytes[2] << 8 | bytes[3]);
    default: fail("client %d got a frame that starts 0x%02x", client->number, bytes[0]);
    }
    return header + size;
}

void connection_ready(Client *client, uint32_t events) {
    static char buffer[LONGEST_READ];
    if (events & EPOLLOUT) {
        epoll_ctl(run.epoll, EPOLL_CTL_MOD, client->socket, &(struct epoll_event){EPOLLIN, {client}});
        (client->stage == RESERVING ? ask_for_seat : ask_to_upgrade)(client);
        return;
    }
    size_t kept = client->unread_size;
    if (kept) memcpy(buffer, client->unread, kept);
    ssize_t size = recv(client->socket, buffer + kept, sizeof buffer - kept, 0);
    if (size <= 0) {
        if (!size || errno != EAGAIN) lost(client);
        return;
    }
    run.bytes += size;

    const char *at = buffer, *end = buffer + kept + size;
    for (size_t used = 1; used && at < end; at += used)
        used = (client->stage < JOINING ? read_response : read_frame)(client, at, end);
    if ((client->unread_size = end - at))
        client->unread = memcpy(realloc(client->unread, end - at), at, end - at);
}
