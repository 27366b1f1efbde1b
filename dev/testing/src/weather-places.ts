// The places that the loopback weather services know, largest of a name first. The weather is made
// up, and each place has its own temperature, so that a test can tell which one was asked about.
type Row = [
  name: string,
  region: string,
  country: string,
  latitude: number,
  longitude: number,
  utcOffsetHours: number,
  celsius: number,
  population?: number,
];

const ROWS: Row[] = [
  ["Paris", "Île-de-France", "FR", 48.85, 2.35, 2, 18],
  ["Paris", "Texas", "US", 33.66, -95.56, -5, 31],
  ["Paris", "Tennessee", "US", 36.3, -88.33, -5, 27],
  ["Paris", "Ontario", "CA", 43.2, -80.38, -4, 17],
  ["London", "England", "GB", 51.51, -0.13, 1, 12],
  ["London", "Ontario", "CA", 42.98, -81.23, -4, 16],
  ["Portland", "Oregon", "US", 45.52, -122.68, -7, 14],
  ["Portland", "Maine", "US", 43.66, -70.26, -4, 9],
  ["Springfield", "Missouri", "US", 37.22, -93.3, -5, 25],
  ["Springfield", "Massachusetts", "US", 42.1, -72.59, -4, 13],
  ["Springfield", "Illinois", "US", 39.8, -89.64, -5, 23],
  ["Springfield", "Oregon", "US", 44.05, -123.02, -7, 11],
  ["Springfield", "Ohio", "US", 39.92, -83.81, -4, 19],
  ["Springfield", "Vermont", "US", 43.3, -72.48, -4, 7],
  ["Charleston", "West Virginia", "US", 38.35, -81.63, -4, 8],
  ["San Francisco", "California", "US", 37.77, -122.42, -7, 15],
  ["San Diego", "California", "US", 32.72, -117.16, -7, 22],
  ["New York", "New York", "US", 40.71, -74.01, -4, 21],
  ["Washington", "District of Columbia", "US", 38.9, -77.04, -4, 24],
  ["São Paulo", "São Paulo", "BR", -23.55, -46.63, -3, 26],
  ["Tokyo", "Tokyo", "JP", 35.69, 139.69, 9, 28],
  ["Bangor", "Northern Ireland", "GB", 54.66, -5.67, 1, 10, 61_000],
  ["Bangor", "Maine", "US", 44.8, -68.78, -4, 6, 32_000],
  ["Warsaw", "Mazovia", "PL", 52.23, 21.01, 2, 5],
  ["Warszawa", "Ohio", "US", 41.46, -81.64, -4, 4, 0],
  ["Rome", "Lazio", "IT", 41.89, 12.48, 2, 29],
  ["Roma", "Texas", "US", 26.41, -99.02, -5, 32, 11_000],
  ["Geneva", "Geneva", "CH", 46.2, 6.15, 2, 3],
  ["Brunswick", "Lower Saxony", "DE", 52.27, 10.53, 2, 2],
];

const LOCAL_NAMES: Record<string, Record<string, string>> = {
  pl: { Warsaw: "Warszawa" },
  it: { Rome: "Roma" },
  fr: { Geneva: "Genève" },
  de: { Brunswick: "Braunschweig" },
};

const PLACES = ROWS.map(
  ([
    name,
    region,
    country,
    latitude,
    longitude,
    utcOffsetHours,
    celsius,
    population = 100_000,
  ]) => ({
    name,
    region,
    country,
    latitude,
    longitude,
    utcOffset: utcOffsetHours * 3600,
    celsius,
    population,
  }),
);

type Place = (typeof PLACES)[number];

/** As in Open-Meteo, only a place's main name and its name in the language are searched. */
export function placesNamed(name: string, language = "en"): Place[] {
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  return PLACES.flatMap((place) => {
    const local = LOCAL_NAMES[language]?.[place.name] ?? place.name;
    const found = [place.name, local].some((known) => compare(known, name.trim()) === 0);
    return found ? [{ ...place, name: local }] : [];
  });
}

/** Anywhere that is not in the table is 20°C, and on UTC. */
export function climateAt(
  latitude: number,
  longitude: number,
): Pick<Place, "celsius" | "utcOffset"> {
  const place = PLACES.find((at) => at.latitude === latitude && at.longitude === longitude);
  return place ?? { celsius: 20, utcOffset: 0 };
}
