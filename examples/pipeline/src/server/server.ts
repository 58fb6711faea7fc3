import { createServer, type Server } from "node:http";
import { text } from "node:stream/consumers";
import { isLevel } from "../event/event.js";
import { ingest } from "../ingest/ingest.js";

export function createLogServer(): Server {
  return createServer(async (request, response) => {
    const [path, query] = (request.url ?? "").split("?");
    if (request.method !== "POST" || path !== "/logs") return response.writeHead(404).end();
    const minimum = new URLSearchParams(query).get("level") ?? "info";
    if (!isLevel(minimum)) return response.writeHead(400).end(`There is no level "${minimum}".`);
    try {
      const receipt = await ingest(await text(request), minimum);
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(receipt));
    } catch (error) {
      console.error(error);
      return response.writeHead(500).end();
    }
  });
}
