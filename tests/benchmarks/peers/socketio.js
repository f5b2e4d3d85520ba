import { once } from "node:events";
import { createServer } from "node:http";
import { Server } from "socket.io";
import { login, obey, placeBet, refusal, settings, snapshot } from "./house.js";

const http = createServer();
const io = new Server(http, { transports: ["websocket"], pingInterval: settings.ping_seconds * 1000 });

// Socket.IO's advice for saving memory: let go of the first HTTP request.
io.engine.on("connection", (connection) => {
  connection.request = null;
});

io.use((socket, next) => {
  login(socket.handshake.auth).then((player) => {
    socket.data.player = player;
    next();
  }, next);
});

io.on("connection", (socket) => {
  const { data } = socket;
  if (data.player) socket.emit("welcome", data.player);
  socket.on("join", async ({ table }) => {
    if (table !== settings.snapshot.table) return socket.emit(...refusal("no_such_table"));
    socket.join(table);
    data.table = table;
    socket.emit("snapshot", await snapshot(data.player));
  });
  socket.on("bet", async (bet, acknowledge) => acknowledge(...(await placeBet(data.player, data.table, bet))));
});

await once(http.listen(settings.port, "127.0.0.1"), "listening");
await obey((type, event) => io.to(event.table).emit(type, event));
