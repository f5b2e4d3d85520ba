/*! Licences: /static/cinzel.LICENSE /static/hashes.LICENSE /static/htm.LICENSE /static/outfit.LICENSE /static/preact.LICENSE */
import{a,b,c,d}from"/static/table-chunk-5JAZC63W.js";import"/static/table-chunk-OIXVSDRY.js";export{b as JoinCode,c as JoinFigure,d as QrCode,a as useJoinLink};
