/* floor PORT: the least that a broadcast can cost. One send() to each socket, and nothing else.
 *
 * It knows only the driver, whose handshake key is fixed. Its input is short websocket frames:
 * the first is the snapshot for those who join, and the rest go to everyone.
 */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char UPGRADED[] = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n";

typedef struct { unsigned char bytes[512]; size_t size; } Frame;

static void require(int holds, const char *what) {
    if (!holds) perror(what), exit(1);
}

static Frame read_frame(void) {
    Frame frame = {0};
    if (read(STDIN_FILENO, frame.bytes, 2) != 2) exit(0);
    frame.size = 2 + read(STDIN_FILENO, frame.bytes + 2, frame.bytes[1]);
    return frame;
}

static void answer(int client, const void *reply, size_t size) {
    char request[1024];
    require(recv(client, request, sizeof request, 0) > 0 && send(client, reply, size, 0) > 0, "join");
}

int main(int count, char **arguments) {
    require(count == 2, "usage: floor PORT");
    struct sockaddr_in address = {AF_INET, htons(atoi(arguments[1])), {htonl(INADDR_LOOPBACK)}, {0}};
    int listener = socket(AF_INET, SOCK_STREAM, 0), *clients = NULL, joined = 0;
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    require(!bind(listener, (void *)&address, sizeof address) && !listen(listener, 4096), "listen");
    puts("ready");
    fflush(stdout);

    Frame snapshot = read_frame();
    struct pollfd sources[] = {{listener, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    while (poll(sources, 2, -1) > 0) {
        if (sources[0].revents) {
            clients = realloc(clients, (joined + 1) * sizeof *clients);
            int client = clients[joined++] = accept(listener, NULL, NULL);
            answer(client, UPGRADED, sizeof UPGRADED - 1);
            answer(client, snapshot.bytes, snapshot.size);
        } else {
            Frame frame = read_frame();
            for (int i = 0; i < joined; i++)
                require(send(clients[i], frame.bytes, frame.size, 0) > 0, "send");
        }
    }
}
