// Opens what `graph` writes in a real browser.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { command } from "./cli.js";

export const CHROMIUM = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

/** Writes the graph of a tree, and gives its address. */
export async function drawn(tree, output = "graph.html") {
  expect(await command(tree.root, "graph", "--output", output)).toMatchObject({ status: 0 });
  return pathToFileURL(tree.path(output)).href;
}

/** Gives a function that opens an address. Each page is held to make no request and log no error, as a refused one would. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM });
  });
  afterAll(() => browser?.close());
  return async (url, { width = 1440, height = 900, ...options } = {}) => {
    const page = await browser.newPage({ offline: true, viewport: { width, height }, ...options });
    page.setDefaultTimeout(20_000);
    const surprises = [];
    page.on("request", (request) => !url.startsWith(request.url().split("#")[0]) && surprises.push(request.url()));
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
