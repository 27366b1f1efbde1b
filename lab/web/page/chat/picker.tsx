// A form that writes a `/prompt` or a `/resource` command for the user.
import type { JsonObject } from "@larkspur/platform/json";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask, useReply } from "../api.ts";
import { Form } from "../form/form.tsx";
import { useLab } from "../lab.ts";
import { marked, Problem, Said } from "../text.tsx";
import type { Side } from "./sides.ts";

interface Props {
  sides: Side[];
  isBusy: boolean;
  kind: "prompt" | "resource";
  send: (line: string) => Promise<unknown>;
}

export function Picker({ kind, sides, isBusy, send }: Props): JSX.Element {
  const { revision } = useLab();
  const { reply, error } = useReply("chat/offers", { ids: sides[0]?.ids }, revision);
  const [chosen, setChosen] = useState<string>();
  const offers = reply?.filter((offer) => offer.kind === kind) ?? [];
  const labelOf = ({ server, name }: (typeof offers)[number]): string => `${server}: ${name}`;
  const offer = offers.find((each) => labelOf(each) === chosen) ?? offers[0];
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
    <div class="stack picker">
      <label class="field">
        Which {kind}
        <select
          aria-label={`Which ${kind}`}
          value={labelOf(offer)}
          onChange={({ currentTarget }) => setChosen(currentTarget.value)}
        >
          {offers.map((each) => (
            <option key={labelOf(each)} value={labelOf(each)}>
              {marked(labelOf(each))}
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">
        <Said text={description ?? ""} />
      </p>
      <Form
        key={labelOf(offer)}
        {...{
          name: `${kind} ${server} ${name}`,
          fields,
          submitLabel: `Use the ${kind}`,
          blocked: isBusy,
        }}
        suggest={(argument, value, others) =>
          ask("complete", { id, action: { kind, name, uri }, name: argument, value, others })
        }
        onSend={sendAsCommand}
      />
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
