/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{A as S,U as L,b as C,ba as B,ca as I,da as W,e as w,f as l,fa as k,g as y,ga as j,h as v,i as c,ia as D,j as p,ja as T,k as f,ka as F,l as E,m as b}from"/static/table-chunk-OWWRAJMN.js";var et={search:"Search tables",filters:"Show only",all:"All",anyGood:"Good roads",dragon:"Dragon",noMatch:"No table matches just now.",showAll:"Show all tables",noOthers:"There are no other public tables.",playAt:"Play at {0}",alert:"Alert me when one turns good",turnedGood:"Good road",sideBySide:"Side by side",playBeside:"Play {0} side by side",addTable:"Add a table",chooseTables:"Choose up to four tables, and bet at all of them at once."},st={search:"搜索牌桌",filters:"筛选",all:"全部",anyGood:"好路",dragon:"长龙",noMatch:"暂时没有符合条件的牌桌。",showAll:"显示全部牌桌",noOthers:"没有其他公开牌桌。",playAt:"入座 {0}",alert:"出现好路时提醒我",turnedGood:"好路提醒",sideBySide:"多台下注",playBeside:"将 {0} 加入多台下注",addTable:"添加牌桌",chooseTables:"最多选择四张牌桌，同时下注。"},d=E(et,st);var ot=["all","anyGood","dragon","ping_pong","double_ping_pong","one_two","sticky"],N=e=>e.normalize("NFKD").replace(/\p{M}/gu,"").toLowerCase();function at({table:e,title:t,rules:s,good:r,streak:i}){let a=[s.scripted&&c.scripted,s.on_tie==="lose"&&c.tiesLoseBrief],o=r.map(h=>D(h,i)),n=[e,t,s.name,S(s),a,o,L(s)];return N(n.flat().filter(Boolean).join(`
`))}var M=(e,t)=>e==="all"||(e==="anyGood"?t.length>0:t.includes(e)),A=class{text="";filter="all";#t;#s;constructor(t,s){this.#t=`search.${t}`,this.#s=s,Object.assign(this,JSON.parse(y(this.#t,"sessionStorage")??"{}"))}set(t){Object.assign(this,t),v(this.#t,JSON.stringify(this),"sessionStorage"),this.#s()}found(t){let s=N(this.text).split(/\s+/).filter(Boolean);if(!s.length)return t;let r=a=>s.every(o=>a.includes(o)),i=t.filter(({table:a,title:o})=>r(N(`${a}
${o}`)));return i.length?i:t.filter(a=>r(at(a)))}shown(t){return this.found(t).filter(({good:s})=>M(this.filter,s))}};function U({search:e,tables:t,children:s}){let r=d(),i=e.found(t),a=({currentTarget:o})=>e.set({text:o.value});return l`<div class="finder" role="search">
    <input type="search" value=${e.text} onInput=${a} maxlength="100" autocomplete="off"
      autocapitalize="none" placeholder=${r.search} aria-label=${r.search} />
    <div class="filters" role="group" aria-label=${r.filters}>
      ${ot.map(o=>l`<button aria-pressed=${o===e.filter}
            onClick=${()=>e.set({filter:o===e.filter?"all":o})}>
          ${f(r,o,f(c.goodRoads,o))}${" "}
          <span>${i.filter(({good:n})=>M(o,n)).length}</span>
        </button>`)}
    </div>
    ${s}
  </div>`}var z=({search:e})=>l`<div class="no-match">
  <p class="aside" role="status">${d().noMatch}</p>
  <button class="button" onClick=${()=>e.set({text:"",filter:"all"})}>${d().showAll}</button>
</div>`;var[O,G]=[18,6],P="m-.36 0a.36 .36 0 1 0 .72 0a.36 .36 0 1 0-.72 0",rt="m-.38 .38l.76-.76",lt=[...Array.from({length:O-1},(e,t)=>`M${t+.5}-.5v${G}`),...Array.from({length:G-1},(e,t)=>`M-.5 ${t+.5}h${O}`)].join("");function it({road:e}){let t=(s,r)=>e.flatMap((i,a)=>[...i].map((o,n)=>s.test(o)?`M${a} ${n}${r}`:"")).join("");return l`<svg class="end-of-road" viewBox="-.5 -.5 ${O} ${G}" role="img" aria-label=${c.roads.big}>
    <path class="ruling" d=${lt} />
    <path class="banker" d=${t(/b/i,P)} />
    <path class="player" d=${t(/p/i,P)} />
    <path class="tie" d=${t(/[bpt]/,rt)} />
  </svg>`}function J({listed:e,live:t,href:s,links:r}){return w(()=>{let{table:i,title:a,rules:o,phase:n,hand:h,players:m,spectators:$,wins:V,good:X}=e,R=L(o).join(" · "),Y=p(c.headCount,m,$);return l`<article class="listing ${t?"":"stale"} ${X.length?"is-good":""}"
        data-table=${i} aria-label=${a}>
      <header class="baize">
        <h2><a href=${s} title="${a}${`
`}${R}" aria-label=${p(d().playAt,a)}><${k} title=${a} /></a></h2>
        <b class="limits">${S(o)}</b>
        <span class="phase ${t?n:""}">${t?f(c.calls,n):c.notLive}</span>
        ${t&&l`<span class="heads" role="img" aria-label=${Y}><${b} name="players" />${m}</span>`}
      </header>
      <${it} road=${e.road} />
      <p class="terms">
        ${o.scripted&&l`<b class="scripted">${c.scripted}</b>`}
        ${o.on_tie==="lose"&&l`<b class="harsh">${c.tiesLoseBrief}</b>`}
        <${T} ...${e} />
        ${R}
      </p>
      <footer>
        ${j.map((Z,tt)=>l`<span class="wins"><${F} winner=${Z} />${V[tt]}</span>`)}
        <span class="hand-number">${h>0&&p(c.handNumber,h)}</span>
        ${r?.(e)}
      </footer>
    </article>`},[e,t,s,!!r,c])}var H=({href:e,label:t,icon:s})=>l`<a class="tool" href=${e} title=${t} aria-label=${t}><${b} name=${s} /></a>`;var K=e=>`/tables?${new URLSearchParams(e.map(t=>["t",t]))}`;function q({title:e,tables:t,search:s,live:r,hrefOf:i,links:a,onClose:o,children:n}){let h=s.shown(t??[]),m=l`<${U} search=${s} tables=${t}>${n}<//>
    ${!h.length&&l`<${z} search=${s} />`}
    <div class="listings">
      ${h.map($=>l`<${J} key=${$.table} listed=${$} live=${r} href=${i($.table)} links=${a} />`)}
    </div>`;return l`<div class="drawer"><${W} title=${e} onClose=${o}>
    ${t?.length?m:l`<p class="aside" role="status">${t?d().noOthers:c.connecting}</p>`}
  <//></div>`}var x=class{tables=null;playerTables=!1;#t=!1;#s;constructor(t,s){this.#s=t,t.onLobbyNews=r=>{let i=new Map(this.tables?.map(a=>[a.table,a]));this.#o(i,r),s(i)},document.addEventListener("visibilitychange",()=>this.#t&&this.#e())}watch(t=!0){!t&&!this.#t||(this.#t=t,this.#e())}#e(){this.#s.insist("watch_lobby",{on:this.#t&&!document.hidden})}#o(t,{tables:s,rules:r=[],order:i,player_tables:a=!1}){let o=new Map(t);for(let n of s){let h=n.rules!==void 0&&{rules:r[n.rules]},m={...o.get(n.table),...n,...h};o.set(n.table,m)}this.tables=(i??[...o.keys()]).flatMap(n=>o.get(n)??[]),i&&(this.playerTables=a)}};var nt=8e3,ct=2e4,dt=matchMedia("(min-width: 48em) and (min-height: 32em)"),Q=e=>I("table",{table:e}),_=class{alerts=y("alerts")!==null;#t=null;#s=-1/0;#e;constructor(t){this.#e=t,this.search=new A("drawer",t.redraw),this.lobby=new x(t.connection,s=>this.#o(s))}get others(){return this.lobby.tables?.filter(({table:t})=>t!==B.table)}get alerted(){return this.others?.find(({table:t,good:s})=>t===this.#t&&s.length)}toggleAlerts(){this.alerts=!this.alerts,v("alerts",this.alerts?"on":null),this.dismiss()}dismiss(){this.#t=null,this.#e.redraw()}#o(t){if(this.#e.panel==="tables")return this.#e.redraw();if(this.#t&&this.#e.redraw(),!this.alerts||performance.now()<this.#s+ct)return;let s=this.search.found(this.others??[]).find(({table:r,good:i})=>{let a=i.filter(o=>t.get(r)?.good.includes(o)===!1);return a.length>0&&M(this.search.filter,a)});s&&(this.#t=s.table,this.#s=performance.now(),setTimeout(()=>this.dismiss(),nt),this.#e.redraw())}};function me({session:e,online:t}){let s=w(()=>new _(e),[]),r=e.panel==="tables",i=r||s.alerts;if(C(()=>{t&&s.lobby.watch(i)},[t,i]),!r)return l`<${ht} lookout=${s} />`;let a=({table:o,title:n})=>l`<${H} icon="beside"
    href=${K([B.table,o])} label=${p(d().playBeside,n)} />`;return l`<${q} title=${c.tables} tables=${s.others} search=${s.search} live=${t}
      hrefOf=${Q} links=${dt.matches?a:void 0} onClose=${()=>e.open(null)}>
    <button class="alert-switch" role="switch" aria-checked=${s.alerts} onClick=${()=>s.toggleAlerts()}>
      ${d().alert}
    </button>
  <//>`}function ht({lookout:e}){let{alerted:t}=e;return l`<div class="good-alert" role="status">
    ${t&&l`<div class="notice">
        <a href=${Q(t.table)}>
          <small>${d().turnedGood}</small><${k} title=${t.title} /><${T} ...${t} />
        </a>
        <button class="tool" aria-label=${c.close} onClick=${()=>e.dismiss()}><${b} name="close" /></button>
      </div>`}
  </div>`}export{me as OtherTables};
