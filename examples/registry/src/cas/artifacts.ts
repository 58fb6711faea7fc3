import { mkdir, readFile, writeFile } from "node:fs/promises";
import { findDigest, recordArtifact } from "../datastore/datastore.js";
import type { Artifact } from "../format/format.js";
import { digestOf } from "./digest.js";

export async function storeArtifact({ key }: Artifact, content: Uint8Array): Promise<void> {
  const digest = digestOf(content);
  await mkdir("blobs", { recursive: true });
  await writeFile(`blobs/${digest}`, content);
  await recordArtifact(key, digest);
}

export async function fetchArtifact({ key }: Artifact): Promise<Buffer | undefined> {
  const digest = await findDigest(key);
  return digest === undefined ? undefined : readFile(`blobs/${digest}`);
}
