// The US air quality index, with the PM2.5 breakpoints of 2024.
interface Band {
  category: string;
  aqi: [low: number, high: number];
  pm2_5: [low: number, high: number];
}

const HAZARDOUS: Band = { category: "Hazardous", aqi: [301, 500], pm2_5: [225.5, 325.4] };

const LOWER_BANDS: Band[] = [
  { category: "Good", aqi: [0, 50], pm2_5: [0, 9] },
  { category: "Moderate", aqi: [51, 100], pm2_5: [9.1, 35.4] },
  { category: "Unhealthy for Sensitive Groups", aqi: [101, 150], pm2_5: [35.5, 55.4] },
  { category: "Unhealthy", aqi: [151, 200], pm2_5: [55.5, 125.4] },
  { category: "Very Unhealthy", aqi: [201, 300], pm2_5: [125.5, 225.4] },
];

export function categoryOf(aqi: number): string {
  return (LOWER_BANDS.find((band) => aqi <= band.aqi[1]) ?? HAZARDOUS).category;
}

/** The index for a PM2.5 reading in µg/m³. Above the table, the last band is extended. */
export function estimateAqi(reading: number): number {
  const truncated = Math.trunc(Math.max(0, reading) * 10) / 10;
  const { aqi, pm2_5 } = LOWER_BANDS.find((band) => truncated <= band.pm2_5[1]) ?? HAZARDOUS;
  const share = (truncated - pm2_5[0]) / (pm2_5[1] - pm2_5[0]);
  return Math.round(aqi[0] + share * (aqi[1] - aqi[0]));
}
