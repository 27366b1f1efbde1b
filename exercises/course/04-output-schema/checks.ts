import type { Bench, Check } from "../../src/api.ts";

const TOOL = "summarize_readings";

function summaryOf(temperatures: number[]) {
  return {
    count: temperatures.length,
    lowest: Math.min(...temperatures),
    highest: Math.max(...temperatures),
    mean: temperatures.reduce((sum, each) => sum + each) / temperatures.length,
  };
}

export default function checks({ server, random, expect, fits }: Bench): Check[] {
  const readings = server();
  // These readings catch an answer that sorts numbers as text, which puts 4.5 after 20.5.
  const warm = [random.decimal(4, 9), random.decimal(20, 39), random.decimal(10, 19)];
  // These readings catch an answer that rounds the mean to a whole number, or that starts its
  // search for the highest at 0.
  const middle = -random.integer(10, 30) - 0.5;
  const cold = [middle + 1, middle - 6, middle + 2, middle + 3];

  async function structured(temperatures: number[]): Promise<Record<string, unknown>> {
    const { ok, result } = await readings.call(TOOL, { temperatures });
    expect(ok && result.structuredContent, "a success with structuredContent");
    return Object(result.structuredContent);
  }

  return [
    {
      name: "structuredContent holds the four numbers",
      hint: "Return structuredContent beside content. toFixed gives a string, not a number, and the mean needs a decimal.",
      async run() {
        for (const temperatures of [warm, cold]) {
          const given = await structured(temperatures);
          for (const [field, wanted] of Object.entries(summaryOf(temperatures))) {
            const value = given[field];
            const tolerance = field === "mean" ? 0.051 : 0;
            expect(
              typeof value === "number" && Math.abs(value - wanted) <= tolerance,
              `${field}: ${Number(wanted.toFixed(2))}, as a number`,
            );
          }
        }
      },
    },
    {
      name: "The output schema requires each of them, as a number",
      hint: "Add outputSchema beside inputSchema. In Python, return a BaseModel or a TypedDict.",
      async run() {
        const given = await structured(warm);
        const { outputSchema } = await readings.tool(TOOL);
        expect(fits(outputSchema, given), "an outputSchema that the tool's own result fits");
        for (const field of Object.keys(summaryOf(warm))) {
          const { [field]: _left, ...without } = given;
          expect(!fits(outputSchema, without), `a schema that requires ${field}`, outputSchema);
          expect(
            ["warm", null].every((other) => !fits(outputSchema, { ...given, [field]: other })),
            `a schema in which ${field} is a number`,
            outputSchema,
          );
        }
      },
    },
    {
      name: "The text is still there",
      hint: "Return both. A host that shows the model only the text would show it nothing.",
      async run() {
        const { result } = await readings.call(TOOL, { temperatures: warm });
        const { highest } = summaryOf(warm);
        expect(
          JSON.stringify(result.content ?? []).includes(`${highest}`),
          `a text block that holds ${highest}`,
        );
      },
    },
    {
      name: "An empty array fails",
      hint: "No readings have no lowest or mean, so there is no result that fits the schema.",
      async run() {
        expect(!(await readings.call(TOOL, { temperatures: [] })).ok, "an error");
      },
    },
  ];
}
