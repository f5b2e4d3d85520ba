/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{B as A,C as m,D as P,a as d,b as T,c as k,d as o,e as v,i as O,m as p,n as x,o as _,s as E,u as N,v as B,w as I,x as L,z as q}from"/static/lobby-chunk-F5G7Y6AY.js";var V=10**9;function F(e){let[t,n]=d(null),[s,a]=d(!1),r=k(!1);async function i(l,u){if(r.current)return null;r.current=!0,a(!0);let $=await A(e,l,u);return r.current=!1,a(!1),n($.type==="error"?$:null),$.type==="error"?null:$}return{send:i,busy:s,refusal:t,setRefusal:n}}var M=({refusal:e})=>e&&o`<p class="warning" role="alert">${P(e)}</p>`,X=({label:e,hint:t,children:n})=>o`<div class="row"><p><b>${e}</b><span class="aside">${t}</span></p>${n}</div>`,z=({label:e,hint:t,on:n,onChange:s})=>o`<${X} label=${e} hint=${t}>
    <button type="button" class="switch" role="switch" aria-label=${e} aria-checked=${n} onClick=${()=>s(!n)} />
  <//>`,b=({label:e,options:t,value:n,onChange:s})=>o`<div class="field" role="group" aria-label=${e}>
    <span>${e}</span>
    <div class="pills">
      ${t.map(([a,r])=>o`<button type="button" aria-pressed=${a===n} onClick=${()=>s(a)}>${r}</button>`)}
    </div>
  </div>`;function g({label:e,cents:t,least:n=100,step:s=100,onChange:a}){let[r,i]=d(""),l=c=>Math.round(Number(c)*100);function u({currentTarget:{value:c}}){i(c),a(l(c))}let $=l(r)===t?r:String(t/100);return o`<label style=${{"--digits":Math.max(4,$.length)}}>${e}<span class="dollars">
    <input type="number" inputmode=${s<100?"decimal":"numeric"} required min=${n/100} max=${V} step=${s/100}
      value=${$} onInput=${u} />
  </span></label>`}var Y=[K,Q,ee,te,ne],J=60;function D(e){let[t,n]=d(null);return T(()=>{t||!e.live||e.insist("get_table_options").then(s=>s.type==="error"||n(s))},[e.live]),t}function W({title:e,onChange:t}){let{tableTitle:n,titleExample:s}=m();return o`<label>${n}
    <input name="title" required autofocus autocomplete="off" dir="auto" maxlength=${J} placeholder=${s}
      value=${e} onInput=${a=>t(a.currentTarget.value)} />
  </label>`}function H({base:e,edits:t,options:n,onChange:s}){let a={settings:{...e,...t},options:n,change:r=>s({...t,...r})};return Y.map(r=>o`<${r} ...${a} />`)}function K({settings:{dealer:e,abandon_seconds:t},change:n}){let{cards:s,dealers:a,realCardsHint:r}=m();return o`<${b} label=${s} options=${Object.entries(a)} value=${e} onChange=${i=>n({dealer:i})} />
    ${e==="owner"&&o`<p class="aside">${x(r,t)}</p>`}`}function Q({settings:e,options:t,change:n}){let s=l=>t.rule_sets.find(({rules:u})=>u.name===l),a=s(e.rules);function r(l){let u=e.max_bet===a?.rules.max_bet;n({rules:l,max_bet:u&&s(l)?.rules.max_bet||e.max_bet})}let i=t.rule_sets.map(({rules:{name:l}})=>[l,_(m().ruleSets,l)]);return o`<${b} label=${p.rules} options=${i} value=${e.rules} onChange=${r} />
    ${a&&o`<${Z} ...${a} />`}`}function Z({rules:e,odds:t}){return o`<div class="edges baize" aria-live="polite">
    <p>${e.on_tie==="lose"&&o`<b class="down">${p.tiesLoseBrief}</b> · `}${B(e).join(" · ")}</p>
    <dl title=${p.edgeNote}>
      <div><dt>${p.houseEdge}</dt><dd class="aside">${m().edgeStake}</dd></div>
      ${I.map(n=>o`<div class=${n}><dt>${E(n)}</dt><dd>${O(t[n].house_edge,2)}</dd></div>`)}
    </dl>
  </div>`}function ee({settings:e,change:t}){let{minBet:n,maxBet:s,startingChips:a}=m(),r=Math.max(100,e.min_bet),i=l=>({cents:e[l],onChange:u=>t({[l]:u})});return o`<div class="amounts">
    <${g} label=${n} ...${i("min_bet")} />
    <${g} label=${s} least=${r} ...${i("max_bet")} />
    <${g} label=${a} least=${r} step=${1} ...${i("starting_balance")} />
  </div>`}var w=({betting_seconds:e,card_seconds:t,result_seconds:n})=>({betting_seconds:e,card_seconds:t,result_seconds:n});function te({settings:e,options:t,change:n}){let s={relaxed:{betting_seconds:45,card_seconds:1.2,result_seconds:6},normal:w(t.settings),fast:{betting_seconds:10,card_seconds:.6,result_seconds:3}},a=String(Object.values(w(e))),r=Object.keys(s).find(c=>String(Object.values(s[c]))===a);r||(s.custom=w(e));let{pace:i,paceNames:l,secondsToBet:u}=m(),$=Object.entries(s).map(([c,{betting_seconds:h}])=>[c,o`${_(l,c)}<small>${x(u,h)}</small>`]);return o`<${b} label=${i} options=${$} value=${r??"custom"} onChange=${c=>n(s[c])} />`}function ne({settings:e,change:t}){if(e.dealer==="owner")return null;let n=m();return o`<${z} label=${n.squeeze} hint=${n.squeezeHint} on=${!!e.squeeze}
    onChange=${s=>t({squeeze:s})} />`}function Be({connection:e,identity:t,onClose:n}){let s=D(e),{send:a,refusal:r}=F(e),[i,l]=d(null),[u,$]=d(""),[c,h]=d({}),[S,y]=d(!1);async function G(C){if(C.preventDefault(),S)return;y(!0);let U=C.target.player?.value;l(t.player?null:await t.register(e,U));let f=t.player&&await a("create_table",{title:u,settings:c});if(!f)return y(!1);v(`invite.${f.table}`,f.invite),v("started",f.table,"sessionStorage"),addEventListener("pagehide",n,{once:!0}),location.assign(L("table",{table:f.table}))}return o`<${q} title=${p.startTable} onClose=${n}>
    <form class="owner" onSubmit=${G}>
      <div class="names">
        <${W} title=${u} onChange=${$} />
        ${!t.player&&o`<label>${p.yourName}<input name="player" required autocomplete="nickname" dir="auto" /></label>`}
      </div>
      ${s&&o`<${H} base=${s.settings} edits=${c} options=${s} onChange=${h} />`}
      <footer>
        ${i?o`<p class="warning" role="alert">${N(i)}</p>`:o`<${M} refusal=${r} />`}
        <button class="button primary" aria-disabled=${S}>${m().startAndInvite}</button>
      </footer>
    </form>
  <//>`}export{Be as StartForm};
