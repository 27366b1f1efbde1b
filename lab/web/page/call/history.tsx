// The call that is chosen, with its arguments and its answer, and the list of all that were made.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CallDetails, CallSummary } from "../../src/history.ts";
import { ask, useReply } from "../api.ts";
import { singleClick } from "../form/form.tsx";
import { useLab } from "../lab.ts";
import { Term } from "../term.tsx";
import { Block, Empty, Problem, Said } from "../text.tsx";
import { Answers } from "./answers.tsx";

interface CallProps {
  /** The call that the user has just sent or picked, which is scrolled into view. */
  sought?: { key: string };
  onRepeat: (call: CallSummary) => Promise<void>;
  onEdit: (made: CallDetails) => Promise<void>;
}

interface Props extends CallProps {
  /** Whether the form did not send its request. An earlier answer must not pass for its answer. */
  isRefused: boolean;
  onShow: (key: string) => void;
}

const TONES = { running: "plain", success: "good", failed: "bad", cancelled: "warn" };

export function History({ isRefused, onShow, ...rest }: Props): JSX.Element {
  const { calls, place } = useLab();
  const chosen = isRefused
    ? undefined
    : (calls.find(({ key }) => key === place.get("call")) ?? calls[0]);
  return (
    <div class="stack answers">
      {isRefused ? (
        <p class="notice warn">Nothing was sent. The form says why.</p>
      ) : chosen ? (
        <Call call={chosen} {...rest} />
      ) : (
        <Empty>
          Send the request to see its answer, the text that a model would get, and each{" "}
          <Term of="wire message" />.
        </Empty>
      )}
      {calls.length > 0 && (
        <section class="card">
          <h2>History</h2>
          <ul class="history">
            {calls.map((call) => (
              <li key={call.key}>
                <button
                  type="button"
                  aria-pressed={call === chosen}
                  onClick={() => onShow(call.key)}
                >
                  <span class={`tag ${TONES[call.state]}`}>{call.state}</span> <Title call={call} />{" "}
                  <code>
                    <Said text={call.preview} />
                  </code>
                </button>
                {call.state === "running" && call !== chosen && <Progress call={call} />}
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

function Call({ call, sought, onRepeat, onEdit }: CallProps & { call: CallSummary }): JSX.Element {
  const { reply, error, loading } = useReply("calls/get", { key: call.key }, call.state);
  const made = reply?.key === call.key ? reply : undefined;
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => setRefusal(undefined), [call.key]);
  const own = useRef<HTMLElement>(null);
  useEffect(() => {
    const top = own.current?.getBoundingClientRect().top ?? 0;
    if (sought?.key === call.key && (top < 0 || top > innerHeight / 2))
      own.current?.scrollIntoView();
  }, [sought, call.key]);

  const button = (label: string, act: () => Promise<void> | undefined): JSX.Element => (
    <button
      type="button"
      class="small"
      onClick={singleClick(() => act()?.catch(({ message }) => setRefusal(message)))}
    >
      {label}
    </button>
  );
  const problem = refusal ?? (loading ? undefined : error) ?? made?.error;
  return (
    <section ref={own} class="stack" aria-label="Answer" aria-live="polite">
      <div class="card sent">
        <div class="heading">
          <h2>
            <Title call={call} />
          </h2>
          <p>
            {button("Repeat", () => onRepeat(call))} {button("Edit", () => made && onEdit(made))}
          </p>
        </div>
        {call.state === "running" && <Progress call={call} />}
        {made && <Block value={JSON.stringify(made.values)} />}
      </div>
      {problem && <Problem text={problem} />}
      {made?.result && call.state === "cancelled" && call.ids.length > 1 && (
        <p class="notice warn">
          <strong>Cancelled.</strong> The servers were not compared.
        </p>
      )}
      {made?.result && <Answers key={made.key} result={made.result} args={made.values} />}
    </section>
  );
}

function Title({ call: { action, ids } }: { call: CallSummary }): JSX.Element {
  return <Said text={`${action.name} on ${ids.map(useLab().nameOf).join(" and ")}`} />;
}

function Progress({ call }: { call: CallSummary }): JSX.Element {
  const { refresh } = useLab();
  const { key, server, progress, fraction, seconds } = call;
  return (
    <div class="progress">
      <p>
        <Said text={progress ?? (server ? "Sent." : "Starting…")} />{" "}
        {/* The clock is kept from a screen reader, which would announce every second. */}
        <span class="quiet" aria-hidden>
          <Said text={`${server ? `Waiting for ${server} · ` : ""}${seconds} s`} />
        </span>
      </p>
      <button
        type="button"
        class="small"
        onClick={() => ask("calls/cancel", { key }).then(refresh, () => {})}
      >
        Cancel
      </button>
      <progress key={fraction === undefined} aria-label="Progress" value={fraction} />
    </div>
  );
}
