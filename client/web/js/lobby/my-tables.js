// The private tables that a player owns or has sat at.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { TableTitle } from "../parts/frame.js";
import { linkTo } from "../place.js";
import { sendOrder } from "../wire/order.js";
import { date } from "../words/figures.js";
import { fill, words } from "../words/language.js";
import { orderProblem } from "../words/owner.js";

/** @typedef {import("../wire/connection.js").Connection} Connection */

const POLL_MS = 10_000;
const AT_FIRST = 6;

/** For a connection that has logged in. @param {{ connection: Connection }} props */
export function MyTables({ connection }) {
  const [tables, setTables] = useState(/** @type {Wire.MyTable[]} */ ([]));
  const [showsAll, setShowsAll] = useState(false);
  useEffect(() => {
    if (!connection.live) return;
    async function read() {
      if (document.hidden) return;
      const reply = await connection.ask("get_my_tables");
      if (reply.type !== "error") setTables(reply.tables);
    }
    read();
    const timer = setInterval(read, POLL_MS);
    document.addEventListener("visibilitychange", read);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", read);
    };
  }, [connection.live]);

  if (!tables.length) return null;
  const openFirst = [...tables].sort((a, b) => Number(a.closed) - Number(b.closed));
  const shown = showsAll ? openFirst : openFirst.slice(0, AT_FIRST);
  return html`<section class="my-tables">
    <h2>${words.yourTables}</h2>
    <ul>${shown.map((one) => html`<${MyTable} key=${one.table} connection=${connection} ...${one} />`)}</ul>
    ${shown.length < tables.length && html`<button class="button" onClick=${() => setShowsAll(true)}>${words.moreTables}</button>`}
  </section>`;
}

/** @param {Wire.MyTable & { connection: Connection }} props */
function MyTable({ connection, table, title, owned, closed, players, at }) {
  const [refusal, setRefusal] = useState(/** @type {Wire.Refusal | null} */ (null));
  async function reopen() {
    const reply = await sendOrder(connection, "update_table", { table, closed: false });
    if (reply.type === "error") setRefusal(reply);
    else location.assign(linkTo("table", { table }));
  }
  const facts = [
    owned && words.youHost,
    closed ? words.closed : players > 0 && fill(words.playingNow, players),
    (closed || !players) && date(at),
  ];
  return html`<li class=${closed ? "" : "baize"}>
    <div>
      <h3><${TableTitle} title=${title} /></h3>
      <p>${facts.filter(Boolean).join(" · ")}</p>
    </div>
    ${closed && html`<a class="button" href=${linkTo("history", { table })}>${words.history}</a>`}
    ${closed && owned && html`<button class="button" onClick=${reopen}>${words.reopen}</button>`}
    ${!closed && html`<a class="button primary" href=${linkTo("table", { table })}>${words.play}</a>`}
    ${refusal && html`<p class="problem" role="alert">${orderProblem(refusal)}</p>`}
  </li>`;
}
