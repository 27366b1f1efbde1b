import { type Shown, shown } from "./markdown.ts";

const ROW = 26;
const TOP = 40;
const LONGEST_BAR = 380;
const LETTER = 7.5;

type Bar = [label: string, value: number, interval?: [low: number, high: number]];

/**
 * Horizontal bars for values of zero or more, with a line across any interval. It has its own
 * background, to suit dark pages too.
 */
export function barChart(title: string, bars: Bar[]): Shown {
  const left = 24 + LETTER * Math.max(0, ...bars.map(([label]) => label.length));
  const width = Math.ceil(Math.max(left + LONGEST_BAR + 70, 24 + LETTER * title.length));
  const height = TOP + ROW * bars.length + 8;
  const largest = Math.max(...bars.map(([, value, interval]) => interval?.[1] ?? value));
  const scaled = (value: number, full: number): number =>
    value > 0 ? Math.round((full * value) / largest) : 0;

  const rows = bars.flatMap(([label, value, interval], index) => {
    const y = TOP + ROW * index;
    const length = scaled(value, LONGEST_BAR);
    const [from, to = left + length] = (interval ?? []).map(
      (end) => left + scaled(end, LONGEST_BAR),
    );
    return [
      `<text x="${left - 8}" y="${y + 14}" text-anchor="end">${xml(label)}</text>`,
      `<rect x="${left}" y="${y}" width="${length}" height="18" rx="2" fill="#5b5bd6"/>`,
      ...(interval
        ? [`<path d="M${from} ${y + 4}v10m0 -5H${to}m0 -5v10" stroke="#1c2024" fill="none"/>`]
        : []),
      `<text x="${to + 6}" y="${y + 14}">${value.toLocaleString("en-US")}</text>`,
    ];
  });
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" role="img" font-family="sans-serif" font-size="13" fill="#1c2024">`,
    `<title>${xml(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="12" y="22" font-weight="bold">${xml(title)}</text>`,
    ...rows,
    "</svg>",
  ];
  // JupyterLab shows this in place of a saved picture until the user has run the cell.
  const plain = bars.map(
    ([label, value]) => `${"█".repeat(scaled(value, 30)).padEnd(30)} ${value}  ${label}`,
  );
  return shown({ "image/svg+xml": svg.join("\n"), "text/plain": [title, ...plain].join("\n") });
}

function xml(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
