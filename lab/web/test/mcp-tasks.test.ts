import { configFile } from "@larkspur/testing/odd";
import { LARKSPUR, larkspur } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { openLab } from "./open-lab.ts";

test("a task shows its status, is cancelled at the server, or ends with its result", {
  tags: "slow",
}, async () => {
  const serve = ["serve", "restaurant:waitlist", "--dir", scratchFolder()];
  const tables = { command: process.execPath, args: [LARKSPUR.pathname, ...serve] };
  const config = ["--config", configFile({ tables })];
  const wish = { restaurant: "Kumo", date: "2099-03-13", time: "19:00", party_size: 4 };
  const words = Object.entries({ ...wish, guest_name: "Ann" }).map((pair) => pair.join("="));
  await larkspur(["call", "tables", "book_restaurant", ...words, ...config]);

  const { ask } = await openLab(config);
  const shows = (key, text) =>
    expect
      .poll(async () =>
        JSON.stringify([
          (await ask("status")).calls.find((call) => call.key === key),
          await ask("calls/get", { key }),
        ]),
      )
      .toContain(text);
  for (const key of ["Bo", "Cy"]) {
    const action = { kind: "tool", name: "join_waitlist" };
    await ask("calls/send", {
      key,
      ids: ["config-1"],
      action,
      values: { ...wish, guest_name: key },
    });
    await shows(key, "join_waitlist: On the waitlist.");
  }
  await ask("calls/cancel", { key: "Bo" });
  await shows("Bo", "tasks/cancel");
  await larkspur(["call", "tables", "cancel_booking", "confirmation_code=KUMO-101", ...config]);
  await shows("Cy", "in the name of Cy");
});
