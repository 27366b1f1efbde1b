import { HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { messagesDeltaReducer, REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { addMessages } from "../src/graph/reducer.ts";

test("our reducer gives what LangGraph's does, from any earlier state of a thread", async () => {
  const id = fc.nat(11).map(String);
  const message = fc
    .record({ id: fc.option(id, { nil: undefined }), content: fc.string() })
    .map((fields) => new HumanMessage(fields));
  const removal = fc
    .oneof(id, fc.constant(REMOVE_ALL_MESSAGES))
    .map((id) => new RemoveMessage({ id }));
  const item = fc.oneof({ weight: 9, arbitrary: message }, { weight: 1, arbitrary: removal });
  const writes = fc.array(fc.oneof(item, fc.array(item, { maxLength: 2 })), { maxLength: 2 });
  const steps = fc.array(fc.record({ back: fc.nat(2), writes }), { minLength: 20, maxLength: 40 });

  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const states = [[]];
      for (const { back, writes } of steps) {
        const thread = states.at(-1 - back) ?? [];
        const [ours, theirs] = [addMessages, messagesDeltaReducer].map((reduce) =>
          reduce(thread, writes).map(({ id, content }) => `${id} ${content}`),
        );
        expect(ours).toEqual(theirs);
        states.push(addMessages(thread, writes));
      }
    }),
    { seed: 20, numRuns: 200 },
  );
});
