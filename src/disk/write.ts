// Only the command line writes.
import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { childOf, normalizePath, parentOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";

function orExplain(path: string, write: () => void): void {
  try {
    fs.mkdirSync(parentOf(path), { recursive: true });
    write();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new SetupError(`cannot write ${path} (${code ?? message}). That file was not changed.`);
  }
}

/** Leaves no part of a file behind if the disk fills up. */
function writeNewFile(path: string, text: string, mode?: number): void {
  const descriptor = fs.openSync(path, "wx");
  try {
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
  } catch (error) {
    fs.unlinkSync(path);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A reader sees the old text or the new, never a part. The file keeps its permissions, and a link stays a link. */
export function replaceFile(path: string, text: string): void {
  orExplain(path, () => {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new Error("it is not a file");
    const real = old ? normalizePath(fs.realpathSync(path)) : path;
    const draft = childOf(parentOf(real), `.${randomUUID()}.tmp`);
    writeNewFile(draft, text, old?.mode);
    try {
      fs.renameSync(draft, real);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  });
}

/** Whether a file's text can be written back without loss. */
export function isUtf8File(path: string): boolean {
  return isUtf8(fs.readFileSync(path));
}

/** Fails rather than overwrite. */
export function createFile(path: string, text: string): void {
  orExplain(path, () => writeNewFile(path, text));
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
