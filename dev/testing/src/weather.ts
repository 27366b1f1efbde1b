// Open-Meteo and OpenWeatherMap on loopback, in their own shapes and with their own quirks.
// Everywhere it is raining lightly, with 60% humidity, a wind of 5 m/s and 12 µg/m³ of PM2.5. It
// feels 2°C colder than it is. Temperatures are in weather-places.ts.
import { serveLoopback } from "./loopback.ts";
import { climateAt, placesNamed } from "./weather-places.ts";

type Reply = [status: number, body: unknown];

interface WeatherService {
  /** The variables that point the weather server at this service. */
  env: Record<string, string>;
  requests: URL[];
}

/** The only key that the loopback OpenWeatherMap accepts. */
export const WEATHER_KEY = "0123456789abcdef0123456789abcdef";

/** Every forecast starts here. */
const START = Date.UTC(2026, 5, 1);
const HOUR_MS = 3_600_000;

export async function serveOpenMeteo(): Promise<WeatherService> {
  const { origin, requests } = await serveJson(openMeteo);
  return { env: { OPEN_METEO_URL: origin }, requests };
}

export async function serveOpenWeatherMap(): Promise<WeatherService> {
  const { origin, requests } = await serveJson(openWeatherMap);
  return { env: { OPENWEATHERMAP_URL: origin, OPENWEATHERMAP_API_KEY: WEATHER_KEY }, requests };
}

/** Serves whatever `answer` returns for each URL, as JSON, until the test ends. */
export async function serveJson(
  answer: (url: URL) => Reply,
): Promise<{ origin: string; requests: URL[] }> {
  const requests: URL[] = [];
  const origin = await serveLoopback((request, response) => {
    const url = new URL(request.url ?? "/", `http://${request.headers.host}`);
    requests.push(url);
    const [status, body] = answer(url);
    response.writeHead(status, { "content-type": "application/json; charset=utf-8" });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  return { origin, requests };
}

const fahrenheit = (celsius: number): number => celsius * 1.8 + 32;
const mph = (metresPerSecond: number): number => metresPerSecond / 0.44704;

function openMeteo({ pathname, searchParams }: URL): Reply {
  const query = Object.fromEntries(searchParams);
  const refuse = (reason: string, status = 400): Reply => [status, { error: true, reason }];

  if (pathname === "/v1/search") {
    // Like the older versions of the service, it finds nothing for "Paris, France".
    const results = placesNamed(query.name ?? "", query.language)
      .filter(({ country }) => country === (query.countryCode ?? country))
      .slice(0, Number(query.count ?? 10))
      .map(({ name, latitude, longitude, region, country, population }) => ({
        name,
        population: population || undefined,
        latitude,
        longitude,
        admin1: region,
        postcodes: name === "Portland" ? [region === "Maine" ? "04101" : "97201"] : undefined,
        country_code: country,
        country: new Intl.DisplayNames("en", { type: "region" }).of(country),
      }));
    return [200, { ...(results.length > 0 && { results }), generationtime_ms: 0.5 }];
  }
  if (pathname !== "/v1/forecast" && pathname !== "/v1/air-quality")
    return refuse("Not Found", 404);

  const [latitude, longitude] = [Number(query.latitude), Number(query.longitude)];
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return refuse("Bad coordinates");
  const length = Number(query.forecast_days ?? 7);
  if (!(length <= 16)) return refuse("Too many forecast days");

  const { celsius, utcOffset } = climateAt(latitude, longitude);
  const degrees = (change: number): number =>
    query.temperature_unit === "fahrenheit" ? fahrenheit(celsius + change) : celsius + change;
  const values: Record<string, number | undefined> =
    pathname === "/v1/air-quality"
      ? { us_aqi: 53, pm2_5: 12 }
      : {
          weather_code: 61,
          temperature_2m: degrees(0),
          apparent_temperature: degrees(-2),
          relative_humidity_2m: 60,
          wind_speed_10m: { ms: 5, mph: mph(5) }[query.wind_speed_unit ?? ""] ?? 18,
          temperature_2m_max: degrees(3),
          temperature_2m_min: degrees(-4),
          precipitation_sum: 4,
          precipitation_probability_max: 70,
        };

  const [current, daily] = [query.current?.split(","), query.daily?.split(",")];
  const unknown = [...(current ?? []), ...(daily ?? [])].find((name) => !(name in values));
  if (unknown) return refuse(`No such variable: ${unknown}`);

  const time = Array.from({ length }, (_, i) =>
    new Date(START + i * 24 * HOUR_MS).toISOString().slice(0, 10),
  );
  // The far end of a forecast is often null.
  const series = (name: string): unknown[] => time.map((_, i) => (i < 15 ? values[name] : null));
  const pick = (names: string[], value: (name: string) => unknown): object =>
    Object.fromEntries(names.map((name) => [name, value(name)]));
  return [
    200,
    {
      latitude,
      longitude,
      utc_offset_seconds: query.timezone === "auto" ? utcOffset : 0,
      current: current && { time: `${time[0]}T12:00`, ...pick(current, (name) => values[name]) },
      daily: daily && { time, ...pick(daily, series) },
    },
  ];
}

const STATE_CODES: Record<string, string> = {
  CA: "California",
  DC: "District of Columbia",
  IL: "Illinois",
  MA: "Massachusetts",
  ME: "Maine",
  MO: "Missouri",
  NY: "New York",
  OH: "Ohio",
  OR: "Oregon",
  TN: "Tennessee",
  TX: "Texas",
  VT: "Vermont",
  WV: "West Virginia",
};

function openWeatherMap({ pathname, searchParams }: URL): Reply {
  const query = Object.fromEntries(searchParams);
  if (query.appid !== WEATHER_KEY) return [401, { cod: 401, message: "Invalid API key." }];

  if (pathname === "/geo/1.0/direct") {
    if (!query.q) return [400, { cod: "400", message: "Nothing to geocode" }];
    // It reads "name", "name,country" and "name,state,country", in codes only.
    const [name = "", ...codes] = query.q.split(",").map((part) => part.trim());
    const [country, state] = codes.toReversed();
    const places = placesNamed(name)
      .filter((place) => !country || place.country === country)
      .filter((place) => !state || place.region === STATE_CODES[state])
      .slice(0, Math.min(5, Number(query.limit ?? 1)));
    return [
      200,
      places.map(({ name, latitude, longitude, country, region }) => ({
        name,
        lat: latitude,
        lon: longitude,
        country,
        state: region,
      })),
    ];
  }

  const coord = { lat: Number(query.lat), lon: Number(query.lon) };
  if (!(Math.abs(coord.lat) <= 90 && Math.abs(coord.lon) <= 180)) {
    return [400, { cod: "400", message: "wrong latitude" }];
  }
  const { celsius, utcOffset: timezone } = climateAt(coord.lat, coord.lon);
  const degrees = (change: number): number => {
    if (query.units === "imperial") return fahrenheit(celsius + change);
    return celsius + change + (query.units === "metric" ? 0 : 273.15);
  };
  const reading = (change: number): object => ({
    weather: [{ id: 500, main: "Rain", description: "light rain" }],
    main: {
      temp: degrees(change),
      feels_like: degrees(change - 2),
      temp_min: degrees(change),
      temp_max: degrees(change),
      humidity: 60,
    },
    wind: { speed: query.units === "imperial" ? mph(5) : 5 },
  });

  switch (pathname) {
    case "/data/2.5/weather":
      return [200, { coord, ...reading(0), timezone, name: "", cod: 200 }];
    case "/data/2.5/air_pollution":
      return [200, { coord, list: [{ main: { aqi: 2 }, components: { pm2_5: 12 } }] }];
    case "/data/2.5/forecast": {
      // Any eight steps in a row run from 4°C colder to 3°C warmer, and bring 4 mm of rain.
      const list = Array.from({ length: 40 }, (_, i) => ({
        dt: (START + i * 3 * HOUR_MS) / 1000,
        ...reading((i % 8) - 4),
        pop: 0.7,
        rain: { "3h": 0.5 },
      }));
      return [200, { cod: "200", cnt: 40, list, city: { name: "", coord, timezone } }];
    }
    default:
      return [404, { cod: "404", message: "Internal error" }];
  }
}
