import { serveOpenMeteo } from "@larkspur/testing/weather";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { categoryOf, estimateAqi } from "../src/aqi.ts";
import { airQualityText, forecastText, weatherText } from "../src/format.ts";
import { chooseProvider } from "../src/providers/choose.ts";
import { sample } from "../src/providers/sample.ts";
import { getAirQuality, getForecast, getWeather } from "../src/tools.ts";
import { providerAnswering, providerFor, SERVICES } from "./providers.ts";

const ORIGIN = { latitude: 0, longitude: 0 };

describe.for(SERVICES)("%s", (name) => {
  test("gives the current weather in either units, with its credit", async () => {
    const provider = await providerFor(name);
    expect(await getWeather(provider, { location: "San Francisco" })).toEqual({
      place: "San Francisco, California, United States",
      alternatives: [],
      condition: "light rain",
      temperature: 15,
      feels_like: 13,
      humidity: 60,
      wind_speed: 5,
      units: "metric",
      source: expect.stringMatching(
        name === "open-meteo" ? /^Weather data by Open-Meteo\.com.*GeoNames/ : /OpenWeather/,
      ),
    });
    const imperial = await getWeather(provider, { location: "San Francisco", units: "imperial" });
    expect(weatherText(imperial)).toContain("59°F, feels like 55.4°F, humidity 60%, wind 11.2 mph");
  });

  test("forecasts the days asked for, in either units", async () => {
    const provider = await providerFor(name);
    const { days } = await getForecast(provider, { location: "London", days: 2 });
    expect(days).toHaveLength(2);
    expect(days[1]).toEqual({
      date: "2026-06-02",
      condition: "light rain",
      temperature_max: 15,
      temperature_min: 8,
      precipitation: 4,
      precipitation_probability: 70,
      partial: false,
    });
    expect(
      forecastText(await getForecast(provider, { location: "London", units: "imperial" })),
    ).toContain(
      "Tue 2026-06-02: light rain, high 59°F, low 46.4°F, precipitation 0.16 in (chance 70%).",
    );
  });

  test("starts a forecast tomorrow when asked to", async () => {
    const provider = await providerFor(name);
    vi.setSystemTime("2026-06-01T09:00Z");
    onTestFinished(() => void vi.useRealTimers());
    const dates = async (days) =>
      (await getForecast(provider, { location: "London", start: "tomorrow", days })).days.map(
        ({ date }) => date,
      );
    expect(await dates(1)).toEqual(["2026-06-02"]);
    expect((await dates(16))[0]).toBe("2026-06-02");
  });

  test.for([
    ["Paris", "Paris, Île-de-France, France", 18],
    ["Paris, France", "Paris, Île-de-France, France", 18],
    ["paris,ile de france region,FRA", "Paris, Île-de-France, France", 18],
    ["Paris, Texas", "Paris, Texas, United States", 31],
    ["  PARIS ,\ttx ,", "Paris, Texas, United States", 31],
    ["Paris Texas", "Paris, Texas, United States", 31],
    ["Paris (Texas)", "Paris, Texas, United States", 31],
    ["Paris，TX 75460", "Paris, Texas, United States", 31],
    ["Bangor ME 04401", "Bangor, Maine, United States", 6],
    ["bangor maine 04401-1234 USA", "Bangor, Maine, United States", 6],
    ["Bangor, ME, 04401", "Bangor, Maine, United States", 6],
    ["Bangor ME, USA", "Bangor, Maine, United States", 6],
    ["Bangor, ME 04401 United States", "Bangor, Maine, United States", 6],
    ["Bangor, 04401 ME", "Bangor, Maine, United States", 6],
    ["New York NY 10001", "New York, New York, United States", 21],
    ["London ON N6A 3K7", "London, Ontario, Canada", 16],
    ["London SW1A 1AA", "London, England, United Kingdom", 12],
    ["75001 Paris, France", "Paris, Île-de-France, France", 18],
    ["Paris, ON", "Paris, Ontario, Canada", 17],
    ["Portland, ME", "Portland, Maine, United States", 9],
    ["Portland, OR, USA", "Portland, Oregon, United States", 14],
    ["Portland, Maine, U.S.A.", "Portland, Maine, United States", 9],
    ["London, UK", "London, England, United Kingdom", 12],
    ["London, England", "London, England, United Kingdom", 12],
    ["London, Canada", "London, Ontario, Canada", 16],
    ["Springfield, VT", "Springfield, Vermont, United States", 7],
    ["Charleston West Virginia", "Charleston, West Virginia, United States", 8],
    ["Washington, D.C.", "Washington, District of Columbia, United States", 24],
    ["“Sa\u0303o Paulo, SP, Brazil”", "São Paulo, São Paulo, Brazil", 26],
  ] as const)("%j is %s", async ([location, place, temperature]) => {
    expect(await getWeather(await providerFor(name), { location })).toMatchObject({
      place,
      temperature,
    });
  });

  test("says which Springfield it chose, and lists others that can be asked for", async () => {
    const provider = await providerFor(name);
    const weather = await getWeather(provider, { location: "Springfield" });
    expect(weatherText(weather)).toMatch(
      /^Weather in Springfield, Missouri.*Springfield, Illinois/s,
    );
    expect(weather.alternatives).toHaveLength(name === "open-meteo" ? 5 : 4);
    for (const location of weather.alternatives) {
      expect(await getWeather(provider, { location })).toMatchObject({
        place: location,
        alternatives: [],
      });
    }
  });

  test.for([
    [{ location: "Atlantis" }, 'Unknown place: "Atlantis". Check the spelling'],
    [
      { location: "Paris, Japan" },
      "The closest matches are: Paris, Île-de-France, France; Paris, Texas",
    ],
    [{ location: "Charleston, Virginia" }, "Unknown place"],
    [{ location: "Portland, ME, Canada" }, "Unknown place"],
    [{ location: "Paris&name=London&q=London" }, "Unknown place"],
    [{ location: " , ?" }, "Unknown place"],
    [{ location: "Bangor TX 75460" }, "Unknown place"],
    [{ location: "114 55" }, "Unknown place"],
    [{}, "Give a location"],
    [{ location: " ", latitude: 10 }, "both latitude and longitude"],
    [{ location: "139.69, 35.69" }, "Latitude comes first"],
    [{ location: "Tokyo", latitude: 48.85, longitude: 2.35 }, '"Tokyo" is not near latitude 48.85'],
    [{ location: "1.5, 2", latitude: 48.85, longitude: 2.35 }, "is not near"],
  ] as const)("%j is an error", async ([input, message]) => {
    await expect(getWeather(await providerFor(name), input)).rejects.toThrow(message);
  });

  test.for([
    [ORIGIN, "latitude 0, longitude 0", 20],
    [{ location: "", ...ORIGIN }, "latitude 0, longitude 0", 20],
    [
      { location: null, latitude: 35.69, longitude: 139.69 },
      "latitude 35.69, longitude 139.69",
      28,
    ],
    [{ location: "-23.55, -46.63" }, "latitude -23.55, longitude -46.63", 26],
    [
      { location: "London", latitude: null, longitude: null },
      "London, England, United Kingdom",
      12,
    ],
    [{ location: "London", ...ORIGIN }, "London, England, United Kingdom", 12],
    [{ location: "Paris", latitude: 33.66, longitude: -95.56 }, "Paris, Texas, United States", 31],
  ] as const)("%j means %s", async ([input, place, temperature]) => {
    expect(await getWeather(await providerFor(name), input)).toMatchObject({ place, temperature });
  });

  test("a 404 from a wrong address is not an unknown place", async () => {
    const provider = await providerAnswering(name, () => [404, { message: "Internal error" }]);
    await expect(getWeather(provider, { location: "Paris" })).rejects.toThrow(/HTTP 404.*address/);
  });
});

describe("Open-Meteo", () => {
  test("a null in a forecast is unknown, never 0 or 32", async () => {
    const provider = await providerFor("open-meteo");
    const forecast = await getForecast(provider, { ...ORIGIN, days: 16, units: "imperial" });
    expect(forecast.days[15]).toMatchObject({ temperature_max: null, temperature_min: null });
    expect(forecastText(forecast)).toContain(
      "2026-06-16: condition unknown, high unknown, low unknown, precipitation unknown (chance unknown).",
    );
  });

  test("a real 0 is shown, and so is a code that is not in the table", async () => {
    const current = { temperature_2m: -0.01, wind_speed_10m: 0, weather_code: 4 };
    const provider = await providerAnswering("open-meteo", () => [200, { current }]);
    expect(weatherText(await getWeather(provider, ORIGIN))).toContain(
      "WMO weather code 4.\nTemperature 0°C, feels like unknown, humidity unknown, wind 0 m/s.",
    );
  });

  test("a small town's bare name, which may be a city's local one, draws a request for the English name", async () => {
    const results = [{ name: "Brugge", admin1: "Iowa", population: 300, ...ORIGIN }];
    const replies = { results, current: {}, daily: { time: ["2026-06-01"] } };
    const provider = await providerAnswering("open-meteo", () => [200, replies]);
    const input = { location: "Brugge" };
    for (const text of [
      weatherText(await getWeather(provider, input)),
      forecastText(await getForecast(provider, input)),
      airQualityText(await getAirQuality(provider, input)),
    ]) {
      expect(text).toContain("its English name");
    }
  });

  test("a city's small namesake is found by its state or its coordinates", async () => {
    const provider = await providerFor("open-meteo");
    for (const input of [
      { location: "Roma TX" },
      { location: "Roma", latitude: 26.4, longitude: -99 },
    ]) {
      expect((await getWeather(provider, input)).place).toBe("Roma, Texas, United States");
    }
  });

  test.for([
    ["Warsaw", "Warsaw, Mazovia, Poland"],
    ["Warszawa", "Warsaw, Mazovia, Poland"],
    ["ROMA", "Rome, Lazio, Italy"],
    ["Warszawa, Poland", "Warsaw, Mazovia, Poland"],
    ["00-950 Warszawa PL", "Warsaw, Mazovia, Poland"],
    ["Roma Italy", "Rome, Lazio, Italy"],
    ["Genève, Switzerland", "Geneva, Geneva, Switzerland"],
    ["Braunschweig, Germany", "Braunschweig, Lower Saxony, Germany"],
  ])("%s is the city, with no caveat", async ([location, place]) => {
    const weather = await getWeather(await providerFor("open-meteo"), { location });
    expect(weather.place).toBe(place);
    expect(weather.source).not.toContain("English");
  });

  test("a name that only resembles a city's, or finds nothing, draws that request too", async () => {
    const results = [{ name: "Trentola", population: 60_000, ...ORIGIN }];
    const provider = await providerAnswering("open-meteo", () => [200, { results, current: {} }]);
    expect((await getWeather(provider, { location: "Trento" })).source).toContain("English name");
    const unknown = getWeather(await providerFor("open-meteo"), { location: "Москва" });
    await expect(unknown).rejects.toThrow("English names");
  });

  test("asks for local days", async () => {
    const { env, requests } = await serveOpenMeteo();
    await getForecast(
      chooseProvider({}, env, () => {}),
      ORIGIN,
    );
    expect(requests.map((url) => url.searchParams.get("timezone"))).toEqual(["auto"]);
  });

  test("tells two towns of one name and state apart by county, and lists no airport", async () => {
    const results = [
      ["Salem", "Lee"],
      ["Salem Airport", "Lee"],
      ["Salem", "Dallas"],
    ].map(([name, admin2]) => ({ name, admin2, admin1: "Alabama", country_code: "US", ...ORIGIN }));
    const provider = await providerAnswering("open-meteo", () => [200, { results, current: {} }]);
    const other = "Salem, Dallas, Alabama, United States";
    expect((await getWeather(provider, { location: "Salem" })).alternatives).toEqual([other]);
    expect(await getWeather(provider, { location: other })).toMatchObject({ alternatives: [] });
  });

  test("a town that several searches found is suggested once, plainly", async () => {
    const results = [{ name: "Salem", admin1: "Oregon", admin2: "Marion", ...ORIGIN }];
    const provider = await providerAnswering("open-meteo", () => [200, { results }]);
    await expect(getWeather(provider, { location: "Salem, Peru" })).rejects.toThrow(
      "The closest matches are: Salem, Oregon. Check",
    );
  });

  test("narrows the search to a country when the first hundred places miss", async () => {
    const provider = await providerAnswering("open-meteo", ({ searchParams }) => {
      const country_code = searchParams.get("countryCode") ?? "MX";
      return [200, { results: [{ name: "San Antonio", country_code, ...ORIGIN }], current: {} }];
    });
    expect((await getWeather(provider, { location: "San Antonio, Belize" })).place).toBe(
      "San Antonio, Belize",
    );
  });

  test.for([
    [{ us_aqi: 53, pm2_5: 12 }, /^AQI is 53 \(Moderate\) in .*\. PM2\.5 is 12 ug\/m3\.\n.*CAMS/],
    [{ us_aqi: 0, pm2_5: 0 }, /^AQI is 0 \(Good\) .* 0 ug\/m3\.\nWeather/],
    [{ us_aqi: 640, pm2_5: null }, /^AQI is 640 \(Hazardous\) .* PM2\.5 is unknown\./],
    [{ us_aqi: null, pm2_5: 12 }, /^AQI is 56 \(Moderate\).*\nThe AQI is an estimate/],
    [{ us_aqi: null, pm2_5: null }, /^AQI is unknown in .* PM2\.5 is unknown\.\nWeather/],
  ] as const)("air quality of %j", async ([current, text]) => {
    const provider = await providerAnswering("open-meteo", () => [200, { current }]);
    expect(airQualityText(await getAirQuality(provider, ORIGIN))).toMatch(text);
  });
});

describe("OpenWeatherMap", () => {
  test.for([
    ["Tokyo", "2026-06-01", 2.5, "2026-06-06"],
    ["San Diego", "2026-05-31", 1.5, "2026-06-05"],
  ] as const)("groups %s's steps by local day", async ([location, date, precipitation, last]) => {
    const forecast = await getForecast(await providerFor("openweathermap"), { location, days: 10 });
    expect(forecast.days[0]).toMatchObject({ date, precipitation });
    expect(forecast.days.at(-1)?.date).toBe(last);
    expect(forecast.days.map((day) => day.partial)).toEqual([
      true,
      false,
      false,
      false,
      false,
      true,
    ]);
    expect(forecastText(forecast)).toContain("only 6 of the 10 days");
  });

  test("a day takes its worst weather, and ignores null temperatures", async () => {
    const steps = [
      [804, "overcast", null],
      [502, "heavy rain", 280.15],
      [520, "light showers", 283.15],
    ];
    const list = steps.map(([id, description, temp], i) => ({
      dt: i * 10_800,
      main: { temp },
      weather: [{ id, description }],
    }));
    const provider = await providerAnswering("openweathermap", () => [
      200,
      { list, city: { timezone: 0 } },
    ]);
    expect((await getForecast(provider, ORIGIN)).days).toMatchObject([
      {
        condition: "heavy rain",
        temperature_max: 10,
        temperature_min: 7,
        precipitation_probability: null,
      },
    ]);
  });

  test("a reply in Kelvin is converted, although other units were asked for", async () => {
    const provider = await providerAnswering("openweathermap", () => [
      200,
      { main: { temp: 283.15 }, wind: { speed: 5 } },
    ]);
    expect(await getWeather(provider, { ...ORIGIN, units: "imperial" })).toMatchObject({
      temperature: 50,
      wind_speed: 11.2,
    });
  });

  test("gives the US index, not its own scale of 1 to 5, and calls it an estimate", async () => {
    const air = await getAirQuality(await providerFor("openweathermap"), { location: "Paris, TX" });
    expect(air).toMatchObject({ aqi: 56, category: "Moderate", pm2_5: 12, estimated: true });
    expect(airQualityText(air)).toMatch(
      /^AQI is 56 \(Moderate\) in Paris\..*estimate.*Paris, Texas/s,
    );
  });
});

describe("the US index", () => {
  test.for([
    [-1, 0, "Good"],
    [9.09, 50, "Good"],
    [9.1, 51, "Moderate"],
    [35.49, 100, "Moderate"],
    [35.5, 101, "Unhealthy for Sensitive Groups"],
    [55.4, 150, "Unhealthy for Sensitive Groups"],
    [55.5, 151, "Unhealthy"],
    [125.4, 200, "Unhealthy"],
    [125.5, 201, "Very Unhealthy"],
    [225.4, 300, "Very Unhealthy"],
    [225.5, 301, "Hazardous"],
    [325.4, 500, "Hazardous"],
    [425.3, 699, "Hazardous"],
  ] as const)("%d µg/m³ is %d, %s", ([pm2_5, aqi, category]) => {
    expect([estimateAqi(pm2_5), categoryOf(aqi)]).toEqual([aqi, category]);
  });

  test("never falls as the air gets worse", async () => {
    const reading = fc.integer({ min: 0, max: 40_000 }).map((hundredths) => hundredths / 100);
    const rises = fc.property(reading, (pm2_5) => {
      expect(estimateAqi(pm2_5 + 0.05)).toBeGreaterThanOrEqual(estimateAqi(pm2_5));
    });
    await fc.assert(rises, { seed: 1, numRuns: 1000 });
  });
});

describe("the sample provider", () => {
  const cities = /only (.*)\. For/.exec(sample.placeAdvice)?.[1]?.split(", ") ?? [""];

  test.for(cities)("labels every result for %s", async (location) => {
    const forecast = await getForecast(sample, { location });
    expect(forecast.days).toHaveLength(5);
    for (const text of [
      weatherText(await getWeather(sample, { location })),
      forecastText(forecast),
      airQualityText(await getAirQuality(sample, { location })),
    ]) {
      expect(text).toContain(location);
      expect(text).toContain("Sample data");
    }
  });

  test("refuses a megabyte of combining marks", async () => {
    const location = `a${"\u0301\u0316".repeat(250_000)}`;
    await expect(getWeather(sample, { location })).rejects.toThrow("200 characters");
  });

  test("knows its cities by other spellings and by coordinates", async () => {
    expect((await getWeather(sample, { location: "sao paulo, BR" })).temperature).toBe(26);
    expect((await getWeather(sample, { location: "NYC", units: "imperial" })).temperature).toBe(
      64.4,
    );
    expect((await getAirQuality(sample, { latitude: 37.8, longitude: -122.4 })).aqi).toBe(42);
  });

  test.for([{ location: "Paris, Texas" }, ORIGIN])("makes nothing up for %j", async (input) => {
    await expect(getWeather(sample, input)).rejects.toThrow(
      /Unknown place.*sample provider knows only San Francisco/,
    );
  });
});

test.for([
  ["Portland 04101", "Maine"],
  ["Portland, 04101-1234, USA", "Maine"],
  ["Portland 97201", "Oregon"],
])("the postal code of %j chooses the one in %s", async ([location, state]) => {
  const { place } = await getWeather(await providerFor("open-meteo"), { location });
  expect(place).toBe(`Portland, ${state}, United States`);
});
