// Plays the vectors on standard input through slip.js, as tests/client/test_slip.py does in Python.

import { readFileSync } from "node:fs";
import { chipInHand, Slip } from "../../client/web/js/table/slip.js";

function play({ rules, chips, spots, funds, steps }) {
  const staked = () => Object.values(slip.accepted).reduce((sum, cents) => sum + cents, 0);
  const slip = new Slip(() => ({ rules, spots, balance: funds - staked() }));
  return steps.map(([name, ...values]) => {
    const method = name.replace(/_(.)/, (_, letter) => letter.toUpperCase());
    if (name === "tap") values[1] = chipInHand(chips, rules, slip.funds, values[1]);
    if (name === "refuse") values.unshift(slip.sent ?? {});
    const refusal = slip[name === "tap" ? "add" : method](...values);
    slip.nextBet();
    return {
      refusal: refusal && { spot: null, ...refusal },
      stakes: slip.stakes,
      sent: slip.sent,
      can_undo: slip.canUndo,
    };
  });
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
