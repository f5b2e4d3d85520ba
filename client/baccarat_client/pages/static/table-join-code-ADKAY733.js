/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a,b,c,d}from"/static/table-chunk-CVMQIOJH.js";import"/static/table-chunk-UNYCX4V2.js";export{b as JoinCode,c as JoinFigure,d as QrCode,a as useJoinLink};
