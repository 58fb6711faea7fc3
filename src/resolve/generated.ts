/** Parts of a path that a framework writes on its first run, so that a fresh checkout lacks them. */
export const WELL_KNOWN_GENERATED: readonly string[] = [
  "$types",
  "+types",
  "routeTree.gen",
  "__generated__",
  "_generated",
  "paraglide",
  ".astro",
  ".content-collections",
  ".contentlayer",
  ".next",
  ".nuxt",
  ".react-router",
  ".source",
  ".sst",
  ".svelte-kit",
  ".velite",
  ".wxt",
];

export function hasGeneratedName(path: string): boolean {
  return path.split("/").some((name) => WELL_KNOWN_GENERATED.includes(name.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "")));
}
