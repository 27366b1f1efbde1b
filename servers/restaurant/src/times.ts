// Times of day as people say them, turned into minutes after midnight.
import { fold } from "./fold.ts";

const TIME = /^(?:at )?(\d\d?)(?:[:.h]?(\d\d)(?::00)?)? ?(?:([ap])\.? ?m\.?|h)?$/;

export function parseTime(text: string): number {
  const said = fold(text).replace(/(?:12 )?(?:noon|midday)$/, "12pm");
  const [, hours = "", minutes, amOrPm] = TIME.exec(said) ?? [];
  const [hour, minute] = [Number(hours), Number(minutes ?? 0)];

  if (!hours || minute > 59 || (amOrPm ? hour < 1 || hour > 12 : hour > 23)) {
    throw new Error(`${JSON.stringify(text)} is not a time of day. Write it like 19:30 or 7:30pm.`);
  }
  if (amOrPm) return ((hour % 12) + (amOrPm === "p" ? 12 : 0)) * 60 + minute;

  const time = hour * 60 + minute;
  // 07:30 and 11:30 are on the 24-hour clock, but 7:30 and 11 may not be.
  if (hour >= 1 && hour < 12 && (hours.length === 1 || minutes === undefined)) {
    const both = `${formatTime(time)} or ${formatTime(time + 12 * 60)}`;
    throw new Error(
      `${JSON.stringify(text)} could be ${both}. Give one of those, or add am or pm.`,
    );
  }
  return time;
}

/** Minutes after midnight as a time, such as `19:30`. */
export function formatTime(time: number): string {
  return [Math.floor(time / 60), time % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
