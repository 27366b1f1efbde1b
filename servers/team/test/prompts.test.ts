import { guessedEncoding, savedForms } from "@larkspur/testing/saved";
import { scratchFolder } from "@larkspur/testing/scratch";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { writeCodeReview } from "../src/code-review.ts";
import { parseDatabase } from "../src/database.ts";
import { openFolder, readFolder } from "../src/folder.ts";
import { parsePrompt } from "../src/prompt-file.ts";

const file = (frontMatter: string, body = "{{topic}}, {{ tone }}"): string =>
  `---\n${frontMatter}\n---\n${body}\n`;
const values = (given: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(given));

test.for([
  "arguments: [topic, tone?]",
  "args: topic, tone?",
  "Arguments:\n- topic\n- tone?",
  "arguments:\n  - name: topic\n  - name: tone\n    required: false",
  "arguments:\n\t- name: topic\n\t  required: yes\n\t- name: tone\n\t  required: No",
  "arguments:\n\u00a0 - topic: What about\n\u00a0 - tone:\n      optional: true",
  "arguments:\n  topic: What about\n  tone: {default: ''}",
  "tags: [a, b]\narguments:\n  topic:\n  tone?:",
])("arguments can be written as %j", (frontMatter) => {
  const prompt = parsePrompt("p", file(frontMatter));
  expect(prompt.arguments).toMatchObject([
    { name: "topic", required: true },
    { name: "tone", required: false },
  ]);
  expect(prompt.write(values({ topic: "ice" }))).toBe("ice, ");
});

test.for(["arguments:\n  name: Who it is for", "arguments:\n  - name: Who it is for"])(
  "an argument can be called name: %j",
  (frontMatter) => {
    expect(parsePrompt("p", file(frontMatter, "{{name}}")).arguments).toEqual([
      { name: "name", description: "Who it is for", required: true },
    ]);
  },
);

test("with none declared, the placeholders are the arguments", () => {
  const prompt = parsePrompt(
    "p",
    "{{città}} {{constructor}} {{città}} \\{{kept}} ${{ a.b }}\n\n---\nEnd",
  );
  expect(prompt.arguments.map(({ name }) => name)).toEqual(["città", "constructor"]);
  expect(prompt.write(values({ città: "A", constructor: "B" }))).toBe(
    "A B A {{kept}} ${{ a.b }}\n\n---\nEnd",
  );
});

test("VS Code's inputs are placeholders, and its other variables are text", () => {
  const prompt = parsePrompt(
    "p",
    `\${input:form} \${input:to:Who reads it?} \\\${input:x} \${file}`,
  );
  expect(prompt.arguments.map(({ name }) => name)).toEqual(["form", "to"]);
  expect(prompt.write(values({ form: "A", to: "B" }))).toBe(`A B \${input:x} \${file}`);
});

test("values and defaults stay text", () => {
  const prompt = parsePrompt("p", file("arguments:\n  topic:\n  tone: {default: 1.10}"));
  expect(prompt.write(values({ topic: "{{tone}} $& \\{{" }))).toBe("{{tone}} $& \\{{, 1.10");
});

test.for([
  [`\n\n${file("title: Fine\ndescription: Note: this")}`, 5, "not valid YAML"],
  ["---\ntitle: x\nText", 1, "never ends"],
  ["\\{{kept as text}}\nDear {{customer name}}", 2, "Write {{customer_name}}"],
  ["Order {{ order.id }}", 1, "Write {{order_id}}"],
  [file("just words"), 2, "key: value"],
  [file("title: x", ""), 3, "has no text"],
  [file("arguments: [topic]", "{{topic}}\n{{topci}}"), 5, "{{topci}} is not among"],
  [file("arguments:\n- topic\n- tone", "{{topic}} {tone}"), 4, "Write {{tone}}"],
  [file("arguments:\n- topic\n- topic"), 4, "listed twice"],
  [file("arguments:\n- two words"), 3, "can't name an argument"],
  [file("arguments:\n- description: x\n  required: true"), 3, "has no name"],
  [file("arguments:\n- name: topic\n  required: maybe"), 4, "true or false"],
  [file("description: {{topic}}"), 2, "plain text"],
  [file("description: *bold*"), 2, "Put quotes"],
  [file(`title: ${"x".repeat(64_000)}`), 1, "limit of 64000"],
  [Array.from({ length: 101 }, (_, n) => `{{a${n}}}`).join("\n"), 101, "100 arguments"],
] as const)("a fault is reported with its line: %#", ([text, line, message]) => {
  expect(() => parsePrompt("p", text)).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(message) }),
  );
});

test.for(
  savedForms(file("description: Café “menu”\narguments: [dish]", "Décris {{dish}}.\n\nMerci.")),
)("a file saved as %s gives the same prompt", async ([form, bytes]) => {
  const prompt = (
    await readFolder(await openFolder(scratchFolder({ "Cafe\u0301.MD": bytes })))
  ).get("Café");
  expect(prompt).toMatchObject({ description: "Café “menu”", arguments: [{ name: "dish" }] });
  expect(prompt.encoding).toBe(guessedEncoding(form));
  expect(prompt && "write" in prompt && prompt.write(values({ dish: "it" }))).toBe(
    "Décris it.\n\nMerci.",
  );
});

test("no code can close its own fence", async () => {
  const code = fc
    .array(fc.constantFrom("`", "```", "\n", " ", "x", "$&"))
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(code, (code) => {
      const text = writeCodeReview({ language: "C`\nSharp", code });
      const fence = text.slice(text.lastIndexOf("\n") + 1);
      expect(text.endsWith(`\n${fence}c-sharp\n${code}\n${fence}`)).toBe(true);
      expect(fence).toMatch(/^`{3,}$/);
      expect(code).not.toContain(fence);
    }),
    { seed: 3 },
  );
});

test("a database's password reaches neither the resource nor an error", () => {
  expect(parseDatabase("mysql://me:s3cret@db.test/shop?password=s3cret")).toEqual({
    host: "db.test",
    port: 3306,
    database: "shop",
  });
  for (const text of [
    "postgres://me:12/s3cret@db.test",
    "s3cret",
    "postgres://me:s3cret@db.test",
  ]) {
    expect(() => parseDatabase(text)).toThrow(
      /^--database must look like postgres:\/\/HOST:PORT\/NAME\.$/,
    );
  }
});

// Marks of two classes, out of order, are the ones that normalizing has to sort.
const marks = (count: number): string => "\u0301\u0316".repeat(count / 2);

test.for([
  ["\r".repeat(1_000_000), "\n".repeat(1_000_000)],
  [`${"\r".repeat(1_000_000)}\n`, "\n"],
  [marks(500_000), marks(500_000)],
  [`{{a${marks(500_000)}`, `{{a${marks(500_000)}`],
])("a megabyte of carriage returns or combining marks is text: %#", ([run, expected]) => {
  const written = parsePrompt("p", `A${run} {{topic}}`).write(values({ topic: "ice" }));
  expect(written === `A${expected} ice`).toBe(true);
});

test.for([
  `{{a${marks(500_000)}}}`,
  `\${input:a${marks(500_000)}}`,
  file(`name: a${marks(60_000)}`),
  file(`arguments: [a${marks(60_000)}]`),
])("a name made of combining marks is refused at the limit: %#", (text) => {
  expect(() => parsePrompt("p", text)).toThrow("255 characters at most");
});

test("an alias stands for its anchor, and thousands of them are refused at the limit", () => {
  const shared = file("arguments:\n  a: &text Words\n  b: *text", "{{a}} {{b}}");
  expect(parsePrompt("p", shared).arguments[1]).toMatchObject({ name: "b", description: "Words" });
  const many = file(`x: &a b\narguments: [${"*a,".repeat(20_000)}]`);
  expect(() => parsePrompt("p", many)).toThrow("100 arguments");
});

test("a long value that is used very often is refused", () => {
  const prompt = parsePrompt("p", "{{a}}".repeat(1000));
  expect(() => prompt.write(values({ a: "x".repeat(400_000) }))).toThrow("16,000,000 characters");
});

test.for(["title: A\ntitle: B", "arguments:\n  topic:\n  tone:\n  topic:"])(
  "the repeated key in %j is refused",
  (frontMatter) => {
    expect(() => parsePrompt("p", file(frontMatter))).toThrow("listed twice");
  },
);
