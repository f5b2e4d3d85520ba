/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{A as Y,a as u,b as k,c as U,d as l,f as w,g as S,h as P,j as B,k as T,l as N,m as f,n as $,p as V,q,r as E,t as O,u as K,x as H,y as x,z as L}from"/static/lobby-chunk-F5G7Y6AY.js";function W({url:e,label:t,children:r}){let n=U(null),[o,s]=u("");function a(){n.current?.select(),document.execCommand("copy")&&s(e)}return l`<div class="copy-link">
    <input ref=${n} readonly value=${e} aria-label=${t} onFocus=${()=>n.current?.select()} />
    <div class="choices">
      <button class="button primary" onClick=${a} aria-live="polite">${o===e?f.copied:f.copyLink}</button>
      ${r}
    </div>
  </div>`}var A=4;var ce=/^(.*\.localhost|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;function J({code:e,label:t,children:r}){if(ce.test(new URL(e.url).hostname))return l`<div class="join-code local">
      <b>${f.noPhones}</b><p>${f.reachPhones} <code>--lan</code></p>
    </div>`;let n=e.qr.length+2*A,o=e.qr.flatMap((s,a)=>[...s.matchAll(/1+/g)].map(({0:i,index:c})=>`M${c} ${a}h${i.length}v1H${c}Z`));return l`<figure class="join-code">
    <svg viewBox="${-A} ${-A} ${n} ${n}" role="img" aria-label=${t}>
      <path d=${o.join("")} />
    </svg>
    <figcaption><b>${t}</b>${r}</figcaption>
  </figure>`}function R(e,t,r){let n=document.createElement("a");n.href=URL.createObjectURL(new Blob(["\uFEFF",r],{type:`${t};charset=utf-8`})),n.download=e,n.click(),setTimeout(()=>URL.revokeObjectURL(n.href),6e4)}var de={back:"Back",results:"Your results",resultsHint:"Hands, net, best win and every bet",rename:"Change your name",renameHint:"Every table sees it at once",device:"Use another device",deviceHint:"Scan a code, and keep your chips",wayBack:"Save a way back in",wayBackHint:"In case this browser forgets you",signOut:"Sign out",signOutHint:"Of this browser only",tagNote:"{0} is shown beside your name when another player has the same one.",save:"Save",scan:"Scan with your other device",expiresIn:"Expires in {0}, or once it is used",expired:"This code has expired.",newCode:"Make a new code",deviceWarning:"Whoever scans it plays as you. To bring a friend, use the table's Invite.",link:"Your private link",download:"Save as a file",wayBackBody:"This link signs you in as {0}, on any device. Save it: browsers forget, and Safari does after seven days without a visit.",keepPrivate:"Keep it private, like a password. Anyone who has it can play as you and spend your chips, until the server's operator gives you a new one.",signOutBody:"There is no password. Once you sign out, this link is your way back to {0} and your chips.",understood:"I have saved the link, or I do not need this player again",hands:"Hands",net:"Net",bestWin:"Best win",handCount:"Hands: {0}",noResults:"Your results will show here once a bet of yours is settled.",loading:"Loading…",plot:"Balance after each hand",plotOfLatest:"Balance, last {0} hands",plotInWords:"From {0} to {1}. Lowest {2}, highest {3}.",archived:"Earlier hands are archived, so the plot and the file leave them out.",csv:"Download your bets (CSV)",columns:"Time (UTC),Table,Round,Bet,Stake,Returned,Commission,Profit,Balance after,Note",void:"Round void"},ue={back:"返回",results:"我的战绩",resultsHint:"局数、盈亏和每笔下注",rename:"修改名字",renameHint:"所有牌桌立即显示",device:"在其他设备上玩",deviceHint:"扫码即可，筹码不变",wayBack:"保存找回链接",wayBackHint:"以防此浏览器忘记你",signOut:"退出登录",signOutHint:"仅退出此浏览器",tagNote:"有玩家与你同名时，你的名字旁会显示 {0}。",save:"保存",scan:"用另一台设备扫码",expiresIn:"{0} 后或使用后失效",expired:"此二维码已过期。",newCode:"重新生成",deviceWarning:"扫码的人会以你的身份游戏。邀请朋友请用牌桌上的“邀请”。",link:"你的私密链接",download:"保存为文件",wayBackBody:"在任何设备上打开此链接，即以 {0} 的身份登录。请妥善保存：浏览器可能忘记你，Safari 七天未访问就会如此。",keepPrivate:"请像密码一样保密。任何人拿到它都能以你的身份游戏、花掉你的筹码，直到服务器的运营者为你换发新链接。",signOutBody:"这里没有密码。退出后，要靠此链接找回 {0} 和你的筹码。",understood:"我已保存链接，或不再需要这位玩家",hands:"局数",net:"净盈利",bestWin:"最高单局",handCount:"{0} 局",noResults:"你的下注结算后，战绩会显示在这里。",loading:"加载中…",plot:"每局之后的余额",plotOfLatest:"最近 {0} 局的余额",plotInWords:"从 {0} 到 {1}。最低 {2}，最高 {3}。",archived:"较早的牌局已归档，图表和文件不含这些牌局。",csv:"下载下注记录（CSV）",columns:"时间（UTC）,牌桌,局号,下注,注金,返还,佣金,盈亏,结算后余额,备注",void:"本局作废"},p=V(de,ue);function Q({here:e}){let t=e?.table.startsWith("_")?{invite:null}:{};return location.origin+(e?H("table",t):"/")}function Z(e){let{connection:t,player:r}=e,[n,o]=u(null),[,s]=u(0),a=()=>t.ask("link_device",{token:r.token,page:Q(e)}).then(o);k(()=>{a();let d=setInterval(()=>s(t.now()),1e3);return()=>clearInterval(d)},[]);let i=p();if(!n)return l`<p class="aside" role="status">${f.loadingCode}</p>`;let c=n.type==="error"?0:Math.floor((n.expires_at-t.now())/1e3);if(n.type==="error"||c<=0)return l`<p role="alert">${n.type==="error"?O(n):i.expired}</p>
      <button class="button primary" onClick=${a}>${i.newCode}</button>`;let m=`${Math.floor(c/60)}:${`${c%60}`.padStart(2,"0")}`;return l`<${J} code=${n} label=${i.scan}>
      <span class="aside">${$(i.expiresIn,m)}</span>
    <//>
    <p>${i.deviceWarning}</p>
    <${W} url=${n.url} label=${i.link} />`}function z(e){return l`<p>${$(p().wayBackBody,E(e.player,[]))}</p>
    <${X} ...${e} />`}function G(e){let{identity:t,connection:r,player:n,here:o}=e,[s,a]=u(!1);async function i(m){m.preventDefault(),o&&await r.ask("leave",{table:o.table}),t.signOut()}let c=p();return l`<p>${$(c.signOutBody,E(n,[]))}</p>
    <${X} ...${e} />
    <form class="sign-out" onSubmit=${i}>
      <label><input type="checkbox" checked=${s} onChange=${()=>a(!s)} />${c.understood}</label>
      <button class="button" disabled=${!s}>${c.signOut}</button>
    </form>`}function X(e){let t=p(),{name:r,token:n}=e.player,o=`${Q(e)}#token=${n}`,s=[$(t.wayBackBody,r),o,t.keepPrivate].join(`\r
\r
`);return l`<${W} url=${o} label=${t.link}>
      <button class="button" onClick=${()=>R("baccarat-link.txt","text/plain",s)}>${t.download}</button>
    <//>
    <p class="keep-private">${t.keepPrivate}</p>`}var j=e=>`"${e.replace(/^\s*[=+\-@＝＋－＠]/,"'$&").replace(/"/g,'""')}"`,pe=e=>(e/100).toFixed(2);function ee(e,t){let r=[...e].reverse().flatMap(({at:n,settled:o})=>o.payouts.map(({spot:s,stake:a,returned:i,commission:c})=>[new Date(n).toISOString().slice(0,19).replace("T"," "),j(t.table),o.round,j(t.spots[s]??s),...[a,i,c,i-a,o.balance].map(pe),o.void?j(t.void):""]));return[t.columns,...r,""].join(`\r
`)}function te({lines:e,label:t,from:r,to:n}){let[o,s]=[e[0].cents[0],e[0].cents.length-1],a=Math.min(...e.map(({cents:d})=>Math.min(...d))),i=Math.max(...e.map(({cents:d})=>Math.max(...d))),c=d=>(i>a?100*(i-d)/(i-a):50).toFixed(2),m=e.map(({cents:d})=>`M${d.map((y,_)=>`${_} ${c(y)}`).join("L")}`);return l`<figure class="plot">
    <div class="scale aside"><span>${w(i)}</span><span>${i>a&&w(a)}</span></div>
    <svg viewBox="0 -6 ${s} 112" preserveAspectRatio="none" role="img" aria-label=${t}>
      <path class="rule" d="M0 0H${s}M0 100H${s}" />
      ${m.length===1&&l`<path class="area" d="${m[0]}V${c(o)}H0Z" />`}
      <path class="start" d="M0 ${c(o)}H${s}" />
      ${m.map((d,y)=>l`<path class="line ${e[y].kind??""}" d=${d} />`)}
    </svg>
    <figcaption class="aside"><span>${r}</span><span>${n}</span></figcaption>
  </figure>`}function ne({played:e}){let t=[...e].reverse(),[r,n]=[t[0],e[0]],o=r.settled.balance-B(r.settled),s=[o,...t.map(({settled:d})=>d.balance)],[a,i]=[Math.min(...s),Math.max(...s)],c=T(r.at)===T(n.at)?N:T,m=[o,n.settled.balance,a,i].map(w);return l`<${te} lines=${[{cents:s}]} label=${$(p().plotInWords,...m)}
    from=${c(r.at)} to=${c(n.at)} />`}var oe=500,se=40,me=20;async function ae(e,{table:t},r){let n=[],o=await e.insist("get_results",{table:t});for(;o.type!=="error";){if(n.push(...o.played),o.hands!==null&&n.length>=r||!o.next_round)return{...o,played:n};o=await e.insist("get_results",{table:t,round:o.next_round})}return o}async function fe(e,t){let r=await e.insist("get_my_tables"),n=[...r.type==="error"?[]:r.tables.slice(0,me),...t],o=[];for(let s=0;s<n.length;s+=se){let i=n.slice(s,s+se).map(({table:c})=>e.insist("get_results",{table:c,limit:1}));o.push(...await Promise.all(i))}return o.flatMap((s,a)=>s.type==="results"&&s.hands!==0?[[n[a],s]]:[])}function re(e){let[t,r]=u(e.here);return t?l`<${he} ...${e} place=${t} />`:l`<${$e} ...${e} choose=${r} />`}function $e({connection:e,tables:t=[],choose:r}){let[n,o]=u(null);k(()=>{e.live&&fe(e,t).then(a=>a.length===1?r(a[0][0]):o(a))},[e.live,t.length]);let s=p();return n?.length?l`<div class="menu">
    ${n.map(([a,{hands:i,net:c}])=>l`<button onClick=${()=>r(a)}>
        <span><b><bdi>${a.title??a.table}</bdi></b><span class="aside">${i&&$(s.handCount,i)}</span></span>
        <b class=${P(c)}>${S(c)}</b><${x} name="next" />
      </button>`)}
  </div>`:l`<p class="aside" role="status">${n?s.noResults:s.loading}</p>`}function he({connection:e,place:t,here:r,lastSettled:n}){let[o,s]=u(null),[a,i]=u(null),[c,m]=u(!1),d=p(),y=t.title??t.table;k(()=>{let h=!0;return ae(e,t,oe).then(g=>{h&&(i(g.type==="error"?g:null),g.type!=="error"&&s(g))}),()=>{h=!1}},[e.live,n]);async function _(){m(!0);let h=await ae(e,t,1/0);if(m(!1),i(h.type==="error"?h:null),h.type==="error")return;let g=ee(h.played,{...d,spots:f.spots,table:y});R(`baccarat-${t.table}.csv`,"text/csv",g)}let D=a&&l`<p class="problem" role="alert">${O(a)}</p>`;if(!o)return D||l`<p class="aside" role="status">${d.loading}</p>`;let I=o.played.filter(({settled:h})=>!h.void),M=o.hands??I.length,F=o.best_win??I.reduce((h,g)=>Math.max(h,B(g.settled)),0),C=I.slice(0,oe),le=C.length<M?$(d.plotOfLatest,C.length):d.plot;return l`${!r&&l`<b class="results-of"><bdi>${y}</bdi></b>`}
    <dl class="totals">
      <div><dt>${d.hands}</dt><dd>${M.toLocaleString("en-US")}</dd></div>
      <div><dt>${d.net}</dt><dd class=${P(o.net)}>${S(o.net)}</dd></div>
      <div><dt>${d.bestWin}</dt><dd>${F?S(F):"–"}</dd></div>
    </dl>
    ${C.length>0&&l`<section><h2>${le}</h2><${ne} played=${C} /></section>`}
    ${(o.archived||!M)&&l`<p class="aside">${o.archived?d.archived:d.noResults}</p>`}
    ${D}
    ${o.played.length>0&&l`<button class="button" disabled=${c} onClick=${_}>${c?d.loading:d.csv}</button>`}`}var ie={results:re,rename:ve,device:Z,wayBack:z,signOut:G};function Ft(e){let[t,r]=u(null),{identity:n,onClose:o}=e,s=p();if(t)return l`<${L} key=${t} title=${s[t]} narrow=${t!=="results"}
        back=${[s.back,()=>r(null)]} onClose=${o}>
      <${ie[t]} ...${e} player=${n.player} />
    <//>`;let a=Object.keys(ie);return l`<${L} title=${n.player?.name} narrow onClose=${o}>
    <div class="menu">
      ${a.map(i=>l`<button onClick=${()=>r(i)}>
          <${x} name=${i} />
          <span><b>${s[i]}</b><span class="aside">${s[`${i}Hint`]}</span></span>
          <${x} name="next" />
        </button>`)}
    </div>
  <//>`}function ve({connection:e,player:t,onClose:r}){let[n,o]=u(null);async function s(a){let i=await e.ask("rename",{name:a});i.type==="error"?o(i):r()}return l`<form onSubmit=${Y(s)}>
    <label>${f.yourName}
      <input name="answer" required autofocus autocomplete="nickname" dir="auto" maxlength="200"
        defaultValue=${t.name} onFocus=${({target:a})=>a.select()} />
    </label>
    ${n&&l`<p class="problem" role="alert">${K(n)}</p>`}
    <p class="aside">${$(p().tagNote,q(t))}</p>
    <button class="button primary">${p().save}</button>
  </form>`}export{Ft as Menu};
