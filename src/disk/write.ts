// Only the command line writes.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { childOf, normalizePath, parentOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A temporary file beside a file, with the whole text that it is to get. */
interface TempFile {
  /** The path of the file to replace, behind any link. */
  readonly realPath: string;
  readonly path: string;
  /** False if a rename would change the file's owner or break its hard links. The file is then written in place. */
  readonly mayBeRenamed: boolean;
}

export interface FileChanges {
  /** By the path that each file has before the renames. A file that is not there is created. */
  readonly texts: ReadonlyMap<string, string>;
  /** From the old path of a file to the new one. A folder that this leaves empty is removed. */
  readonly renames: ReadonlyMap<string, string>;
}

/**
 * Makes all of a change, or none. Each new text and a copy of the old one are written beside the file first, so a full
 * disk or a read-only file stops it before any step, and no room is needed to take a step back. Each file keeps its owner
 * and permissions, and a link stays a link.
 */
export function changeFiles({ texts, renames }: FileChanges): Promise<void> {
  return withoutInterrupt(() => {
    const tempFiles: TempFile[] = [];
    const steps: UndoStep[] = [];
    const addTempFile = (path: string, text: string | Buffer): TempFile => {
      const made = tempFileFor(path, text);
      tempFiles.push(made);
      return made;
    };
    const addFolders = (folder: string): void => {
      if (fs.existsSync(folder)) return;
      addFolders(parentOf(folder));
      fs.mkdirSync(folder);
      steps.push({ path: folder, undo: () => fs.rmdirSync(folder) });
    };
    const removeTempFiles = (): void => {
      for (const { path } of tempFiles) fs.rmSync(path, { force: true });
    };
    let current = "";
    try {
      const writes = [...texts].map(([path, text]) => {
        addFolders(parentOf((current = path)));
        const next = addTempFile(path, text);
        return { path, next, old: fs.existsSync(path) ? addTempFile(path, fs.readFileSync(path)) : undefined };
      });
      for (const { path, next, old } of writes) {
        current = path;
        // A write in place may fail halfway, so its undo is noted first. A rename happens fully or not at all.
        const step = { path, undo: (): void => (old ? putInPlace(old) : fs.rmSync(path, { force: true })) };
        if (!next.mayBeRenamed) steps.push(step);
        putInPlace(next);
        if (next.mayBeRenamed) steps.push(step);
      }
      for (const [from, to] of renames) {
        addFolders(parentOf((current = to)));
        if (fs.lstatSync(to, { throwIfNoEntry: false })) throw new Error("it exists");
        fs.renameSync(from, to);
        steps.push({ path: to, undo: () => fs.renameSync(to, from) });
      }
    } catch (error) {
      throw failureAt(current, error, undo(steps, removeTempFiles));
    }
    removeTempFiles();
    for (const from of renames.keys()) removeIfEmpty(parentOf(from));
  });
}

export function replaceFiles(texts: ReadonlyMap<string, string>): Promise<void> {
  return changeFiles({ texts, renames: new Map() });
}

/** How to take back something that was done to a path. */
interface UndoStep {
  readonly path: string;
  undo(): void;
}

/** Undoes the steps, last first, and returns the paths that could not be put back. */
function undo(steps: readonly UndoStep[], removeTempFiles: () => void): string[] {
  const fails = (step: UndoStep): boolean => {
    try {
      step.undo();
      return false;
    } catch {
      return true;
    }
  };
  const failed = steps.toReversed().filter(fails);
  removeTempFiles();
  // Try again: a new folder could not be removed while it held a temporary file.
  return failed.filter(fails).map(({ path }) => path);
}

function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // It holds something, or is gone already.
    return;
  }
  removeIfEmpty(parentOf(folder));
}

/** Fails rather than overwrite. */
export function createFiles(texts: ReadonlyMap<string, string>): Promise<void> {
  return withoutInterrupt(() => {
    const changed: string[] = [];
    for (const [path, text] of texts) {
      try {
        writeNewFile(path, text);
      } catch (error) {
        throw failureAt(path, error, changed);
      }
      changed.push(path);
    }
  });
}

/** Holds Ctrl+C back until the files are written, so that it leaves no temporary file and no half of a change. */
async function withoutInterrupt(write: () => void): Promise<void> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (held = signal);
  for (const signal of INTERRUPTS) process.on(signal, hold);
  try {
    write();
  } finally {
    // Node hands signals over once in each turn of its loop, and the first wait may end within this turn.
    await setImmediate();
    await setImmediate();
    for (const signal of INTERRUPTS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  }
}

function failureAt(path: string, error: unknown, changed: readonly string[]): SetupError {
  const { code, message } = error as NodeJS.ErrnoException;
  const state = changed.length > 0 ? ["These files were changed already:", ...changed] : ["No file was changed."];
  return new SetupError(`cannot write ${path} (${code ?? message}). ${state.join("\n  ")}`);
}

function tempFileFor(file: string, text: string | Buffer): TempFile {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error("it is not a file");
  // A rename asks only for the folder's permission, and root may write anything.
  if (old && (old.mode & 0o222) === 0) throw new Error("it is read-only");
  if (old) fs.accessSync(file, fs.constants.W_OK);
  const realPath = old ? normalizePath(fs.realpathSync(file)) : file;
  const path = childOf(parentOf(realPath), `.${randomUUID()}.tmp`);
  writeNewFile(path, text, old?.mode);
  return { realPath, path, mayBeRenamed: !old || (old.nlink === 1 && takeOwnerAndMode(path, old)) };
}

/** False if the system refuses: only root may give a file away. */
function takeOwnerAndMode(path: string, { uid, gid, mode }: fs.Stats): boolean {
  try {
    fs.chownSync(path, uid, gid);
    fs.chmodSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

function putInPlace({ realPath, path, mayBeRenamed }: TempFile): void {
  if (mayBeRenamed) return fs.renameSync(path, realPath);
  const bytes = fs.readFileSync(path);
  // The temporary file has shown that the text fits on the disk. Removing it frees that room.
  fs.unlinkSync(path);
  fs.writeFileSync(realPath, bytes, { flag: "r+" });
  fs.truncateSync(realPath, bytes.length);
}

/** Leaves no part of a file behind if the disk fills up. */
function writeNewFile(path: string, text: string | Buffer, mode?: number): void {
  fs.mkdirSync(parentOf(path), { recursive: true });
  const descriptor = fs.openSync(path, "wx", mode);
  try {
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
  } catch (error) {
    fs.unlinkSync(path);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Bytes that are not UTF-8 are read as U+FFFD, so writing such a file back would lose them. */
export function refuseUnlessUtf8(path: string, change: "a fix" | "an edit"): void {
  if (!isUtf8(fs.readFileSync(path)))
    throw new SetupError(`${path} is not UTF-8, so ${change} would damage it. Save it as UTF-8. Nothing was changed.`);
}

/** Where the output is sent to a file, Node's own stream would drop what no longer fits on the disk, with no error. */
export function writeToStream(stream: NodeJS.WriteStream & { fd: number }, text: string): void {
  if (!fs.fstatSync(stream.fd).isFile()) return void stream.write(text);
  try {
    fs.writeFileSync(stream.fd, text);
  } catch (error) {
    stream.emit("error", error);
  }
}
