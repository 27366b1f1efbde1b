import { expect, test } from "vitest";
import { combinedRedactor, redactor, startOfPartialSecret } from "../src/secrets.ts";

const SECRET = 'abc/def+g&h<i>="é😀\\12345XYZ';
const redactorOf = (...secrets) =>
  redactor([{ name: "s", secrets, transport: { type: "stdio", command: "", args: [], env: {} } }]);

const plain = (text) => JSON.stringify(text).slice(1, -1);
const hex = (unit) => unit.charCodeAt(0).toString(16).padStart(4, "0");
const lower = (unit) => `\\u${hex(unit)}`;
const upper = (unit) => `\\u${hex(unit).toUpperCase()}`;
const php = (text) =>
  plain(text)
    .replaceAll("/", "\\/")
    .replace(/[^ -~]/g, lower);
const dotNet = (text) => text.replaceAll("\\", "\\\\").replace(/[+&<>"']|[^ -~]/g, upper);

const ENCODERS = Object.entries({
  nothing: String,
  JavaScript: plain,
  PHP: php,
  ".NET": dotNet,
  Go: (text) => plain(text).replace(/[&<>]/g, lower),
  Gson: (text) => plain(text).replace(/[&<>=']/g, lower),
  "an encoder that escapes every character": (text) => text.replace(/./gs, lower),
  "PHP inside .NET inside PHP": (text) => php(dotNet(php(text))),
});

test.each(ENCODERS)("a secret that is escaped by %s is hidden, and no more", (_, encode) => {
  const [before, between, after] = ["a/b\n", " & ", '"+'].map((text) => encode(text));
  const text = before + encode(SECRET) + between + encode(SECRET) + after;
  expect(redactorOf(SECRET)(text)).toBe(`${before}[secret]${between}[secret]${after}`);
});

test.each(ENCODERS)(
  "a stream holds back any start of a secret that is escaped by %s",
  (_, encode) => {
    const redact = redactorOf(SECRET);
    const [before, secret] = [encode("1/2 "), encode(SECRET)];
    for (let end = 1; end < secret.length; end++)
      expect(startOfPartialSecret(before + secret.slice(0, end), redact)).toBeLessThanOrEqual(
        before.length,
      );
    expect(startOfPartialSecret(before, redact)).toBe(before.length);
  },
);

test("one redactor neither hides nor holds back the secrets of another", () => {
  const [ada, bo] = [redactorOf("token-of-ada"), redactorOf("key-of-bo")];
  expect([ada, bo].map((redact) => redact("token-of-ada"))).toEqual(["[secret]", "token-of-ada"]);
  const both = combinedRedactor([ada, bo]);
  expect([ada, bo, both].map((redact) => startOfPartialSecret("a token-of", redact))).toEqual([
    2, 10, 2,
  ]);
});

test("an escaped secret that contains another is hidden whole", () => {
  expect(redactorOf("inner123", "outer/inner123")("outer\\/inner123")).toBe("[secret]");
});

test("a secret is hidden where a backslash before it looks like an escape", () => {
  expect(redactorOf("token12345")("C:\\token12345")).toBe("C:\\[secret]");
});
