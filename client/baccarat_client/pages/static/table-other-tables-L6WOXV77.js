/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{A as S,U as k,b as C,ba as B,ca as I,da as z,e as w,f as l,fa as L,g as y,ga as W,h as v,i as c,ia as j,j as p,ja as T,k as f,ka as D,l as E,m as b}from"/static/table-chunk-OIXVSDRY.js";var st={search:"Search tables",filters:"Show only",all:"All",anyGood:"Good roads",dragon:"Dragon",noMatch:"No table matches just now.",showAll:"Show all tables",noOthers:"There are no other public tables.",playAt:"Play at {0}",alert:"Alert me when one turns good",turnedGood:"Good road",sideBySide:"Side by side",playBeside:"Play {0} side by side",addTable:"Add a table",chooseTables:"Choose up to four tables, and bet at all of them at once."},ot={search:"搜索牌桌",filters:"筛选",all:"全部",anyGood:"好路",dragon:"长龙",noMatch:"暂时没有符合条件的牌桌。",showAll:"显示全部牌桌",noOthers:"没有其他公开牌桌。",playAt:"入座 {0}",alert:"出现好路时提醒我",turnedGood:"好路提醒",sideBySide:"多台下注",playBeside:"将 {0} 加入多台下注",addTable:"添加牌桌",chooseTables:"最多选择四张牌桌，同时下注。"},d=E(st,ot);var rt=["all","anyGood","dragon","ping_pong","double_ping_pong","one_two","sticky"],N=e=>e.normalize("NFKD").replace(/\p{M}/gu,"").toLowerCase(),F=({table:e,title:t,squeezes:s})=>`${e}
${t}
${s?c.squeeze:""}`;function at(e){let{rules:t,good:s,streak:a}=e,i=[t.scripted&&c.scripted,t.on_tie==="lose"&&c.tiesLoseBrief],r=s.map(n=>j(n,a)),o=[F(e),t.name,S(t),i,r,k(t)];return N(o.flat().filter(Boolean).join(`
`))}var M=(e,t)=>e==="all"||(e==="anyGood"?t.length>0:t.includes(e)),A=class{text="";filter="all";#t;#s;constructor(t,s){this.#t=`search.${t}`,this.#s=s,Object.assign(this,JSON.parse(y(this.#t,"sessionStorage")??"{}"))}set(t){Object.assign(this,t),v(this.#t,JSON.stringify(this),"sessionStorage"),this.#s()}found(t){let s=N(this.text).split(/\s+/).filter(Boolean);if(!s.length)return t;let a=r=>s.every(o=>r.includes(o)),i=t.filter(r=>a(N(F(r))));return i.length?i:t.filter(r=>a(at(r)))}shown(t){return this.found(t).filter(({good:s})=>M(this.filter,s))}};function U({search:e,tables:t,children:s}){let a=d(),i=e.found(t),r=({currentTarget:o})=>e.set({text:o.value});return l`<div class="finder" role="search">
    <input type="search" value=${e.text} onInput=${r} maxlength="100" autocomplete="off"
      autocapitalize="none" placeholder=${a.search} aria-label=${a.search} />
    <div class="filters" role="group" aria-label=${a.filters}>
      ${rt.map(o=>l`<button aria-pressed=${o===e.filter}
            onClick=${()=>e.set({filter:o===e.filter?"all":o})}>
          ${f(a,o,f(c.goodRoads,o))}${" "}
          <span>${i.filter(({good:n})=>M(o,n)).length}</span>
        </button>`)}
    </div>
    ${s}
  </div>`}var q=({search:e})=>l`<div class="no-match">
  <p class="aside" role="status">${d().noMatch}</p>
  <button class="button" onClick=${()=>e.set({text:"",filter:"all"})}>${d().showAll}</button>
</div>`;var[O,G]=[18,6],P="m-.36 0a.36 .36 0 1 0 .72 0a.36 .36 0 1 0-.72 0",lt="m-.38 .38l.76-.76",it=[...Array.from({length:O-1},(e,t)=>`M${t+.5}-.5v${G}`),...Array.from({length:G-1},(e,t)=>`M-.5 ${t+.5}h${O}`)].join("");function nt({road:e}){let t=(s,a)=>e.flatMap((i,r)=>[...i].map((o,n)=>s.test(o)?`M${r} ${n}${a}`:"")).join("");return l`<svg class="end-of-road" viewBox="-.5 -.5 ${O} ${G}" role="img" aria-label=${c.roads.big}>
    <path class="ruling" d=${it} />
    <path class="banker" d=${t(/b/i,P)} />
    <path class="player" d=${t(/p/i,P)} />
    <path class="tie" d=${t(/[bpt]/,lt)} />
  </svg>`}function J({listed:e,live:t,href:s,links:a}){return w(()=>{let{table:i,title:r,rules:o,phase:n,hand:h,players:m,spectators:$,wins:X,good:Y}=e,R=k(o).join(" · "),Z=p(c.headCount,m,$);return l`<article class="listing ${t?"":"stale"} ${Y.length?"is-good":""}"
        data-table=${i} aria-label=${r}>
      <header class="baize">
        <h2><a href=${s} title="${r}${`
`}${R}" aria-label=${p(d().playAt,r)}><${L} title=${r} /></a></h2>
        <b class="limits">${S(o)}</b>
        <span class="phase ${t?n:""}">${t?f(c.calls,n):c.notLive}</span>
        ${t&&l`<span class="heads" role="img" aria-label=${Z}><${b} name="players" />${m}</span>`}
      </header>
      <${nt} road=${e.road} />
      <p class="terms">
        ${o.scripted&&l`<b class="scripted">${c.scripted}</b>`}
        ${o.on_tie==="lose"&&l`<b class="harsh">${c.tiesLoseBrief}</b>`}
        <${T} ...${e} />
        ${e.squeezes&&l`<b class="squeezed">${c.squeeze}</b>`}
        ${R}
      </p>
      <footer>
        ${W.map((tt,et)=>l`<span class="wins"><${D} winner=${tt} />${X[et]}</span>`)}
        <span class="hand-number">${h>0&&p(c.handNumber,h)}</span>
        ${a?.(e)}
      </footer>
    </article>`},[e,t,s,!!a,c])}var H=({href:e,label:t,icon:s})=>l`<a class="tool" href=${e} title=${t} aria-label=${t}><${b} name=${s} /></a>`;var K=e=>`/tables?${new URLSearchParams(e.map(t=>["t",t]))}`;function Q({title:e,tables:t,search:s,live:a,hrefOf:i,links:r,onClose:o,children:n}){let h=s.shown(t??[]),m=l`<${U} search=${s} tables=${t}>${n}<//>
    ${!h.length&&l`<${q} search=${s} />`}
    <div class="listings">
      ${h.map($=>l`<${J} key=${$.table} listed=${$} live=${a} href=${i($.table)} links=${r} />`)}
    </div>`;return l`<div class="drawer"><${z} title=${e} onClose=${o}>
    ${t?.length?m:l`<p class="aside" role="status">${t?d().noOthers:c.connecting}</p>`}
  <//></div>`}var x=class{tables=null;playerTables=!1;#t=!1;#s;constructor(t,s){this.#s=t,t.onLobbyNews=a=>{let i=new Map(this.tables?.map(r=>[r.table,r]));this.#o(i,a),s(i)},document.addEventListener("visibilitychange",()=>this.#t&&this.#e())}watch(t=!0){!t&&!this.#t||(this.#t=t,this.#e())}#e(){this.#s.insist("watch_lobby",{on:this.#t&&!document.hidden})}#o(t,{tables:s,rules:a=[],order:i,player_tables:r=!1}){let o=new Map(t);for(let n of s){let h=n.rules!==void 0&&{rules:a[n.rules]},m={...o.get(n.table),...n,...h};o.set(n.table,m)}this.tables=(i??[...o.keys()]).flatMap(n=>o.get(n)??[]),i&&(this.playerTables=r)}};var ct=8e3,dt=2e4,ht=matchMedia("(min-width: 48em) and (min-height: 32em)"),V=e=>I("table",{table:e}),_=class{alerts=y("alerts")!==null;#t=null;#s=-1/0;#e;constructor(t){this.#e=t,this.search=new A("drawer",t.redraw),this.lobby=new x(t.connection,s=>this.#o(s))}get others(){return this.lobby.tables?.filter(({table:t})=>t!==B.table)}get alerted(){return this.others?.find(({table:t,good:s})=>t===this.#t&&s.length)}toggleAlerts(){this.alerts=!this.alerts,v("alerts",this.alerts?"on":null),this.dismiss()}dismiss(){this.#t=null,this.#e.redraw()}#o(t){if(this.#e.panel==="tables")return this.#e.redraw();if(this.#t&&this.#e.redraw(),!this.alerts||performance.now()<this.#s+dt)return;let s=this.search.found(this.others??[]).find(({table:a,good:i})=>{let r=i.filter(o=>t.get(a)?.good.includes(o)===!1);return r.length>0&&M(this.search.filter,r)});s&&(this.#t=s.table,this.#s=performance.now(),setTimeout(()=>this.dismiss(),ct),this.#e.redraw())}};function pe({session:e,online:t}){let s=w(()=>new _(e),[]),a=e.panel==="tables",i=a||s.alerts;if(C(()=>{t&&s.lobby.watch(i)},[t,i]),!a)return l`<${mt} lookout=${s} />`;let r=({table:o,title:n})=>l`<${H} icon="beside"
    href=${K([B.table,o])} label=${p(d().playBeside,n)} />`;return l`<${Q} title=${c.tables} tables=${s.others} search=${s.search} live=${t}
      hrefOf=${V} links=${ht.matches?r:void 0} onClose=${()=>e.open(null)}>
    <button class="alert-switch" role="switch" aria-checked=${s.alerts} onClick=${()=>s.toggleAlerts()}>
      ${d().alert}
    </button>
  <//>`}function mt({lookout:e}){let{alerted:t}=e;return l`<div class="good-alert" role="status">
    ${t&&l`<div class="notice">
        <a href=${V(t.table)}>
          <small>${d().turnedGood}</small><${L} title=${t.title} /><${T} ...${t} />
        </a>
        <button class="tool" aria-label=${c.close} onClick=${()=>e.dismiss()}><${b} name="close" /></button>
      </div>`}
  </div>`}export{pe as OtherTables};
