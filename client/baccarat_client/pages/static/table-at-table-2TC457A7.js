/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as m,b as y,c as f,d as x,e as O,f as P,g as B,h as M}from"/static/table-chunk-LG3VHL7G.js";import{a as I}from"/static/table-chunk-OYV65NK3.js";import{O as W,aa as _,ba as g,d as v,f as s,i as b,j as d,na as k,p as $,q as u,w as p}from"/static/table-chunk-PHC4SYOB.js";var w=3;function N({leaders:n,total:a},e){let r=n.filter(t=>t.rank===e),o=n.length<a&&n[n.length-1].rank===e;return{people:r,more:o?"+":""}}function A(n){let a=m();if(n.contest.outcome==="abandoned")return a.noWinner;let{people:e,more:r}=N(n,1),o=e.map(i=>$(i,n.leaders)).join(b.comma),c=e.length>w?d(a.many,e.length+r):o;return d(e.length>1?a.shareWin:a.wins,c)}function R(n){let{contest:a,leaders:e}=n;function r(o){let{people:t,more:c}=N(n,o),i=t.slice(0,t.length>w?w-1:void 0),l=t.length-i.length;return t.length>0&&s`<li class="step" data-rank=${o}>
        ${i.map(h=>s`<${u} person=${h} among=${e} />`)}
        ${l>0&&s`<span>${d(b.moreBackers,l+c)}</span>`}
        <div class="block"><b>${o}</b><span>${p(t[0].chips)}</span></div>
      </li>`}return s`<div class="podium">
    <h2>${A(n)}</h2>
    <p>${B(a)}</p>
    ${a.outcome!=="abandoned"&&s`<ol>${[1,2,3].map(r)}</ol>`}
  </div>`}function C({rank:n,chips:a,shared_with:e,behind:r,ahead:o},t){let c=m(),i=t.find(h=>h.chips===a+(r??0))?.rank,l=[r&&s`<span class="down">▲ ${d(c.behind,p(r),i?f(i):c.nextPlace)}</span>`,o&&s`<span class="up">▼ ${d(c.ahead,p(o),f(n+e+1))}</span>`].filter(Boolean);return l.length?l:s`<span>${e>0&&c.level}</span>`}function rn({session:n,view:{contest:a}}){if(!a)return null;let[e,{place:r,leaderboard:o}]=[m(),n.feed],[t,c]=o?.leaders??[],i=r&&(r.shared_with?d(e.tied,f(r.rank)):f(r.rank)),l=r?s`<span class="own-place"><b key=${r.rank}>${i}</b><span>${d(e.ofField,y(o?.entrants??0))}</span></span>
        <span class="gaps">${C(r,o?.leaders??[])}</span>`:s`<span class="gaps">${t&&s`<b>${e.watching}</b><span>${c?.rank===1?d(e.sharedLead,p(t.chips)):d(e.leader,$(t,k(n)),p(t.chips))}</span>`}</span>`;return s`<button class="place-bar ${x(a)?"last-hands":""}" title=${e.leaderboard} onClick=${()=>n.open("players")}>
    ${l}
    <span class="to-play" aria-live="polite"><b>${O(a)}</b><span>${P(a)}</span></span>
  </button>`}function on({session:n}){let[a,{place:e,leaderboard:r},o]=[m(),n.feed,n.identity.player],t=r?.leaders??[],i=o&&e&&!t.some(l=>l.player_id===o.player_id)?[...t,{...o,...e}]:t;return s`<section class="standings">
    <h2>${a.leaderboard}<a href=${g("contest",{round:r?.contest})}><span>${d(a.entrants,y(r?.entrants??0))}</span></a></h2>
    <ol tabindex="0" aria-label=${a.leaderboard}>
      ${i.map(l=>s`<li key=${l.player_id} class=${l.player_id===o?.player_id?"mine":""}>
          <span class="rank">${l.rank}</span>
          <${u} person=${l} among=${k(n)} /><b>${p(l.chips)}</b>
        </li>`)}
    </ol>
  </section>`}function tn({session:n,view:{contest:a}}){let{leaderboard:e}=n.feed,r=v(!1);if(!a||!e)return null;async function o(t,c){if(r.current)return;r.current=!0;let i=await I(n.connection,t,{table:_.table,...c});r.current=!1,i.type==="error"&&n.showRefusal(i)}return s`<section class="finish">
    <${R} contest=${a} leaders=${e.leaders} total=${e.entrants} />
    <div class="choices">
      ${n.isOwner&&s`<${M} contest=${a} order=${o} />`}
      <a class="button" href=${g("contest",{round:a.number})}>${m().fullResult}</a>
    </div>
    ${n.refusal&&s`<p class="warning" role="alert">${W(n.refusal)}</p>`}
  </section>`}export{on as ContestStandings,tn as Finish,rn as PlaceBar};
