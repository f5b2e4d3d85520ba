/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as _}from"/static/table-chunk-AAKG6UI4.js";import{d as Y}from"/static/table-chunk-5JAZC63W.js";import{D as C,E as O,F as j,P as W,Q as F,a as p,b as w,ca as V,da as L,ea as K,f as l,i as y,j as f,l as U,m as k,n as N,p as M,x,y as B,z as T}from"/static/table-chunk-OIXVSDRY.js";function I(t,e,i){let o=document.createElement("a");o.href=URL.createObjectURL(new Blob(["\uFEFF",i],{type:`${e};charset=utf-8`})),o.download=t,o.click(),setTimeout(()=>URL.revokeObjectURL(o.href),6e4)}var it={back:"Back",results:"Your results",resultsHint:"Hands, net, best win and every bet",rename:"Change your name",renameHint:"Every table sees it at once",device:"Use another device",deviceHint:"Scan a code, and keep your chips",wayBack:"Save a way back in",wayBackHint:"In case this browser forgets you",signOut:"Sign out",signOutHint:"Of this browser only",tagNote:"{0} is shown beside your name when another player has the same one.",save:"Save",scan:"Scan with your other device",expiresIn:"Expires in {0}, or once it is used",expired:"This code has expired.",newCode:"Make a new code",deviceWarning:"Whoever scans it plays as you. To bring a friend, use the table's Invite.",link:"Your private link",download:"Save as a file",wayBackBody:"This link signs you in as {0}, on any device. Save it: browsers forget, and Safari does after seven days without a visit.",keepPrivate:"Keep it private, like a password. Anyone who has it can play as you and spend your chips, until the server's operator gives you a new one.",signOutBody:"There is no password. Once you sign out, this link is your way back to {0} and your chips.",understood:"I have saved the link, or I do not need this player again",hands:"Hands",net:"Net",bestWin:"Best win",handCount:"Hands: {0}",noResults:"Your results will show here once a bet of yours is settled.",loading:"Loading…",plot:"Balance after each hand",plotOfLatest:"Balance, last {0} hands",plotInWords:"From {0} to {1}. Lowest {2}, highest {3}.",archived:"Earlier hands are archived, so the plot and the file leave them out.",csv:"Download your bets (CSV)",columns:"Time (UTC),Table,Round,Bet,Stake,Returned,Commission,Profit,Balance after,Note",void:"Round void"},lt={back:"返回",results:"我的战绩",resultsHint:"局数、盈亏和每笔下注",rename:"修改名字",renameHint:"所有牌桌立即显示",device:"在其他设备上玩",deviceHint:"扫码即可，筹码不变",wayBack:"保存找回链接",wayBackHint:"以防此浏览器忘记你",signOut:"退出登录",signOutHint:"仅退出此浏览器",tagNote:"有玩家与你同名时，你的名字旁会显示 {0}。",save:"保存",scan:"用另一台设备扫码",expiresIn:"{0} 后或使用后失效",expired:"此二维码已过期。",newCode:"重新生成",deviceWarning:"扫码的人会以你的身份游戏。邀请朋友请用牌桌上的“邀请”。",link:"你的私密链接",download:"保存为文件",wayBackBody:"在任何设备上打开此链接，即以 {0} 的身份登录。请妥善保存：浏览器可能忘记你，Safari 七天未访问就会如此。",keepPrivate:"请像密码一样保密。任何人拿到它都能以你的身份游戏、花掉你的筹码，直到服务器的运营者为你换发新链接。",signOutBody:"这里没有密码。退出后，要靠此链接找回 {0} 和你的筹码。",understood:"我已保存链接，或不再需要这位玩家",hands:"局数",net:"净盈利",bestWin:"最高单局",handCount:"{0} 局",noResults:"你的下注结算后，战绩会显示在这里。",loading:"加载中…",plot:"每局之后的余额",plotOfLatest:"最近 {0} 局的余额",plotInWords:"从 {0} 到 {1}。最低 {2}，最高 {3}。",archived:"较早的牌局已归档，图表和文件不含这些牌局。",csv:"下载下注记录（CSV）",columns:"时间（UTC）,牌桌,局号,下注,注金,返还,佣金,盈亏,结算后余额,备注",void:"本局作废"},u=U(it,lt);function q({here:t}){let e=t?.table.startsWith("_")?{invite:null}:{};return location.origin+(t?V("table",e):"/")}function z(t){let{connection:e,player:i}=t,[o,n]=p(null),[,s]=p(0),r=()=>e.ask("link_device",{token:i.token,page:q(t)}).then(n);w(()=>{r();let c=setInterval(()=>s(e.now()),1e3);return()=>clearInterval(c)},[]);let a=u();if(!o)return l`<p class="aside" role="status">${y.loadingCode}</p>`;let d=o.type==="error"?0:Math.floor((o.expires_at-e.now())/1e3);if(o.type==="error"||d<=0)return l`<p role="alert">${o.type==="error"?W(o):a.expired}</p>
      <button class="button primary" onClick=${r}>${a.newCode}</button>`;let m=`${Math.floor(d/60)}:${`${d%60}`.padStart(2,"0")}`;return l`<${Y} code=${o} label=${a.scan}>
      <span class="aside">${f(a.expiresIn,m)}</span>
    <//>
    <p>${a.deviceWarning}</p>
    <${_} url=${o.url} label=${a.link} />`}function G(t){return l`<p>${f(u().wayBackBody,M(t.player,[]))}</p>
    <${Z} ...${t} />`}function Q(t){let{identity:e,connection:i,player:o,here:n}=t,[s,r]=p(!1);async function a(m){m.preventDefault(),n&&await i.ask("leave",{table:n.table}),e.signOut()}let d=u();return l`<p>${f(d.signOutBody,M(o,[]))}</p>
    <${Z} ...${t} />
    <form class="sign-out" onSubmit=${a}>
      <label><input type="checkbox" checked=${s} onChange=${()=>r(!s)} />${d.understood}</label>
      <button class="button" disabled=${!s}>${d.signOut}</button>
    </form>`}function Z(t){let e=u(),{name:i,token:o}=t.player,n=`${q(t)}#token=${o}`,s=[f(e.wayBackBody,i),n,e.keepPrivate].join(`\r
\r
`);return l`<${_} url=${n} label=${e.link}>
      <button class="button" onClick=${()=>I("baccarat-link.txt","text/plain",s)}>${e.download}</button>
    <//>
    <p class="keep-private">${e.keepPrivate}</p>`}var E=t=>`"${t.replace(/^\s*[=+\-@＝＋－＠]/,"'$&").replace(/"/g,'""')}"`,ct=t=>(t/100).toFixed(2);function J(t,e){let i=[...t].reverse().flatMap(({at:o,settled:n})=>n.payouts.map(({spot:s,stake:r,returned:a,commission:d})=>[new Date(o).toISOString().slice(0,19).replace("T"," "),E(e.table),n.round,E(e.spots[s]??s),...[r,a,d,a-r,n.balance].map(ct),n.void?E(e.void):""]));return[e.columns,...i,""].join(`\r
`)}function X({lines:t,label:e,from:i,to:o}){let[n,s]=[t[0].cents[0],t[0].cents.length-1],r=Math.min(...t.map(({cents:c})=>Math.min(...c))),a=Math.max(...t.map(({cents:c})=>Math.max(...c))),d=c=>(a>r?100*(a-c)/(a-r):50).toFixed(2),m=t.map(({cents:c})=>`M${c.map((g,P)=>`${P} ${d(g)}`).join("L")}`);return l`<figure class="plot">
    <div class="scale aside"><span>${x(a)}</span><span>${a>r&&x(r)}</span></div>
    <svg viewBox="0 -6 ${s} 112" preserveAspectRatio="none" role="img" aria-label=${e}>
      <path class="rule" d="M0 0H${s}M0 100H${s}" />
      ${m.length===1&&l`<path class="area" d="${m[0]}V${d(n)}H0Z" />`}
      <path class="start" d="M0 ${d(n)}H${s}" />
      ${m.map((c,g)=>l`<path class="line ${t[g].kind??""}" d=${c} />`)}
    </svg>
    <figcaption class="aside"><span>${i}</span><span>${o}</span></figcaption>
  </figure>`}function tt({played:t}){let e=[...t].reverse(),[i,o]=[e[0],t[0]],n=i.settled.balance-C(i.settled),s=[n,...e.map(({settled:c})=>c.balance)],[r,a]=[Math.min(...s),Math.max(...s)],d=O(i.at)===O(o.at)?j:O,m=[n,o.settled.balance,r,a].map(x);return l`<${X} lines=${[{cents:s}]} label=${f(u().plotInWords,...m)}
    from=${d(i.at)} to=${d(o.at)} />`}var et=500,nt=40,dt=20;async function ot(t,{table:e},i){let o=[],n=await t.insist("get_results",{table:e});for(;n.type!=="error";){if(o.push(...n.played),n.hands!==null&&o.length>=i||!n.next_round)return{...n,played:o};n=await t.insist("get_results",{table:e,round:n.next_round})}return n}async function ut(t,e){let i=await t.insist("get_my_tables"),o=[...i.type==="error"?[]:i.tables.slice(0,dt),...e],n=[];for(let s=0;s<o.length;s+=nt){let a=o.slice(s,s+nt).map(({table:d})=>t.insist("get_results",{table:d,limit:1}));n.push(...await Promise.all(a))}return n.flatMap((s,r)=>s.type==="results"&&s.hands!==0?[[o[r],s]]:[])}function st(t){let[e,i]=p(t.here);return e?l`<${mt} ...${t} place=${e} />`:l`<${pt} ...${t} choose=${i} />`}function pt({connection:t,tables:e=[],choose:i}){let[o,n]=p(null);w(()=>{t.live&&ut(t,e).then(r=>r.length===1?i(r[0][0]):n(r))},[t.live,e.length]);let s=u();return o?.length?l`<div class="menu">
    ${o.map(([r,{hands:a,net:d}])=>l`<button onClick=${()=>i(r)}>
        <span><b><bdi>${r.title??r.table}</bdi></b><span class="aside">${a&&f(s.handCount,a)}</span></span>
        <b class=${T(d)}>${B(d)}</b><${k} name="next" />
      </button>`)}
  </div>`:l`<p class="aside" role="status">${o?s.noResults:s.loading}</p>`}function mt({connection:t,place:e,here:i,lastSettled:o}){let[n,s]=p(null),[r,a]=p(null),[d,m]=p(!1),c=u(),g=e.title??e.table;w(()=>{let $=!0;return ot(t,e,et).then(h=>{$&&(a(h.type==="error"?h:null),h.type!=="error"&&s(h))}),()=>{$=!1}},[t.live,o]);async function P(){m(!0);let $=await ot(t,e,1/0);if(m(!1),a($.type==="error"?$:null),$.type==="error")return;let h=J($.played,{...c,spots:y.spots,table:g});I(`baccarat-${e.table}.csv`,"text/csv",h)}let A=r&&l`<p class="problem" role="alert">${W(r)}</p>`;if(!n)return A||l`<p class="aside" role="status">${c.loading}</p>`;let R=n.played.filter(({settled:$})=>!$.void),H=n.hands??R.length,D=n.best_win??R.reduce(($,h)=>Math.max($,C(h.settled)),0),S=R.slice(0,et),rt=S.length<H?f(c.plotOfLatest,S.length):c.plot;return l`${!i&&l`<b class="results-of"><bdi>${g}</bdi></b>`}
    <dl class="totals">
      <div><dt>${c.hands}</dt><dd>${H.toLocaleString("en-US")}</dd></div>
      <div><dt>${c.net}</dt><dd class=${T(n.net)}>${B(n.net)}</dd></div>
      <div><dt>${c.bestWin}</dt><dd>${D?B(D):"–"}</dd></div>
    </dl>
    ${S.length>0&&l`<section><h2>${rt}</h2><${tt} played=${S} /></section>`}
    ${(n.archived||!H)&&l`<p class="aside">${n.archived?c.archived:c.noResults}</p>`}
    ${A}
    ${n.played.length>0&&l`<button class="button" disabled=${d} onClick=${P}>${d?c.loading:c.csv}</button>`}`}var at={results:st,rename:ft,device:z,wayBack:G,signOut:Q};function Se(t){let[e,i]=p(null),{identity:o,onClose:n}=t,s=u();if(e)return l`<${L} key=${e} title=${s[e]} narrow=${e!=="results"}
        back=${[s.back,()=>i(null)]} onClose=${n}>
      <${at[e]} ...${t} player=${o.player} />
    <//>`;let r=Object.keys(at);return l`<${L} title=${o.player?.name} narrow onClose=${n}>
    <div class="menu">
      ${r.map(a=>l`<button onClick=${()=>i(a)}>
          <${k} name=${a} />
          <span><b>${s[a]}</b><span class="aside">${s[`${a}Hint`]}</span></span>
          <${k} name="next" />
        </button>`)}
    </div>
  <//>`}function ft({connection:t,player:e,onClose:i}){let[o,n]=p(null);async function s(r){let a=await t.ask("rename",{name:r});a.type==="error"?n(a):i()}return l`<form onSubmit=${K(s)}>
    <label>${y.yourName}
      <input name="answer" required autofocus autocomplete="nickname" dir="auto" maxlength="200"
        defaultValue=${e.name} onFocus=${({target:r})=>r.select()} />
    </label>
    ${o&&l`<p class="problem" role="alert">${F(o)}</p>`}
    <p class="aside">${f(u().tagNote,N(e))}</p>
    <button class="button primary">${u().save}</button>
  </form>`}export{Se as Menu};
