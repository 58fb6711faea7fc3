import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { command } from "./support/cli.js";
import { exampleFiles } from "./support/examples.js";
import { HIGH_LOW, project, Tree } from "./support/tree.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

// Vitest hides the console of a file whose tests are all skipped.
if (!executablePath)
  process.stderr.write("Skipped the browser tests of the HTML and SVG graph: no chromium on PATH.\n");

const HOSTILE = "</script><script>injected=1</script><img src=x onerror=injected=1> \"' ]]> --> <!-- &amp;";

function hostileTree() {
  const layers = [
    { name: "__proto__", files: "src/high" },
    { name: HOSTILE, files: "src/low/<part>", description: `${HOSTILE}\n\u0001\uffff\ud800` },
  ];
  const file = "src/low/<img src=x onerror=injected=1>/\u0001.ts";
  return project({ layers }, { "src/high/a.ts": "", [file]: 'import "../../high/a.js";' });
}

describe.skipIf(!executablePath)("in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  /** Every page is also held to make no request and log no error, which is how a refused one would show. */
  async function open(tree, output = "graph.html") {
    expect(await command(tree.root, "graph", "--output", output)).toMatchObject({ status: 0 });
    const url = pathToFileURL(tree.path(output)).href;
    const page = await browser.newPage({ offline: true });
    page.setDefaultTimeout(20_000);
    const surprises = [];
    page.on("request", (request) => request.url() !== url && surprises.push(request.url()));
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  const rows = (page) => page.locator(".panel li").allInnerTexts();

  test("a layer opens to its modules, and a module to its imports", async () => {
    const page = await open(new Tree(exampleFiles("registry", { breaches: true })));
    await page.getByRole("button", { name: /^format · isolated/ }).click();
    expect(await page.locator(".modules code").allInnerTexts()).toEqual(["maven", "npm", "oci"]);
    await page.getByRole("button", { name: /^oci/ }).click();
    expect((await rows(page))[0]).toMatch(/mirror\.ts:\d+[^]*✕ open/);
  });

  test("the mouse and the keyboard select an edge", async () => {
    const page = await open(
      project(HIGH_LOW, {
        "src/high/a.ts": 'import "../low/b.js";',
        "src/low/b.ts": "",
        "src/low/c.ts": '\nimport "../between.js";',
        "src/between.ts": 'import "./high/a.js";',
      }),
    );
    await page.getByRole("button", { name: "high → low" }).locator("text").click();
    expect(await rows(page)).toEqual(["src/high/a.ts:1 → src/low/b.ts"]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    expect(await page.locator(".panel h3").innerText()).toContain("low → high");
    expect(await rows(page)).toEqual([
      expect.stringMatching(/^src\/low\/c\.ts:2 → src\/high\/a\.ts\nthrough src\/between\.ts\n✕ open · \S+ .*"high"/),
    ]);
  });

  test("100 modules and 3,000 imports on an edge stay usable", async () => {
    const numbers = (length) => Array.from({ length }, (_, number) => number);
    const imports = numbers(30).map((number) => `import "../../low/f${number}.js";`);
    const files = Object.fromEntries([
      ...numbers(100).map((number) => [`src/high/m${number}/a.ts`, imports.join("\n")]),
      ...numbers(30).map((number) => [`src/low/f${number}.ts`, ""]),
    ]);
    const page = await open(project({ layers: [{ name: "high", files: "src/high/<m>" }, HIGH_LOW.layers[1]] }, files));
    await page.locator(".layer").first().click();
    expect(await rows(page)).toHaveLength(100);
    expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
    await page.getByRole("button", { name: "3000 imports" }).locator("text").click();
    expect(await rows(page)).toHaveLength(200);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await rows(page)).toHaveLength(400);
    await page.getByRole("searchbox").fill("m99/");
    expect(await rows(page)).toHaveLength(30);
  });

  test("hostile names inject nothing into the page", async () => {
    const page = await open(hostileTree());
    for (const selector of [".edge text", ".layer >> nth=1", ".modules button"]) {
      await page.locator(selector).click();
      expect(await page.locator(".panel").innerText()).toContain(HOSTILE);
      expect(await page.locator("img, script").count()).toBe(2);
    }
    expect(await page.evaluate("typeof injected")).toBe("undefined");
  });

  test("the SVG is XML, with hostile names as text inside their boxes", async () => {
    const tree = hostileTree();
    const page = await open(tree, "graph.svg");
    const found = await page.evaluate(
      (text) => {
        const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
        const spills = (line) => line.getBBox().x + line.getBBox().width > line.parentNode.children[1].getBBox().width;
        return {
          strangers: parsed.querySelectorAll("parsererror, script, img").length,
          spilt: [...document.querySelectorAll(".layer text")].filter(spills).length,
          text: parsed.documentElement.textContent,
        };
      },
      readFileSync(tree.path("graph.svg"), "utf8"),
    );
    expect(found).toEqual({ strangers: 0, spilt: 0, text: expect.stringContaining(HOSTILE) });
  });
});
