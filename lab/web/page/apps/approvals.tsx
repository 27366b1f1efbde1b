// Asks the user about the calls that a view wants to make, one at a time.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { singleClick } from "../form/form.tsx";
import { Block, Said } from "../text.tsx";
import type { Approval } from "./bridge.ts";

/** Further calls are refused, so that a view which polls does not pile up questions. */
const MAX_WAITING = 10;

type Waiting = Approval & { resolve: (isAllowed: boolean) => void };

/** Returns the question to show, if there is one, and the function that asks. */
export function useApprovals(
  server: string,
): [JSX.Element | undefined, (approval: Approval) => Promise<boolean>] {
  const { current: state } = useRef({ waiting: [] as Waiting[], always: new Set<string>() });
  const [first, setFirst] = useState<Waiting>();

  async function approve(approval: Approval): Promise<boolean> {
    if (state.always.has(approval.permit)) return true;
    if (state.waiting.length >= MAX_WAITING) return false;
    return new Promise((resolve) => {
      state.waiting.push({ ...approval, resolve });
      setFirst(state.waiting[0]);
    });
  }
  if (!first) return [undefined, approve];

  const answer = (choice: "once" | "always" | "no"): void => {
    if (choice === "always") state.always.add(first.permit);
    const answered = state.waiting.filter(
      (each) => each === first || state.always.has(each.permit),
    );
    for (const { resolve } of answered) resolve(choice !== "no");
    state.waiting = state.waiting.filter((each) => !answered.includes(each));
    setFirst(state.waiting[0]);
  };
  const button = (label: string, choice: Parameters<typeof answer>[0]): JSX.Element => (
    <button type="button" onClick={singleClick(() => answer(choice))}>
      {label}
    </button>
  );
  // The question does not take the focus, or a view could turn the user's typing into an answer.
  const heading = `Allow the App to run ${first.tool} on ${server}?`;
  const question = (
    <fieldset class="question stack" aria-label={heading}>
      <strong class="said" role="alert">
        <Said text={heading} />
      </strong>
      <p>
        It acts on{" "}
        <span class={`tag ${first.isScratch ? "plain" : "warn"}`}>
          {first.isScratch ? "scratch data" : "your real data"}
        </span>
      </p>
      <Block value={first.args} />
      <p class="chips">
        {button("Once", "once")}
        {button("Always in this view", "always")}
        {button("No", "no")}
      </p>
    </fieldset>
  );
  return [question, approve];
}
