// The process in which old configs run, where one that exits, prints or never ends does no harm.
import { isEslintConfig } from "../../../base/file-kinds.js";
import { isObject, strings } from "../../../base/json-values.js";
import { childOf, nameOf, parentOf } from "../../../base/paths.js";
import { Project } from "../../../architecture/project.js";
import { withExtended } from "./cruiser-config.js";
import { flattenEslintConfig } from "./eslint-config.js";
import { Loader, Unusable } from "./loader.js";
import { isCruiserConfigName, type Answer, type Request } from "./messages.js";

const project = new Project();

/** A file that `--from` names may have any name, so its keys count too. */
async function read(loader: Loader, path: string): Promise<Answer["config"]> {
  const exported = await loader.load(path);
  const has = (...keys: string[]): boolean => isObject(exported) && keys.some((key) => key in exported);
  if (isCruiserConfigName(nameOf(path)) || has("forbidden", "allowed", "required")) {
    if (!isObject(exported)) throw new Unusable("exports no object");
    return { kind: "cruiser", json: await withExtended(loader, exported, [path]) };
  }
  if (isEslintConfig(path) || !isObject(exported) || has("files"))
    return flattenEslintConfig(loader, path, exported, false);
  const text = project.disk.readText(childOf(parentOf(path), ".eslintignore"));
  const lines = typeof text === "string" ? text.split("\n").map((line) => line.trim()) : [];
  const ignorePatterns = [...strings(exported.ignorePatterns), ...lines.filter((line) => /^[^#]/.test(line))];
  return flattenEslintConfig(loader, path, { ...exported, ignorePatterns }, true);
}

process.on("message", async ({ path, cwd }: Request) => {
  const loader = new Loader(project, path);
  let answer: Pick<Answer, "config" | "problem">;
  try {
    process.chdir(cwd);
    const json = JSON.stringify(await read(loader, path), (_, value: unknown) =>
      value instanceof RegExp ? value.source : value,
    );
    answer = { config: JSON.parse(json) as Answer["config"] };
  } catch (error) {
    answer = {
      problem: error instanceof Unusable ? error.message : `cannot be read (${String(error).split("\n")[0]})`,
    };
  }
  // Only a forked process gets messages, and that has `send`.
  process.send?.({ ...answer, path, missing: [...loader.missing], listed: [...loader.listed] });
});
