import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHROMIUM, drawn, useBrowser } from "../support/browser.js";
import { command } from "../support/cli.js";
import { exampleFiles } from "../support/examples.js";
import { configText, HIGH_LOW, project, REPOSITORY, Tree } from "../support/tree.js";

// Vitest hides the console of a file whose tests are all skipped.
if (!CHROMIUM) process.stderr.write("Skipped the browser tests of the HTML and SVG graph: no chromium on PATH.\n");

const numbers = (length) => Array.from({ length }, (_, number) => number);
const importing = (paths) => paths.map((path) => `import "${path}";`).join("\n");

/** A front end with a breach of each kind and state, 30 features, and a file that does not parse. */
async function shop(onTestFinished) {
  const config = {
    checkPackages: true,
    layers: [
      { name: "app", files: "src/app", description: "Wires it up.", mayImport: ["features", "entities", "shared"] },
      { name: "features", files: "src/features/<feature>" },
      { name: "entities", files: "src/entities/<entity>", isolated: true },
      { name: "shared", files: "src/shared" },
    ],
    forbid: [{ from: "src/app", packages: "moment", reason: "Use the clock." }],
    exceptions: [{ from: "src/shared/theme.ts", to: "src/app", reason: "Moves in spring." }],
    ignore: "eslint.config.mjs",
  };
  const tree = project(
    config,
    {
      "package.json": { name: "@acme/shop", dependencies: { react: "19", moment: "2" } },
      "node_modules/left-pad/package.json": { name: "left-pad" },
      "src/app/main.ts": importing(["../features/f0/index.js", "../shared/ui.js", "react"]),
      ...Object.fromEntries(
        numbers(30).map((n) => [
          `src/features/f${n}/index.ts`,
          importing([`../f${n === 29 ? 28 : n + 1}/index.js`, "../../entities/user/index.js"]),
        ]),
      ),
      "src/entities/user/index.ts": 'import type { Size } from "../../shared/ui.js";',
      "src/entities/cart/old.ts": importing(["../user/index.js"]),
      "src/shared/ui.ts": "",
      "src/shared/theme.ts": importing(["../app/main.js"]),
    },
    { onTestFinished },
  );
  expect((await command(tree.root, "baseline")).status).toBe(0);
  tree.write({
    "barrel.ts": 'export * from "./src/app/main.js";',
    "src/app/clock.ts": importing(["moment", "left-pad"]),
    "src/entities/cart/up.ts": `\n${importing(["../../../barrel.js"])}`,
    "src/shared/knot.ts": importing(numbers(42).map((n) => `../features/f${n % 6}/index.js`)),
    "src/stray.ts": "",
    "src/shared/broken.ts": "import { from",
  });
  return drawn(tree);
}

/** Each package imports all those below it, and the last one the first. */
function packages(amount) {
  const names = numbers(amount).map((n) => `package-number-${n}`);
  const files = names.map((name, n) => [
    `${name}/a.ts`,
    importing((n === amount - 1 ? [names[0]] : names.slice(n + 1)).map((other) => `../${other}/a.js`)),
  ]);
  return project({ layers: names.map((name) => ({ name, files: name })) }, Object.fromEntries(files));
}

/** One rule set for the whole workspace, and one with a breach for its app. */
function workspace() {
  const layersOf = (patterns) => ({ layers: Object.entries(patterns).map(([name, files]) => ({ name, files })) });
  return project(
    [layersOf({ pages: "apps/web/pages", ui: "apps/web/ui" }), layersOf({ apps: "apps/*", packages: "packages/*" })],
    {
      "package.json": { workspaces: ["apps/*", "packages/*"], dependencies: { zod: "4" } },
      "apps/web/package.json": { name: "web" },
      "apps/web/pages/a.ts": importing(["kit/a.js", "./b.js"]),
      "apps/web/pages/b.ts": "",
      "apps/web/ui/a.ts": importing(["../pages/a.js"]),
      "packages/kit/package.json": { name: "kit" },
      "packages/kit/a.ts": importing(["zod", "core/a.js"]),
      "packages/core/package.json": { name: "core" },
      "packages/core/a.ts": "",
    },
  );
}

const oneLine = (texts) => texts.map((text) => text.replace(/\s+/g, " ").trim());
const section = (page, heading) => page.locator("section", { has: page.getByRole("heading", { name: heading }) });
const groups = async (parent) =>
  oneLine(await parent.locator(":scope > div > ul > li > details > summary").allInnerTexts());
const rows = async (parent) => oneLine(await parent.locator(".import").allInnerTexts());
const cell = (page, start) => page.locator(`td[aria-label^="${start}"]`);
const rowHeader = (page, name) => page.getByRole("rowheader", { name, exact: true });
const title = (page) => page.locator("h2").innerText();
const isWholeOnScreen = (locator) =>
  locator.evaluateAll(
    (all) =>
      all.length > 0 &&
      all.every((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const frame = element.closest(".matrix, .arrows")?.getBoundingClientRect() ?? { right, bottom };
        return (
          left >= 0 &&
          top >= 0 &&
          right <= Math.min(innerWidth, frame.right) + 1 &&
          bottom <= Math.min(innerHeight, frame.bottom) + 1
        );
      }),
  );
/** On screen, and not under a header that stays in place. */
const isFocusInSight = (page) =>
  page.evaluate(() => {
    const { left, top, width, height } = document.activeElement.getBoundingClientRect();
    return document.activeElement.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });

describe.skipIf(!CHROMIUM)("in a browser", () => {
  const open = useBrowser();
  const cleanUps = [];
  let SHOP;
  beforeAll(async () => {
    SHOP = await shop((cleanUp) => cleanUps.push(cleanUp));
  });
  afterAll(() => cleanUps.forEach((cleanUp) => cleanUp()));

  test("it leads with the project's name and a matrix of the layers in their order", async () => {
    const page = await open(SHOP);
    expect(await page.title()).toBe("Architecture of @acme/shop");
    const layers = ["app", "features", "entities", "shared", "(no layer)"];
    expect(await page.getByRole("rowheader").allInnerTexts()).toEqual(layers);
    expect(await page.getByRole("columnheader").allInnerTexts()).toEqual([...layers, "(external)"]);
    expect(await cell(page, "features → entities:").innerText()).toBe("30");
    expect(await cell(page, "features → app:").getAttribute("title")).toContain("may not import the higher layer");
  });

  test("a layer shows what it uses and what uses it, counted, down to file and line", async () => {
    const page = await open(SHOP);
    await rowHeader(page, "features").click();
    expect(await groups(section(page, /^Uses/))).toEqual(["entities 1 module 30 imports"]);
    const users = section(page, /^Used by/);
    expect(await groups(users)).toEqual(["shared 1 module ✕ 42 open breaches 42 imports", "app 1 module 1 import"]);
    await users.locator("summary", { hasText: "app" }).click();
    await expect.poll(() => rows(users)).toEqual(["src/app/main.ts:1 → src/features/f0/index.ts"]);
    await rowHeader(page, "entities").click();
    expect(await section(page, "What the config declares").innerText()).toContain("isolated: its modules may not");
  });

  test("a layer of 30 modules opens in place, and shows the pairs that import each other", async () => {
    const page = await open(SHOP);
    await cell(page, "Open features").click();
    const names = await page.getByRole("rowheader").allInnerTexts();
    expect([names.length, ...names.slice(0, 4), names[32]]).toEqual([35, "app", "features", "f0", "f1", "entities"]);
    expect(await cell(page, "features › f3 → features › f4:").innerText()).toBe("1");
    expect(await page.locator("td.mutual").evaluateAll((all) => all.map(({ title }) => title).sort())).toEqual([
      "app → shared: 1 import, and they import each other",
      "features › f28 → features › f29: 1 import, and they import each other",
      "features › f29 → features › f28: 1 import, and they import each other",
      "shared → app: 1 import, ○ 1 excepted breach, and they import each other",
    ]);
    await rowHeader(page, "features").click();
    expect(await groups(section(page, "Modules that import each other 1 pair"))).toEqual(["f28 ⇄ f29 2 imports"]);
    await rowHeader(page, "f3").click();
    expect(await groups(section(page, /^Uses/))).toEqual(["features 1 module 1 import", "entities 1 module 1 import"]);
    expect(await groups(section(page, /^Used by/))).toEqual([
      "shared 1 module ✕ 7 open breaches 7 imports",
      "features 1 module 1 import",
    ]);
  });

  test("18 packages are whole on screen, as a matrix and as arrows whose labels have words", async () => {
    const page = await open(await drawn(packages(18)));
    expect(await page.getByRole("rowheader").count()).toBe(18);
    expect(await isWholeOnScreen(page.locator("[data-at]"))).toBe(true);
    await page.getByRole("button", { name: "Arrows" }).click();
    expect(await isWholeOnScreen(page.locator(".layer, .edge .line"))).toBe(true);
    expect((await page.locator(".layer text").first().boundingBox()).height).toBeGreaterThan(12);
    expect(await page.locator(".label:visible text").allTextContents()).toEqual(["✕ 1 open"]);
    await page.locator(".layer").nth(5).click();
    expect(await page.locator(".label.chosen:visible text").allTextContents()).toEqual(Array(17).fill("1 import"));
  });

  test("the worst breach comes first and stands out, with those of forbid and of packages after it", async () => {
    const page = await open(SHOP);
    const breaches = section(page, "Open breaches");
    expect(await groups(breaches)).toEqual([
      "shared → features no-reverse-dependency 42 breaches",
      "entities → app no-reverse-dependency 1 breach",
      "app → moment no-forbidden-import 1 breach",
      "app → left-pad no-undeclared-dependency 1 breach",
    ]);
    expect(await isWholeOnScreen(breaches.locator("summary").first())).toBe(true);
    const looks = (start) => cell(page, start).evaluate((each) => [each.innerText, getComputedStyle(each).background]);
    const [many, one] = [await looks("shared → features:"), await looks("entities → app:")];
    expect([many[0], one[0]]).toEqual(["✕\u200a42", "✕\u200a1"]);
    expect(many[1]).not.toBe(one[1]);

    await cell(page, "shared → features:").click();
    expect(await groups(section(page, /^Uses/))).toEqual(numbers(6).map((n) => `f${n} ✕ 7 open breaches 7 imports`));
    await cell(page, "app → (external):").click();
    expect((await rows(page))[0]).toMatch(/^src\/app\/clock\.ts:1 → moment ✕ open .* Use the clock\.$/);
  });

  test("baselined and excepted breaches, unread files and unused permissions stand apart", async () => {
    const page = await open(SHOP);
    expect(await rows(section(page, "Baselined breaches"))).toEqual([
      expect.stringMatching(/^src\/entities\/cart\/old\.ts:1 → src\/entities\/user\/index\.ts △ baselined/),
    ]);
    expect(await rows(section(page, "Excepted breaches"))).toEqual([
      expect.stringMatching(/^src\/shared\/theme\.ts:1 .* ○ excepted .* Reason: Moves in spring\.$/),
    ]);
    expect(await cell(page, "Within entities:").innerText()).toBe("△\u200a1");
    expect(await cell(page, "shared → app:").innerText()).toBe("⇄\n○\u200a1");
    expect(await section(page, "Unread files").innerText()).toContain("src/shared/broken.ts cannot be parsed");
    expect(await section(page, "Files that need a layer").locator("li").allInnerTexts()).toEqual(["src/stray.ts"]);
    await rowHeader(page, "app").click();
    await page.getByRole("button", { name: "1 unused permission" }).click();
    expect(await section(page, "Unused permissions").locator("li").allInnerTexts()).toEqual([
      "app: entities in mayImport",
    ]);
    expect(await isFocusInSight(page)).toBe(true);
  });

  test("a reload, the back button and a shared address give the same view", async () => {
    const page = await open(SHOP);
    const stateOf = async (each) => ({
      title: await title(each),
      filter: await each.getByRole("searchbox").inputValue(),
      selected: await each.locator("[aria-selected=true]").getAttribute("aria-label"),
      names: await each.getByRole("rowheader").allInnerTexts(),
      rows: await rows(each),
    });
    await cell(page, "Open features").click();
    await cell(page, "shared → features › f2:").click();
    await page.getByRole("searchbox").pressSequentially("knot.ts:3 &");
    await page.keyboard.press("Backspace");
    const state = await stateOf(page);
    expect(state).toMatchObject({ title: "shared → features › f2", filter: "knot.ts:3 ", rows: { length: 3 } });
    await page.reload();
    expect(await stateOf(page)).toEqual(state);
    expect(await stateOf(await open(page.url()))).toEqual(state);

    await page.getByRole("button", { name: "← Overview" }).click();
    await page.goBack();
    await expect.poll(() => title(page)).toBe(state.title);
    expect(await stateOf(page)).toEqual(state);
    await page.goBack();
    await expect.poll(() => title(page)).toBe("Overview");
    expect(await page.getByRole("rowheader").count()).toBe(35);
  });

  test("an address that names what is gone says so", async () => {
    const page = await open(`${SHOP}#view=arrows&from=features&from-module=src/features/gone&open=%zz`);
    expect(await title(page)).toBe("features");
    expect(await page.locator(".notice").innerText()).toContain("src/features/gone");
  });

  test.for([1440, 390])("by keyboard at %i px, focus moves to the details, and Escape returns", async (width) => {
    const page = await open(SHOP, { width });
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      expect(await isFocusInSight(page)).toBe(true);
      return focused();
    };
    await page.getByRole("button", { name: "Close all" }).focus();
    expect(await press("Tab", "ArrowDown")).toBe("features");
    await press("Enter");
    expect(await page.locator("h2:focus").innerText()).toBe("features");
    expect(await press("Tab", "Tab", "Tab", "Escape")).toBe("features");
    expect(await page.locator("th:focus").count()).toBe(1);

    expect(await press("ArrowLeft", "Enter")).toBe("Close features, 30 modules");
    expect(await press("PageDown", "PageDown", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft")).toMatch(
      /^features › f2\d → entities: 1 import/,
    );
    const before = await focused();
    await press(" ");
    expect(await press("Escape")).toBe(before);
    await press("Escape");
    expect(await title(page)).toBe("Overview");

    await page.getByRole("button", { name: "Arrows" }).click();
    await press("Tab", "Tab", "ArrowDown", "ArrowDown", "Enter");
    expect(await page.locator("h2:focus").innerText()).toBe("entities");
    expect(await press("Escape")).toMatch(/^entities/);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
  });

  test("the filter finds the words of a row, in any order, case and spacing", async () => {
    const page = await open(SHOP);
    const found = async (text) => {
      await page.getByRole("searchbox").fill(text);
      return (await rows(page)).map((row) => row.split(" ")[0]);
    };
    expect(await found("types only")).toEqual(["src/entities/user/index.ts:1"]);
    expect(await found("spring")).toEqual(["src/shared/theme.ts:1"]);
    expect(await found("  CLOCK   forbidden ")).toEqual(["src/app/clock.ts:1"]);
    expect(await found("src\\entities\\cart\\old")).toEqual(["src/entities/cart/old.ts:1"]);
    expect(await found("through barrel open")).toEqual(["src/entities/cart/up.ts:2"]);
    expect(await found(await page.locator(".import > div").first().innerText())).toEqual(["src/entities/cart/up.ts:2"]);
    expect(await page.getByRole("rowheader").allInnerTexts()).toEqual(["app", "entities"]);
    expect(await found("no such words")).toEqual([]);
    expect(await page.getByRole("status").innerText()).toMatch(/^0 of 11\d imports match/);
    await page.getByRole("button", { name: "Filtered: show all" }).click();
    expect(await page.getByRole("rowheader").count()).toBe(5);
  });

  test("a rule set without layers has its projects, and one with layers for the same files comes before it", async () => {
    const tree = project(
      [
        { name: "clean", layers: [{ name: "all", files: "packages/*" }] },
        { name: "manifests", checkPackages: true, ignore: "eslint.config.mjs" },
      ],
      {
        "package.json": { workspaces: ["packages/*"] },
        "packages/web/package.json": { name: "web" },
        "packages/web/src/a.ts": 'import "kit/a.js";',
        "packages/kit/package.json": { name: "kit" },
        "packages/kit/a.ts": "",
      },
    );
    const page = await open(await drawn(tree));
    expect(await page.locator("option").allInnerTexts()).toEqual([
      "clean in packages · 2 files",
      "manifests in packages · 2 files · ✕ 1 open breach",
    ]);
    expect(await page.getByRole("rowheader").allInnerTexts()).toEqual(["all", "web", "kit"]);
    expect(await page.locator("header").innerText()).toContain("1 open breach in other rule sets");
    await page.getByRole("combobox").selectOption({ index: 1 });
    await page.reload();
    expect(await cell(page, "packages/web → packages/kit:").innerText()).toBe("✕\u200a1");
  });

  test("a layer's name finds only its own imports, and an arrow gives the direction", async () => {
    const layers = ["app", "middle", "low"].map((name) => ({ name, files: `src/${name}` }));
    const files = {
      "src/app/a.ts": importing(["../low/b.js"]),
      "src/middle/mapper.ts": importing(["../low/b.js", "zod"]),
      "src/low/b.ts": importing(["../app/a.js"]),
    };
    const forbid = [{ from: "src/middle", packages: "zod", reason: "Validate in app, or in low." }];
    const page = await open(await drawn(project({ layers, forbid }, files)));
    const found = async (text) => {
      await page.getByRole("searchbox").fill(text);
      return (await rows(page)).map((row) => row.split(" ")[0]);
    };
    expect(await found("app")).toEqual(["src/low/b.ts:1", "src/app/a.ts:1"]);
    expect(await found("validate")).toEqual([]);
    for (const text of ["low → app", "low->app", "-> app", "b.ts ->", "open b.ts -> a.ts"])
      expect(await found(text), text).toEqual(["src/low/b.ts:1"]);
    expect(await found("app -> low")).toEqual(["src/app/a.ts:1"]);
  });

  test("a breach shows the names that it takes of its target, and the filter finds them", async () => {
    const files = {
      "src/high/a.ts": "export const one = 1, two = 2, three = 3;",
      "src/high/b.ts": "export const four = 4;",
      "barrel.ts": 'export { one, two as deux } from "./src/high/a.js";\nexport * from "./src/high/b.js";',
      "src/low/c.ts": 'import { one, deux, four } from "../../barrel.js";\nimport * as b from "../high/b.js";',
    };
    const page = await open(await drawn(project(HIGH_LOW, files)));
    const names = section(page, "open breach").locator(".names");
    expect(oneLine(await names.allInnerTexts())).toEqual(["{ one, two }", "{ four }", "{ * }"]);
    await page.getByRole("searchbox").fill("low -> two");
    expect(oneLine(await names.allInnerTexts())).toEqual(["{ one, two }"]);
  });

  test("breaches with the same advice show it once", async () => {
    const reasons = { zod: "Parse it by hand. It is not hard.", moment: "Use the clock." };
    const forbid = Object.entries(reasons).map(([packages, reason]) => ({ from: "src", packages, reason }));
    const files = numbers(12).map((n) => [`src/${n}. step.ts`, importing(n < 3 ? ["zod", "moment"] : ["zod"])]);
    const page = await open(
      await drawn(
        project(
          { forbid },
          { ...Object.fromEntries(files), "package.json": { dependencies: { zod: "4", moment: "2" } } },
        ),
      ),
    );
    const advice = () => page.locator(".advice").allInnerTexts();
    await page.locator("summary", { hasText: "zod" }).click();
    await expect.poll(advice).toEqual([`For these 12 breaches: ${reasons.zod}`]);
    await page.getByRole("searchbox").fill("src/2.");
    await cell(page, "src → (external):").click();
    expect(await advice()).toEqual([reasons.zod, reasons.moment]);
    await page.getByRole("searchbox").fill("1. step");
    expect(await advice()).toEqual([`For these 2 breaches: ${reasons.zod}`, reasons.moment]);
  });

  test("a line number stays with its file, however long the path is", async () => {
    const files = numbers(70).map((n) => [`src/low/${"x".repeat(n + 1)}.ts`, importing(["../high/a.js"])]);
    const page = await open(await drawn(project(HIGH_LOW, { ...Object.fromEntries(files), "src/high/a.ts": "" })));
    await page.locator(".more:visible").click();
    const parted = await page.locator(".import code:first-child").evaluateAll((all) =>
      all.map((code) => {
        const text = [...code.querySelectorAll("*"), code][0].lastChild;
        const range = new Range();
        range.setStart(text, text.length - "x.ts:1".length);
        range.setEnd(text, text.length);
        return range.getClientRects().length > 1;
      }),
    );
    expect(parted).toEqual(Array(70).fill(false));
  });

  test("a module's users are grouped by layer, and every count says what it counts", async () => {
    const page = await open(SHOP);
    const bare = async () =>
      oneLine(await page.locator("h3, summary, .chip, .amounts > *").allInnerTexts()).filter((text) =>
        /(^| )\d+( (open|baselined|excepted))?$/.test(text),
      );
    expect(await bare()).toEqual([]);
    await cell(page, "Open entities").click();
    await rowHeader(page, "user").click();
    expect(await groups(section(page, "Used by 31 imports"))).toEqual([
      "features 30 modules 30 imports",
      "entities 1 module △ 1 baselined breach 1 import",
    ]);
    expect(await bare()).toEqual([]);
  });

  test("modules that import each other have their mark as breaches too, across layers and under a filter", async () => {
    const layers = [{ name: "high", files: "src/high/<m>", isolated: true }, HIGH_LOW.layers[1]];
    const files = {
      "src/high/a/a.ts": importing(["../b/a.js", "../../low/a.js"]),
      "src/high/b/a.ts": importing(["../a/a.js", "../../low/a.js"]),
      "src/low/a.ts": importing(["../high/a/a.js"]),
    };
    const page = await open(`${await drawn(project({ layers }, files))}#view=matrix&open=high`);
    const marked = async () => oneLine(await page.locator("td", { hasText: "⇄" }).allInnerTexts());
    expect(await marked()).toEqual(["⇄ ✕ 1", "1 ⇄", "⇄ ✕ 1", "⇄ ✕ 1"]);
    await page.getByRole("searchbox").fill("low ->");
    expect(await marked()).toEqual(["⇄ ✕ 1"]);
  });

  test.for([1440, 390])("at %i px, going back restores the open groups and the scroll position", async (width) => {
    const page = await open(SHOP, { width, height: 600 });
    const state = () =>
      page.evaluate(() => ({
        text: document.querySelector(".scroller").innerText,
        scrolled: scrollY + document.querySelector(".scroller").scrollTop,
      }));
    await page.locator("summary", { hasText: "shared → features" }).click();
    await page.locator("summary", { hasText: "f5/index.ts" }).click();
    await page.locator("summary", { hasText: "left-pad" }).click();
    const link = page.getByRole("button", { name: "Select in the picture" }).nth(1);
    await link.scrollIntoViewIfNeeded();
    const before = await state();
    expect(before.scrolled).toBeGreaterThan(200);
    await link.click();
    expect(await title(page)).toBe("app → left-pad");
    await page.goBack();
    await expect.poll(state).toEqual(before);
    await page.goForward();
    await page.getByRole("button", { name: "← Overview" }).click();
    expect((await state()).text).toBe(before.text);
  });

  test("a double click on a layer's toggle opens it, and selects nothing", async () => {
    const page = await open(SHOP);
    await cell(page, "Open features").dblclick();
    expect([await title(page), await page.getByRole("rowheader").count()]).toEqual(["Overview", 35]);
    expect(await page.locator(":focus").getAttribute("aria-label")).toMatch(/^Close features/);
  });

  test("the selection stays in view when all layers open or close, or the filter goes", async () => {
    const page = await open(SHOP, { height: 600 });
    const selected = page.locator("[aria-selected=true]");
    await cell(page, "shared → app:").click();
    await page.getByRole("button", { name: "Open all" }).click();
    expect(await isWholeOnScreen(selected)).toBe(true);
    await page.getByRole("searchbox").fill("theme");
    await page.getByRole("button", { name: "Filtered: show all" }).click();
    expect(await isWholeOnScreen(selected)).toBe(true);
    await page.getByRole("button", { name: "Close all" }).click();
    expect(await isWholeOnScreen(selected)).toBe(true);
  });

  test("it opens on the rule set that covers most, and names each in words", async () => {
    const page = await open(await drawn(workspace()));
    expect(await page.getByRole("combobox", { name: "Rule set" }).locator("option").allInnerTexts()).toEqual([
      "Layers apps, packages · 5 files",
      "Layers pages, ui in apps/web · 3 files · ✕ 1 open breach",
    ]);
    expect(await page.getByRole("rowheader").allInnerTexts()).toEqual(["apps", "packages"]);
    expect(await page.locator("body").innerText()).not.toMatch(/\bcall\b/i);
  });

  test("it never says that there are none of the imports that it leaves out, and leads to them", async () => {
    const page = await open(`${await drawn(workspace())}#call=pages..ui&view=matrix&open=(no+layer)`);
    const said = (start) => cell(page, start).getAttribute("title");
    expect(await said("Within packages/kit:")).toMatch(/not followed here$/);
    expect(await said("packages/kit → ui:")).toMatch(/no imports$/);
    expect(await said("Within pages:")).toMatch(/not shown$/);
    await cell(page, "Within packages/kit:").click();
    expect(await page.locator(".scroller").innerText()).toContain("Not followed here");
    await rowHeader(page, "packages/kit").click();
    const uses = section(page, /^Uses/);
    expect(await uses.innerText()).toContain("The imports of 1 file are not followed here");
    expect(await uses.innerText()).not.toMatch(/\b(none|0)\b/i);
    expect(
      await section(page, /^Used by/)
        .locator("h3")
        .innerText(),
    ).toBe("Used by at least 1 import");
    await uses.getByRole("button", { name: "Layers apps, packages" }).click();
    expect([await title(page), await uses.locator("h3").innerText()]).toEqual(["packages › kit", "Uses 2 imports"]);
    await page.getByRole("searchbox").fill("pages/a.ts");
    expect(await uses.locator("p").innerText()).toBe("None matches the filter.");
  });

  test("ignored files, and those under another ESLint config, are not said to import nothing", async () => {
    const tree = project(
      { ...HIGH_LOW, ignore: ["src/low", "eslint.config.mjs"] },
      {
        "src/high/a.ts": importing(["../low/a.js"]),
        "src/low/a.ts": importing(["../high/a.js"]),
        "tool/eslint.config.mjs": configText({ layers: [{ name: "tool", files: "*.ts" }] }),
        "tool/a.ts": importing(["../src/high/a.js"]),
      },
    );
    const page = await open(`${await drawn(tree)}#call=high..low&view=matrix&from=high`);
    expect(await cell(page, "low → high:").innerText()).toBe("?");
    expect(await section(page, /^Used by/).innerText()).toMatch(/not followed here.* Layer tool in tool/s);
  });

  test("of 300 modules, only the cells in view are drawn, and each can be reached", async () => {
    const files = numbers(300).map((n) => [
      `src/high/m${n}/a.ts`,
      importing([...(n < 299 ? [`../m${n + 1}/a.js`] : []), "../../low/a.js"]),
    ]);
    const layers = [{ name: "high", files: "src/high/<m>" }, HIGH_LOW.layers[1]];
    const page = await open(await drawn(project({ layers }, { ...Object.fromEntries(files), "src/low/a.ts": "" })));
    await cell(page, "high → low:").click();
    const users = section(page, /^Used by/);
    expect(await groups(users)).toHaveLength(20);
    await users.getByRole("button", { name: "Show more (280 rows left)" }).click();
    expect(await groups(users)).toHaveLength(220);

    await page.getByRole("button", { name: "Open all" }).click();
    expect(await page.locator("td").count()).toBeLessThan(2000);
    await page.locator(".minimap").click();
    expect(await isWholeOnScreen(cell(page, "high › m150 → high › m151: 1 import"))).toBe(true);
    await cell(page, "high › m150 → high › m151:").click();
    await page.reload();
    expect(await isWholeOnScreen(page.locator("[aria-selected=true]"))).toBe(true);
    await page.locator("[aria-selected=true]").focus();
    for (const key of ["Control+End", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    expect(await rows(page)).toEqual(["src/high/m299/a.ts:1 → src/low/a.ts"]);
  });

  test("it follows the system's dark theme", async () => {
    const brightness = async (colorScheme) => {
      const page = await open(SHOP, { colorScheme });
      const { color, backgroundColor } = await page.evaluate(() => ({ ...getComputedStyle(document.body) }));
      return Math.sign(backgroundColor.match(/\d+/)[0] - color.match(/\d+/)[0]);
    };
    expect([await brightness("light"), await brightness("dark")]).toEqual([1, -1]);
  });

  const HOSTILE = "</script><script>injected=1</script><img src=x onerror=injected=1> \"' ]]> --> <!-- &amp;";

  function hostileTree() {
    const layers = [
      { name: "__proto__", files: "src/high" },
      { name: HOSTILE, files: "src/low/<part>", description: `${HOSTILE}\n\u0001\uffff\ud800` },
      { name: "(external)", files: "src/other" },
    ];
    const file = "src/low/<img src=x onerror=injected=1>/\u0001.ts";
    const files = { "src/high/a.ts": "", [file]: importing(["../../high/a.js", "node:fs"]), "src/low/b/a.ts": "" };
    return project({ layers }, { ...files, "package.json": { name: `</title>${HOSTILE}` } });
  }

  test("hostile names inject nothing into the page, and survive the address", async () => {
    const page = await open(await drawn(hostileTree()));
    expect(await page.title()).toBe(`Architecture of </title>${HOSTILE}`);
    const steps = ["td.of-open", "tbody th >> nth=1", "text=Open all", "tbody th.module >> nth=0", "text=Arrows"];
    for (const selector of [...steps, ".label text"]) {
      await page.locator(selector).click();
      await page.reload();
      expect(await title(page)).toContain(HOSTILE);
      expect(await page.locator("img, script, .notice").count()).toBe(2);
    }
    expect(await page.evaluate("typeof injected")).toBe("undefined");
  });

  test("the SVG is XML, with hostile names as text inside their boxes", async () => {
    const tree = hostileTree();
    const page = await open(await drawn(tree, "graph.svg"));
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

  test("the overview starts with the plan, whose commands start at the config's folder", async () => {
    const tree = new Tree(exampleFiles("shop", { breaches: false }));
    const { stdout } = await command(tree.root, "plan");
    expect((await command(tree.path("src"), "graph", "--output", "../graph.html")).status).toBe(0);
    const page = await open(pathToFileURL(tree.path("graph.html")).href);
    const first = page.locator("aside section").first();
    expect(await groups(first)).toEqual([
      'Move price.js, with currency.js which it needs, from "features" to "shared" clears 2 breaches',
      'Move items.js from "features" to "shared" clears 1 breach',
    ]);
    await first.locator("summary").first().click();
    expect(stdout).toContain(`${await first.locator("code").first().innerText()}\n`);
    await page.getByRole("searchbox").fill("account");
    expect(await section(page, "Plan").count()).toBe(0);
  });

  test("no label of the SVG covers a box or another label", async () => {
    const page = await open(await drawn(packages(9), "graph.svg"));
    const boxes = await page
      .locator(".box, .label text")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes).toHaveLength(9 + 37);
    expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
  });

  // To renew the README's picture: SCREENSHOT=1 npx vitest run graph --update
  test("the README's view of the registry example has its breaches", async () => {
    const url = await drawn(new Tree(exampleFiles("registry", { breaches: true })));
    const page = await open(`${url}#view=matrix&open=format&from=format&from-module=src/format/oci`, {
      width: 1200,
      height: 660,
    });
    expect(await cell(page, "format › oci → format › maven:").innerText()).toBe("✕\u200a1");
    if (process.env.SCREENSHOT) await page.screenshot({ path: join(REPOSITORY, "docs/graph.png") });
  });
});
