// A form for a call's arguments, as fields or as raw JSON. What is typed is kept until the tab
// closes.
import type { JsonObject } from "@larkspur/platform/json";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field } from "../../src/fields.ts";
import { useStoredState } from "../place.ts";
import { Problem } from "../text.tsx";
import { argumentsOf, type Draft, draftOf, FieldError, parseArguments } from "./draft.ts";
import { type Props as FieldProps, Fields } from "./field.tsx";

interface Props extends Pick<FieldProps, "suggest"> {
  /** The key under which the form's draft is stored. */
  name: string;
  fields: Field[];
  examples?: JsonObject[];
  meantToFail?: boolean[];
  /** The label of the submit button. */
  submitLabel: string;
  blocked?: boolean;
  onSend: (values: JsonObject) => void;
  onRefuse?: () => void;
  /** More buttons, shown beside the submit button. */
  children?: ComponentChildren;
}

const asRaw = (values: JsonObject): string => JSON.stringify(values, null, 2);

export function inputFor(fields: Field[], values: JsonObject): Draft | string {
  return draftOf(fields, values) ?? asRaw(values);
}

/** A click handler that ignores the second click of a double-click. */
export function singleClick(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail > 1) event.preventDefault();
    else act();
  };
}

/**
 * Submits the form on Enter in a text field, and on Ctrl-Enter anywhere. Shift-Enter starts a new
 * line.
 */
export function sendOnEnter(event: KeyboardEvent & { currentTarget: HTMLFormElement }): void {
  if (event.key !== "Enter" || event.isComposing) return;
  const isLine =
    event.target instanceof HTMLElement && "enterSends" in event.target.dataset && !event.shiftKey;
  const sends = isLine || event.ctrlKey || event.metaKey;
  if (sends || (event.repeat && !event.shiftKey)) event.preventDefault();
  if (sends && !event.repeat) event.currentTarget.requestSubmit();
}

export function Form({
  name,
  fields,
  examples = [],
  meantToFail = [],
  submitLabel,
  blocked,
  suggest,
  onSend,
  onRefuse,
  children,
}: Props): JSX.Element {
  const [input, setInput] = useStoredState(name, () => inputFor(fields, examples[0] ?? {}));
  const [error, setError] = useState<FieldError>();
  const isRaw = typeof input === "string";
  const isWrong = examples.some(
    (values, index) =>
      meantToFail[index] && JSON.stringify(inputFor(fields, values)) === JSON.stringify(input),
  );

  function withValues(use: (values: JsonObject) => void, from = fields): void {
    try {
      setError(undefined);
      use(isRaw ? parseArguments(input) : argumentsOf(from, input));
    } catch (failure) {
      if (!(failure instanceof FieldError)) throw failure;
      setError(failure);
      onRefuse?.();
    }
  }

  function switchMode(values: JsonObject): void {
    const next = isRaw ? draftOf(fields, values) : asRaw(values);
    if (!next)
      throw new FieldError(
        "",
        "The form can't hold these values. Send them as they are, or change them.",
      );
    setInput(next);
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!blocked) withValues(onSend);
      }}
      onKeyDown={sendOnEnter}
    >
      <div class="chips" hidden={examples.length === 0}>
        {examples.map((values, index) => (
          <button key={index} type="button" onClick={() => setInput(inputFor(fields, values))}>
            Example {index + 1}
            {meantToFail[index] && ", wrong on purpose"}
          </button>
        ))}
      </div>
      {isWrong && (
        <p class="notice plain">
          This example is meant to fail, to show how the server reports that.
        </p>
      )}
      {isRaw ? (
        <label class="field">
          Arguments, sent unchecked
          <textarea
            class="code"
            rows={6}
            spellcheck={false}
            value={input}
            onInput={(event) => setInput(event.currentTarget.value)}
          />
        </label>
      ) : (
        <Fields {...{ fields, error, suggest }} draft={input} path="" onChange={setInput} />
      )}
      {!isRaw && fields.some(({ kind }) => kind === "text") && (
        <p class="quiet">Enter sends. Shift-Enter begins a new line.</p>
      )}
      {!isRaw && fields.length === 0 && <p class="quiet">It takes no arguments.</p>}
      <div class="heading send">
        {error?.path === "" && <Problem text={error.message} />}
        <button
          type="submit"
          class="primary"
          aria-disabled={blocked}
          onClick={singleClick(() => {})}
        >
          {submitLabel}
        </button>
        {children}
        <button
          type="button"
          aria-pressed={isRaw}
          onClick={() =>
            withValues(
              switchMode,
              fields.map((field) => ({ ...field, required: false })),
            )
          }
        >
          Raw JSON
        </button>
      </div>
    </form>
  );
}
