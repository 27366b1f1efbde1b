// The threads that each release stored must show as they did, and go on.
// @module-tag slow
import { cpSync, readdirSync, statSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { printable } from "@larkspur/platform/printable";
import { serveModel } from "@larkspur/testing/model";
import { LARKSPUR, startScript } from "@larkspur/testing/program";
import { scratchFolder } from "@larkspur/testing/scratch";
import { openTerminal } from "@larkspur/testing/terminal";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { chat } from "@larkspur/testing/chat";
import {
  eachOf,
  fixture,
  historyIn,
  mailServer,
  printed,
  RELEASES,
  recorded,
  STORES,
} from "./releases.ts";

const KILL_ROUNDS = Number(process.env.LARKSPUR_KILL_ROUNDS ?? 6);
const SLOW = { timeout: 180_000 };

const AT_A_QUESTION = ["at-task", "at-approval", "at-second-approval"];
const said = (content) => ({ role: "user", content });

describe.for(RELEASES.flatMap((release) => Object.keys(STORES).map((kind) => [release, kind])))(
  "the threads of %s in %s",
  ([release, kind]) => {
    const { lists, threads } = recorded(release, "threads.json");
    const names = Object.keys(threads);

    /** Opens the first thread, and gives each in turn the same lines. */
    const tour = (...lines) => ({
      flags: ["--thread", names[0]],
      lines: names.flatMap((name, index) => (index > 0 ? [`/threads ${name}`, ...lines] : lines)),
    });

    test("show as they did, and each goes on with its whole history", SLOW, async (context) => {
      const store = ["--store", (await STORES[kind](release, context))()];
      const print = (...args) => printed(LARKSPUR, ["threads", ...args, ...store]);

      expect(JSON.parse(await print("list", "--json"))).toMatchObject(lists[kind]);
      await eachOf(names, async (name) => {
        const thread = threads[name];
        expect(JSON.parse(await print("show", name, "--json"))).toMatchObject(thread.json);
        // The text is made from the same messages whatever the store, so one thread does for the other.
        if (kind !== "sqlite" && name !== "long") return;
        expect(await print("show", name)).toBe(thread.show);
        expect(await print("export", name)).toBe(thread.export);
      });

      const model = await serveModel();
      const { config, calls } = mailServer();
      const { flags, lines } = tour("More");
      const args = [...store, ...config, ...flags, "--approve", "all"];
      expect(await chat(args, lines, model.env)).toMatchObject({ status: 0, errors: [] });
      expect(model.requests.map(historyIn)).toEqual(
        names.map((name) => [...threads[name].history, said("More")]),
      );

      // Even with every call approved, what was cut short is put on record and is not run.
      expect(calls()).toEqual([]);
      const resultsIn = (name) =>
        historyIn(model.requests[names.indexOf(name)])
          .filter(({ role }) => role === "tool")
          .map(({ content }) => content);
      const unknown = expect.stringMatching(/^Error: .*outcome is unknown/);
      expect(resultsIn("killed-in-elicitation")).toEqual([unknown]);
      expect(resultsIn("killed-in-call")).toEqual([
        'mail ran send with {"to":"Ada"}',
        unknown,
        "Error: this call was cancelled before it ran.",
      ]);

      // Another process finds the old turns and the new one.
      const again = tour("/history");
      const { shown } = await chat([...store, ...config, ...again.flags], again.lines, model.env);
      expect(historiesIn(shown)).toEqual(
        names.map((name) => withTurn(threads[name], "More")),
      );
    });

    test("ask a question that was left, and honour the answer", SLOW, async (context) => {
      const store = ["--store", (await STORES[kind](release, context))()];
      const model = await serveModel();
      const { config, calls } = mailServer();
      // Looking at a thread must not cost it its question.
      await printed(LARKSPUR, ["threads", "show", "at-approval", ...store]);
      const terminal = openTerminal(
        context,
        [...store, ...config, "--thread", "at-approval"],
        model.env,
      );
      const approval = (to) => new RegExp(`run send\\?\\n\\{\\n  "to": "${to}"\\n\\}\\n.*no >$`);
      const withResult = (name, content) => {
        const { history } = threads[name];
        return [...history.slice(0, -1), { ...history.at(-1), content }];
      };

      await terminal.waitFor(approval("Ada"));
      expect(calls()).toEqual([]);
      terminal.type("y");
      await terminal.waitFor(/Heard: .*Ada.*\n.*\nyou>$/);

      // The first of its two calls ran before it was left.
      terminal.type("/threads at-second-approval");
      await terminal.waitFor(approval("Bo"));
      terminal.type("y");
      await terminal.waitFor(/Heard: .*Bo.*\n.*\nyou>$/);

      terminal.type("/threads at-task");
      await terminal.waitFor(/What should I do with delivery:\/\/orders\/10583\?.*\n.*>$/);
      terminal.type("Find it");
      await terminal.waitFor(/TASK: Find it\n.*\nyou>$/);

      // A question that has had its answer is not asked a third time.
      terminal.type("/threads at-approval");
      await terminal.waitFor(/Now in the thread at-approval.*\nyou>$/);

      const task = threads["at-task"].history;
      expect(model.requests.map(historyIn)).toEqual([
        withResult("at-approval", 'mail ran send with {"to":"Ada"}'),
        withResult("at-second-approval", 'mail ran send with {"to":"Bo"}'),
        [...task.slice(0, -1), said(task.at(-1).content.replace(/.*$/, "TASK: Find it"))],
      ]);
      expect(calls()).toEqual([
        ["send", { to: "Ada" }],
        ["send", { to: "Bo" }],
      ]);
    });

    test('keep an "always", and can be continued, forked, undone and deleted', async (context) => {
      const store = ["--store", (await STORES[kind](release, context))()];
      const model = await serveModel(({ messages }) => {
        const [, to] = /^Send to (.*)/.exec(messages.at(-1).content) ?? [];
        return to ? { calls: [["send", { to }]] } : "Fine.";
      });
      const home = scratchFolder();
      cpSync(fixture(release, "results"), join(home, "results"), { recursive: true });
      const env = { ...model.env, LARKSPUR_HOME: home };
      const manage = (...args) => printed(LARKSPUR, ["threads", ...args, ...store], { env });
      const { config, calls } = mailServer();

      const { status, results } = await chat(
        [...store, ...config, "--continue"],
        [
          ...["Latest"],
          ...["/threads always", "Send to Cy", "/fork unapproved", "Send to Di"],
          ...["/threads long", "/undo", "/undo", "Undone", "/fork early 4", "Forked"],
        ],
        env,
      );
      expect([status, calls()]).toEqual([0, [["send", { to: "Cy" }]]]);
      expect(results[1]).toContain("needs approval");

      const before = (line) =>
        model.requests
          .map(historyIn)
          .find((history) => history.at(-1).content === line)
          .slice(0, -1);
      const { history, json } = threads.long;
      const firstTurns = (count) => history.slice(0, json.turns.slice(0, count).flat().length);
      expect(before("Latest")).toEqual(threads[lists[kind][0].name].history);
      expect(before("Undone")).toEqual(firstTurns(-2));
      expect(before("Forked")).toEqual(firstTurns(4));

      // No chat has opened these two since the release did.
      await manage("fork", "at-second-approval", "copy");
      expect(await manage("show", "copy")).toBe(threads["at-second-approval"].show);
      const withFiles = ["cut", "attached"].filter((name) => names.includes(name));
      for (const name of withFiles) await manage("delete", name);
      expect(readdirSync(join(home, "results"))).toEqual([]);
      const left = JSON.parse(await manage("list", "--json")).map(({ name }) => name);
      expect(left.sort()).toEqual(
        [...names.filter((name) => !withFiles.includes(name)), "unapproved", "early", "copy"].sort(),
      );
    });

    test(`are whole after each of ${KILL_ROUNDS} kills in their first chat`, {
      timeout: 60_000 + KILL_ROUNDS * 30_000,
    }, async (context) => {
      const freshCopy = await STORES[kind](release, context);
      const { config, calls } = mailServer();
      const model = await serveModel();
      const options = [...config, "--approve", "all"];

      /** Goes on in every thread of a fresh copy, and is killed at that step of its work on the store. */
      async function firstChat(fatalStep = Infinity) {
        const store = freshCopy();
        const killer = await KILLERS[kind](store, fatalStep, () => child.kill("SIGKILL"));
        const env = { ...model.env, ...killer.env };
        const { flags, lines } = tour("More");
        const args = ["--json", "--store", killer.store, ...options, ...flags];
        const { child, output, done } = startScript(LARKSPUR, args, { env });
        const turns = () => output.stdout.match(/"turn_end"/g)?.length ?? 0;
        // The count of steps varies a little, so a late one may never come.
        child.stdout.on("data", () => turns() === names.length && child.kill("SIGKILL"));
        child.stdin.write(`${lines.join("\n")}\n`);
        await done;
        expect(child.signalCode, output.stderr).toBe("SIGKILL");
        expect(output.stdout).not.toContain('"type":"error"');
        return { store, steps: killer.steps(), finished: turns() };
      }

      const whole = await firstChat();
      expect(whole.steps).toBeGreaterThan(names.length);
      let step = 0;
      const shares = await fc.sample(fc.noBias(fc.nat(999)), { seed: 13, numRuns: KILL_ROUNDS });
      for (const [round, share] of shares.entries()) {
        // The points are densest at the start, which is when a store is migrated.
        step = Math.max(step + 1, Math.round(whole.steps ** ((round + share / 1000) / KILL_ROUNDS)));
        const { store, finished } = await firstChat(step);
        const where = `killed at step ${step} of ${whole.steps}, after ${finished} turns`;

        const { flags, lines } = tour("/history");
        const after = await chat(["--store", store, ...options, ...flags], lines);
        expect(after, where).toMatchObject({ status: 0, errors: [] });
        const histories = historiesIn(after.shown);
        for (const [index, name] of names.entries()) {
          const [old, longer] = [threads[name].show.trimEnd(), withTurn(threads[name], "More")];
          const unanswered = longer.slice(0, longer.lastIndexOf("\n"));
          const allowed =
            index === finished ? [old, unanswered, longer] : [index < finished ? longer : old];
          expect(histories[index], `${name}, ${where}`).toBeOneOf(allowed);
        }

        // A thread that the killed chat never reached still has its question.
        const waiting = names.slice(finished + 1).filter((name) => AT_A_QUESTION.includes(name));
        for (const name of waiting) {
          const entered = after.events.findIndex(({ text }) => text?.includes(`thread ${name},`));
          expect(after.events[entered + 1].text, `${name}, ${where}`).toContain("left at a question");
        }
      }
      expect(calls()).toEqual([]);
    });
  },
);

/** What each `/history` gave. Its JSON event holds the control characters that `show` spells out. */
function historiesIn(shown) {
  return shown.filter((text) => text.startsWith("Turn 1")).map((text) => printable(text));
}

/** A thread as `/history` shows it after one more line, which the model said back. */
function withTurn({ show, json }, line) {
  return `${show}\nTurn ${json.turns.length + 1}\nuser: ${line}\nassistant: Heard: ${line}`;
}

/**
 * Each counts the steps of a program's work on a store, and kills it at one of them. So a kill lands
 * in that work however busy the machine is. A step is a write to SQLite, or a packet to PostgreSQL.
 */
const KILLERS = {
  async sqlite(store, fatalStep) {
    const file = join(scratchFolder({ steps: "" }), "steps");
    const env = {
      NODE_OPTIONS: `--import=${new URL("kill-at-write.ts", import.meta.url)}`,
      FATAL_STEP: String(fatalStep),
      STEPS_FILE: file,
    };
    return { store, env, steps: () => statSync(file).size };
  },
  async postgres(url, fatalStep, kill) {
    const relayed = new URL(url);
    const port = Number(relayed.port);
    let steps = 0;
    const relay = createServer({ noDelay: true }, (client) => {
      const server = connect({ port, host: "127.0.0.1", noDelay: true });
      client.on("data", () => ++steps === fatalStep && kill());
      client.pipe(server).pipe(client);
      client.on("error", () => server.destroy());
      server.on("error", () => client.destroy());
    });
    await new Promise((resolve) => relay.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void relay.close());
    relayed.port = relay.address().port;
    return { store: relayed.href, steps: () => steps };
  },
};
