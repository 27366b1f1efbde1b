// A question that the chat asks the user, such as an approval, shown as a form.
import { parseExact, parseJson } from "@larkspur/platform/json";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PendingQuestion } from "../../src/chat/questions.ts";
import { ask } from "../api.ts";
import { Form, sendOnEnter, singleClick } from "../form/form.tsx";
import { useStoredState } from "../place.ts";
import { Term } from "../term.tsx";
import { marked, Problem, Said } from "../text.tsx";
import { Arguments } from "./entry.tsx";
import { unrounded } from "./unrounded.ts";

type Answer = (text: string) => void;

export function Question({
  thread,
  asked: { number, question, form, fields, tools = [], likelyTool },
}: {
  thread: string;
  asked: PendingQuestion;
}): JSX.Element {
  const [error, setError] = useState<string>();
  const answer: Answer = (text) =>
    void ask("chat/answer", { thread, number, text }).catch(({ message }) => setError(message));
  const button = (label: string, text: string): JSX.Element => (
    <button type="button" onClick={singleClick(() => answer(text))}>
      {label}
    </button>
  );
  // The focus goes to the fieldset and not to a button, which a key that is still held down would
  // press.
  const own = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const element = own.current;
    element?.focus({ preventScroll: true });
    // When the question closes, the focus returns to the message field.
    return () => {
      const focused = document.activeElement;
      if (focused === document.body || element?.contains(focused))
        document.querySelector<HTMLElement>("[data-start]")?.focus({ preventScroll: true });
    };
  }, []);

  const body = (): ComponentChildren => {
    switch (question.kind) {
      case "approval":
        return (
          <>
            <p>
              It acts on{" "}
              {question.isScratch ? (
                <Term of="scratch data" />
              ) : (
                <span class="tag warn">your real data</span>
              )}
            </p>
            <Arguments value={question.arguments} />
            <p class="chips">
              {button("Once", "once")}
              {button("Always in this thread", "always")}
              {button("No", "no")}
            </p>
          </>
        );
      case "download":
        return (
          <p class="chips">
            {button("Download", "y")}
            {button("No", "n")}
          </p>
        );
      case "task":
        return <Line name={`task ${form}`} label="Task" submitLabel="Go on" answer={answer} />;
      case "model":
        return <PlayTheModel {...{ form, tools, likelyTool, answer }} />;
      case "elicitation":
        return fields ? (
          <Form
            name={`question ${form}`}
            fields={fields}
            submitLabel="Answer"
            onSend={(values) => answer(unrounded(values, parseJson))}
          >
            {button("Decline", "/no")}
          </Form>
        ) : (
          <p class="chips">
            <a href={question.url} target="_blank" rel="noreferrer" onClick={() => answer("y")}>
              Open {question.url}
            </a>
            {button("Decline", "/no")}
          </p>
        );
    }
  };
  const heading =
    question.kind === "model"
      ? "You play the model. Reply, or call a tool."
      : question.kind === "elicitation"
        ? `${question.server} asks: ${question.text}`
        : question.text;
  return (
    <fieldset class="question stack" tabIndex={-1} ref={own} aria-label={heading}>
      <strong class="said">
        <Said text={heading} />
      </strong>
      {body()}
      {error && <Problem text={error} />}
    </fieldset>
  );
}

function PlayTheModel({
  form,
  tools = [],
  likelyTool = "",
  answer,
}: Pick<PendingQuestion, "form" | "tools" | "likelyTool"> & { answer: Answer }): JSX.Element {
  const [chosen, setChosen] = useStoredState(`move ${form}`, () => likelyTool);
  const tool = tools.find(({ name }) => name === chosen);
  return (
    <>
      <label class="field">
        The model's move
        <select
          aria-label="The model's move"
          value={tool?.name ?? ""}
          onChange={({ currentTarget }) => setChosen(currentTarget.value)}
        >
          <option value="">Reply with text</option>
          {tools.map(({ name }) => (
            <option key={name} value={name}>
              Call {marked(name)}
            </option>
          ))}
        </select>
      </label>
      {tool ? (
        <>
          <p class="quiet">
            <Said text={tool.description} />
          </p>
          <Form
            key={chosen}
            name={`move ${form} ${chosen}`}
            fields={tool.fields}
            submitLabel="Make the call"
            onSend={(values) => answer(`${chosen} ${unrounded(values, parseExact)}`)}
          />
        </>
      ) : (
        // The leading space keeps a reply that begins with a tool's name from being read as a call.
        <Line
          name={`reply ${form}`}
          label="Reply"
          submitLabel="Reply as the model"
          answer={(text) => text && answer(` ${text}`)}
        />
      )}
    </>
  );
}

function Line({
  name,
  label,
  submitLabel,
  answer,
}: {
  name: string;
  label: string;
  submitLabel: string;
  answer: Answer;
}): JSX.Element {
  const [text, setText] = useStoredState(name, () => "");
  return (
    <form
      class="stack"
      onKeyDown={sendOnEnter}
      onSubmit={(event) => {
        event.preventDefault();
        answer(text.trim());
        setText("");
      }}
    >
      <label class="field">
        {label}
        <textarea
          rows={2}
          value={text}
          data-enter-sends
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <p>
        <button type="submit" class="primary" onClick={singleClick(() => {})}>
          {submitLabel}
        </button>
      </p>
    </form>
  );
}
