import { readdirSync } from "node:fs";
import { join } from "node:path";
import { connectTo, textOf } from "@larkspur/testing/connect";
import { startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { listBookings } from "../src/tools.ts";
import { MAIN, offerAt, WISH } from "./wishes.ts";

test.for(["legacy", "modern"] as const)("it books, lists and cancels: %s", async (protocol) => {
  const home = scratchFolder();
  const { client } = await connectTo(MAIN, { protocol, env: { LARKSPUR_HOME: home } });
  const call = (name: string, input = {}) => client.callTool({ name, arguments: input });

  const { tools } = await client.listTools();
  expect(tools.map((t) => [t.name, t.annotations?.readOnlyHint, t.outputSchema?.type])).toEqual([
    ["book_restaurant", false, "object"],
    ["list_bookings", true, "object"],
    ["cancel_booking", false, "object"],
  ]);
  expect(textOf(await call("list_bookings"))).toBe("No bookings found.");
  expect(readdirSync(home)).toEqual([]);

  const line =
    "Kumo Sushi, Friday 2099-03-13, 19:00 to 20:00, for 4, in the name of Support. Confirmation code KUMO-101.";
  expect(textOf(await call("book_restaurant", WISH))).toBe(`Booked: ${line}`);
  expect(textOf(await call("list_bookings"))).toBe(line);
  expect(readdirSync(join(home, "restaurant"))).toEqual(["bookings.sqlite"]);

  // This client has no elicitation, so the offers come as text.
  const taken = await call("book_restaurant", { ...WISH, guest_name: "Sales" });
  expect(taken.isError).toBe(true);
  expect(textOf(taken)).toContain(offerAt("20:00"));

  const cancelled = await call("cancel_booking", { confirmation_code: "KUMO-101" });
  expect(textOf(cancelled)).toBe(`Cancelled: ${line}`);
});

test.for([
  [[], ["list_bookings"]],
  [
    ["--variant", "granular"],
    ["list_restaurants", "check_availability", "list_bookings"],
  ],
  [["--variant", "vague"], ["get_data"]],
] as const)("the read-only role of %j has only %j", async ([args, names]) => {
  const { client } = await connectTo(MAIN, { args: [...args, "--read-only"] });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(names);
});

test("an empty --dir is refused", async () => {
  const { status, stderr } = await startScript(MAIN, ["--dir", ""]).done;
  expect([status, stderr]).toEqual([2, expect.stringContaining("--dir is empty")]);
});

test("four processes with many calls at once book each table once", async () => {
  // The folder does not exist yet, so they race to create the store too.
  const dir = join(scratchFolder(), "new");
  const servers = await Promise.all(
    [1, 2, 3, 4].map(() => connectTo(MAIN, { args: ["--dir", dir] })),
  );
  const years = [2100, 2101, 2102, 2103, 2104, 2105];

  const results = await Promise.all(
    servers.flatMap(({ client }, server) =>
      years.flatMap((year) => {
        const book = (guest_name: string, date: string, time: string) =>
          client.callTool({
            name: "book_restaurant",
            arguments: { restaurant: "Indian", date, time, party_size: 2, guest_name },
          });
        return [
          // Every process gets this same call, as from a client that retries. Nobody else wants its
          // day, so it can't lose the race, and a second booking would find a free table.
          book("Retried", `${year}-01-08`, "19:00"),
          ...["19:00", "19:15", "19:30", "19:45"].map((time) =>
            book(`Guest ${server} at ${time}`, `${year}-01-01`, time),
          ),
        ];
      }),
    ),
  );

  for (const result of results.filter(({ isError }) => isError)) {
    expect(textOf(result)).toContain("has no table for 2");
  }
  for (const year of years) {
    const { bookings } = await listBookings({ dir }, { date: `${year}-01-01` });
    expect(bookings.map(({ table }) => table).sort()).toEqual([1, 2, 3, 4, 5, 6]);
    const retried = await listBookings({ dir }, { date: `${year}-01-08` });
    expect(retried.bookings.map(({ guest_name }) => guest_name)).toEqual(["Retried"]);
  }
  const confirmed = results.map(textOf).filter((text) => text.startsWith("Booked"));
  expect(confirmed).toHaveLength((6 + 1) * years.length);
  const repeats = results.map(textOf).filter((text) => text.startsWith("Already booked"));
  expect(repeats).toHaveLength((servers.length - 1) * years.length);
});
