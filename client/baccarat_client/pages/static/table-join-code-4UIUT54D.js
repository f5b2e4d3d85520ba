/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a,b,c,d}from"/static/table-chunk-O3YI4NBX.js";import"/static/table-chunk-GH7MHCMD.js";export{b as JoinCode,c as JoinFigure,d as QrCode,a as useJoinLink};
