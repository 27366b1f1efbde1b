import { scratchFolder } from "@larkspur/testing/scratch";
import { expect } from "vitest";
import { visit } from "./visit.ts";

/** Opens a new lab at Chat, on the thread "t". */
export async function chatting(context, args = [], { at = "", env = {} } = {}) {
  const own = { LARKSPUR_HOME: scratchFolder(), ...env };
  const opened = await visit(context, args, { at: `view=chat&thread=t&${at}`, env: own });
  const { page, field } = opened;
  const say = async (line) => {
    await page.locator(".composer .primary:not([aria-disabled=true])").waitFor();
    await field("Message").fill(line);
    await field("Message").press("Enter");
  };
  const lit = (node) =>
    expect
      .poll(() => page.locator(".graph [data-state=running]").allTextContents())
      .toEqual([node]);
  const reasons = (node) =>
    page.locator(`.steps summary:has(code:text-is("${node}")) .why`).allInnerTexts();
  return { ...opened, env: own, say, lit, reasons };
}
