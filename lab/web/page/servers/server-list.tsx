// The presets, a switch for each server, and then those that are on, in their order.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../api.ts";
import { type Lab, useLab } from "../lab.ts";
import { Source } from "../source.tsx";
import { Said } from "../text.tsx";

interface Props {
  on: string[];
  presets?: Lab["presets"];
  onChange: (on: string[]) => void;
}

const MOVES = [
  { step: -1, word: "up", arrow: "↑" },
  { step: 1, word: "down", arrow: "↓" },
];

export function ServerList({ on, presets = [], onChange }: Props): JSX.Element {
  const { servers, nameOf, refresh } = useLab();

  // A row that is moved loses the focus, which a person at the keyboard needs back.
  const used = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    used.current?.focus({ preventScroll: !used.current.matches(":focus-visible") });
    used.current = null;
  }, [on.join()]);

  function change(next: string[]): void {
    onChange(next);
    // A failure to stop is not shown, since the page already says when the lab can't be reached.
    for (const id of on.filter((each) => !next.includes(each)))
      ask("stop", { id }).then(refresh, () => {});
  }

  return (
    <section class="card registry">
      <div class="heading">
        <h2>Servers</h2>
        <p class="quiet">
          {on.length} of {servers.length} on
        </p>
      </div>
      <fieldset class="chips" hidden={presets.length === 0}>
        <legend class="unseen">Presets</legend>
        {presets.map(({ label, ids }) => (
          <button
            key={label}
            type="button"
            aria-pressed={ids.join() === on.join()}
            onClick={() => change(ids)}
          >
            {label}
          </button>
        ))}
      </fieldset>
      <fieldset class="switches">
        <legend class="unseen">Which are on</legend>
        {servers.map(({ id, name }) => (
          <label key={id}>
            <input
              type="checkbox"
              checked={on.includes(id)}
              onChange={() =>
                change(on.includes(id) ? on.filter((other) => other !== id) : [...on, id])
              }
            />
            <span>
              <Said text={name} />
            </span>
          </label>
        ))}
      </fieldset>
      <ol aria-label="The servers that are on, in order">
        {on.map((id, place) => (
          <li key={id}>
            <div class="row">
              <strong>
                <Said text={nameOf(id)} />
              </strong>
              {MOVES.map(({ step, word, arrow }) => (
                <button
                  key={word}
                  type="button"
                  class="arrow"
                  aria-label={`Move ${nameOf(id)} ${word}`}
                  aria-disabled={on[place + step] === undefined}
                  onClick={({ currentTarget }) => {
                    if (on[place + step] === undefined) return;
                    used.current = currentTarget;
                    change(on.toSpliced(place, 1).toSpliced(place + step, 0, id));
                  }}
                >
                  {arrow}
                </button>
              ))}
            </div>
            <Source id={id} />
          </li>
        ))}
      </ol>
    </section>
  );
}
