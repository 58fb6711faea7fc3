import type { ScannedFolders } from "./scan.js";

/** A tool that imports names for the files of some folder. */
export interface Tool {
  readonly name: string;
  /** The folder in which it is run. */
  readonly folder: string;
  /** The paths of the lists that it has written. If two have the same name in them, the first counts. */
  readonly lists: readonly string[];
  readonly isFramework: boolean;
  /** A sentence on how to have its lists written. */
  readonly advice: string;
  /** Whether it would import any file of the project, and not only packages. */
  importsProjectFiles(): boolean;
  scannedFolders(): ScannedFolders;
}
