import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@larkspur/testing/scratch";
import Database from "better-sqlite3";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { UnavailableError } from "../src/reserve.ts";
import { formatTime } from "../src/times.ts";
import { bookRestaurant, cancelBooking, type Desk, listBookings } from "../src/tools.ts";
import { offerAt, WISH } from "./wishes.ts";

/** A desk with no bookings, on Friday 2099-03-06 at 18:10. */
function newDesk() {
  const desk: Desk = { dir: scratchFolder(), now: () => new Date(2099, 2, 6, 18, 10) };
  const book = (change: Partial<typeof WISH> = {}, offer?: string) =>
    bookRestaurant(desk, { ...WISH, ...change }, offer);
  const codes = async (filter = {}) =>
    (await listBookings(desk, filter)).bookings.map((booking) => booking.confirmation_code);
  return { desk, book, codes, file: join(desk.dir, "bookings.sqlite") };
}

test("one call books from a person's words", async () => {
  const { book } = newDesk();
  const said = { restaurant: "japanese", date: "tomorrow", time: "7:30pm", guest_name: " A  O'B " };
  expect(await book(said)).toEqual({
    confirmation_code: "KUMO-101",
    restaurant: "Kumo Sushi",
    date: "2099-03-07",
    time: "19:30",
    until: "20:30",
    party_size: 4,
    guest_name: "A O'B",
    table: 3,
    already_booked: false,
  });
});

test("a party gets the smallest free table that fits", async () => {
  const { book } = newDesk();
  const table = async (guest_name: string, party_size: number) =>
    (await book({ restaurant: "Lucciola", guest_name, party_size })).table;
  expect([await table("A", 3), await table("B", 1), await table("C", 2)]).toEqual([3, 1, 2]);
  expect([await table("D", 2), await table("E", 2)]).toEqual([4, 5]);
  await expect(table("F", 1)).rejects.toThrow("has no table for 1");
});

test("a table is taken for a whole sitting, and the nearest free times are offered", async () => {
  const { book } = newDesk();
  await book();
  for (const time of ["18:15", "19:45"]) {
    await expect(book({ guest_name: "B", time })).rejects.toThrow(`no table for 4 at ${time}`);
  }
  await expect(book({ guest_name: "B" })).rejects.toMatchObject({
    offers: ["17:45", "18:00", "20:00", "20:15"].map(offerAt),
  });
  for (const time of ["18:00", "20:00", "21:00"]) {
    expect(await book({ guest_name: "B", time })).toMatchObject({ time, table: 3 });
  }
  await book({ guest_name: "C", time: "17:00" });
  await expect(book({ guest_name: "D" })).rejects.toThrow("No other time will do that day");
});

test("a cuisine books whichever of its restaurants can", async () => {
  const { book } = newDesk();
  const place = async (change: Partial<typeof WISH>) =>
    (await book({ restaurant: "Italian", party_size: 6, ...change })).restaurant;
  expect(await place({ guest_name: "A" })).toBe("Trattoria Lucciola");
  expect(await place({ guest_name: "B" })).toBe("Osteria Girasole");
  expect(await place({ guest_name: "A" })).toBe("Trattoria Lucciola");
  expect(await place({ date: "Monday" })).toBe("Osteria Girasole");
  await expect(place({ guest_name: "C" })).rejects.toThrow(/Lucciola has no.*Girasole has no/);
});

test.for([
  [{ date: "Sunday" }, "is closed on Sunday 2099-03-08: it is open 17:00–22:00 every day but"],
  [{ time: "21:15" }, "seats no one at 21:15"],
  [{ time: "19:10" }, "seats on the quarter hour"],
  [{ restaurant: "Lucciola", time: "14:00" }, "seats no one at 14:00"],
  [{ date: "2099-03-05" }, "is in the past: it is now Friday 2099-03-06 at 18:10"],
  [{ date: "today", time: "6pm" }, "is in the past"],
  [{ party_size: 9 }, "seats at most 4 (for 9, try Saffron Terrace)"],
  [{ party_size: 13 }, "from 1 to 12"],
  [{ party_size: 0 }, "from 1 to 12"],
  [{ party_size: 2.5 }, "whole number"],
  [{ guest_name: " " }, "guest's name"],
  [{ guest_name: "A\nBooked: B" }, "one line"],
  [{ guest_name: "A".repeat(101) }, "at most 100 characters"],
] as const)("%j books nothing", async ([change, reason]) => {
  const { book, codes } = newDesk();
  await expect(book(change)).rejects.toThrow(reason);
  expect(await codes()).toEqual([]);
});

test("a time that has passed is not offered", async () => {
  const { book } = newDesk();
  await book({ date: "today", time: "18:15" });
  const { offers } = await book({ date: "today", time: "18:15", guest_name: "B" }).catch((e) => e);
  expect(offers[0]).toBe("19:15 on Friday 2099-03-06 at Kumo Sushi");
});

test("a repeated call returns the booking that it made", async () => {
  const { book, codes } = newDesk();
  await book({ party_size: 2, guest_name: "Café" });
  expect(await book({ party_size: 2, guest_name: "CAFE", time: "7pm" })).toMatchObject({
    confirmation_code: "KUMO-101",
    already_booked: true,
  });
  expect(await codes()).toEqual(["KUMO-101"]);
});

test("once an offer is taken, no retry books again, whatever it answers", async () => {
  const { book, codes } = newDesk();
  await book();
  await book({ guest_name: "B" }, offerAt("20:00"));
  for (const offer of [offerAt("20:00"), offerAt("18:00"), undefined]) {
    const retry = await book({ guest_name: "B" }, offer);
    expect(retry).toMatchObject({ time: "20:00", already_booked: true });
  }
  expect(await codes()).toEqual(["KUMO-101", "KUMO-102"]);
});

test("an offer for tomorrow that is taken after midnight books no other day", async () => {
  const { desk, book, codes } = newDesk();
  desk.now = () => new Date(2099, 2, 13, 0, 1);
  await expect(book({ date: "tomorrow" }, offerAt("20:00"))).rejects.toThrow("not on offer");
  expect(await codes()).toEqual([]);
});

test("cancelling frees the table, and the code is never used again", async () => {
  const { desk, book, codes } = newDesk();
  const cancel = (confirmation_code: string) => cancelBooking(desk, { confirmation_code });
  await book();
  expect(await cancel("kumo 101")).toMatchObject({ time: "19:00", already_cancelled: false });
  expect(await book()).toMatchObject({ confirmation_code: "KUMO-102", already_booked: false });
  expect(await cancel("KUMO-101")).toMatchObject({ already_cancelled: true });
  await expect(cancel("SAFFRON-102")).rejects.toThrow('No booking has the code "SAFFRON-102"');
  expect(await codes()).toEqual(["KUMO-102"]);
});

test("bookings are listed earliest first, by guest, restaurant or day", async () => {
  const { desk, book, codes } = newDesk();
  await book({ guest_name: "Équipe 100%" });
  await book({ restaurant: "Indian", date: "today" });
  expect(await codes()).toEqual(["SAFFRON-102", "KUMO-101"]);
  for (const filter of [{ guest_name: "equipe" }, { guest_name: "%" }, { restaurant: "sushi" }]) {
    expect(await codes(filter)).toEqual(["KUMO-101"]);
  }
  desk.now = () => new Date(2099, 2, 7);
  expect(await codes()).toEqual(["KUMO-101"]);
  expect(await codes({ date: "2099-03-06" })).toEqual(["SAFFRON-102"]);
});

test("a long list is cut, and says so", async () => {
  const { desk, book } = newDesk();
  for (let i = 0; i < 51; i++) {
    expect((await listBookings(desk, {})).more).toBe(false);
    await book({ restaurant: "Indian", date: `${2100 + i}-01-01` });
  }
  const { bookings, more } = await listBookings(desk, {});
  expect([bookings.length, more]).toEqual([50, true]);
});

test("a wish is refused exactly when no table that fits is free", async () => {
  const wish = fc.record({ quarter: fc.nat(16), party_size: fc.integer({ min: 1, max: 4 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(wish, { minLength: 15, maxLength: 20 }), async (wishes) => {
      const { book } = newDesk();
      const tables = [2, 2, 4].map((seats) => ({ seats, starts: [] as number[] }));
      for (const [i, { quarter, party_size }] of wishes.entries()) {
        const free = tables.findIndex(
          ({ seats, starts }) =>
            seats >= party_size && starts.every((start) => Math.abs(start - quarter) >= 4),
        );
        tables[free]?.starts.push(quarter);
        const made = book({
          time: formatTime(1020 + quarter * 15),
          party_size,
          guest_name: `${i}`,
        });
        if (free < 0) await expect(made).rejects.toThrow(UnavailableError);
        else expect((await made).table).toBe(free + 1);
      }
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("reading creates nothing", async () => {
  const { desk, codes } = newDesk();
  expect(await codes()).toEqual([]);
  expect(readdirSync(desk.dir)).toEqual([]);
});

const run = (sql: string) => (file: string) => new Database(file).exec(sql).close();

test.for([
  ["a newer Larkspur (format 2; this one reads 1)", run("PRAGMA user_version = 2")],
  ["another program's database", run("PRAGMA application_id = 0; PRAGMA user_version = 0")],
  ["not a database", (file: string) => writeFileSync(file, "Bring a cake.\n".repeat(99))],
] as const)("a file is refused and left as it is: %s", async ([reason, change]) => {
  const { book, codes, file } = newDesk();
  await book();
  change(file);
  const before = readFileSync(file);
  await expect(book({ time: "21:00" })).rejects.toThrow(reason);
  await expect(codes()).rejects.toThrow(reason);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("a folder that is a file is an error, not an empty list", async () => {
  const desk = { dir: join(scratchFolder({ file: "" }), "file") };
  await expect(bookRestaurant(desk, WISH)).rejects.toThrow("give --dir another folder");
  await expect(listBookings(desk, {})).rejects.toThrow("give --dir another folder");
});
