// What an empty thread shows: what to do here, and messages to try.
import type { JSX } from "preact";
import { useReply } from "../api.ts";
import { singleClick } from "../form/form.tsx";
import { Term } from "../term.tsx";
import type { Side } from "./sides.ts";

/** Lines that work with any server. They are offered when the servers suggest too few. */
const GENERAL = ["What can you do for me?", "/tools"];

interface Props {
  sides: Side[];
  model: string;
  send: (line: string) => void;
}

export function Welcome({ sides, model, send }: Props): JSX.Element {
  const { reply } = useReply("chat/suggestions", { ids: sides.flatMap(({ ids }) => ids) });
  const lines = reply && [...reply, ...GENERAL].slice(0, 4);
  return (
    <div class="stack welcome">
      <h3>{sides.length > 1 ? "Send one message to two servers" : "Watch a tool call"}</h3>
      {model === "manual" ? (
        <ol>
          <li>Send a message, such as one of those below.</li>
          <li>
            You play the model, so you need no key. Choose a <Term of="tool" />, and fill in its
            arguments.
          </li>
          <li>Read what the server answers, and reply as the model would.</li>
        </ol>
      ) : (
        <p>
          Send a message. The model may call a <Term of="tool" />, and a call that may change
          something waits for your <Term of="approval" />.
        </p>
      )}
      <fieldset class="examples">
        <legend class="unseen">Example messages</legend>
        {lines?.map((line) => (
          <button key={line} type="button" onClick={singleClick(() => send(line))}>
            {line}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
