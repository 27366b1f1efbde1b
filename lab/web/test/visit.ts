import { seriousViolations, sharedBrowser } from "@larkspur/testing/browser";
import { expect } from "vitest";
import { openLab } from "./open-lab.ts";

export const openPage = sharedBrowser();

/** Opens a new lab in Chromium, at a place such as "view=call". */
export async function visit(context, args = [], { at = "", ...launch } = {}) {
  const { page, faults } = await openPage(context, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const lab = await openLab(args, launch);
  await page.goto(`${lab.url.href}&${at}`);
  return {
    page,
    lab,
    faults,
    field: (label) => page.getByLabel(label, { exact: true }),
    button: (name) => page.getByRole("button", { name, exact: true }),
    shows: (text, part = page.locator("main")) =>
      expect.poll(() => part.innerText()).toContain(text),
    /** In light on a wide screen, and in dark on a narrow one. */
    async expectSound() {
      for (const [colorScheme, width] of [
        ["dark", 360],
        ["light", 1280],
      ] as const) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        expect(await seriousViolations(page)).toEqual([]);
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
      }
      expect(faults).toEqual([]);
    },
  };
}

/** The document of the App that the page draws, which is inside the sandbox's. */
export function viewIn(page) {
  return page.frameLocator(".app-view iframe").frameLocator("iframe");
}
