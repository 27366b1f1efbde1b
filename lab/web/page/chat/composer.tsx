// Where a message is typed, with its files, and the pickers for a `/prompt` or a `/resource`.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sendOnEnter, singleClick } from "../form/form.tsx";
import { useStoredState } from "../place.ts";
import { Problem, Said } from "../text.tsx";
import { AttachButton, type Upload, withFiles } from "./attach.tsx";
import { Picker } from "./picker.tsx";
import type { Side } from "./sides.ts";

/** A word such as `@file`, with which the terminal attaches a file. */
const MENTION = /(^|\s)@\S/;

interface Props {
  sides: Side[];
  isBusy: boolean;
  /** Sends a line, and resolves to whether the lab accepted it. */
  send: (line: string, files?: Upload[]) => Promise<boolean>;
  /** A line that the lab accepted but could not send, which comes back with its files. */
  unsent?: { line: string };
  error?: string;
  onStop: () => void;
}

export function Composer({ sides, isBusy, send, unsent, error, onStop }: Props): JSX.Element {
  const [line, setLine] = useStoredState(`line ${sides[0]?.thread}`, () => "");
  const [files, setFiles] = useState<Upload[]>([]);
  const [fileProblem, setFileProblem] = useState<string>();
  const [picking, setPicking] = useState<"prompt" | "resource">();
  const lastFiles = useRef<Upload[]>([]);

  function putBack(text: string): void {
    setLine(line.includes(text) ? line : `${text}\n${line}`.trimEnd());
    setFiles(lastFiles.current);
  }
  useEffect(() => unsent && putBack(unsent.line), [unsent]);

  async function submit(): Promise<void> {
    if (isBusy || !line.trim()) return;
    lastFiles.current = files;
    setLine("");
    setFiles([]);
    setFileProblem(undefined);
    if (!(await send(line.trim(), files))) putBack(line);
  }
  function attach(chosen: File[]): void {
    setFileProblem(undefined);
    withFiles(files, chosen).then(setFiles, ({ message }) => setFileProblem(message));
  }

  const problem = fileProblem ?? error;
  return (
    <div class="stack composer">
      {picking && (
        <Picker
          key={picking}
          {...{ kind: picking, sides, isBusy }}
          send={async (command) => (await send(command)) && setPicking(undefined)}
        />
      )}
      {problem && <Problem text={problem} />}
      <form
        class="stack"
        onKeyDown={sendOnEnter}
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <div class="field">
          <textarea
            rows={1}
            aria-label="Message"
            placeholder="Type a message, or /help"
            value={line}
            data-enter-sends
            data-start
            onInput={({ currentTarget }) => setLine(currentTarget.value)}
          />
        </div>
        {files.length === 0 && MENTION.test(line) && (
          <p class="notice warn" role="status">
            On the page, @ attaches nothing. To send a file, press Attach a file.
          </p>
        )}
        <div class="chips" hidden={files.length === 0}>
          {files.map((file) => (
            <button
              key={file.name}
              type="button"
              class="attached"
              aria-label={`Remove ${file.name}`}
              onClick={singleClick(() => setFiles(files.filter((each) => each !== file)))}
            >
              <Said text={file.name} /> ×
            </button>
          ))}
        </div>
        <div class="heading">
          <div class="chips">
            <AttachButton onChoose={attach} />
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
          <div class="chips">
            <button type="button" aria-disabled={!isBusy} onClick={onStop}>
              Stop
            </button>
            <button
              type="submit"
              class="primary"
              aria-disabled={isBusy}
              onClick={singleClick(() => {})}
            >
              {sides.length > 1 ? "Send to both" : "Send"}
            </button>
          </div>
        </div>
      </form>
    </div>
  );
}
