// A folder of features, beside folders of shared code.
import { nameOf } from "../../base/paths.js";
import { divide, importsAmong, sourcesOf, type App } from "./app.js";
import { patternFor, type Draft } from "./draft.js";
import { LOOSE_FILES, splitLooseFiles } from "./loose-files.js";
import { rankByName, TOP_RANK } from "./tier-order.js";

/** These never go above the features, whatever they import. */
const SHARED =
  /^(?:shared|common|components|ui|hooks|composables|libs?|utils?|helpers|types|config|constants|assets|styles)$/;

export function featuresOverShared(whole: App): Draft[] {
  const app = sourcesOf(whole);
  const { folders } = divide(app);
  const features = folders.find(({ folder }) => /^features?$/.test(nameOf(folder)));
  if (!features || folders.length < 2 || divide(features).folders.length === 0) return [];

  const imports = importsAmong(folders);
  const others = folders.filter((each) => each !== features);
  const above = new Set(others.filter((each) => rankByName(each) === TOP_RANK));
  const lower = (): App[] => folders.filter((each) => !above.has(each));
  // A folder with another name goes on top if that leaves fewer breaches.
  for (let before = -1; above.size > before;) {
    before = above.size;
    for (const each of others.filter((other) => !SHARED.test(nameOf(other.folder))))
      if (imports([each], [features, ...above]) > imports(lower(), [each])) above.add(each);
  }
  const loose = splitLooseFiles(app, lower());
  const start = patternFor(app, features.folder);
  // The barrel of the features stays out of every layer, so that imports are followed through it.
  const barrel = divide(features).loose.some(({ path }) => nameOf(path).startsWith("index."))
    ? [`!${start}/index.*`]
    : [];
  return [
    {
      app,
      why: `${features.folder} holds features, so they may not import each other. The code that they share is one layer below them.`,
      layers: [
        { name: "app", files: [...[...above].map(({ folder }) => patternFor(app, folder)), ...loose.top] },
        { name: "features", files: `${start}/<feature>`, isolated: true },
        {
          name: "shared",
          takesRest: true,
          files: [...loose.bottom.filter((each) => each !== LOOSE_FILES), ...barrel],
        },
      ],
    },
  ];
}
