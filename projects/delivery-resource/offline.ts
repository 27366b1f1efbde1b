// Made-up weather, for a chat or a server that is started with the word `offline`.
const words = process.argv.slice(2).join(" ");
if (words && words !== "offline") throw new Error(`The only option is offline, not "${words}".`);
export const isOffline = words === "offline";

const CITIES = [
  { place: "Denver", condition: "snow", temperature: -4, humidity: 81, wind_speed: 7 },
  { place: "New York", condition: "clear", temperature: 21, humidity: 48, wind_speed: 5 },
  { place: "Paris", condition: "rain", temperature: 18, humidity: 88, wind_speed: 3 },
];

export function madeUpWeather(location: string): (typeof CITIES)[number] {
  const city = CITIES.find(({ place }) => place.toLowerCase() === location.toLowerCase());
  if (city) return { ...city, place: `${city.place} (made-up figures)` };
  throw new Error(`Offline, the only places are ${CITIES.map(({ place }) => place).join(", ")}.`);
}
