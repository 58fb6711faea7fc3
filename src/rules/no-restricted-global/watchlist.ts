import { NameList } from "../../config/name-list.js";
import type { Layer, Policy } from "../../config/policy.js";
import type { Watchlist } from "../../syntax/globals.js";
import { whyRestricted } from "../shared/restrictions.js";

/** The globals that one layer may not use. */
export class LayerWatchlist implements Watchlist {
  readonly #policy: Policy;
  readonly #layer: Layer;
  /** The globals that have a listed member: `process`, for `process.exit`. */
  readonly #owners: NameList;
  /** The last word of each restricted name, without which a text cannot use it. */
  readonly #lastWords: readonly string[];

  constructor(policy: Policy, layer: Layer) {
    this.#policy = policy;
    this.#layer = layer;
    const others = policy.layers.filter((each) => each !== layer).flatMap(({ globals }) => globals.own.entries);
    const restricted = [...layer.globals.deny.entries, ...others].map(({ name }) => name.split("."));
    const all = [...restricted, ...layer.globals.own.entries.map(({ name }) => name.split("."))];
    const owners = all.flatMap((parts) =>
      parts.slice(1).map((_, index) => [parts.slice(0, index + 1).join(".")] as const),
    );
    this.#owners = new NameList(owners, "/");
    this.#lastWords = restricted.map((parts) => parts.at(-1)!.split("*")[0]!);
  }

  /** Whether a text could use any of them. Most do not, and need no closer look. */
  mayOccurIn(text: string): boolean {
    return this.#lastWords.some((word) => text.includes(word));
  }

  isRestricted(name: string): boolean {
    return whyRestricted(this.#policy, this.#layer, "globals", name) !== undefined;
  }

  hasWatchedMembers(name: string): boolean {
    return this.#owners.find(name) !== undefined;
  }
}
