// A small model can't count days, and gives a tool whichever date it was last shown. So it is asked
// which day a request names, and is shown that day's date in place of today's.
import type { Intent } from "./intent.ts";
import type { TemplateMessage } from "./template.ts";
import { currentTurn } from "./turn.ts";

const DAY_MILLISECONDS = 86_400_000;

export async function withNamedDay(
  messages: TemplateMessage[],
  intent: Intent,
): Promise<TemplateMessage[]> {
  // The chat's note, which follows its instructions, has today's date.
  const [, note] = messages.filter(({ role }) => role === "system");
  const today = Date.parse(/\b\d{4}-\d\d-\d\d\b/.exec(note?.content ?? "")?.[0] ?? "");
  if (Number.isNaN(today)) return messages;

  const after = (days: number): Date => new Date(today + days * DAY_MILLISECONDS);
  const weekday = (day: Date): string =>
    day.toLocaleDateString("en", { weekday: "long", timeZone: "UTC" }).toLowerCase();
  const days = new Map<string, Date>().set("tomorrow", after(1)).set("yesterday", after(-1));
  for (let count = 1; count <= 7; count++) {
    days.set(weekday(after(count)), after(count));
    days.set(`last ${weekday(after(-count))}`, after(-count));
  }

  const name = await intent.dayIn(currentTurn(messages).request);
  const date = days.get(name.toLowerCase())?.toISOString().slice(0, 10);
  const dated = { role: "system", content: `The date of ${name} is ${date}.` } as const;
  return date ? messages.map((message) => (message === note ? dated : message)) : messages;
}
