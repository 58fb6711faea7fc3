import { createHash } from "node:crypto";
import { configTitle, NO_CONFIGS } from "./declared.js";
import { xmlText } from "./escape.js";
import type { ConfigGraph, GraphModel } from "./model.js";
import { pageData } from "./page-data.js";
import { PAGE_STYLE } from "./page-style.js";
import { drawConfig, summaryOf } from "./picture.js";
import { GENERATOR } from "./signature.js";

/** browser/page.ts as one script. The build puts it here. */
declare const PAGE_SCRIPT: string;

const HINT = "Select a layer to see its modules, or an arrow to list its imports. Tab and Enter work too.";

export function graphHtml({ configs }: GraphModel): string {
  // The browser itself then refuses any request, and any script but this one.
  const hash = createHash("sha256").update(PAGE_SCRIPT).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${GENERATOR}">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Architecture</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<h1>Architecture</h1>
<p class="soft">${configs.length > 0 ? HINT : NO_CONFIGS}</p>
<noscript>The lists need JavaScript.</noscript>
${configs.map((config) => sectionOf(config, configs.length > 1)).join("\n")}
<script type="application/json" id="data">${pageData(configs)}</script>
<script>${PAGE_SCRIPT}</script>
</body>
</html>
`;
}

function sectionOf(config: ConfigGraph, titled: boolean): string {
  const { width, height, body } = drawConfig(config, { titled: false, interactive: true });
  return `<section>
<h2>${xmlText((titled ? `${configTitle(config)}: ` : "") + summaryOf(config))}</h2>
<div class="columns">
<div class="picture"><svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="group" aria-label="Layers">
${body}
</svg></div>
<div class="panel" role="region" aria-label="Details" tabindex="-1"></div>
</div>
</section>`;
}
