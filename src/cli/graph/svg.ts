import { NO_CONFIGS } from "./declared.js";
import { xmlText } from "./escape.js";
import type { GraphModel } from "./model.js";
import { drawConfig, PICTURE_STYLE, summaryOf, type Picture } from "./picture.js";
import { GENERATOR } from "./signature.js";

const EMPTY: Picture = { width: 400, height: 50, body: `<text x="20" y="30">${NO_CONFIGS}</text>` };

export function graphSvg({ configs }: GraphModel): string {
  const pictures = configs.map((config) => drawConfig(config, { titled: configs.length > 1, interactive: false }));
  let [width, height] = [0, 0];
  const groups = (pictures.length > 0 ? pictures : [EMPTY]).map((picture) => {
    const group = `<g transform="translate(0 ${height})">\n${picture.body}\n</g>`;
    [width, height] = [Math.max(width, picture.width), height + picture.height];
    return group;
  });
  // It has its own background, as the page around it may not follow the system's colour scheme.
  return `<!-- Written by ${GENERATOR}. -->
<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>${xmlText(configs.map(summaryOf).join("; ") || NO_CONFIGS)}</title>
<style>${PICTURE_STYLE}</style>
<rect class="page" width="${width}" height="${height}" rx="8"/>
${groups.join("\n")}
</svg>
`;
}
