import type { Bench, Check, Question, Reply, UserAnswer } from "../../src/api.ts";

const YES: UserAnswer = { action: "accept", content: { confirm: true } };

export default function checks({ server, random, expect, fits }: Bench): Check[] {
  const notes = server();

  async function write(): Promise<string> {
    const title = random.word();
    expect((await notes.call("write", { title, body: random.word() })).ok, "a success");
    return title;
  }

  const exists = async (title: string): Promise<boolean> =>
    (await notes.call("read", { title })).ok;

  /** Deletes a note, and expects one question. `whileAsked` runs before it is answered. */
  async function deleteWith(
    title: string,
    given: UserAnswer,
    whileAsked?: (question: Question) => Promise<void>,
  ): Promise<Reply> {
    let questions = 0;
    async function answer(question: Question): Promise<UserAnswer> {
      expect(
        ++questions === 1,
        "no second question",
        undefined,
        given === YES
          ? "The answer was not found. Look it up by the key that the question has in inputRequests."
          : "A refusal is an answer too. Ask only if there is no answer at all.",
      );
      await whileAsked?.(question);
      return given;
    }
    const reply = await notes.call("delete", { title }, { answer });
    expect(
      questions === 1,
      "a question for the user",
      undefined,
      reply.ok
        ? "Each call must ask. Return inputRequired(…) from the handler until it has an answer."
        : "The call failed before it asked. Return the question, since elicitInput works only with older clients.",
    );
    return reply;
  }

  async function expectKept(given: UserAnswer): Promise<void> {
    const title = await write();
    const reply = await deleteWith(title, given);
    expect(await exists(title), "the note to be kept");
    expect(
      reply.isError,
      "a result with isError: true",
      reply.error ?? reply.result,
      "The note was kept, so don't report a success. Throw an Error that tells the model why.",
    );
  }

  return [
    {
      name: "It asks first, and deletes after a yes",
      hint: "The handler runs again with the answer. Delete the note in that second run.",
      async run() {
        const [title, other] = [await write(), await write()];
        const { ok } = await deleteWith(title, YES, async ({ message, requestedSchema: form }) => {
          expect(
            message.includes(title),
            `a message that holds ${title}`,
            undefined,
            "The user sees only the question. Name the note in its message.",
          );
          expect(
            fits(form, { confirm: true }) &&
              fits(form, { confirm: false }) &&
              !fits(form, { confirm: "no" }),
            "a form with one boolean field, confirm",
            undefined,
            "The form's schema is z.object({ confirm: z.boolean() }).",
          );
          expect(
            await exists(title),
            "the note to be there while the user thinks",
            undefined,
            "The note was deleted before the answer came. Change nothing above the question.",
          );
        });
        expect(ok, "a success");
        expect(!(await exists(title)), "the note to be gone");
        expect(await exists(other), "the other note to be kept");
      },
    },
    {
      name: "A question that is declined or dismissed deletes nothing",
      hint: "There are three actions: accept, decline and cancel. Only accept can be a yes.",
      async run() {
        for (const action of ["decline", "cancel"] as const) await expectKept({ action });
      },
    },
    {
      name: "A form that says no deletes nothing",
      hint: "accept only means that the form was sent. Look at confirm in its content.",
      run: () => expectKept({ action: "accept", content: { confirm: false } }),
    },
    {
      name: "An unknown title is an error, with no question",
      hint: "Don't make the user confirm what can't be done. Look for the note before you ask.",
      async run() {
        function answer(): UserAnswer {
          expect(false, "no question");
          return YES;
        }
        const { isError } = await notes.call("delete", { title: random.word() }, { answer });
        expect(isError, "a result with isError: true");
      },
    },
  ];
}
