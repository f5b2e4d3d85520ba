/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{A as $,B as m,G as h,R as p,S as c,T as d,f as n,i as t,j as o,k as a,pa as f}from"/static/table-chunk-OIXVSDRY.js";function _(e){let r=Object.entries(e).map(([s,l])=>`${s.startsWith("by_")?o(t.byMargin,s.slice(3)):a(t.ways,s)} (${l?`${l}:1`:t.push.toLowerCase()})`.replaceAll(" "," "));return r.length>1?r.join(t.comma):""}function I({shoe:{rules:e,paytable:r},odds:s}){let l=i=>i==="banker"?c(e):[a(t.winsWhen,i,""),_(r[i]??{})].filter(Boolean);return n`<div class="rules-card">
    ${e.on_tie==="lose"&&n`<p class="warning">${t.tiesLose}</p>`}
    <ul>
      <li>${d(e)}</li>
      <li>${o(t.perSpot,$(e))}</li>
      ${e.on_tie==="push"&&n`<li>${t.tiesPush}</li>`}
      ${e.side_bets_until_hand!==null&&n`<li>${o(t.sideBetsUntil,e.side_bets_until_hand)}</li>`}
    </ul>
    <table class="ledger">
      <tr><th>${t.bet}</th><th>${t.pays}</th>${s&&n`<th>${t.houseEdge}</th>`}</tr>
      ${f(e).map(i=>n`<tr>
          <th scope="row">${h(i)}${l(i).map(u=>n`<small>${u}</small>`)}</th>
          <td>${p(i,e,r)}</td>
          ${s&&n`<td>${s[i]&&m(s[i].house_edge,2)}</td>`}
        </tr>`)}
    </table>
    ${s&&n`<p class="aside">${t.edgeNote}</p>`}
  </div>`}export{I as RulesCard};
