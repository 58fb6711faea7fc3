import { defineLayers } from "eslint-plugin-layer-boundaries";

export default [
  defineLayers({
    layers: [
      { name: "app", files: "src/app.js" },
      { name: "features", files: "src/features/<feature>", isolated: true },
      { name: "shared", files: "src/shared" },
    ],
  }),
];
