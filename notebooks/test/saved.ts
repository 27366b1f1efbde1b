import { readNotebook } from "../src/command/files.ts";

/** All that a notebook's cells showed, without Markdown's escapes. */
export async function outputText(file: string): Promise<string> {
  const { cells } = await readNotebook(file);
  return cells
    .flatMap(({ outputs = [] }) => outputs)
    .flatMap(({ data = {} }) => Object.values(data).map((lines) => [lines].flat().join("")))
    .join("\n")
    .replace(/\\([_*`[\]|])/g, "$1");
}

/** For each notebook, the results that its text goes on to explain. */
export const LESSONS: Record<string, (string | RegExp)[]> = {
  1: [
    '"method":"tools/list"',
    "| careless | success |",
    "| careful | error |",
    "| weather:errors-as-data | 1 | false |",
    "| weather --provider openweathermap | 0 | true |",
    '"structuredContent"',
  ],
  2: [
    "| delivery-log | 1 |",
    "| delivery-log:per-line | 9 |",
    "Usage: /prompt compare_weather_prompt",
    /\| monday \| 3 \| \d+ \| true \|/,
    /\| tuesday \| 1 \| \d+ \| false \|/,
    /from-working-folder \| .*ENOENT/,
    "from-module | Order #1",
  ],
  3: [
    '"mode":"all"} | true | false | No notes match.',
    '"mode":"all"} | false | true |',
    "| false | deleted: Todo |",
    "| true | unknown note title: Todo |",
    ...["| -32601 |", "| -32602 |", "| -32603 |"],
  ],
  4: [
    '"method": "initialize"',
    '"method": "server/discover"',
    /tool \(error\) \| "7pm"/,
    /Booked: Kumo Sushi.*Booked: Kumo Sushi/s,
    /\| restaurant:vague \| \d+ of 100 \|/,
    "| read-only | search, read |",
    "needs --allowed-host",
  ],
  5: [
    "| tool (success) | AQI is 42 (Good) in San Francisco. PM2.5 is 8 ug/m3.",
    /HTTP 200.*AQI is 42/s,
    /a timeout \| true \| .*did not answer/,
    /--- \|\n\| tools\/call \| read \| \S+ \|$|:-- \|\n\| tools\/call \| read \| \S+ \|$/,
  ],
  6: [
    /broken.*no-such-program/,
    "| tool (success) | Ship on Friday. |",
    "| filesystem | 14 | 8,071 |",
    /work \| 14 \| 0 \|\n.* 2 \| 2 \|\n.*\(recorded\) \| 1 \| 1 \|\n.* 1 \| 1 \|\n\| home \| 14 \| 14 \|/,
    /\| home \| home \| .*ENOENT/,
    "grants you internet access",
    /\| relevant \| \d+ of 17 \|/,
  ],
  7: [
    /\| [\da-f]{16} \| true \| .*billing\.md: .*<br>Neither expires/,
    "| 0123456789abcdef | false |",
    "| zeppelin | false |",
    "| refund | true | index not loaded",
    "| paraphrased | keyword | hybrid | rerank |",
    /cancel an order\? \| true .*\n.*my hand \| false .*\n.*Bitcoin\? \| false /,
  ],
};
