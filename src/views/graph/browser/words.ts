// What the page's own words mean.
import type { BreachState } from "../page-format.js";

export const STATE_MEANINGS: Readonly<Record<BreachState, string>> = {
  open: "ESLint reports these, once for each line.",
  baselined: "layers-baseline.json records these as known, so ESLint does not report them.",
  excepted: "An exception in the config allows these.",
};

/** By the words that a layer's setting starts with. The settings that explain themselves are left out. */
export const SETTING_MEANINGS: Readonly<Record<string, string>> = {
  isolated: "its modules may not import each other",
  acyclic: "its modules may import each other, but not in a cycle",
  leaf: "it imports nothing but its own files and built-ins",
  database: "it may use database drivers",
  entry: "the only files of a module that others may import",
  markers: "a folder that holds one of these is a module",
  "allows packages": "the only ones that it may use",
  owns: "no other layer may use them",
};

export const GLOSSARY: readonly (readonly [word: string, meaning: string])[] = [
  ["Layer", "A set of files that the config names. It may import the layers below it, unless it says otherwise."],
  [
    "Module",
    "One folder or file that a layer's pattern matches. Imports within one are left out, unless they are breaches.",
  ],
  [
    "Import",
    "One use of a file or package. A line that reaches several files, through a barrel or a template, counts for each.",
  ],
  ["{ a, b }", "The names that an import takes of that file or package. A * stands for all of them."],
  ["Through", "The files on the way, such as a barrel in no layer."],
  ["Types only", "An import that takes only types."],
  ["Breach", "An import that breaks a rule. Globals, method calls and eslint-disable comments are not looked at here."],
  ["Rule set", "What one defineLayers in the ESLint config declares. Each has its own layers."],
  [
    "Followed",
    "A rule set shows all the imports of the files that it has a rule for. Ignored files are left out, and so are tests that it does not check.",
  ],
];
