// A folder of features, beside folders of shared code.
import { nameOf } from "../../base/paths.js";
import { divide, filePart, type Part } from "../infer/parts.js";
import { PartImports, patternOf } from "../infer/propose.js";
import { oneOrMany, withBraces } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { SurveyedFile } from "../survey.js";

const ABOVE = /^(?:app|pages|routes|router|screens|views|main)$/;
const BELOW =
  /^(?:shared|common|components|ui|hooks|composables|libs?|utils?|helpers|types|config|constants|assets|styles)$/;

export function featuresOverShared(source: string, files: readonly SurveyedFile[]): Call | undefined {
  const { loose, folders } = divide(source, files);
  const found = [...folders].find(([folder]) => /^features?$/.test(nameOf(folder)));
  if (!found || folders.size < 2) return undefined;
  const [path, own] = found;
  const inside = divide(path, own);
  if (inside.folders.size === 0) return undefined;

  const features: Part = { path, kind: "peers", name: "features" };
  const others = [
    ...[...folders.keys()]
      .filter((each) => each !== path)
      .map((each): Part => ({ path: each, kind: "folder", name: nameOf(each) })),
    ...[...loose, ...inside.loose].map(filePart),
  ];
  const imports = new PartImports([features, ...others], files);
  const above = new Set(others.filter(({ name }) => ABOVE.test(name)));
  // A part with another name goes on top if that leaves fewer breaches, and so does a file that nothing below imports.
  for (let before = -1; above.size > before;) {
    before = above.size;
    for (const part of others.filter(
      (each) => !above.has(each) && !(each.kind === "folder" && BELOW.test(each.name)),
    )) {
      const upward = imports.between([part], [features, ...above]);
      const fromBelow = imports.between([features, ...others.filter((each) => !above.has(each))], [part]);
      if (upward > fromBelow || (part.kind === "file" && fromBelow === 0)) above.add(part);
    }
  }
  const layerOf = (name: string, parts: readonly Part[]): Call["config"]["layers"] =>
    parts.length > 0 ? [{ name, files: oneOrMany(withBraces(parts.map(patternOf))) }] : [];
  const shared = others.filter((part) => !above.has(part));
  const layers = [
    ...layerOf("app", [...above]),
    { name: "features", files: patternOf(features), isolated: true },
    ...layerOf("shared", shared),
  ];
  return {
    config: { layers },
    why: `${path} holds features, so they are closed to each other, over one layer for the folders that they share.`,
  };
}
