// A question of the chat's, as a form.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Asked } from "../src/chat/conversation.ts";
import { ask } from "./api.ts";
import { Form, once, sendOnEnter } from "./form.tsx";
import { useKept } from "./place.ts";
import { Block, marked, Problem, Said } from "./text.tsx";

type Answer = (text: string) => void;

export function Question({
  thread,
  asked: { number, question, form, fields, tools },
}: {
  thread: string;
  asked: Asked;
}): JSX.Element {
  const [error, setError] = useState<string>();
  const answer: Answer = (text) =>
    void ask("chat/answer", { thread, number, text }).catch(({ message }) => setError(message));
  const button = (label: string, text: string): JSX.Element => (
    <button type="button" onClick={once(() => answer(text))}>
      {label}
    </button>
  );
  // Not one of its buttons, which a key that is still held down would press.
  const own = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const element = own.current;
    element?.focus();
    // When it goes, the keyboard goes on at the message.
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
                <span class="tag plain">scratch data</span>
              ) : (
                <span class="tag warn">your real data</span>
              )}
            </p>
            <Block value={question.arguments} />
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
        return <Line name={`task ${thread}`} label="Task" verb="Go on" answer={answer} />;
      case "model":
        return <AsModel thread={thread} tools={tools ?? []} answer={answer} />;
      case "elicitation":
        return fields ? (
          <Form
            name={`question ${form}`}
            fields={fields}
            verb="Answer"
            onSend={(values) => answer(JSON.stringify(values))}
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

function AsModel({
  thread,
  tools,
  answer,
}: {
  thread: string;
  tools: NonNullable<Asked["tools"]>;
  answer: Answer;
}): JSX.Element {
  const [chosen, setChosen] = useState("");
  const tool = tools.find(({ name }) => name === chosen);
  return (
    <>
      <label class="field">
        The model's move
        <select
          aria-label="The model's move"
          value={chosen}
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
            name={`tool ${chosen}`}
            fields={tool.fields}
            verb="Make the call"
            onSend={(values) => answer(`${chosen} ${JSON.stringify(values)}`)}
          />
        </>
      ) : (
        // With a space before it, a reply that begins with a tool's name is still no call.
        <Line
          name={`reply ${thread}`}
          label="Reply"
          verb="Reply as the model"
          answer={(text) => text && answer(` ${text}`)}
        />
      )}
    </>
  );
}

function Line({
  name,
  label,
  verb,
  answer,
}: {
  name: string;
  label: string;
  verb: string;
  answer: Answer;
}): JSX.Element {
  const [text, setText] = useKept(name, () => "");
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
        <button type="submit" class="primary" onClick={once(() => {})}>
          {verb}
        </button>
      </p>
    </form>
  );
}
