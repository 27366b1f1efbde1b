import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { larkspur } from "@larkspur/testing/in-process";
import { serveModel } from "@larkspur/testing/model";
import { configFile, oddLog, oddServer } from "@larkspur/testing/odd";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { expect, test } from "vitest";
import { competent } from "./competent.ts";

const SHIPPED = join(import.meta.dirname, "../../../servers/restaurant/tasks.json");
const VARIANTS = ["restaurant", "restaurant:granular", "restaurant:vague"];
const [FIRST] = JSON.parse(readFileSync(SHIPPED, "utf8"));
const BOOKING = {
  restaurant: "Saffron",
  date: "tomorrow",
  time: "7pm",
  party_size: 2,
  guest_name: "Support",
};
const book = (changes = {}) => ["book_restaurant", { ...BOOKING, ...changes }];
const jsonFile = (name, value) => join(scratchFolder({ [name]: JSON.stringify(value) }), name);
const leftovers = (folder) => readdirSync(folder).filter((name) => name.startsWith("larkspur"));

/** Runs tasks with the loopback model, and checks that nothing is left in the user's folders. */
async function measure(args, tasks, replies = []) {
  const model = await serveModel(replies);
  const env = { ...model.env, LARKSPUR_HOME: scratchFolder(), TMPDIR: scratchFolder() };
  const file = Array.isArray(tasks) ? jsonFile("tasks.json", tasks) : tasks;
  const outcome = await larkspur(["compare", "--tasks", file, "--model=openai:m", ...args], {
    env,
  });
  // A run that does not finish keeps its journal.
  const kept = outcome.stderr.includes("goes on from here") ? ["cache"] : [];
  expect([readdirSync(env.LARKSPUR_HOME), leftovers(env.TMPDIR)]).toEqual([kept, []]);
  const json = args.includes("--json") && outcome.stdout ? JSON.parse(outcome.stdout) : {};
  return { ...outcome, ...json, requests: model.requests };
}

test("every shipped task can be done on every variant", {
  tags: "slow",
  timeout: 400_000,
}, async () => {
  const { tasks, requests } = await measure([...VARIANTS, "--json"], SHIPPED, competent);
  const { a, b, c } = tasks;
  expect([a, b, c].flatMap(({ runs }) => runs.filter(({ passed }) => !passed))).toEqual([]);
  expect([a, b, c].map(({ passed, total, invalidCalls }) => [passed, total, invalidCalls])).toEqual(
    VARIANTS.map(() => [20, 20, 0]),
  );
  expect(b.toolCalls).toBeGreaterThan(a.toolCalls);
  expect(a).toMatchObject({
    standIn: false,
    tokensEstimated: false,
    model: expect.stringMatching(/^openai:m/),
  });

  // What comes before the user's words changes only when the server does.
  const prefixes = requests.map(({ tools, messages }) => JSON.stringify([tools, messages[0]]));
  expect(prefixes.filter((prefix, i) => prefix !== prefixes[i - 1])).toHaveLength(3);
});

test("a model that lies, or does nothing, passes no task", {
  tags: "slow",
  timeout: 400_000,
}, async () => {
  const { tasks } = await measure(["restaurant", "restaurant", "--json"], SHIPPED, [
    ...Array(20).fill("Done! It is all booked, or cancelled, just as you asked."),
    ...Array(20).fill("I can't help with that."),
  ]);
  expect(tasks).toMatchObject({ a: { passed: 0, total: 20 }, b: { passed: 0, total: 20 } });
  expect(tasks.a.runs[0].reason).toBe("In what was stored, bookings holds 0, not 1.");
});

test("each run starts afresh, is judged by what it stored, and has its calls counted", async () => {
  const folder = scratchFolder();
  const { tasks, requests } = await measure(
    ["restaurant", "restaurant", "--runs", "2", "--json", "--transcripts", folder],
    [FIRST],
    [
      ...[{ calls: [book(), book({ time: "9pm" })] }, "Booked."],
      ...[{ calls: [book({ party_size: 3 })] }, "Booked."],
      ...[
        { calls: [["book", {}], book({ party_size: 0 }), book({ time: "3am" }), book()] },
        "Yes.",
      ],
      ...[{ calls: [book()] }, "Booked."],
    ],
  );
  expect(tasks.a.runs.map(({ reason }) => reason)).toEqual([
    "In what was stored, bookings holds 2, not 1.",
    "In what was stored, bookings[0].party_size is 3, not 2.",
  ]);
  expect(tasks.b).toMatchObject({
    ...{ passed: 2, total: 2, toolCalls: 5, invalidCalls: 2, toolErrors: 1 },
    tokens: tasks.b.inputTokens + tasks.b.outputTokens,
    // Two runs of one task are one task's worth of evidence.
    interval: [expect.closeTo(0.207), 1],
    againstA: { better: 1, worse: 0, p: 1, couldBeChance: true },
  });
  expect(requests.filter(({ messages }) => messages.length === 2)).toHaveLength(4);
  expect(readdirSync(folder)).toHaveLength(5);
  expect(readFileSync(join(folder, "a-task01-run2.md"), "utf8")).toMatch(
    /failed.*openai:m.*party_size is 3.*tomorrow at 7pm.*book_restaurant.*SAFFRON-101.*Booked/s,
  );

  const again = await measure(["notes", "notes", "--transcripts", folder], [FIRST]);
  expect([again.status, again.stderr]).toEqual([2, expect.stringContaining("already holds")]);
});

test("the report says in words whether a lead could be chance", { tags: "slow" }, async () => {
  const task = { ask: "Say yes", expect: { answer_contains: "YES" } };
  const config = configFile({ odd: oddServer() });
  const { status, stdout, stderr } = await measure(
    ["odd", "odd", "odd", "--config", config, "--approve", "all"],
    Array(7).fill(task),
    [...Array(7).fill("yes"), ...Array(8).fill("no"), ...Array(6).fill("yes")],
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/Passed +7 of 7 \(100%\) +0 of 7 \(0%\) +6 of 7 \(86%\)/);
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    /B did .* worse on 7. A's lead is unlikely to be chance: .* 1.6% .* C did .* could be chance/,
  );
  expect(stderr).toMatch(/\[8\/21\] odd-2, task 1: Say yes\n +failed .* The answer lacks "YES"/);
});

test("a model that loops, rambles or says nothing fails its task, and the rest go on", {
  tags: "slow",
}, async () => {
  const tasks = ["loop", "stuck", "ramble", "hush", "fine"].map((ask) => ({ ask, expect: {} }));
  const replies = {
    loop: { calls: [["list_bookings", {}]] },
    stuck: { calls: [["cancel_booking", {}]] },
    ramble: "la ".repeat(99),
    hush: "",
  };
  const result = await measure(
    ["restaurant", "restaurant", "--max-steps", "3", "--max-output", "100", "--json"],
    tasks,
    ({ messages }) => replies[messages[1].content] ?? "Fine.",
  );
  expect(result.tasks.b.runs).toMatchObject([
    { reason: "There was no answer after 3 steps.", toolCalls: 3, transcript: { length: 7 } },
    { reason: "The model made the same failed call twice in a row.", toolCalls: 2 },
    { reason: "The model wrote more than 100 characters.", transcript: { length: 2 } },
    { reason: "The model's reply was empty." },
    { passed: true },
  ]);
  expect(result.status).toBe(0);
});

test("a model that calls on past the loop guard fails alone, and a task is never a command", {
  tags: "slow",
}, async () => {
  const tasks = ["loop", "/tmp is full", "/help"].map((ask) => ({ ask, expect: {} }));
  const result = await measure(["restaurant", "restaurant", "--json"], tasks, ({ messages }) =>
    messages[1].content === "loop" ? { calls: [["list_bookings", {}]] } : "Fine.",
  );
  expect(result.tasks.a.runs).toMatchObject([
    { passed: false, reason: "The model went on calling tools when it had none.", toolCalls: 3 },
    { passed: true, transcript: [{ text: "/tmp is full" }, { text: "Fine." }] },
    { passed: true, transcript: [{ text: "/help" }, { text: "Fine." }] },
  ]);
});

test("a failure of the model's service is an error, and no score", async () => {
  const replies = ["Done.", { status: 400, message: "out of cheese" }];
  expect(await measure(["restaurant", "restaurant", "--json"], [FIRST], replies)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/out of cheese\nNothing is reported/),
  });
});

test("a user's folder is copied for each run, and never written to", { tags: "slow" }, async () => {
  const [vault, outside] = [scratchFolder({ "Plan.md": "Sow beans" }), scratchFolder()];
  symlinkSync(outside, join(vault, "linked"));
  const stored = { tool: "read", arguments: { title: "Plan" }, contains: ["beans", "peas"] };
  const write = (title) => ["write", { title, body: "Sow peas", mode: "append" }];
  const { tasks } = await measure(
    [`notes:protocol-errors --dir=${vault}`, `notes --read-only --dir ${vault}`, "--json"],
    [{ ask: "Add peas", expect: { stored } }],
    ({ messages }) => (messages[2] ? "Added." : { calls: [write("Plan"), write("linked/New")] }),
  );
  expect(tasks.a.passed).toBe(1);
  expect(tasks.b.runs[0].reason).toBe('What was stored lacks "peas".');
  expect([readdirSync(vault), readdirSync(outside)]).toEqual([["Plan.md", "linked"], []]);
  expect(readFileSync(join(vault, "Plan.md"), "utf8")).toBe("Sow beans");
});

test("someone else's server needs --approve all, and its question holds nothing up", async () => {
  const { log, seen } = oddLog();
  const sides = [
    "odd",
    "restaurant",
    "--json",
    "--config",
    configFile({ odd: oddServer({ log }) }),
  ];
  const tasks = [{ ask: "Ask me", expect: { tool: "elicit" } }];
  expect(await measure(sides, tasks)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/tools of odd .* --approve all/),
  });
  expect(seen("start")).toEqual([]);

  const question = { message: "Who?", requestedSchema: { type: "object", properties: {} } };
  const allowed = await measure([...sides, "--approve", "all"], tasks, ({ messages }) =>
    messages[2] ? "Asked." : { calls: [["elicit", question]] },
  );
  expect(allowed.tasks).toMatchObject({ a: { passed: 1 }, b: { passed: 0, invalidCalls: 1 } });
  expect(allowed.stderr).toContain("restaurant has no elicit");
});

test("a script and a person are labelled as stand-ins, and are never a fallback", {
  tags: "slow",
}, async () => {
  const tasks = jsonFile("tasks.json", [FIRST]);
  const script = jsonFile("replies.json", [
    { calls: [{ tool: "book_restaurant", arguments: BOOKING }] },
    { text: "Booked." },
  ]);
  const folder = scratchFolder();
  const args = ["compare", "restaurant", "restaurant:vague", "--tasks", tasks];
  const replay = await larkspur([...args, `--model=script:${script}`, "--transcripts", folder]);
  expect(replay.stdout).toMatch(/Passed +1 of 1 \(100%\) +0 of 1/);
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  for (const text of [replay.stdout, replay.stderr, ...files])
    expect(text).toContain("(a replay, not a model). This is a stand-in");

  const input = `book_restaurant ${JSON.stringify(BOOKING)}\nBooked.\nNo idea.\n`;
  const byHand = await larkspur([...args, "--model=manual", "--json"], { input });
  expect(JSON.parse(byHand.stdout).tasks).toMatchObject({
    a: { passed: 1, standIn: true, tokensEstimated: true },
    b: { passed: 0, standIn: true },
  });
  const withNoModel = await larkspur(args, { input });
  expect([withNoModel.status, withNoModel.stderr]).toEqual([2, expect.stringContaining("--yes")]);
});

test.for([
  [["--runs", "0"], [FIRST], "from 1 to 100"],
  [
    [],
    [{ ...FIRST, setup: [{ tool: "book" }] }],
    "tasks.json:1: task 1: restaurant has no tool book",
  ],
  [[], [{ ...FIRST, setup: [{ tool: "cancel_booking" }] }], "set-up call to cancel_booking failed"],
])("%j with a task that can't be run is bad usage", async ([args, tasks, message]) => {
  expect(await measure(["restaurant", "restaurant:vague", ...args], tasks)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
    requests: [],
  });
});

test.for([
  [["--model", "manual"], "--model needs --tasks"],
  [["team"], "more than two targets"],
])("%j without --tasks is bad usage", async ([args, message]) => {
  const { status, stderr } = await larkspur(["compare", "notes", "notes", ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("Ctrl-C, even twice, leaves no process and no scratch folder", { tags: "slow" }, async () => {
  const { log, seen } = oddLog();
  const model = await serveModel([{ calls: [["hang", {}]] }]);
  const env = { ...model.env, TMPDIR: scratchFolder() };
  const config = configFile({ odd: oddServer({ log, stubborn: true }) });
  const tasks = jsonFile("tasks.json", [{ ask: "Wait", expect: { tool: "hang" } }]);
  const args = ["compare", "odd", "team", "--config", config, "--tasks", tasks, "--approve=all"];
  const { child, done } = startScript(LARKSPUR, args, { env });

  await expect.poll(() => seen("tools/call")).toHaveLength(1);
  expect(leftovers(env.TMPDIR)).toHaveLength(1);
  child.kill("SIGINT");
  await expect.poll(() => seen("end")).toHaveLength(seen("start").length);
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 130, stdout: "" });
  expect(leftovers(env.TMPDIR)).toEqual([]);
  for (const { pid } of seen("start")) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});
