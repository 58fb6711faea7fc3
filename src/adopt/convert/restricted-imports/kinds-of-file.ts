// Each block of an ESLint config repeats which kinds of file it is for, such as ".ts files, but no tests". A rule set
// says that once, in its `ignore`.
import { groupBy } from "../../../base/maps.js";
import type { Files } from "../sets/file-set.js";
import { ALL, BELOW, type Glob } from "../sets/globs.js";
import type { Item } from "../translation.js";

/** This many items for the same kinds of file get a rule set of their own. */
const MIN_ITEMS = 4;
const WITH_EXTENSION = /^(.*\*\*\/\*)\.(\w+)$/s;

/** The items for each rule set, and the files that it checks. */
export function byKindsOfFile(items: readonly Item[]): { judged: Files; items: Item[] }[] {
  const parted = items.map((item) => ({ item, ...kindsAndFolders(item.from) }));
  const groups = [...groupBy(parted, ({ kinds }) => JSON.stringify(kinds)).values()];
  const large = groups.filter((group) => group.length >= MIN_ITEMS || groups.length === 1);
  const rest = groups.filter((group) => !large.includes(group)).flat();
  const common = rest[0]?.kinds.except.filter((glob) => rest.every(({ kinds }) => kinds.except.includes(glob))) ?? [];
  const withoutCommon = ({ any, except }: Files): Files => ({
    any,
    except: except.filter((glob) => !common.includes(glob)),
  });
  return [
    ...large.map((group) => ({
      judged: group[0].kinds,
      items: group.map(({ item, folders }) => ({ ...item, from: folders })),
    })),
    {
      judged: { any: [ALL], except: common },
      items: rest.map(({ item }) => ({ ...item, from: withoutCommon(item.from) })),
    },
  ].filter((part, index) => part.items.length > 0 || index === 0);
}

/** Splits "the .ts files in src/ui, without tests" into the kinds ".ts, without tests" and the folder "src/ui". */
function kindsAndFolders({ any, except }: Files): { kinds: Files; folders: Files } {
  const found = [...new Set(any.flatMap((glob) => WITH_EXTENSION.exec(glob)?.[2] ?? []))].sort();
  const extensions = any.every((glob) => found.some((each) => glob.endsWith(`.${each}`))) ? found : [];
  const asFolder = (glob: Glob, _: number, all: readonly Glob[]): Glob => {
    const stem = WITH_EXTENSION.exec(glob)?.[1];
    return stem && extensions.length > 0 && extensions.every((each) => all.includes(`${stem}.${each}`)) ? stem : glob;
  };
  const cuts = [...new Set(except.map(asFolder))];
  const isKind = (glob: Glob): boolean => (glob.endsWith(BELOW) ? glob.slice(0, -BELOW.length) : glob).includes("*");
  return {
    kinds: {
      any: extensions.length > 0 ? extensions.map((each) => `${ALL}.${each}`) : [ALL],
      except: cuts.filter(isKind).sort(),
    },
    folders: { any: [...new Set(any.map(asFolder))], except: cuts.filter((glob) => !isKind(glob)) },
  };
}
