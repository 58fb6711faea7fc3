import type { Memo } from "../disk/cache.js";
import { Disk } from "../disk/disk.js";
import { Resolver } from "../resolve/resolver.js";
import { Baseline } from "./baseline.js";
import { Sources } from "./sources.js";

/** What is known of the files on disk, whatever layers are declared over them. */
export class Codebase {
  readonly disk: Disk = new Disk();
  readonly resolver: Resolver = new Resolver(this.disk);
  readonly sources: Sources = new Sources(this.disk);
  readonly baselineAt: Memo<Baseline> = this.disk.cache.lasting((root) => new Baseline(this.disk, root));
}
