// Large cities whose own name is not their English one. Open-Meteo searches in one language at a
// time, and in English a name like these finds only the small towns that were called after the city.
const ENGLISH_NAMES: Record<string, Record<string, string>> = {
  AT: { Wien: "Vienna" },
  BE: { Antwerpen: "Antwerp", Bruxelles: "Brussels", Brussel: "Brussels", Gent: "Ghent" },
  CH: { Genève: "Geneva", Luzern: "Lucerne" },
  CU: { "La Habana": "Havana" },
  CZ: { Praha: "Prague", Plzeň: "Pilsen" },
  DE: { München: "Munich", Köln: "Cologne", Nürnberg: "Nuremberg", Hannover: "Hanover" },
  DK: { København: "Copenhagen" },
  ES: { Sevilla: "Seville" },
  GR: { Athina: "Athens" },
  IT: {
    Roma: "Rome",
    Milano: "Milan",
    Napoli: "Naples",
    Torino: "Turin",
    Genova: "Genoa",
    Firenze: "Florence",
    Venezia: "Venice",
    Padova: "Padua",
  },
  MX: { "Ciudad de México": "Mexico City" },
  NL: { "Den Haag": "The Hague" },
  PL: { Warszawa: "Warsaw" },
  PT: { Lisboa: "Lisbon" },
  RO: { București: "Bucharest" },
  RS: { Beograd: "Belgrade" },
  RU: { Moskva: "Moscow", "Sankt-Peterburg": "Saint Petersburg" },
  SE: { Göteborg: "Gothenburg" },
};

/** The English name and the country of the city whose local name was asked for, if it is listed. */
export function inEnglish(
  isNamed: (name: string) => boolean,
): { name: string; countryCode: string } | undefined {
  for (const [countryCode, names] of Object.entries(ENGLISH_NAMES)) {
    const [, name] = Object.entries(names).find(([local]) => isNamed(local)) ?? [];
    if (name) return { name, countryCode };
  }
  return undefined;
}
