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

  async function success(temperatures: number[]): Promise<Record<string, unknown>> {
    const { ok, result, text } = await readings.call(TOOL, { temperatures });
    const hint = /no structured content/i.test(text)
      ? "The tool promises structuredContent with its outputSchema, and returns none. Return it beside content."
      : "The call failed, and the text says why. If structuredContent does not fit the outputSchema, look at each type: toFixed gives a string.";
    expect(ok, "a success with structuredContent", undefined, hint);
    return result;
  }

  async function structured(temperatures: number[]): Promise<Record<string, unknown>> {
    const result = await success(temperatures);
    expect(
      result.structuredContent,
      "a success with structuredContent",
      undefined,
      "Return structuredContent beside content.",
    );
    return Object(result.structuredContent);
  }

  return [
    {
      name: "structuredContent holds the four numbers",
      hint: "Each field is a number, not a string, and the mean needs a decimal.",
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
      hint: "Add outputSchema beside inputSchema.",
      pythonHint: "Return a BaseModel or a TypedDict.",
      async run() {
        const given = await structured(warm);
        const { outputSchema } = await readings.tool(TOOL);
        expect(fits(outputSchema, given), "an outputSchema that the tool's own result fits");
        const tighten = "Make each of the four a plain number, neither optional nor nullable.";
        for (const field of Object.keys(summaryOf(warm))) {
          const { [field]: _left, ...without } = given;
          expect(
            !fits(outputSchema, without),
            `a schema that requires ${field}`,
            outputSchema,
            tighten,
          );
          expect(
            ["warm", null].every((other) => !fits(outputSchema, { ...given, [field]: other })),
            `a schema in which ${field} is a number`,
            outputSchema,
            tighten,
          );
        }
      },
    },
    {
      name: "The text is still there",
      hint: "Return both. A host that shows the model only the text would show it nothing.",
      async run() {
        const result = await success(warm);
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
