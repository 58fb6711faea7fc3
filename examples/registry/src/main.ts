import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { mayPublish } from "./auth/tokens.js";
import { fetchArtifact, storeArtifact } from "./cas/artifacts.js";
import { migrate } from "./datastore/datastore.js";
import type { Format } from "./format/format.js";
import { maven } from "./format/maven/handler.js";
import { npm } from "./format/npm/handler.js";
import { oci } from "./format/oci/handler.js";

const formats: Format[] = [oci, maven, npm];

await migrate();
createServer(async (request, response) => {
  const artifact = formats.map((format) => format.locate(request.url ?? "")).find(Boolean);
  if (!artifact) return response.writeHead(404).end();
  if (request.method !== "PUT") {
    const content = await fetchArtifact(artifact);
    return response.writeHead(content ? 200 : 404, { "content-type": artifact.mediaType }).end(content);
  }
  if (!(await mayPublish(request.headers.authorization))) return response.writeHead(401).end();
  const content = await buffer(request);
  if (artifact.accepts?.(content) === false) return response.writeHead(400).end();
  await storeArtifact(artifact, content);
  return response.writeHead(201).end();
}).listen(8080, "localhost");
