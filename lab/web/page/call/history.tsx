// The call that is chosen, with its arguments and its answer, and the list of all that were made.
import type { JSX } from "preact";
import type { CallDetails, CallSummary } from "../../src/history.ts";
import { ask, useReply } from "../api.ts";
import { singleClick } from "../form/form.tsx";
import { useLab } from "../lab.ts";
import { Block, Empty, Problem, Said } from "../text.tsx";
import { Answers } from "./answers.tsx";

interface Props {
  /**
   * Hides the answer when the last request was not sent, so that an earlier answer is not mistaken
   * for its answer.
   */
  isHidden: boolean;
  onShow: () => void;
  onRepeat: (call: CallSummary) => void;
  onEdit: (made: CallDetails) => void;
}

const TONES = { running: "plain", success: "good", failed: "bad" };

export function History({ isHidden, onShow, onRepeat, onEdit }: Props): JSX.Element {
  const { calls, place, nameOf, refresh } = useLab();
  const chosen = calls.find(({ key }) => key === place.get("call")) ?? calls[0];
  const { reply, error } = useReply("calls/get", chosen && { key: chosen.key }, chosen?.state);
  if (!chosen)
    return (
      <Empty>Send the request to see the answer, what the model gets and the wire messages.</Empty>
    );

  const made = reply?.key === chosen.key ? reply : undefined;
  const titleOf = ({ action, ids }: CallSummary): string =>
    `${action.name} on ${ids.map(nameOf).join(" and ")}`;
  const running = ({ key, state, seconds, progress }: CallSummary): JSX.Element | false =>
    state === "running" && (
      <span class="quiet">
        {seconds} s <Said text={progress ?? ""} />{" "}
        <button
          type="button"
          class="small"
          onClick={() => ask("calls/cancel", { key }).then(refresh, () => {})}
        >
          Cancel
        </button>
      </span>
    );
  return (
    <>
      {!isHidden && (
        <section class="stack" aria-label="Answer" aria-live="polite">
          <div class="card">
            <div class="heading">
              <h2>
                <Said text={titleOf(chosen)} />
              </h2>
              <p>
                <button type="button" class="small" onClick={singleClick(() => onRepeat(chosen))}>
                  Repeat
                </button>
                <button type="button" class="small" onClick={() => made && onEdit(made)}>
                  Edit
                </button>
              </p>
            </div>
            {made && <Block value={JSON.stringify(made.values)} />}
            {chosen.state === "running" && <p class="quiet">Waiting for the answer…</p>}
          </div>
          {(error ?? made?.error) && <Problem text={error ?? made?.error ?? ""} />}
          {made?.result && <Answers key={made.key} result={made.result} args={made.values} />}
        </section>
      )}
      <section class="card">
        <h2>History</h2>
        <ul class="history">
          {calls.map((call) => (
            <li key={call.key}>
              <button
                type="button"
                aria-pressed={call === chosen && !isHidden}
                onClick={() => {
                  onShow();
                  place.go({ call: call.key });
                }}
              >
                <span class={`tag ${TONES[call.state]}`}>{call.state}</span>{" "}
                <Said text={titleOf(call)} />{" "}
                <code>
                  <Said text={call.preview} />
                </code>
              </button>
              {running(call)}
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
