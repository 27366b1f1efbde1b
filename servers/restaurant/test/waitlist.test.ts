import { connectTo, textOf } from "@larkspur/testing/connect";
import { serveOverHttp } from "@larkspur/testing/http";
import { scratchFolder } from "@larkspur/testing/scratch";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { expect, onTestFinished, test } from "vitest";
import { bookRestaurant, cancelBooking, listBookings } from "../src/tools.ts";
import { createServer } from "../src/variants/waitlist.ts";
import { MAIN, WISH } from "./wishes.ts";

async function guestOn(transport) {
  const tasks = new TasksClientExtension();
  const client = new Client(
    { name: "test", version: "1" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } }, extensions: [tasks] },
  );
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = (change) =>
    tasks.callTool({ name: "join_waitlist", arguments: { ...WISH, ...change } });
  return { tasks, call, join: async (change) => (await call(change)).task.taskId };
}

function guestAt(desk) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  serveStdio(() => createServer(desk, "admin"), { transport: theirs });
  return guestOn(ours);
}

test("a freed table goes to whoever has waited longest, and has not left the list", async () => {
  const desk = { dir: scratchFolder() };
  const taken = await bookRestaurant(desk, WISH);
  const { tasks, join } = await guestAt(desk);
  const ann = await join({ guest_name: "Ann" });
  const bo = await join({ guest_name: "Bo" });
  const cy = await join({ guest_name: "Cy" });
  await tasks.cancel(ann);
  await cancelBooking(desk, taken);

  const later = (await guestAt(desk)).tasks;
  expect(await later.get(cy)).toMatchObject({
    status: "working",
    statusMessage: expect.stringContaining("no table for 4 at 19:00"),
  });
  await later.cancel(bo);
  expect((await later.get(bo)).result.structuredContent).toMatchObject({ guest_name: "Bo" });
  expect((await later.get(ann)).status).toBe("cancelled");
  expect((await listBookings(desk, {})).bookings).toMatchObject([{ guest_name: "Bo" }]);
});

test("a wait for tomorrow keeps its day, and ends when its time has passed", async () => {
  let now = new Date(2099, 2, 12, 12);
  const desk = { dir: scratchFolder(), now: () => now };
  await bookRestaurant(desk, WISH);
  const { tasks, join, call } = await guestAt(desk);
  const id = await join({ guest_name: "Ann", date: "tomorrow" });
  for (const hopeless of [{ party_size: 12 }, { time: "03:00" }, { date: "Sunday" }])
    expect(textOf((await call(hopeless)).result)).toContain("Waiting would not help");

  now = new Date(2099, 2, 13, 12);
  expect((await tasks.get(id)).status).toBe("working");
  now = new Date(2099, 2, 13, 19, 1);
  const { result } = await tasks.get(id);
  expect([result.isError, textOf(result)]).toEqual([
    true,
    expect.stringContaining("No table came"),
  ]);
});

test.for(["legacy", "modern"])("a host with no tasks is told what to do: %s", async (protocol) => {
  const { client } = await connectTo(MAIN, { args: ["--variant", "waitlist"], protocol });
  const result = await client.callTool({ name: "join_waitlist", arguments: WISH });
  expect([result.isError, textOf(result)]).toEqual([
    true,
    expect.stringMatching(/does not support MCP tasks.*Call book_restaurant/),
  ]);
});

test("over HTTP, a task is only its own caller's", async () => {
  const cwd = scratchFolder({ "tokens.json": '{"token-of-ann": "admin", "token-of-bo": "admin"}' });
  await bookRestaurant({ dir: cwd }, WISH);
  const args = ["--variant", "waitlist", "--dir", cwd, "--tokens", "tokens.json"];
  const { url } = await serveOverHttp(MAIN, args, { cwd });
  const [ann, bo] = await Promise.all(
    ["ann", "bo"].map((name) => {
      const requestInit = { headers: { authorization: `Bearer token-of-${name}` } };
      return guestOn(new StreamableHTTPClientTransport(url, { requestInit }));
    }),
  );
  const id = await ann.join({ guest_name: "Ann" });
  await expect(bo.tasks.get(id)).rejects.toThrow("Task not found");
  await expect(bo.tasks.cancel(id)).rejects.toThrow("Task not found");
  await expect(bo.tasks.update(id, {})).rejects.toThrow("Task not found");
  expect((await ann.tasks.get(id)).status).toBe("working");
});
