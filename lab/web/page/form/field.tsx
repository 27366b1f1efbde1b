// One argument's control. An object, a list or a union holds the controls of its parts.

import { count } from "@larkspur/platform/format";
import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Field } from "../../src/fields.ts";
import { marked, Problem, Said } from "../text.tsx";
import { type Draft, type FieldError, partOf } from "./draft.ts";

export interface Props {
  field: Field;
  draft: Draft;
  path: string;
  error?: FieldError;
  onChange: (draft: Draft) => void;
  /** Asks the server for completions of a value. */
  suggest?: (name: string, value: string, others: Record<string, string>) => Promise<string[]>;
  /** The values of the other fields, on which completions may depend. */
  others?: Record<string, string>;
}

export function Fields({
  fields,
  draft,
  path,
  onChange,
  ...rest
}: Omit<Props, "field"> & { fields: Field[] }): JSX.Element {
  const typed = Object.entries(draft.fields ?? {}).flatMap(([name, { text }]) =>
    text ? [[name, text]] : [],
  );
  return (
    <>
      {fields.map((field) => (
        <Control
          key={field.name}
          {...{ ...rest, field, draft: partOf(draft, field.name), path: `${path}/${field.name}` }}
          others={rest.suggest && Object.fromEntries(typed.filter(([name]) => name !== field.name))}
          onChange={(part) =>
            onChange({ ...draft, fields: { ...draft.fields, [field.name]: part } })
          }
        />
      ))}
    </>
  );
}

function Control(props: Props): JSX.Element {
  const { field, draft, path, error, onChange } = props;
  const id = useId();
  const own = useRef<HTMLDivElement>(null);
  const fault = error?.path === path ? error : undefined;
  useEffect(() => {
    if (!fault) return;
    own.current?.querySelector<HTMLElement>("[data-value], button")?.focus();
    own.current?.scrollIntoView({ block: "center" });
  }, [fault]);

  const shape = field.branches?.[draft.branch ?? 0] ?? field;
  const hasParts = Boolean(shape.fields ?? shape.item);
  const Name = hasParts || draft.isNull ? "strong" : "label";
  const tick = (key: "isEmpty" | "isNull", label: string): JSX.Element => (
    <label>
      <input
        type="checkbox"
        checked={draft[key] ?? false}
        onChange={({ currentTarget }) => onChange({ ...draft, [key]: currentTarget.checked })}
      />
      {label}
    </label>
  );
  return (
    <div class="field" ref={own}>
      <div>
        <Name for={Name === "label" ? id : undefined}>
          <Said text={field.name} />
        </Name>{" "}
        <span class="quiet">
          <Said text={describeConstraints(field, shape)} />
        </span>
      </div>
      {field.branches && !draft.isNull && (
        <select
          aria-label={`The kind of ${field.name}`}
          value={draft.branch ?? 0}
          onChange={({ currentTarget }) =>
            onChange({ text: draft.text, branch: Number(currentTarget.value) })
          }
        >
          {field.branches.map(({ name }, index) => (
            <option key={index} value={index}>
              {marked(name)}
            </option>
          ))}
        </select>
      )}
      {draft.isNull ? null : hasParts ? (
        <Parts {...props} shape={shape} />
      ) : (
        <Input {...props} shape={shape} id={id} isWrong={Boolean(fault)} />
      )}
      <div class="chips ticks">
        {shape.kind === "text" &&
          !draft.text &&
          !draft.isNull &&
          !shape.minimum &&
          tick("isEmpty", "Send it empty")}
        {field.nullable && tick("isNull", "Send null")}
      </div>
      {fault && <Problem text={fault.message} />}
      <p id={`${id}-help`} class="quiet">
        <Said text={field.description ?? ""} />
      </p>
    </div>
  );
}

function describeConstraints(
  { required, only, isEntries, fallback }: Field,
  { kind, item, fields, minimum, maximum, pattern }: Field,
): string {
  const unit = kind === "text" ? "character" : item && "item";
  const amount = (number: number): string => (unit ? count(number, unit) : String(number));
  const range =
    maximum === undefined
      ? minimum !== undefined && `at least ${amount(minimum)}`
      : `${minimum ?? "up"} to ${amount(maximum)}`;
  return [
    required ? "required" : "optional",
    isEntries && "any names",
    only && `only ${only} takes it`,
    kind === "json" && !item && !fields && "JSON",
    range,
    pattern && pattern.length < 60 && `like ${pattern}`,
    fallback !== undefined && `default ${JSON.stringify(fallback)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Parts({
  shape: { fields, item },
  field,
  suggest: _suggest,
  ...props
}: Props & { shape: Field }): JSX.Element {
  const { draft, path, onChange } = props;
  const { items = [] } = draft;
  const isThere = field.required || Boolean(draft.fields ?? draft.items);
  const button = (label: string, next: Draft): JSX.Element => (
    <button type="button" class="small" onClick={() => onChange({ branch: draft.branch, ...next })}>
      {label}
    </button>
  );
  return (
    <fieldset class="parts" aria-label={field.name}>
      {fields && isThere && <Fields {...props} fields={fields} />}
      {item &&
        items.map((each, index) => (
          <div key={index}>
            <Control
              {...{
                ...props,
                field: { ...item, name: `${field.name} ${index + 1}` },
                draft: each,
                path: `${path}/${index}`,
              }}
              onChange={(next) => onChange({ ...draft, items: items.with(index, next) })}
            />
            {button(`Remove ${field.name} ${index + 1}`, { items: items.toSpliced(index, 1) })}
          </div>
        ))}
      <p>
        {item && button(`Add to ${field.name}`, { items: [...items, {}] })}
        {!field.required &&
          (isThere
            ? button(`Leave out ${field.name}`, {})
            : fields && button(`Fill in ${field.name}`, { fields: {} }))}
      </p>
    </fieldset>
  );
}

function Input({
  field,
  shape,
  draft,
  onChange,
  suggest,
  others = {},
  id,
  isWrong,
}: Props & { shape: Field; id: string; isWrong: boolean }): JSX.Element {
  const { kind, choices = [], titles = [] } = shape;
  const [suggestions, setSuggestions] = useState<string[]>([]);
  const { text = "" } = draft;
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(
      () =>
        suggest?.(field.name, text, others).then(
          (found) => isWanted && setSuggestions(found),
          () => {},
        ),
      150,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text, JSON.stringify(others)]);

  const shared = {
    ...{
      id,
      value: text,
      "data-value": true,
      "aria-describedby": `${id}-help`,
      "aria-invalid": isWrong,
    },
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onChange({ branch: draft.branch, text: currentTarget.value }),
  };
  if (kind === "choice") {
    return (
      <select {...shared}>
        <option value="">{field.required ? "Choose…" : "(left out)"}</option>
        {choices.map((choice, index) => (
          <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
            {marked(
              String(
                titles[index] ?? (typeof choice === "string" ? choice : JSON.stringify(choice)),
              ),
            )}
          </option>
        ))}
      </select>
    );
  }
  if (kind === "json") return <textarea {...shared} class="code" rows={3} spellcheck={false} />;
  // The input is not `type="number"`, since that would round a long integer.
  if (kind !== "text") return <input {...shared} inputMode="decimal" autocomplete="off" />;
  return (
    <>
      <textarea {...shared} rows={1} spellcheck={false} data-enter-sends />
      <div class="chips">
        {suggestions
          .filter((each) => each !== text)
          .slice(0, 12)
          .map((each) => (
            <button
              key={each}
              type="button"
              onClick={() => onChange({ branch: draft.branch, text: each })}
            >
              <Said text={each} />
            </button>
          ))}
      </div>
    </>
  );
}
