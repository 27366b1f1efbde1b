// A form for a call's arguments, as fields or as raw JSON. What is typed is kept until the tab
// closes.
import { messageOf } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Field } from "../../src/fields.ts";
import { useStoredState } from "../place.ts";
import { Problem } from "../text.tsx";
import {
  argumentsOf,
  type Draft,
  draftOf,
  FieldError,
  fitted,
  parseArguments,
  wholeOf,
} from "./draft.ts";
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
  /** If this returns a promise that rejects, the form shows the error. */
  onSend: (values: JsonObject) => unknown;
  /** Is told whether the form is showing an error. */
  onRefusal?: (isRefused: boolean) => void;
  /** More buttons, shown beside the submit button. */
  children?: ComponentChildren;
}

const asRaw = (values: JsonObject): string => JSON.stringify(values, null, 2);

/** Takes an invalid field as it was typed, since switching to or from raw JSON sends nothing. */
const asTyped = (): void => {};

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

/** After a first click removes an item, a second would land on the next item's button. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button")))
    return;
  event.preventDefault();
  event.stopPropagation();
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
  onRefusal,
  children,
}: Props): JSX.Element {
  const [stored, store] = useStoredState(name, () => inputFor(fields, examples[0] ?? {}));
  const input = typeof stored === "string" ? stored : fitted(wholeOf(fields), stored);
  const isRaw = typeof input === "string";
  const isWrong = examples.some(
    (values, index) =>
      meantToFail[index] && JSON.stringify(inputFor(fields, values)) === JSON.stringify(input),
  );

  // An error is about one input and one schema, so it goes when either changes.
  const schema = JSON.stringify(fields);
  const [last, setLast] = useState<{ error: FieldError; stored: unknown; schema: string }>();
  const error = last?.stored === stored && last.schema === schema ? last.error : undefined;
  useEffect(() => {
    if (!error) return;
    onRefusal?.(true);
    return () => onRefusal?.(false);
  }, [error]);

  async function attempt(act: () => unknown): Promise<void> {
    setLast(undefined);
    try {
      await act();
    } catch (failure) {
      const error =
        failure instanceof FieldError ? failure : new FieldError("", messageOf(failure));
      setLast({ error, stored, schema });
    }
  }

  const send = (): unknown => onSend(isRaw ? parseArguments(input) : argumentsOf(fields, input));

  function switchMode(): void {
    const next = isRaw
      ? draftOf(fields, parseArguments(input), asTyped)
      : asRaw(argumentsOf(fields, input, asTyped));
    if (!next)
      throw new Error("The form can't hold these values. Send them as they are, or change them.");
    store(next);
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!blocked) void attempt(send);
      }}
      onKeyDown={sendOnEnter}
      onClickCapture={dropSecondClick}
    >
      <div class="chips" hidden={examples.length === 0}>
        {examples.map((values, index) => (
          <button key={index} type="button" onClick={() => store(inputFor(fields, values))}>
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
            onInput={(event) => store(event.currentTarget.value)}
          />
        </label>
      ) : (
        <Fields {...{ fields, error, suggest }} draft={input} path="" onChange={store} />
      )}
      {!isRaw && fields.some(({ kind }) => kind === "text") && (
        <p class="quiet">Enter sends. Shift-Enter begins a new line.</p>
      )}
      {!isRaw && fields.length === 0 && <p class="quiet">It takes no arguments.</p>}
      <div class="heading send">
        {error?.path === "" && <Problem text={error.message} />}
        <button type="submit" class="primary" aria-disabled={blocked}>
          {submitLabel}
        </button>
        {children}
        <button type="button" aria-pressed={isRaw} onClick={() => attempt(switchMode)}>
          Raw JSON
        </button>
      </div>
    </form>
  );
}
