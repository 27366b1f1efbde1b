// Finds the volatile values in a reply: the times that differ from run to run.
import { canonicalJson } from "@larkspur/platform/json";

/** Maps each time, as the reply writes it, to a label for what it means, such as "now, as ISO 8601". */
export type Labels = Record<string, string>;

/**
 * The label of a time that this server gave in an earlier reply. It matches only if the other
 * server repeats its own corresponding time.
 */
export const EARLIER = "earlier";

export const UUID = "[\\da-fA-F]{8}(?:-[\\da-fA-F]{4}){3}-[\\da-fA-F]{12}";

/**
 * The written forms of a time: ISO 8601, an HTTP date, JavaScript's `Date` as text, an American
 * date and time, and a day.
 */
const TIME = [
  /(?<!\d)\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?/,
  /[A-Z][a-z]{2}, \d\d \w{3} \d{4} [\d:]{8} GMT/,
  /[A-Z][a-z]{2} \w{3} \d\d \d{4} [\d:]{8} GMT[+-]\d{4}/,
  /(?<!\d)\d\d?\/\d\d?\/\d{4}, \d\d?:\d\d:\d\d\s[AP]M/,
  /(?<!\d)\d{4}-\d\d-\d\d(?!\d)/,
].map(({ source }) => source);
const EPOCH = /(?<![\d.])\d{10}(?:\d{3}){0,3}(?:\.\d+)?(?!\d)/.source;

/** Matches a UUID, in group 1, or a time that is not a bare number. */
export const UUID_OR_TIME = new RegExp([`(${UUID})`, ...TIME].join("|"), "g");

const ANY_TIME = new RegExp(`${UUID_OR_TIME.source}|${EPOCH}`, "g");

/** How far a time may be from now, or from a round offset from now, and still be labelled as that. */
const TOLERANCE_MS = { now: 5000, offset: 2000 };

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/**
 * The round offsets from now that are typical of an expiry: each unit, and the largest multiple of
 * it.
 */
const OFFSETS = [
  [MINUTE, 60],
  [HOUR, 48],
  [DAY, 400],
] as const;

/** Labels the replies of one server, in the order of its calls. */
export class TimeLabeller {
  readonly #started: number;
  readonly #seen = new Set<string>();

  constructor(started: number = Date.now()) {
    this.#started = started;
  }

  /** Labels the times in a reply. `from` and `to` are when the call was sent and answered. */
  labelsOf(reply: unknown, from: number, to: number): Labels {
    const text = canonicalJson(reply);
    const labels: Labels = {};
    for (const [written, uuid] of text.matchAll(ANY_TIME)) {
      const label = !uuid && this.#labelOf(written, from, to);
      if (label) labels[written] = label === EARLIER ? label : `${label}, as ${formOf(written)}`;
    }
    for (const written of Object.keys(labels)) this.#seen.add(written);
    return labels;
  }

  #labelOf(written: string, from: number, to: number): string | undefined {
    if (/^\d{4}-\d\d-\d\d$/.test(written)) {
      const today = [
        new Date(to).toISOString().slice(0, 10),
        new Date(to).toLocaleDateString("sv"),
      ];
      return today.includes(written) ? "today" : undefined;
    }
    const isSeen = this.#seen.has(written);
    // A time in whole seconds can repeat by chance, so only a finer one is surely the one seen
    // before.
    const isFine = /\.\d|^\d{13}/.test(written);
    const isWithin = (time: number, tolerance: number): boolean => {
      const margin = isSeen && isFine ? 1 : tolerance;
      return time >= (isSeen ? from : this.#started) - margin && time <= to + margin;
    };

    const readings = readingsOf(written);
    if (readings.some((time) => isWithin(time, TOLERANCE_MS.now))) return "now";
    for (const time of readings) {
      for (const [unit, most] of OFFSETS) {
        const offset = Math.round((time - to) / unit) * unit;
        const isRound =
          Math.abs(offset) <= unit * most && time - offset >= from - TOLERANCE_MS.offset;
        if (isRound && isWithin(time - offset, TOLERANCE_MS.offset))
          return `now ${offset < 0 ? "" : "+"}${offset / 1000} s`;
      }
    }
    return isSeen ? EARLIER : undefined;
  }
}

/**
 * Names the format of a time. A change of format breaks a reader, but one of zone or precision does
 * not.
 */
function formOf(written: string): string {
  const [, digits] = /^(\d+)(\.\d+)?$/.exec(written) ?? [];
  if (digits) return `${digits.length} digits`;
  if (/^\d{4}-[\d-]{5}$/.test(written)) return "a day";
  if (/^\d{4}-/.test(written))
    return /:.*[Z+-]/.test(written) ? "ISO 8601" : "ISO 8601 with no zone";
  return /^\d/.test(written)
    ? "an American date"
    : /^\w+,/.test(written)
      ? "an HTTP date"
      : "a JavaScript date";
}

/**
 * The instants that a written time may mean. One with no zone may be local or UTC, and a number may
 * count seconds, milliseconds, microseconds or nanoseconds.
 */
function readingsOf(written: string): number[] {
  const [, digits] = /^(\d+)(\.\d+)?$/.exec(written) ?? [];
  if (digits) return [Number(written) * 10 ** (13 - digits.length)];
  return [Date.parse(written), Date.parse(`${written}Z`), Date.parse(`${written} UTC`)];
}
