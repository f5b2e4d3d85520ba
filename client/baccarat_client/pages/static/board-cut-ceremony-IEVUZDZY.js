/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as A}from"/static/board-chunk-J3R7Q6XM.js";import{a as b,b as k,d as S,f as c,i as $,j as D,v}from"/static/board-chunk-WWEIDC5O.js";var O={width:400,height:228},[_,a,L,i]=[36,284,134,62],[d,l]=[44,28],C=26,[E,P]=[-82,-14],N=.4,J=6,H=.05,T=e=>Math.min(1,Math.max(0,e)),w=e=>C+e*(a-2*C),I=e=>T((e-_-d/2-C)/(a-2*C));function at({wanted:e,name:s,made:n,clock:F,cutter:f}){let h=!!f?.isDue&&!n,[r,K]=b({place:.5,depth:0,held:!1,touched:!1}),p=S(null),x=S(null);k(()=>{let t=document.activeElement;if(!(!h||t?.closest("dialog, input, textarea")))return x.current?.focus({preventScroll:!0}),()=>t instanceof HTMLElement&&t.focus({preventScroll:!0})},[h]);function g(t,o,u){K({place:t,depth:o,held:u,touched:!0}),o<1?f?.hold(t):f?.cut(t)}function M({clientX:t,clientY:o}){let u=x.current?.getScreenCTM()?.inverse();return new DOMPoint(t,o).matrixTransform(u)}let Z={...{onPointerDown(t){t.button||(x.current?.setPointerCapture(t.pointerId),p.current=M(t),g(I(p.current.x),0,!0))},onPointerMove(t){if(!p.current)return;let{x:o,y:u}=M(t),m=T((u-p.current.y)/(P-E));g(r.depth<N?I(o):r.place,m,!0)},onPointerUp(t){if(!p.current)return;let[o,{x:u,y:m}]=[p.current,M(t)],z=Math.hypot(u-o.x,m-o.y)<J&&m>L-l;p.current=null,g(r.place,z||r.depth>=N?1:0,!1)},onPointerCancel(){p.current=null,g(r.place,0,!1)},onKeyDown(t){let o={ArrowLeft:-H,ArrowRight:H}[t.key];!o&&!["Enter"," ","ArrowDown"].includes(t.key)||(t.preventDefault(),g(T(r.place+(o??0)),o?0:1,!1))}},role:"slider",tabindex:0,"aria-label":$.cutCard,"aria-valuenow":Math.round(100*r.place)},y=n?Number.parseInt(n.entropy.slice(0,2),16)/255:r.place,V={"--front":`${w(y)}px`,"--back":`${a-w(y)}px`,"--from":`${w(r.place)-w(y)}px`,"--height":`${E+r.depth*(P-E)}px`,"--hover":`${E}px`,"--inserted":`${P}px`,"--gap":`${n?0:Math.min(1,3*r.depth)*3}px`},Y=n?"made":r.held?"held":r.touched?"placed":"waiting",j=h?$.yourCut:D(n?$.cutBy:$.isCutting,s),q=h&&f?f.cutsAt:e.closes_at;return c`<section class="ceremony ${Y} ${h?"mine":""}" style=${V}>
    <h2 role="status">${j}</h2>
    <p class="how">${h&&$.howToCut}</p>
    <svg ref=${x} viewBox="0 0 ${O.width} ${O.height}" ...${h?Z:{"aria-hidden":!0}}>
      <${Q} front=${w(y)} isMade=${!!n} />
    </svg>
    <${A} key=${h} deadline=${q} clock=${F} />
    <p class="seal"><${v} name="sealed" />${$.houseSeedSealed} <code>${e.seed_hash.slice(0,8)}</code></p>
  </section>`}var G=`matrix(1 ${-l/d} 0 1 0 0)`,B=`matrix(1 0 ${-d/l} 1 0 0)`;function Q({front:e,isMade:s}){let n=c`<${R} from=${0} length=${e} /><g class="place"><${W} /></g>`;return c`<${X} />
    <g transform="translate(${_} ${L})">
      <ellipse cx=${a/2+22} cy=${i+8} rx=${a/2+56} ry="26" fill="url(#cut-shadow)" />
      <g transform="translate(-20 ${i+5})">
        <rect transform=${B} y=${-l-9} width=${a+26} height=${l+9} fill="#2c160a" class="trim" />
        <rect transform="translate(${a+26}) ${G}" width=${d*(l+9)/l} height="11" fill="#24120a" class="trim" />
        <rect width=${a+26} height="11" fill="url(#cut-wood)" class="trim" />
      </g>
      <g class="front">${n}</g>
      <g class="rest"><${R} from=${e} length=${a-e} /></g>
      ${s&&c`<g class="front carried">${n}</g>`}
    </g>`}var R=({from:e,length:s})=>c`<g transform="translate(${e+s}) ${G}">
      <rect width=${d} height=${i} fill="#ddd6c2" />
      <rect x="3" y="3.5" width=${d-6} height=${i-7} rx="1.5" fill="url(#cut-back)" />
    </g>
    <g transform=${B}>
      <rect x=${e-.4} y=${-l} width=${s+.4} height=${l} fill="url(#cut-edges)" />
    </g>
    <rect x=${e-.4} width=${s+.4} height=${i} fill="url(#cut-edges)" />
    <rect x=${e-.4} width=${s+.4} height=${i} fill="url(#cut-shade)" />`,W=()=>c`<g class="cut-card"><g transform=${G}>
    <rect x="-1.4" width=${d} height=${i+8} rx="4" fill="#a87708" />
    <rect width=${d} height=${i+8} rx="4" fill="url(#cut-yellow)" />
    <rect x="4" y="4.5" width=${d-8} height=${i-1} rx="2" class="engraved" />
    <path d="M22 22 31 35 22 48 13 35ZM22 29 26 35 22 41 18 35Z" class="engraved" />
  </g><path class="arrow" d="M52 6 60 14 68 6M52 16 60 24 68 16" /></g>`,U=[.5,.2,.34,.16,.6,.24,.14,.4,.2,.3,.12],X=()=>c`<defs>
    <pattern id="cut-edges" width=${U.length*1.9} height="200" y="-100" patternUnits="userSpaceOnUse">
      <rect width="30" height="200" fill="#fffcf2" />
      ${U.map((e,s)=>c`<rect x=${s*1.9} width="0.6" height="200" fill=${s%4?"#6b5a3a":"#8c1622"} opacity=${e} />`)}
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
