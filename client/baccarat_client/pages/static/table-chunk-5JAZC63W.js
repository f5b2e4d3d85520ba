/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as f,b as h,ba as v,ca as T,f as l,i as u}from"/static/table-chunk-OIXVSDRY.js";var m=4,b=3e3,_=["not_owner","bad_invite"],y=/^(.*\.localhost|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;function E(e,r){let[i,o]=f(null),[s,c]=f(0);return h(()=>{if(!r||e===void 0)return;let a=new AbortController,d=b*Math.min(s+1,5),n=setTimeout(()=>c(s+1),d),$=T("join",{invite:e,query:{scheme:location.protocol.slice(0,-1)}});return fetch($,{signal:a.signal}).then(t=>t.ok?t.json():Promise.reject()).then(t=>{clearTimeout(n),o({invite:e,link:t})}).catch(()=>{}),()=>{clearTimeout(n),a.abort()}},[e,r,s]),i&&i.invite===e?i.link:null}function H({connection:e,feed:r,children:i}){let{live:o,changesHeard:s,invitesChanged:c}=r,[a,d]=f(null),[n,$]=f(0);h(()=>{if(!o)return;let g=0;return e.ask("get_invite",v).then(p=>{p.type==="invite"||_.includes(p.code)?d({reply:p,at:c}):g=setTimeout(()=>$(n+1),b)}),()=>clearTimeout(g)},[o,s,n]);let t=a?.at===c?a.reply:null,j=E(t?.type==="invite"?t.invite:void 0,o);return t?.type==="error"?l`<div class="join-code"><p class="aside">${u.askForInvite}</p></div>`:l`<${w} link=${j} />${t&&i?.(t.invite)}`}function w({link:e}){return e?l`<${C} code=${e} label=${u.scanToPlay}>
    <a href=${e.url}>${e.url.replace(/^\w+:../,"")}</a>
  <//>`:l`<div class="join-code"><p class="aside">${u.loadingCode}</p></div>`}function C({code:e,label:r,children:i}){if(y.test(new URL(e.url).hostname))return l`<div class="join-code local">
      <b>${u.noPhones}</b><p>${u.reachPhones} <code>--lan</code></p>
    </div>`;let o=e.qr.length+2*m,s=e.qr.flatMap((c,a)=>[...c.matchAll(/1+/g)].map(({0:d,index:n})=>`M${n} ${a}h${d.length}v1H${n}Z`));return l`<figure class="join-code">
    <svg viewBox="${-m} ${-m} ${o} ${o}" role="img" aria-label=${r}>
      <path d=${s.join("")} />
    </svg>
    <figcaption><b>${r}</b>${i}</figcaption>
  </figure>`}export{E as a,H as b,w as c,C as d};
