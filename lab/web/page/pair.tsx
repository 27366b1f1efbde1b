// Choosing one server, or two to set side by side.

import { count } from "@larkspur/platform/format";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { useReply } from "./api.ts";
import { useLab } from "./lab.ts";
import { Source } from "./source.tsx";
import { Term } from "./term.tsx";
import { Fold, Said } from "./text.tsx";

interface Props {
  ids: string[];
  /** Keeps two servers chosen: a new A leaves B as it is, or swaps the two if it was B. */
  staysPaired?: boolean;
  onChange: (ids: string[]) => void;
}

export function Pair({ ids, staysPaired, onChange }: Props): JSX.Element {
  const { servers, pairs } = useLab();
  const [a = "", b] = ids;
  const prefix = useId();

  const picker = (
    label: "A" | "B",
    id: string | undefined,
    choose: (id: string) => void,
  ): JSX.Element => (
    <div class="field">
      <label for={prefix + label}>Server {label}</label>
      <select
        id={prefix + label}
        value={id ?? ""}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {label === "B" && <option value="">(none)</option>}
        {servers.map((each) => (
          <option key={each.id} value={each.id} disabled={label === "B" && each.id === a}>
            {each.name}
          </option>
        ))}
      </select>
      {id && <Source key={id} id={id} />}
    </div>
  );
  return (
    <section class="card chooser">
      <h2>
        One <Term of="server" />, or two side by side
      </h2>
      <div class="pair">
        {picker("A", a, (id) => onChange(staysPaired && b ? [id, id === b ? a : b] : [id]))}
        {picker("B", b, (id) => onChange(id ? [a, id] : [a]))}
      </div>
      {b && <Contrast ids={ids} />}
      <fieldset class="chips">
        <legend class="quiet">
          Or a <Term of="variant" /> against its default
        </legend>
        {pairs.map((pair) => (
          <button
            key={pair[1]}
            type="button"
            aria-pressed={pair.join() === ids.join()}
            onClick={() => onChange(pair)}
          >
            {pair[1]}
          </button>
        ))}
      </fieldset>
    </section>
  );
}

/** Says how two servers differ in what they offer, as in "A has 3 tools against 1 in B." */
export function Contrast({ ids }: { ids: string[] }): JSX.Element | null {
  const { reply, error, loading } = useReply("contrast", { ids }, useLab().revision);
  if (!reply || error || loading) return null;
  const { summary, differences } = reply;
  return (
    <div class="contrast">
      <strong>{summary}</strong>
      {differences.length > 0 && (
        <Fold summary={`They differ in ${count(differences.length, "definition")}`}>
          {() =>
            differences.map(({ kind, name, breaking, changes }) => (
              <p key={`${kind} ${name}`} class="quiet">
                {breaking && <span class="tag bad">breaking</span>}{" "}
                <Said text={`${name}: ${changes.map(({ text }) => text).join("; ")}`} />
              </p>
            ))
          }
        </Fold>
      )}
    </div>
  );
}
