/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a,b,c,d}from"/static/table-chunk-TSY52GRY.js";import"/static/table-chunk-4JWYDSLU.js";export{b as JoinCode,c as JoinFigure,d as QrCode,a as useJoinLink};
