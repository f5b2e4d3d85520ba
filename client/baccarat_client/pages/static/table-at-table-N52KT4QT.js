/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as m,b as y,c as $,d as O,e as P,f as B,g as L,h as M}from"/static/table-chunk-3WC6SJPE.js";import{a as I}from"/static/table-chunk-T3Z5YNHE.js";import{P as _,ba as x,ca as g,d as v,f as s,i as b,j as d,oa as k,p as f,q as u,r as W,x as p}from"/static/table-chunk-OIXVSDRY.js";var w=3;function N({leaders:n,total:a},e){let r=n.filter(o=>o.rank===e),t=n.length<a&&n[n.length-1].rank===e;return{people:r,more:t?"+":""}}function A(n){let a=m();if(n.contest.outcome==="abandoned")return a.noWinner;let{people:e,more:r}=N(n,1),t=e.map(i=>f(i,n.leaders)).join(b.comma),c=e.length>w?d(a.many,e.length+r):t;return d(e.length>1?a.shareWin:a.wins,c)}function R(n){let{contest:a,leaders:e}=n;function r(t){let{people:o,more:c}=N(n,t),i=o.slice(0,o.length>w?w-1:void 0),l=o.length-i.length;return o.length>0&&s`<li class="step" data-rank=${t}>
        ${i.map(h=>s`<${u} person=${h} among=${e} />`)}
        ${l>0&&s`<span>${d(b.moreBackers,l+c)}</span>`}
        <div class="block"><b>${t}</b><span>${p(o[0].chips)}</span></div>
      </li>`}return s`<div class="podium">
    <h2>${A(n)}</h2>
    <p>${L(a)}</p>
    ${a.outcome!=="abandoned"&&s`<ol>${[1,2,3].map(r)}</ol>`}
  </div>`}function C({rank:n,chips:a,shared_with:e,behind:r,ahead:t},o){let c=m(),i=o.find(h=>h.chips===a+(r??0))?.rank,l=[r&&s`<span class="down">▲ ${d(c.behind,p(r),i?$(i):c.nextPlace)}</span>`,t&&s`<span class="up">▼ ${d(c.ahead,p(t),$(n+e+1))}</span>`].filter(Boolean);return l.length?l:s`<span>${e>0&&c.level}</span>`}function tn({session:n,view:{contest:a}}){if(!a)return null;let[e,{place:r,leaderboard:t}]=[m(),n.feed],[o,c]=t?.leaders??[],i=r&&(r.shared_with?d(e.tied,$(r.rank)):$(r.rank)),l=r?s`<span class="own-place"><b key=${r.rank}>${i}</b><span>${d(e.ofField,y(t?.entrants??0))}</span></span>
        <span class="gaps">${C(r,t?.leaders??[])}</span>`:s`<span class="gaps">${o&&s`<b>${e.watching}</b>${c?.rank===1?s`<span>${d(e.sharedLead,p(o.chips))}</span>`:s`<${W} text=${d(e.leader,f(o,k(n)),p(o.chips))} />`}`}</span>`;return s`<button class="place-bar ${O(a)?"last-hands":""}" title=${e.leaderboard} onClick=${()=>n.open("players")}>
    ${l}
    <span class="to-play" aria-live="polite"><b>${P(a)}</b><span>${B(a)}</span></span>
  </button>`}function on({session:n}){let[a,{place:e,leaderboard:r},t]=[m(),n.feed,n.identity.player],o=r?.leaders??[],i=t&&e&&!o.some(l=>l.player_id===t.player_id)?[...o,{...t,...e}]:o;return s`<section class="standings">
    <h2>${a.leaderboard}<a href=${g("contest",{round:r?.contest})}><span>${d(a.entrants,y(r?.entrants??0))}</span></a></h2>
    <ol tabindex="0" aria-label=${a.leaderboard}>
      ${i.map(l=>s`<li key=${l.player_id} class=${l.player_id===t?.player_id?"mine":""}>
          <span class="rank">${l.rank}</span>
          <${u} person=${l} among=${k(n)} /><b>${p(l.chips)}</b>
        </li>`)}
    </ol>
  </section>`}function sn({session:n,view:{contest:a}}){let{leaderboard:e}=n.feed,r=v(!1);if(!a||!e)return null;async function t(o,c){if(r.current)return;r.current=!0;let i=await I(n.connection,o,{table:x.table,...c});r.current=!1,i.type==="error"&&n.showRefusal(i)}return s`<section class="finish">
    <${R} contest=${a} leaders=${e.leaders} total=${e.entrants} />
    <div class="choices">
      ${n.isOwner&&s`<${M} contest=${a} order=${t} />`}
      <a class="button" href=${g("contest",{round:a.number})}>${m().fullResult}</a>
    </div>
    ${n.refusal&&s`<p class="warning" role="alert">${_(n.refusal)}</p>`}
  </section>`}export{on as ContestStandings,sn as Finish,tn as PlaceBar};
