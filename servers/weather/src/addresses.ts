// Parses what people write after a town's name: a country, state or county, by name or by code, and a
// postal code.
import { iso31661, iso31662 } from "iso-3166";
import type { Place, PlaceQuery } from "./providers/provider.ts";

/** One way to understand a location, and the test of whether a place lies in the areas that it names. */
export type Reading = Omit<PlaceQuery, "isNamed"> & {
  liesIn: (place: Place) => boolean;
  /** Of several places in those areas, the ones that the postal code points to. */
  narrow?: (places: Place[]) => Place[];
};

// Everyday names that neither ISO 3166 nor `Intl` has.
const ALSO_CALLED: Record<string, string[]> = {
  AE: ["UAE"],
  CD: ["DRC", "Democratic Republic of the Congo"],
  CI: ["Ivory Coast"],
  CZ: ["Czech Republic"],
  GB: ["UK", "Britain", "Great Britain"],
  KR: ["Korea"],
  NL: ["Holland"],
  TR: ["Turkey"],
  US: ["America"],
};

// Words that a service may have in an area's name and a person may not, or the reverse:
// "Île-de-France Region", "County Wicklow".
const GENERIC_WORDS = /\b(?:the|of|state|region|province|prefecture|department|county)\b/g;

// A postal code is any word with a digit, as in "78701-1234", "M5V 2T6" and "114 55",
// but not the number of "District 9".
const POSTAL_CODE = /(?<!\S)(?:\d{3} \d\d|(?!\d\d?(?!\S))[a-z-]*\d[a-z\d-]*)(?!\S)/gi;
// The countries whose addresses name a state or province.
const FEDERATIONS = ["US", "CA", "AU"];
const MAX_READINGS = 3;

const ENGLISH = new Intl.DisplayNames("en", { type: "region" });
const COUNTRIES = new Map(
  iso31661.flatMap(({ alpha2, alpha3, name }) =>
    [alpha2, alpha3, name, ENGLISH.of(alpha2) ?? name, ...(ALSO_CALLED[alpha2] ?? [])].map(
      (spelling) => [key(spelling), alpha2],
    ),
  ),
);

// States and provinces, by country. Their codes start with the country's: US-TX, CA-ON, AU-NSW.
const SUBDIVISIONS = Map.groupBy(iso31662, ({ code }) => code.slice(0, 2));

/**
 * The ways to read a location, already split at its commas, as a town and its areas. A missing comma
 * is supplied, as in "Bangor ME 04401". The longest area is tried first, so "Charleston West Virginia"
 * is in West Virginia.
 */
export function readingsOf(name: string, rest: string[]): Reading[] {
  const areas = rest.map(withoutPostalCode).flatMap((text) => areasIn(text) ?? (text || []));
  const town = withoutPostalCode(name);
  const splits = cuts(town).flatMap(([start, end]) => {
    const named = areasIn(end);
    return named ? [[start, ...named, ...areas]] : [];
  });
  // A number may be part of a name, as in "100 Mile House", so the name is first tried as it is.
  const asWritten = rest.length > 0 ? [[name, ...areas]] : [];
  const plain = town && town !== name ? [[town, ...areas]] : [];
  const narrow = (places: Place[]): Place[] => byPostalCode(places, [name, ...rest].join(" "));
  return [...asWritten, ...plain, ...splits]
    .slice(0, MAX_READINGS)
    .map((parts) => ({ ...reading(parts), narrow }));
}

function reading([name = "", ...areas]: string[]): Reading {
  return {
    name,
    whole: [name, ...areas].join(", "),
    countryCode: areas.map((area) => COUNTRIES.get(key(area))).findLast(Boolean),
    usStateCode: areas.map((area) => subdivision("US", area)?.code.slice(3)).find(Boolean),
    liesIn: (place) => areas.every((area) => isIn(place, area)),
  };
}

/** The areas that the whole of a text names: a country, a state, or both, as in "ME USA". */
function areasIn(text: string): string[] | undefined {
  if (COUNTRIES.has(key(text)) || FEDERATIONS.some((code) => subdivision(code, text)))
    return [text];
  return cuts(text).find(([state, country]) => subdivision(COUNTRIES.get(key(country)), state));
}

/** Whether a place is in an area. A code may name two areas: "CA" is California and Canada. */
function isIn({ county, region, country, countryCode }: Place, area: string): boolean {
  if (countryCode && COUNTRIES.get(key(area)) === countryCode) return true;
  const spellings = [area, subdivision(countryCode, area)?.name ?? area].map(key);
  // Some names hold a comma, and so arrive as two areas: "Washington, D.C."
  return [county, region, country]
    .flatMap((name) => (name ? [name, ...name.split(",")] : []))
    .some((name) => spellings.includes(key(name)));
}

function subdivision(country = "", area = ""): { code: string; name: string } | undefined {
  const wanted = key(area);
  return SUBDIVISIONS.get(country)?.find(
    ({ code, name }) => key(code.slice(3)) === wanted || key(name) === wanted,
  );
}

/** The places whose postal code is in the location, or all the places if none matches. */
function byPostalCode(places: Place[], location: string): Place[] {
  // Services list a ZIP code without its last four digits.
  const given = (location.match(POSTAL_CODE) ?? []).map((code) =>
    key(code.replace(/(?<=^\d{5})-\d{4}$/, "")),
  );
  const having = places.filter(({ postalCodes }) =>
    postalCodes?.some((code) => given.includes(key(code))),
  );
  return having.length > 0 ? having : places;
}

function withoutPostalCode(text: string): string {
  return text.replace(POSTAL_CODE, "").replace(/ +/g, " ").trim();
}

/** Each way to cut a text in two at a space. */
function cuts(text: string): [string, string][] {
  return Array.from(text.matchAll(/ /g), ({ index }) => [
    text.slice(0, index),
    text.slice(index + 1),
  ]);
}

/** An area's name without case, accents, punctuation or generic words. */
function key(area: string): string {
  const plain = area.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return plain.replace(GENERIC_WORDS, "").replace(/[^\p{L}\p{N}]/gu, "");
}
