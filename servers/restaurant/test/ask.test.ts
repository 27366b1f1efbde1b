import { fileURLToPath } from "node:url";
import { textOf } from "@larkspur/testing/connect";
import { serveOverHttp } from "@larkspur/testing/http";
import { scratchFolder } from "@larkspur/testing/scratch";
import {
  Client,
  type ClientCapabilities,
  type ElicitResult,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { bookRestaurant, cancelBooking, listBookings } from "../src/tools.ts";
import { MAIN, offerAt, WISH } from "./wishes.ts";

type Protocol = "legacy" | "modern";

async function transportTo(dir: string, over: "stdio" | "http"): Promise<Transport> {
  if (over === "stdio") {
    const args = [fileURLToPath(MAIN), "--dir", dir];
    return new StdioClientTransport({ command: process.execPath, args });
  }
  return new StreamableHTTPClientTransport((await serveOverHttp(MAIN, ["--dir", dir])).url);
}

/** A client that can ask its user, on a server where the wish's time is taken. */
async function start(
  protocol: Protocol,
  over: "stdio" | "http",
  elicitation: ClientCapabilities["elicitation"] = { form: {} },
) {
  const desk = { dir: scratchFolder() };
  await bookRestaurant(desk, { ...WISH, guest_name: "First" });

  const mode = protocol === "modern" ? { pin: "2026-07-28" } : "legacy";
  const client = new Client(
    { name: "test", version: "1.0.0" },
    { capabilities: { elicitation }, versionNegotiation: { mode } },
  );
  const user = vi.fn<(question: unknown) => Promise<ElicitResult>>();
  client.setRequestHandler("elicitation/create", ({ params }) => user(params));
  onTestFinished(() => client.close());
  await client.connect(await transportTo(desk.dir, over));

  const book = (change = {}) =>
    client.callTool({ name: "book_restaurant", arguments: { ...WISH, ...change } });
  const stored = async () =>
    (await listBookings(desk, {})).bookings.map(({ time, guest_name }) => `${time} ${guest_name}`);
  return { desk, user, book, stored };
}

const choose = (time: string): ElicitResult => ({
  action: "accept",
  content: { time: offerAt(time) },
});

test.for([
  ["legacy", "stdio", {}],
  ["modern", "stdio", { form: {} }],
  ["modern", "http", { form: {}, url: {} }],
] as const)("the user chooses another time: %s over %s", async ([protocol, over, modes]) => {
  const { desk, user, book, stored } = await start(protocol, over, modes);

  for (const action of ["decline", "cancel"] as const) {
    user.mockResolvedValueOnce({ action });
    const refused = await book();
    expect(refused.isError).toBe(true);
    expect(textOf(refused)).toMatch(/^Nothing was booked. .* no table for 4 at 19:00/);
    expect(textOf(refused).split("\n- ").slice(1)).toEqual(
      ["17:45", "18:00", "20:00", "20:15"].map(offerAt),
    );
  }
  user.mockResolvedValueOnce(choose("03:00"));
  expect((await book()).isError).toBe(true);
  expect(await stored()).toEqual(["19:00 First"]);

  // With nothing to offer, there is nothing to ask.
  user.mockClear();
  expect(textOf(await book({ date: "Sunday" }))).toContain("is closed");
  expect(user).not.toHaveBeenCalled();

  // Someone else takes the chosen time while the user thinks.
  user.mockImplementationOnce(async () => {
    await bookRestaurant(desk, { ...WISH, time: "20:00", guest_name: "Quick" });
    return choose("20:00");
  });
  user.mockResolvedValueOnce(choose("18:00"));
  expect((await book()).structuredContent).toMatchObject({ time: "18:00", already_booked: false });
  const question = (taken: string, times: string[]) => ({
    message: expect.stringContaining(`no table for 4 at ${taken}`),
    requestedSchema: { properties: { time: { enum: times.map(offerAt) } } },
  });
  expect(user.mock.calls).toMatchObject([
    [question("19:00", ["17:45", "18:00", "20:00", "20:15"])],
    [question("20:00", ["17:15", "17:30", "17:45", "18:00"])],
  ]);

  expect((await book()).structuredContent).toMatchObject({ time: "18:00", already_booked: true });
  expect(user).toHaveBeenCalledTimes(2);
  expect(await stored()).toEqual(["18:00 Support", "19:00 First", "20:00 Quick"]);

  // A refusal stands even if the first time has come free meanwhile.
  user.mockImplementationOnce(async () => {
    await cancelBooking(desk, { confirmation_code: "KUMO-101" });
    return { action: "decline" };
  });
  const late = await book({ guest_name: "Late" });
  expect(late.isError).toBe(true);
  expect(textOf(late)).toContain(`No time was chosen. Ask the guest`);
  expect(textOf(late)).toContain(offerAt("19:00"));
  expect(await stored()).toEqual(["18:00 Support", "20:00 Quick"]);
});

test.for([
  ["legacy", "http", { form: {} }],
  ["modern", "stdio", { url: {} }],
] as const)("the offers come as text: %s over %s with %j", async ([protocol, over, modes]) => {
  const { user, book, stored } = await start(protocol, over, modes);
  const result = await book();
  expect(result.isError).toBe(true);
  expect(textOf(result)).toContain(offerAt("20:00"));
  expect(user).not.toHaveBeenCalled();
  expect(await stored()).toEqual(["19:00 First"]);
});
