// A real Chromium for tests of pages. The tests of one file share it.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, onTestFinished, type TestContext } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findBrowser(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.LARKSPUR_TEST_BROWSER ?? onPath.find((path) => existsSync(path));
}

export interface OpenPage {
  page: Page;
  /** Uncaught errors, breaches of the page's security policy, and requests to any other host. */
  faults: string[];
}

type Opener = (
  context: Pick<TestContext, "skip">,
  options?: BrowserContextOptions,
) => Promise<OpenPage>;

/**
 * Call this at the top of a test file. The function that it returns opens a blank page, or skips
 * the test if there is no browser.
 */
export function sharedBrowser(): Opener {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());

  return async ({ skip }, options) => {
    const executablePath = findBrowser();
    if (!executablePath) skip("needs Chromium on PATH, or its path in LARKSPUR_TEST_BROWSER");
    // A route does not see a page's hint to connect early, so no other name is even looked up.
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"];
    browser ??= chromium.launch({ executablePath, args });
    const page = await (await browser).newPage(options);
    onTestFinished(() => page.close());

    const faults: string[] = [];
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    await page.route(
      ({ hostname }) => hostname !== "127.0.0.1",
      (route) => {
        faults.push(`a request for ${route.request().url()}`);
        return route.abort();
      },
    );
    return { page, faults };
  };
}

/** What axe rates serious or critical on the page as it is now. */
export async function seriousViolations(page: Page): Promise<string[]> {
  // axe's source is evaluated, since the page's security policy would refuse it as a script
  // element.
  await page.evaluate(`void (globalThis.axe ?? (() => {${axe.source}\n})())`);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
