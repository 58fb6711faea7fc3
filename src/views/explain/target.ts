// What `explain` says of a specifier that leads to no file. The rules judge it by the layer that its path would be in,
// so without a note a typo would look like an allowed import.
import { resolvePath } from "../../base/paths.js";
import { quote } from "../../base/text.js";
import type { FileToCheck } from "../../check/file-to-check.js";
import { relativeSpecifier } from "../../resolve/specifier.js";
import type { Reference } from "../../syntax/reference.js";
import type { Host } from "../../host/host.js";
import { guessAtPath } from "../missing-path.js";

interface MissingTarget {
  /** Set if it is a path that no layer would cover either. */
  readonly namesNothing: boolean;
  readonly note: string | undefined;
}

/** Undefined if the reference leads to a file or a package. */
export function missingTargetOf(host: Host, file: FileToCheck, reference: Reference): MissingTarget | undefined {
  const { disk } = host.project;
  const judging = file.architectures.judging(file.path, [reference]).map(([architecture]) => architecture);
  const targets = judging.flatMap((each) =>
    each
      .targetsFrom(file.path)(reference)
      .map((to) => ({ to, root: each.root })),
  );
  const missing = targets.flatMap(({ to, root }) =>
    to.kind === "file" && !to.exists ? { path: resolvePath(root, to.name), place: to.file.place } : [],
  );
  if (reference.fileSet || (missing.length === 0 && !targets.some(({ to }) => to.kind === "unresolved")))
    return undefined;

  const namesNothing = missing.length > 0 && !missing.some(({ place }) => place);
  const asPath = resolvePath(host.cwd, reference.specifier);
  if (disk.isFile(asPath)) {
    const meant = quote(relativeSpecifier(file.path, disk.realPath(asPath)));
    return {
      namesNothing,
      note: `It is read as an import would be. To ask about the file of that path, pass ${meant}.`,
    };
  }
  const judged =
    missing.length > 0 && !namesNothing && "It leads to no file yet, so it is checked as if that file were there.";
  const notes = [judged, missing[0] && guessAtPath(host, missing[0].path)];
  return { namesNothing, note: notes.filter(Boolean).join(" ") || undefined };
}
