// What a guided model's steps guarantee, whatever the model. The engine here is scripted, and its
// tokens are characters. `npm run bench:local` measures a real one.
import { expect, test } from "vitest";
import { isLooping } from "../src/engine.ts";
import { Replier } from "../src/replier.ts";

const TEMPLATE = "{% for m in messages %}[{{ m.role }}]{{ m.content }}{% endfor %}[assistant]";
const text = { type: "string" };
const object = (properties, required) => ({ type: "object", properties, required });
const how = { enum: ["new", "add", "replace"], default: "new" };
const TIDE = { name: "tide", readOnly: true, parameters: object({ port: text }, ["port"]) };
const LOG = {
  name: "log",
  readOnly: false,
  parameters: object({ page: text, entry: text, how }, ["page", "entry"]),
};
const ENTRY = { page: "May", entry: "High at six" };

const decode = (tokens) => String.fromCodePoint(...tokens);
const call = (name, args) => ({ name, arguments: args });
const user = (content) => ({ role: "user", content });
const exchange = (made, content, { isError = false, said = "" } = {}) => [
  { role: "assistant", content: said, tool_calls: [{ type: "function", function: made }] },
  { role: "tool", content, isError },
];

/**
 * One reply. `suits` has the words that are likely under each tool, `labels` the labels that the
 * model prefers, `writes` its calls to each tool, and `doubts` the surprisal of any value in them.
 * `kinds` gives the label of any message or setting for which that differs from `labels`, and `place`
 * is the name that the model finds in a message.
 */
async function reply(
  messages,
  { suits, labels = [], kinds = {}, place = "none", writes = {}, doubts = {}, tools = [TIDE, LOG] },
) {
  const [prompts, grammars] = [[], []];
  const engine = {
    contextTokens: 8192,
    weights: {
      fileInfo: { metadata: { tokenizer: { chat_template: TEMPLATE } } },
      tokens: {},
      tokenize: (all) => Array.from(all, (character) => character.codePointAt(0)),
      iterateAllTokens: () => [],
    },
    async score({ tokens }, next) {
      const kind = kinds[/(?:Message|Setting): (.*)\n\w+:$/.exec(decode(tokens))?.[1]];
      return (kind ? [kind] : labels).includes(decode(next).trim()) ? 0 : -5;
    },
    async scoreAlong({ tokens }, next) {
      if (decode(tokens).endsWith("Tasks:")) return next.map(() => 0);
      const words =
        suits[
          decode(tokens)
            .match(/(?<=Tool: )\w+/g)
            .at(-1)
        ];
      const start = words ? decode(next).indexOf(words) : -1;
      return next.map((_, at) => (start >= 0 && at >= start && at < start + words.length ? 0 : -2));
    },
    async generate({ tokens }, { grammar, onText }) {
      if (decode(tokens).endsWith("Day:")) return { text: ` ${labels[0]}\n` };
      if (decode(tokens).endsWith("Name:")) return { text: ` ${place}\n`, surprisals: [] };
      prompts.push(decode(tokens));
      if (!grammar) {
        onText(" see.\nMore");
        return { text: " see.\nMore", surprisals: [] };
      }
      grammars.push(grammar);
      const name = /<tools>\[\{"name":"(\w+)"/.exec(prompts.at(-1))[1];
      const calls = [writes[name]].flat().map((args) => JSON.stringify(call(name, args)));
      const written = `${calls.join(", ").replace(/([:,])(?=["{\d]|true)/g, "$1 ")}]`;
      const surprisals = Object.entries(doubts).map(([value, surprisal]) => ({
        end: written.indexOf(value) + value.length,
        surprisal,
      }));
      return { text: written, surprisals };
    },
  };
  const { text: said, calls } = await new Replier(engine).reply(messages, tools, { onText() {} });
  return { said, calls, prompts, grammars };
}

const LOGS = { suits: { log: "the log page" }, writes: { log: ENTRY } };

test.for([
  ["add", [call("log", ENTRY)]],
  ["answer", []],
  ["ignore", []],
])("a message to %s that suits a tool that writes gives %j", async ([kind, expected]) => {
  const { calls } = await reply([user("the log page")], { ...LOGS, labels: [kind] });
  expect(calls).toEqual(expected);
});

test.for([
  ["changes", []],
  ["reads", [call("log", ENTRY)]],
])("a question reaches a tool with no marks only if it reads: %s", async ([effect, expected]) => {
  const tools = [{ ...LOG, readOnly: undefined }];
  const { calls } = await reply([user("the log page")], {
    ...LOGS,
    tools,
    labels: ["answer", effect],
  });
  expect(calls).toEqual(expected);
});

test.for(["", " \n"])("a change with the value %j is not made, and says so", async (entry) => {
  const writes = { log: { page: "May", entry, how: "replace" } };
  const outcome = await reply([user("the log page")], { ...LOGS, writes, labels: ["add"] });
  expect(outcome).toMatchObject({ calls: [], said: expect.stringContaining("haven't changed") });
});

test("a change leaves out an optional blank, and keeps a doubtful switch that is harmless", async () => {
  const properties = { ...LOG.parameters.properties, by: text, dryRun: { default: false } };
  const script = {
    ...LOGS,
    tools: [{ ...LOG, parameters: { ...LOG.parameters, properties } }],
    writes: { log: { ...ENTRY, by: "", dryRun: true } },
    doubts: { true: 1 },
  };
  const sent = async (effect) =>
    (await reply([user("the log page")], { ...script, labels: ["add", effect] })).calls;
  expect(await sent("neither")).toEqual([call("log", { ...ENTRY, dryRun: true })]);
  expect(await sent("destroys")).toEqual([call("log", ENTRY)]);
});

test.for([
  ["Cancelled.\nNothing was saved.", '"Cancelled. Nothing was saved."'],
  ["x".repeat(201), `"${"x".repeat(200)}…"`],
])("the answer after a change quotes result %#, and claims no more", async ([result, quoted]) => {
  const messages = [user("the log page"), ...exchange(call("log", ENTRY), result)];
  const { said } = await reply(messages, { ...LOGS, labels: ["add"] });
  expect(said).toBe(`I called log, and it answered ${quoted}.`);
});

test.for([
  ["the log page", [call("wipe", { page: "May" })]],
  [undefined, []],
])("a change that the model prefers, and that suits %j, gives %j", async ([words, expected]) => {
  const wipe = { ...LOG, name: "wipe", parameters: object({ page: text }, ["page"]) };
  const { calls } = await reply([user("the log page")], {
    suits: { log: "the log page", wipe: words },
    tools: [LOG, wipe],
    writes: { log: ENTRY, wipe: { page: "May" } },
    labels: ["add", "wipe"],
    // With no message, the model favours neither tool.
    kinds: { "N/A": "none" },
  });
  expect(calls).toEqual(expected);
});

test("a change whose text the model made up is not made", async () => {
  const doubts = { six: 9 };
  const outcome = await reply([user("the log page")], { ...LOGS, doubts, labels: ["add"] });
  expect(outcome).toMatchObject({ calls: [], said: expect.stringContaining("haven't changed") });
});

test("a guessed number is left out, with the one that was written to match it", async () => {
  const number = { type: "number" };
  const { calls } = await reply([user("tide at Hull")], {
    suits: { tide: "tide at Hull" },
    tools: [{ ...TIDE, parameters: object({ port: text, north: number, west: number }, ["port"]) }],
    writes: { tide: { port: "Hull", north: 53, west: 1 } },
    doubts: { 53: 1 },
  });
  expect(calls).toEqual([call("tide", { port: "Hull" })]);
});

test("one reply changes each thing once", async () => {
  const other = { ...ENTRY, page: "June" };
  const writes = { log: [ENTRY, { ...ENTRY, entry: "Low" }, other] };
  const { calls } = await reply([user("the log page")], { ...LOGS, writes, labels: ["add"] });
  expect(calls).toEqual([call("log", ENTRY), call("log", other)]);
});

test.for([
  [0.1, "destroys", "replace"],
  [0.3, "destroys", undefined],
  [0.3, "neither", "replace"],
  [0.6, "neither", undefined],
])("a setting with a surprisal of %d that %s is sent as %s", async ([doubt, effect, sent]) => {
  const { calls } = await reply([user("the log page")], {
    ...LOGS,
    writes: { log: { ...ENTRY, how: "replace" } },
    doubts: { replace: doubt, six: 1 },
    labels: ["add", effect],
  });
  expect(calls).toEqual([call("log", { ...ENTRY, how: sent })]);
});

/** The calls for a message, where `log` takes a title and the model knows what its choices do. */
async function stored(written, labels, { key = "title", usual = "new", place = "none" } = {}) {
  const properties = { [key]: text, entry: text, how: { ...how, default: usual } };
  const { calls } = await reply([user("the log page, none other")], {
    ...LOGS,
    tools: [TIDE, { ...LOG, parameters: object(properties, [key, "entry"]) }],
    writes: { log: written },
    kinds: { '"how": "replace"': "destroys", '"how": "add"': "adds" },
    labels,
    place,
  });
  return calls.map((each) => each.arguments);
}
const TITLED = { title: "May", entry: "High at six" };

test.for([
  ["replace", "overwrite", "replace"],
  ["replace", "append", "add"],
  ["new", "overwrite", "add"],
  ["new", "append", "add"],
  ["add", "create", "new"],
])("a call that says %s, for a message that says %s, is sent as %s", async ([how, said, sent]) => {
  expect(await stored({ ...TITLED, how }, ["send", said])).toEqual([{ ...TITLED, how: sent }]);
});

test("the place that the model finds in a message is never what gets replaced", async () => {
  const written = { ...TITLED, how: "replace" };
  expect(await stored(written, ["send", "overwrite"], { place: "log page" })).toEqual([written]);
});

test("a text is not written again to take a line out, and two additions to it are both made", async () => {
  expect(await stored({ ...TITLED, how: "replace" }, ["remove"])).toEqual([]);
  const both = [TITLED, { ...TITLED, entry: "Low" }];
  expect(await stored(both, ["send"])).toEqual(both.map((each) => ({ ...each, how: "add" })));
});

test.for([
  ["Tides", "log page", "log page"],
  ["the log page", "log page", "log page"],
  ["Log page", "log page", "Log page"],
  ["log-page.md", "log page", "log-page.md"],
  ["log", "log page", "log page"],
  ["other", "log page", "other"],
  ["log page", "log", "log page"],
  ["Tides", "diary", "Tides"],
  ["Tides", "none", "Tides"],
])("text for %s, where the place seems to be %s, goes to %s", async ([title, place, sent]) => {
  expect(await stored({ ...TITLED, title }, ["send"], { place })).toEqual([
    { ...TITLED, title: sent, how: "add" },
  ]);
});

test.for([
  ["source", "new"],
  ["title", "replace"],
])(
  "a tool that takes a %s, and whose default is %s, gets the call as written",
  async ([key, usual]) => {
    const written = { [key]: "May", entry: "High at six" };
    expect(await stored(written, ["send"], { key, usual, place: "log page" })).toEqual([written]);
  },
);

test.for([
  ["High water at 6", 1],
  ["High water at 7", 0],
  ["A depth of 1200 feet", 1],
  ["07:00", 1],
])("where the user said 6 and 1,200, the text %j makes %d changes", async ([entry, count]) => {
  const script = { ...LOGS, writes: { log: { ...ENTRY, entry } }, labels: ["add"] };
  expect((await reply([user("the log page 6 1,200")], script)).calls).toHaveLength(count);
});

test.for([
  ["remove", [call("wipe", { page: "May" })]],
  ["add", [call("log", ENTRY)]],
])("a message to %s, that best suits a tool that removes, gives %j", async ([label, expected]) => {
  const wipe = {
    ...LOG,
    name: "wipe",
    description: "Wipe",
    parameters: object({ page: text }, ["page"]),
  };
  const { calls } = await reply([user("the log page")], {
    suits: { log: "he log page", wipe: "the log page" },
    tools: [LOG, wipe],
    writes: { log: ENTRY, wipe: { page: "May" } },
    labels: [label],
    kinds: { "wipe: Wipe": "remove" },
  });
  expect(calls).toEqual(expected);
});

const BOTH = {
  suits: { tide: "tide at Hull", log: "then log it all" },
  writes: { tide: { port: "Hull" }, log: ENTRY },
  labels: ["add"],
};
const ASKED = user("tide at Hull then log it all");
const LOOK_UP = call("tide", { port: "Hull" });

test("two tasks are done in order, and the second is given the first one's result", async () => {
  expect((await reply([ASKED], BOTH)).calls).toEqual([LOOK_UP]);

  const found = [ASKED, ...exchange(LOOK_UP, "High at six")];
  const second = await reply(found, BOTH);
  expect(second.calls).toEqual([call("log", ENTRY)]);
  expect(second.prompts.at(-1)).toMatch(/High at six.*then log it all/s);

  const logged = exchange(second.calls[0], "Logged", { said: second.said });
  expect(await reply([...found, ...logged], BOTH)).toMatchObject({
    calls: [],
    said: 'I called log, and it answered "Logged".',
  });
});

test.for([
  ["I meant Ayr", "follow-up", [call("tide", { port: "Ayr" })]],
  ["I meant Ayr", "new", []],
  ["tide at Hull, thanks", "closing", []],
])("after a look-up, %j as a %s gives %j", async ([line, kind, expected]) => {
  const before = [user("tide at Hull"), ...exchange(LOOK_UP, "High at six")];
  const script = { ...BOTH, writes: { tide: { port: "Ayr" } }, labels: [kind, "answer"] };
  expect((await reply([...before, user(line)], script)).calls).toEqual(expected);
});

test.for([
  ['No port matches "Hull".', []],
  ['For "Hull": Hull Roads', [call("chart", { port: "Hull" })]],
])(
  "after the result %j, the tool that the description names gets %j",
  async ([result, expected]) => {
    const tools = [
      { ...TIDE, description: "Then call chart" },
      { ...TIDE, name: "chart" },
    ];
    const script = { ...BOTH, tools, writes: { chart: { port: "Hull" } } };
    const { calls } = await reply([user("tide at Hull"), ...exchange(LOOK_UP, result)], script);
    expect(calls).toEqual(expected);
  },
);

test("thanks with a command are no closing", async () => {
  const messages = [user("tide at Hull"), ...exchange(LOOK_UP, "High"), user("the log page")];
  const { calls } = await reply(messages, { ...LOGS, labels: ["closing", "add"] });
  expect(calls).toEqual([call("log", ENTRY)]);
});

test("a second try can choose only a name that was listed, and the tool is shown unchanged", async () => {
  const messages = [
    user("tide at Hull"),
    ...exchange(call("ports", { near: "Hull" }), "- Spurn: east of Hull\n- Goole"),
    ...exchange(LOOK_UP, "- No such port", { isError: true }),
  ];
  const { grammars, prompts } = await reply(messages, BOTH);
  expect(grammars[0].match(/Spurn|east|Goole|No such/g)).toEqual(["Spurn", "Goole"]);
  expect(/<tools>.*<\/tools>/.exec(prompts[0])[0]).not.toContain("Spurn");

  const numbered = { ...TIDE, parameters: object({ port: { type: "integer" } }, ["port"]) };
  expect((await reply(messages, { ...BOTH, tools: [numbered] })).grammars[0]).not.toContain(
    "Spurn",
  );
});

test("a part that reads as a command changes nothing if the whole is a question", async () => {
  const asked = [user("then log it all tide at Hull")];
  const suits = { ...BOTH.suits, log: "then log it" };
  expect((await reply(asked, { ...BOTH, suits })).calls).toEqual([call("log", ENTRY)]);
  const kinds = { [asked[0].content]: "answer" };
  expect((await reply(asked, { ...BOTH, suits, kinds })).calls).toEqual([LOOK_UP]);
});

test("after a failure, the second task is not begun and the answer is an apology", async () => {
  const failed = [ASKED, ...exchange(LOOK_UP, "No such port", { isError: true })];
  const { calls, said } = await reply(failed, BOTH);
  expect([calls, said]).toEqual([[], expect.stringMatching(/^Sorry, I couldn't/)]);
});

test("a second task that gets no call is named", async () => {
  const writes = { log: { ...ENTRY, entry: "" } };
  const { said } = await reply([ASKED, ...exchange(LOOK_UP, "High at six")], { ...BOTH, writes });
  expect(said).toContain("I haven't done this part: then log it all");
});

test.for([
  ["add", true],
  ["answer", false],
])(
  "whether a message to %s that was only looked up says that nothing changed",
  async ([kind, says]) => {
    const messages = [user("tide at Hull, high and low"), ...exchange(LOOK_UP, "High at six")];
    const suits = { tide: "tide at Hull, high and low", log: "Hull" };
    const { said } = await reply(messages, { suits, labels: [kind] });
    expect(said.includes("haven't changed")).toBe(says);
  },
);

const FIND = { ...TIDE, name: "find", findsTools: true };
const SEARCHES = { ...BOTH, tools: [FIND, TIDE, LOG] };
const LIST = "Some tools:\nlog: Writes in the log";

test.for([
  ["find", [call("log", ENTRY)]],
  ["tide", []],
])("only a search for tools can list tools: after %s comes %j", async ([name, expected]) => {
  const suits = { tide: "tide at Hull, high and low", log: "tide at" };
  const messages = [user(suits.tide), ...exchange(call(name, { port: "Hull" }), LIST)];
  expect((await reply(messages, { ...SEARCHES, suits })).calls).toEqual(expected);
});

test.for([
  ["tide", 1, /^ ?see/],
  ["tide", 2, /^ ?see/],
  ["find", 1, /^Sorry, I couldn't/],
])(
  "after a result of %s, %d failed calls are answered with %s",
  async ([name, count, expected]) => {
    const failed = exchange(call("log", ENTRY), "No such page", { isError: true });
    const messages = [user("tide at Hull"), ...exchange(call(name, { port: "Hull" }), LIST)];
    const { said } = await reply([...messages, ...Array(count).fill(failed).flat()], SEARCHES);
    expect(said).toMatch(expected);
  },
);

test.for([
  ["Wednesday", "2028-03-01"],
  ["tomorrow", "2028-02-26"],
  ["friday", "2028-03-03"],
  ["last Monday", "2028-02-21"],
  ["none", "2028-02-25"],
])("where the day is %s, a tool that takes a date is shown only %s", async ([day, date]) => {
  const notes = ["Be brief.", "Today is Fri Feb 25 2028 (2028-02-25)."];
  const messages = [...notes.map((content) => ({ role: "system", content })), user("tide at Hull")];
  const tools = [{ ...TIDE, description: "The tide on a date" }];
  const { prompts } = await reply(messages, { ...BOTH, tools, labels: [day] });
  expect(prompts[0].match(/\d{4}-\d\d-\d\d/g)).toEqual([date]);
});

test.for([
  [`So: ${"The result is the same. ".repeat(20)}`, true],
  ["=".repeat(400), true],
  [`So: ${"The result is the same. ".repeat(3)}`, false],
  [Array.from({ length: 100 }, (_, n) => `${n}. The same line\n`).join(""), false],
  [`${"Again. ".repeat(100)}That is all.`, false],
])("whether text %# is looping", ([written, expected]) => {
  expect(isLooping(written)).toBe(expected);
});
