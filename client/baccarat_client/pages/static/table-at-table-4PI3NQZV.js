/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as m,b as y,c as f,d as x,e as O,f as P,g as B,h as M}from"/static/table-chunk-3BMYL2BK.js";import{a as I}from"/static/table-chunk-X5NZDGS5.js";import{O as W,aa as _,ba as g,d as v,f as s,i as b,j as p,na as k,p as $,q as u,w as d}from"/static/table-chunk-BGTHCBXI.js";var w=3;function N({leaders:n,total:e},a){let r=n.filter(t=>t.rank===a),o=n.length<e&&n[n.length-1].rank===a;return{people:r,more:o?"+":""}}function A(n){let e=m();if(n.contest.outcome==="abandoned")return e.noWinner;let{people:a,more:r}=N(n,1),o=a.map(l=>$(l,n.leaders)).join(b.comma),i=a.length>w?p(e.many,a.length+r):o;return p(a.length>1?e.shareWin:e.wins,i)}function R(n){let{contest:e,leaders:a}=n;function r(o){let{people:t,more:i}=N(n,o),l=t.slice(0,t.length>w?w-1:void 0),c=t.length-l.length;return t.length>0&&s`<li class="step" data-rank=${o}>
        ${l.map(h=>s`<${u} person=${h} among=${a} />`)}
        ${c>0&&s`<span>${p(b.moreBackers,c+i)}</span>`}
        <div class="block"><b>${o}</b><span>${d(t[0].chips)}</span></div>
      </li>`}return s`<div class="podium">
    <h2>${A(n)}</h2>
    <p>${B(e)}</p>
    ${e.outcome!=="abandoned"&&s`<ol>${[1,2,3].map(r)}</ol>`}
  </div>`}function C({rank:n,chips:e,shared_with:a,behind:r,ahead:o},t){let i=m(),l=t.find(h=>h.chips===e+(r??0))?.rank,c=[r&&s`<span class="down">▲ ${p(i.behind,d(r),l?f(l):i.nextPlace)}</span>`,o&&s`<span class="up">▼ ${p(i.ahead,d(o),f(n+a+1))}</span>`].filter(Boolean);return c.length?c:s`<span>${a>0&&i.level}</span>`}function rn({session:n,view:{contest:e}}){if(!e)return null;let[a,{place:r,leaderboard:o}]=[m(),n.feed],[t]=o?.leaders??[],i=r&&(r.shared_with?p(a.tied,f(r.rank)):f(r.rank)),l=r?s`<span class="own-place"><b key=${r.rank}>${i}</b><span>${p(a.ofField,y(o?.entrants??0))}</span></span>
        <span class="gaps">${C(r,o?.leaders??[])}</span>`:s`<span class="gaps">${t&&s`<b>${a.watching}</b><span>${p(a.leader,$(t,k(n)),d(t.chips))}</span>`}</span>`;return s`<button class="place-bar ${x(e)?"last-hands":""}" title=${a.leaderboard} onClick=${()=>n.open("players")}>
    ${l}
    <span class="to-play" aria-live="polite"><b>${O(e)}</b><span>${P(e)}</span></span>
  </button>`}function on({session:n}){let[e,{place:a,leaderboard:r},o]=[m(),n.feed,n.identity.player],t=r?.leaders??[],l=o&&a&&!t.some(c=>c.player_id===o.player_id)?[...t,{...o,...a}]:t;return s`<section class="standings">
    <h2>${e.leaderboard}<a href=${g("contest",{round:r?.contest})}><span>${p(e.entrants,y(r?.entrants??0))}</span></a></h2>
    <ol tabindex="0" aria-label=${e.leaderboard}>
      ${l.map(c=>s`<li key=${c.player_id} class=${c.player_id===o?.player_id?"mine":""}>
          <span class="rank">${c.rank}</span>
          <${u} person=${c} among=${k(n)} /><b>${d(c.chips)}</b>
        </li>`)}
    </ol>
  </section>`}function tn({session:n,view:{contest:e}}){let{leaderboard:a}=n.feed,r=v(!1);if(!e||!a)return null;async function o(t,i){if(r.current)return;r.current=!0;let l=await I(n.connection,t,{table:_.table,...i});r.current=!1,l.type==="error"&&n.showRefusal(l)}return s`<section class="finish">
    <${R} contest=${e} leaders=${a.leaders} total=${a.entrants} />
    <div class="choices">
      ${n.isOwner&&s`<${M} contest=${e} order=${o} />`}
      <a class="button" href=${g("contest",{round:e.number})}>${m().fullResult}</a>
    </div>
    ${n.refusal&&s`<p class="warning" role="alert">${W(n.refusal)}</p>`}
  </section>`}export{on as ContestStandings,tn as Finish,rn as PlaceBar};
