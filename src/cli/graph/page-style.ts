import { PICTURE_STYLE } from "./picture.js";

export const PAGE_STYLE = `${PICTURE_STYLE}
*{box-sizing:border-box}
html{color-scheme:light dark}
body{margin:0;padding:16px 24px;background:var(--page);color:var(--ink);font:14px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}
h1{margin:0;font-size:22px}
h2{margin:16px 0 0;font-size:17px}
h3,h4{margin:10px 0 6px}
p{margin:2px 0}
code{font:12.5px ui-monospace,Menlo,Consolas,monospace}
.columns{display:grid;grid-template-columns:fit-content(60%) minmax(0,1fr);gap:16px;align-items:start;margin-top:8px}
.picture{overflow-x:auto}
.panel{position:sticky;top:12px;max-height:calc(100vh - 24px);overflow:auto;padding:12px 16px;border:1px solid var(--rim);border-radius:8px}
@media (max-width:900px){.columns{grid-template-columns:minmax(0,1fr)}.panel{position:static;max-height:none}}
[role=button],button{cursor:pointer}
[role=button]{outline:none}
.layer:hover .box,.layer[aria-pressed=true] .box{stroke:var(--accent);stroke-width:2}
.layer:focus-visible .box{stroke:var(--ink);stroke-width:3}
.edge:hover .line,.edge:focus-visible .line,.edge[aria-pressed=true] .line{stroke-width:3.5}
.edge[aria-pressed=true] text{font-weight:700}
.allowed:hover,.allowed[aria-pressed=true]{color:var(--accent)}
.edge:focus-visible{color:var(--ink)}
.edge:focus-visible text{text-decoration:underline}
button,input{padding:4px 10px;border:1px solid var(--rim);border-radius:6px;background:var(--box);color:inherit;font:inherit}
.bar{display:flex;flex-wrap:wrap;gap:12px;align-items:center}
ul{margin:8px 0;padding:0;list-style:none}
.imports li,.unread li{padding:6px 0;border-top:1px solid var(--rim)}
.modules{display:grid;grid-template-columns:repeat(auto-fill,minmax(160px,1fr));gap:6px}
.modules button{width:100%;height:100%;text-align:left}
.modules small{display:block}
`;
