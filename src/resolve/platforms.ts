// React Native's bundler takes `menu.ios.ts` or `menu.android.ts` for "./menu", whichever it builds for.
import { isSource, SCRIPT_EXTENSIONS } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import type { Manifest } from "./manifests.js";

const NATIVE_FRAMEWORKS = ["react-native", "react-native-web", "expo", "@nativescript/core"];
const PLATFORMS = ["ios", "android", "native", "web", "macos", "windows"];
const PLATFORM_ENDING = new RegExp(`\\.(?:${PLATFORMS.join("|")})$`);

export function usesPlatformFiles(manifests: readonly Manifest[]): boolean {
  return manifests.some(({ dependencies }) => NATIVE_FRAMEWORKS.some((name) => dependencies.has(name)));
}

/** The files that stand in for `path` on some platform. `path` is where `specifier` leads, whether or not a file is there. */
export function platformTwins(disk: Disk, path: string, specifier: string): string[] {
  if (isSource(specifier) || PLATFORM_ENDING.test(specifier)) return [];
  // With `moduleSuffixes`, the compiler has picked one platform's file already.
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "").replace(PLATFORM_ENDING, "");
  for (const each of [stem, childOf(stem, "index")]) {
    const folder = parentOf(each);
    const { children } = disk.list(folder);
    const names = PLATFORMS.flatMap((platform) =>
      SCRIPT_EXTENSIONS.map((extension) => `${nameOf(each)}.${platform}.${extension}`).filter((name) =>
        children.has(name),
      ),
    );
    if (names.length > 0 || disk.isFile(path))
      return names.map((name) => disk.realPath(childOf(folder, name))).filter((twin) => twin !== path);
  }
  return [];
}
