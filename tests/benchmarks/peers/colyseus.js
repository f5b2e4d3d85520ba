import { Room, defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { queueBet } from "./batching.js";
import { login, obey, placeBet, settings, snapshot } from "./house.js";

const { table } = settings.snapshot;

class TableRoom extends Room {
  autoDispose = false;

  static async onAuth(_token, options) {
    return (await login(options)) ?? true;
  }

  onCreate() {
    this.onMessage(
      "bet",
      settings.batched
        ? (client, bet) => queueBet(client, table, bet)
        : async (client, bet) => client.send(...(await placeBet(client.auth, table, bet))),
    );
  }

  async onJoin(client) {
    if (client.auth) client.send("welcome", client.auth);
    client.send("snapshot", await snapshot(client.auth));
  }
}

const server = defineServer({
  greet: false,
  transport: new WebSocketTransport({ pingInterval: settings.ping_seconds * 1000 }),
  rooms: { [table]: defineRoom(TableRoom) },
});
await server.listen(settings.port, "127.0.0.1");
const room = matchMaker.getLocalRoomById((await matchMaker.createRoom(table, {})).roomId);
await obey((type, event) => room.broadcast(type, event));
