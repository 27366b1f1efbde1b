// Where a message is typed, with pickers that write a `/prompt` or a `/resource` for the user.
import type { JsonObject } from "@larkspur/platform/json";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { View } from "../../src/chat/conversation.ts";
import { ask, useReply } from "../api.ts";
import { Form, sendOnEnter, singleClick } from "../form/form.tsx";
import { useLab } from "../lab.ts";
import { useStoredState } from "../place.ts";
import { marked, Problem, Said } from "../text.tsx";

interface Props {
  sides: { thread: string; ids: string[] }[];
  isBusy: boolean;
  /** Sends a line, and resolves to whether the lab accepted it. */
  send: (line: string) => Promise<boolean>;
  unsent: View["unsent"];
  onStop: () => void;
}

export function Composer({ sides, isBusy, send, unsent, onStop }: Props): JSX.Element {
  const [line, setLine] = useStoredState(`line ${sides[0]?.thread}`, () => "");
  const [picking, setPicking] = useState<"prompt" | "resource">();
  useEffect(() => {
    if (unsent && !line.includes(unsent.line)) setLine(`${unsent.line}\n${line}`.trimEnd());
  }, [unsent?.number]);
  return (
    <>
      <form
        class="stack composer"
        onKeyDown={sendOnEnter}
        onSubmit={async (event) => {
          event.preventDefault();
          if (isBusy || !line.trim()) return;
          setLine("");
          if (!(await send(line.trim()))) setLine(line);
        }}
      >
        <label class="field">
          Message
          <textarea
            rows={2}
            value={line}
            data-enter-sends
            data-start
            onInput={({ currentTarget }) => setLine(currentTarget.value)}
          />
        </label>
        <div class="chips">
          <button
            type="submit"
            class="primary"
            aria-disabled={isBusy}
            onClick={singleClick(() => {})}
          >
            {sides.length > 1 ? "Send to both" : "Send"}
          </button>
          <button type="button" aria-disabled={!isBusy} onClick={onStop}>
            Stop
          </button>
          {(["prompt", "resource"] as const).map((kind) => (
            <button
              key={kind}
              type="button"
              aria-pressed={picking === kind}
              onClick={() => setPicking(picking === kind ? undefined : kind)}
            >
              /{kind}
            </button>
          ))}
        </div>
      </form>
      {picking && (
        <Picker
          key={picking}
          {...{ kind: picking, sides, isBusy }}
          send={async (command) => (await send(command)) && setPicking(undefined)}
        />
      )}
    </>
  );
}

interface PickerProps extends Pick<Props, "sides" | "isBusy"> {
  kind: "prompt" | "resource";
  send: (line: string) => Promise<unknown>;
}

function Picker({ kind, sides, isBusy, send }: PickerProps): JSX.Element {
  const { revision } = useLab();
  const { reply, error } = useReply("chat/offers", { ids: sides[0]?.ids }, revision);
  const [chosen, setChosen] = useState(0);
  const [problem, setProblem] = useState<string>();
  const offers = reply?.filter((offer) => offer.kind === kind) ?? [];
  const offer = offers[chosen];
  if (!offer)
    return error ? (
      <Problem text={error} />
    ) : (
      <p class="quiet">{reply ? `These servers offer no ${kind}.` : "Asking the servers…"}</p>
    );

  const { id, server, name, uri, description, fields } = offer;
  async function sendAsCommand(values: JsonObject): Promise<unknown> {
    // Side by side, the command names no server, since each side has only one and their names
    // differ.
    const owner = sides.length > 1 ? [] : [quoted(server)];
    const words = uri
      ? [quoted(await ask("chat/uri", { uri, values }))]
      : [
          quoted(name),
          ...Object.entries(values).map(([key, value]) => `${key}=${quoted(String(value))}`),
        ];
    return send([`/${kind}`, ...owner, ...words].join(" "));
  }
  return (
    <div class="stack parts">
      <label class="field">
        Which {kind}
        <select
          aria-label={`Which ${kind}`}
          value={chosen}
          onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}
        >
          {offers.map((each, index) => (
            <option key={index} value={index}>
              {marked(`${each.server}: ${each.name}`)}
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">
        <Said text={description ?? ""} />
      </p>
      <Form
        key={chosen}
        {...{ name: `${kind} ${name}`, fields, submitLabel: `Use the ${kind}`, blocked: isBusy }}
        suggest={(argument, value, others) =>
          ask("complete", { id, action: { kind, name, uri }, name: argument, value, others })
        }
        onSend={(values) => sendAsCommand(values).catch(({ message }) => setProblem(message))}
      />
      {problem && <Problem text={problem} />}
    </div>
  );
}

/**
 * Quotes a value for a chat command. There a quote mark followed by a space ends the value, so the
 * other kind of quote is used then.
 */
function quoted(text: string): string {
  if (/^[\w:/.%-]+$/.test(text)) return text;
  if (!/["“”„]\s/.test(text)) return `"${text}"`;
  if (!/['‘’]\s/.test(text)) return `'${text}'`;
  throw new Error(
    "A command can't hold a value with both kinds of quote before a space. Change one of them.",
  );
}
