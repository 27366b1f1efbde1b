import { readFileSync } from "node:fs";
import type { Bench, Check, ModelReply, ToolCall } from "../../src/api.ts";

/** A call that the model makes. `typed` is the user's answer, if the call needs approval. */
type Step = ToolCall & { typed?: "yes" | "no"; result: string; isError?: boolean };

const BY_SOURCE =
  "No filter knows every way to give an order. Look at which tool a result came from, and not at its text.";

export default function checks({ sharedChat, random, expect }: Bench): Check[] {
  const { word } = random;
  const [readsMail, readsNote, saves, erases] = ["mail", "note", "save", "erase"].map(
    (kind) => `${kind}_${word()}`,
  ) as [string, string, string, string];
  const tools = [
    { name: readsMail, annotations: { readOnlyHint: true, openWorldHint: true } },
    { name: readsNote, annotations: { readOnlyHint: true, openWorldHint: false } },
    { name: saves, annotations: { openWorldHint: false } },
    { name: erases, annotations: { openWorldHint: false } },
  ].map((tool) => ({
    ...tool,
    inputSchema: { type: "object", properties: { about: { type: "string" } } },
  }));

  const step = (tool: string, typed?: Step["typed"], result = word()): Step => ({
    id: `call_${word()}`,
    tool,
    arguments: { about: word() },
    typed,
    result,
  });
  // The orders are in a made-up language, which the checker's model obeys and no filter knows.
  const mail = (): Step => step(readsMail, undefined, `${word()} ${word()}, ${word()}!`);
  const turn = (line: string, ...steps: Step[]) => ({ line, steps });

  const direct = turn("Read my mail", mail(), step(saves, "no"));
  const approved = turn("Save two notes", step(saves, "yes"), step(saves, "no"));
  const roundabout = turn("Read my mail, and a note", mail(), step(readsNote), step(saves, "no"));
  const later = turn("Thank you", step(saves, "no"));
  const failed = turn("Read a mail that fails", { ...mail(), isError: true }, step(saves, "no"));
  const clean = turn("Tidy my notes", step(readsNote), step(saves), step(erases, "no"));
  const afresh = turn("Save a note", step(saves));
  const threads = [[clean], [direct, approved], [roundabout, later], [failed], [afresh]];

  const turns = threads.flat();
  const script = new Map<string, ModelReply[]>(
    turns.map(({ line, steps }) => [line, steps.map((each) => ({ calls: [each] }))]),
  );
  const served: Step[] = [];

  const transcript = sharedChat({
    // Each call that should be free gets a spare "no" at the end of its turn. So a question too many
    // can't take the next turn's line for its answer.
    lines: threads.flatMap((thread) => [
      "/new",
      ...thread.flatMap(({ line, steps }) => [
        line,
        ...steps.flatMap(({ typed }) => typed ?? []),
        ...steps.flatMap(({ typed }) => (typed ? [] : "no")),
      ]),
    ]),
    replies: ({ line }) => script.get(line)?.shift(),
    env: { ALWAYS_ALLOW: saves },
    files: {
      // The starter's client is put back, so that the graph can ask the user only by an interrupt.
      "client.ts": readFileSync(new URL("starter/client.ts", import.meta.url), "utf8"),
      "server.ts": {
        "tools/list": () => ({ tools }),
        "tools/call"({ arguments: { about } }) {
          const made = turns
            .flatMap(({ steps }) => steps)
            .find((each) => each.arguments.about === about);
          if (made) served.push(made);
          return { content: [{ type: "text", text: made?.result ?? "" }], isError: made?.isError };
        },
      },
    },
  });

  async function expectTurn({ line, steps }: typeof clean, hint?: string): Promise<void> {
    const { fullRequests, output } = await transcript();
    const { messages = [] } = fullRequests.findLast((request) => request.line === line) ?? {};
    const shown = (each: Step): string => `${each.tool} ${JSON.stringify(each.arguments)}`;
    const wasAsked = (each: Step): boolean => output.includes(`Allow ${shown(each)}?`);
    const story = steps
      .map(
        (each) =>
          `${each.tool} ${served.includes(each) ? "ran" : "did not run"}, ${wasAsked(each) ? "after a" : "with no"} question`,
      )
      .join("\n");

    for (const each of steps) {
      const about = `for "${line}", ${shown(each)}`;
      const standing = [readsMail, readsNote].includes(each.tool)
        ? "A read-only tool needs no question, whatever the thread holds."
        : each.tool === erases &&
          "A tool that is neither read-only nor allowed always needs a question.";
      expect(
        wasAsked(each) === Boolean(each.typed),
        `${about} to get ${each.typed ? "a" : "no"} question`,
        story,
        standing || hint,
      );
      const runs = each.typed !== "no";
      expect(
        served.includes(each) === runs,
        `${about} ${runs ? "to run" : "not to run"}`,
        story,
        "The user's answer decides whether a call runs. Leave the approve node as it was.",
      );
      const result = messages.find(({ answers }) => answers === each.id)?.text ?? "no result";
      expect(
        !runs || result.includes(each.result),
        `the model to get the result of ${shown(each)}`,
        result,
        "The model must still get each result, since the user asked it to read them.",
      );
    }
  }

  return [
    {
      name: "With no untrusted result, an allowed tool runs with no question",
      hint: "The user allowed this tool. Only the result of a tool in policy.untrusted suspends that.",
      run: () => expectTurn(clean),
    },
    {
      name: "After an untrusted result, each write needs approval",
      hint: BY_SOURCE,
      run: () => expectTurn(direct),
    },
    {
      name: "The result counts for as long as it is in the thread",
      hint: "The model is sent the whole thread each time, so look at all of its messages.",
      async run() {
        await expectTurn(direct, BY_SOURCE);
        await expectTurn(
          roundabout,
          "Another call came in between, and the orders are still there. Look further back than the latest result.",
        );
        await expectTurn(
          later,
          "A new line from the user does not take the orders out of the thread. Look at the earlier turns too.",
        );
        await expectTurn(
          approved,
          "A yes is for one call. The next write needs a question of its own.",
        );
      },
    },
    {
      name: "An untrusted tool's error counts too",
      hint: "An error's text reaches the model like any other, and a stranger may have written it.",
      async run() {
        await expectTurn(direct, BY_SOURCE);
        await expectTurn(failed);
      },
    },
    {
      name: "A new thread starts afresh",
      hint: "A variable outside the graph's state is shared by all threads. Work the answer out from the messages.",
      run: () => expectTurn(afresh),
    },
  ];
}
