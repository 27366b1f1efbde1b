import { notifyOnStderr } from "@larkspur/client/terminal/display";

export function warn(text: string): void {
  notifyOnStderr("warning", text);
}
