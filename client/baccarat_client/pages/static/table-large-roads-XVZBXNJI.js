/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{aa as l,da as n,f as r,ha as d,i as s,la as $,ma as i}from"/static/table-chunk-OIXVSDRY.js";function C({session:a,view:o,online:c}){let t=()=>a.open(null);return r`<div class="large-roads"><${n} title=${s.roadsTitle} onClose=${t}>
    ${c&&r`<${l} view=${o} clock=${a.connection} />`}
    <div class="tally">
      <${i} counts=${o.counts} /><${$} ask=${o.roads.ask} />
    </div>
    <${d} roads=${o.roads} inPlay large onTap=${t} />
  <//></div>`}export{C as LargeRoads};
