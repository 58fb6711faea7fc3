// Looks behind an import for what the items of `forbid` cover.
import type { Ban } from "../../architecture/bans.js";
import { barrelOf, isUnknown } from "../../architecture/placed.js";
import { isErased } from "../../graph/erasure.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { dependenciesBehind, isClientComponent, type Dependency, type ImportingFile } from "../dependency.js";
import { memberPathsTaken } from "../names-taken.js";
import { forbiddenPartOf, isAllowed } from "./breaks.js";
import { followsImport, loadedFilesOf } from "./loaded.js";
import { reexportsOf } from "./reexported.js";

/** The dependencies behind a direct one that are forbidden, or unknown. */
export function forbiddenBehind(file: ImportingFile, direct: Dependency): Dependency[] {
  const found: Dependency[] = [];
  for (const ban of direct.to.kind === "file" ? file.bans : []) {
    for (const each of (ban.item.transitive ? loadedWith : reexportedBy)(file, ban, direct)) {
      const isUnchecked =
        isUnknown(each.to) && (ban.item.transitive || !isAllowed(ban.item, each.reference, each.typeOnly));
      if (isUnchecked || forbiddenPartOf(file, ban, each)) found.push(each);
    }
  }
  return found;
}

function loadedWith(file: ImportingFile, ban: Ban, direct: Dependency): Dependency[] {
  const { architecture } = file;
  if (!followsImport(ban.item, direct.reference)) return [];
  const isClient = isClientComponent(architecture, file);
  const search = (entersOthers: boolean): Dependency[] => {
    const found = loadedFilesOf(architecture).behind({ ban, isClient, entersOthers }, direct.to);
    return found.length > 0 ? dependenciesBehind({ ...direct, names: "all" }, ban, () => found) : [];
  };
  const all = search(true);
  if (all.length === 0 || (ban.item.isAboutLoading && isErased(architecture.graph, file, direct.reference))) return [];
  // If a file on the shortest chain reports the target itself, look for a longer chain that avoids such files.
  return all.flatMap((each) =>
    isReportedOnTheWay(file, ban, each) ? search(false).filter(({ to }) => to.name === each.to.name) : each,
  );
}

function reexportedBy(file: ImportingFile, ban: Ban, direct: Dependency): Dependency[] {
  const { architecture } = file;
  const path = architecture.policy.checkIndirect && direct.names !== "none" ? barrelOf(direct.to)?.absolute : undefined;
  if (path === undefined || !reexportsOf(architecture).isWorthASearch(ban, direct.to)) return [];
  const search = reexportsOf(architecture).searchFor(ban);
  // Under `names`, `import * as ns` takes only the members that the code reads, such as `ns.a`.
  const found = ban.item.names
    ? memberPathsTaken(file, direct).flatMap(({ members, ...taken }) =>
        dependenciesBehind({ ...direct, names: taken.name === ANY_MEMBER ? "all" : [taken] }, ban, (name) =>
          search.from({ path, name, state: members }),
        ),
      )
    : dependenciesBehind(direct, ban, (name) => search.from({ path, name, state: [] }));
  return found.filter((each) => !isReportedOnTheWay(file, ban, each));
}

/** Whether a file in the chain has its own ban from the same item, and so reports the target itself. */
function isReportedOnTheWay({ architecture }: ImportingFile, { item }: Ban, { to, via }: Dependency): boolean {
  const { bans } = architecture;
  const chain = item.from?.placeholders.length || item.isOnly ? (via?.chain() ?? []) : [];
  return chain.some((path) =>
    bans.reportedIn(item, architecture.file(path)).some((other) => isUnknown(to) || bans.covers(other, to)),
  );
}
