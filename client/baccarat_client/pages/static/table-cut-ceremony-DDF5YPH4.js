/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as D,b as G,d as S,e as b,f as c,i as $,j as k,m as A}from"/static/table-chunk-PHC4SYOB.js";var O={width:400,height:228},[_,a,L,i]=[36,284,134,62],[d,l]=[44,28],M=26,[E,P]=[-82,-14],N=.4,J=6,H=.05,T=t=>Math.min(1,Math.max(0,t)),w=t=>M+t*(a-2*M),I=t=>T((t-_-d/2-M)/(a-2*M));function at({wanted:t,name:r,made:n,clock:F,cutter:f}){let h=!!f?.isDue&&!n,[o,K]=D({place:.5,depth:0,held:!1,touched:!1}),u=S(null),m=S(null);G(()=>{let e=document.activeElement;if(!(!h||e?.closest("dialog, input, textarea")))return m.current?.focus({preventScroll:!0}),()=>e instanceof HTMLElement&&e.focus({preventScroll:!0})},[h]);function g(e,s,p){K({place:e,depth:s,held:p,touched:!0}),s<1?f?.hold(e):f?.cut(e)}function C({clientX:e,clientY:s}){let p=m.current?.getScreenCTM()?.inverse();return new DOMPoint(e,s).matrixTransform(p)}let Z={...{onPointerDown(e){e.button||(m.current?.setPointerCapture(e.pointerId),u.current=C(e),g(I(u.current.x),0,!0))},onPointerMove(e){if(!u.current)return;let{x:s,y:p}=C(e),y=T((p-u.current.y)/(P-E));g(o.depth<N?I(s):o.place,y,!0)},onPointerUp(e){if(!u.current)return;let[s,{x:p,y}]=[u.current,C(e)],z=Math.hypot(p-s.x,y-s.y)<J&&y>L-l;u.current=null,g(o.place,z||o.depth>=N?1:0,!1)},onPointerCancel(){u.current=null,g(o.place,0,!1)},onKeyDown(e){let s={ArrowLeft:-H,ArrowRight:H}[e.key];!s&&!["Enter"," ","ArrowDown"].includes(e.key)||(e.preventDefault(),g(T(o.place+(s??0)),s?0:1,!1))}},role:"slider",tabindex:0,"aria-label":$.cutCard,"aria-valuenow":Math.round(100*o.place)},x=n?Number.parseInt(n.entropy.slice(0,2),16)/255:o.place,V={"--front":`${w(x)}px`,"--back":`${a-w(x)}px`,"--from":`${w(o.place)-w(x)}px`,"--height":`${E+o.depth*(P-E)}px`,"--hover":`${E}px`,"--inserted":`${P}px`,"--gap":`${n?0:Math.min(1,3*o.depth)*3}px`},Y=n?"made":o.held?"held":o.touched?"placed":"waiting",j=h?$.yourCut:k(n?$.cutBy:$.isCutting,r),q=h&&f?f.cutsAt:t.closes_at;return c`<section class="ceremony ${Y} ${h?"mine":""}" style=${V}>
    <h2 role="status">${j}</h2>
    <p class="how">${h&&$.howToCut}</p>
    <svg ref=${m} viewBox="0 0 ${O.width} ${O.height}" ...${h?Z:{"aria-hidden":!0}}>
      <${W} front=${w(x)} isMade=${!!n} />
    </svg>
    <${Q} key=${h} deadline=${q} clock=${F} />
    <p class="seal"><${A} name="sealed" />${$.houseSeedSealed} <code>${t.seed_hash.slice(0,8)}</code></p>
  </section>`}function Q({deadline:t,clock:r}){let n=b(()=>r.now(),[]);return c`<div class="time-left" style=${{animationDuration:`${t-n}ms`}}></div>`}var v=`matrix(1 ${-l/d} 0 1 0 0)`,B=`matrix(1 0 ${-d/l} 1 0 0)`;function W({front:t,isMade:r}){let n=c`<${R} from=${0} length=${t} /><g class="place"><${X} /></g>`;return c`<${tt} />
    <g transform="translate(${_} ${L})">
      <ellipse cx=${a/2+22} cy=${i+8} rx=${a/2+56} ry="26" fill="url(#cut-shadow)" />
      <g transform="translate(-20 ${i+5})">
        <rect transform=${B} y=${-l-9} width=${a+26} height=${l+9} fill="#2c160a" class="trim" />
        <rect transform="translate(${a+26}) ${v}" width=${d*(l+9)/l} height="11" fill="#24120a" class="trim" />
        <rect width=${a+26} height="11" fill="url(#cut-wood)" class="trim" />
      </g>
      <g class="front">${n}</g>
      <g class="rest"><${R} from=${t} length=${a-t} /></g>
      ${r&&c`<g class="front carried">${n}</g>`}
    </g>`}var R=({from:t,length:r})=>c`<g transform="translate(${t+r}) ${v}">
      <rect width=${d} height=${i} fill="#ddd6c2" />
      <rect x="3" y="3.5" width=${d-6} height=${i-7} rx="1.5" fill="url(#cut-back)" />
    </g>
    <g transform=${B}>
      <rect x=${t-.4} y=${-l} width=${r+.4} height=${l} fill="url(#cut-edges)" />
    </g>
    <rect x=${t-.4} width=${r+.4} height=${i} fill="url(#cut-edges)" />
    <rect x=${t-.4} width=${r+.4} height=${i} fill="url(#cut-shade)" />`,X=()=>c`<g class="cut-card"><g transform=${v}>
    <rect x="-1.4" width=${d} height=${i+8} rx="4" fill="#a87708" />
    <rect width=${d} height=${i+8} rx="4" fill="url(#cut-yellow)" />
    <rect x="4" y="4.5" width=${d-8} height=${i-1} rx="2" class="engraved" />
    <path d="M22 22 31 35 22 48 13 35ZM22 29 26 35 22 41 18 35Z" class="engraved" />
  </g><path class="arrow" d="M52 6 60 14 68 6M52 16 60 24 68 16" /></g>`,U=[.5,.2,.34,.16,.6,.24,.14,.4,.2,.3,.12],tt=()=>c`<defs>
    <pattern id="cut-edges" width=${U.length*1.9} height="200" y="-100" patternUnits="userSpaceOnUse">
      <rect width="30" height="200" fill="#fffcf2" />
      ${U.map((t,r)=>c`<rect x=${r*1.9} width="0.6" height="200" fill=${r%4?"#6b5a3a":"#8c1622"} opacity=${t} />`)}
    </pattern>
    <pattern id="cut-back" width="5" height="5" patternUnits="userSpaceOnUse">
      <rect width="5" height="5" fill="#7d131e" />
      <path d="M0 0 5 5M5 0 0 5" stroke="#f6e3a9" stroke-opacity="0.4" stroke-width="0.5" />
    </pattern>
    <linearGradient id="cut-shade" x2="0" y2="1">
      <stop stop-color="#3a2a10" stop-opacity="0.12" /><stop offset="1" stop-color="#2a1a08" stop-opacity="0.42" />
    </linearGradient>
    <linearGradient id="cut-yellow" x2="1" y2="1">
      <stop stop-color="#fff0a0" /><stop offset="0.45" stop-color="#ffd23c" /><stop offset="1" stop-color="#eba812" />
    </linearGradient>
    <linearGradient id="cut-wood" x2="0" y2="1">
      <stop stop-color="#6b3a1a" /><stop offset="1" stop-color="#341a0a" />
    </linearGradient>
    <radialGradient id="cut-shadow">
      <stop offset="0.5" stop-opacity="0.55" /><stop offset="1" stop-opacity="0" />
    </radialGradient>
  </defs>`;export{at as Ceremony};
