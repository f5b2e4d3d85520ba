/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a as i,d as c,f as n,i as t}from"/static/table-chunk-OIXVSDRY.js";function y({url:o,label:r,children:s}){let e=c(null),[l,p]=i("");function a(){e.current?.select(),document.execCommand("copy")&&p(o)}return n`<div class="copy-link">
    <input ref=${e} readonly value=${o} aria-label=${r} onFocus=${()=>e.current?.select()} />
    <div class="choices">
      <button class="button primary" onClick=${a} aria-live="polite">${l===o?t.copied:t.copyLink}</button>
      ${s}
    </div>
  </div>`}export{y as a};
