// The frame of the HTML page. The script in browser/ fills it.
import { createHash } from "node:crypto";
import { xmlText } from "./escape.js";
import type { GraphModel } from "./model.js";
import { pageData } from "./page-data.js";
import { drawPicture, PICTURE_STYLE } from "./picture.js";
import { GENERATOR } from "./signature.js";
import { NO_RULE_SETS } from "./wording.js";

/** browser/page.ts as one script, and browser/page.css. The build puts them here. */
declare const PAGE_SCRIPT: string;
declare const PAGE_STYLE: string;

export function graphHtml(model: GraphModel): string {
  // The browser itself then refuses any request, and any script but this one.
  const hash = createHash("sha256").update(PAGE_SCRIPT).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  const title = `Architecture of ${xmlText(model.projectName)}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${GENERATOR}">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${PICTURE_STYLE}${PAGE_STYLE}</style>
</head>
<body>
<header><h1>${title}</h1></header>
${model.configs.length > 0 ? contentsOf(model) : `<p>${NO_RULE_SETS}</p>`}
</body>
</html>
`;
}

function contentsOf(model: GraphModel): string {
  const pictures = model.configs.map((graph) => {
    const { width, height, body } = drawPicture(graph, { interactive: true });
    return `<template><svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="group" aria-label="Arrows">
${body}
</svg></template>`;
  });
  return `<noscript><p>This page needs JavaScript. The SVG and Markdown formats do not.</p></noscript>
${pictures.join("\n")}
<script type="application/json" id="data">${pageData(model)}</script>
<script>${PAGE_SCRIPT}</script>`;
}
