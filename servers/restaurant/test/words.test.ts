import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatDate, parseDate } from "../src/dates.ts";
import { findRestaurants } from "../src/restaurants.ts";
import { formatTime, parseTime } from "../src/times.ts";

const WEDNESDAY = "2027-03-10";

test.for([
  ["2027-03-14", "2027-03-14"],
  ["2027/3/4", "2027-03-04"],
  ["２０２７-０３-１４", "2027-03-14"],
  ["2028-02-29", "2028-02-29"],
  [" Today ", "2027-03-10"],
  ["tonight", "2027-03-10"],
  ["tomorrow evening", "2027-03-11"],
  ["the day after tomorrow", "2027-03-12"],
  ["on FRIDAY", "2027-03-12"],
  ["Tues.", "2027-03-16"],
  ["Sunday", "2027-03-14"],
  ["Wednesday", "2027-03-17"],
  ["this Wednesday", "2027-03-10"],
  ["next Monday", "2027-03-15"],
  ["March 14th, 2027", "2027-03-14"],
  ["Sunday, the 14th of March", "2027-03-14"],
  ["14-Mar-2027", "2027-03-14"],
  ["2 Jan", "2028-01-02"],
  ["10 March", "2027-03-10"],
  ["14.03.2027", "2027-03-14"],
  ["3/14/2027", "2027-03-14"],
  ["04/04/2027", "2027-04-04"],
] as const)("the date %j is %s", ([said, date]) => {
  expect(parseDate(said, WEDNESDAY)).toBe(date);
});

test.for([
  ["01/02", "could be Sunday 2028-01-02 or Tuesday 2028-02-01"],
  ["04.05.2027", "could be Monday 2027-04-05 or Tuesday 2027-05-04"],
  ["next Friday", "could be Friday 2027-03-12 or Friday 2027-03-19"],
  ["Monday 2027-03-14", "2027-03-14 is a Sunday, not a Monday"],
  ...["2027-02-29", "2027-13-01", "2027-00-10", "31 April", "1/2/27", "14 Smarch", "", "soon"].map(
    (said) => [said, "is not a date on the calendar. Give the date as YYYY-MM-DD"] as const,
  ),
] as const)("the date %j is refused", ([said, reason]) => {
  expect(() => parseDate(said, WEDNESDAY)).toThrow(reason);
});

test.for([
  ["19:30", "19:30"],
  ["19:30:00", "19:30"],
  ["19.30", "19:30"],
  ["19h30", "19:30"],
  ["1930", "19:30"],
  ["19", "19:00"],
  ["07:30", "07:30"],
  ["at 7PM", "19:00"],
  ["7:30\u202fp.m.", "19:30"],
  ["12pm", "12:00"],
  ["12:15 am", "00:15"],
  ["noon", "12:00"],
] as const)("the time %j is %s", ([said, time]) => {
  expect(formatTime(parseTime(said))).toBe(time);
});

test.for([
  ["7", "could be 07:00 or 19:00"],
  ["7:30", "could be 07:30 or 19:30"],
  ["11", "could be 11:00 or 23:00"],
  ...["24:00", "19:60", "13pm", "7.5", "dinner", ""].map(
    (said) => [said, "is not a time of day"] as const,
  ),
] as const)("the time %j is refused", ([said, reason]) => {
  expect(() => parseTime(said)).toThrow(reason);
});

test("a date or a time that the server prints can be sent back to it", async () => {
  const moments = fc.date({ min: new Date(0), max: new Date("2999"), noInvalidDate: true });
  await fc.assert(
    fc.property(moments, fc.nat(24 * 60 - 1), (moment, time) => {
      const date = moment.toISOString().slice(0, 10);
      expect(parseDate(formatDate(date), WEDNESDAY)).toBe(date);
      expect(parseTime(formatTime(time))).toBe(time);
    }),
    { seed: 1 },
  );
});

test("a restaurant is found by its name, a word of it or its cuisine", () => {
  const names = (said: string): string[] => findRestaurants(said).map(({ name }) => name);
  expect(names("the CAFE alouette")).toEqual(["Café Alouette"]);
  expect(names("sushi")).toEqual(["Kumo Sushi"]);
  expect(names("Casa Colibrí (Mexican)")).toEqual(["Casa Colibrí"]);
  expect(names("an Italian place")).toEqual(["Trattoria Lucciola", "Osteria Girasole"]);
  for (const unknown of ["Thai", "Sushi Palace", "a restaurant", ""]) {
    expect(() => names(unknown)).toThrow("Try: Trattoria Lucciola (Italian), ");
  }
});
