/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as b,b as T,c as v,d as E,f as s,g as O,h as x,i as S,j as _,k as B,l as R,m as H,o as L,p as N,q as w}from"/static/table-chunk-OIXVSDRY.js";var j=200;function W(){let[t,c]=b(()=>O("chat.muted")!==null),[l,i]=b(()=>O("chat.mutedPlayers")?.split(" ")??[]);return{all:t,players:l,toggleAll(){x("chat.muted",t?null:"yes"),c(!t)},choose(n){let a=n.slice(-j);x("chat.mutedPlayers",a.join(" ")||null),i(a)}}}var k={clap:"👏",cheer:"🎉",fire:"🔥",laugh:"😂",wow:"😮",cry:"😭",luck:"🍀",monkey:"🐵"},K={emotes:{clap:"Applause",cheer:"Hooray",fire:"On fire",laugh:"Ha ha",wow:"Wow",cry:"Oh no",luck:"Good luck",monkey:"Monkey!"},chat:"Chat",say:"Say something",send:"Send",muteAll:"Mute chat",mute:"Mute",muteOne:"Mute {0}",unmute:"Unmute everyone ({0})",quiet:"Nobody has said anything yet.",muted:"Chat is muted on this device.",tooFast:"Not so fast. Try again in a moment.",notSent:"That was not sent."},G={emotes:{clap:"鼓掌",cheer:"庆祝",fire:"手气旺",laugh:"哈哈",wow:"哇",cry:"哎呀",luck:"好运",monkey:"公！"},chat:"聊天",say:"说点什么",send:"发送",muteAll:"屏蔽聊天",mute:"屏蔽",muteOne:"屏蔽 {0}",unmute:"取消全部屏蔽（{0}）",quiet:"还没有人发言。",muted:"已在此设备上屏蔽聊天。",tooFast:"太快了，请稍后再试。",notSent:"未能发送。"},q=R(K,G);var X=2800,J=0;function Q(t,c){let l=t===c?".plate .name":`[data-player="${CSS.escape(t)}"]`,n=Array.from(document.querySelectorAll(l),a=>a.getBoundingClientRect()).find(({width:a})=>a);return n?{left:Math.min(innerWidth-40,Math.max(40,n.left+n.width/2)),top:n.top}:I(Number.parseInt(t.slice(0,4),16)/65535)}var I=t=>({left:innerWidth*(.1+.8*t),top:innerHeight*.92});function U({reactions:t=[],crowd:c={}},l,i){let n=t.filter(({player_id:e})=>!l.includes(e)).map(e=>({person:e,emote:e.emote,...Q(e.player_id,i)})),a=Object.entries(c).map(([e,$])=>({emote:e,count:$,...I(Math.random())})),m=performance.now()+X;return[...n,...a].filter(({emote:e})=>e in k).map(e=>({...e,key:J++,until:m,sway:Math.random()*2-1}))}var z=({risers:t,among:c})=>s`<div class="rising" aria-hidden="true">
    ${t.map(({key:l,emote:i,person:n,count:a,left:m,top:e,sway:$})=>s`<div key=${l} data-emote=${i} style=${{left:`${m}px`,top:`${e}px`,"--sway":$}}>
          <span class="emote">${k[i]}</span>
          <span class="from">${n?s`<${w} person=${n} among=${c} />`:`×${a}`}</span>
        </div>`)}
  </div>`;var V=200,[Y,Z,ee]=[40,100,3],te=7e3,oe=500,u={taken:new WeakSet,count:0,risers:[],lines:[]};function _e({feed:t,connection:c,me:l,open:i,close:n}){let a=W(),[,m]=b(0),e=performance.now();u.risers=u.risers.filter(({until:r})=>r>e);for(let r of t.talk.filter(y=>!u.taken.has(y))){u.taken.add(r);let y=(r.lines??[]).map(M=>({...M,key:u.count++,until:e+te}));u.risers=[...u.risers,...U(r,a.players,l)].slice(0,Y),u.lines=[...u.lines,...y].slice(-Z)}let g=(t.view?.chat&&!a.all?u.lines:[]).filter(({player_id:r})=>!a.players.includes(r)),f=i?[]:g.filter(({until:r})=>r>e).slice(-ee);T(()=>{if(!u.risers.length&&!f.length)return;let r=setTimeout(()=>m(performance.now()),oe);return()=>clearTimeout(r)});let p=[...L(t.pool),...u.lines];return s`<${z} risers=${u.risers} among=${p} />
    <div class="bubbles" role="log" aria-label=${q().chat}>
      ${f.map(r=>s`<p key=${r.key}><${D} line=${r} among=${p} /></p>`)}
    </div>
    ${i&&s`<${ne} ...${{feed:t,connection:c,me:l,close:n,muting:a,lines:g,among:p}} />`}`}var D=({line:t,among:c})=>s`<${w} person=${t} among=${c} /><bdi class="said">${t.text}</bdi>`;function ne({feed:t,connection:c,me:l,close:i,muting:n,lines:a,among:m}){let e=q(),[$,g]=b(""),f=E(null);v(()=>{let o=document.activeElement;return f.current?.focus(),()=>o instanceof HTMLElement&&o.focus()},[]),v(()=>{let o=f.current?.querySelector("ol");o?.scrollTo(0,o.scrollHeight)},[a[a.length-1]?.key]);let p=!!l&&t.view?.squeeze?.turn?.player_id===l,r=E(p);T(()=>{p&&!r.current&&!f.current?.querySelector("input")?.value&&i(),r.current=p},[p]);async function y(o,d){let h=await c.ask(o,{table:t.view?.table,...d});return g(h.type==="error"?h.code:""),h.type==="ok"}async function M(o){o.preventDefault();let{line:d}=o.currentTarget,h=d.value;h.trim()&&await y("say",{text:h})&&d.value===h&&(d.value="")}function F(o){o.stopPropagation(),o.key==="Escape"&&!o.isComposing&&i()}let P=s`<ol aria-live="polite" aria-label=${e.chat} tabindex="0">
      ${a.length===0&&s`<li class="aside">${n.all?e.muted:e.quiet}</li>`}
      ${a.map(o=>s`<li key=${o.key}>
          <p><${D} line=${o} among=${m} /></p>
          ${o.player_id!==l&&s`<button aria-label=${_(e.muteOne,N(o,m))}
              onClick=${()=>n.choose([...n.players,o.player_id])}>${e.mute}</button>`}
        </li>`)}
    </ol>
    ${n.players.length>0&&s`<button class="unmute" onClick=${()=>n.choose([])}>${_(e.unmute,n.players.length)}</button>`}
    ${l&&s`<form onSubmit=${M}>
        <input name="line" aria-label=${e.say} placeholder=${e.say} maxlength=${V} autocomplete="off" dir="auto" enterkeyhint="send" />
        <button class="button">${e.send}</button>
      </form>`}`;return s`<section class="talk" ref=${f} tabindex="-1" aria-label=${S.talk} onKeyDown=${F}>
    <header>
      <h2>${S.talk}</h2>
      ${t.view?.chat&&s`<button aria-pressed=${n.all} onClick=${n.toggleAll}>${e.muteAll}</button>`}
      <button class="tool" aria-label=${S.close} onClick=${i}><${H} name="close" /></button>
    </header>
    ${t.view?.chat&&P}
    ${$&&s`<p class="down" role="alert">${$==="rate_limited"?e.tooFast:e.notSent}</p>`}
    ${l&&s`<div class="emotes">
        ${Object.entries(k).map(([o,d])=>s`<button class="emote" aria-label=${B(e.emotes,o)} onClick=${()=>y("react",{emote:o})}>${d}</button>`)}
      </div>`}
  </section>`}export{_e as Talk};
