/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a,b,c,d}from"/static/table-chunk-QEAKRI47.js";import"/static/table-chunk-OWHFMQJ6.js";export{b as JoinCode,c as JoinFigure,d as QrCode,a as useJoinLink};
