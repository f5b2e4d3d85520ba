/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as J}from"/static/table-chunk-AAKG6UI4.js";import{a as R,c as X}from"/static/table-chunk-5JAZC63W.js";import{a as O,g as E,h as ee}from"/static/table-chunk-3WC6SJPE.js";import{a as Z}from"/static/table-chunk-T3Z5YNHE.js";import{B as G,G as z,P as F,U as j,a as p,b as k,ba as x,c as I,ca as V,d as S,da as U,f as a,fa as Y,ga as K,i as h,j as b,k as T,l as P,m as Q,p as H,q,x as C,y as W,z as M}from"/static/table-chunk-OIXVSDRY.js";var te={tableTitle:"Title",titleExample:"Mei's birthday",ruleSets:{standard:"Standard","no-commission":"No commission",ez:"EZ","six-deck":"Six decks","ties-lose":"Ties lose"},edgeStake:"on a $100 bet",minBet:"Minimum bet",maxBet:"Maximum bet",startingChips:"Starting chips",cards:"Cards",dealers:{server:"Shuffled here",owner:"Real cards"},realCardsHint:"You deal from a real shoe and enter each card, and do not bet. Such hands cannot be proved. One left unfinished for {0} seconds is refunded.",pace:"Pace",paceNames:{relaxed:"Relaxed",normal:"Normal",fast:"Fast",custom:"Custom"},secondsToBet:"{0} s to bet",startAndInvite:"Start and invite friends",save:"Save",settingsHint:"Changes apply from the next round. New rules or limits bring a new shoe. Starting chips are for newcomers, rebuys and the next game.",tabs:{invite:"Invite",people:"Players",game:"Game",contest:"Contest",settings:"Settings"},cancel:"Cancel",refusals:{player_full:"You host as many open tables as a player may. Close one first.",heir_full:"They already host as many open tables as a player may.",address_full:"Too many open tables were started from your network. Close one first.",house_full:"This server has no room for another table. Try again later.",closed:"The table is closed.",contest_result:"These standings are a contest's result. Start a new game first.",bad_message:"That title cannot be used: {0}.",bad_settings:"Those settings cannot be used: {0}.",not_allowed:"That is not allowed: {0}.",not_owner:"You are no longer this table's host.",no_such_player:"That player is no longer at this table.",insufficient_funds:"That is more than they have, apart from their bets.",balance_ceiling:"That is more than a player can hold.",rate_limited:"Too many changes. Wait a minute and try again."},share:"Share",inviteLink:"Invite link",inviteHint:"Friends scan the code or open the link, type a name, and play.",dropTvs:"Disconnect the TVs",dropTvsHint:"For a code that someone else has seen.",dropTvsAction:"Disconnect",dropTvsQuestion:"Disconnect every TV? Each will need a new code.",onTv:"Show it on a TV",onTvHint:"Type this in the TV's browser within five minutes.",tvCodeIsPrivate:"Keep its code to yourself. A screen that uses it stays in.",showTvCode:"Show the code",showHere:"Open here",lock:"Lock the table",squeeze:"The squeeze",squeezeHint:"The biggest bettor on each side peels its cards.",chat:"Chat",chatHint:"Reactions stay on either way.",lockHint:"Newcomers have to ask you to let them in.",newInvite:"Change the invite",newInviteHint:"The old link and QR code stop working.",change:"Change",newInviteQuestion:"Change the invite? Players and TVs stay. Anyone who is only watching needs the new link.",knocks:"{0} asks to be let in.",letIn:"Let in",decline:"Decline",hereCount:"{0} here",someOf:"Showing {0} of {1}.",chips:"Chips",net:"Net",rebuys:"Rebuys: {0}",away:"Away",removed:"Removed",amount:"Amount",give:"Give",takeBack:"Take back",remove:"Remove",removeQuestion:"Remove {0} from the table?",alsoNewInvite:"Change the invite too",alsoNewInviteHint:"Otherwise they can come back under a new name.",letBackIn:"Let back in",makeDealer:"Make dealer",dealer:"Dealer",handOver:"Make host",handOverQuestion:"Hand the table to {0}? Only they can give it back.",bots:"Bots",botsHint:"They keep the table company.",moreBots:"Add a bot",fewerBots:"Remove a bot",pause:"Pause",pauseHint:"Bets that are placed are played first.",newGame:"Start a new game",newGameHint:"Everyone goes back to {0}, and the standings are cleared.",newGameQuestion:"Put everyone back to {0} and clear the standings? This cannot be undone.",start:"Start",closeTable:"Close the table",closeHint:"Its history stays, and you can reopen it from the lobby.",closeQuestion:"Close the table for everyone? Bets on a hand not yet dealt are returned.",close:"Close",closing:"The table closes after this hand."};var ne={tableTitle:"牌桌名称",titleExample:"小美的生日会",ruleSets:{standard:"标准","no-commission":"免佣",ez:"EZ","six-deck":"六副牌","ties-lose":"开和皆输"},edgeStake:"按下注 $100 计",minBet:"最低注",maxBet:"最高注",startingChips:"起始筹码",cards:"用牌",dealers:{server:"系统洗牌",owner:"实体牌"},realCardsHint:"你用实体牌靴发牌并逐张录入，且不能下注。这样的牌局无法证明。一局搁置 {0} 秒即作废退注。",pace:"节奏",paceNames:{relaxed:"悠闲",normal:"正常",fast:"快速",custom:"自定"},secondsToBet:"下注 {0} 秒",startAndInvite:"开桌并邀请朋友",save:"保存",settingsHint:"更改从下一局起生效。更改规则或限额会换新牌靴。起始筹码用于新玩家、补码和下一场。",tabs:{invite:"邀请",people:"玩家",game:"牌局",contest:"比赛",settings:"设置"},cancel:"取消",refusals:{player_full:"你开的牌桌已达上限，请先关闭一张。",heir_full:"对方开的牌桌已达上限。",address_full:"从你所在网络开的牌桌太多，请先关闭一张。",house_full:"服务器暂时无法再开牌桌，请稍后再试。",closed:"本桌已关闭。",contest_result:"当前排名是比赛结果，请先开始新一场。",bad_message:"牌桌名称须为 1 至 60 个可见字符，且不含控制字符。",bad_settings:"无法使用这些设置。最高注和筹码都不能低于最低注。",not_allowed:"本桌或本服务器不允许此操作。",not_owner:"你已不是本桌的房主。",no_such_player:"该玩家已不在本桌。",insufficient_funds:"超过了对方未下注的筹码。",balance_ceiling:"超过了玩家可持有的筹码上限。",rate_limited:"更改过于频繁，请等一分钟再试。"},share:"分享",inviteLink:"邀请链接",inviteHint:"朋友扫码或打开链接，输入名字即可入座。",dropTvs:"断开电视",dropTvsHint:"适用于电视代码被他人看到的情况。",dropTvsAction:"断开",dropTvsQuestion:"断开所有电视？每台都需要新的代码。",onTv:"在电视上显示",onTvHint:"请在五分钟内于电视浏览器中输入此地址。",tvCodeIsPrivate:"请勿外传代码，用过它的屏幕会一直保留访问权。",showTvCode:"显示代码",showHere:"在此打开",lock:"锁定牌桌",squeeze:"咪牌",squeezeHint:"庄闲两边下注最多的人亲手开牌。",chat:"聊天",chatHint:"关闭后仍可发送表情。",lockHint:"新玩家须经你同意才能入座。",newInvite:"更换邀请",newInviteHint:"旧的链接和二维码将失效。",change:"更换",newInviteQuestion:"要更换邀请吗？玩家和电视不受影响，观众需要新的链接。",knocks:"{0}请求入座。",letIn:"同意",decline:"拒绝",hereCount:"{0} 人在座",someOf:"共 {1} 人，显示其中 {0} 人。",chips:"筹码",net:"净盈亏",rebuys:"补码 {0} 次",away:"已离开",removed:"已移出",amount:"金额",give:"发放",takeBack:"收回",remove:"移出",removeQuestion:"要将{0}移出本桌吗？",alsoNewInvite:"同时更换邀请",alsoNewInviteHint:"否则对方换个名字就能回来。",letBackIn:"允许回来",makeDealer:"设为荷官",dealer:"荷官",handOver:"设为房主",handOverQuestion:"要将本桌交给{0}吗？之后只有对方能交还给你。",bots:"机器人",botsHint:"让牌桌更热闹。",moreBots:"添加机器人",fewerBots:"减少机器人",pause:"暂停",pauseHint:"已下的注会先开完。",newGame:"开始新一场",newGameHint:"所有人的筹码恢复为 {0}，排行榜清空。",newGameQuestion:"要将所有人的筹码恢复为 {0} 并清空排行榜吗？此操作无法撤销。",start:"开始",closeTable:"关闭牌桌",closeHint:"历史记录会保留，你可以在大厅重新开桌。",closeQuestion:"要为所有人关闭本桌吗？尚未发牌的下注将退还。",close:"关闭",closing:"本局结束后牌桌将关闭。"};var d=P(te,ne);function oe(t){let{refusals:n}=d(),e=T(n,t.reason??"",T(n,t.code,""));return e?b(e,t.message):F(t)}var Se=10**9;function se(t){let[n,e]=p(null),[o,s]=p(!1),i=S(!1);async function l(r,c){if(i.current)return null;i.current=!0,s(!0);let u=await Z(t,r,c);return i.current=!1,s(!1),e(u.type==="error"?u:null),u.type==="error"?null:u}return{send:l,busy:o,refusal:n,setRefusal:e}}var ae=({refusal:t})=>t&&a`<p class="warning" role="alert">${oe(t)}</p>`,w=({label:t,hint:n,children:e})=>a`<div class="row"><p><b>${t}</b><span class="aside">${n}</span></p>${e}</div>`,g=({label:t,hint:n,on:e,onChange:o})=>a`<${w} label=${t} hint=${n}>
    <button type="button" class="switch" role="switch" aria-label=${t} aria-checked=${e} onClick=${()=>o(!e)} />
  <//>`,B=({label:t,options:n,value:e,onChange:o})=>a`<div class="field" role="group" aria-label=${t}>
    <span>${t}</span>
    <div class="pills">
      ${n.map(([s,i])=>a`<button type="button" aria-pressed=${s===e} onClick=${()=>o(s)}>${i}</button>`)}
    </div>
  </div>`;function _({label:t,cents:n,least:e=100,step:o=100,onChange:s}){let[i,l]=p(""),r=$=>Math.round(Number($)*100);function c({currentTarget:{value:$}}){l($),s(r($))}let u=r(i)===n?i:String(n/100);return a`<label style=${{"--digits":Math.max(4,u.length)}}>${t}<span class="dollars">
    <input type="number" inputmode=${o<100?"decimal":"numeric"} required min=${e/100} max=${Se} step=${o/100}
      value=${u} onInput=${c} />
  </span></label>`}function N({question:t,action:n,onYes:e,onNo:o,children:s}){let i=S(null);return I(()=>{i.current?.focus(),i.current?.closest(".confirm")?.scrollIntoView({block:"nearest"})},[]),a`<div class="confirm" role="group" aria-label=${t}>
    <p>${t}</p>
    ${s}
    <div class="choices">
      <button class="button danger" onClick=${e}>${n}</button>
      <button class="button" ref=${i} onClick=${o}>${d().cancel}</button>
    </div>
  </div>`}function y({label:t,hint:n,action:e,question:o,act:s}){let[i,l]=p(!1),r=()=>l(!1);return i?a`<${N} question=${o} action=${t} onYes=${()=>s().then(r)} onNo=${r} />`:a`<${w} label=${t} hint=${n}>
    <button class="button" aria-label=${t} onClick=${()=>l(!0)}>${e}</button>
  <//>`}var He=20,xe=3,Ie=1e3;function ie(t){let{session:n,details:e,order:o}=t,[s,i]=[O(),n.feed.view?.contest];async function l(r,c){let u=await o(r,c);return u&&n.open(null),u}return i&&!i.outcome?a`<${Be} ...${t} contest=${i} stop=${l} />`:e.contest_ordered?a`<section><${w} label=${s.aboutToStart}>
      <button class="button" onClick=${()=>o("end_contest")}>${s.callOff}</button>
    <//></section>`:a`
    ${i&&a`<section>
        <p><a href=${V("contest",{round:i.number})}>${E(i)}</a></p>
        <div class="choices"><${ee} contest=${i} order=${l} /></div>
      </section>`}
    <${Oe} details=${e} last=${i} order=${l} />`}function Oe({details:{settings:t},last:n,order:e}){let o=O(),[s,i]=p(String(n?.hands??He)),[l,r]=p(String(n?.hidden_hands??xe)),[c,u]=p(n?.chips??t.starting_balance);function $(A){A.preventDefault(),e("start_contest",{hands:Number(s),chips:c,hidden_hands:Number(l)})}let m=(A,_e,ke,Te)=>a`<label>${A}<input type="number" inputmode="numeric" required min=${Te} max=${Ie} value=${_e}
      onInput=${Ce=>ke(Ce.currentTarget.value)} /></label>`;return a`<section><form onSubmit=${$}>
    <p class="aside">${o.about}</p>
    <div class="amounts">
      ${m(o.hands,s,i,1)}
      <${_} label=${o.chipsEach} cents=${c} least=${t.min_bet} step=${1} onChange=${u} />
      ${m(o.hiddenHands,l,r,0)}
    </div>
    <p class="aside">${o.hiddenHint}</p>
    <button class="button ${n?"":"primary"}">${o.startContest}</button>
  </form></section>`}function Be({details:{people:t},order:n,contest:e,stop:o}){let s=O(),i=t.filter(({present:l,chips:r,banned:c})=>l&&!c&&r===null);return a`
    <section><p><b>${E(e)}</b></p></section>
    ${i.length>0&&a`<section>
        <h2>${s.notEntered}</h2>
        ${i.map(l=>a`<${w} key=${l.player_id} label=${H(l,t)} hint=${b(s.letInHint,C(e.chips))}>
            <button class="button" onClick=${()=>n("add_entrant",{player_id:l.player_id})}>${s.letIn}</button>
          <//>`)}
      </section>`}
    <section>
      <${y} label=${s.endNow} hint=${s.endHint} action=${s.end} question=${s.endQuestion} act=${()=>o("end_contest")} />
      <${y} label=${s.abandon} hint=${s.abandonHint} action=${s.abandon} question=${s.abandonQuestion}
        act=${()=>o("end_contest",{abandon:!0})} />
    </section>`}function re({details:t,order:n}){let{pause:e,pauseHint:o}=d();return a`<section>
    <${g} label=${e} hint=${o} on=${t.paused}
      onChange=${s=>n("update_table",{paused:s})} />
  </section>`}function le({session:t,details:n,order:e}){let{newGame:o,newGameHint:s,newGameQuestion:i,start:l}=d(),r=C(n.settings.starting_balance),c=async()=>await e("new_game")&&t.open(null);return a`<section>
    <${y} label=${o} hint=${b(s,r)} action=${l} question=${b(i,r)} act=${c} />
  </section>`}function ce({details:t,order:n}){let{closeTable:e,closeHint:o,closeQuestion:s,close:i,closing:l}=d();return a`<section>
    ${t.closed?a`<p role="status">${l}</p>`:a`<${y} label=${e} hint=${o} action=${i} question=${s}
            act=${()=>n("update_table",{closed:!0})} />`}
  </section>`}var Ne=6e4;function ue({session:{feed:t},details:n}){let e=R(n.invite,t.live),o=()=>navigator.share({title:n.title,url:e?.url}).catch(()=>{}),s="share"in navigator&&a`<button class="button" onClick=${o}>${d().share}</button>`;return a`<section class="invitation">
    <${X} link=${e} />
    <div>
      <p><${Y} title=${n.title} /><span class="aside">${d().inviteHint}</span></p>
      ${e&&a`<${J} url=${e.url} label=${d().inviteLink}>${s}<//>`}
    </div>
  </section>`}function de(t){let[n,e]=p(!1);if(n)return a`<${Ae} ...${t} />`;let{onTv:o,tvCodeIsPrivate:s,showTvCode:i}=d();return a`<section>
    <${w} label=${o} hint=${s}>
      <button class="button" onClick=${()=>e(!0)}>${i}</button>
    <//>
  </section>`}function Ae({session:{connection:t,feed:n},details:e}){let[o,s]=p(""),i=R(e.invite,n.live);k(()=>{if(!n.live)return;async function u(){let m=await t.insist("create_tv_code",{table:x.table});s(m.type==="error"?"":m.code)}u();let $=setInterval(u,Ne);return()=>clearInterval($)},[n.live,e]);let{onTv:l,onTvHint:r,showHere:c}=d();return a`<section>
    <${w} label=${l} hint=${r}>
      ${o&&a`<a class="button" href="/tv/${o}" target="_blank" rel="noopener">${c}</a>`}
    <//>
    <p class="tv-address">${o&&i?a`${new URL(i.url).host}/tv/<b>${o}</b>`:h.connecting}</p>
  </section>`}function $e({details:t,order:n}){let e=d();return a`<section>
    <${g} label=${e.lock} hint=${e.lockHint} on=${t.locked}
      onChange=${o=>n("update_table",{locked:o})} />
    <${g} label=${e.chat} hint=${e.chatHint} on=${!!t.settings.chat}
      onChange=${o=>n("update_table",{settings:{chat:o}})} />
    <${y} label=${e.newInvite} hint=${e.newInviteHint} action=${e.change} question=${e.newInviteQuestion}
      act=${()=>n("update_table",{new_invite:!0})} />
    <${y} label=${e.dropTvs} hint=${e.dropTvsHint} action=${e.dropTvsAction} question=${e.dropTvsQuestion}
      act=${()=>n("update_table",{drop_tvs:!0})} />
  </section>`}var Re=8;function D({details:t,order:n,most:e}){let{knocks:o,letIn:s,decline:i}=d(),l=t.people.filter(({knocking:r})=>r).slice(0,e);return a`<div class="knocks" role="status">
    ${l.map(r=>{let c=u=>n("admit",{player_id:r.player_id,allow:u});return a`<div class="knock" key=${r.player_id}>
        <p>${b(o,H(r,t.people))}</p>
        <button class="button primary" onClick=${()=>c(!0)}>${s}</button>
        <button class="button" onClick=${()=>c(!1)}>${i}</button>
      </div>`})}
  </div>`}function pe(t){let{people:n,total:e}=t.details,[o,s]=p(""),i=d(),l=n.filter(({knocking:r,bot:c,present:u})=>!r&&(u||!c));return a`<section class="people">
    <div class="columns" aria-hidden="true">
      <span>${b(i.hereCount,l.filter(({present:r})=>r).length)}</span>
      <span>${i.chips}</span><span>${i.net}</span>
    </div>
    <ul>
      ${l.map(r=>{let c=o===r.player_id,u={...t,guest:r,name:H(r,n),done:()=>s("")};return a`<li key=${r.player_id} class=${c?"open":""}>
          <button class="columns" aria-expanded=${c} onClick=${()=>s(c?"":r.player_id)}>
            <${De} ...${u} />
          </button>
          ${c&&a`<div class="guest-actions"><${r.banned?Le:Pe} ...${u} /></div>`}
        </li>`})}
    </ul>
    ${e>n.length&&a`<p class="aside">${b(i.someOf,n.length,e)}</p>`}
  </section>`}function Ee({session:t,guest:{player_id:n,bot:e},order:o}){let s=t.dealerId;return!s||s===n||e?null:a`<button class="button" onClick=${async()=>await o("update_table",{dealer_id:n})&&t.open(null)}>${d().makeDealer}</button>`}function De({session:t,details:n,guest:e}){let o=d(),s=[e.player_id===n.owner&&h.host,e.player_id===t.dealerId&&o.dealer,e.banned?o.removed:!e.present&&o.away,e.rebuys>0&&b(o.rebuys,e.rebuys)];return a`<span class="guest ${e.present&&!e.banned?"here":""}">
      <${q} person=${e} among=${n.people} /><span class="aside">${s.filter(Boolean).join(" · ")}</span>
    </span>
    <span>${e.chips===null?"–":C(e.chips)}</span>
    <span class=${M(e.net)}>${W(e.net)}</span>
    <${Q} name="open" />`}function Le({guest:{player_id:t},order:n,done:e}){return a`<button class="button" onClick=${async()=>await n("admit",{player_id:t})&&e()}>${d().letBackIn}</button>`}function Pe(t){let{details:n,guest:e}=t,[o,s]=p(null),{remove:i,handOver:l}=d();return o?a`<${o==="remove"?qe:We} ...${t} back=${()=>s(null)} />`:a`<${Qe} ...${t} />
    <${Ee} ...${t} />
    ${e.player_id!==n.owner&&a`<div class="choices">
        ${!e.bot&&a`<button class="button" onClick=${()=>s("hand_over")}>${l}</button>`}
        <button class="button down" onClick=${()=>s("remove")}>${i}</button>
      </div>`}`}function Qe({details:t,guest:{player_id:n},order:e}){let[o,s]=p(t.settings.starting_balance),{amount:i,give:l,takeBack:r}=d(),c=u=>$=>{$.preventDefault(),!($.detail>1)&&$.currentTarget.form?.reportValidity()&&e("grant",{player_id:n,amount:u*o})};return a`<form class="grant">
    <${_} label=${i} cents=${o} least=${1} step=${1} onChange=${s} />
    <button class="button primary" onClick=${c(1)}>${l}</button>
    <button class="button" onClick=${c(-1)}>${r}</button>
  </form>`}function qe({guest:{player_id:t},name:n,order:e,done:o,back:s}){let[i,l]=p(!0),r=d();async function c(){i&&!await e("update_table",{new_invite:!0})||await e("ban",{player_id:t})&&o()}return a`<${N} question=${b(r.removeQuestion,n)} action=${r.remove} onYes=${c} onNo=${s}>
    <${g} label=${r.alsoNewInvite} hint=${r.alsoNewInviteHint} on=${i} onChange=${l} />
  <//>`}function We({session:t,guest:n,name:e,order:o,back:s}){let{handOver:i,handOverQuestion:l}=d(),r=async()=>await o("update_table",{owner:n.player_id})&&t.open(null);return a`<${N} question=${b(l,e)} action=${i} onYes=${r} onNo=${s} />`}function me({details:t,order:n}){let e=d(),o=(s,i,l)=>a`<button class="button" aria-label=${i} disabled=${s<0||s>Re} onClick=${()=>n("update_table",{bots:s})}>${l}</button>`;return a`<section>
    <${w} label=${e.bots} hint=${e.botsHint}>
      <div class="stepper">
        ${o(t.bots-1,e.fewerBots,"−")}<output>${t.bots}</output>${o(t.bots+1,e.moreBots,"+")}
      </div>
    <//>
  </section>`}var Me=[ze,Fe,Ve,Ue,Ye],Ge=60;function be(t){let[n,e]=p(null);return k(()=>{n||!t.live||t.insist("get_table_options").then(o=>o.type==="error"||e(o))},[t.live]),n}function he({title:t,onChange:n}){let{tableTitle:e,titleExample:o}=d();return a`<label>${e}
    <input name="title" required autofocus autocomplete="off" dir="auto" maxlength=${Ge} placeholder=${o}
      value=${t} onInput=${s=>n(s.currentTarget.value)} />
  </label>`}function fe({base:t,edits:n,options:e,onChange:o}){let s={settings:{...t,...n},options:e,change:i=>o({...n,...i})};return Me.map(i=>a`<${i} ...${s} />`)}function ze({settings:{dealer:t,abandon_seconds:n},change:e}){let{cards:o,dealers:s,realCardsHint:i}=d();return a`<${B} label=${o} options=${Object.entries(s)} value=${t} onChange=${l=>e({dealer:l})} />
    ${t==="owner"&&a`<p class="aside">${b(i,n)}</p>`}`}function Fe({settings:t,options:n,change:e}){let o=r=>n.rule_sets.find(({rules:c})=>c.name===r),s=o(t.rules);function i(r){let c=t.max_bet===s?.rules.max_bet;e({rules:r,max_bet:c&&o(r)?.rules.max_bet||t.max_bet})}let l=n.rule_sets.map(({rules:{name:r}})=>[r,T(d().ruleSets,r)]);return a`<${B} label=${h.rules} options=${l} value=${t.rules} onChange=${i} />
    ${s&&a`<${je} ...${s} />`}`}function je({rules:t,odds:n}){return a`<div class="edges baize" aria-live="polite">
    <p>${t.on_tie==="lose"&&a`<b class="down">${h.tiesLoseBrief}</b> · `}${j(t).join(" · ")}</p>
    <dl title=${h.edgeNote}>
      <div><dt>${h.houseEdge}</dt><dd class="aside">${d().edgeStake}</dd></div>
      ${K.map(e=>a`<div class=${e}><dt>${z(e)}</dt><dd>${G(n[e].house_edge,2)}</dd></div>`)}
    </dl>
  </div>`}function Ve({settings:t,change:n}){let{minBet:e,maxBet:o,startingChips:s}=d(),i=Math.max(100,t.min_bet),l=r=>({cents:t[r],onChange:c=>n({[r]:c})});return a`<div class="amounts">
    <${_} label=${e} ...${l("min_bet")} />
    <${_} label=${o} least=${i} ...${l("max_bet")} />
    <${_} label=${s} least=${i} step=${1} ...${l("starting_balance")} />
  </div>`}var L=({betting_seconds:t,card_seconds:n,result_seconds:e})=>({betting_seconds:t,card_seconds:n,result_seconds:e});function Ue({settings:t,options:n,change:e}){let o={relaxed:{betting_seconds:45,card_seconds:1.2,result_seconds:6},normal:L(n.settings),fast:{betting_seconds:10,card_seconds:.6,result_seconds:3}},s=String(Object.values(L(t))),i=Object.keys(o).find($=>String(Object.values(o[$]))===s);i||(o.custom=L(t));let{pace:l,paceNames:r,secondsToBet:c}=d(),u=Object.entries(o).map(([$,{betting_seconds:m}])=>[$,a`${T(r,$)}<small>${b(c,m)}</small>`]);return a`<${B} label=${l} options=${u} value=${i??"custom"} onChange=${$=>e(o[$])} />`}function Ye({settings:t,change:n}){if(t.dealer==="owner")return null;let e=d();return a`<${g} label=${e.squeeze} hint=${e.squeezeHint} on=${!!t.squeeze}
    onChange=${o=>n({squeeze:o})} />`}function ve({session:t,details:n,order:e}){let o=be(t.connection),[s,i]=p(null),[l,r]=p({});async function c(u){u.preventDefault(),await e("update_table",{title:s,settings:l})&&t.open(null)}return a`<form onSubmit=${c}>
    <${he} title=${s??n.title} onChange=${i} />
    ${o&&a`<${fe} base=${n.settings} edits=${l} options=${o} onChange=${r} />`}
    <p class="aside">${d().settingsHint}</p>
    <footer><button class="button primary">${d().save}</button></footer>
  </form>`}var we={invite:[ue,de,$e],people:[pe,me],contest:[ie],game:[re,le,ce],settings:[ve]},Ke=2e3,ge="invite";function ye({connection:t,feed:n},e){let[o,s]=p(null),{send:i,...l}=se(t);async function r(){let u=await t.insist("get_table",{table:x.table});u.type!=="error"&&s(u)}k(()=>{if(!n.live)return;let[u,$]=[0,!1];async function m(){await r(),e&&!$&&(u=setTimeout(m,Ke))}return m(),()=>{$=!0,clearTimeout(u)}},[n.live,n.changesHeard]);async function c(u,$){let m=await i(u,{table:x.table,...$});return m&&r(),!!m}return{details:o,order:c,...l}}function qn({session:t}){let{details:n,order:e}=ye(t,!1);return n?.people.some(({knocking:o})=>o)?a`<div class="at-the-door"><${D} details=${n} order=${e} most=${2} /></div>`:null}function Wn({session:t}){let{details:n,order:e,busy:o,refusal:s,setRefusal:i}=ye(t,!0),[l,r]=p(ge),c=S(null);I(()=>{ge=l,i(null),c.current?.parentElement?.scrollTo(0,0)},[l]);let u={session:t,details:n,order:e},$=Object.keys(we);return a`<${U} tall title=${h.hostPanel} onClose=${()=>t.open(null)}>
    <div class="owner panel" ref=${c} aria-busy=${o}>
      <header>
        <nav>
          ${$.map(m=>a`<button aria-pressed=${m===l} onClick=${()=>r(m)}>${d().tabs[m]}</button>`)}
        </nav>
        ${!t.feed.live&&a`<p class="banner offline" role="alert">${h.notLive}</p>`}
        <${ae} refusal=${s} />
      </header>
      ${n&&a`<${D} ...${u} />${we[l].map(m=>a`<${m} ...${u} />`)}`}
    </div>
  <//>`}export{qn as AtTheDoor,Wn as OwnerPanel};
